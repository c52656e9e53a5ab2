"""What the coach answers."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from tableside_engine.games.common import spoken_all


def _place(name: str | None) -> str:
    place = (name or "").replace("build", "pile ").replace("discard", "discard pile ")
    return place if place.startswith("pile") else "your " + place.replace("partner_", "partner's ")


class Step(NamedTuple):
    do: Literal["play", "discard", "draw", "take", "pass", "knock", "meld", "lay_off", "swap_joker"]
    cards: tuple[str, ...] = ()
    source: str | None = None
    to: str | int | None = None  # a pile, or a meld's index
    low_end: bool = False  # for a joker that fits a run at both ends

    @property
    def sentence(self) -> str:
        verb = {"swap_joker": "Swap in", "knock": "Knock, throwing" if self.cards else "Knock"}.get(self.do)
        words = [verb or self.do.replace("_", " ").capitalize(), spoken_all(self.cards).removeprefix("an ")]
        if self.do == "play":
            words.append(f"from {_place(self.source)}")
        if self.to is not None:
            words.append(f"on meld {self.to + 1}" if isinstance(self.to, int) else f"on {_place(self.to)}")
        return " ".join(filter(None, words)) + ", at its low end" * self.low_end + "."

    def as_json(self) -> dict[str, object]:
        fields = {"cards": list(self.cards), "from": self.source, "to": self.to, "end": "low" * self.low_end}
        if self.do not in ("draw", "pass"):
            return {"do": self.do, **{name: v for name, v in fields.items() if v not in (None, "")}}
        return {"do": self.do}


@dataclass(frozen=True)
class Advice:
    steps: tuple[Step, ...]  # up to the end of the turn, or the next unknown card
    why: str
    nudge: str  # points the way, and gives no move away
    legal: tuple[Step, ...]

    def as_json(self) -> dict[str, object]:
        moves, legal = ([step.as_json() for step in steps] for steps in (self.steps, self.legal))
        return {"moves": moves, "why": self.why, "nudge": self.nudge, "legal": legal}
