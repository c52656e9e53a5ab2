"""What a game's coach is asked."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, TypeAlias

from msgspec import field

from tableside_engine.coach.advice import (
    GRADES,
    NO_FLAW,
    Advice,
    Arrow,
    Choice,
    Flaw,
    Option,
    Plan,
    SortedHand,
)
from tableside_engine.coach.hands import Traffic
from tableside_engine.coach.reasons import Reasons
from tableside_engine.core.cards import Cards
from tableside_engine.core.errors import BadInput
from tableside_engine.core.messages import Message, say, sentences
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.places import DRAW, hand_of
from tableside_engine.core.records import Record
from tableside_engine.core.rounds import TURN_PHASES, Phase, Round
from tableside_engine.core.rules import State
from tableside_engine.core.scores import Outcome, ShownHand
from tableside_engine.core.words import Book
from tableside_engine.formats import fields

if TYPE_CHECKING:
    from tableside_engine.coach.planning import Planner

Token: TypeAlias = tuple[str, int, str]  # a place, a height in it, and the card there if that matters
GRADES_FROM = (0.02, 1, 2.7, 5.4)  # in slips
ATTENTION = {"easy": 0.0, "medium": 0.6, "hard": 1.0}  # how often the device looks for the best move


class TypedPosition(Record):
    """The fields that `tableside hint` takes for a game."""

    hand: fields.Faces
    rules: Annotated[object, fields.as_typed] = field(default_factory=dict)

    def count_players(self) -> int:
        raise NotImplementedError

    def state(self, rules: Any) -> Round:
        """With the asker on turn in the first seat. Raises BadInput for what cannot be."""
        raise NotImplementedError

    @classmethod
    def fields_for(cls, state: Any) -> dict[str, object]:
        """The other way round, for the player on turn."""
        return {"hand": state.hand.cards}


class Coach(ABC, Generic[Book, State]):
    """It is given only what the player on turn may know."""

    position_type: ClassVar[type[TypedPosition]]
    reasons_type: ClassVar[type[Reasons[Any, Any]]]
    slip: ClassVar[float]  # the loss from which a move is an inaccuracy
    hands_tried: ClassVar[int] = 0  # by a review, for a hand that cannot be worked back whole
    draws_tried: ClassVar[int] = 20  # in the place of each real one, to measure luck

    def __init__(self, rules: Book) -> None:
        self.rules = rules
        self.reasons: Reasons[Book, State] = self.reasons_type(rules)

    def __reduce__(self) -> tuple[object, ...]:
        """Its planner stays behind when it is sent to another process."""
        return type(self), (self.rules,)

    @staticmethod
    @abstractmethod
    def planner_type() -> "type[Planner[Any, Any]]":
        """It is imported only here, since it needs numpy."""

    @cached_property
    def planner(self) -> "Planner[Book, State]":
        return self.planner_type()(self.rules)

    # Advice

    def worth(self, outcome: Outcome, state: State, seat: int) -> float:
        """What values are the expectation of: that seat's points, less the average of the others'."""
        others = [outcome.points[other] for other in state.seats if other != seat]
        return outcome.points[seat] - sum(others) / max(1, len(others))

    def line(self, state: State) -> Sequence[Move]:
        """The coach as a player."""
        return self.planner.best(state).moves

    def advise(self, state: State) -> Advice:
        if not (choices := self.choices(state)):
            over = say("The round is over, and no move is left.")
            return Advice((), over, over)
        best = self.planner.best(state)
        stand_ins = self._stand_ins(state, [choice.move for choice in choices], best)
        searched = {
            each.move: self._option(state, each, best) for each in choices if each.move not in stand_ins
        }
        options = tuple(
            searched.get(each.move) or self._like(each, searched[stand_ins[each.move]]) for each in choices
        )
        reason = self.reasons.for_plan(state, best, self.planner.best)
        return Advice(best.moves, *reason, options, self.reasons.outlook(best))

    def plan_with(self, state: State, move: Move, best: Plan) -> Plan:
        """The best that begins with that move. Nobody is blamed for what the coach cannot explain."""
        is_advised = any(move in (first, first.but(low=False)) for first in best.moves[:1])  # at either end
        plan = best if is_advised else self.planner.best(state, move)
        if (loss := best.value - plan.value) < 0:  # a line that the coach does not advise is not trusted
            return plan._replace(value=best.value - min(-loss, self.slip / 2))
        if loss > 0.9 * self.slip and self.reasons.against(state, plan, best).flaw == NO_FLAW:
            return plan._replace(value=best.value - 0.9 * self.slip)
        return plan

    def judged(self, state: State, plan: Plan, best: Plan) -> tuple[str, Flaw | None, Message]:
        """Its grade, and what is wrong with it."""
        loss, first = best.value - plan.value, self.instruction(best.moves[0], state.turn)
        if plan.moves[0] == best.moves[0]:
            return GRADES[0], None, say("That is the best move.")
        if plan.urgent >= best.urgent and self.grade(loss) == GRADES[0]:
            return GRADES[0], None, say("That is as good as the coach's move: {}", first)
        flaw, text = self.reasons.against(state, plan, best)
        return self.grade(loss, flaw), flaw, sentences(text, self.reasons.cost(loss))

    def grade(self, loss: float, flaw: Flaw | None = None) -> str:
        steps = sum(loss >= self.slip * least for least in GRADES_FROM)
        return GRADES[max(steps, GRADES.index(flaw.least) if flaw else 0)]

    def _option(self, state: State, choice: Choice, best: Plan) -> Option:
        plan = self.plan_with(state, choice.move, best)
        grade, _, why = self.judged(state, plan, best)
        return Option(choice, plan.value, plan.margin, grade, self.reasons.figure(plan.value), why)

    def _stand_ins(self, state: State, moves: Sequence[Move], best: Plan) -> dict[Move, Move]:
        """Where there are too many moves to search, each that is left out has one that is much like it."""
        return {}

    def _like(self, choice: Choice, option: Option) -> Option:
        why = say("There are too many moves to weigh each. It is much like this one: {}", option.choice.text)
        value = option.value - self.slip / 2
        figure, grade = self.reasons.figure(value), max(option.grade, GRADES[1], key=GRADES.index)
        return Option(choice, value, option.margin + self.slip, grade, figure, why)

    def choices(self, state: State) -> tuple[Choice, ...]:
        moves = self.rules.legal(state)
        return tuple(
            Choice(move, self.instruction(move, state.turn), self.arrow(state, move)) for move in moves
        )

    # The device's seat

    def move_at(self, level: str, state: State) -> Move:
        """The same for the same position, so that an instruction does not change while it is carried out."""
        rng = Random(repr(state.with_hand(state.turn, state.hand.but(cards=tuple(sorted(state.hand.cards))))))
        if state.must_draw and not state.hand.is_whole:
            return Move(Do.DRAW)
        if rng.random() < ATTENTION[level] or not (moves := self.sensible(state)):
            return self.line(state)[0]
        return rng.choice(sorted(moves, key=repr))

    @abstractmethod
    def sensible(self, state: State) -> list[Move]:
        """Moves that a beginner might make, and nobody would laugh at. With none, the best is made."""

    # At the table

    def with_hand(self, state: State | None, cards: Cards) -> State:
        """The public state as the player on turn knows it. Raises BadInput when the hand does not fit."""
        if state is None or state.phase not in TURN_PHASES:
            raise BadInput("There is nothing to decide just now.")
        if state.on_turn is None:
            raise BadInput("Draw first, so that it is clear whose turn it is.")
        return self._with_hand(state, cards)

    @abstractmethod
    def _with_hand(self, state: State, cards: Cards) -> State: ...

    def hand_size(self, state: State, seat: int) -> int:
        return max(0, state.hands[seat].size)

    def sorted_hand(self, cards: Cards) -> SortedHand:
        return SortedHand((), tuple(sorted(cards, key=self.rules.codes.index)))

    @abstractmethod
    def traffic(self, before: State, after: State) -> Traffic: ...

    @abstractmethod
    def pointers(self, state: State) -> tuple[Arrow, ...]:
        """What to do next, for a player who cannot read and whose hand is unknown."""

    @abstractmethod
    def instruction(self, move: Move, seat: int) -> Message: ...

    def arrow(self, state: State, move: Move) -> Arrow | None:
        piles, hand = self.rules.touches(state, move), hand_of(state.turn)
        if move.do in (Do.DRAW, Do.TAKE):
            return Arrow(DRAW if move.do is Do.DRAW else piles[0], hand, move.cards)
        return Arrow(move.source or hand, piles[0], move.cards) if move.cards else None

    def arrows(self, state: State, moves: Sequence[Move]) -> tuple[Arrow, ...]:
        arrows = (self.arrow(state, move) for move in moves)
        return tuple(arrow._replace(number=number) for number, arrow in enumerate(arrows, 1) if arrow)

    # For a review

    def tokens(self, state: State) -> Iterator[Token]:
        """What two states must share to be the same moment."""
        yield "phase", state.turn if state.phase in TURN_PHASES else -1, state.phase.name
        for seat, hand in enumerate(state.hands if state.phase is not Phase.KNOCKED else ()):
            yield from (("hand", height, hand_of(seat)) for height in range(hand.size))

    def untraced(self, state: State) -> Cards:
        """Cards that may have been laid last, and that leave no token."""
        return ()

    def turning_up(self, state: State, move: Move, card: str) -> State:
        """Had that move, which has just been made, uncovered this card."""
        return state

    def held_at_the_end(self, shown: ShownHand) -> Cards:
        return shown.loose

    def is_settled(self, plan: Plan, flaw: Flaw | None) -> bool:
        """Whether the rest of a hand that is known in part could not change the verdict."""
        return False
