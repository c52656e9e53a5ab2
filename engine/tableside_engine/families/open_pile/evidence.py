"""How taking and discarding look to a camera, with the fouls that can be made in them."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from tableside_engine.core.cards import UNSEEN, known, recounted, unseen
from tableside_engine.core.messages import say
from tableside_engine.core.moves import Do, Move
from tableside_engine.core.places import DISCARD, DRAW
from tableside_engine.core.rounds import Phase
from tableside_engine.families.open_pile.rules import TAKING, Dealt
from tableside_engine.families.open_pile.words import Book
from tableside_engine.formats.lines import SetCount, View
from tableside_engine.referee import costs
from tableside_engine.referee.beliefs import Belief, Fault, Guess
from tableside_engine.referee.evidence import Evidence

NOT_READ = 1.0
OTHER_STARTER = 3.0
SWEEP_UNSEEN = 1.0
UNFINISHED = 3.0
SHOWING_UNSEEN = 6.0
REDEAL_UNSEEN = 12.0
TAKING_BACK, TAKING_BACK_FROM_THAT_SIDE = 3.5, 1.8
CONFIRMED = -0.5  # a doubt that a second look has lifted is a gain
# Where only the hand's side shows whose move it was, one such view is a mistake and two are a foul.
JUMPING_IN, OUT_OF_TURN_PAID = 2.7, 3.7
LOST_THE_TURN = 4.5
CHANGED_THEIR_MIND = 2.2  # the player on turn moved the draw pile and nothing else, and drew no card


class OpenPileBelief(Belief[Dealt]):
    unsure: frozenset[str] = frozenset()  # shown cards that were not read for certain
    sides_agree: bool | None = None  # whether hands have come from their owners' seats; None until one has
    jumped: bool = False  # the player on turn took a card while it was another's turn
    lying_open: frozenset[int] = frozenset()  # seats that play with their cards on the table


Held = TypeVar("Held", bound=OpenPileBelief[Any])


def least_for_no_card(view: View) -> float:
    """A discard that was not read, where a card shows, needs a further move or a misread."""
    return costs.MERGED * bool(view.top(DISCARD))


class OpenPileEvidence(Evidence[Book, Held]):
    def dealings(
        self, belief: Held, view: View, touches: tuple[str, ...], cost: float
    ) -> Iterator[Guess[Held]]:
        """Anybody may turn out to have dealt."""
        due = self.next_start(belief)
        for card in known(card for card, _ in view.top(DISCARD)):
            for seat in sorted(due.seats, key=lambda seat: seat != due.first):
                guess = self.guess(self.dealt(due.but(first=seat)), Move(Do.DEAL, (card,)))
                extra, assumed = OTHER_STARTER * (seat != due.first), seat != due.first
                yield Guess(guess.after, guess.text, None, touches, cost + extra, assumed, opens_round=True)

    def turns(self, belief: Held, view: View, budget: float) -> Iterator[Guess[Held]]:
        faulty = self.fault(belief) is not None
        if belief.before and DISCARD in view.moved and (faulty or belief.state.phase is not Phase.PLAY):
            yield self._putting_back(belief, view, faulty)
        guesses = self._next_in_the_turn(belief.but(slip=None) if belief.slip else belief, view, budget)
        yield from (guess.playing_on() for guess in guesses) if faulty else guesses

    @abstractmethod
    def _next_in_the_turn(self, belief: Held, view: View, budget: float) -> Iterator[Guess[Held]]: ...

    @abstractmethod
    def _restored(self, belief: Held) -> Held:
        """As before the last move with the open pile, but for what has been seen elsewhere since."""

    def _putting_back(self, belief: Held, view: View, faulty: bool) -> Guess[Held]:
        before, seat = self._restored(belief), belief.slip.player if belief.slip else belief.before.state.turn
        if faulty:
            return Guess(before, None, seat, (DISCARD,), assumed=True)
        cost = TAKING_BACK_FROM_THAT_SIDE if view.by == seat and belief.sides_agree else TAKING_BACK
        return Guess(
            before, say("{} takes the discard back.", self.names[seat]), seat, (DISCARD,), cost, True
        )

    def out_of_turn(self, belief: Held, takes: Iterable[Guess[Held]], view: View) -> Iterator[Guess[Held]]:
        """The hand's side alone accuses nobody, unless it was right so far and shows at the discard too."""
        jumped, due = belief.sides_agree is True, self.names[belief.state.turn]
        for guess in takes:
            if guess.text and not view.moved.isdisjoint(guess.touches):
                text = say("{}, though it seemed to be {}'s turn.", *guess.text.arguments, due)
                after, cost = (
                    guess.after.but(jumped=jumped).remembering(belief),
                    JUMPING_IN if jumped else LOST_THE_TURN,
                )
                yield Guess(after, text, guess.player, guess.touches, cost, assumed=True)

    def discarding(self, belief: Held, card: str, view: View, cost: float) -> Guess[Held]:
        """`cost` is for how unlikely that card is, should it be legal."""
        seat, move = belief.state.turn, Move(Do.DISCARD, (card,))
        jumped = belief.jumped and view.by == seat and belief.before and card not in belief.state.open_pile
        if jumped and (violation := self.rules.violation(belief.before.state, move.but(player=seat))):
            slip = Fault(violation, seat, DISCARD, already_paid=OUT_OF_TURN_PAID)
            return Guess(
                self.after(belief.but(slip=slip), move).but(before=belief.before), None, seat, (DISCARD,)
            )
        if violation := self.rules.thrown_back(self.generous(belief), card):
            after = self.after(belief.but(slip=Fault(violation, seat, DISCARD, to_hand=True)), move)
            return Guess(after.remembering(belief), None, seat, (DISCARD,))
        guess = self.guess(belief, move, cost)
        agree = belief.sides_agree if view.by is None else belief.sides_agree is not False and view.by == seat
        return guess.but(after=guess.after.but(sides_agree=agree, before=belief.but(before=None)))

    def discarding_unread(self, belief: Held, cost: float) -> Guess[Held]:
        guess = self.guess(belief, Move(Do.DISCARD, (UNSEEN,)), cost)
        return guess.but(after=guess.after.remembering(belief), blind=True)

    def second_takes(self, belief: Held, view: View) -> Iterator[Guess[Held]]:
        """Only a seen take counts as the first: a draw cannot be told from a nudge (ALL-6)."""
        state = belief.state
        if not (state.taken and state.open_pile and DISCARD in view.piles):
            return
        under = state.open_pile[-2] if state.open_pile[1:] else None
        if view.card(DISCARD) == under and (violation := self.violation(belief, TAKING)) and violation.deed:
            after = belief.but(state=self.rules.picked_up(state, 1).but(taken=state.taken))
            after = after.but(slip=Fault(violation, state.turn, DISCARD)).remembering(belief)
            yield Guess(after, None, state.turn, (DISCARD,))

    def two_at_once(self, take: Guess[Held], view: View) -> Iterator[Guess[Held]]:
        seconds = self.second_takes(take.after, view) if DISCARD in view.moved else ()
        return (take.but(after=second.after) for second in seconds)

    def noticed(self, belief: Held, view: View) -> tuple[Held, float]:
        state = belief.state
        reached = view.by == state.turn and view.moved == {DRAW} and belief.sides_agree
        return belief, CHANGED_THEIR_MIND if reached and state.phase is Phase.TAKE and state.draw else 0.0

    def recounted(self, belief: Held, line: SetCount, most_to_draw: int) -> Held:
        if line.pile == DRAW and line.count <= most_to_draw:
            return belief.having(draw=unseen(line.count))
        if line.pile == DISCARD and line.count <= most_to_draw + 1:
            return belief.having(open_pile=recounted(belief.state.open_pile, line.count))
        raise self.uncountable(line)

    def at_rest(self, belief: Held) -> Held:
        return belief.but(before=None, jumped=False)
