"""The names, keywords and classes of release 0.1.0. The tables are frozen: an edit of one breaks users."""

import inspect

import pytest

import nqueens

RULES = "queens=(), blocked=()"
CONTROL = "threads=None, method='auto', time_limit=None, memory_limit=None, progress=None, cancel=None"
LONG = "checkpoint=None, backend=None, devices=None"

SIGNATURES = {
    "Board": f"n, *, {RULES}, excluded_sums=(), excluded_differences=()",
    "Device": "*, index, kind, name, platform, driver, memory",
    "Fundamental": "*, total, fundamental, half_turn, quarter_turn",
    "Picture": "*, svg",
    "Solutions.batches": "self, size=65536",
    "Verdict": "*, violation=None, squares=(), message='a solution'",
    "check": f"placement, /, board=None, *, {RULES}",
    "count": f"board, /, *, {RULES}, {CONTROL}, {LONG}",
    "count_fundamental": f"board, /, *, {CONTROL}, {LONG}",
    "devices": "",
    "draw": "board, /, placements=()",
    "find": f"board, /, *, {RULES}, {CONTROL}",
    "solutions": f"board, /, *, {RULES}, fundamental=False, {CONTROL}",
}

BASES = {
    "CancelledError": "Error",
    "DeviceError": "Error",
    "Error": "Exception",
    "JournalError": "Error",
    "MismatchError": "Error",
    "NoDeviceError": "DeviceError",
    "Solution": "tuple",
    "Solutions": "object",
    "TimeLimitError": "Error TimeoutError",
    "UnsupportedError": "Error ValueError",
}

ATTRIBUTES = {
    "nqueens": "__version__",
    "Board(4)": "n queens blocked excluded_sums excluded_differences _repr_svg_",
    "Device(index=0, kind='', name='', platform='', driver='', memory=0)": (
        "index kind name platform driver memory"
    ),
    "check([0])": "violation squares message __bool__",
    "count_fundamental(4)": "total fundamental half_turn quarter_turn",
    "draw(4)": "svg _repr_svg_",
    "find(4)": "_repr_svg_",
    "solutions(4)": "batches close __iter__ __next__ __enter__ __exit__",
}


def evaluate(expression):
    return eval(expression, {"nqueens": nqueens, **vars(nqueens)})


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
