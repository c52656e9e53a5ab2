"""Corrects a pile: its top card or its count, or one card of a spread."""

from functools import partial

from tableside_engine.core.cards import spoken
from tableside_engine.formats.lines import SetCard, SetCount
from tableside_engine.referee.seat_view import PileView
from tableside_ui.area import KEY_SIZE, Area, rows_in
from tableside_ui.card_keys import CLOSE, ONE_ROW, card_key, deck_keys, short_name
from tableside_ui.colours import MUTED
from tableside_ui.pages.base import Page, headed, remark
from tableside_ui.painter import Act, Painter
from tableside_ui.state import Commands, Focus, TableState


def paint_card_choice(
    p: Painter, area: Area, keys: Area, state: TableState, wrong: SetCard, commands: Commands, back: Act
) -> None:
    """`wrong` names the card to be replaced, and the deck gives the right one."""

    def mend(code: str | None) -> None:
        commands.correct(SetCard(wrong.pile, code, wrong.was, wrong.group))

    is_spread = next(pile.place.spread for pile in state.piles if pile.place.name == wrong.pile)
    none = [("No such card" if wrong.was else "Empty", partial(mend, None))] * bool(
        wrong.was or not is_spread
    )
    p.keys(keys, ("Back", back, "back"), *none, *deck_keys(p, area, state.codes, mend))


def count_keys(p: Painter, area: Area, pile: str, count: int, commands: Commands) -> None:
    """The counts round the present one. A tap on an outer one brings the next into view."""
    room = rows_in(area.width, KEY_SIZE, CLOSE)
    first = max(0, count - room // 2)
    for number, cell in enumerate(area.grid(room, room, gap=CLOSE), first):
        p.key(cell, str(number), partial(commands.correct, SetCount(pile, number)), chosen=number == count)


class PilePage(Page):
    def paint(self, p: Painter, state: TableState) -> None:
        pile, focus = state.piles[state.focus.number], state.focus
        if pile.place.spread and pile.groups and focus.card is None:
            self._which_card(p, state, pile)
            return
        group = pile.groups[focus.group : focus.group + 1] if focus.group is not None else ()
        was = next((card.code for cards in group for card in cards[focus.card :]), None)
        ask = f"is {spoken(was)} really" if was else "is missing" if pile.place.spread else "is on top"
        area, keys = headed(p, f"{pile.place.title}: which card {ask}?")
        under = " ".join(map(short_name, reversed(pile.buried)))
        line, area = area.cut_bottom(52 if p.portrait else 36)
        remark(p, line, state.notice, under and f"Under the top card: {under}")
        if pile.count is not None:
            row, area = area.cut_bottom()
            label, row = row.cut_left(70)
            p.text(label, "Cards in it", 16, MUTED)
            count_keys(p, row, pile.place.name, pile.count, self.commands)
        wrong = SetCard(pile.place.name, None, was, focus.group if was else None)
        paint_card_choice(p, area, keys, state, wrong, self.commands, self.to("table"))

    def _which_card(self, p: Painter, state: TableState, pile: PileView) -> None:
        area, keys = headed(p, f"{pile.place.title}: tap the card that is wrong")
        number, across = state.focus.number, 8 if p.portrait else ONE_ROW
        cards = [
            (Focus(number, index, place), card)
            for index, group in enumerate(pile.groups)
            for place, card in enumerate(group)
        ][: across * rows_in(area.height, gap=CLOSE)]
        for cell, (focus, card) in zip(area.grid(len(cards), across, 74, CLOSE), cards, strict=True):
            card_key(p, cell, card.code, self.to("pile", focus), card.sure)
        missing = self.to("pile", Focus(number, None, 0))
        p.keys(keys, ("Back", self.to("table"), "back"), ("A card is missing", missing))
