from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps

from tableside_engine.core.errors import BadInput
from tableside_hardware.frames import Frame
from tableside_hardware.photos import load_photo
from tableside_hardware.sources import open_source
from tableside_hardware.video import SavedAsItPlays

CLIPS = Path(__file__).parent / "clips"  # a grey picture with a red corner, encoded by FFmpeg as phones do
ORIENTATION = 0x0112


@pytest.mark.parametrize("suffix", [".jpg", ".PNG", ".webp", ".tiff"])
def test_a_photo_comes_upright_in_opencvs_colours(tmp_path, suffix):
    exif, path = Image.Exif(), tmp_path / f"café ♥{suffix}"
    exif[ORIENTATION] = 6
    Image.new("RGB", (40, 20), "red").save(path, exif=exif)
    picture = load_photo(path).picture
    assert picture.shape == (40, 20, 3)
    assert picture[5, 5].argmax() == 2


def test_sixteen_bit_grey_is_scaled(tmp_path):
    cv2.imwrite(str(tmp_path / "deep.png"), np.full((8, 8), 100 * 257, np.uint16))
    assert load_photo(tmp_path / "deep.png").picture[0, 0].tolist() == [100] * 3


def test_a_photo_cut_short_or_too_large_is_refused(tmp_path):
    Image.effect_noise((200, 200), 50).save(tmp_path / "cut.jpg")
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "cut.jpg").read_bytes()[:3000])
    Image.new("1", (12_000, 12_000)).save(tmp_path / "huge.png")
    for name, cause in (("cut.jpg", "cut short"), ("huge.png", "120 megapixels")):
        with pytest.raises(BadInput, match=cause):
            load_photo(tmp_path / name)


def test_a_folder_plays_in_natural_order(tmp_path):
    for number in (10, 2, 1):
        Image.new("L", (8, 8), number).save(tmp_path / f"Shot{number}.png")
    for other in ("notes.txt", "._Shot1.png"):
        (tmp_path / other).write_text("no photo")
    shades = [int(frame.picture.max()) for frame in open_source(str(tmp_path)).frames()]
    assert list(dict.fromkeys(shades)) == [1, 2, 10]


def test_a_fast_video_is_thinned_to_ten_frames_a_second(tmp_path):
    writer = cv2.VideoWriter(str(tmp_path / "fast.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 30, (64, 48))
    for _ in range(30):
        writer.write(np.zeros((48, 64, 3), np.uint8))
    writer.release()
    times = [frame.t for frame in open_source(str(tmp_path / "fast.mp4")).frames()]
    assert times[:10] == pytest.approx(np.arange(10) / 10)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("suffix", [".jpg", ".HEIC"])
def test_each_orientation_is_turned_as_a_viewer_turns_it(tmp_path, suffix, orientation):
    image, exif, path = Image.new("RGB", (64, 32), "grey"), Image.Exif(), tmp_path / f"photo{suffix}"
    image.paste("red", (0, 0, 16, 16))
    exif[ORIENTATION] = orientation
    (pillow_heif.from_pillow(image) if suffix == ".HEIC" else image).save(path, exif=exif.tobytes())
    image.save(tagged := BytesIO(), "PNG", exif=exif)
    shown = np.asarray(ImageOps.exif_transpose(Image.open(tagged)))[..., ::-1].astype(int)
    assert abs(next(open_source(str(tmp_path)).frames()).picture - shown).mean() < 4


@pytest.mark.parametrize("kind", "L.jpg CMYK.jpg CMYK.tif LA.png RGBA.webp I.tif F.tif".split())
def test_grey_is_the_same_in_every_mode(tmp_path, kind):
    Image.new("RGB", (8, 8), (100,) * 3).convert(kind.split(".")[0]).save(tmp_path / kind)
    assert load_photo(tmp_path / kind).picture[4, 4].tolist() == pytest.approx([100] * 3, abs=2)


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp"])
def test_broken_tags_do_not_cost_the_photo(tmp_path, suffix):
    Image.new("RGB", (8, 4)).save(tmp_path / f"photo{suffix}", exif=b"Exif\0\0garbage")
    assert load_photo(tmp_path / f"photo{suffix}").picture.shape == (4, 8, 3)


def test_an_error_stays_on_one_line_whatever_the_name(tmp_path):
    with pytest.raises(BadInput, match=r"two\\nlines\.jpg"):
        load_photo(tmp_path / "two\nlines.jpg")


def test_a_phone_video_comes_upright():
    picture = next(open_source(str(CLIPS / "upright-hevc.MOV")).frames()).picture
    assert picture.shape == (128, 64, 3)
    assert (picture[4, -4, 2] > 200, picture[4, 4, 2] > 200) == (True, False)


def test_a_video_whose_frame_rate_drops_keeps_its_clock():
    times = [frame.t for frame in open_source(str(CLIPS / "60-then-5-a-second.mp4")).frames()]
    assert times[:40] == pytest.approx([*np.arange(20) / 10, *np.arange(10, 30) / 5], abs=0.02)


def saved_video(path, frames):
    stills = SimpleNamespace(frames=lambda: [Frame(np.full((48, 64, 3), 90, np.uint8), 0)] * frames)
    list(SavedAsItPlays(stills, path).frames())


@pytest.mark.parametrize(
    "name", ["caf\udce9.mp4", "two\nlines.mp4", "-x.mp4", "a%03d.mp4", "a:b.mp4", "~x.mp4"]
)
def test_a_video_may_have_any_name(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    saved_video(Path(name), 3)
    assert [frame.t for frame in open_source(name).frames()][:3] == [0, 0.1, 0.2]


def test_a_video_cut_short_is_played_and_then_refused(tmp_path):
    path, times = tmp_path / "cut.avi", []
    saved_video(path, 200)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(BadInput, match=r"cut short at \d+ of 20 seconds"):
        for frame in open_source(str(path)).frames():
            times.append(frame.t)
    assert times[-1] > 5


def test_a_video_with_too_large_frames_is_refused(tmp_path):
    (tmp_path / "huge.y4m").write_bytes(b"YUV4MPEG2 W8000 H8000 F10:1 C420\nFRAME\n")
    with pytest.raises(BadInput, match="36 megapixels"):
        open_source(str(tmp_path / "huge.y4m"))


@pytest.mark.parametrize("name", ["big.jpg", "big.png"])
def test_a_large_photo_is_reduced_and_still_upright(tmp_path, name):
    image, exif = Image.new("RGB", (801, 403), "blue"), Image.Exif()
    image.paste("red", (0, 0, 400, 403))
    exif[ORIENTATION] = 6
    image.save(tmp_path / name, exif=exif)
    picture, reduced_by = load_photo(tmp_path / name, enough_pixels=30_000)
    assert (picture.shape, reduced_by) == ((201, 101, 3), pytest.approx(4, abs=0.05))
    assert (picture[10, 50].argmax(), picture[-10, 50].argmax()) == (2, 0)


@pytest.mark.slow
def test_a_huge_heic_is_reduced_and_stood_upright(tmp_path):
    pillow_heif.register_heif_opener()
    image, exif = Image.new("RGB", (9216, 6600), "blue"), Image.Exif()
    image.paste("red", (0, 0, 4608, 6600))
    exif[ORIENTATION] = 6
    image.save(tmp_path / "a.heic", exif=exif.tobytes(), tile_size=512, enc_params={"preset": "ultrafast"})
    picture, reduced_by = load_photo(tmp_path / "a.heic")
    assert (picture.shape, reduced_by) == ((3072, 2200, 3), 3)
    assert (picture[10, 50].argmax(), picture[-10, 50].argmax()) == (2, 0)
