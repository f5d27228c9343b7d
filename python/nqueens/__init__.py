"""Counts, lists, completes and checks N-Queens placements.

A solution is a tuple of each column's row, and a square is a (row, column) pair. Both count from 0.
An operation takes a size or a `Board`, and those of these keywords that apply to it:

queens        squares that every solution must have a queen on
blocked       squares that no queen may stand on
threads       the most threads to work on; by default one for each core
method        "auto", or a classic one: "scan", "bitmask", "candidates" or "recursive"
time_limit    seconds or a timedelta, after which it raises `TimeLimitError`
memory_limit  the most bytes of working memory; by default 1 GiB, or half of the cgroup's limit if less
progress      called about ten times a second with the fraction done; what it raises stops the call
cancel        an event, such as `threading.Event`; once set, the call raises `CancelledError`
checkpoint    the path of a journal, from which a plain board's count resumes
backend       "cpu", the default, or "gpu"
devices       the indexes of the OpenCL devices that share a count; it implies "gpu"
plan          the version, 1 or 2, of the `Plan` that a plain board's count follows
join          "auto", or the join that a count must take: "lists" or "tables"

Notices, such as that of a journal's torn record, go to the logger "nqueens".
"""

from ._board import Board
from ._check import Verdict, check
from ._count import Device, Fundamental, Symmetric, count, count_fundamental, count_symmetric, devices
from ._errors import (
    CancelledError,
    DeviceError,
    Error,
    JournalError,
    MismatchError,
    NoDeviceError,
    TextWarning,
    TimeLimitError,
    UnsupportedError,
)
from ._find import Solution, find
from ._merge import Ledger, Rerun, merge
from ._native import VERSION as _VERSION
from ._picture import Picture, draw, grid
from ._plan import Plan
from ._sample import SquareCounts, count_per_square, sample
from ._solutions import Solutions, position, solutions

__version__: str = _VERSION

__all__ = [
    "Board",
    "CancelledError",
    "Device",
    "DeviceError",
    "Error",
    "Fundamental",
    "JournalError",
    "Ledger",
    "MismatchError",
    "NoDeviceError",
    "Picture",
    "Plan",
    "Rerun",
    "Solution",
    "Solutions",
    "SquareCounts",
    "Symmetric",
    "TextWarning",
    "TimeLimitError",
    "UnsupportedError",
    "Verdict",
    "check",
    "count",
    "count_fundamental",
    "count_per_square",
    "count_symmetric",
    "devices",
    "draw",
    "find",
    "grid",
    "merge",
    "position",
    "sample",
    "solutions",
]

# Pickles and tracebacks name the public module, so that the private ones are free to move.
for _name in __all__:
    globals()[_name].__module__ = __name__
