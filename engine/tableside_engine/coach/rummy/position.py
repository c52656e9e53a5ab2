"""What a Rummy player knows, and may do."""

from dataclasses import dataclass

from tableside_engine.coach.advice import Step
from tableside_engine.coach.rummy.layings import melds_in
from tableside_engine.coach.typed import Fields, check_copies, check_taken
from tableside_engine.errors import BadInput
from tableside_engine.fields import whole_number
from tableside_engine.games.common import cards_in, without
from tableside_engine.games.rummy.melds import Cards, as_meld, grown, swapped
from tableside_engine.games.rummy.rules import HAND_SIZES, OPTIONS, Table, points, settled
from tableside_engine.house_rules import Option, settle_rules
from tableside_engine.lines import Header

LARGEST_HAND = max(HAND_SIZES.values()) + 1


@dataclass(frozen=True)
class RummyPosition:
    hand: Cards
    melds: tuple[Cards, ...]
    discards: Cards
    hand_counts: tuple[int, ...]  # from the one who asks
    phase: str
    taken: str | None
    has_melded: bool
    table: Table
    opponent_has: Cards = ()

    @classmethod
    def parse(cls, fields: Fields) -> "RummyPosition":
        hand, discards, known = (
            fields.cards("hand"),
            fields.cards("discards", []),
            fields.cards("opponent_has", []),
        )
        typed_counts = fields.listed("hand_counts", [len(hand), HAND_SIZES[2]])
        if len(typed_counts) not in HAND_SIZES:
            raise BadInput(f'Rummy needs 2 to 5 players in "hand_counts", not {len(typed_counts)}.')
        if not 0 < len(hand) <= LARGEST_HAND:
            raise BadInput(f"A Rummy hand holds 1 to {LARGEST_HAND} cards, not {len(hand)}.")
        counts = tuple(whole_number(count, "A hand's count", LARGEST_HAND) for count in typed_counts)
        rules = settled(settle_rules(OPTIONS, fields.rules()), len(counts))
        table = Table.of(Header("rummy", ("",) * len(counts), rules))
        groups = fields.groups("melds")
        check_copies((*hand, *discards, *known, *cards_in(groups)), table.copies)
        for group in groups:
            if not as_meld(group, table.ace_high):
                raise BadInput(f"{' '.join(group[:20]) or 'An empty group'} is no meld.")
        melds = tuple(as_meld(group, table.ace_high) or () for group in groups)
        phase = fields.word("phase", ("draw", "discard"), "discard" if fields.has("taken") else "draw")
        check_taken(fields.card("taken"), hand, phase)
        short = len(hand) < table.hand_size + (phase == "discard")
        melded = Option("no", ("yes", "no")).parse('"has_melded"', fields.get("has_melded", short)) == "yes"
        return cls(hand, melds, discards, counts, phase, fields.card("taken"), melded, table, known)

    def may_discard(self, card: str, hand: Cards) -> bool:
        """RU-13. Of twins, either may be the one that was held before."""
        return card != self.taken or len(hand) == 1 or self.hand.count(card) > 1

    def may_knock(self, kept: Cards) -> bool:
        return bool(kept) and self.table.knock_limit is not None and points(kept) <= self.table.knock_limit

    def legal(self) -> tuple[Step, ...]:
        if self.phase == "draw":
            return (*([Step("take", self.discards[-1:])] if self.discards else []), Step("draw"))
        table, cards = self.table, list(dict.fromkeys(self.hand))
        most = len(self.hand) - table.must_discard
        steps = [Step("meld", meld) for meld in melds_in(self.hand, table.ace_high) if len(meld) <= most]
        for index, meld in enumerate(self.melds):
            if most and (self.has_melded or not table.meld_before_lay_off):
                steps += [Step("lay_off", (c,), to=index) for c in cards if grown(meld, c, table.ace_high)]
            if table.swap_joker:
                steps += [
                    Step("swap_joker", (c,), to=index) for c in cards if swapped(meld, c, table.ace_high)
                ]
        free = [card for card in cards if self.may_discard(card, self.hand)]
        knocks = [Step("knock", (card,)) for card in free if self.may_knock(without(self.hand, card))]
        return (*steps, *(Step("discard", (card,)) for card in free), *knocks)
