"""Boards."""

import reprlib
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from typing import Literal, SupportsIndex, TypeAlias, final

from . import _native
from ._arrays import as_pairs

Squares: TypeAlias = Iterable[Iterable[SupportsIndex]]
Placement: TypeAlias = Iterable[SupportsIndex]
Form: TypeAlias = Literal[
    "lines", "table", "pairs", "chess", "grid", "marks", "matrix", "flat", "fen", "csplib", "json", "svg"
]

# Past this, a square is a few pixels wide, and the picture only slows the notebook down.
MAX_SHOWN_SIZE = 256


@final
class Board:
    """A size, given queens, blocked squares and excluded diagonals. It never changes.

    Squares are (row, column) pairs, from 0, or a mask: a boolean n x n array that is true at them. A
    diagonal is named by what its squares share: row + column, or row - column. Given queens that break a
    rule make a board with no solutions.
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
        queens, blocked = as_pairs("queens", queens, n), as_pairs("blocked", blocked, n)
        self._native = _native.Board(n, queens, blocked, excluded_sums, excluded_differences)

    @classmethod
    def from_text(
        cls,
        text: str | bytes | Iterable[str],
        /,
        form: Form | None = None,
        *,
        one_based: bool = False,
        per_row: bool = False,
        ignore_keys: Iterable[str] = (),
    ) -> "Board":
        """Read a board from a file's content, or from a string for each row of a grid.

        In a grid, `Q` is a given queen, `*` a blocked square and `.` a free one. Text that fits two forms
        raises `ValueError` unless `form` is stated. `one_based` and `per_row` say how numbers read. An
        unknown JSON key raises `ValueError` unless it is among `ignore_keys`.

        >>> Board.from_text(["Q..", "..*", "..."])
        Board(3, queens=[(0, 0)], blocked=[(1, 2)])
        """
        board = cls.__new__(cls)
        if isinstance(text, str | bytes):
            content = text.encode() if isinstance(text, str) else text
            keys = [ignore_keys] if isinstance(ignore_keys, str) else list(ignore_keys)
            board._native = _native.read_board(content, form, bool(one_based), bool(per_row), keys)
        elif form in (None, "grid", "marks"):
            board._native = _native.read_rows(text, form)
        else:
            raise ValueError(f"a list of strings is a grid: join its lines to read it as {form!r}")
        return board

    def to_text(self) -> str:
        """Write the board as a grid, in which the squares of excluded diagonals are blocked."""
        return _native.grid(self._native, ()).rstrip()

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


def board_by_length(
    board: Board | SupportsIndex | None, queens: Squares, blocked: Squares
) -> Callable[[int], _native.Board]:
    """A function from a placement's length, which is the default size, to the board that it is meant for."""
    return lambda n: as_board(n if board is None else board, queens, blocked)._native


def shown(board: Board, placements: Iterable[Placement]) -> str | None:
    """What a notebook shows unasked. On `None` it prints the `repr`."""
    return _native.svg(board._native, placements) if board.n <= MAX_SHOWN_SIZE else None
