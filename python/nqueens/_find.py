"""Finding one solution."""

from itertools import chain
from typing import SupportsIndex, final

from . import _native
from ._board import Board, Squares, as_board, shown
from ._call import Event, Method, Progress, TimeLimit, start

_ROWS_BETWEEN_SIGNAL_CHECKS = 1 << 16


@final
class Solution(tuple[int, ...]):
    """What `find` returns: a tuple of each column's row, which a notebook shows on its board."""

    _board: Board | None = None

    def _repr_svg_(self) -> str | None:
        return shown(self._board or Board(len(self)), [self])

    def __reduce__(self) -> tuple[type[tuple[int, ...]], tuple[tuple[int, ...]]]:
        # A stored solution opens without this package.
        return tuple, (tuple(self),)


def find(
    board: Board | SupportsIndex,
    /,
    *,
    queens: Squares = (),
    blocked: Squares = (),
    seed: SupportsIndex | None = None,
    threads: int | None = None,
    method: Method = "auto",
    time_limit: TimeLimit | None = None,
    memory_limit: int | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> Solution | None:
    """Find one solution. `None` is a proof that there is none. `help(nqueens)` has the keywords.

    With a `seed`, from 0 to 2**64 - 1, the solution varies with it. Only `sample` is uniform.

    >>> find(4, queens=[(2, 0)]), find(3)
    ((2, 0, 3, 1), None)
    """
    call = start(method, time_limit, memory_limit, progress, cancel, threads)
    board = as_board(board, queens, blocked)
    found = _native.find(board._native, seed, call)
    if found is None:
        return None
    rows, step = memoryview(found).cast("I"), _ROWS_BETWEEN_SIGNAL_CHECKS
    # The largest tuples take seconds to build. Each turn of the generator lets Ctrl-C and other threads in.
    solution = Solution(chain.from_iterable(rows[at : at + step] for at in range(0, len(rows), step)))
    solution._board = board
    return solution
