#!/usr/bin/env bash
# One part of an audit of the journals in the working folder, as a task of a job array:
#     sbatch --chdir=FOLDER --array=0-19 verify.sbatch SHARDS [FLAG...]
# The flags are those of `nqueens verify`, and the seed is that of the records unless they name one. A task keeps its
# results in JOBNAME-INDEX.audit, so it resumes when Slurm requeues it or the array is submitted again.
#SBATCH --job-name=verify
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --output=%x-%a.log
#SBATCH --open-mode=append
set -euo pipefail

shards=${1:?usage: verify.sbatch SHARDS [FLAG...]}
shift
[[ " $*" == *" --seed"* || " $*" == *" --unit"* ]] || set -- "$@" --seed-from-records
export NQUEENS_THREADS=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}
exec "${NQUEENS_COMMAND:-nqueens}" verify ./*.journal "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
    --checkpoint "./$SLURM_JOB_NAME-$SLURM_ARRAY_TASK_ID.audit"
