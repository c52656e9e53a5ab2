"""The mark that the buttons and the arrow keys move from key to key."""

from collections.abc import Sequence

from tableside_ui.painter import Target


def _in_reading_order(targets: Sequence[Target]) -> list[Target]:
    return sorted((t for t in targets if t.tap), key=lambda target: (round(target.area.y), target.area.x))


class Cursor:
    def __init__(self) -> None:
        self._place: int | None = None

    @property
    def shows(self) -> bool:
        return self._place is not None

    def hide(self) -> None:
        self._place = None

    def on(self, targets: Sequence[Target]) -> Target | None:
        ordered = _in_reading_order(targets)
        return ordered[self._place % len(ordered)] if ordered and self._place is not None else None

    def step(self, by: int) -> None:
        self._place = min(0, by) if self._place is None else self._place + by

    def jump(self, targets: Sequence[Target], by: int) -> None:
        """To the nearest key of the next row, or of the one before."""
        ordered, here = _in_reading_order(targets), self.on(targets)
        if here is None:
            self.step(by)
            return
        rows = sorted({round(target.area.y) for target in ordered})
        row = rows[(rows.index(round(here.area.y)) + by) % len(rows)]
        there = (target for target in ordered if round(target.area.y) == row)
        self._place = ordered.index(min(there, key=lambda target: abs(target.area.x - here.area.x)))
