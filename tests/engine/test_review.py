import json
from itertools import islice
from random import Random

import pytest

from noisy import played, views_of
from scripted import deal, knock, sweep, turn, view
from tableside.diagnostics.bench.reviews import BLUNDERS, Trial, breaking_a_meld, passing_up_gin
from tableside_engine.core.cards import less
from tableside_engine.core.rounds import TURN_PHASES
from tableside_engine.formats.views import make_header, parse_line
from tableside_engine.games import GAMES
from tableside_engine.referee.referee import Referee
from tableside_engine.review.chronicle import Chronicle
from tableside_engine.review.review import Reviewing

ANN = "7H 8H 9H KS KD KC 2C 2D 4D QS".split()


def reviewed(game, lines, hand=(), seat=0):
    referee = Referee(make_header(game, ["Ann", "Ben"], GAMES[game].self_play.short_game))
    chronicle = Chronicle(referee)
    for number, line in enumerate(lines):
        referee.feed(parse_line(json.dumps(line), referee.rules))
        chronicle.note({} if number or not hand else {seat: tuple(hand)})
    referee.finish()
    return Reviewing(GAMES[game].coach(referee.rules), chronicle.past(0), seat).finished()


@pytest.mark.parametrize("game", GAMES)
def test_accuracy_ranks_random_greedy_and_coached_play(game):
    trial = Trial(GAMES[game], GAMES[game].self_play.short_game)
    players = (trial.at_random, trial.greedy, trial.coach.line)
    sums = [sum(trial.reviews(seed, player)[0].accuracy for seed in range(3)) for player in players]
    assert sums[0] < sums[1] < sums[2] and sums[2] > 295


@pytest.mark.parametrize("game", GAMES)
def test_a_planted_blunder_is_among_the_moments(game):
    trial = Trial(GAMES[game], GAMES[game].self_play.short_game)
    for blunder in BLUNDERS.get(game, [breaking_a_meld]):
        assert all(
            islice(trial.finds(blunder, trial.coach.line if blunder is passing_up_gin else trial.greedy), 3)
        )


@pytest.mark.parametrize("game", GAMES)
def test_a_hand_that_is_worked_back_holds_only_cards_that_were_held(game):
    header = make_header(game, ["Ann", "Ben"], GAMES[game].self_play.short_game)
    for seed in range(4):
        (hand,) = played(seed, 1, 200, header)
        review = reviewed(game, views_of([hand], header=header), seat=seed % 2)
        truths = {line: reach.hands[seed % 2] for line, reach in enumerate(hand.reaches, 2) if reach.hands}
        assert review.verdicts and all(each.state.phase in TURN_PHASES for each in review.verdicts)
        assert not any(less(cards, truths[line]) for line, cards in review.hands.items() if line in truths)


def a_broken_meld(bens_cards):
    return [
        *(deal("2S"), view("p1", discard=""), view("p1", discard="8H")),
        *turn("p2", "4H"),
        *turn("p1", "QS"),
        view("p2", draw="XX"),
        *knock("p2", bens_cards, "7H 9H KS KD KC 2C 2D 2S 4D 5S")[-4:],
        sweep(),
    ]


def test_a_broken_meld_is_named_and_can_be_tried_again():
    review = reviewed("gin", a_broken_meld("3C 4C 5C | TD JD QD | AS AH AD | 3S"), ANN)
    (moment, *_), first = review.moments, review.verdicts[0]
    assert (first.grade, first.line, moment.verdict.line, str(moment.played)) == ("best", 3, 4, "Discard 8♥.")
    assert str(moment.verdict.why).startswith("It breaks up 7♥ 8♥ 9♥, and leaves 30 deadwood, against")
    assert "Take 2♠" in str(review.praise) and moment.advice.moves[0].cards in [("QS",), ("4D",)]
    assert moment.table.turn == 0 and len(moment.hand.melds) == 3


@pytest.mark.parametrize("hand", [ANN, ()], ids=["entered", "worked back"])
def test_cards_that_the_player_could_not_know_change_no_grade(hand):
    bens = ("3C 4C 5C | TD JD QD | AS AH AD | 3S", "6C 6D 6S | JH JD JS | 8C 9C TC | AC")
    one, other = (reviewed("gin", a_broken_meld(cards), hand) for cards in bens)
    assert one.verdicts and (one.verdicts, one.ungraded, one.luck) == (
        other.verdicts,
        other.ungraded,
        other.luck,
    )


def test_a_move_that_was_undone_or_taken_back_is_not_blamed():
    begun = [deal("2S"), view("p1", discard=""), view("p1", discard="8H")]
    for back in ({"press": "undo"}, view("p1", discard="")):
        review = reviewed("gin", [*begun, back, view("p1", discard="QS"), view("p2", draw="XX")], ANN)
        assert [each.played.cards for each in review.verdicts] == [("2S",), ("QS",)]


def test_with_no_hand_and_no_cards_shown_nothing_is_graded_and_it_says_so():
    review = reviewed("gin", [deal("3H"), *turn("p1", "6C"), *turn("p2", "JC"), *turn("p1", "6S")])
    assert (review.accuracy, review.moments) == (None, ()) and "could not be graded" in str(
        review.remarks[-1]
    )


def test_in_skipbo_feeding_the_stock_card_is_found_from_the_table_alone():
    lines = [view(draw="XX", p1_stock="9", p2_stock="2"), view("p1", draw="XX"), view("p1", build1="1")]
    review = reviewed("skipbo", [*lines, view("p1", p1_discard1="12"), view("p2", draw="XX")])
    assert str(review.moments[0].verdict.why).startswith("It leaves pile 1 ready for Ben's stock card, a 2.")


def test_poor_play_does_not_pass_for_luck_in_skipbo():
    trial = Trial(GAMES["skipbo"])
    assert abs(sum(trial.reviews(seed, trial.at_random)[0].luck for seed in range(4))) < 4 * 0.2


def test_luck_goes_with_the_cards_and_not_with_the_play():
    lucks = []
    for drawn in ("2S", "JC"):
        referee = Referee(make_header("gin", ["Ann", "Ben"], {}))
        chronicle, rng = Chronicle(referee), Random(0)
        hands = [ANN, ANN, ANN, [*ANN, drawn], [*ANN[:-1], drawn]]
        lines = [
            deal("6S"),
            {"press": "pass"},
            {"press": "pass"},
            view("p1", draw="XX"),
            view("p1", discard="QS"),
        ]
        for line, hand in zip(lines, hands, strict=True):
            referee.feed(parse_line(json.dumps(line), referee.rules))
            chronicle.note({0: tuple(rng.sample(hand, len(hand)))})
        lucks.append(Reviewing(GAMES["gin"].coach(referee.rules), chronicle.past(0), 0).finished().luck)
    assert lucks[0] > lucks[1] + 5
