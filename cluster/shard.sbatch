#!/usr/bin/env bash
# One shard of a count, as a task of a job array: sbatch --array=0-399 shard.sbatch 26 400
# Slurm requeues it after pre-emption or a node's failure. It requeues itself before its time limit,
# and if its count is killed.
#SBATCH --job-name=nqueens
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --signal=B:USR1@60
#SBATCH --output=%a.log
#SBATCH --open-mode=append
set -uo pipefail

size=$1 shards=$2
journal=$SLURM_ARRAY_TASK_ID.journal
read -ra flags <<<"${NQUEENS_COUNT_FLAGS:-}"

units() { grep -cs '^unit ' "$journal"; }
units_before=$(units)

# A task with whole nodes or several cores uses them all.
export NQUEENS_THREADS=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}
"${NQUEENS_COMMAND:-nqueens}" count "$size" --shard "$SLURM_ARRAY_TASK_ID/$shards" --checkpoint "$journal" "${flags[@]}" &
count=$!
trap 'kill -TERM "$count"' USR1
# A trap ends `wait` early, while the count may still be saving.
while kill -0 "$count" 2>/dev/null; do
    wait "$count"
done
wait "$count"
status=$?
trap '' USR1

# Only SIGKILL and SIGTERM are worth another try. A damaged journal or a crash needs a person.
((status == 137 || status == 143)) || exit "$status"
if [[ $(units) == "$units_before" ]] && ((${SLURM_RESTART_COUNT:-0} >= 3)); then
    echo "not requeued: this run ended no unit; it may need more time or memory" >&2
    exit "$status"
fi
# A job that Slurm is ending, as after scancel, must stay ended.
task=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID
if [[ $(squeue --noheader --format=%T --jobs="$task") == RUNNING ]]; then
    echo "requeueing after status $status" >&2
    scontrol requeue "$task"
fi
exit "$status"
