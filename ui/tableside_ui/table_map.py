"""A map of the piles: the shared ones in the middle, and the seats round them."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TypeAlias

from tableside_engine.coach.advice import Arrow
from tableside_engine.core.cards import Cards
from tableside_engine.core.places import hand_of
from tableside_engine.referee.seat_view import PileView
from tableside_ui.area import KEY_SIZE, Area
from tableside_ui.colours import FELT, GOLD, INK, MUTED, NIGHT, ORANGE, PANEL, WHITE
from tableside_ui.drawing import ASPECT, FAN_STEP, draw_arrow, draw_badge, draw_card, draw_hand, draw_step
from tableside_ui.painter import Act, Painter
from tableside_ui.state import TableState

GROUP_GAP = 0.3  # in card widths
MOST_ARROWS = 6
NAME_HEIGHT = 19
NARROW_SEAT = 150
OnTap: TypeAlias = Callable[[str, int | None], Act | None]  # for a pile, and perhaps one of its groups


def needs_full_width(state: TableState) -> bool:
    """Whether the piles would be too small to touch beside a panel."""
    return len(state.players) > 4 and _has_own_stacks(state)


def _has_own_stacks(state: TableState) -> bool:
    return any(pile.place.owner is not None and not pile.place.spread for pile in state.piles)


def _is_numbered(pile: PileView) -> bool:
    """The shared stacks that are begun in play look alike, so the hints call them by number."""
    return pile.place.owner is None and not (pile.place.dealt or pile.place.spread)


def _widths(groups: Sequence[Sequence[object]]) -> float:
    return sum(1 + GROUP_GAP + FAN_STEP * (len(group) - 1) for group in groups) - GROUP_GAP


class TableMap:
    def __init__(self, p: Painter, state: TableState, on_tap: OnTap = lambda pile, group: None) -> None:
        self._p, self._state, self._on_tap = p, state, on_tap
        self._spots: dict[tuple[str, int | None], Area] = {}

    def draw(self, area: Area) -> None:
        self._p.panel(area, FELT)
        middle, seats = self._zones(area.inset(2))
        self._piles(None, middle)
        for seat, zone in enumerate(seats):
            self._seat(seat, zone)
        self._arrows(self._state.arrows)

    def _zones(self, area: Area) -> tuple[Area, list[Area]]:
        state, players = self._state, len(self._state.players)
        below, above = players // 2, players - players // 2
        if self._p.portrait and _has_own_stacks(state):
            rows = area.rows(*[1] * above, 1.5 if players > 4 else 1.2, *[1] * below, gap=1)
            return rows[above], [*rows[:above:-1], *rows[above - 1 :: -1]]
        laid_out = any(
            pile.groups or not pile.place.spread for pile in state.piles if pile.place.owner is not None
        )
        has_melds = any(pile.place.spread for pile in state.piles if pile.place.owner is None)
        edge = (0.55 if has_melds else 0.85) if laid_out else (0.28 if has_melds else 0.55)
        top, middle, bottom = area.rows(edge, 1, edge, gap=2)
        lower, upper = bottom.columns(*[1] * below, gap=2), top.columns(*[1] * above, gap=2)
        return middle, [*lower[::-1], *upper] if state.clockwise else [*lower, *upper[::-1]]

    def _seat(self, seat: int, area: Area) -> None:
        p, state, player = self._p, self._state, self._state.seats[seat]
        p.panel(area.inset(0.5), NIGHT, 6, alpha=0.3)
        if seat == state.turn:
            p.frame(area, GOLD, 1.3, 6)
        piles = [pile for pile in state.piles if pile.place.owner == seat]
        shows_cards = any(pile.groups or not pile.place.spread for pile in piles)
        if not shows_cards:
            room = Area.round(*area.middle, min(area.width, 300), area.height).inset(5, 4)
            upright = area.width < 2.6 * area.height
            hand, name = (
                room.cut_bottom(room.height - 32, 0) if upright else room.cut_right(min(60, room.height))
            )
        elif area.width > 5.5 * area.height:
            beside, area = area.cut_left(area.width * 0.3, 0)
            hand, name = beside.inset(3).cut_right(38, 2)
        elif area.width > 380:
            name, area = area.cut_top(NAME_HEIGHT, 0)
            hand, area = area.cut_right(area.width * 0.15, 0)
            hand = hand.inset(5)
        else:
            lines = (2.3 if p.portrait else 1.7) if area.width < NARROW_SEAT else 1  # for a long name
            head, area = area.cut_top(lines * NAME_HEIGHT + 1, 0)
            hand, name = head.inset(5, 1.5).cut_right(26, 2)
        label = "▶\xa0" * (seat == state.turn) + state.players[seat] + " (away)" * player.away
        p.text(name, label, 16 if shows_cards else 20, GOLD if seat == state.turn else MUTED)
        if not player.away:
            self._spots[hand_of(seat), None] = draw_hand(p, hand, player.hand)
        if shows_cards:
            self._piles(seat, area)

    def _piles(self, owner: int | None, area: Area) -> None:
        piles = [pile for pile in self._state.piles if pile.place.owner == owner]
        stacks = [pile for pile in piles if not pile.place.spread]
        spreads = [pile for pile in piles if pile.place.spread and (pile.groups or owner is None)]
        area, room = area.cut_left(max(168, area.width * 0.33), 0) if stacks and spreads else (area, area)
        shares = [max(1, _widths(spread.groups)) for spread in spreads]
        for spread, column in zip(spreads, room.columns(*shares, gap=4), strict=True):
            self._spread(spread, column)
        if owner is None and len(stacks) == len(piles):
            area = Area.round(*area.middle, min(area.width, 130 * len(stacks)), area.height)
        for stack, column in zip(stacks, area.columns(*[1] * len(stacks), gap=0), strict=True):
            self._stack(stack, column)

    def _offer(self, area: Area, pile: PileView, group: int | None = None) -> None:
        if tap := self._on_tap(pile.place.name, group):
            self._p.target(area, pile.place.name if group is None else f"{pile.place.name} {group}", tap)

    def _stack(self, pile: PileView, area: Area) -> None:
        p, shared = self._p, pile.place.owner is None
        self._offer(area, pile)
        line = 20 if area.height > 110 else 17
        room = area.inset(max(4, area.width * 0.11), 3)
        card = room._replace(height=room.height - line * shared).fitting(ASPECT, 120)
        if pile.place.dealt and pile.groups and (pile.count or 0) > 1:
            p.panel(card._replace(x=card.x - 3, y=card.y + 2), MUTED, card.height * 0.07)
        draw_card(p, pile.groups[-1][-1] if pile.groups else None, card)
        self._spots[pile.place.name, None] = card
        self._mark_if_picked(pile, card)
        if shared:
            below = Area(area.x + 2, card.bottom + 2, area.width - 4, line)
            p.text(below, pile.caption or pile.place.label, line * 0.86, GOLD if pile.caption else WHITE)
        size = max(17, min(26, card.height * 0.3))
        if pile.caption and pile in (numbered := [each for each in self._state.piles if _is_numbered(each)]):
            draw_badge(p, (card.x, card.y + size * 0.4), f"#{numbered.index(pile) + 1}", 16, PANEL, MUTED)
        elif pile.count and (pile.place.dealt or pile.count > 1):
            corner = (card.right - 4, card.bottom - size * 0.4)
            colours = (GOLD, INK) if pile.place.dealt and not shared else (PANEL, WHITE)
            draw_badge(p, corner, str(pile.count), size if pile.place.dealt else 16, *colours)

    def _mark_if_picked(self, pile: PileView, area: Area) -> None:
        if self._state.entry and self._state.entry.picked == pile.place.name:
            self._p.frame(area.inset(-3), ORANGE, 3, 6)

    def _spread(self, pile: PileView, area: Area) -> None:
        p, whole = self._p, area
        self._spots[pile.place.name, None] = Area.round(area.right - 40, area.middle[1], 30, 40)
        self._offer(whole, pile)
        if pile.caption:
            caption, area = area.cut_bottom(18 if len(str(pile.caption)) < 45 else 30, 0)
            p.text(caption, pile.caption, 14, GOLD)
        if not pile.groups:
            p.text(area, pile.place.label, 16, MUTED, ornament=True)
            self._spots[pile.place.name, None] = Area.round(*area.middle, 60, 30)
            return
        area, groups = area.inset(4, 2), list(enumerate(pile.groups))
        layouts = [
            [groups[row::count] for row in range(count)] for count in range(1, min(5, len(groups)) + 1)
        ]

        def height_in(rows: Sequence[Sequence[tuple[int, Sequence[object]]]]) -> float:
            widest = max(_widths([group for _, group in row]) for row in rows)
            return min(0.92 * area.height / len(rows), area.width / widest / ASPECT, 80)

        rows = max(layouts, key=height_in)
        height = height_in(rows)
        width = height * ASPECT
        for row, band in zip(rows, area.rows(*[1] * len(rows), gap=0), strict=True):
            x = band.middle[0] - _widths([group for _, group in row]) * width / 2
            for index, group in row:
                fan = Area(x, band.middle[1] - height / 2, _widths([group]) * width, height)
                for place, card in enumerate(group):
                    draw_card(p, card, fan._replace(x=x + place * FAN_STEP * width, width=width), fanned=True)
                self._spots[pile.place.name, index] = fan
                reach = Area.round(*fan.middle, max(KEY_SIZE, fan.width), max(KEY_SIZE, height))
                self._offer(reach, pile, index)
                x = fan.right + GROUP_GAP * width

    def _meld_with(self, cards: Cards) -> tuple[str, int | None]:
        """The group that shares most cards with that meld."""
        shared = {
            (pile.place.name, index): sum(card.code in cards for card in group)
            for pile in self._state.piles
            for index, group in enumerate(pile.groups if pile.place.takes and cards else ())
        }
        return max(shared, key=shared.__getitem__, default=("", None))

    def _arrows(self, arrows: Sequence[Arrow]) -> None:
        """Steps in a row between the same two piles share an arrow."""
        runs = [list(run) for _, run in groupby(arrows, lambda a: (a.source, a.target, a.meld))]
        hands = set(map(hand_of, range(len(self._state.players))))
        steps, drawn = [], list[tuple[str, str]]()
        for run in runs[:MOST_ARROWS]:
            first, last = run[0], run[-1]
            source = self._spots.get((first.source, None))
            target = self._spots.get(self._meld_with(first.meld)) or self._spots.get((first.target, None))
            if source and target:
                repeats = drawn.count(first[:2])
                drawn.append(first[:2])
                path = draw_arrow(self._p, source, target, 0.08 + 0.3 * repeats * (-1) ** repeats)
                number = (
                    "" if first.number is None else str(first.number) + f"-{last.number}" * (len(run) > 1)
                )
                cards = [card for arrow in run for card in arrow.cards if arrow.source in hands]
                steps.append((path[len(path) * (2 if cards else 1) // 5], number, cards[:5]))
        for step in steps:
            draw_step(self._p, *step)
