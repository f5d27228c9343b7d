"""Arrays and nested lists with a cell for each square, as data sets hold boards."""

from collections.abc import Iterable, Iterator, Sized
from itertools import chain, islice
from typing import Any, SupportsIndex

from . import _native

_MARKS = {0: ".", 1: "Q", "0": ".", "1": "Q", "": "."}


def peek(name: str, items: Iterable[object]) -> tuple[list[object], Iterator[object]]:
    """A list of the first item, if there is one, and all the items. Those of a table are its rows."""
    if getattr(items, "ndim", None) == 2 and hasattr(items, "__array__"):
        # Iterating over a DataFrame would give the names of its columns.
        items = (row.tolist() for row in items.__array__())
    try:
        rest = iter(items)
    except TypeError:
        raise TypeError(f"{name} must be iterable, not {type(items).__name__}") from None
    first = list(islice(rest, 1))
    return first, chain(first, rest)


def is_list(item: object) -> bool:
    """Whether it is a list, a tuple or an array, and so can be a row of cells."""
    return isinstance(item, Sized) and not isinstance(item, str | bytes) and getattr(item, "ndim", 1) == 1


def as_pairs(name: str, squares: Iterable[Any], n: SupportsIndex) -> Iterable[Any]:
    """The (row, column) pairs of the argument `name`, which is such pairs or a mask."""
    if isinstance(squares, tuple) and len(squares) == 2 and all(hasattr(part, "ndim") for part in squares):
        raise ValueError(
            f"{name} is a tuple of two arrays, which may be two squares or the rows and columns that "
            "np.where gives: pass the boolean mask itself, np.argwhere(mask), or a list of pairs"
        )
    first, items = peek(name, squares)
    return _marked(name, items, n) if first and _starts_with_truth(first[0]) else items


def _is_truth(cell: object) -> bool:
    # NumPy's are no instances of `bool`, and their type is `bool_` before NumPy 2.
    return type(cell).__name__ in ("bool", "bool_")


def _starts_with_truth(row: Any) -> bool:
    return is_list(row) and _is_truth(next(iter(row), None))


def _marked(name: str, mask: Iterator[Any], size: SupportsIndex) -> Iterator[tuple[int, int]]:
    """The squares at which the mask is true."""
    n, row = size.__index__(), 0
    for row, cells in enumerate(islice(mask, n + 1)):
        if not (is_list(cells) and len(cells) == n and all(map(_is_truth, cells))):
            raise ValueError(f"{name} as a mask must have {n} x {n} booleans, but its row {row} has not")
        if row < n:
            yield from ((row, column) for column, cell in enumerate(cells) if cell)
    if row != n - 1:
        raise ValueError(f"{name} as a mask must have {n} rows")


def as_strings(cells: Iterator[Any]) -> list[str]:
    """The rows of a grid, from a square of cells: 1 or 0, true or false, or a grid's own characters."""
    rows = list(islice(cells, _native.MAX_GRID_SIZE + 1))
    if len(rows) > _native.MAX_GRID_SIZE or not all(is_list(row) and len(row) == len(rows) for row in rows):
        raise ValueError(
            f"a placement as lists of cells must be square, with at most {_native.MAX_GRID_SIZE} rows"
        )
    return ["".join(_mark(cell, row) for cell in cells) for row, cells in enumerate(rows)]


def _mark(cell: Any, row: int) -> str:
    cell = cell.strip() if isinstance(cell, str) else cell
    if not is_list(cell) and cell in _MARKS:
        return _MARKS[cell]
    if isinstance(cell, str) and len(cell) == 1:
        return cell
    raise ValueError(f"{cell!r} in row {row} is no cell: 1 or Q is a queen, and 0 or . a free square")
