"""A game's rule book. It knows nothing of cameras, and all that judges or plays a move asks it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Generic, Self, TypeVar

from tableside_engine.core.cards import Cards, known, unseen
from tableside_engine.core.deck import Deck
from tableside_engine.core.errors import BadInput
from tableside_engine.core.house_rules import ANY_POINTS, BY_PLAYERS, Header, Option, Setting, settle_rules
from tableside_engine.core.messages import Message, say
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.places import Place, hand_of
from tableside_engine.core.records import Record
from tableside_engine.core.rounds import Hand, Phase, Round
from tableside_engine.core.scores import Outcome, Standing, added

State = TypeVar("State", bound=Round)
_WITH_ONE_CARD = frozenset([Do.DISCARD, Do.PLAY, Do.LAY_OFF, Do.SWAP_JOKER])


class Violation(Record):
    rule: str | None  # its id; None for something that is no move of the game at all
    why: Message  # said to somebody who asks first
    deed: Message | None = None  # said once it has been done. Without it, it is never called as a foul
    remedy: Message | None = None
    piles: tuple[str, ...] = ()  # those that the charge rests on, besides where the card went

    @property
    def refusal(self) -> BadInput:
        return BadInput("{} ({}).", self.why, self.rule) if self.rule else BadInput("{}.", self.why)


def refuse(violation: Violation | None) -> None:
    if violation:
        raise violation.refusal


class Rules(ABC, Generic[State]):
    name: ClassVar[str]
    title: ClassVar[str]
    deck: ClassVar[Deck]
    player_counts: ClassVar[range]
    options: ClassVar[Mapping[str, Option]]
    suggested_direction: ClassVar[str] = "clockwise"  # ALL-1
    possible_points: ClassVar[range] = ANY_POINTS  # for one player in one round
    all_score: ClassVar[bool] = False  # or only the round's winners
    no_winner: ClassVar[str] = "stalemate"  # the result of a round that nobody wins
    state_type: type[State]
    kinds_of_move: frozenset[Do]
    all_cards: Cards
    places: Mapping[str, Place]

    def __init__(self, header: Header) -> None:
        self.header, self.players, self.house = header, header.players, header.rules
        self.codes = self.deck.in_order

    @classmethod
    def for_players(cls, players: Sequence[str], typed_rules: object) -> Self:
        rules = settle_rules(cls.options, typed_rules)
        rules |= {name: usual for name, usual in cls.usual(len(players)).items() if rules[name] == BY_PLAYERS}
        return cls(Header(cls.name, tuple(players), rules))

    @classmethod
    def check_count(cls, players: int) -> None:
        if players not in cls.player_counts:
            counts = tuple(sorted({cls.player_counts[0], cls.player_counts[-1]}))
            raise BadInput("{} needs {:/ to } players, not {}.", cls.title, counts, players)

    @classmethod
    def usual(cls, players: int) -> Mapping[str, Setting]:
        """The defaults that depend on the number of players."""
        return {}

    @abstractmethod
    def deal(self, deck: Cards, start: State) -> State:
        """From the end of `deck`. `start` says who begins, and who has left."""

    @abstractmethod
    def candidates(self, state: State) -> Iterable[Move]:
        """Every legal move is among them, as far as the hand on turn is known."""

    def violation(self, state: State, move: Move) -> Violation | None:
        """The only place that says no."""
        if move.do not in self.kinds_of_move:
            return Violation(None, say('{} has no move "{}"', self.title, move.do))
        if move.do in _WITH_ONE_CARD and len(move.cards) != 1 and not (move.source and move.do is Do.DISCARD):
            return Violation(None, say('The move "{}" takes one card, not {}', move.do, len(move.cards)))
        if move.player is not None and state.on_turn not in (None, move.player):
            return self._out_of_turn(state, move, move.player)
        return self._violation(state, move)

    @abstractmethod
    def _violation(self, state: State, move: Move) -> Violation | None:
        """Of a well-formed move by the player on turn."""

    def _out_of_turn(self, state: State, move: Move, seat: int) -> Violation | None:
        why = say("It is {}'s turn", self.players[state.turn])
        deed = say("{} played {:card} out of turn", self.players[seat], *move.cards) if move.cards else None
        return Violation("ALL-1", why, deed, say("put it back"))

    @abstractmethod
    def after(self, state: State, move: Move) -> State:
        """It does not judge, since players may let a foul stand (ALL-4)."""

    def seen_by(self, state: State, seat: int | None) -> State:
        hands = (h if at == seat else Hand(h.size, h.public, h.public) for at, h in enumerate(state.hands))
        return state.but(hands=tuple(hands), draw=unseen(len(state.draw)), luck="")

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """None until the round is over, and while the state lacks cards that decide it."""

    @abstractmethod
    def touches(self, state: State, move: Move) -> tuple[str, ...]:
        """The places that the move changes; first the one that its card goes to."""

    @abstractmethod
    def in_sight(self, state: State) -> Cards:
        """The cards that have been laid face up, and still lie there."""

    def legal(self, state: State) -> list[Move]:
        return [move for move in self.candidates(state) if not self.violation(state, move)]

    def start(self) -> State:
        return self.state_type(hands=(Hand(),) * len(self.players))

    def next_start(self, state: State, outcome: Outcome | None) -> State:
        """Before the next deal. With no outcome, this one was cancelled (ALL-7)."""
        return self.start().but(first=state.after(state.first - (outcome is None)), away=state.away)

    def _dealing(self, deck: Cards, start: State, phase: Phase) -> State:
        return start.but(phase=phase, turn=start.first, luck="".join(known(deck)))

    def add_up(self, outcomes: Sequence[Outcome]) -> Standing:
        """Whoever leads with the target wins the game. Of equals, it is the one who has just won."""
        totals = (0,) * len(self.players)
        for played, outcome in enumerate(outcomes, 1):
            totals = added(totals, outcome.points)
            leader = totals.index(max(totals))
            if outcome.winner is not None and totals[outcome.winner] == totals[leader]:
                leader = outcome.winner
            if totals[leader] >= int(self.house["target"]) and (totals[leader] or outcome.winner is not None):
                return Standing(totals, played, leader)
        return Standing(totals, len(outcomes), None)

    def team(self, seat: int) -> tuple[int, ...]:
        """That seat, and any that wins with it."""
        return (seat,)

    def copies(self, card: str) -> int:
        return self.all_cards.count(card)

    def surplus(self, cards: Cards) -> Violation | None:
        """ALL-2, for cards that are all said to be there at once."""
        for card in cards:
            if cards.count(card) > self.copies(card):
                text = "That would be {:card} too many, as the game has {:#such card}"
                return Violation("ALL-2", say(text, card, self.copies(card)))
        return None

    def for_winners(self, seats: Sequence[int], points: int) -> tuple[int, ...]:
        return tuple(points * (seat in seats) for seat in range(len(self.players)))

    def names(self, seats: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.players[seat] for seat in seats)

    @property
    def hand_names(self) -> list[str]:
        return [hand_of(seat) for seat in range(len(self.players))]

    def title_of(self, pile: str) -> Message:
        """A place or a hand, as a sentence begins with it."""
        if pile in self.places:
            return self.places[pile].title
        return say("{}'s hand", self.players[self.hand_names.index(pile)])
