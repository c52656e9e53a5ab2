"""The first page: resume, a new game, or the demo."""

from kivy.uix.textinput import TextInput
from kivy.uix.widget import Widget

from tableside_ui.state import Commands, StartState
from tableside_ui.widgets import CLEAR, FONT, GOLD, KEY_HEIGHT, MUTED, RED, Box, Key, Text, tall, unit


class StartPage(Box):
    def __init__(self, commands: Commands, state: StartState) -> None:
        super().__init__(down=True, pad=16)
        self._commands = commands
        style = {
            "multiline": False,
            "write_tab": False,
            "font_name": FONT,
            "font_size": 24 * unit(),
            "padding": 11 * unit(),
        }
        self.names = [TextInput(text=name, **style) for name in state.names]
        self._seats = Box(*self.names, **tall(KEY_HEIGHT))

    def show(self, state: StartState) -> None:
        commands = self._commands
        play = Key(
            "Play Gin Rummy",
            lambda: commands.start_game([n.text for n in self.names]),
            not state.resumable,
            points=24,
        )
        resume = (
            [Key(f"Resume: {state.resumable}", commands.resume, True, points=22, **tall(64))]
            if state.resumable
            else []
        )
        # The names stay in the upper half, which the on-screen keyboard leaves free.
        self.fill(
            Text("Tableside  ♠ ♥ ♦ ♣", 38, GOLD, bold=True, **tall(62)),
            Text(
                "Who is playing? The first sits at the bottom of the camera's picture.", 17, MUTED, **tall(44)
            ),
            self._seats,
            Box(play, Key("Watch the demo", commands.start_demo, points=24), **tall(84)),
            *resume,
            Widget(),
            Text(state.problem, 19, ground=RED if state.problem else CLEAR, **tall(64)),
        )
