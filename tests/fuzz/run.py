"""Fuzzes one parser: python tests/fuzz/run.py TARGET FOLDER [libFuzzer's flags] (docs/robustness.md)."""

import json
import random
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import atheris

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "tests/support"))
with atheris.instrument_imports(include=["tableside", "tableside_engine", "tableside_vision", "tomlkit"]):
    from fuzz_targets import TARGETS
    from tableside_engine.games import GAMES

from fuzz_seeds import seeds  # noqa: E402

ODD_VALUES = [None, True, -1, 0, 1, 2, 12, 30, 0.5, 1e308, float("nan"), "", "\ud800", "\n", [], {}, [[]]]
RULES = [
    {name: value}
    for game in GAMES.values()
    for name, option in game.options.items()
    for value in (*option.words, *option.numbers[:2], *option.numbers[-1:])
]


def slots(tree: object) -> Iterator[tuple[dict | list, object]]:
    if isinstance(tree, dict | list):
        for key in list(tree) if isinstance(tree, dict) else range(len(tree)):
            yield tree, key
            yield from slots(tree[key])


class Mutator:
    """Changed bytes are seldom JSON, so most changes swap lines, or values for others of the seeds."""

    def __init__(self, texts: list[str]) -> None:
        self._lines = [line for text in texts for line in text.splitlines() if line]
        trees = [json.loads(line) for line in self._lines if line.startswith("{")]
        self._pairs = [(key, json.dumps(parent[key])) for tree in trees for parent, key in slots(tree)]

    def __call__(self, data: bytes, most: int, seed: int) -> bytes:
        chance = random.Random(seed)
        if chance.random() < 0.75:
            with suppress(ValueError, IndexError, RecursionError):
                return "\n".join(self._changed(data.decode().splitlines(), chance)).encode()[:most]
        return atheris.Mutate(data, most)

    def _changed(self, lines: list[str], chance: random.Random) -> list[str]:
        at, how = chance.choice(range(len(lines))), chance.randrange(8)
        if how == 0:
            del lines[at]
        elif how == 1:
            lines.insert(at + 1, chance.choice(chance.choice([lines, self._lines])))
        else:
            lines[at] = json.dumps(self._changed_tree(json.loads(lines[at]), chance))
        return lines

    def _changed_tree(self, tree: object, chance: random.Random) -> object:
        parent, key = chance.choice(list(slots(tree)))
        like = [pair for pair in self._pairs if pair[0] == key] if chance.random() < 0.7 else self._pairs
        other_key, other = chance.choice(like)
        how = chance.randrange(8)
        if how == 0:
            del parent[key]
        elif how == 1:
            parent[key] = chance.choice(ODD_VALUES)
        elif how == 2 and "game" in tree:
            rules = tree.get("rules")
            tree["rules"] = (rules if isinstance(rules, dict) else {}) | chance.choice(RULES)
        elif how == 3 and isinstance(parent, list):
            parent.insert(key, json.loads(other))
        elif how == 3:
            parent[str(chance.choice(self._pairs)[0] if other_key == key else other_key)] = json.loads(other)
        else:
            parent[key] = json.loads(other)
        return tree


def main(name: str, folder: str, *flags: str) -> None:
    work, texts = Path(folder, name), seeds(name)
    (work / "corpus").mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(texts):
        (work / f"corpus/seed-{number}").write_text(text, encoding="utf-8")
    words = sorted(set(re.findall(r"[\w.]{2,30}", "".join(texts), re.ASCII)))
    (work / "words").write_text("".join(f'"{word}"\n' for word in words))

    def try_one(data: bytes) -> None:
        (work / "input").write_bytes(data)
        TARGETS[name](str(work / "input"))

    usual = ["-max_total_time=600", "-timeout=60", "-max_len=8000", "-print_final_stats=1"]
    places = [f"-dict={work}/words", f"-artifact_prefix={work}/", str(work / "corpus")]
    atheris.Setup([sys.argv[0], *usual, *flags, *places], try_one, custom_mutator=Mutator(texts))
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
