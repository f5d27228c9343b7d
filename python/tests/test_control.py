"""Stopping, threads and processes. Each endless call would run for minutes at least."""

import collections
import functools
import multiprocessing
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

import nqueens

PLAN = nqueens.Plan(24, version=2)
ENDLESS = {
    "count": functools.partial(nqueens.count, 24),
    "classic count": functools.partial(nqueens.count, 24, method="bitmask"),
    "constrained count": functools.partial(nqueens.count, 26, blocked=[(1, 2)]),
    "fundamental": functools.partial(nqueens.count_fundamental, 24),
    "symmetric": functools.partial(nqueens.count_symmetric, 32),
    "per square": functools.partial(nqueens.count_per_square, 24),
    "sample": functools.partial(nqueens.sample, 24),
    "skip": functools.partial(nqueens.solutions, 24, skip=10**14),
    "position": functools.partial(nqueens.position, [*range(22, -1, -2), *range(23, 0, -2)]),
    "range": lambda **options: PLAN.count(PLAN.units, **options),
    "shard": functools.partial(PLAN.count_shard, 0, 2),
    "text": functools.partial(PLAN.count_to_text, PLAN.units),
    "find": functools.partial(nqueens.find, 64, method="bitmask"),
    "tuples": lambda **options: collections.deque(nqueens.solutions(22, **options), 0),
    "batches": lambda **options: collections.deque(nqueens.solutions(22, **options).batches(), 0),
}
endless = pytest.mark.parametrize("call", ENDLESS.values(), ids=ENDLESS)


class Enough(Exception):
    pass


def enough(_):
    raise Enough


@endless
@pytest.mark.usefixtures("posix")
def test_ctrl_c_interrupts_and_all_works_afterwards(call):
    timer = threading.Timer(0.3, signal.pthread_kill, [threading.main_thread().ident, signal.SIGINT])
    # A shell starts its background jobs with this signal ignored.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt) as raised:
            timer.start()
            call(time_limit=30)
    finally:
        timer.cancel()
        timer.join()
        signal.signal(signal.SIGINT, previous)
    assert raised.value.__context__ is None
    assert nqueens.count(10) == 724


@endless
def test_a_time_limit_stops(call):
    with pytest.raises(TimeoutError):
        call(time_limit=timedelta(milliseconds=50))


@endless
def test_what_progress_raises_propagates(call):
    with pytest.raises(Enough):
        call(progress=enough, time_limit=30)


@endless
def test_another_thread_cancels(call):
    running, cancel = threading.Event(), threading.Event()
    with ThreadPoolExecutor() as pool:
        result = pool.submit(call, progress=lambda _: running.set(), cancel=cancel, time_limit=30)
        running.wait(30)
        cancel.set()
        assert isinstance(result.exception(), nqueens.CancelledError)


def test_the_gil_is_released():
    # The library holds the GIL only for its reports, so this thread runs far more often than they come.
    turns, reports, cancel = [], [], threading.Event()
    with ThreadPoolExecutor() as pool:
        result = pool.submit(nqueens.count, 24, threads=1, cancel=cancel, progress=reports.append)
        while len(reports) < 8 and not result.done():
            turns.append(len(reports))
            time.sleep(0.001)
        cancel.set()
    assert isinstance(result.exception(), nqueens.CancelledError)
    assert max(collections.Counter(turn for turn in turns if turn > 0).values()) > 3


def test_what_the_last_report_raises_propagates():
    with pytest.raises(Enough):
        nqueens.count(4, progress=enough)


@pytest.mark.parametrize("count", [nqueens.count, nqueens.count_fundamental])
def test_progress_rises_to_one_on_the_calling_thread(count):
    reports = []
    count(17, progress=lambda fraction: reports.append((fraction, threading.get_ident())) or True)
    assert reports == sorted(reports)
    assert reports[-1][0] == 1
    assert {thread for _, thread in reports} == {threading.get_ident()}


def test_a_call_that_is_stopped_beforehand_does_not_start():
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(nqueens.CancelledError):
        nqueens.count(4, cancel=cancel)
    with pytest.raises(nqueens.TimeLimitError):
        nqueens.find(4, time_limit=0)


@pytest.mark.parametrize("limit", [float("inf"), 1e19, timedelta.max])
def test_a_far_time_limit_is_none(limit):
    assert nqueens.count(8, time_limit=limit) == 92


@pytest.mark.usefixtures("posix")
@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
def test_fork_while_another_thread_counts(counts):
    running, cancel = threading.Event(), threading.Event()
    count = functools.partial(nqueens.count, threads=2)
    with ThreadPoolExecutor() as threads:
        threads.submit(count, 24, progress=lambda _: running.set(), cancel=cancel)
        try:
            assert running.wait(30)
            with multiprocessing.get_context("fork").Pool(2) as pool:
                totals = pool.map_async(count, [15, nqueens.Board(16)]).get(60)
                with pytest.raises(nqueens.TimeLimitError):
                    pool.apply_async(count, [24], {"time_limit": 0.05}).get(60)
        finally:
            cancel.set()
    assert totals == [counts[15][0], counts[16][0]]


@pytest.mark.parametrize("progress", ["None", "lambda _: time.sleep(0.2)"])
def test_python_exits_quietly_under_a_counting_daemon_thread(progress):
    script = f"""
import threading, time, nqueens

class SlowExit:
    def __del__(self, sleep=time.sleep):
        sleep(0.4)

time.slow_exit = SlowExit()
threading.Thread(target=nqueens.count, args=[24], kwargs={{"progress": {progress}}}, daemon=True).start()
time.sleep(0.2)
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60, check=False)
    assert (ended.returncode, ended.stderr) == (0, b"")
