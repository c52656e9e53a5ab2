"""Every screen at every size: nothing clipped or overlapping, and nothing too small to touch."""

from itertools import combinations

from tableside.diagnostics.tour import LONG_NAMES, PosedCamera, Tour
from tableside_engine.core.messages import say
from tableside_engine.core.places import Place
from tableside_engine.referee.seat_view import CardView, PileView, PlayerView
from tableside_ui.state import TableState

MILLIMETRES = {(800, 480): (154, 86), (1280, 720): (155, 88), (720, 1280): (88, 155)}


def overlap(a, b, slack):
    return min(a.right, b.right) - max(a.x, b.x) > slack and min(a.bottom, b.bottom) - max(a.y, b.y) > slack


def flaws(painted, size):
    whole, found = painted.screen, []
    for written in painted.texts:
        inside = whole.holds(*written.area[:2]) and whole.holds(written.area.right, written.area.bottom)
        found += [f"{written.text!r} is clipped"] * (written.cut or not inside)
    for a, b in combinations(painted.texts, 2):
        found += [f"{a.text!r} overlaps {b.text!r}"] * overlap(a.area, b.area, 1.5)
    for target in painted.targets:
        across, down = (
            mm * own / all_
            for mm, own, all_ in zip(MILLIMETRES[size], target.area[2:], whole[2:], strict=True)
        )
        found += [f"{target.label!r} is {across:.1f} by {down:.1f} mm"] * (min(across, down) < 9)
    for a, b in combinations((t for t in painted.targets if t.tap and t.label != "melds"), 2):
        found += [f"the keys {a.label!r} and {b.label!r} overlap"] * overlap(a.area, b.area, 0.5)
    return found


def test_every_screen_at_every_size(open_screen):
    camera = PosedCamera()
    screen, found, seen = open_screen(camera), [], {}
    for name in Tour(screen, screen.commands, camera).stops():
        for size in reversed(MILLIMETRES):
            screen.resize(size)
            found += [f"{name} at {size}: {flaw}" for flaw in flaws(screen.painted, size)]
        seen[name] = [written.text for written in screen.painted.texts]
    assert found == []
    assert all(any(name in text for text in seen["skipbo-full"]) for name in LONG_NAMES)
    assert {len(name) for name in LONG_NAMES} == {20}


def test_the_check_finds_flaws(open_screen):
    from tableside_ui.area import Area

    surface = open_screen().app.surface

    def page(p):
        p.key(Area(0, 0, 40, 60), "narrow", print)
        p.key(Area(10, 0, 200, 60), "wide", print)
        p.text(Area(300, 0, 60, 20), "far too many words for this box")
        p.text(Area(300, 0, 60, 20), "on it")

    surface.paint(page)
    assert [flaw.split()[-1] for flaw in flaws(surface.painter, (800, 480))] == [
        "clipped",
        "it'",
        "mm",
        "overlap",
    ]


def test_the_map_has_room_for_eight_players_with_melds_of_their_own(open_screen):
    from tableside_ui.colours import SERIES
    from tableside_ui.table_map import TableMap

    names, meld = (*LONG_NAMES[:6], "Seventh", "Eighth"), tuple(map(CardView, ["7H", "8H", "9H"]))
    piles = tuple(
        PileView(Place("", "", say(""), seat, spread=True), (meld,) * (seat % 3)) for seat in range(8)
    )
    state = TableState("", names, (0,) * 8, turn=0, piles=piles, seats=(PlayerView(7),) * 8)

    def beside_the_panel(p):
        TableMap(p, state).draw(p.page._replace(width=468 if p.portrait else 546, height=320))

    screen = open_screen()
    for size in MILLIMETRES:
        screen.resize(size)
        screen.app.surface.paint(beside_the_panel)
        assert (flaws(screen.painted, size), screen.shows("Eighth")) == ([], True), size
    assert len({sign for sign, _ in SERIES}) >= len(names)
