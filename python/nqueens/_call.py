"""The keywords that say how an operation runs."""

import os
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Literal, Protocol, SupportsIndex, TypeAlias

from . import _native


class Event(Protocol):
    """Such as `threading.Event` or `multiprocessing.Event`."""

    def is_set(self) -> bool: ...


Method: TypeAlias = Literal["auto", "scan", "bitmask", "candidates", "recursive"]
Backend: TypeAlias = Literal["cpu", "gpu"]
Path: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]
Progress: TypeAlias = Callable[[float], object]
TimeLimit: TypeAlias = float | timedelta


def start(
    method: Method,
    time_limit: TimeLimit | None,
    memory_limit: int | None,
    progress: Progress | None,
    cancel: Event | None,
    threads: int | None = None,
    checkpoint: Path | None = None,
    backend: Backend | None = None,
    devices: Iterable[SupportsIndex] | None = None,
) -> _native.Call:
    """Check the keywords and start the clock."""
    return _native.Call(
        method=method,
        time_limit=time_limit.total_seconds() if isinstance(time_limit, timedelta) else time_limit,
        memory_limit=memory_limit,
        progress=progress,
        cancel=cancel,
        threads=threads,
        checkpoint=None if checkpoint is None else os.fsdecode(checkpoint),
        backend=backend,
        devices=devices,
    )
