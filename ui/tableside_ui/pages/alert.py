"""A foul or a question, in the place of the table's map."""

from functools import partial

from tableside_engine.formats.lines import Press
from tableside_engine.referee.seat_view import Alert
from tableside_ui.area import Area
from tableside_ui.colours import BLUE, GOLD, RED, WHITE
from tableside_ui.painter import KeySpec, Painter
from tableside_ui.state import Commands, Photo


def paint_alert(p: Painter, area: Area, alert: Alert, photo: Photo | None, commands: Commands) -> None:
    is_foul = alert.kind == "foul"
    p.panel(area, RED if is_foul else BLUE)
    yes, no = ("I'll put it back", "That was fine") if is_foul else ("Yes", "No, enter the points")
    answers: list[KeySpec] = [
        (yes, partial(commands.press, Press.OK), "main"),
        (no, partial(commands.press, Press.NO)),
    ]
    if alert.kind == "points":
        answers = [("Enter the points", answers[1][1], "main"), ("Nobody scores", answers[0][1])]
    mends: list[KeySpec] = [(text, partial(commands.correct, mend)) for text, mend in alert.mends]
    area = area.inset(10)
    for row in filter(None, [answers, mends] if p.portrait else [answers + mends]):
        keys, area = area.cut_bottom(58)
        p.keys(keys, *row)
    if photo and is_foul:
        spot, area = area.cut_top(area.height * 0.42) if p.portrait else area.cut_left(area.width * 0.32, 14)
        p.frame(p.picture(spot, photo.picture, "foul"), WHITE, 1.5, 2)
    head, area = area.cut_top(36, 2)
    p.text(head, f"{'⚠' if is_foul else '?'}  {alert.title}", 28, align="left")
    if alert.rule:
        rule, area = area.cut_top(46, 0)
        p.text(rule, alert.rule, 18, align="left", top=True)
    text, remedy = area.rows(1, 1, gap=2) if alert.remedy else (area, area)
    p.text(text, alert.text, 24, align="left")
    p.text(remedy, alert.remedy and f"➜ {alert.remedy}", 24, GOLD, "left", top=True)
