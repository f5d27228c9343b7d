"""Checking a placement."""

import operator
from dataclasses import dataclass
from typing import SupportsIndex

from . import _native
from ._board import Board, Placement, Squares, as_board


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What `check` returns. It is true for a solution, and otherwise says what is wrong."""

    violation: str | None = None
    """`None`, or the rule that is broken: "wrong_length", "off_board", "same_row", "same_diagonal",
    "missing_queen", "blocked" or "excluded"."""
    squares: tuple[tuple[int, int], ...] = ()
    """The squares that break it, as (row, column)."""
    message: str = "a solution"
    """The same, as text to show."""

    def __bool__(self) -> bool:
        return self.violation is None

    def __str__(self) -> str:
        return self.message


def check(
    placement: Placement,
    /,
    board: Board | SupportsIndex | None = None,
    *,
    queens: Squares = (),
    blocked: Squares = (),
) -> Verdict:
    """Check a placement, the row of each column, against `board` or the plain board of its length.

    >>> bool(check([1, 3, 0, 2]))
    True
    >>> print(check([1, 3, 1, 2]))
    the queens at 1,0 and 1,2 share a row
    """
    fault = _native.check(
        placement, lambda n: as_board(n if board is None else board, queens, blocked)._native
    )
    if fault is None:
        return Verdict()
    violation, squares, message = fault
    pairs = tuple((operator.index(row), column) for row, column in squares)
    return Verdict(violation=violation, squares=pairs, message=message)
