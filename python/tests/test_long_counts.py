"""Plans, shards, journals and merging."""

import itertools
import logging
import os
import signal
import subprocess
import sys
import zlib
from importlib.util import find_spec
from pathlib import Path

import pytest

import nqueens
from nqueens import JournalError, MismatchError, Plan

N = 14
plans = pytest.mark.parametrize("plan", [Plan(N), Plan(N, 2)], ids=repr)


@pytest.fixture
def total(counts):
    return counts[N][0]


@pytest.fixture
def journal(tmp_path):
    return tmp_path / "run.journal"


def test_a_plan_is_a_value():
    plan = Plan(N, version=2)
    assert (plan.n, plan.version, Plan(N).version) == (N, 2, 1)
    assert len({plan, eval(repr(plan)), Plan(N), Plan(N + 1, 2)}) == 3


@plans
def test_ranges_and_shards_add_up(plan, total):
    assert plan.count(plan.units[:3]) + plan.count(plan.units[3:]) == total
    assert sum(plan.count_shard(index, 3) for index in range(3)) == total
    assert sorted(unit for index in range(3) for unit in plan.shard_units(index, 3)) == list(plan.units)


@pytest.mark.parametrize("join", ["lists", "tables"])
def test_a_count_takes_the_join_that_is_asked(join, total, journal):
    assert nqueens.count(N, join=join, checkpoint=journal) == total
    assert {field for field in journal.read_text().split() if field.startswith("join=")} == {f"join={join}"}
    with pytest.raises(ValueError, match="choose from auto, lists, tables"):
        nqueens.count(N, join="magic")


@pytest.mark.parametrize("count", [nqueens.count, nqueens.count_fundamental])
@pytest.mark.parametrize(("asked", "version"), [(None, 2), (1, 1), (2, 2)])
def test_a_journal_keeps_its_plan(count, asked, version, journal):
    assert Plan.for_journal(N, journal) == Plan(N)
    assert count(N, plan=asked, checkpoint=journal) == count(N, checkpoint=journal) == count(N)
    assert Plan.for_journal(N, journal) == Plan(N, version)
    with pytest.raises(JournalError, match=f"follows plan {version}"):
        count(N, plan=3 - version, checkpoint=journal)


@plans
def test_a_merge_says_what_to_run_and_then_has_the_total(plan, total, tmp_path):
    paths = [tmp_path / f"{index}.journal" for index in range(3)]
    for index in (0, 2):
        plan.count_shard(index, 3, checkpoint=paths[index])
    ledger = nqueens.merge(tmp_path.glob("*.journal"), fundamental=True)
    assert (ledger.plan, ledger.total, ledger.classes) == (plan, None, None)
    assert list(itertools.chain(*ledger.missing)) == plan.shard_units(1, 3)
    assert ledger.recorded == len(plan.units) - len(plan.shard_units(1, 3))
    assert ledger.reruns == (nqueens.Rerun(index=1, shards=3, journal=None),)

    plan.count_shard(1, 3, checkpoint=paths[1])
    reports = []
    ledger = nqueens.merge(paths, progress=reports.append)
    assert (ledger.total, ledger.classes, ledger.missing, ledger.reruns) == (total, None, (), ())
    assert reports == sorted(reports)
    assert reports.index(1) == len(reports) - 1
    assert nqueens.merge(paths, fundamental=True).classes == nqueens.count_fundamental(N)


@plans
def test_text_extends_a_journal_once(plan, total, journal):
    for index in range(2):
        units = plan.shard_units(index, 2)
        text = plan.count_to_text(iter(units))
        assert [plan.extend_journal(journal, text) for _ in range(2)] == [len(units), 0]
    assert nqueens.merge(journal).total == nqueens.merge(str(journal)).total == total
    with pytest.raises(JournalError):
        Plan(N, 3 - plan.version).extend_journal(journal, text)


@pytest.mark.parametrize("join", ["lists", "tables"])
def test_records_name_the_join_that_was_asked_for(join, journal):
    plan = Plan(N, 2)
    plan.count_shard(0, 2, checkpoint=journal, join=join)
    for text in (journal.read_text(), plan.count_to_text(plan.units, join=join)):
        assert {field for field in text.split() if field.startswith("join=")} == {f"join={join}"}


def test_a_merge_never_mixes_plans(total, tmp_path):
    paths = [tmp_path / "1.journal", tmp_path / "2.journal"]
    Plan(N, 1).count_shard(0, 2, checkpoint=paths[0])
    Plan(N, 2).count_shard(1, 2, checkpoint=paths[1])
    assert nqueens.merge(paths).total is None
    assert nqueens.merge(paths, plan=1).reruns == (nqueens.Rerun(index=1, shards=2, journal=None),)
    nqueens.count(N, checkpoint=paths[1])
    assert (nqueens.merge(paths).plan, nqueens.merge(paths).total) == (Plan(N, 2), total)
    assert nqueens.merge(paths, plan=1).total is None


def test_two_subtotals_that_differ_are_a_mismatch(journal, tmp_path):
    plan = Plan(N)
    text = plan.count_to_text([0])
    plan.extend_journal(journal, text)
    header, record = text.splitlines()
    subtotal = plan.count(range(1))
    fields = record.partition(" crc=")[0].replace(f"subtotal={subtotal}", f"subtotal={subtotal + 8}")
    wrong = f"{header}\n{fields} crc={zlib.crc32(fields.encode()):08x}\n"
    with pytest.raises(MismatchError, match="unit 0 has two"):
        plan.extend_journal(journal, wrong)
    (tmp_path / "wrong.journal").write_text(wrong)
    with pytest.raises(MismatchError, match="unit 0 has two"):
        nqueens.merge(tmp_path.glob("*.journal"))


def test_notices_are_logged(journal, total, caplog):
    Plan(N).count_shard(0, 1, checkpoint=journal)
    os.truncate(journal, journal.stat().st_size - 5)
    assert nqueens.merge(journal).reruns == (nqueens.Rerun(index=0, shards=1, journal=journal),)
    assert [(name, level, "torn" in text) for name, level, text in caplog.record_tuples] == [
        ("nqueens", logging.WARNING, True)
    ]
    caplog.clear()
    assert nqueens.count(N, checkpoint=journal) == total
    assert "torn" in caplog.text


def test_notices_are_not_printed_unasked(journal):
    nqueens.count(N, checkpoint=journal)
    script = f"import nqueens; nqueens.count({N}, checkpoint={str(journal)!r})"
    command = [sys.executable, "-Werror", "-c", script]
    ended = subprocess.run(command, capture_output=True, timeout=60, check=False)
    assert (ended.returncode, ended.stdout, ended.stderr) == (0, b"", b"")


@pytest.mark.usefixtures("posix")
def test_the_dask_example_resumes_on_a_local_cluster(counts, journal, tmp_path):
    if not find_spec("distributed"):
        assert not os.environ.get("NQUEENS_TEST_NO_SKIP")
        pytest.skip("needs Dask's `distributed`")
    plan = Plan(17, version=2)
    plan.count_shard(0, 5, checkpoint=journal)
    begun = journal.read_text()
    example = Path(__file__).parents[1] / "examples" / "dask_count.py"
    command = [sys.executable, example, "17", journal, "--shards=5", "--workers=2"]
    environment = {**os.environ, "DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, start_new_session=True) as run:
        try:
            printed, _ = run.communicate(timeout=300)
        except BaseException:
            # The workers too.
            os.killpg(run.pid, signal.SIGKILL)
            raise
    assert (run.returncode, int(printed)) == (0, counts[17][0])
    assert journal.read_text().startswith(begun)
    assert nqueens.merge(journal).total == counts[17][0]


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (lambda: Plan(33), ValueError, "33"),
        (lambda: Plan(8.0), TypeError, "n must be an integer"),
        (lambda: Plan(8, 3), ValueError, "plan 3"),
        (lambda: nqueens.count(8, plan=3), ValueError, "plan 3"),
        (lambda: nqueens.count(8, plan="2"), TypeError, "plan must be an integer"),
        (lambda: Plan(N).count([0, 1]), TypeError, "must be a range"),
        (lambda: Plan(N).count(range(0, 4, 2)), ValueError, "step"),
        (lambda: Plan(N).count(range(-1, 2)), ValueError, "start is out of range"),
        (lambda: Plan(N).count(range(10**9)), ValueError, "no range"),
        (lambda: Plan(N).count_shard(3, 3), ValueError, "count from 0"),
        (lambda: Plan(N).shard_units(0, 0), ValueError, "at least one"),
        (lambda: Plan(N).count_to_text([1, 0]), ValueError, "must rise"),
        (lambda: Plan(N).count_to_text(itertools.count()), ValueError, "has only"),
        (lambda: nqueens.merge([]), ValueError, "no journal"),
        (lambda: nqueens.merge("absent.journal"), OSError, "absent.journal"),
        (lambda: nqueens.merge(__file__), JournalError, "journal"),
    ],
)
def test_refusals(call, error, text):
    with pytest.raises(error, match=text):
        call()
