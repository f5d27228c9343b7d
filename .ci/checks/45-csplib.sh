# Every completion, excluded-diagonals and n = 28 blocked instance of CSPLib gets its published answer.
# They may not be copied into this repository: docs/find.md says how to lay them out.
instances=${CSPLIB:-../shared/data/csplib}
if [[ -d $instances ]]; then
    cargo bench --profile test --bench csplib -- "$instances" --required
else
    echo "SKIPPED: there are no CSPLib instances in $instances"
fi
