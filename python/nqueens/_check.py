"""Checking a placement."""

import operator
from collections import Counter
from dataclasses import dataclass
from typing import SupportsIndex

from . import _native
from ._board import Board, Placement, Squares, board_by_length
from ._picture import Grid, grid_or_rows


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What `check` returns. It is true for a solution, and otherwise says what is wrong."""

    violation: str | None = None
    """`None`, or the rule that is broken: "wrong_length", "off_board", "same_row", "same_diagonal",
    "missing_queen", "blocked" or "excluded", and in a grid "same_column" or "empty_column"."""
    squares: tuple[tuple[int, int], ...] = ()
    """The squares that break it, as (row, column)."""
    message: str = "a solution"
    """The same, as text to show."""

    def __bool__(self) -> bool:
        return self.violation is None

    def __str__(self) -> str:
        return self.message


def check(
    placement: Placement | Grid,
    /,
    board: Board | SupportsIndex | None = None,
    *,
    queens: Squares = (),
    blocked: Squares = (),
) -> Verdict:
    """Check a placement against `board`, or the plain board of its length.

    It is the row of each column, or a grid: one string, a string for each row, or a square array or list of
    lists in which 1 or "Q" is a queen.

    >>> bool(check([1, 3, 0, 2])), bool(check([".Q..", "...Q", "Q...", "..Q."]))
    (True, True)
    >>> print(check([1, 3, 1, 2]))
    the queens at 1,0 and 1,2 share a row
    """
    rows = grid_or_rows(placement)
    if isinstance(rows, _native.Board):
        grid, rows = rows, _native.rows_of_queens(rows)
        if isinstance(rows, str):
            return _column_verdict(grid.queens, rows)
    fault = _native.check(rows, board_by_length(board, queens, blocked))
    if fault is None:
        return Verdict()
    violation, squares, message = fault
    pairs = tuple((operator.index(row), column) for row, column in squares)
    return Verdict(violation=violation, squares=pairs, message=message)


def _column_verdict(queens: list[tuple[int, int]], message: str) -> Verdict:
    """The verdict on queens that are not one in each column."""
    per_column = Counter(column for _, column in queens)
    crowded = tuple((row, column) for row, column in queens if per_column[column] > 1)
    return Verdict(violation="same_column" if crowded else "empty_column", squares=crowded, message=message)
