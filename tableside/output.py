"""Writes answers for programs or for people, each flushed at once."""

import json
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from tableside_engine.events import Event


def complain(sentence: str) -> None:
    print(sentence, file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Output:
    as_json: bool

    def answer(self, data: Mapping[str, object], for_people: str) -> None:
        print(json.dumps(data) if self.as_json else for_people, flush=True)

    def events(self, events: Iterable[Event]) -> None:
        for event in events:
            label = {"move": "", "foul": f"FOUL {event.rule}"}.get(event.kind, event.kind.capitalize())
            self.answer(event.as_json(), f"{label:<11}{event.text}")
