"""The page on which the player on turn taps their cards in, and gets advice."""

from functools import partial

from tableside_ui.card_keys import card_key, card_rows
from tableside_ui.state import Commands, TableState
from tableside_ui.widgets import BLUE, CLEAR, GOLD, KEY_HEIGHT, WHITE, Box, Key, Text, is_portrait, tall

LARGEST_HAND = 11


class HandPage(Box):
    def __init__(self, commands: Commands, state: TableState) -> None:
        super().__init__(down=True, pad=6)
        self._commands, self._cards = commands, list(state.hand)
        self._words, self._hand = (
            Text(points=20, **tall(130 if is_portrait() else 62)),
            Box(**tall(KEY_HEIGHT)),
        )
        rows, others = card_rows(state.codes, self._add)
        keys = [
            Key("A nudge", partial(commands.ask_coach, "nudge")),
            Key("Best move", partial(commands.ask_coach, "line"), strong=True),
            Key("Back", partial(commands.turn_to, "table")),
        ]
        self.fill(self._words, self._hand, *rows, Box(*others, *keys, **tall(KEY_HEIGHT)))
        self._changed()

    def show(self, state: TableState) -> None:
        name = "" if state.turn is None else f"{state.players[state.turn]}, "
        self._words.text = (
            state.advice or f"{name}tap your cards in below. Tap a card of your hand to take it out."
        )
        self._words.color = WHITE if state.advice else GOLD
        self._words.paint(BLUE if state.advice else CLEAR)

    def _add(self, code: str) -> None:
        self._cards = [*self._cards, code][:LARGEST_HAND]
        self._changed()

    def _remove(self, code: str) -> None:
        self._cards.remove(code)
        self._changed()

    def _changed(self) -> None:
        keys = [card_key(code, partial(self._remove, code), GOLD) for code in self._cards]
        self._hand.fill(*keys, *(Text() for _ in range(LARGEST_HAND - len(keys))))
        self._commands.hold(tuple(self._cards))
