#!/usr/bin/env bash
# Counts n = 20 on Slurm while one task is killed, one reaches its time limit and one is pre-empted.
# Run it as: cluster/local-slurm.sh tests/long/slurm.sh PATH/TO/nqueens
set -euo pipefail
program=$(realpath "$1")
folder=$(mktemp -d)
trap '(($? == 0)) || tail -n 20 "$folder"/*/*.log >&2; rm -rf "$folder"' EXIT

wait_for() {
    local deadline=$((SECONDS + 150))
    until "$@"; do
        ((SECONDS < deadline)) || { echo "timed out: $*" >&2 && exit 1; }
        sleep 0.02
    done
}
queue_is_empty() { sleep 0.3 && [[ -z $(squeue --noheader) ]]; }
was_requeued() { sleep 0.3 && [[ $(scontrol show job "${array}_$1") == *Restarts=[1-9]* ]]; }

listening=$(ss --no-header --listening --tcp --numeric "( sport >= ${LOCAL_SLURM_PORT:=16817} and sport <= $((LOCAL_SLURM_PORT + 1)) )")
[[ $(awk '$4 ~ /^127\./' <<<"$listening" | wc -l) == 2 && $(wc -l <<<"$listening") == 2 ]]

# The real command, with its process id left where the test finds it.
cat >"$folder/nqueens" <<END
#!/bin/sh
echo \$\$ >"\${SLURM_ARRAY_TASK_ID:-merge}.pid"
exec "$program" "\$@"
END
chmod +x "$folder/nqueens"
export NQUEENS_COMMAND=$folder/nqueens

run="$folder/a run"
array=$(cluster/submit.sh 20 3 "$run" | awk '/^shards/ { print $3 }')
signal() { kill "-$1" "$(cat "$run/$2.pid")"; }
# Frozen after its first unit, no count can finish before its turn comes.
freezers=()
for task in 0 1 2; do
    (wait_for grep -qs '^unit ' "$run/$task.journal" && signal STOP $task) &
    freezers+=($!)
done
for freezer in "${freezers[@]}"; do
    wait "$freezer"
done

signal KILL 0
scancel --batch --signal=USR1 "${array}_1"
sleep 1
signal CONT 1
wait_for was_requeued 0
wait_for was_requeued 1
sbatch --quiet --partition=urgent --cpus-per-task=3 --output=/dev/null --wrap=true
wait_for was_requeued 2
wait_for queue_is_empty

[[ $(cat "$run/total.txt") == 39029188884 ]]
grep -q 'requeueing after status 137' "$run/0.log"
grep -q 'requeueing after status 143' "$run/1.log"
grep -q 'PREEMPTION' "$run/2.log"
for task in 0 1 2; do
    grep -q resuming "$run/$task.log"
done

sbatch --quiet --chdir="$run" --array=0-1 cluster/verify.sbatch 2 --sample 6
wait_for queue_is_empty
for task in 0 1; do
    grep -q "verified 3 of .* in shard $task/2" "$run/verify-$task.log"
done

# A task that fails is not requeued, and the merge gives no total but says what to run. The flags reach
# the tasks without the environment, and the options reach the merge.
run=$folder/failed
mkdir "$run"
NQUEENS_COUNT_FLAGS=--json cluster/submit.sh 12 2 "$run" --array=0,2 --export=NONE --partition urgent >"$folder/jobs"
wait_for queue_is_empty
[[ ! -e $run/total.txt ]]
grep -q 'there is no shard 2/2' "$run/2.log"
grep -q '"plan":2' "$run/0.log"
scontrol show job "$(awk '/^merge/ { print $3 }' "$folder/jobs")" | grep Partition=urgent >/dev/null
grep -q 'nqueens count 12 --plan 2 --shard 1/2 --checkpoint ./1.journal' "$run/merge.log"
echo "Slurm: 39029188884 after a kill, a time limit and a pre-emption"
