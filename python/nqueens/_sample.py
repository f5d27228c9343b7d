"""Random solutions, and how the solutions spread over the board."""

import os
from dataclasses import dataclass
from itertools import chain
from typing import SupportsIndex

from . import _native
from ._board import Board, Squares, as_board
from ._call import Event, Progress, TimeLimit, start


def sample(
    board: Board | SupportsIndex,
    /,
    count: SupportsIndex = 1,
    *,
    seed: SupportsIndex | None = None,
    queens: Squares = (),
    blocked: Squares = (),
    threads: int | None = None,
    time_limit: TimeLimit | None = None,
    memory_limit: int | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> list[tuple[int, ...]]:
    """Draw `count` solutions exactly uniformly and independently, so that one may come twice.

    The list is empty if the board has no solution. A `seed`, from 0 to 2**64 - 1, repeats the sample.
    `help(nqueens)` has the other keywords.

    >>> sample(4, 2, queens=[(1, 0)]), sample(3, 2)
    ([(1, 3, 0, 2), (1, 3, 0, 2)], [])
    """
    call = start("auto", time_limit, memory_limit, progress, cancel, threads)
    board = as_board(board, queens, blocked)
    if seed is None:
        seed = int.from_bytes(os.urandom(8), "little")
    packed, drawn = _native.sample(board._native, count, seed, call)
    rows, n = memoryview(packed).cast("I"), board.n
    return [tuple(rows[index * n : (index + 1) * n]) for index in range(drawn)]


@dataclass(frozen=True, kw_only=True)
class SquareCounts:
    """What `count_per_square` returns. A notebook shows it as a heat map."""

    total: int
    """All solutions. Each row and each column adds up to it."""
    rows: tuple[tuple[int, ...], ...]
    """`rows[row][column]` is the number of solutions with a queen on that square."""

    @property
    def svg(self) -> str:
        """The heat map, as the text of an SVG file. It takes boards up to n = 64."""
        return _native.heat_map(len(self.rows), list(chain.from_iterable(self.rows)))

    def _repr_svg_(self) -> str | None:
        return self.svg if len(self.rows) <= _native.MAX_HEAT_MAP_SIZE else None


def count_per_square(
    board: Board | SupportsIndex,
    /,
    *,
    queens: Squares = (),
    blocked: Squares = (),
    threads: int | None = None,
    time_limit: TimeLimit | None = None,
    memory_limit: int | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> SquareCounts:
    """Count, for each square, the solutions with a queen on it. `help(nqueens)` has the keywords.

    >>> count_per_square(8).rows[0]
    (4, 8, 16, 18, 18, 16, 8, 4)
    """
    call = start("auto", time_limit, memory_limit, progress, cancel, threads)
    total, rows = _native.count_per_square(as_board(board, queens, blocked)._native, call)
    return SquareCounts(total=total, rows=tuple(rows))
