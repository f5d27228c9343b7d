"""Counts a plain board on a Dask cluster. The same command resumes an interrupted count.

    python dask_count.py 20 run.journal --shards 16

Workers return the text of their records, and only this process writes the journal. So they need the
package, but no shared file system.
"""

import argparse
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from distributed import Client, LocalCluster, as_completed

import nqueens


def count(client: Client, plan: nqueens.Plan, shards: int, journal: Path) -> int | None:
    """Count what the journal lacks, a shard to a task, and return the checked total."""
    # This makes a new journal, and refuses that of another count before any work is done.
    plan.extend_journal(journal, "")
    missing = set(chain.from_iterable(nqueens.merge(journal).missing))

    tasks = as_completed(loop=client.loop)
    for index in range(shards):
        if units := sorted(missing.intersection(plan.shard_units(index, shards))):
            # Dask runs a task on each of a worker's threads.
            tasks.add(client.submit(plan.count_to_text, units, threads=1, pure=False))
    for task in tasks:
        plan.extend_journal(journal, task.result())
    return nqueens.merge(journal).total


def main() -> None:
    parser = argparse.ArgumentParser(description="Count the solutions of N-Queens on a Dask cluster.")
    parser.add_argument("n", type=int)
    parser.add_argument("journal", type=Path)
    parser.add_argument("--shards", type=int, default=64, help="a lost worker loses the shards it is on")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--scheduler", help="the address of a running cluster")
    where.add_argument("--workers", type=int, help="the processes of a local cluster; default: one a core")
    arguments = parser.parse_args()
    if arguments.shards < 1:
        parser.error("a count has at least one shard")

    plan = nqueens.Plan(arguments.n, version=2)
    with ExitStack() as stack:
        cluster = arguments.scheduler or stack.enter_context(
            LocalCluster(
                n_workers=arguments.workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
            )
        )
        print(count(stack.enter_context(Client(cluster)), plan, arguments.shards, arguments.journal))


if __name__ == "__main__":
    main()
