import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def table(name):
    lines = (ROOT / "tests" / "data" / name).read_text().splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


@pytest.fixture(scope="session")
def counts():
    """The total, fundamental, half-turn and quarter-turn counts of each n."""
    return {int(n): tuple(map(int, rest)) for n, *rest in table("counts.tsv") if int(n) <= 18}


@pytest.fixture(scope="session")
def puzzles():
    def squares(text):
        return [tuple(map(int, square.split(","))) for square in text.split() if square != "-"]

    return [
        (int(n), {"queens": squares(queens), "blocked": squares(blocked)}, int(count))
        for _, n, queens, blocked, count in table("puzzles.tsv")
    ]


@pytest.fixture
def posix():
    if os.name != "posix":
        pytest.skip("needs signals and fork")
