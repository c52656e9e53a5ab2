"""What each kind of mishap costs a story, as roughly the negative log of its chance."""

from tableside_engine.formats.lines import View

NAMING = 0.2  # a card that was laid unseen turns out to be this one
MERGED = 1.5  # a second move on one pile between two views
SECOND_MOVER = 1.5  # two players moved between two views
NUDGE = 2.0  # a pile moved, and nothing was played
STRAY_PRESS = 2.0  # Knock or Pass was pressed by mistake, or early
OTHER_SIDE = 2.5  # the hand came from another seat than the mover's
UNSEEN = 3.0  # a move on a pile that the view leaves out
UNFLAGGED = 2.5  # a move on a pile that was seen, but not to move
MISREAD = 5.0  # this reading is wrong
WAS_MISREAD = 4.5  # an earlier one was: of two readings the later wins (ALL-5)
MISREAD_AGAIN = 3.0  # a still card is misread the same way twice more often than by chance
STILL_MISREAD = 0.3  # and further looks at it say next to nothing new
FOUL = 5.5  # more than one misread, less than two: a foul needs its second sighting (ALL-3)

REGROUPED = 1.0  # a spread has the expected cards, in other groups
NOT_AS_TOLD = 30.0  # the players' own word is wrong

CLOSE_RIVAL = 1.9  # a story within this of the best, with another score, is worth a question
RIVAL_MARGIN = 8.0  # stories that cost this much more than the best are dropped
UNSEEN_LATER = 2.0  # a story with a move out of view is tried that much later, and dropped that much sooner
MOST_RIVALS = 9
CALM = 0.5  # from the second view in a row that costs less, fewer rivals are kept
CALM_MARGIN, CALM_RIVALS = 4.6, 5
MOST_REGAINED = 0.5  # a move that lifts a doubt makes its story that much cheaper
MOST_STEPS = 100  # bounds the work on one view
MOST_ENDINGS = 4  # and on one step of it
DOUBT = 4.0  # a view that costs this much is worth a second look
SURE = 0.9  # and so is a card that is read with a lower probability


def least_for(pile: str, view: View) -> float:
    """What the search adds to any move on that stack."""
    return 0.0 if pile in view.moved else UNFLAGGED if pile in view.piles else UNSEEN + UNSEEN_LATER


def misread(sightings: int, vouched: bool) -> float:
    return NOT_AS_TOLD if vouched else {1: MISREAD, 2: MISREAD_AGAIN}.get(sightings, STILL_MISREAD)
