"""The pages on which players correct a pile, a count or whose turn it is."""

from functools import partial

from tableside_engine.cards import spoken
from tableside_engine.lines import (
    EndRound,
    Press,
    SetAway,
    SetBeginner,
    SetCard,
    SetCount,
    SetTurn,
    hand_of,
)
from tableside_ui.card_keys import card_rows, short_name
from tableside_ui.state import Commands, TableState
from tableside_ui.widgets import (
    BLUE,
    CLEAR,
    GOLD,
    KEY_HEIGHT,
    MUTED,
    WHITE,
    Box,
    Key,
    Text,
    is_portrait,
    tall,
)


def _counter(commands: Commands, pile: str, count: int, words: str) -> list[Text]:
    return [
        Key(
            "\u2212",
            partial(commands.correct, SetCount(pile, max(0, count - 1))),
            points=26,
            size_hint_x=0.45,
        ),
        Text(f"{count} {words}", 18),
        Key("+", partial(commands.correct, SetCount(pile, count + 1)), points=26, size_hint_x=0.45),
    ]


def _notice(state: TableState, otherwise: str) -> Text:
    colour, ground = (WHITE, BLUE) if state.notice else (MUTED, CLEAR)
    return Text(state.notice or otherwise, 16, colour, ground, **tall(30))


class _Page(Box):
    """Built anew when what it shows changes, and only then, so that a touch is not lost."""

    def __init__(self, commands: Commands, state: TableState) -> None:
        super().__init__(down=True, pad=6)
        self._commands = commands
        self._shown: object = None

    def _is_new(self, *shown: object) -> bool:
        before, self._shown = self._shown, shown
        return before != shown

    def _back(self) -> Key:
        return Key("Back", partial(self._commands.turn_to, "table"), strong=True)


class PilePage(_Page):
    def show(self, state: TableState) -> None:
        pile, focus = state.piles[state.focus.number], state.focus
        if not self._is_new(pile, state.notice):
            return
        group = pile.groups[focus.group : focus.group + 1] if focus.group is not None else ()
        was = next((card.code for cards in group for card in cards[focus.card :]), None)

        def mend(code: str | None) -> None:
            self._commands.correct(SetCard(pile.name, code, was, focus.group if was else None))

        rows, last = card_rows(state.codes, mend)
        if was or not pile.spread:
            last.append(Key("No such card" if was else "Empty", partial(mend, None)))
        counter = [] if pile.count is None else _counter(self._commands, pile.name, pile.count, "in the pile")
        ask = (
            f"Which card is {spoken(was)} really?"
            if was
            else "Which card is " + ("missing?" if pile.spread else "on top?")
        )
        under = (
            f"Under the top card: {' '.join(map(short_name, reversed(pile.buried)))}" if pile.buried else ""
        )
        bottom = [counter, [*last, self._back()]] if is_portrait() else [[*counter, *last, self._back()]]
        self.fill(
            Text(f"{pile.title}. {ask}", 22, GOLD, bold=True, **tall(44)),
            *rows,
            _notice(state, under),
            *(Box(*row, **tall(KEY_HEIGHT)) for row in bottom if row),
        )


class PlayersPage(_Page):
    def show(self, state: TableState) -> None:
        if not self._is_new(state.seats, state.turn, state.notice):
            return
        correct, press = self._commands.correct, self._commands.press
        ends = [
            Key("Pass", partial(press, Press.PASS)),
            Key("Knock", partial(press, Press.KNOCK)),
            Key("Misdeal", partial(correct, EndRound.MISDEAL)),
            Key("Stalemate", partial(correct, EndRound.STALEMATE)),
            self._back(),
        ]
        self.fill(
            _notice(state, "Tap a name to give that player the turn."),
            *(self._row(state, seat) for seat in range(len(state.players))),
            Box(*ends, **tall(KEY_HEIGHT)),
        )

    def _row(self, state: TableState, seat: int) -> Box:
        correct, player, on_turn = self._commands.correct, state.seats[seat], seat == state.turn
        name = Key(
            ("▶ " if on_turn else "") + state.players[seat],
            partial(correct, SetTurn(seat)),
            on_turn,
            size_hint_x=1.5,
        )
        counter = (
            [] if player.hand is None else _counter(self._commands, hand_of(seat), player.hand, "in hand")
        )
        marks = [
            Key(f"{'☑' if on else '☐'} {text}", partial(correct, kind(seat, not on)), points=17)
            for text, kind, on in (("Beginner", SetBeginner, player.beginner), ("Away", SetAway, player.away))
        ]
        return (
            Box(Box(name, *counter), Box(*marks), down=True) if is_portrait() else Box(name, *counter, *marks)
        )
