# Every completion, excluded-diagonals and n = 28 blocked instance of CSPLib gets its published answer.
instances=../shared/data/csplib
if [[ -d $instances ]]; then
    cargo bench --bench csplib -- "$instances" --required
else
    echo "SKIPPED: there are no CSPLib instances in $instances"
fi
