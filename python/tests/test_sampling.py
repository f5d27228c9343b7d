"""Samples, seeds, counts by square, positions and symmetric counts, against listings."""

import collections
import itertools

import numpy as np
import pytest

import nqueens
from nqueens import Board

BOARDS = [
    *map(Board, [0, 1, 3, 8, 12]),
    Board(9, queens=[(4, 4)]),
    Board(10, blocked=[(0, 1), (5, 2)], excluded_sums=[3]),
]
boards = pytest.mark.parametrize("board", BOARDS, ids=repr)


@boards
def test_a_sample_has_only_solutions(board):
    listed = set(nqueens.solutions(board))
    drawn = nqueens.sample(board, 50, seed=1)
    assert len(drawn) == (50 if listed else 0)
    assert listed.issuperset(drawn)


def test_a_sample_is_uniform():
    times = collections.Counter(nqueens.sample(8, 9200, seed=7))
    # With 91 degrees of freedom, one uniform sample in 10,000 is past this.
    assert sum((times[rows] - 100) ** 2 / 100 for rows in nqueens.solutions(8)) < 150


def test_only_a_seed_repeats_a_sample():
    drawn = nqueens.sample(14, 20, seed=7)
    assert nqueens.sample(14, 30, seed=np.uint8(7), threads=1)[:20] == drawn
    assert nqueens.sample(14, 20, seed=2**64 - 1) != drawn
    assert nqueens.sample(14, 20) != nqueens.sample(14, 20)
    assert (len(nqueens.sample(14)), nqueens.sample(14, 0)) == (1, [])


def test_find_varies_with_its_seed():
    found = [nqueens.find(100, queens=[(5, 7)], seed=seed) for seed in [0, 1, 2**64 - 1, 0]]
    assert all(nqueens.check(rows, queens=[(5, 7)]) for rows in found)
    assert len(set(found)) == 3
    assert found[0] == found[3]
    assert nqueens.find(3, seed=1) is None


@boards
def test_counts_by_square(board):
    listed, lines = list(nqueens.solutions(board)), range(board.n)
    times = collections.Counter((row, column) for rows in listed for column, row in enumerate(rows))
    counts = nqueens.count_per_square(board)
    assert counts.total == len(listed)
    assert counts.rows == tuple(tuple(times[row, column] for column in lines) for row in lines)


@boards
def test_a_listing_starts_at_any_position(board):
    listed = list(nqueens.solutions(board))
    for at in {0, len(listed) // 3, max(len(listed) - 1, 0), len(listed), 2**100}:
        assert list(nqueens.solutions(board, skip=at)) == listed[at:]
        assert at >= len(listed) or nqueens.position(listed[at], board) == at


def test_a_fundamental_listing_starts_at_a_position():
    listed = list(nqueens.solutions(10, fundamental=True))
    assert list(nqueens.solutions(10, fundamental=True, skip=40)) == listed[40:]


def test_the_last_solution_is_reached_by_counting(counts):
    (last,) = nqueens.solutions(16, skip=counts[16][0] - 1)
    assert last == tuple(15 - row for row in next(nqueens.solutions(16)))
    assert nqueens.position(last) == counts[16][0] - 1


@boards
def test_symmetric_counts(board):
    def turned(squares):
        return {(column, board.n - 1 - row) for row, column in squares}

    listed = [set(zip(rows, itertools.count())) for rows in nqueens.solutions(board)]
    assert nqueens.count_symmetric(board) == nqueens.Symmetric(
        half_turn=sum(turned(turned(squares)) == squares for squares in listed),
        quarter_turn=sum(turned(squares) == squares for squares in listed),
    )


def test_keywords_restrict_each_operation():
    rules = {"queens": [(2, 0)], "blocked": [(4, 1)]}
    board = Board(8, **rules)
    for call in [nqueens.count_per_square, nqueens.count_symmetric]:
        assert call(8, **rules) == call(board) != call(8)
    assert nqueens.sample(8, 9, seed=1, **rules) == nqueens.sample(board, 9, seed=1)
    assert nqueens.position(next(nqueens.solutions(board)), **rules) == 0
