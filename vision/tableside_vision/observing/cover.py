"""Tells the people from the table, with no model of a hand.

What is laid on the table is an island of change that comes to rest. Arms, heads and held cards are joined
to the picture's edge, or keep moving.
"""

import cv2
import numpy as np

from tableside_vision.arrays import Array, length
from tableside_vision.observing.motion import Motion, grown, without_specks
from tableside_vision.observing.observation import Hand
from tableside_vision.shapes import Outline

LEAST_CELLS = 30
OTHER_HUE = 14
RESTLESS_FRAMES = 3  # a tossed card slides for fewer
PAUSE_SECONDS = 1.2  # of stillness, after which an island is restless no longer
LAID_SECONDS, BRACED_SECONDS = 0.5, 6.0  # and after which cards are no person: by themselves, and at one
FURNITURE_SECONDS = 8.0  # and after which nothing is: nobody keeps an arm so still for so long
TABLE_SECONDS = 0.25  # of stillness, after which what looks like the table is taken for it
NEAR = 3  # cells round a movement that count as alive
HALF_A_PALM = 7  # cells; its middle may look just like the table
WIDEST_ARM = np.ones((9, 9), np.uint8)  # a smooth arm shows only by its outline, which is filled in
COMMON = 0.004  # the share of the table that has a colour, if it is one of the table's
PLAIN = 0.93  # the share of a plain table that is in its palette
PALETTE_SECONDS = 1.0
RESTING_SECONDS = 1.5  # for which an arm that has faded into the table, without leaving, is still there
_CHANNELS, _BINS, _RANGES = [0, 1, 2], [16, 32, 32], [0, 256] * 3
_TO_HUES = np.array([[1 / 3, 1 / 3, 1 / 3, 0], [1, -1, 0, 128], [0, -1, 1, 128]])


class Cover:
    def __init__(self, motion: Motion) -> None:
        self._motion = motion
        self._hues = cv2.transform(motion.small, _TO_HUES)
        self._settled_detail, self._settled_hues = motion.detail.copy(), self._hues.copy()
        self._rim = np.ones(motion.moving.shape, bool)
        self._rim[1:-1, 1:-1] = False
        self._restless = np.zeros_like(motion.moving)
        self.mask: Array = np.zeros_like(motion.moving)
        self.cards = np.zeros_like(motion.moving)  # where cards have been read that are all in the picture
        self.hands: tuple[Hand, ...] = ()
        self._arms, self._arms_at = np.zeros_like(motion.moving), motion.t
        self._learn_palette()
        self.like_table = self._like_the_table()

    def update(self) -> None:
        motion = self._motion
        self._hues = cv2.transform(motion.small, _TO_HUES)
        self.like_table = self._like_the_table()
        is_relit = cv2.mean(self.like_table, 1 - (self.mask | self.cards))[0] < self._plainness - 0.25
        if is_relit or motion.t - self._learnt_at >= PALETTE_SECONDS:
            self._learn_palette()
            self.like_table = self._like_the_table()
        if motion.shift is not None:
            self._settle(1 - grown(self.mask, 2))
            return
        # An arm of the table's colour still shows by its outline, and by moving.
        table = self.like_table & ~motion.moved_within(TABLE_SECONDS)
        other_hue = self._has_another_hue() & ~(self.like_table | self.cards)
        changed = (motion.differs_from(self._settled_detail) | other_hue) & ~table
        self._restless *= grown(motion.moved_within(PAUSE_SECONDS), NEAR)
        self._find_people(grown(without_specks(changed) | motion.moving, 1))
        self._fill_in_arms()
        settled = 1 - (self.mask | motion.moving)
        if self.hands:
            settled |= self.cards & ~grown(motion.moved_within(BRACED_SECONDS), HALF_A_PALM)
            settled |= 1 - grown(motion.moved_within(FURNITURE_SECONDS), NEAR)
        self._settle(settled)

    def settle_under(self, card: Outline) -> None:
        motion = self._motion
        self._settle(motion.cells_under([card.corners(1.25)]) & ~motion.moved_within(TABLE_SECONDS))

    def bare(self) -> Array:
        """Where the table surely shows."""
        other = without_specks(1 - (self.like_table | self.cards)) | self._motion.moving
        return np.asarray(self.like_table & ~self.mask & ~grown(other, 2 if self._plainness >= PLAIN else 1))

    def _settle(self, cells: Array) -> None:
        cv2.copyTo(self._motion.detail, cells, self._settled_detail)
        cv2.copyTo(self._hues, cells, self._settled_hues)

    def _learn_palette(self) -> None:
        open_table = 1 - (self.mask | self.cards)
        counts = cv2.calcHist([self._hues], _CHANNELS, open_table, _BINS, _RANGES)
        common = counts > COMMON * cv2.countNonZero(open_table)
        common[:-1] |= common[1:]  # in a shadow
        common[:-1] |= common[1:]
        self._palette = cv2.Mat(common.astype(np.float32), wrap_channels=False)  # type: ignore[no-untyped-call]
        grain = self._motion.contrast[::4, ::4][open_table[::4, ::4] > 0]
        self._grain = 3 + 1.5 * float(np.percentile(grain, 85)) if grain.size else 255
        self._learnt_at = self._motion.t
        self._plainness = cv2.mean(self._in_the_palette(), open_table)[0]

    def _like_the_table(self) -> Array:
        """A bold pattern is never all in the palette, so there most of the cells around will do."""
        like = self._in_the_palette()
        if self._plainness >= PLAIN:
            return like
        around = cv2.boxFilter(like, -1, (5, 5), normalize=False)
        return np.asarray(around > 25 * (self._plainness - 0.3)).view(np.uint8)

    def _in_the_palette(self) -> Array:
        """Of the table's colours, and with no sharper lines than it has."""
        coloured = cv2.calcBackProject([self._hues], _CHANNELS, self._palette, _RANGES, 1)
        return np.asarray(np.asarray(coloured, np.uint8) & (self._motion.contrast <= self._grain))

    def _has_another_hue(self) -> Array:
        """Against the change that most of the picture shares, which is a lamp's."""
        change = cv2.addWeighted(self._hues, 1, self._settled_hues, -1, 128)
        sample = np.sort(change[::12, ::12].reshape(-1, 3), axis=0)
        _, blue, red = sample[len(sample) // 2].tolist()
        least, most = (0, blue - OTHER_HUE, red - OTHER_HUE), (255, blue + OTHER_HUE, red + OTHER_HUE)
        return np.asarray(cv2.inRange(change, least, most) == 0).view(np.uint8)

    def _find_people(self, changed: Array) -> None:
        people, hands = np.zeros_like(changed), []
        rows, columns = changed.shape
        for contour in cv2.findContours(changed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            left, top, across, down = cv2.boundingRect(contour)
            if across * down < LEAST_CELLS:
                continue
            part = np.s_[top : top + down, left : left + across]
            if 0 in (left, top) or left + across == columns or top + down == rows:
                if self._is_cards_alone(part, changed[part]):
                    continue
                hands.append(self._hand(contour[:, 0], cv2.contourArea(contour)))
            elif not self._is_restless(part):
                continue
            cv2.drawContours(people, [contour], 0, 1, cv2.FILLED)
        self.mask, self.hands = cv2.morphologyEx(people, cv2.MORPH_CLOSE, WIDEST_ARM), tuple(hands)

    def _fill_in_arms(self) -> None:
        """What looks like the table between a hand and the picture's edge is an arm."""
        motion = self._motion
        has_stirred = np.count_nonzero(grown(self._arms, NEAR) & motion.moving) >= LEAST_CELLS
        if has_stirred or motion.t - self._arms_at > RESTING_SECONDS:
            self._arms[:], self._arms_at = 0, motion.t
        for hand in self.hands:
            if length(hand.tip - hand.entry) > 2 * hand.width:
                ends = [(point / motion.cell).astype(int).tolist() for point in (hand.entry, hand.tip)]
                cv2.line(self._arms, ends[0], ends[1], 1, max(1, round(hand.width / motion.cell / 2)))
        self.mask |= self._arms & self.like_table

    def _is_cards_alone(self, part: tuple[slice, slice], changed: Array) -> bool:
        """They lie at the picture's edge."""
        cards: Array = changed & self.cards[part]
        cells = cv2.countNonZero(changed)
        if (
            cv2.countNonZero(cards) < 0.5 * cells
            or self._motion.moved_at[part].max() > self._motion.t - LAID_SECONDS
        ):
            return False
        # A card's edge shows a cell beyond it.
        explained = changed & (grown(cards, 1) | self.like_table[part])
        return bool(np.count_nonzero(explained) > 0.93 * cells)

    def _is_restless(self, part: tuple[slice, slice]) -> bool:
        """A fan seems to float when its hand has the table's colour."""
        if cv2.countNonZero(self._motion.moving[part]) >= LEAST_CELLS:
            self._restless[part] = min(RESTLESS_FRAMES, int(np.median(self._restless[part])) + 1)
        return bool(self._restless[part].mean() > RESTLESS_FRAMES - 1)

    def _hand(self, outline: Array, area: float) -> Hand:
        crossing, cell = outline[self._rim[outline[:, 1], outline[:, 0]]], self._motion.cell
        entry = crossing.mean(axis=0)
        tip = outline[np.square(outline - entry).sum(axis=1).argmax()]
        width = max(area / max(length(tip - entry), 1), length(np.ptp(crossing, axis=0)) / 3)
        return Hand(entry * cell, tip * cell, float(width * cell))
