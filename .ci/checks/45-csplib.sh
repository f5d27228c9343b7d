# Every completion, excluded-diagonals and n = 28 blocked instance of CSPLib gets its published answer.
# They may not be copied into this repository: docs/find.md says how to lay them out.
source .ci/tools.sh

instances=${CSPLIB:-../shared/data/csplib}
if [[ -d $instances ]]; then
    cargo bench --profile test --bench csplib -- "$instances" --required
elif [[ -n ${CSPLIB:-} || (${CI:-} == true && -d ../shared) ]]; then
    echo "The CSPLib instances should be in $instances, and are not" >&2
    exit 1
else
    skip "there are no CSPLib instances. Name their folder in CSPLIB"
fi
