"""Lived-in films, followed from the observations that were saved of them (docs/testing.md)."""

from tableside.diagnostics.bench.films import FILMS, from_observations, load

# The misses that docs/measurements.md counts.
WRONG, UNASKED = {("rummy", 3040), ("skipbo", 3053)}, {("skipbo", 3053)}


def test_no_further_film_gets_a_wrong_score_or_a_false_foul(samples):
    verdicts = {(v.game, v.seed): v for v in map(from_observations, load(samples / "observations.jsonl.xz"))}
    assert len(verdicts) == 4 * FILMS
    assert {film for film, verdict in verdicts.items() if not verdict.is_exact} <= WRONG
    assert {film for film, verdict in verdicts.items() if verdict.is_wrong_unasked} <= UNASKED
    assert [film for film, verdict in verdicts.items() if verdict.fouls] == []
