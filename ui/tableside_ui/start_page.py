"""The first page: resume, a new game, or the demo."""

from dataclasses import replace
from functools import partial
from typing import Any

from kivy.uix.textinput import TextInput
from kivy.uix.widget import Widget

from tableside_ui.state import Commands, GameChoice, StartState
from tableside_ui.widgets import (
    CLEAR,
    FONT,
    KEY_HEIGHT,
    MUTED,
    RED,
    WHITE,
    Box,
    Key,
    Text,
    is_portrait,
    tall,
    unit,
)

WHO = "Names in turn order. The first sits at the bottom of the camera's picture."


def _in_rows(widgets: list[Any], across: int) -> list[Box]:
    return [Box(*widgets[n : n + across], **tall(KEY_HEIGHT)) for n in range(0, len(widgets), across)]


class StartPage(Box):
    def __init__(self, commands: Commands, state: StartState) -> None:
        super().__init__(down=True, pad=10)
        self._commands, self._state, self._set_up = commands, state, state.last
        self.names: list[TextInput] = []

    def show(self, state: StartState) -> None:
        self._state = state
        self._change()

    def _typed(self) -> tuple[str, ...]:
        return tuple(field.text for field in self.names) or self._set_up.names

    def _choose(self, game: GameChoice) -> None:
        self._change(
            game=game.name, clockwise=game.clockwise, rules=(), names=self._typed()[: game.players[-1]]
        )

    def _seat_another(self) -> None:
        names = self._typed()
        self._change(names=(*names, f"Player {len(names) + 1}"))

    def _change(self, **changes: Any) -> None:
        self._set_up = set_up = replace(self._set_up, **{"names": self._typed(), **changes})
        state, commands = self._state, self._commands
        game = next(game for game in state.games if game.name == set_up.game)
        style = {"font_name": FONT, "font_size": 22 * unit(), "padding": 12 * unit()}
        self.names = [
            TextInput(text=name, multiline=False, write_tab=False, **style) for name in set_up.names
        ]
        games = [
            Key(("▶ " if g is game else "") + g.title, partial(self._choose, g), g is game, points=22)
            for g in state.games
        ]
        play = Key(
            f"Play {game.title}",
            lambda: commands.start_game(replace(set_up, names=self._typed())),
            not state.resumable,
            points=24,
        )
        demo = Key("Watch the demo", partial(commands.start_demo, game.name), points=22)
        resume = [Key(f"Resume: {state.resumable}", commands.resume, True, **tall(KEY_HEIGHT))] * bool(
            state.resumable
        )
        # The names stay in the upper half, which the on-screen keyboard leaves free.
        self.fill(
            Box(*games, **tall(KEY_HEIGHT)),
            Text(
                state.problem or WHO,
                17,
                WHITE if state.problem else MUTED,
                RED if state.problem else CLEAR,
                **tall(46),
            ),
            *_in_rows(self.names, 2 if is_portrait() else 3),
            *_in_rows(self._choices(game), 2 if is_portrait() else 6),
            Widget(),
            Box(play, demo, **tall(64)),
            *resume,
        )

    def _choices(self, game: GameChoice) -> list[Key]:
        set_up, rules = self._set_up, dict(self._set_up.rules)
        keys = []
        if len(set_up.names) < game.players[-1]:
            keys.append(Key("Add a player", self._seat_another))
        if len(set_up.names) > game.players[0]:
            keys.append(Key("One player fewer", lambda: self._change(names=self._typed()[:-1])))
        if len(set_up.names) > 2:
            direction = "↻ Clockwise" if set_up.clockwise else "↺ Anticlockwise"
            keys.append(Key(direction, partial(self._change, clockwise=not set_up.clockwise)))
        keys.append(
            Key("Club rules" if set_up.club else "Family rules", partial(self._change, club=not set_up.club))
        )
        for rule, choices in game.options:
            values = [value for value, _ in choices]
            now = values.index(rules.get(rule, values[0]))
            changed = tuple((rules | {rule: values[(now + 1) % len(values)]}).items())
            keys.append(Key(choices[now][1], partial(self._change, rules=changed)))
        return keys
