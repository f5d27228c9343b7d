#!/usr/bin/env bash
# Submits a count to Slurm: a job array of shards, and a job that merges them into FOLDER/total.txt.
# Submit it again to resume. docs/long-counts.md has the details.
set -euo pipefail

if (($# < 3)) || [[ ! $1 =~ ^[0-9]+$ || ! $2 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 N SHARDS FOLDER [sbatch options for the shards]" >&2
    exit 2
fi
size=$1 shards=$2 folder=$3
shift 3
scripts=$(dirname "$(realpath "$0")")

if ! program=$(command -v "${NQUEENS_COMMAND:-nqueens}"); then
    echo "$0: put nqueens on the PATH, or name it in NQUEENS_COMMAND" >&2
    exit 2
fi
# The jobs start in the folder.
NQUEENS_COMMAND=$(realpath "$program")
export NQUEENS_COMMAND
mkdir -p "$folder"
folder=$(realpath "$folder")

array=$(sbatch --parsable --chdir="$folder" --array="0-$((shards - 1))" "$@" "$scripts/shard.sbatch" "$size" "$shards")
# Also after a failed shard: the merge then says what to run.
merge=$(sbatch --parsable --chdir="$folder" --dependency="afterany:${array%%;*}" "$scripts/merge.sbatch")
echo "shards: job ${array%%;*}"
echo "merge: job ${merge%%;*}"
