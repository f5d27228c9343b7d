"""Listing solutions."""

import operator
import sys
from collections.abc import Iterator
from functools import partial
from itertools import starmap
from typing import SupportsIndex, final

from . import _native
from ._board import Board, Placement, Squares, as_board, board_by_length
from ._call import Event, Method, Progress, TimeLimit, start


@final
class Solutions(_native.Cursor):
    """What `solutions` returns: an iterator of tuples that can go on after an exception."""

    __slots__ = ()

    def batches(self, size: int = 65536) -> Iterator[memoryview]:
        """Iterate over the remaining solutions, `size` at a time, with fewer in the last batch.

        A batch is a writable `memoryview` of `uint32` with the shape (solutions, n), and owns its memory.
        `numpy.asarray(batch)` makes no copy.

        >>> [batch.shape for batch in solutions(8).batches(50)]
        [(50, 8), (42, 8)]
        """
        if operator.index(size) < 1:
            raise ValueError(f"a batch's size must be at least 1, not {size}")
        # Unlike a generator, this survives an exception.
        return starmap(_matrix, iter(partial(self._batch, min(size, sys.maxsize)), None))

    def __enter__(self) -> "Solutions":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _matrix(rows: bytearray, count: int, n: int) -> memoryview:
    if n == 0:
        # `cast` refuses a shape with a zero. Some builds of Python lack ctypes, so nothing else needs it.
        import ctypes

        return memoryview((ctypes.c_uint32 * n * count)())
    return memoryview(rows).cast("I", (count, n))


def solutions(
    board: Board | SupportsIndex,
    /,
    *,
    queens: Squares = (),
    blocked: Squares = (),
    fundamental: bool = False,
    skip: SupportsIndex = 0,
    threads: int | None = None,
    method: Method = "auto",
    time_limit: TimeLimit | None = None,
    memory_limit: int | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> Solutions:
    """Iterate lazily over the solutions, in lexicographic order. `help(nqueens)` has the keywords.

    With `fundamental`, only over the least of each class under rotation and reflection. This call passes
    over the first `skip` solutions. The time limit runs from this call, and covers the whole iteration.

    >>> list(solutions(4))
    [(1, 3, 0, 2), (2, 0, 3, 1)]
    """
    call = start(method, time_limit, memory_limit, progress, cancel, threads)
    return Solutions(as_board(board, queens, blocked)._native, bool(fundamental), skip, call)


def position(
    solution: Placement,
    /,
    board: Board | SupportsIndex | None = None,
    *,
    queens: Squares = (),
    blocked: Squares = (),
    threads: int | None = None,
    time_limit: TimeLimit | None = None,
    memory_limit: int | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> int:
    """Count the solutions before this one, on `board` or the plain board of its length.

    It raises `ValueError` for a placement that is no solution. `help(nqueens)` has the keywords.

    >>> position(next(solutions(8, skip=50)))
    50
    """
    call = start("auto", time_limit, memory_limit, progress, cancel, threads)
    return _native.position(solution, board_by_length(board, queens, blocked), call)
