"""Mends a misread card by replaying the game as if it had been read right from the start."""

from contextlib import suppress
from typing import Any

from tableside_engine.core.errors import BadInput
from tableside_engine.formats.lines import SetCard, View
from tableside_engine.referee import costs
from tableside_engine.referee.evidence import Evidence
from tableside_engine.referee.log import Entry, Log
from tableside_engine.referee.mends import Mend, through
from tableside_engine.referee.position import Position
from tableside_engine.referee.steps import step

MOST_LINES_BACK = 150


def with_card_mended(
    evidence: Evidence[Any, Any], log: Log, now: Position, line: SetCard, number: int
) -> Log:
    """Either the card was misread all along, or it was laid unseen. The likelier account is kept."""
    groups = now.seen[line.pile].groups if line.pile in now.seen else ()
    mend = Mend.of(line, groups, evidence.rules.places[line.pile].spread)
    truth = mend.applied(groups, moved=False)
    if truth is None:
        raise BadInput("{} shows that card already.", line.pile)
    told = View({line.pile: truth}, vouched=True)
    accounts = [
        _replayed(evidence, log, len(log.entries), mend, told.but(moved=frozenset([line.pile])), number),
        _replayed(evidence, log, _first_misread(log, mend), mend, told, number),
    ]
    mended, position = min(accounts[::-1], key=lambda pair: _strain(evidence, pair[1]))
    kept = tuple(m for m in now.mends if m.pile != mend.pile or m.group is not None)
    earlier = next((m for m in now.mends if m not in kept), None)
    mend = mend.but(was=earlier.was) if earlier else mend  # the camera knows nothing of earlier mends
    mended.pin(position.but(stories=position.stories[:1], mends=(*kept, mend)))
    return mended


def _strain(evidence: Evidence[Any, Any], position: Position) -> float:
    return position.strain + costs.FOUL * bool(evidence.fault(position.story.belief))


def _first_misread(log: Log, mend: Mend) -> int:
    first = len(log.entries)
    for index in range(first - 1, max(-1, first - MOST_LINES_BACK), -1):
        view = log.entries[index].line
        if isinstance(view, View) and mend.pile in view.piles:
            if mend.applied(view.piles[mend.pile], moved=False) is None:
                break
            first = index
    return first


def _replayed(
    evidence: Evidence[Any, Any], log: Log, start: int, mend: Mend, told: View, number: int
) -> tuple[Log, Position]:
    replay = log.first(start)
    position = replay.last_position()
    for entry in [*log.entries[start:], Entry(told, number)]:
        line = entry.line
        if isinstance(line, View) and line is not told and mend.pile in line.piles:
            line = line.but(piles=through((mend,), View(line.piles))[0].piles)
        with suppress(BadInput):  # a correction may not fit the new past
            position = step(evidence, position, line, entry.number)[0]
            replay.add(entry._replace(line=line, after=None), position)
    return replay, position
