"""Works out from the cards that have been seen which country's letters a deck has."""

import numpy as np

from tableside_engine.core.letterings import AUTO, LETTERINGS
from tableside_vision.arrays import Array, softmax
from tableside_vision.crops import SIGNS, STANDARD_RANKS, SUITS

SHARES = np.array([0.7, 0.1, 0.09, 0.045, 0.04, 0.025])  # a guess at how common each is
OTHER_ACES = {("french", "A"): 0.15, ("swedish", "A"): 0.3, ("swedish", "1"): 1.0}
STRAY = 0.01  # a card of another deck
WORTH_NOTING = 0.7
SETTLED = 0.95


def _meanings() -> Array:
    """By lettering, sign and rank: how readily that deck prints that sign for that rank."""
    own = np.zeros((len(LETTERINGS), len(SIGNS), len(STANDARD_RANKS)))
    for table, (name, letters) in zip(own, LETTERINGS.items(), strict=True):
        for column, rank in enumerate(STANDARD_RANKS):
            table[SIGNS.index((letters | {"T": "10"}).get(rank, rank)), column] = 1
        for sign in ("A", "1"):
            table[SIGNS.index(sign), 0] += OTHER_ACES.get((name, sign), 0)
    anywhere = np.tensordot(SHARES, own, 1)
    strays = STRAY * anywhere / anywhere.sum(axis=1, keepdims=True)
    return np.where(own.any(axis=2, keepdims=True), own, strays)


_MEANINGS = _meanings()
_PRINTS = _MEANINGS.sum(axis=2).T


class Lettering:
    """V is a jack in France and a queen in the Netherlands, so the deck's other cards must tell."""

    def __init__(self, name: str = AUTO) -> None:
        self._prior = np.log(SHARES if name == AUTO else [1e-300 + (name == each) for each in LETTERINGS])
        self.forget()

    def forget(self) -> None:
        """What was seen, and not what was taught."""
        self._surest = np.zeros((len(SIGNS), len(SUITS)))
        self._evidence = np.zeros((*self._surest.shape, len(LETTERINGS)))

    def teach(self, signs: Array, rank: str) -> None:
        self._prior = self._prior + np.log(_MEANINGS[:, :, STANDARD_RANKS.index(rank)] @ signs + STRAY)

    def note(self, signs: Array, suits: Array) -> None:
        """A card counts once, however often it is seen."""
        for row, suit in zip(signs, suits.argmax(axis=1), strict=True):
            card = row.argmax(), suit
            if row.max() > max(WORTH_NOTING, self._surest[card]):
                self._surest[card], self._evidence[card] = row.max(), np.log(row @ _PRINTS + 1 - row.sum())

    def ranks(self, signs: Array, suits: Array) -> Array:
        """For each index, the chance of each rank. Only the other cards say which lettering it is."""
        own = self._evidence[signs.argmax(axis=1), suits.argmax(axis=1)]
        weights = softmax(self._prior + self._evidence.sum(axis=(0, 1)) - own)
        ranks = np.einsum("nl,lnr->nr", weights, signs @ _MEANINGS)
        return np.asarray(ranks / (ranks.sum(axis=1) + 1 - signs.sum(axis=1))[:, None])

    @property
    def is_in_doubt(self) -> bool:
        """A V has been seen, and nothing that says what it is."""
        if not self._surest[SIGNS.index("V")].any():
            return False
        ranks = softmax(self._prior + self._evidence.sum(axis=(0, 1))) @ _MEANINGS[:, SIGNS.index("V")]
        return bool(max(ranks) < SETTLED * sum(ranks))
