"""The keywords that say how an operation runs."""

import logging
import os
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Literal, Protocol, SupportsIndex, TypeAlias

from . import _native

# The library's notices. Without a handler, `logging` would print them in a program that never asked.
_LOGGER = logging.getLogger("nqueens")
_LOGGER.addHandler(logging.NullHandler())


class Event(Protocol):
    """Such as `threading.Event` or `multiprocessing.Event`."""

    def is_set(self) -> bool: ...


Method: TypeAlias = Literal["auto", "scan", "bitmask", "candidates", "recursive"]
Join: TypeAlias = Literal["auto", "lists", "tables"]
Backend: TypeAlias = Literal["cpu", "gpu"]
Path: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]
Progress: TypeAlias = Callable[[float], object]
TimeLimit: TypeAlias = float | timedelta


def start(
    method: Method = "auto",
    time_limit: TimeLimit | None = None,
    memory_limit: int | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
    threads: int | None = None,
    checkpoint: Path | None = None,
    backend: Backend | None = None,
    devices: Iterable[SupportsIndex] | None = None,
    plan: int | None = None,
    join: Join = "auto",
) -> _native.Call:
    """Check the keywords and start the clock."""
    return _native.Call(
        method=method,
        time_limit=time_limit.total_seconds() if isinstance(time_limit, timedelta) else time_limit,
        memory_limit=memory_limit,
        progress=progress,
        cancel=cancel,
        log=_LOGGER.warning,
        threads=threads,
        checkpoint=None if checkpoint is None else os.fsdecode(checkpoint),
        backend=backend,
        devices=devices,
        plan=plan,
        join=join,
    )
