# Runs the GPU kernels in a simulator that reports races, divergent barriers and out-of-bounds accesses.
source .ci/tools.sh
need_debian oclgrind

# It builds the command with the features that `make test` has built already.
cargo test --quiet --no-run --test command
target=${CARGO_TARGET_DIR:-target}
log=$target/oclgrind.log

# The command loads OpenCL by name, so it needs to be told where the simulator is.
export OPENCL_DYLIB_PATH=/usr/lib/oclgrind/liboclgrind-rt.so
export OCLGRIND_DATA_RACES=1 OCLGRIND_CHECK_API=1 OCLGRIND_LOG=$log
grep -q 'device 0: Oclgrind' <<<"$("$target/debug/nqueens" info)"

simulate() {
    local expected=$1
    shift
    rm -f "$log"
    [[ $("$target/debug/nqueens" count "$@" --device 0) == "$expected" ]]
    if [[ -s $log ]]; then
        head -n 40 "$log"
        return 1
    fi
}
# Each count begins with the device's trial, which has several levels of lists and counts of both widths.
simulate 92 8 # with keys of no row
OCLGRIND_BUILD_OPTIONS='-DROUND=8 -DMOST_NARROW=1' simulate 352 9 --memory-limit 160K # in tiles and in rounds
