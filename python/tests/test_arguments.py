import itertools
from functools import partial

import pytest

import nqueens
from nqueens import Board, UnsupportedError

BAD_BOARDS = [
    (-1, {}, ValueError, "n is out of range: -1"),
    (2**32 + 8, {}, ValueError, "n is out of range"),
    (10**30, {}, ValueError, "n is out of range"),
    (10**8 + 1, {}, ValueError, "largest board"),
    (8.0, {}, TypeError, "n must be an integer, not float"),
    ("8", {}, TypeError, "n must be an integer, not str"),
    (8, {"queens": [(8, 0)]}, ValueError, "8,0 is off the 8 x 8 board"),
    (8, {"queens": [(0, -1)]}, ValueError, "column is out of range: -1"),
    (8, {"queens": (3, 3)}, TypeError, "each square of queens must be a .row, column. pair, not int"),
    (8, {"queens": {3: 3}}, TypeError, "pair, not int"),
    (8, {"queens": 3}, TypeError, "queens must be iterable"),
    (8, {"blocked": [(1, 2, 3)]}, ValueError, "in blocked is not a .row, column. pair"),
    (8, {"blocked": [itertools.count()]}, ValueError, "pair"),
    (8, {"blocked": [(1.0, 2)]}, TypeError, "row must be an integer"),
]

BAD_OPTIONS = [
    ({"threads": -1}, ValueError, "threads"),
    ({"threads": "2"}, TypeError, "threads"),
    ({"method": "magic"}, ValueError, "choose from auto"),
    ({"method": 1}, TypeError, "method"),
    ({"time_limit": -1}, ValueError, "time_limit"),
    ({"time_limit": float("nan")}, ValueError, "time_limit"),
    ({"time_limit": "1"}, TypeError, "time_limit"),
    ({"memory_limit": -1}, ValueError, "memory_limit"),
    ({"progress": True}, TypeError, "progress"),
    ({"cancel": True}, TypeError, "cancel"),
]

SEARCHES = [nqueens.count, nqueens.solutions, nqueens.find]
BY_COUNTING = [nqueens.sample, nqueens.count_per_square, nqueens.count_symmetric]


@pytest.mark.parametrize(
    "call", [*SEARCHES, *BY_COUNTING, Board, partial(nqueens.check, [0]), partial(nqueens.position, [0])]
)
@pytest.mark.parametrize(("n", "rules", "error", "text"), BAD_BOARDS)
def test_bad_boards(call, n, rules, error, text):
    with pytest.raises(error, match=text):
        call(n, **rules)


@pytest.mark.parametrize("call", [*SEARCHES, nqueens.count_fundamental])
@pytest.mark.parametrize(("options", "error", "text"), BAD_OPTIONS)
def test_bad_options(call, options, error, text):
    with pytest.raises(error, match=text):
        call(8, **options)


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (lambda: Board(8, excluded_sums=[15]), ValueError, "off the 8 x 8 board"),
        (lambda: Board(8, excluded_differences=[-8]), ValueError, "off the 8 x 8 board"),
        (lambda: nqueens.count(1000), ValueError, "1000"),
        (lambda: nqueens.solutions(1000), ValueError, "1000"),
        (lambda: nqueens.count(8, backend="tpu"), ValueError, "choose from cpu"),
        (lambda: nqueens.count(8, backend="cpu", devices=[0]), ValueError, "only the gpu"),
        (lambda: nqueens.count(8, devices=[]), ValueError, "no device"),
        (lambda: nqueens.count(8, devices=0), TypeError, "devices must be iterable"),
        (lambda: nqueens.count(8, checkpoint=1), TypeError, "PathLike"),
        (lambda: nqueens.count(8, queens=[(0, 0)], backend="gpu"), UnsupportedError, "GPU"),
        (lambda: nqueens.count(8, method="scan", backend="gpu"), UnsupportedError, "scan|GPU"),
        (lambda: nqueens.count_fundamental(Board(8, blocked=[(0, 0)])), UnsupportedError, "plain"),
        (lambda: nqueens.solutions(8, blocked=[(0, 0)], fundamental=True), UnsupportedError, "plain"),
        (lambda: nqueens.solutions(8).batches(0), ValueError, "at least 1"),
        (lambda: nqueens.solutions(8).batches(1.5), TypeError, "integer"),
        (lambda: nqueens.find(10**6, queens=[(0, 0)], memory_limit=1), MemoryError, "memory"),
        (lambda: nqueens.check(None), TypeError, "placement must be iterable"),
        (lambda: nqueens.check([1, "3"]), TypeError, "row must be an integer"),
        (lambda: nqueens.find(8, seed=-1), ValueError, "seed is out of range: -1"),
        (lambda: nqueens.find(8, seed=1, method="scan"), UnsupportedError, "seed"),
        (lambda: nqueens.sample(8, seed=2**64), ValueError, "seed is out of range"),
        (lambda: nqueens.sample(8, seed=1.5), TypeError, "seed must be an integer, not float"),
        (lambda: nqueens.sample(8, -1), ValueError, "count is out of range"),
        (lambda: nqueens.sample(24, 2**62), MemoryError, "memory"),
        (lambda: nqueens.solutions(8, skip=-1), ValueError, "skip is out of range"),
        (lambda: nqueens.solutions(8, skip=2**128), ValueError, "skip is out of range"),
        (lambda: nqueens.position([1, 3, 1, 2]), ValueError, "share a row"),
        (lambda: nqueens.position([1, -3, 0, 2]), ValueError, "-3,1 is off the board"),
        (lambda: nqueens.count_symmetric(33), ValueError, "33"),
        (lambda: nqueens.draw(3, nqueens.find(3)), TypeError, "placements must be iterable"),
        (lambda: nqueens.draw(4, [[1, 3, 0, 2, None]]), ValueError, "more than the board's 4 columns"),
        (lambda: nqueens.draw(8, [(3, 3), (4, 1)]), ValueError, "may be squares"),
        (lambda: nqueens.draw(4, [[1, 3, 0, -2]]), ValueError, "on the board"),
        (lambda: nqueens.draw(4, itertools.repeat([1, 3, 0, 2])), ValueError, "at most"),
    ],
)
def test_other_refusals(call, error, text):
    with pytest.raises(error, match=text):
        call()


def test_what_an_argument_raises_passes_through():
    with pytest.raises(ZeroDivisionError):
        nqueens.count(8, queens=((1 // row, 0) for row in [0]))
