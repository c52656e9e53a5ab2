"""What the referee says."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from msgspec import field

from tableside_engine.core.messages import Message
from tableside_engine.core.records import Record

Kind: TypeAlias = Literal["move", "note", "question", "foul", "cleared", "waiting", "round", "summary"]


class Event(Record):
    kind: Kind
    line: int
    message: Message
    player: str | None = None
    pile: str | None = None
    rule: str | None = None
    more: Mapping[str, object] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return str(self.message)

    def as_json(self) -> dict[str, object]:
        optional = {"player": self.player, "pile": self.pile, "rule": self.rule}
        given = {name: value for name, value in optional.items() if value is not None}
        return {"event": self.kind, "line": self.line, "text": self.text, **given, **self.more}
