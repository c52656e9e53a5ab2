"""Skip-Bo as the referee sees it."""

from collections.abc import Hashable

from tableside_engine.core.cards import FACE_DOWN, WILD, Shown, recounted, unseen
from tableside_engine.core.errors import BadInput
from tableside_engine.core.messages import say
from tableside_engine.core.places import DRAW
from tableside_engine.core.rounds import Phase
from tableside_engine.core.scores import Outcome
from tableside_engine.core.words import Outlook
from tableside_engine.formats.lines import Expectation, Press, SetCount, ShowHands, View
from tableside_engine.games.skipbo.beliefs import Build, SkipBoBelief
from tableside_engine.games.skipbo.counting import Guesses
from tableside_engine.games.skipbo.dealing import catching_up, deals, sweep_of
from tableside_engine.games.skipbo.noticing import noticed_in_a_turn
from tableside_engine.games.skipbo.state import (
    BUILDS,
    FULL,
    HAND_SIZE,
    PILE_NUMBERS,
    PILES,
    PILES_A_SEAT,
    SkipBoRound,
    fits,
    is_stock,
    owner,
    stock_of,
)
from tableside_engine.games.skipbo.turns import SkipBoTurns
from tableside_engine.referee.beliefs import Guess

WIDEST_GUESS = 6  # between a pile's least and likeliest height


class SkipBoEvidence(SkipBoTurns):
    mends_after_the_sweep = True

    def essence(self, game: SkipBoBelief) -> Hashable:
        state = game.state
        turn = (state.phase, game.swept, game.unfinished, state.on_turn, state.drawn)
        return (
            turn,
            tuple([cards[-1:] for cards in state.piles]),
            game.builds,
            game.held,
            game.owed,
            game.slip,
        )

    def tally(self, game: SkipBoBelief) -> Hashable:
        return tuple(map(len, game.state.piles[::PILES_A_SEAT]))

    def guesses(self, game: SkipBoBelief, view: View, budget: float) -> Guesses:
        yield from deals(self, game, view)
        if not game.in_play:
            yield from self.putting_the_piles_back(game, view)
        elif sweep := sweep_of(self, game, view):
            yield sweep
        elif not game.entered:
            yield from self.turns(game, view, budget)
        # A pile that was wrongly taken for a stock may have seemed to win.
        misnamed = view.after_gap and game.state.phase is Phase.OUT and game.state.turn in game.assumed
        if game.is_in_a_turn or (misnamed and not game.swept and not game.entered):
            yield from catching_up(self, game, view)

    def noticed(self, game: SkipBoBelief, view: View) -> tuple[SkipBoBelief, float]:
        game, cost = noticed_in_a_turn(game, view) if game.is_in_a_turn else (game, 0.0)
        return game.but(fresh=frozenset()) if game.fresh else game, cost

    def at_the_end(self, game: SkipBoBelief) -> tuple[SkipBoBelief, float]:
        """A stock's last card was lifted and never put back, so it has probably landed unseen."""
        landed = game.but(held=None, guessed=frozenset(game.state.seats))
        wins = (
            self.checked_for_a_win(landed, stock_of(seat)) for seat in game.state.seats if game.is_in_a_turn
        )
        return next((won for won in wins if won.state.phase is Phase.OUT), game), 0.0

    def expects(self, game: SkipBoBelief) -> Expectation:
        finished = frozenset(
            name for name, build in zip(BUILDS, game.builds, strict=True) if build.height == FULL
        )
        return Expectation(finished=finished, turn=game.state.on_turn)

    def shows(self, game: SkipBoBelief, pile: str) -> Shown | None:
        state, number = game.state, PILE_NUMBERS.get(pile)
        if not game.is_in_a_turn:
            is_gone = not game.in_play or (state.phase is Phase.OUT and number == stock_of(state.turn))
            return () if is_gone and number is not None and is_stock(number) else None
        if number is None:
            cards = state.builds[BUILDS.index(pile)] if pile in BUILDS else None
        else:
            cards = None if owner(number) in state.away else state.piles[number]
        return cards and (cards[-1:],)  # type: ignore[return-value]

    def corrected(self, game: SkipBoBelief, pile: str, card: str) -> SkipBoBelief | None:
        if not game.is_in_a_turn or card == FACE_DOWN:
            return None
        if pile not in BUILDS:
            is_disputed = game.slip and game.slip.rule != "SB-9" and pile in game.slip.piles
            return None if is_disputed else game.with_top(PILE_NUMBERS[pile], card)
        index = BUILDS.index(pile)
        build = game.builds[index]
        if build.unknown and card != WILD:
            return game.with_build(index, Build(int(card), card, int(card)))
        if not build.height or not fits(card, build.height - 1):
            return None
        return game.with_build(
            index, build.but(top=card, floor=build.floor if card == WILD else build.height)
        )

    def doubts(self, game: SkipBoBelief) -> frozenset[str]:
        return frozenset(PILES[pile] for pile in game.owed if game.is_in_a_turn)

    def generous(self, game: SkipBoBelief) -> SkipBoRound:
        return game.state if game.dry or game.state.draw else game.state.but(draw=unseen(HAND_SIZE))

    def outcome(self, game: SkipBoBelief) -> Outcome | None:
        outcome = game.entered or self.rules.outcome(self.generous(game))
        if not outcome and game.unfinished:
            return self.unseen_outcome(say("The cards were gathered up before a stock was seen empty"))
        if game.entered or not outcome or outcome.winner is None:
            return outcome
        stocks = self.rules.losers_stocks(game.state)
        basis = say(
            "The stocks should hold: {:/, }.",
            tuple(say("{} {}", self.names[s], n) for s, n in stocks.items()),
        )
        doubt = say("Not every move was seen") if game.guessed & stocks.keys() else None
        if game.assumed & stocks.keys():
            doubt = say("The round was picked up under way, so the stocks were never counted")
        return outcome.but(basis=basis, question=doubt and say("{}. {} Is that right?", doubt, basis))

    def _outlook_in_play(self, game: SkipBoBelief) -> Outlook:
        outlook = self.words.outlook(self.generous(game))
        vague = {
            name: say("needs ?")
            for name, build in zip(BUILDS, game.builds, strict=True)
            if build.height != FULL
            and (build.unknown or (build.top == WILD and build.height - build.floor > WIDEST_GUESS))
        }
        wilds = {name: height for name, height in outlook.wilds.items() if name not in vague}
        return outlook.but(
            captions={**outlook.captions, **vague},
            wilds=wilds,
            counts={**outlook.counts, DRAW: len(game.state.draw)},
        )

    def pressed(self, game: SkipBoBelief, press: Press) -> Guess[SkipBoBelief] | None:
        if press is Press.PASS and game.is_in_a_turn:
            return self.passing(game, game.state.seats[0] if game.state.anyone else game.state.turn)
        return None

    def shown(self, game: SkipBoBelief, line: ShowHands) -> Guess[SkipBoBelief]:
        if not line.stocks:
            raise BadInput('A round of Skip-Bo is scored from the counts of the "stocks" (SB-15).')
        for seat in game.state.seats:
            count, pile = line.stocks[seat], stock_of(seat)
            if count > (0 if seat in self.rules.team(line.player) else self.rules.stock_sizes[seat]):
                raise BadInput("{}'s stock cannot hold {:#card} now (SB-15).", self.names[seat], count)
            game = game.with_pile(pile, recounted(game.state.piles[pile], count))
        return Guess(game.having(phase=Phase.OUT, turn=line.player, anyone=False).but(guessed=frozenset()))

    def with_turn(self, game: SkipBoBelief, seat: int) -> SkipBoBelief:
        if not game.is_in_a_turn:
            raise BadInput("No round is being played, so there is nothing to set.")
        drawn = game.state.drawn and seat == game.state.turn
        return game.having(turn=seat, anyone=False, drawn=drawn, passes=0).but(held=None, owed=frozenset())

    def with_count(self, game: SkipBoBelief, line: SetCount) -> SkipBoBelief:
        name, count, hands = line.pile, line.count, self.rules.hand_names
        game = game.but(held=None, owed=frozenset())
        if name == DRAW:
            return game.having(draw=unseen(count))
        if name in hands and count <= HAND_SIZE:
            return game.but(state=game.state.holding(hands.index(name), count))
        if name in BUILDS and count <= FULL:
            top = game.builds[BUILDS.index(name)].top
            build = Build(count, top if fits(top, count - 1) else str(count), count) if count else Build()
            return game.with_build(BUILDS.index(name), build)
        if (pile := PILE_NUMBERS.get(name)) is None:
            raise self.uncountable(line)
        game = game.with_pile(pile, recounted(game.state.piles[pile], count))
        if not is_stock(pile):
            return game
        if game.state.phase is Phase.OUT and count and owner(pile) in self.rules.team(game.state.turn):
            game = game.having(phase=Phase.PLAY)
        game = game.but(guessed=game.guessed - {owner(pile)}, assumed=game.assumed - {owner(pile)})
        return self.checked_for_a_win(game, pile)
