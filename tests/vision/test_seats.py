"""Seats are learnt from where the hands come in, at any size of table."""

import numpy as np
import pytest

from tableside_vision.naming.seats import Seats

SIZE = np.array([1920.0, 1080.0])


@pytest.mark.parametrize("players", range(2, 9))
def test_seats_that_lie_well_off_the_guess_are_learnt(players):
    seats, step = Seats(players, True, SIZE), 2 * np.pi / players
    angles = np.pi / 2 + step * (np.arange(players) + 0.45)
    entries = SIZE / 2 + 500 * np.column_stack([np.cos(angles), np.sin(angles)])
    for entry in [*entries, *entries]:
        seats.reaching_from([entry])
    assert [seats.reaching_from([entry]) for entry in entries] == list(range(players))
    assert [seats.nearest(entry, SIZE / 2) for entry in entries] == [(seat, True) for seat in range(players)]
