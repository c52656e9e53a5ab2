import cv2
import numpy as np
import pytest
from PIL import Image

from tableside_engine.errors import BadInput
from tableside_hardware.photos import load_photo
from tableside_hardware.sources import open_source

ORIENTATION = 0x0112


@pytest.mark.parametrize("suffix", [".jpg", ".PNG", ".webp", ".tiff"])
def test_a_photo_comes_upright_in_opencvs_colours(tmp_path, suffix):
    exif, path = Image.Exif(), tmp_path / f"café ♥{suffix}"
    exif[ORIENTATION] = 6
    Image.new("RGB", (40, 20), "red").save(path, exif=exif)
    picture = load_photo(path)
    assert picture.shape == (40, 20, 3)
    assert picture[5, 5].argmax() == 2


def test_sixteen_bit_grey_is_scaled(tmp_path):
    cv2.imwrite(str(tmp_path / "deep.png"), np.full((8, 8), 100 * 257, np.uint16))
    assert load_photo(tmp_path / "deep.png")[0, 0].tolist() == [100] * 3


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
