"""Grades one player's decisions, and measures their luck."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from tableside_engine.coach.advice import GRADES, Flaw, Plan
from tableside_engine.coach.coach import Coach
from tableside_engine.core.cards import UNKNOWN, Cards, cards_in, less
from tableside_engine.core.errors import BadInput
from tableside_engine.core.messages import Message, say, sentences
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.rounds import Phase, Round
from tableside_engine.review.hindsight import Hindsight, change_in

HANDS_FOR_LUCK, OTHER_DEALS = 3, 12
SOUND = GRADES[:2]


class Verdict(NamedTuple):
    line: int
    state: Round  # with the cards that the player is known to have held
    played: Move
    best: tuple[Move, ...]
    loss: float
    grade: str
    why: Message
    flaw: Flaw | None = None
    lead: float = 0.0  # of a best move over the next best, and so how much praise it earns
    can_be_retried: bool = True


def _holding(state: Round, cards: Cards) -> Round:
    return state.with_hand(state.turn, state.hand.but(cards=tuple(sorted(cards))))


class Judge:
    def __init__(
        self, coach: Coach[Any, Any], hindsight: Hindsight, histories: Sequence[Sequence[Cards | None]]
    ) -> None:
        """Each of the `histories` is one way in which the hand may have gone."""
        self._coach, self._hindsight, self._histories = coach, hindsight, histories
        self._steps, self._bests = hindsight.steps, dict[Round, Plan]()

    def _best(self, state: Round) -> Plan:
        if state not in self._bests:
            self._bests[state] = self._coach.planner.best(state)
        return self._bests[state]

    def _states(self, at: int) -> list[Round]:
        """As the player may have known it, in each history."""
        hands = [history[at] for history in self._histories] or [self._hindsight.certain[at]]
        return [] if None in hands else [_holding(self._steps[at].before, hand or ()) for hand in hands]

    def is_forced(self, at: int) -> bool:
        state, rules = next(iter(self._states(at)), self._steps[at].before), self._coach.rules
        if state.must_draw or not (state.hand.is_whole or state.phase is Phase.TAKE):
            return state.must_draw
        return (
            len([*islice((move for move in rules.candidates(state) if not rules.violation(state, move)), 2)])
            < 2
        )

    def verdict(self, at: int) -> Verdict | None:
        """None where the cards that are known do not settle it."""
        line, before, move, *_ = self._steps[at]
        states, known = list(dict.fromkeys(self._states(at))), _holding(before, self._hindsight.certain[at])
        if not (move and states) or set(move.cards) & set(UNKNOWN):
            return None
        with suppress(BadInput):
            if known.hand.is_whole or not self._histories:
                return self._on_the_known_cards(line, known, move)
            return self._on_possible_hands(line, known, move, states)
        return None

    def _on_the_known_cards(self, line: int, state: Round, move: Move) -> Verdict | None:
        coach = self._coach
        if coach.rules.violation(state, move) or not (best := self._best(state)).moves:
            return None
        plan = coach.plan_with(state, move, best)
        grade, flaw, why = coach.judged(state, plan, best)
        if not state.hand.is_whole and not (
            coach.is_settled(plan, flaw) and (plan.urgent or grade not in SOUND)
        ):
            return None
        if plan.moves[0] != best.moves[0]:
            return Verdict(line, state, move, best.moves, best.value - plan.value, grade, why, flaw)
        why = coach.reasons.for_plan(state, best, coach.planner.best).why
        lead = coach.slip * len(best.moves) if best.urgent else coach.planner.lead(state)
        return Verdict(line, state, move, best.moves, 0, grade, why, lead=lead if move.cards else lead / 10)

    def _on_possible_hands(
        self, line: int, known: Round, move: Move, states: Sequence[Round]
    ) -> Verdict | None:
        """The move must be sound with each, or worse with each than one that was open for certain."""
        coach, rules = self._coach, self._coach.rules

        def loss_of(state: Round, made: Move) -> float:
            if rules.violation(state, made):
                raise BadInput("That move does not fit the hand.")
            return self._best(state).value - coach.plan_with(state, made, self._best(state)).value

        first = states[0]
        if loss_of(first, move) < coach.slip:
            if any(loss_of(state, move) >= coach.slip for state in states):
                return None
            why = say("That was sound with every hand that you may have held.")
            return Verdict(line, known, move, (move,), 0, GRADES[1], why, can_be_retried=False)
        sure = (m for m in rules.candidates(first) if m.do is Do.TAKE or not less(m.cards, known.hand.cards))
        better = min(
            (m for m in sure if not rules.violation(first, m)), key=lambda m: loss_of(first, m), default=move
        )
        losses = []
        for state in states:
            losses.append(loss_of(state, move) - loss_of(state, better))
            if losses[-1] < coach.slip:
                return None
        plans = (coach.plan_with(first, each, self._best(first)) for each in (move, better))
        flaw, loss = coach.reasons.against(first, *plans).flaw._replace(least=GRADES[0]), min(losses)
        why = say(
            "With every hand that you may have held, this was better: {}",
            coach.instruction(better, known.turn),
        )
        why = sentences(why, coach.reasons.cost(loss))
        return Verdict(line, known, move, (better,), loss, coach.grade(loss), why, flaw, can_be_retried=False)

    def luck(self, at: int) -> float:
        """What was drawn or turned up, against other cards. So no error of the network's passes for luck."""
        step, following = self._steps[at : at + 2]
        is_drawn = change_in(step, step.before.turn).drawn
        turns_up = step.move and step.move.source and step.after != following.before
        if not (step.move and (is_drawn or turns_up)) or following.seat != step.seat:
            return 0
        for before, after in zip(self._states(at)[:1], self._states(at + 1), strict=False):
            others = []
            if not is_drawn:
                cards = self._instead(after, after.hand.cards, 1, Random(at))
                others = [self._coach.turning_up(after, step.move, card) for (card,) in cards]
            elif before.hand.is_whole and after.hand.is_whole:
                draws = self._instead(
                    after, before.hand.cards, after.hand.size - before.hand.size, Random(at)
                )
                others = [_holding(after, before.hand.cards + cards) for cards in draws]
            with suppress(BadInput):
                return fmean([self._best(after).value - self._best(other).value for other in others] or [0])
        return 0

    def _instead(self, state: Round, held: Cards, size: int, rng: Random) -> list[Cards]:
        """Draws of that size, which together are an even spread of the unseen cards."""
        rules, count, shift = self._coach.rules, size * self._coach.draws_tried, rng.random()
        public = cards_in(hand.public for seat, hand in enumerate(state.hands) if seat != state.turn)
        unseen = less(rules.all_cards, held + public + rules.in_sight(state))
        spread = [unseen[int(len(unseen) * (n + shift) / count)] for n in range(count * bool(unseen))]
        rng.shuffle(spread)
        return [tuple(spread[start : start + size]) for start in range(0, len(spread), max(1, size))]

    def luck_of_the_deal(self, at: int, rng: Random) -> float:
        states, rules = self._states(at)[:HANDS_FOR_LUCK], self._coach.rules
        if not (states and (state := states[0]).hand.is_whole and state.hand.size):
            return 0
        others = less(rules.all_cards, rules.in_sight(state) + cards_in(hand.public for hand in state.hands))
        deals = [_holding(state, tuple(rng.sample(others, state.hand.size))) for _ in range(OTHER_DEALS)]
        with suppress(BadInput):
            return fmean(self._best(each).value for each in states) - fmean(
                self._best(each).value for each in deals
            )
        return 0
