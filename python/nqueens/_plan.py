"""A plain board's count in parts, for many processes or machines."""

import os
from collections.abc import Iterable
from typing import SupportsIndex, final

from . import _native
from ._call import Backend, Event, Join, Path, Progress, TimeLimit, start


@final
class Plan:
    """The units of a plain board's count. They depend on `n` and `version` alone, and add up to the count.

    Plan 2 is faster, on large even boards by far. Plan 1 is the default so that counts begun with it
    can go on. A plan never changes, and its pickle is small. `help(nqueens)` has its methods' keywords.

    >>> plan = Plan(14, version=2)
    >>> sum(plan.count_shard(index, 3) for index in range(3))
    365596
    """

    __slots__ = ("_native",)

    def __init__(self, n: SupportsIndex, version: SupportsIndex = 1) -> None:
        self._native = _native.Plan(n, version, None)

    @classmethod
    def for_journal(cls, n: SupportsIndex, path: Path) -> "Plan":
        """The plan for shards or ranges with this checkpoint: the journal's own, or plan 1 if it is new."""
        plan = cls.__new__(cls)
        plan._native = _native.Plan(n, None, os.fsdecode(path))
        return plan

    @property
    def n(self) -> int:
        """The board's size."""
        return self._native.n

    @property
    def version(self) -> int:
        """Which definition of the units it follows."""
        return self._native.version

    @property
    def units(self) -> range:
        """The numbers of all its units."""
        return range(self._native.units)

    def count(
        self,
        units: range,
        /,
        *,
        threads: int | None = None,
        time_limit: TimeLimit | None = None,
        memory_limit: int | None = None,
        progress: Progress | None = None,
        cancel: Event | None = None,
        checkpoint: Path | None = None,
        backend: Backend | None = None,
        devices: Iterable[SupportsIndex] | None = None,
        join: Join = "auto",
    ) -> int:
        """Add up the subtotals of a range of units, such as `plan.units[:100]`."""
        if not isinstance(units, range):
            raise TypeError(f"units must be a range, not {type(units).__name__}")
        if units.step != 1:
            raise ValueError(f"the range must have a step of 1, not {units.step}; shards spread the work")
        call = start(
            "auto",
            time_limit,
            memory_limit,
            progress,
            cancel,
            threads,
            checkpoint,
            backend,
            devices,
            join=join,
        )
        return self._native.count(units.start, units.stop, call)

    def count_shard(
        self,
        index: SupportsIndex,
        shards: SupportsIndex,
        *,
        threads: int | None = None,
        time_limit: TimeLimit | None = None,
        memory_limit: int | None = None,
        progress: Progress | None = None,
        cancel: Event | None = None,
        checkpoint: Path | None = None,
        backend: Backend | None = None,
        devices: Iterable[SupportsIndex] | None = None,
        join: Join = "auto",
    ) -> int:
        """Add up the subtotals of shard `index`, from 0, of so many `shards` that take about as long."""
        call = start(
            "auto",
            time_limit,
            memory_limit,
            progress,
            cancel,
            threads,
            checkpoint,
            backend,
            devices,
            join=join,
        )
        return self._native.count_shard(index, shards, call)

    def shard_units(self, index: SupportsIndex, shards: SupportsIndex) -> list[int]:
        """List a shard's units, in rising order."""
        return self._native.shard_units(index, shards, start())

    def count_to_text(
        self,
        units: Iterable[SupportsIndex],
        /,
        *,
        threads: int | None = None,
        time_limit: TimeLimit | None = None,
        memory_limit: int | None = None,
        progress: Progress | None = None,
        cancel: Event | None = None,
        backend: Backend | None = None,
        devices: Iterable[SupportsIndex] | None = None,
        join: Join = "auto",
    ) -> str:
        """Count `units`, which must rise, and return the text of a journal that holds them.

        Give it a whole shard's units: neighbours in plan 2 share work, which separate calls repeat.
        """
        call = start(
            "auto", time_limit, memory_limit, progress, cancel, threads, None, backend, devices, join=join
        )
        return self._native.count_to_text(units, call)

    def extend_journal(self, path: Path, text: str) -> int:
        """Add the records of `count_to_text` to a journal, which it makes if need be. Return how many.

        It passes over a unit that is there already. If their subtotals differ, it adds nothing and
        raises `MismatchError`.
        """
        return self._native.extend_journal(os.fsdecode(path), text, start())

    def __eq__(self, other: object) -> bool:
        return self.__reduce__() == other.__reduce__() if isinstance(other, Plan) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.n, self.version))

    def __reduce__(self) -> tuple[type["Plan"], tuple[int, int]]:
        return Plan, (self.n, self.version)

    def __repr__(self) -> str:
        return f"Plan({self.n}, version={self.version})"
