import json
import re
import shlex
import subprocess
import sys

import cv2
import pytest

from filmed import HEADER, SIZE
from noisy import played, totals
from scripted import DEFENCE_18, KNOCK_4, deal, header, knock, of_kind, scores
from stills import still
from tableside.cli.main import _parser, main
from tableside.demo.filmed import make_demo
from tableside.store.settings import save_settings
from tableside_hardware.video import Video
from tableside_models.render.table_set import TableSet

HAND = [header(), deal(), *knock("p1", KNOCK_4, DEFENCE_18)]
PLAY = ["play", "gin", "--players", "South,North", "--headless"]
SCORE = ["score", "gin", "--knocker", KNOCK_4, "--defender", DEFENCE_18]


def jsonl(lines):
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)


def test_score(tableside):
    expected = {
        "result": "knock",
        "winner": "knocker",
        "points": 14,
        "knocker_deadwood": 4,
        "defender_deadwood": 18,
    }
    assert tableside(*SCORE, "--json").lines == [expected]
    assert tableside(*SCORE).stdout.endswith("with 4 against 18 and scores 14.\n")


def test_read_names_the_cards_and_goes_on_past_a_bad_file(tableside, tmp_path):
    cv2.imwrite(str(tmp_path / "table.jpg"), still([("7H", 400, 300, 20)]))
    photo = (tmp_path / "table.jpg").read_bytes()
    (tmp_path / "bad.jpg").write_text("no photo")
    result = tableside("read", "bad.jpg", "table.jpg", "--json", "--annotate", ".")
    bad, good = result.lines
    assert (result.returncode, set(bad), good["file"], good["backs"]) == (
        2,
        {"file", "error"},
        "table.jpg",
        0,
    )
    (card,) = good["cards"]
    assert (card["code"], card["group"], card["at"]) == ("7H", 0, pytest.approx([400, 300], abs=8))
    assert (tmp_path / "table.jpg").read_bytes() == photo
    assert (
        cv2.absdiff(*(cv2.imread(str(tmp_path / name)) for name in ("table.jpg", "table-2.jpg"))).max() > 100
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_referee_reads_views_as_people_save_them(tableside, tmp_path, encoding):
    text = jsonl(HAND).lower().replace("north", "Zoë").replace("\n", "\r\n\r\n")
    (tmp_path / "views.jsonl").write_bytes(text.encode(encoding))
    result = tableside("referee", "views.jsonl", "--json")
    assert (result.lines[-1]["scores"], result.stderr) == ({"Zoë": 14, "south": 0}, "")
    assert of_kind(result.lines, "round")[0]["line"] == 11


def test_referee_answers_each_line_before_it_reads_the_next():
    command = [sys.executable, "-m", "tableside", "referee", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print(jsonl(HAND[:2]), end="", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["line"] == 2
        process.stdin.close()
        assert json.loads(process.stdout.readline())["event"] == "summary"


def test_a_broken_line_keeps_the_score_before_it(tableside):
    result = tableside("referee", "-", "--json", stdin=jsonl(HAND) + '{"piles": ')
    assert (result.returncode, scores(result.lines)) == (2, (14, 0))
    assert result.stderr.startswith("Line 7: This is not JSON")


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        ([*PLAY, "--source", "97"], None, "no camera number 97"),
        ([*PLAY, "--source", "notes.txt"], None, "notes.txt is not a video"),
        ([*PLAY, "--source", "notes.mp4"], None, "notes.mp4 is not a video"),
        ([*PLAY, "--source", "absent.mp4"], None, "no video or folder 'absent.mp4'"),
        ([*PLAY, "--rule", "colour=red"], None, "no house rule 'colour'"),
        ([*PLAY, "--rule", "target"], None, "NAME=VALUE"),
        (["play", "gin", "--players", "Ann"], None, "needs 2 players"),
        (["play", "gin", "--players", "Ann,ann"], None, "Two players are called"),
        (["play", "poker", "--players", "A,B"], None, "no game 'poker'"),
        (["play", "gin"], None, "--players"),
        (["read", "notes.txt"], None, "notes.txt is not a JPEG"),
        (["read", "notes.txt", "--deck", "tarot"], None, "no deck 'tarot'"),
        ([*SCORE[:-1], DEFENCE_18.replace("TS", "1Z")], None, "'1Z' is no card"),
        (["demo", "--save", "absent/film.mp4"], None, "cannot be written"),
        (["referee", "absent.jsonl"], None, "no such file"),
        (["referee", "-"], "", "empty"),
        (["referee", "-"], jsonl([header() | {"version": 2}]), "version 2"),
        (["referee", "-"], jsonl([header(), {"piles": {"discard": ["ZZ"]}}]), "Line 2: 'ZZ' is no card"),
        (["referee", "-"], jsonl([header(), {"piles": {"p3.table": []}}]), "no pile 'p3.table'"),
        pytest.param(["referee", "-"], "[" * 50_000, "nested too deeply", id="deep"),
        pytest.param(["referee", "-"], "x" * 200_000, "longer than 100,000", id="long"),
    ],
)
def test_bad_input_gets_one_sentence_and_status_2(tableside, tmp_path, arguments, stdin, cause):
    for name in ("notes.txt", "notes.mp4"):
        (tmp_path / name).write_text("Neither a picture nor a film.\n" * 500)
    result = tableside(*arguments, stdin=stdin)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert cause in result.stderr


def test_play_is_journalled_and_its_recording_replays_exactly(tableside, short_film):
    video, points = short_film
    result = tableside(*PLAY, "--source", video, "--record", "kept", "--json")
    assert (result.returncode, result.stderr, scores(result.lines)) == (0, "", points)
    assert tableside("referee", "kept/views.jsonl", "--json").lines == result.lines
    (game,) = tableside("history", "--json").lines
    assert (game["players"], tuple(game["scores"].values())) == (["South", "North"], points)


def test_play_follows_a_folder_of_photos(tableside, tmp_path):
    hands, table, cards = played(3, 2, longest=14), TableSet.for_demo(HEADER, 3, SIZE), {}
    for number, reach in enumerate(reach for hand in hands for reach in hand.reaches):
        cards.update(reach.places)
        cv2.imwrite(str(tmp_path / f"{number}.jpg"), table.picture(cards))
    events = tableside(*PLAY, "--source", ".", "--json").lines
    assert (scores(events), events[-1]["fouls"]) == (totals(hands), 0)


def test_with_no_display_the_app_plays_the_demo_in_the_terminal(tableside):
    (hand,) = played(0, 1, longest=28)
    result = tableside()
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.endswith("After 1 round: South {}, North {}.\n".format(*hand.points))


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [game + kind for game in ("gin", "rummy", "skipbo") for kind in ("", "-messy", "-lived")]
    + ["gin-lived-clutter"],
)
def test_the_outside_videos(tableside, shared, name):
    truth = json.loads((shared / f"videos/{name}.json").read_text())
    rules = [f"--rule={rule}={value}" for rule, value in truth["rules"].items()]
    source = shared / f"videos/{name}.mp4"
    events = tableside("play", truth["game"], *PLAY[2:], *rules, "--source", source, "--json").lines
    assert (events[-1]["scores"], events[-1]["rounds"]) == (truth["scores"], truth["rounds"])
    # In two of them a hand touches a Skip-Bo pile and it looks the same, so the counts are to be confirmed.
    assert events[-1]["fouls"] == 0
    assert events[-1]["questions"] <= (name in ("skipbo-messy", "skipbo-lived"))
    if "lived" in name or name in ("gin-messy", "skipbo-messy"):
        return  # some of their moves are hidden, and are told as assumed
    assert {event["event"] for event in events} == {"move", "round", "summary"}
    reaches = [
        event
        for event in of_kind(events, "move")
        if not re.search("deals|dealt|passes|took that", event["text"])
    ]
    assert len(reaches) == pytest.approx(truth["moves"], rel=0.1)


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [(SCORE, ["cv2", "kivy", "torch"]), ([*PLAY, "--source", "one.png"], ["kivy", "torch", "ultralytics"])],
)
def test_commands_import_only_what_they_need(tmp_path, arguments, unwanted):
    cv2.imwrite(str(tmp_path / "one.png"), still([]))
    report = f"print(tableside.cli.main.main({arguments!r}), set({unwanted}) & set(sys.modules))"
    script = f"import sys, tableside.cli.main; {report}"
    output = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, encoding="utf-8")
    assert output.splitlines()[-1] == "0 set()"


def test_play_annotates_every_frame_with_what_it_makes_of_the_table(tableside, tmp_path, short_film):
    video, _ = short_film
    assert tableside(*PLAY, "--source", video, "--headless", "--annotate", "seen.mp4").returncode == 0
    filmed, seen = (
        [frame.picture for frame in Video(path).frames()][::10] for path in (video, tmp_path / "seen.mp4")
    )
    drawn_on = cv2.absdiff(cv2.resize(filmed[-1], seen[-1].shape[1::-1]), seen[-1]).max(axis=2) > 90
    assert len(seen) == len(filmed)
    assert 0.003 < drawn_on.mean() < 0.1


def test_play_does_not_annotate_over_its_source(tableside, short_film):
    result = tableside(*PLAY, "--source", short_film[0], "--headless", "--annotate", short_film[0])
    assert (result.returncode, "write over the source" in result.stderr) == (2, True)


@pytest.mark.slow
def test_bench_measures_work_that_comes_out_right(tableside, short_film):
    video, points = short_film
    figures = {
        line["bench"]: line
        for line in tableside("bench", "--quick", "--only", "vision", "--video", video, "--json").lines
    }
    assert figures["table_30"]["note"] == "30 read right"
    assert figures["following"]["note"] == "score {}:{}".format(*points)


def test_hint_answers_the_lines_after_a_bad_one(tableside, tmp_path):
    good = {"game": "rummy", "hand": "4c 5c 6♣ kd", "phase": "discard"}
    (tmp_path / "positions").write_text("\n".join(map(json.dumps, [{"game": "gin", "hand": "AS"}, good])))
    result = tableside("hint", tmp_path / "positions", "--json")
    assert result.returncode == 2
    assert "not 1" in result.lines[0]["error"]
    assert result.lines[1]["moves"] == [
        {"do": "meld", "cards": ["4C", "5C", "6C"]},
        {"do": "discard", "cards": ["KD"]},
    ]


@pytest.mark.parametrize("game", ["skipbo", "rummy"])
def test_the_demo_scores_each_game(tableside, game):
    summary = tableside("demo", game, "--headless", "--json").lines[-1]
    (hand,) = played(0, 1, longest=28, header=make_demo(game).header)
    assert (tuple(summary["scores"].values()), summary["fouls"], summary["questions"]) == (hand.points, 0, 0)


def test_every_command_has_an_example_that_it_accepts(capsys):
    def help_of(*command):
        with pytest.raises(SystemExit):
            main([*command, "--help"])
        return capsys.readouterr().out

    names = re.findall(r"^    (\w+)", help_of(), re.MULTILINE)
    assert {"play", "history", "restore", "doctor"} < set(names)
    for name in names:
        example = shlex.split(help_of(name).splitlines()[-1])
        assert _parser().parse_args(example[1:]).module == name


def test_play_takes_its_source_from_the_settings(tableside):
    save_settings(source="97")
    assert "no camera number 97" in tableside(*PLAY).stderr
    assert "absent.mp4" in tableside(*PLAY, "--source", "absent.mp4").stderr
