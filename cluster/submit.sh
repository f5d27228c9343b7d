#!/usr/bin/env bash
# Submits a count to Slurm: a job array of shards, and a job that merges them into FOLDER/total.txt.
# Submit it again to resume. docs/long-counts.md has the details.
set -euo pipefail

if (($# < 3)) || [[ ! $1 =~ ^[0-9]+$ || ! $2 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 N SHARDS FOLDER [sbatch options]" >&2
    exit 2
fi
size=$1 shards=$2 folder=$3
shift 3
scripts=$(dirname "$(realpath -- "$0")")

if ! program=$(command -v -- "${NQUEENS_COMMAND:-nqueens}"); then
    echo "$0: put nqueens on the PATH, or name it in NQUEENS_COMMAND" >&2
    exit 2
fi
# The jobs start in the folder. They get all this as arguments, which no --export option can drop.
program=$(realpath -- "$program")
read -ra flags <<<"${NQUEENS_COUNT_FLAGS:-}"
mkdir -p -- "$folder"
folder=$(realpath -- "$folder")

# The flags' plan, or else that of the folder's journals, or else plan 2. Plan 1 needs no flag.
if [[ " ${flags[*]}" != *" --plan"* ]]; then
    plan=$(grep -ahs -m 1 -o 'nqueens-journal format=1 n=[0-9]* plan=[0-9]* ' "$folder"/*.journal | cut -d = -f 4 | sort -u || true)
    if [[ $plan == *$'\n'* ]]; then
        echo "$0: $folder has journals of several plans; put --plan VERSION in NQUEENS_COUNT_FLAGS" >&2
        exit 2
    fi
    plan=${plan% }
    [[ $plan == 1 ]] || flags+=(--plan "${plan:-2}")
fi

array=$(sbatch --parsable --chdir="$folder" --array="0-$((shards - 1))" "$@" \
    "$scripts/shard.sbatch" "$size" "$shards" "$program" "${flags[@]}")
IFS=';' read -r array cluster <<<"$array"
echo "shards: job $array"

# The merge asks for what the shards do, since a site may refuse a job without any one of those options.
options=()
while (($#)); do
    case $1 in
        -a | --ar | --arr | --arra | --array) shift ;;
        -a* | --ar*=* | -H | --hold) ;;
        *) options+=("$1") ;;
    esac
    shift
done
unset SBATCH_ARRAY_INX
# Of two options, the later holds. It also runs after a failed shard, and then says what to run.
if ! merge=$(sbatch --parsable --chdir="$folder" "${options[@]}" ${cluster:+"--clusters=$cluster"} \
    --dependency="afterany:$array" --job-name=nqueens-merge --output=merge.log --error=merge.log \
    "$scripts/merge.sbatch" "$program"); then
    echo "$0: the shards are queued, but the merge is not; when they end, merge the journals in $folder" >&2
    exit 1
fi
echo "merge: job ${merge%%;*}"
