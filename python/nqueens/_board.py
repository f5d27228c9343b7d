"""Boards, and their pictures."""

import reprlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import SupportsIndex, TypeAlias, final

from . import _native

Squares: TypeAlias = Iterable[Iterable[SupportsIndex]]
Placement: TypeAlias = Iterable[SupportsIndex]

# Past this, a square is a few pixels wide, and the picture only slows the notebook down.
MAX_SHOWN_SIZE = 256


@final
class Board:
    """A size, given queens, blocked squares and excluded diagonals. It never changes.

    Squares are (row, column) pairs, from 0. A diagonal is named by what its squares share: row + column,
    or row - column. Given queens that break a rule make a board with no solutions.
    """

    __slots__ = ("_native",)

    def __init__(
        self,
        n: SupportsIndex,
        *,
        queens: Squares = (),
        blocked: Squares = (),
        excluded_sums: Iterable[SupportsIndex] = (),
        excluded_differences: Iterable[SupportsIndex] = (),
    ) -> None:
        self._native = _native.Board(n, queens, blocked, excluded_sums, excluded_differences)

    @property
    def n(self) -> int:
        """The number of rows, and of columns."""
        return self._native.n

    @property
    def queens(self) -> tuple[tuple[int, int], ...]:
        """The queens that every solution has."""
        return tuple(self._native.queens)

    @property
    def blocked(self) -> tuple[tuple[int, int], ...]:
        """The squares where no queen may stand. They do not stop attacks."""
        return tuple(self._native.blocked)

    @property
    def excluded_sums(self) -> tuple[int, ...]:
        """No queen may stand where row + column is one of these."""
        return tuple(self._native.sums)

    @property
    def excluded_differences(self) -> tuple[int, ...]:
        """No queen may stand where row - column is one of these."""
        return tuple(self._native.differences)

    def _rules(self) -> dict[str, tuple[object, ...]]:
        names = ("queens", "blocked", "excluded_sums", "excluded_differences")
        return {name: getattr(self, name) for name in names}

    def _key(self) -> tuple[object, ...]:
        return (self.n, *map(frozenset, self._rules().values()))

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Callable[..., "Board"], tuple[int]]:
        # Stored pickles hold only the public constructor and its keywords.
        construct: Callable[..., Board] = Board
        return partial(construct, **self._rules()), (self.n,)

    def __repr__(self) -> str:
        rules = (f", {name}={reprlib.repr(list(items))}" for name, items in self._rules().items() if items)
        return f"Board({self.n}{''.join(rules)})"

    def _repr_svg_(self) -> str | None:
        return shown(self, ())


def as_board(board: Board | SupportsIndex, queens: Squares = (), blocked: Squares = ()) -> Board:
    """The board that an operation's first argument and keywords describe together."""
    if not isinstance(board, Board):
        return Board(board, queens=queens, blocked=blocked)
    more = Board(board.n, queens=queens, blocked=blocked)
    if not (more.queens or more.blocked):
        return board
    return Board(
        board.n,
        queens=chain(board.queens, more.queens),
        blocked=chain(board.blocked, more.blocked),
        excluded_sums=board.excluded_sums,
        excluded_differences=board.excluded_differences,
    )


def shown(board: Board, placements: Iterable[Placement]) -> str | None:
    """What a notebook shows unasked. On `None` it prints the `repr`."""
    return _native.svg(board._native, placements) if board.n <= MAX_SHOWN_SIZE else None


@dataclass(frozen=True, kw_only=True)
class Picture:
    """What `draw` returns. A notebook shows it, and `svg` is the text of an SVG file."""

    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg


def draw(board: Board | SupportsIndex, /, placements: Iterable[Placement] = ()) -> Picture:
    """Draw the board with each placement, side by side, or alone. The placements need not be solutions."""
    return Picture(svg=_native.svg(as_board(board)._native, placements))
