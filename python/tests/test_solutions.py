import gc
import itertools
import weakref

import numpy as np
import pytest

import nqueens


def test_it_is_a_lazy_iterator_of_tuples():
    solutions = nqueens.solutions(24)
    assert iter(solutions) is solutions
    first, second = itertools.islice(solutions, 2)
    assert type(first) is tuple
    assert first < second
    assert nqueens.check(first)


@pytest.mark.parametrize("size", [1, 7, 14200, 5000, 10**30])
def test_batches_hold_every_solution_in_order(size):
    expected = list(nqueens.solutions(12, method="bitmask"))
    batches = list(nqueens.solutions(12).batches(size))
    assert {len(batch) for batch in batches[:-1]} <= {size}
    assert np.array_equal(np.concatenate(batches), expected)


def test_numpy_shares_a_batch_that_outlives_its_iterator():
    with nqueens.solutions(8) as solutions:
        batch = next(solutions.batches())
    array = np.asarray(batch)
    assert (array.shape, array.dtype, array.flags.aligned) == ((92, 8), np.uint32, True)
    array[1, 2] = 99
    assert batch[1, 2] == 99


def test_tuples_and_batches_share_a_position():
    solutions = nqueens.solutions(8)
    mixed = [next(solutions), *map(tuple, next(solutions.batches(10)).tolist()), *solutions]
    assert mixed == list(nqueens.solutions(8))
    assert list(solutions) == list(solutions.batches()) == []


def test_no_solutions_make_no_batch():
    assert list(nqueens.solutions(3).batches()) == []


def test_a_closed_iterator_has_ended():
    with nqueens.solutions(8) as solutions:
        next(solutions)
    assert list(solutions) == []


@pytest.mark.parametrize("batched", [False, True])
def test_exceptions_lose_no_solution(batched):
    class EverySeventh:
        calls = itertools.count(1)

        def is_set(self):
            return next(self.calls) % 7 == 0

    solutions = nqueens.solutions(11, cancel=EverySeventh())
    source = solutions.batches(1000) if batched else solutions
    found, stops = [], 0
    while True:
        try:
            for item in source:
                found += map(tuple, item.tolist()) if batched else [item]
            break
        except nqueens.CancelledError:
            stops += 1
    assert stops
    assert found == list(nqueens.solutions(11))


def test_the_time_limit_covers_the_whole_iteration():
    with pytest.raises(nqueens.TimeLimitError):
        for _ in nqueens.solutions(20, time_limit=0.2):
            pass


def test_a_batch_that_runs_out_of_time_is_handed_over():
    batches = nqueens.solutions(18, time_limit=1, method="bitmask").batches(10**9)
    assert tuple(np.asarray(next(batches))[0]) == next(nqueens.solutions(18))
    with pytest.raises(nqueens.TimeLimitError):
        next(batches)


def test_a_callback_cannot_enter_its_own_iterator():
    solutions = nqueens.solutions(8, progress=lambda _: next(solutions))
    with pytest.raises(ValueError, match="already running"):
        list(solutions)


def test_a_callback_cannot_fake_the_end():
    with pytest.raises(RuntimeError, match="StopIteration"):
        list(nqueens.solutions(8, progress=lambda _: next(iter([]))))


def test_a_cycle_through_the_callback_is_collected():
    class Owner:
        def __init__(self):
            self.solutions = nqueens.solutions(8, progress=self.report)

        def report(self, fraction):
            pass

    owner = weakref.ref(Owner())
    gc.collect()
    assert owner() is None
