"""The names, keywords and classes of release 0.1.0. A change that needs an edit here breaks users."""

import inspect
from pathlib import Path

import pytest

import nqueens

JOURNAL = Path(__file__).parents[2] / "tests" / "data" / "plan-2.journal"

RULES = "queens=(), blocked=()"
CONTROL = "threads=None, time_limit=None, progress=None, cancel=None"
LIMITS = f"{CONTROL}, memory_limit=None"
SEARCH = f"{LIMITS}, method='auto'"
DEVICES = "backend=None, devices=None"
LONG = f"checkpoint=None, {DEVICES}"

SIGNATURES = {
    "Board": f"n, *, {RULES}, excluded_sums=(), excluded_differences=()",
    "Board.from_text": "text, /, form=None, *, one_based=False, per_row=False",
    "Board.to_text": "self",
    "Device": "*, index, kind, name, platform, driver, memory, unusable=None",
    "Fundamental": "*, total, fundamental, half_turn, quarter_turn",
    "Picture": "*, svg",
    "Plan": "n, version=1",
    "Plan.count": f"self, units, /, *, {LIMITS}, {LONG}",
    "Plan.count_shard": f"self, index, shards, *, {LIMITS}, {LONG}",
    "Plan.count_to_text": f"self, units, /, *, {LIMITS}, {DEVICES}",
    "Plan.extend_journal": "self, path, text",
    "Plan.for_journal": "n, path",
    "Plan.shard_units": "self, index, shards",
    "Rerun": "*, index, shards, journal",
    "Solutions.batches": "self, size=65536",
    "Verdict": "*, violation=None, squares=(), message='a solution'",
    "check": f"placement, /, board=None, *, {RULES}",
    "count": f"board, /, *, {RULES}, {SEARCH}, {LONG}, plan=None",
    "count_fundamental": f"board, /, *, {SEARCH}, {LONG}, plan=None",
    "count_per_square": f"board, /, *, {RULES}, {LIMITS}",
    "count_symmetric": f"board, /, *, {RULES}, {LIMITS}",
    "devices": "",
    "draw": "board, /, placements=()",
    "find": f"board, /, *, {RULES}, seed=None, {SEARCH}",
    "grid": "placement, /, board=None",
    "merge": f"journals, /, *, plan=None, fundamental=False, {CONTROL}",
    "position": f"solution, /, board=None, *, {RULES}, {LIMITS}",
    "sample": f"board, /, count=1, *, seed=None, {RULES}, {LIMITS}",
    "solutions": f"board, /, *, {RULES}, fundamental=False, skip=0, {SEARCH}",
}

BASES = {
    "CancelledError": "Error",
    "DeviceError": "Error",
    "Error": "Exception",
    "JournalError": "Error",
    "Ledger": "object",
    "MismatchError": "Error",
    "NoDeviceError": "DeviceError",
    "Solution": "tuple",
    "Solutions": "object",
    "SquareCounts": "object",
    "Symmetric": "object",
    "TextWarning": "UserWarning",
    "TimeLimitError": "Error TimeoutError",
    "UnsupportedError": "Error ValueError",
}

ATTRIBUTES = {
    "nqueens": "__version__",
    "Board(4)": "n queens blocked excluded_sums excluded_differences _repr_svg_",
    "Device(index=0, kind='', name='', platform='', driver='', memory=0)": (
        "index kind name platform driver memory unusable"
    ),
    "Plan(4)": "n version units",
    "Rerun(index=0, shards=1, journal=None)": "index shards journal",
    "check([0])": "violation squares message __bool__",
    "count_fundamental(4)": "total fundamental half_turn quarter_turn",
    "count_per_square(4)": "total rows svg _repr_svg_",
    "count_symmetric(4)": "half_turn quarter_turn",
    "draw(4)": "svg _repr_svg_",
    "find(4)": "_repr_svg_",
    "merge(JOURNAL)": "plan total classes recorded missing reruns",
    "solutions(4)": "batches close __iter__ __next__ __enter__ __exit__",
}


def evaluate(expression):
    return eval(expression, {"nqueens": nqueens, "JOURNAL": JOURNAL, **vars(nqueens)})


def require_calls_to_work(function, released):
    """Each released argument reaches the same parameter, by place and by name, and has the same default."""
    old = inspect.signature(eval(f"lambda {released}: None")).parameters.values()
    new = inspect.signature(function)
    places = [parameter.name for parameter in old if parameter.kind != parameter.KEYWORD_ONLY]
    required = [parameter for parameter in old if parameter.default is parameter.empty]
    new.bind(
        *(parameter.name for parameter in required if parameter.name in places),
        **{parameter.name: None for parameter in required if parameter.name not in places},
    )
    by_place = new.bind_partial(*places).arguments
    for parameter in old:
        if parameter.kind != parameter.POSITIONAL_ONLY:
            assert parameter.name in new.bind_partial(**{parameter.name: None}).arguments
            assert parameter.name not in places or by_place.get(parameter.name) == parameter.name
            assert parameter.default in (parameter.empty, new.parameters[parameter.name].default)


def test_a_star_import_gives_the_released_names():
    assert {name.split(".")[0] for name in [*SIGNATURES, *BASES]} <= set(nqueens.__all__)


@pytest.mark.parametrize("name", SIGNATURES)
def test_released_calls_work(name):
    require_calls_to_work(evaluate(name), SIGNATURES[name])


@pytest.mark.parametrize("name", BASES)
def test_classes_keep_their_bases(name):
    assert all(issubclass(evaluate(name), evaluate(base)) for base in BASES[name].split())


@pytest.mark.parametrize("expression", ATTRIBUTES)
def test_objects_keep_their_attributes(expression):
    assert set(ATTRIBUTES[expression].split()) <= set(dir(evaluate(expression)))


@pytest.mark.parametrize(
    "changed",
    [
        "a, /, b=1",
        "a, /, b=1, *, renamed=2",
        "a, /, b=1, *, c=3",
        "a, /, b=1, *, c",
        "a, /, *, b=1, c=2",
        "a, b=1, /, *, c=2",
        "a, /, inserted=0, b=1, *, c=2",
        "a, /, b=1, *, c=2, required",
    ],
)
def test_a_breaking_change_is_noticed(changed):
    released = "a, /, b=1, *, c=2"
    require_calls_to_work(lambda renamed, /, b=1, c=2, *, added=3: None, released)
    with pytest.raises((AssertionError, TypeError)):
        require_calls_to_work(eval(f"lambda {changed}: None"), released)
