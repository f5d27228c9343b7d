#!/usr/bin/env bash
# One shard of a count, as a task of a job array: sbatch --array=0-399 shard.sbatch N SHARDS [PROGRAM [FLAG...]]
# Slurm requeues it after pre-emption or a node's failure. It requeues itself before its time limit,
# if its count is killed, and if its journal stays locked.
#SBATCH --job-name=nqueens
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --signal=B:USR1@60
#SBATCH --output=%a.log
#SBATCH --open-mode=append
set -uo pipefail

size=$1 shards=$2 program=${3:-${NQUEENS_COMMAND:-nqueens}}
journal=$SLURM_ARRAY_TASK_ID.journal
flags=("${@:4}")
(($# > 2)) || read -ra flags <<<"${NQUEENS_COUNT_FLAGS:-}"
locked=75 killed=137 terminated=143

units() { grep -cs '^unit ' "$journal"; }

# Runs a command to its end, and passes Slurm's warning of the time limit on to it.
until_time_limit() {
    "$@" &
    local child=$!
    trap 'is_late=yes; kill -TERM "$child"' USR1
    [[ -z $is_late ]] || kill -TERM "$child"
    # A trap ends `wait` early, while a count may still be saving.
    while kill -0 "$child" 2>/dev/null; do
        wait "$child"
    done
    trap 'is_late=yes' USR1
    wait "$child"
}

# A busy controller times out now and then.
retry() {
    for _ in 1 2 3 4; do
        "$@" && return
        sleep 1
    done
    return 1
}

is_late=
trap 'is_late=yes' USR1
units_before=$(units)
# A file server frees a dead node's lock after some minutes. Any other failure is for the count to name.
until_time_limit flock --timeout "${NQUEENS_LOCK_SECONDS:-900}" --conflict-exit-code "$locked" "$journal" true
status=$?
if ((status == locked)); then
    echo "$journal is still locked" >&2
elif ((status != terminated)); then
    # A task with whole nodes or several cores uses them all.
    export NQUEENS_THREADS=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}
    until_time_limit "$program" count "$size" --shard "$SLURM_ARRAY_TASK_ID/$shards" --checkpoint "$journal" "${flags[@]}"
    status=$?
fi

# Nothing else is worth another try. A damaged journal or a crash needs a person.
((status == locked || status == killed || status == terminated)) || exit "$status"
if [[ $(units) -eq $units_before ]] && ((${SLURM_RESTART_COUNT:-0} >= 3)); then
    echo "not requeued: this run ended no unit; it may need more time or memory, or its journal's lock" >&2
    exit "$status"
fi
# The user's defaults could hide this task, or name another cluster.
unset "${!SQUEUE_@}" SLURM_CLUSTERS
task=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID
# A job that Slurm is ending, as after scancel, must stay ended. Slurm would have signalled this script too.
state=$(retry squeue --noheader --format=%T --jobs="$task") || state=RUNNING
if [[ $state == RUNNING ]]; then
    echo "requeueing after status $status" >&2
    retry scontrol requeue "$task"
fi
exit "$status"
