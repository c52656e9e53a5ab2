"""Gin Rummy as the referee sees it: deals, sweeps, fouls and outcomes round the turns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tableside_engine.cards import FACE_DOWN, spoken
from tableside_engine.games.base import Fault, Game, Move, Outcome, Outlook, Shown, Standing
from tableside_engine.games.gin import outlook, rules
from tableside_engine.games.gin.laying import table_moves
from tableside_engine.games.gin.rules import Stakes
from tableside_engine.games.gin.showdown import Showdown, cards_in
from tableside_engine.games.gin.state import DISCARD, DRAW, TABLES, Hand, Phase
from tableside_engine.games.gin.turns import knocking, passing, turn_moves
from tableside_engine.lines import Header, Place, Press, View
from tableside_engine.melds import in_order

OTHER_DEALER = 3.0
SWEEP_UNSEEN = 1.0
UNFINISHED = 3.0
REDEAL_UNSEEN = 12.0
NO_POINTS = (0, 0)


class Gin(Game[Hand]):
    name = "gin"
    title = "Gin Rummy"
    deck = rules.DECK
    player_counts = range(2, 3)
    options = rules.OPTIONS

    def __init__(self, header: Header) -> None:
        super().__init__(header)
        places = [Place(DRAW, "Draw pile", face_down=True), Place(DISCARD, "Open pile")]
        places += [Place(pile, self.players[seat], seat, spread=True) for seat, pile in enumerate(TABLES)]
        self.places = {place.name: place for place in places}

    def start(self) -> Hand:
        return Hand()

    def moves(self, state: Hand, view: View) -> Iterator[Move[Hand]]:
        yield from self._deals(state, view)
        if state.swept:
            return
        yield from table_moves(state, view, self.players)
        if state.phase is Phase.BEFORE_DEAL:
            return
        if view.piles.get(DRAW) == () and not view.top(DISCARD):
            yield self._sweep(state, view)
        if state.phase is not Phase.SHOWDOWN:
            yield from turn_moves(state, view, self.players)

    def _sweep(self, hand: Hand, view: View) -> Move[Hand]:
        finished = self.outcome(hand) or self.fault(hand)
        # A count that is one turn off still makes a drawn hand.
        drawn = not hand.showdown and hand.left_to_draw <= rules.DRAW_PILE_AT_END + 1
        after = hand._replace(swept=True, slip=None, phase=Phase.DRAWN if drawn else hand.phase)
        text = (
            ""
            if self.outcome(after)
            else "The cards are gathered up, and the hand is cancelled with no score."
        )
        cleared = tuple(pile for pile, cards in view.piles.items() if not cards and pile in view.moved)
        return Move(
            after,
            text,
            None,
            cleared or (DRAW,),
            0 if finished or drawn else UNFINISHED * (1 if DISCARD in view.piles else 3),
            assumed=True,
        )

    def _deals(self, hand: Hand, view: View) -> Iterator[Move[Hand]]:
        cards = [card for card, _ in view.top(DISCARD) if card != FACE_DOWN]
        if not cards or view.piles.get(DRAW) == ():
            return
        if hand.swept or hand.phase is Phase.BEFORE_DEAL:
            cost, touches = 0.0, {DISCARD, *view.moved}
        else:
            finished = hand.phase is Phase.DRAWN or (hand.showdown and hand.showdown.complete)
            if not (finished or hand.showdown or DRAW in view.piles):
                return
            cost = SWEEP_UNSEEN if finished else 2 * UNFINISHED if hand.showdown else REDEAL_UNSEEN
            touches = {
                DISCARD,
                DRAW,
                *(pile for pile, table in zip(TABLES, hand.tables, strict=True) if table),
            }
        due = self._next_dealer(hand)
        for card in cards:
            for dealer in (due, 1 - due):
                after = Hand(Phase.OFFER, dealer, 1 - dealer, card, (card,))
                text = f"{self.players[dealer]} deals, and {spoken(card)} is turned up."
                extra = OTHER_DEALER * (dealer != due)
                yield Move(
                    after, text, None, tuple(sorted(touches)), cost + extra, dealer != due, opens_round=True
                )

    def _next_dealer(self, hand: Hand) -> int:
        outcome = self.outcome(hand)
        winner = outcome.winner if outcome else None
        if winner is None:
            return hand.dealer
        return {"loser": 1 - winner, "winner": winner, "alternate": 1 - hand.dealer}[
            str(self.header.rules["next_dealer"])
        ]

    def pressed(self, state: Hand, press: Press) -> Move[Hand] | None:
        name = self.players[state.turn]
        if state.swept:
            return None
        if press is Press.PASS and state.phase is Phase.OFFER:
            return passing(state, name)
        if press is Press.KNOCK and state.phase is Phase.DISCARD:
            return knocking(state._replace(slip=None), name)
        if press is Press.KNOCK and state.phase in (Phase.DRAW, Phase.DRAWN):  # after a face-up discard
            seat = 1 - state.turn
            after = state._replace(phase=Phase.SHOWDOWN, turn=seat, showdown=Showdown(seat, thrown=True))
            return Move(after._replace(slip=None), f"{self.players[seat]} knocks.", seat)
        return None

    def shows(self, state: Hand, pile: str) -> Shown | None:
        if state.swept or state.phase is Phase.BEFORE_DEAL:
            return () if pile == DISCARD else None
        if pile == DRAW:
            return ((FACE_DOWN,),)
        if pile != DISCARD:
            return state.tables[TABLES.index(pile)]
        if state.showdown and state.showdown.complete and any(state.tables):
            return None  # people turn the knock card over, or throw their cards on it
        if state.showdown and state.showdown.face_down:
            return ((FACE_DOWN,),)
        return (state.open_pile[-1:],) if state.open_pile else ()

    def corrected(self, state: Hand, pile: str, card: str) -> Hand | None:
        out_of_play = state.swept or state.phase is Phase.BEFORE_DEAL or state.slip
        covered = state.showdown and state.showdown.face_down
        if pile != DISCARD or out_of_play or covered or card in (FACE_DOWN, state.taken, *state.open_pile):
            return None
        if card in state.known[0] | state.known[1]:
            return None
        is_first = state.open_pile == (state.first_card,)
        first_card = card if is_first else state.first_card
        return state._replace(open_pile=(*state.open_pile[:-1], card), first_card=first_card)

    def _stakes(self, hand: Hand) -> Stakes:
        stakes = Stakes.of(self.header.rules, hand.first_card)
        return replace(stakes, knock_limit=1000) if hand.showdown and hand.showdown.excused else stakes

    def _over_the_limit(self, hand: Hand) -> bool:
        showdown, stakes = hand.showdown, self._stakes(hand)
        return bool(
            showdown and showdown.knocker_has_shown and showdown.options(stakes)[0].total > stakes.knock_limit
        )

    def fault(self, state: Hand) -> Fault | None:
        if state.slip:
            rule, seat, card = state.slip
            text = (
                f"threw back {spoken(card)} in the turn of taking it; pick it up and discard another card"
                if rule == "GR-6"
                else f"took two cards from the open pile; put {spoken(card)} back"
            )
            return Fault(rule, seat, DISCARD, f"{self.players[seat]} {text}.")
        if state.showdown is None or state.swept or not self._over_the_limit(state):
            return None
        stakes, seat = self._stakes(state), state.showdown.knocker
        laid = state.showdown.options(stakes)[0]
        remedy = {
            "take_back": "pick the cards up and play on",
            "redeal": "gather the cards and deal again",
        }.get(
            str(self.header.rules["illegal_knock"]), f"{self.players[1 - seat]} gets {stakes.penalty} points"
        )
        deadwood = " + ".join(map(spoken, in_order(laid.deadwood)))
        text = f"knocked with {deadwood} = {laid.total}, over the limit of {stakes.knock_limit}; {remedy}."
        return Fault("GR-8", seat, TABLES[seat], f"{self.players[seat]} {text}")

    def overruled(self, state: Hand) -> Hand:
        if state.showdown:
            return state._replace(showdown=state.showdown._replace(excused=True))
        return state._replace(slip=None)

    def doubts(self, state: Hand) -> frozenset[str]:
        if state.showdown is None or state.swept:
            return frozenset()
        laid = cards_in(state.tables[0] + state.tables[1])
        odd = state.unsure | {card for card in laid if laid.count(card) > 1 or card in state.open_pile}
        return frozenset(
            pile for pile, table in zip(TABLES, state.tables, strict=True) if odd & set(cards_in(table))
        )

    def outcome(self, state: Hand) -> Outcome | None:
        if state.phase is Phase.DRAWN:
            return Outcome(
                NO_POINTS, "Two cards are left to draw, so the hand is drawn and nobody scores.", "drawn"
            )
        if state.showdown is None:
            return None
        if self._over_the_limit(state):
            return self._illegal_knock(state, state.showdown)
        if state.showdown.complete:
            return self._scored(state, state.showdown)
        if not state.swept:
            return None
        question = "The cards were gathered up before both hands were seen; who scored how many points?"
        return Outcome(
            NO_POINTS, "The hand ends with its score still to be entered.", "unseen", None, question
        )

    def _scored(self, hand: Hand, showdown: Showdown) -> Outcome:
        knocker = showdown.knocker
        score = showdown.score(self._stakes(hand))
        winner = knocker if score.winner == "knocker" else 1 - knocker
        unsure = " and ".join(map(spoken, in_order(hand.unsure)))
        return Outcome(
            _points_for(winner, score.points),
            score.sentence(self.players[knocker], self.players[1 - knocker]),
            score.result,
            winner,
            f"{unsure} could not be read for certain; is this score right?" if unsure else None,
        )

    def _illegal_knock(self, hand: Hand, showdown: Showdown) -> Outcome | None:
        penalty, defender = self._stakes(hand).penalty, 1 - showdown.knocker
        text = f"{self.players[showdown.knocker]}'s knock was over the limit, and "
        if penalty:
            return Outcome(
                _points_for(defender, penalty),
                f"{text}{self.players[defender]} scores {penalty}.",
                "illegal_knock",
                defender,
            )
        if hand.swept and showdown.complete and self.header.rules["illegal_knock"] == "take_back":
            question = "The knock was over the limit and was not taken back; is it right that nobody scores?"
            return Outcome(NO_POINTS, f"{text}nobody scores.", "illegal_knock", None, question)
        return None

    def standing(self, outcomes: Sequence[Outcome]) -> Standing:
        return rules.standing(self.header.rules, outcomes)

    def outlook(self, state: Hand) -> Outlook:
        if state.swept or state.phase is Phase.BEFORE_DEAL or self.outcome(state):
            on_table = not state.swept and state.phase is not Phase.BEFORE_DEAL
            return outlook.waiting_for_deal(self._next_dealer(state), self.players, on_table)
        if state.showdown:
            return outlook.during_showdown(state, state.showdown, self.players)
        return outlook.during_play(state, self._stakes(state), self.players)


def _points_for(seat: int, points: int) -> tuple[int, int]:
    return (points, 0) if seat == 0 else (0, points)
