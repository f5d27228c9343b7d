"""Adding up the journals of a long count."""

import os
import pathlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import starmap

from . import _native
from ._call import Event, Path, Progress, TimeLimit, start
from ._count import Fundamental, as_fundamental
from ._plan import Plan


@dataclass(frozen=True, kw_only=True)
class Rerun:
    """A call of `Plan.count_shard` that supplies missing units."""

    index: int
    shards: int
    journal: pathlib.Path | None
    """The checkpoint to resume, if the shard has one among those that were merged."""


@dataclass(frozen=True, kw_only=True)
class Ledger:
    """What `merge` returns. Where journals follow both plans, it describes the more complete one."""

    plan: Plan
    total: int | None
    """The count, or `None` while units are missing."""
    classes: Fundamental | None
    """The count by symmetry, if `merge` was asked for it and has a total."""
    recorded: int
    """How many different units are there."""
    missing: tuple[range, ...] = field(repr=False)
    """The units that are not there, rising."""
    reruns: tuple[Rerun, ...] = field(repr=False)
    """The shards that complete the count, all of one sharding."""


def merge(
    journals: Path | Iterable[Path],
    /,
    *,
    plan: int | None = None,
    fundamental: bool = False,
    threads: int | None = None,
    time_limit: TimeLimit | None = None,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> Ledger:
    """Add up one journal or several of one n, in any order. They may still be growing.

    It never mixes units of two plans, and `plan` keeps to one. It raises `MismatchError` if two subtotals
    of a unit differ, if two plans' totals do, or if a check of divisibility fails. That check counts the
    symmetric solutions, which takes minutes at n = 30. `fundamental` returns them as `classes`.
    """
    call = start("auto", time_limit, None, progress, cancel, threads, plan=plan)
    paths = [journals] if isinstance(journals, str | bytes | os.PathLike) else journals
    merged = _native.merge([os.fsdecode(path) for path in paths], bool(fundamental), call)
    return Ledger(
        plan=Plan(merged.n, merged.version),
        total=merged.total,
        classes=merged.classes and as_fundamental(*merged.classes),
        recorded=merged.recorded,
        missing=tuple(starmap(range, merged.missing)),
        reruns=tuple(
            Rerun(index=index, shards=shards, journal=path) for index, shards, path in merged.reruns
        ),
    )
