"""What the referee says."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["move", "note", "question", "foul", "cleared", "waiting", "round", "summary"]


@dataclass(frozen=True)
class Event:
    kind: Kind
    line: int
    text: str
    player: str | None = None
    pile: str | None = None
    rule: str | None = None
    more: Mapping[str, object] = field(default_factory=dict)

    def as_json(self) -> dict[str, object]:
        optional = {"player": self.player, "pile": self.pile, "rule": self.rule}
        given = {name: value for name, value in optional.items() if value is not None}
        return {"event": self.kind, "line": self.line, "text": self.text, **given, **self.more}
