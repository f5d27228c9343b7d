# Long counts at n = 20: killed and resumed, in shards, under GNU parallel and on a real Slurm.
source .ci/tools.sh
need_debian slurm-wlm munge parallel iproute2 shellcheck strace

shellcheck cluster/* tests/long/*.sh
cargo test --test long -- --ignored
cluster/local-slurm.sh tests/long/slurm.sh "${CARGO_TARGET_DIR:-target}/debug/nqueens"
