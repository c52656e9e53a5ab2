"""What a Gin Rummy player knows, and may do."""

from dataclasses import dataclass

from tableside_engine.coach.advice import Step
from tableside_engine.coach.gin.hands import deadwood, mask_of
from tableside_engine.coach.typed import Fields, check_copies, check_taken
from tableside_engine.errors import BadInput
from tableside_engine.games.gin.rules import DRAW_PILE_AT_DEAL, HAND_SIZE, OPTIONS, Stakes
from tableside_engine.house_rules import settle_rules


@dataclass(frozen=True)
class GinPosition:
    hand: tuple[str, ...]
    discards: tuple[str, ...]
    opponent_has: tuple[str, ...]
    draw_count: int
    phase: str
    taken: str | None
    stakes: Stakes

    @classmethod
    def parse(cls, fields: Fields) -> "GinPosition":
        hand, discards, known = (
            fields.cards("hand"),
            fields.cards("discards", []),
            fields.cards("opponent_has", []),
        )
        phase = fields.word(
            "phase", ("offer", "draw", "discard"), "discard" if len(hand) > HAND_SIZE else "draw"
        )
        size = HAND_SIZE + (phase == "discard")
        if len(hand) != size:
            raise BadInput(f"A Gin hand holds {size} cards in the phase {phase}, not {len(hand)}.")
        if len(known) > HAND_SIZE:
            raise BadInput(f"The opponent holds {HAND_SIZE} cards, not {len(known)}.")
        check_copies((*hand, *discards, *known), lambda _: 1)
        check_taken(fields.card("taken"), hand, phase)
        if phase == "offer" and not discards:
            raise BadInput('The phase "offer" needs the open card in "discards".')
        left = max(0, DRAW_PILE_AT_DEAL + 1 - len(discards) - (phase == "discard"))
        first = fields.card("upcard") or next(iter(discards), fields.card("taken"))
        stakes = Stakes.of(settle_rules(OPTIONS, fields.rules()), first)
        count = fields.count("draw_count", DRAW_PILE_AT_DEAL, min(left, DRAW_PILE_AT_DEAL))
        return cls(hand, discards, known, count, phase, fields.card("taken"), stakes)

    def legal(self) -> tuple[Step, ...]:
        if self.phase != "discard":
            take = [Step("take", self.discards[-1:])] if self.discards else []
            return (*take, Step("pass" if self.phase == "offer" else "draw"))
        whole, free = mask_of(self.hand), [card for card in self.hand if card != self.taken]
        knocks = [card for card in free if deadwood(whole ^ mask_of([card])) <= self.stakes.knock_limit]
        big_gin = [Step("knock")] if self.stakes.big_gin_bonus is not None and not deadwood(whole) else []
        return (
            *(Step("discard", (card,)) for card in free),
            *(Step("knock", (c,)) for c in knocks),
            *big_gin,
        )
