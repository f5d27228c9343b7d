from collections.abc import Callable, Iterable
from typing import SupportsIndex, final

from typing_extensions import Self, disjoint_base

__all__ = [
    "VERSION",
    "Board",
    "Call",
    "Cursor",
    "check",
    "count",
    "count_fundamental",
    "devices",
    "find",
    "svg",
]

VERSION: str

@final
class Board:
    def __new__(
        cls,
        n: SupportsIndex,
        queens: Iterable[Iterable[SupportsIndex]],
        blocked: Iterable[Iterable[SupportsIndex]],
        sums: Iterable[SupportsIndex],
        differences: Iterable[SupportsIndex],
    ) -> Self: ...
    @property
    def n(self) -> int: ...
    @property
    def queens(self) -> list[tuple[int, int]]: ...
    @property
    def blocked(self) -> list[tuple[int, int]]: ...
    @property
    def sums(self) -> list[int]: ...
    @property
    def differences(self) -> list[int]: ...

@final
class Call:
    def __new__(
        cls,
        *,
        method: str,
        time_limit: float | None,
        memory_limit: int | None,
        progress: Callable[[float], object] | None,
        cancel: object,
        threads: int | None = None,
        checkpoint: str | None = None,
        backend: str | None = None,
        devices: Iterable[SupportsIndex] | None = None,
    ) -> Self: ...

@disjoint_base
class Cursor:
    def __new__(cls, board: Board, fundamental: bool, call: Call) -> Self: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> tuple[int, ...]: ...
    def _batch(self, most: int) -> tuple[bytearray, int, int] | None: ...
    def close(self) -> None: ...

def count(board: Board, call: Call) -> int: ...
def count_fundamental(board: Board, call: Call) -> tuple[int, int, int, int]: ...
def find(board: Board, call: Call) -> bytearray | None: ...
def check(
    placement: Iterable[SupportsIndex], board_of: Callable[[int], Board]
) -> tuple[str, list[tuple[SupportsIndex, int]], str] | None: ...
def svg(board: Board, placements: Iterable[Iterable[SupportsIndex]]) -> str: ...
def devices() -> list[tuple[int, str, str, str, str, int]]: ...
