"""Cards that the players have put right. The camera goes on misreading a card while it lies there."""

from collections.abc import Mapping

from tableside_engine.core.errors import BadInput
from tableside_engine.core.records import Record
from tableside_engine.formats.lines import Groups, Reading, SetCard, View, likeliest, surely


class Mend(Record):
    pile: str
    was: str | None  # what the camera reads; None when it misses the card
    card: str | None
    group: tuple[str, ...] | None = None  # in a spread, the group as it is misread

    @classmethod
    def of(cls, line: SetCard, groups: Groups, spread: bool) -> "Mend":
        read = likeliest(groups)
        if not spread:
            return cls(line.pile, read[-1][-1] if read else None, line.card)
        chosen = read if line.group is None else read[line.group : line.group + 1]
        fitting = [group for group in chosen if line.was is None or line.was in group]
        if line.was and not fitting:
            raise BadInput("{} does not show {:card} there.", line.pile, line.was)
        return cls(line.pile, line.was, line.card, fitting[-1] if fitting else ())

    def applied(self, groups: Groups, moved: bool) -> Groups | None:
        """None once the misread card is gone."""
        read = likeliest(groups)
        if self.group is not None:
            return self._in_spread(groups, self.group)
        if (read[-1][-1] if read else None) != self.was:
            return None
        if self.card is None:
            return None if moved else ()
        either = ((self.card, 0.5), (self.was, 0.5)) if moved and self.was else surely(self.card)
        return ((*groups[-1][:-1], either),) if groups else ((either,),)

    def _in_spread(self, groups: Groups, misread: tuple[str, ...]) -> Groups | None:
        read = likeliest(groups)
        card: tuple[Reading, ...] = (surely(self.card),) if self.card else ()
        if not misread:
            return None if any(self.card in group for group in read) else (*groups, card)
        shared = [len(set(misread) & set(group)) * (self.was in (None, *group)) for group in read]
        if 2 * max(shared, default=0) <= len(set(misread)):
            return None
        index = shared.index(max(shared))
        if self.was is None and self.card in read[index]:
            return None
        at = len(read[index]) if self.was is None else read[index].index(self.was)
        group = groups[index][:at] + card + groups[index][at + 1 :]
        return tuple(filter(None, (*groups[:index], group, *groups[index + 1 :])))


def through(mends: tuple[Mend, ...], view: View) -> tuple[View, tuple[Mend, ...]]:
    """The view with its known misreads put right, and the mends that still hold."""
    if not mends:
        return view, mends
    piles: Mapping[str, Groups] = view.piles
    kept = []
    for mend in mends:
        if mend.pile in piles:
            groups = mend.applied(piles[mend.pile], mend.pile in view.moved)
            if groups is None:
                continue
            piles = {**piles, mend.pile: groups}
        kept.append(mend)
    return view.but(piles=piles), tuple(kept)
