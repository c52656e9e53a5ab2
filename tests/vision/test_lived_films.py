"""Sixty lived-in films, replayed from what was observed in them.

`python -m tableside.diagnostics.bench.films tests/samples/observations.jsonl.xz` observes them anew.
"""

from tableside.diagnostics.bench.films import FILMS, from_observations, load

# The misses that docs/games.md counts. The aim is one wrong score at most, and none unasked.
WRONG, UNASKED = {3050, 3053}, {3053}


def test_no_further_film_gets_a_wrong_score_or_a_false_foul(samples):
    verdicts = [from_observations(film) for film in load(samples / "observations.jsonl.xz")]
    assert len(verdicts) == 3 * FILMS
    assert {verdict.seed for verdict in verdicts if not verdict.is_exact} <= WRONG
    assert {verdict.seed for verdict in verdicts if verdict.is_wrong_unasked} <= UNASKED
    assert [verdict.seed for verdict in verdicts if verdict.fouls] == []
