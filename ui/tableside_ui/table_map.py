"""A map of the piles: the shared ones in the middle, and the seats round them."""

from collections.abc import Callable, Sequence
from itertools import combinations, groupby
from typing import TypeAlias

from tableside_engine.coach.advice import Arrow
from tableside_engine.core.cards import Cards
from tableside_engine.core.places import hand_of, table_of
from tableside_engine.referee.seat_view import PileView
from tableside_ui.area import KEY_SIZE, Area
from tableside_ui.colours import FELT, GOLD, INK, MUTED, NIGHT, ORANGE, PANEL, WHITE
from tableside_ui.drawing import ASPECT, draw_arrow, draw_badge, draw_card, draw_hand, draw_step, step_area
from tableside_ui.fans import lay_out, width_of
from tableside_ui.painter import Act, Painter, Point
from tableside_ui.state import TableState

MOST_ARROWS = 6
NAME_HEIGHT = 19
NARROW_SEAT = 150
SHORT_NAME = 9  # letters
OnTap: TypeAlias = Callable[[str, int | None], Act | None]  # for a pile, and perhaps a group or fanned card


def needs_full_width(state: TableState) -> bool:
    """Whether the piles would be too small to touch beside a panel."""
    return len(state.players) > 4 and _has_own_stacks(state)


def _has_own_stacks(state: TableState) -> bool:
    return any(pile.place.owner is not None and not pile.place.spread for pile in state.piles)


def _is_numbered(pile: PileView) -> bool:
    """The shared stacks that are begun in play look alike, so the hints call them by number."""
    return pile.place.owner is None and not (pile.place.dealt or pile.place.spread)


def _is_in_use(pile: PileView) -> bool:
    """The place for a player's last cards gets its room only when they lie there."""
    return pile.place.owner is None or pile.place.name != table_of(pile.place.owner) or bool(pile.groups)


def _sizes(pile: PileView) -> list[int]:
    return [len(group) for group in pile.groups]


def _reach(area: Area) -> Area:
    return Area.round(*area.middle, max(KEY_SIZE, area.width), max(KEY_SIZE, area.height))


class TableMap:
    def __init__(self, p: Painter, state: TableState, on_tap: OnTap = lambda pile, group: None) -> None:
        self._p, self._state, self._on_tap = p, state, on_tap
        self._spots: dict[str, Area] = {}  # of the piles and the hands
        self._cards: dict[str, list[list[Area]]] = {}  # of the piles that show all theirs, by group
        self._homes: dict[tuple[str, str], Area] = {}  # for a hand and a spread of one seat, the spread
        self._shown = [pile for pile in state.piles if _is_in_use(pile)]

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
        laid_out = any(pile.place.owner is not None for pile in self._shown)
        has_melds = any(pile.place.spread for pile in state.piles if pile.place.owner is None)
        edge = (0.55 if has_melds else 0.85) if laid_out else (0.28 if has_melds else 0.55)
        if any(pile.place.fanned for pile in state.piles):  # one row of cards, and the rest for the seats
            edge = 1.6 if players > 4 else 1.3
        top, middle, bottom = area.rows(edge, 1, edge, gap=2)
        lower, upper = bottom.columns(*[1] * below, gap=2), top.columns(*[1] * above, gap=2)
        return middle, [*lower[::-1], *upper] if state.clockwise else [*lower, *upper[::-1]]

    def _seat(self, seat: int, area: Area) -> None:
        p, state, player = self._p, self._state, self._state.seats[seat]
        p.panel(area.inset(0.5), NIGHT, 6, alpha=0.3)
        if seat == state.turn:
            p.frame(area, GOLD, 1.3, 6)
        label = "▶\xa0" * (seat == state.turn) + state.players[seat] + " (away)" * player.away
        shows_cards = any(pile.place.owner == seat for pile in self._shown)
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
            wraps = area.width < NARROW_SEAT and len(label) > SHORT_NAME
            lines = (2.3 if p.portrait else 1.5) if wraps else 1
            head, area = area.cut_top(lines * NAME_HEIGHT + 1, 0)
            hand, name = head.inset(5, 1.5).cut_right(26, 2)
        p.text(name, label, 16 if shows_cards else 20, GOLD if seat == state.turn else MUTED)
        if not player.away:
            self._spots[hand_of(seat)] = draw_hand(p, hand, player.hand)
        if shows_cards:
            self._piles(seat, area)

    def _piles(self, owner: int | None, area: Area) -> None:
        piles = [pile for pile in self._shown if pile.place.owner == owner]
        stacks = [pile for pile in piles if not (pile.place.spread or pile.place.fanned)]
        spreads = [pile for pile in piles if pile not in stacks]
        room = area
        if stacks and spreads:
            area, room = area.cut_left(len(stacks) * max(84, area.width / 6), 0)
        upright = room.height > room.width
        length = (room.height if upright else room.width) - len(spreads) * KEY_SIZE
        widths = [max(1, width_of(_sizes(spread))) for spread in spreads]
        shares = [KEY_SIZE + length * width / sum(widths) for width in widths]
        for spread, part in zip(
            spreads, (room.rows if upright else room.columns)(*shares, gap=0), strict=True
        ):
            (self._fanned if spread.place.fanned else self._spread)(spread, part)
        if owner is None and not spreads:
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
        self._spots[pile.place.name] = card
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

    def _fanned(self, pile: PileView, area: Area) -> None:
        """While there is room the cards lie apart, and each can be tapped."""
        self._offer(area, pile)
        label, room = area.inset(4, 3).cut_bottom(17, 0)
        cards = pile.groups[0] if pile.groups else (None,)
        step = max(KEY_SIZE, min(room.height, 100) * ASPECT + 4)
        step = min(step, room.width / len(cards))
        apart = step >= KEY_SIZE
        if apart:
            cells = room._replace(width=step * len(cards)).columns(*[1] * len(cards), gap=0)
            spots = [cell.inset(2, 0).fitting(ASPECT) for cell in cells]
            for index, cell in enumerate(cells if pile.groups else ()):
                self._offer(_reach(cell), pile, index)
        else:
            (spots,) = lay_out([len(cards)], room, centred=False)
        for card, spot in zip(cards, spots, strict=True):
            draw_card(self._p, card, spot, fanned=not apart)
        self._spots[pile.place.name], self._cards[pile.place.name] = spots[-1], [spots]
        self._p.text(label._replace(y=spots[-1].bottom + 2), pile.place.label, 17 * 0.86, align="left")

    def _lies_beside_melds(self, pile: PileView) -> bool:
        own = [each for each in self._shown if each.place.owner == pile.place.owner and each.place.spread]
        return pile.place.owner is not None and pile.place.name == table_of(pile.place.owner) and len(own) > 1

    def _spread(self, pile: PileView, area: Area) -> None:
        p, name, whole = self._p, pile.place.name, area
        self._offer(whole, pile)
        if pile.place.owner is not None:
            self._homes[hand_of(pile.place.owner), name] = whole
        if text := str(pile.caption or "Left" * self._lies_beside_melds(pile)):
            is_long, is_low = len(text) > area.width / 6.5, area.height < 130 or area.width < NARROW_SEAT
            text = text.partition(";")[0] if is_long and is_low else text  # the first part matters most
            caption, area = area.cut_bottom(30 if is_long and not is_low else 16, 0)
            p.text(caption, text, 14, GOLD)
        if not pile.groups:
            p.text(area, pile.place.label, 16, MUTED, ornament=True)
            self._spots[name] = Area.round(*area.middle, 60, 30)
            return
        self._spots[name] = Area.round(area.right - min(40, area.width / 4), area.middle[1], 30, 40)
        self._cards[name] = lay_out(_sizes(pile), area.inset(4, 1))
        for group, spots in zip(pile.groups, self._cards[name], strict=True):
            for card, spot in zip(group, spots, strict=True):
                draw_card(p, card, spot, fanned=len(group) > 1)
        # Groups that are too close for a finger leave the tap to their seat.
        reaches = [_reach(Area.around(spots)) for spots in self._cards[name]]
        crowded = any(a.overlaps(b) for a, b in combinations(reaches, 2))
        crowded |= Area.around([whole, *reaches]) != Area.around([whole])
        if pile.place.owner is None or not crowded:
            for index, reach in enumerate(reaches):
                self._offer(reach, pile, index)

    def _meld_with(self, cards: Cards) -> Area | None:
        """The group that has most of that meld, and least else."""
        likeness = {
            Area.around(spots): sum(1 if card.code in cards else -1 for card in group)
            for pile in self._shown
            if pile.place.spread and pile.groups and cards
            for group, spots in zip(pile.groups, self._cards[pile.place.name], strict=True)
        }
        return max(likeness, key=likeness.__getitem__, default=None)

    def _source(self, arrow: Arrow) -> Area | None:
        """In a fanned pile, the cards that are taken, which get a frame."""
        fanned = (pile for pile in self._shown if pile.place.fanned and pile.place.name == arrow.source)
        codes = [card.code for pile in fanned for group in pile.groups for card in group]
        deep_enough = codes[: len(codes) - len(arrow.cards) + 1]
        places = [place for place, code in enumerate(deep_enough) if code in arrow.cards[:1]]
        if not places:
            return self._spots.get(arrow.source)
        spots = self._cards[arrow.source][0][places[-1] :]
        rows = [Area.around(list(row)) for _, row in groupby(spots, lambda spot: spot.y)]
        for row in rows:
            self._p.frame(row.inset(-2), ORANGE, 2, 6)
        return rows[0]

    def _arrows(self, arrows: Sequence[Arrow]) -> None:
        """Steps in a row between the same two piles share an arrow."""
        runs = groupby(arrows, lambda a: (a.source, a.target, () if a[:2] in self._homes else a.meld))
        hands = set(map(hand_of, range(len(self._state.players))))
        steps, drawn = list[tuple[Point, str, list[str]]](), list[tuple[str, str]]()
        for run in [list(run) for _, run in runs][:MOST_ARROWS]:
            first, last = run[0], run[-1]
            number = "" if first.number is None else str(first.number) + f"-{last.number}" * (len(run) > 1)
            cards = [card for arrow in run for card in arrow.cards if arrow.source in hands]
            source, home = self._source(first), self._homes.get(first[:2])
            target = self._meld_with(first.meld) or self._spots.get(first.target)
            if home:  # the way is too short to carry cards, so they lie at its end
                cards = cards[: max(1, int(home.width / 24) - 3)]
                target = step_area(home.middle, number, cards) if cards else target
                for meld in filter(None, (self._meld_with(arrow.meld) for arrow in run)):
                    self._p.frame(meld.inset(-2), ORANGE, 2, 6)
            if source and target:
                repeats = drawn.count(first[:2])
                drawn.append(first[:2])
                path = draw_arrow(self._p, source, target, 0.08 + 0.3 * repeats * (-1) ** repeats)
                if home:
                    steps.append((home.middle, number, cards))
                    continue
                along, taken = path[len(path) * (2 if cards else 1) // 5 :], [step_area(*s) for s in steps]
                free = (at for at in along if not any(map(step_area(at, number, cards[:5]).overlaps, taken)))
                steps.append((next(free, along[0]), number, cards[:5]))
        for step in steps:
            draw_step(self._p, *step)
