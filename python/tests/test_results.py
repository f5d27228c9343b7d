import dataclasses
import itertools
import os
import random

import numpy as np
import pytest

import nqueens
from nqueens import Board

METHODS = ["auto", "scan", "bitmask", "candidates", "recursive"]


def by_definition(board):
    def is_solution(rows):
        squares = set(zip(rows, range(board.n), strict=True))
        sums, differences = {r + c for r, c in squares}, {r - c for r, c in squares}
        return (
            len(sums) == len(differences) == board.n
            and squares.issuperset(board.queens)
            and squares.isdisjoint(board.blocked)
            and sums.isdisjoint(board.excluded_sums)
            and differences.isdisjoint(board.excluded_differences)
        )

    return list(filter(is_solution, itertools.permutations(range(board.n))))


def test_counts_are_the_published_ones(counts):
    for n in range(1, 13):
        assert dataclasses.astuple(nqueens.count_fundamental(n)) == counts[n]
        assert len(list(nqueens.solutions(n, fundamental=True))) == counts[n][1]
    total = nqueens.count(18)
    assert type(total) is int
    assert total == counts[18][0]


@pytest.mark.parametrize("method", METHODS)
def test_puzzles(puzzles, method):
    for n, rules, count in puzzles:
        assert nqueens.count(n, **rules, method=method) == count
        assert len(list(nqueens.solutions(n, **rules, method=method))) == count


@pytest.mark.parametrize("seed", range(40))
def test_random_boards_agree_with_the_definition(seed):
    rng = random.Random(seed)
    n = rng.randint(5, 7)
    squares = list(itertools.product(range(n), repeat=2))
    board = Board(
        n,
        queens=rng.sample(squares, rng.randint(0, 1)),
        blocked=rng.sample(squares, rng.randint(0, 4)),
        excluded_sums=rng.sample(range(2 * n - 1), rng.randint(0, 1)),
        excluded_differences=rng.sample(range(1 - n, n), rng.randint(0, 1)),
    )
    expected = by_definition(board)
    assert nqueens.count(board) == len(expected)
    assert list(nqueens.solutions(board)) == expected
    assert nqueens.find(board) in (expected or [None])
    assert [rows for rows in nqueens.solutions(n) if nqueens.check(rows, board)] == expected


def test_keywords_add_to_a_board():
    rules = {"blocked": [(0, 0)], "excluded_sums": [1], "excluded_differences": [-3]}
    expected = by_definition(Board(7, queens=[(3, 0)], **rules))
    assert expected
    assert list(nqueens.solutions(Board(7, **rules), queens=iter([(3, 0)]))) == expected


def test_the_empty_board_has_the_empty_solution():
    assert (nqueens.count(0), list(nqueens.solutions(0)), nqueens.find(0)) == (1, [()], ())
    assert nqueens.check([])
    assert [np.asarray(batch).shape for batch in nqueens.solutions(0).batches()] == [(1, 0)]


def test_numpy_values_are_arguments():
    assert nqueens.count(np.int8(8), queens=np.array([[3, 3], [4, 1]]), threads=np.int64(1)) == 2
    assert nqueens.check(np.array([1, 3, 0, 2], dtype=np.uint8))


def test_find_completes_a_large_board():
    rows = nqueens.find(200_000, queens=[(5, 7)], blocked=[(0, 0)])
    assert isinstance(rows, tuple)
    assert rows[7] == 5
    assert rows[0] != 0
    for slope in (-1, 0, 1):
        assert len({row + slope * column for column, row in enumerate(rows)}) == 200_000


@pytest.mark.parametrize(
    ("rows", "board", "violation", "squares"),
    [
        ([1, 3, 0, 2], None, None, ()),
        ([1, 3, 0, 2], 5, "wrong_length", ()),
        ([1, 4, -1, 2], None, "off_board", ((4, 1),)),
        ([1, -3, -1, 2], None, "off_board", ((-3, 1),)),
        ([1, 2**32 + 3, 0, 2], None, "off_board", ((2**32 + 3, 1),)),
        ([1, 2**70, 0, 2], None, "off_board", ((2**70, 1),)),
        ([1, 3, 1, 2], None, "same_row", ((1, 0), (1, 2))),
        ([1, 2, 0, 3], None, "same_diagonal", ((1, 0), (2, 1))),
        ([1, 3, 0, 2], Board(4, queens=[(2, 0)]), "missing_queen", ((2, 0),)),
        ([1, 3, 0, 2], Board(4, blocked=[(3, 1)]), "blocked", ((3, 1),)),
        ([1, 3, 0, 2], Board(4, excluded_differences=[-2]), "excluded", ((0, 2),)),
    ],
)
def test_check_names_the_violation(rows, board, violation, squares):
    verdict = nqueens.check(iter(rows), board)
    assert (bool(verdict), verdict.violation, verdict.squares) == (violation is None, violation, squares)
    assert all(f"{row},{column}" in str(verdict) for row, column in squares)


def test_a_checkpoint_is_resumed_and_belongs_to_one_count(tmp_path, counts):
    path = tmp_path / "count.journal"
    assert nqueens.count(15, checkpoint=path) == counts[15][0]
    whole = path.read_bytes()
    path.write_bytes(whole[: whole.rindex(b"\n", 0, -1) + 1])
    assert nqueens.count(15, checkpoint=str(path)) == counts[15][0]
    resumed = path.read_bytes()
    assert nqueens.count(15, checkpoint=bytes(path)) == counts[15][0]
    with pytest.raises(nqueens.JournalError):
        nqueens.count(14, checkpoint=path)
    assert path.read_bytes() == resumed
    with pytest.raises(OSError, match="absent"):
        nqueens.count(15, checkpoint=tmp_path / "absent" / "count.journal")


def test_each_device_counts(counts):
    found = nqueens.devices()
    if not found:
        assert not os.environ.get("NQUEENS_TEST_NO_SKIP")
        pytest.skip("needs an OpenCL device")
    assert [device.index for device in found] == list(range(len(found)))
    for device in found:
        assert device.kind in {"gpu", "cpu", "other"}
        assert device.unusable or nqueens.count(12, devices=[device.index]) == counts[12][0]


def test_a_missing_device_is_no_reason_to_use_the_cpu():
    with pytest.raises(nqueens.NoDeviceError):
        nqueens.count(12, devices=[len(nqueens.devices())])
