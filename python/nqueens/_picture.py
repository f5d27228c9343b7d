"""Placements as grids and as pictures."""

from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass, field
from itertools import islice
from typing import SupportsIndex, TypeAlias, cast

from . import _native
from ._arrays import as_strings, is_list, peek
from ._board import Board, as_board

Grid: TypeAlias = str | Iterable[str] | Iterable[Iterable[str | float]]
Partial: TypeAlias = Iterable[SupportsIndex | None]


def grid_or_rows(placement: Iterable[object]) -> _native.Board | Iterable[object]:
    """The board whose queens a grid shows, or else the items of the placement."""
    first, items = peek("a placement", placement)
    if isinstance(placement, str):
        board = Board.from_text(placement, form="grid")
    elif first and isinstance(first[0], str):
        board = Board.from_text(cast("Iterable[str]", items), form="grid")
    elif first and is_list(first[0]):
        board = Board.from_text(as_strings(items), form="grid")
    else:
        return items
    if board.blocked and not board.queens:
        raise ValueError("the grid has marks but no Q: write its queens as Q, or give it to Board.from_text")
    return board._native


def grid(placement: Partial | Grid, /, board: Board | SupportsIndex | None = None) -> str:
    """Write a placement as a grid, on `board` or the plain board of its length. It may be partial.

    >>> print(grid([1, 3, None, 2]))
    . . . .
    Q . . .
    . . . Q
    . Q . .
    """
    queens = grid_or_rows(placement)
    if board is None and isinstance(queens, _native.Board):
        board = queens.n
    elif board is None:
        # An endless placement is refused as too large a grid.
        queens = list(islice(cast("Iterable[object]", queens), _native.MAX_GRID_SIZE + 1))
        board = len(placement) if isinstance(placement, Sized) else len(queens)
    return _native.grid(as_board(board)._native, queens).rstrip()


@dataclass(frozen=True, kw_only=True)
class Picture:
    """What `draw` returns. A notebook shows it, and `svg` is the text of an SVG file."""

    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg


def draw(
    board: Board | SupportsIndex, /, placements: Partial | Grid | Iterable[Partial | Grid] = ()
) -> Picture:
    """Draw the board alone, with one placement, or with several side by side.

    A placement need not be a solution. It may stop short of the last column, and have `None` for an
    empty one.
    """
    board = as_board(board)
    first, items = peek("placements", placements)
    if isinstance(placements, str):
        items = iter([placements])
    elif first and _is_row(first[0]):
        items = iter([items])
    elif board.n > 2:
        items = _refusing_squares(items, board.n)
    queens = map(grid_or_rows, cast("Iterator[Iterable[object]]", items))
    return Picture(svg=_native.svg(board._native, queens))


def _is_row(item: object) -> bool:
    """Whether the item is a part of a placement, and no whole one."""
    if isinstance(item, str):
        return "\n" not in item.strip()
    # NumPy's arrays have `__index__` too.
    return item is None or (isinstance(item, SupportsIndex) and not isinstance(item, Iterable))


def _refusing_squares(placements: Iterator[object], n: int) -> Iterator[object]:
    """The placements, unless all of them could as well be (row, column) pairs."""
    lengths = set()
    for placement in placements:
        lengths.add(len(placement) if isinstance(placement, Sized) else None)
        yield placement
    if lengths == {2}:
        raise ValueError(
            "these pairs may be squares or placements of two columns: "
            f"draw squares as Board({n}, queens=...), or end a placement with None"
        )
