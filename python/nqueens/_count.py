"""Counting, and the devices that can count."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import SupportsIndex

from . import _native
from ._board import Board, Squares, as_board
from ._call import Backend, Event, Join, Method, Path, Progress, TimeLimit, start


def count(
    board: Board | SupportsIndex,
    /,
    *,
    queens: Squares = (),
    blocked: Squares = (),
    threads: int | None = None,
    method: Method = "auto",
    time_limit: TimeLimit | None = None,
    memory_limit: int | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
    checkpoint: Path | None = None,
    backend: Backend | None = None,
    devices: Iterable[SupportsIndex] | None = None,
    plan: int | None = None,
    join: Join = "auto",
) -> int:
    """Count the solutions of a `Board`, or of the board of size n. `help(nqueens)` has the keywords.

    >>> count(8), count(8, queens=[(3, 3), (4, 1)])
    (92, 2)
    """
    call = start(
        method, time_limit, memory_limit, progress, cancel, threads, checkpoint, backend, devices, plan, join
    )
    return _native.count(as_board(board, queens, blocked)._native, call)


@dataclass(frozen=True, kw_only=True)
class Fundamental:
    """A plain board's solutions, by symmetry."""

    total: int
    """All solutions."""
    fundamental: int
    """Solutions that differ by more than a rotation or reflection."""
    half_turn: int
    """Solutions that a half turn leaves as they are."""
    quarter_turn: int
    """Solutions that a quarter turn leaves as they are."""


def as_fundamental(total: int, fundamental: int, half_turn: int, quarter_turn: int) -> Fundamental:
    return Fundamental(total=total, fundamental=fundamental, half_turn=half_turn, quarter_turn=quarter_turn)


def count_fundamental(
    board: Board | SupportsIndex,
    /,
    *,
    threads: int | None = None,
    method: Method = "auto",
    time_limit: TimeLimit | None = None,
    memory_limit: int | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
    checkpoint: Path | None = None,
    backend: Backend | None = None,
    devices: Iterable[SupportsIndex] | None = None,
    plan: int | None = None,
    join: Join = "auto",
) -> Fundamental:
    """Count the solutions of a plain board, up to rotation and reflection.

    >>> count_fundamental(8)
    Fundamental(total=92, fundamental=12, half_turn=4, quarter_turn=0)
    """
    call = start(
        method, time_limit, memory_limit, progress, cancel, threads, checkpoint, backend, devices, plan, join
    )
    return as_fundamental(*_native.count_fundamental(as_board(board)._native, call))


@dataclass(frozen=True, kw_only=True)
class Symmetric:
    """A board's symmetric solutions."""

    half_turn: int
    """Solutions that a half turn leaves as they are, those of `quarter_turn` included."""
    quarter_turn: int
    """Solutions that a quarter turn leaves as they are."""


def count_symmetric(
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
) -> Symmetric:
    """Count the symmetric solutions alone, which is far quicker than counting all. n is at most 32.

    >>> count_symmetric(12)
    Symmetric(half_turn=80, quarter_turn=8)
    """
    call = start("auto", time_limit, memory_limit, progress, cancel, threads)
    half_turn, quarter_turn = _native.count_symmetric(as_board(board, queens, blocked)._native, call)
    return Symmetric(half_turn=half_turn, quarter_turn=quarter_turn)


@dataclass(frozen=True, kw_only=True)
class Device:
    """An OpenCL device, as its driver describes it."""

    index: int
    """What the `devices` keyword takes."""
    kind: str
    """One of "gpu", "cpu" and "other"."""
    name: str
    platform: str
    driver: str
    memory: int
    """In bytes."""
    unusable: str | None = None
    """Why it cannot count, such as "has no compiler", or `None` if it can."""


def devices() -> list[Device]:
    """List the OpenCL devices, GPUs first. Without OpenCL the list is empty."""
    return [
        Device(
            index=index, kind=kind, name=name, platform=platform, driver=driver, memory=memory, unusable=why
        )
        for index, kind, name, platform, driver, memory, why in _native.devices()
    ]
