"""Every threshold of tracking and naming. Lengths are in card lengths, and times in seconds."""

from typing import NamedTuple


class Tuning(NamedTuple):
    # Lying or held
    clear_rest: float = 0.05  # with no person near, two frames alike are enough
    rest_on_a_pile: float = 0.25  # fingers pause over a pile for less before they let go
    rest_in_full_view: float = 0.7  # people seldom hold one card flat, with two corners free
    rest_in_a_row: float = 0.35  # or three side by side, unless these lie on the table
    parallel: float = 0.988  # the cosine of the widest angle in such a row
    rest_at_a_person: float = 2.5  # a fan that is braced on the table can be still for two seconds
    raised: float = 1.3  # against its neighbours; a slanting camera alone makes up to a quarter
    above_a_pile: float = 1.14  # against the card under it, where the slant makes no difference
    held_up: float = 1.5  # such a card is in the air, even if no arm can be made out
    sway: float = 0.015  # a fan that shifts by more between two looks is in a hand
    sway_remembered: float = 6.0  # and so is any card there, until it has been still for so long
    half_read: float = 0.06  # another index so near a known one is that one, half under a finger
    carried: float = 1.5  # from showing in the fingers to lying on the pile

    # The same card, or another
    same_spot: float = 0.03  # what two readings of a still index differ by
    nudge: float = 0.5  # under a hand; less than the step from one pile to the next
    push: float = 1.0  # in the open, where its old place is seen to be without it
    bare: float = 0.8  # the share of a card's place that shows table; a pattern never matches in full
    bare_cloth: float = 0.35  # of a bold pattern; enough once careful looks have found no face there
    covered: float = 0.3  # the share that a person hides, when an index may be under them
    one_column: float = 0.35  # the slope between two indices on one side of a card, under a slanting camera
    smallest_back: float = 0.6  # in card lengths
    misses: int = 2  # the reader misses a corner now and then, but seldom twice

    # Reaching
    turning_back: float = 0.4  # a swaying hand goes back and forth by less
    widest_hand: float = 1.7  # anything wider is a head, or two arms
    fingers: float = 0.4  # the fingertips, or a card in them, lie so far beyond what they touch
    palm: float = 0.6  # and some people cover a pile with the palm, so much further back
    touch: float = 0.9  # from the fingers to the middle of a pile
    one_visit: float = 2.0  # a hand that comes back sooner is still at the same draw
    stray_touch: float = 1.5  # a hand that works at one of its own piles brushes those so near
    reach_remembered: float = 1.5  # from laying a card to its being read

    # Stacks
    on_a_stack: float = 0.3  # the share of a tossed card that lands on its pile; neighbours touch less
    right_on: float = 0.7  # such a card is on that pile, whatever else it touches
    squared: float = 0.45  # a stack's cards lie so near its top one, and a fan's further
    neighbours: float = 3.2  # the piles in the middle lie within this of each other
    pushed_aside: float = 2.0  # a pile that is tidied stays so near
    furthest_pile: float = 3.0  # from the other piles of its row
    out_of_line: float = 0.27  # neighbours in a fanned pile lie more level than this
    next_card: float = 0.75  # and so near, though one corner says little of where a card lies
    full_row: int = 4  # cards of a fanned pile, before anybody begins another row
    next_row: float = 1.2  # which lies so near; a card further off has been laid off

    # Spreads
    alone: float = 1.7  # a card with no other so near is in no meld or hand
    beside_a_meld: float = 1.1  # a lay-off lies nearer still
    next_group: float = 1.45  # and one in front of its player lies so near to that player's last group
    square: float = 0.87  # the cosine of its angle to a meld, with what a slanting camera adds
    clutter_moves: int = 2  # a card that stays alone for so many moves is no part of the game
    open_hand: int = 4  # cards in a row at a seat, which are no meld
    edge_band: float = 1.1  # open-hand practice keeps this much of the picture's edge for the hands

    second_thought: float = 0.8  # a spread that loses a card or doubles one waits for the next look

    # The deal
    clearly_better: float = 1.0  # the lead, in cost, that the best set of roles needs
    far_fetched: float = 4.5  # and the most that it may cost
    far_fetched_untouched: float = 3.5  # a box and a notepad can lie side by side from the start
    once_bare: float = 0.45  # of a pile's place, if the pile was seen to come
    plain_deal: float = 2.0  # roles that cost more may be the dealt hands', so they wait for better ones
    odd_deal_wait: float = 2.0
    unsure_remembered: float = 120.0  # what lay where is kept so long, for a late decision

    # Looking again
    first_doubt: float = 0.5  # a place that shows and is not understood; each next look waits twice as long

    # Saying why
    patience: float = 5.0  # of play that cannot be followed


TUNING = Tuning()
