"""Boards and placements as data sets hold them."""

import numpy as np
import pytest

import nqueens
from nqueens import Board

MATRIX = [[0, 0, 1, 0], [1, 0, 0, 0], [0, 0, 0, 1], [0, 1, 0, 0]]


class Table:
    """Like a DataFrame, it iterates over the names of its columns."""

    ndim = 2

    def __iter__(self):
        return iter(range(4))

    def __array__(self):
        return np.array(MATRIX)


def mask_of(n, squares):
    mask = np.zeros((n, n), dtype=bool)
    for square in squares:
        mask[square] = True
    return mask


@pytest.mark.parametrize("name", ["queens", "blocked"])
@pytest.mark.parametrize("squares", [[], [(1, 0)], [(0, 1), (1, 1)], [(0, 0), (0, 1), (1, 0)]])
@pytest.mark.parametrize("n", [2, 8])
def test_a_mask_is_its_true_squares(n, squares, name):
    mask = mask_of(n, squares)
    for given in (mask, mask.tolist(), list(mask), np.argwhere(mask), list(np.argwhere(mask))):
        assert Board(n, **{name: given}) == Board(n, **{name: squares})
    assert nqueens.count(n, **{name: mask}) == nqueens.count(n, **{name: squares})


@pytest.mark.parametrize("count", range(4))
def test_rows_and_columns_apart_are_refused(count):
    mask = mask_of(8, [(0, 3), (5, 6), (7, 7)][:count])
    with pytest.raises(ValueError, match="argwhere"):
        nqueens.count(8, blocked=np.where(mask))


@pytest.mark.parametrize("shape", [(3, 4), (5, 4), (4, 3), (4, 5), (2, 2)])
def test_a_mask_must_fit_the_board(shape):
    with pytest.raises(ValueError, match="blocked as a mask must have 4"):
        Board(4, blocked=np.ones(shape, dtype=bool))


@pytest.mark.parametrize(
    "cells",
    [
        MATRIX,
        Table(),
        *(np.array(MATRIX, dtype=kind) for kind in (bool, np.uint8, float, str)),
        list(np.array(MATRIX, dtype=bool)),
        *([["Q" if cell else free for cell in row] for row in MATRIX] for free in (".", "_", "-", " ", "")),
    ],
)
def test_check_takes_a_cell_for_each_square(cells):
    assert nqueens.check(cells)
    assert nqueens.check(cells, blocked=[(0, 2)]).squares == ((0, 2),)
    assert nqueens.grid(cells) == nqueens.grid([1, 3, 0, 2])


def test_a_matrix_with_a_clash_is_no_solution():
    assert nqueens.check(np.eye(4)).violation == "same_diagonal"
    assert nqueens.check(np.zeros((4, 4))).violation == "empty_column"


@pytest.mark.parametrize(
    ("cells", "text"),
    [
        ([(1, 0), (3, 1), (0, 2), (2, 3)], "must be square"),
        (MATRIX[:3], "must be square"),
        ([[1, 3, 0, 2]] * 4, "3 in row 0 is no cell"),
        (np.array(MATRIX) / 2, "0.5 in row 0 is no cell"),
        ([["Q", "."], [".", "queen"]], "'queen' in row 1 is no cell"),
        ([["Q", "."], [".", "o"]], "'o' is no cell"),
    ],
)
def test_other_lists_of_lists_get_no_verdict(cells, text):
    with pytest.raises(ValueError, match=text):
        nqueens.check(cells)
