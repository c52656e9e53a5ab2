"""A game's rules on one card."""

from tableside_engine.core.words import RulesCard
from tableside_ui.area import Area
from tableside_ui.colours import GOLD
from tableside_ui.pages.base import Page, headed
from tableside_ui.painter import Painter
from tableside_ui.state import TableState


def paint_rules(p: Painter, area: Area, card: RulesCard) -> None:
    for (heading, text), row in zip(
        card, area.rows(*(90 + len(str(text)) for _, text in card), gap=4), strict=True
    ):
        p.panel(row)
        head, body = row.inset(8, 2).cut_top(26, 0) if p.portrait else row.inset(8, 1).cut_left(104)
        p.text(head, heading, 19, GOLD, "left")
        p.text(body, text, 18, align="left")


class RulesPage(Page):
    def paint(self, p: Painter, state: TableState) -> None:
        area, keys = headed(p, f"How to play {state.title}")
        paint_rules(p, area, state.rules)
        p.key(keys, "Back", self.to("table"), "back")
