# The library exports the listed symbols and no others. Programs written against the headers frozen in
# tests/abi/include still run, both as they were compiled and when they are compiled again.
source .ci/tools.sh
need_debian clang

make -s library
library=$(cd "${CARGO_TARGET_DIR:-target}/release" && pwd)
root=$PWD abi=$PWD/tests/abi frozen=$PWD/tests/abi/include
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# none PROBLEM fails if its input has lines.
none() {
    local lines
    lines=$(cat)
    [[ -z $lines ]] || { printf '%s:\n%s\n' "$1" "$lines" >&2 && return 1; }
}
only_in_first() { LC_ALL=C comm -23 <(LC_ALL=C sort -u "$1") <(LC_ALL=C sort -u "$2"); }

"$abi/exports.sh" "$library/libnqueens.so" >exports
only_in_first "$abi/symbols.txt" exports | none 'Symbols are gone'
only_in_first exports "$abi/symbols.txt" | none 'New symbols. If they are meant, run `make symbols`'

# The prototypes and constants in a folder's C headers.
declarations() {
    gcc -fsyntax-only -aux-info prototypes -x c "$1/nqueens_leetcode.h"
    grep -F "$1" prototypes | sed -n 's|^/\* [^*]* \*/ extern ||p'
    gcc -E -dM "$1/nqueens.h" | grep '^#define NQUEENS_' | grep -v '_VERSION_'
}
declarations "$frozen" >old
declarations "$root/include" >new
only_in_first old new | none 'Declarations have changed'
functions() { sed -nE 's/^[^#(]*[ *](\w+) \(.*/\1/p' "$1"; }
only_in_first <(grep -v '^_Z19CountQueenSolutionsa$\|^_Z20CountQueenSolutions[23]a$' exports) <(functions new) |
    none 'Exported, but not in nqueens.h'

# run NAME COMPILER ARGUMENT... builds a client and runs it.
run() {
    "${@:2}" -Wall -Wextra -Werror -pedantic -o "$1" -L"$library" -lnqueens -Wl,-rpath,"$library"
    "./$1" journal
}
run c-frozen gcc -std=c99 -I"$frozen" "$abi/client.c"
run c-today clang -std=c11 -I"$root/include" "$abi/client.c"
run cpp-frozen g++ -std=c++11 --coverage -I"$frozen" "$abi"/{client,own_names}.cpp
run cpp-today clang++ -std=c++20 -I"$root/include" "$abi"/{client,own_names}.cpp

# The clients leave nothing out. Include guards and the C++ headers' private parts need no mention.
only_in_first <(functions old) <(nm -u c-frozen | awk '{ print $2 }') | none 'client.c does not call'
code() { cat "$@" | sed '/^ *#include/d; s/^ *#//' | gcc -x c++ -fpreprocessed -E -P -; }
words() { code "$@" | grep -oE '\w+'; }
only_in_first <(words "$frozen"/*.h | grep -iE '^nqueens_|^totalNQueens' | grep -v '^NQUEENS_FAST_') <(words "$abi/client.c") |
    none 'client.c does not use'
only_in_first <(code "$frozen"/nqueens.hpp "$frozen"/nqueens/{board,old,options,result}.hpp |
    sed -nE 's/^(class|struct| *using|ifndef) (\w+).*/\2/p' | grep -vE '^(NQUEENS_FAST_|Call$|Handle$)') \
    <(words "$abi"/*.cpp) | none 'client.cpp does not use'

# Each line that opens a named function's body has run, or the line before it, where a long signature starts.
gcov -t cpp-frozen-client.gcda | awk -F : -v frozen="$frozen" '
    $3 == "Source" { file = $4; is_header = index(file, frozen) == 1 && file ~ /hpp$/; last = 0 }
    !is_header || $2 + 0 <= last { next }
    { last = $2 + 0; ran_before = ran; ran = $1 + 0 > 0; text = $0; sub(/^[^:]*:[^:]*: */, "", text); lines++ }
    text ~ /\)[^;()]*\{/ && text !~ /^(\/\/|if |for |\})|\]\(/ && !ran && !(ran_before && open) { print file ":" last ": " text }
    { open = text !~ /[;{}]$/ }
    END { if (!lines) print "gcov reported no header" }' | none 'client.cpp does not run'
