# nqueens.h is what `make header` would write, and the headers compile without a warning in each language standard,
# under GCC and Clang.
source .ci/tools.sh
need_debian g++ clang

export CARGO_TARGET_DIR=target/header
cargo clippy --quiet --locked -p nqueens-header -- -D warnings
cargo run --quiet --locked -p nqueens-header $CARGO_TARGET_DIR/nqueens.h
diff include/nqueens.h $CARGO_TARGET_DIR/nqueens.h || { echo 'nqueens.h is stale: run `make header`' >&2 && exit 1; }

warnings=(-Wall -Wextra -Werror -pedantic -Wshadow -Wconversion -Wundef -fsyntax-only -Iinclude)
for compiler in gcc clang; do
    for standard in c99 c11; do
        echo '#include <nqueens_leetcode.h>' | $compiler -x c -std=$standard -Wstrict-prototypes "${warnings[@]}" -
    done
    for standard in c++11 c++20; do
        for exceptions in -fexceptions -fno-exceptions; do
            # The examples instantiate the templates.
            cat examples-c/wrappers.cpp <(sed 's/int main/void old_api/' examples-c/old_api.cpp) |
                $compiler -x c++ -std=$standard $exceptions -Wold-style-cast "${warnings[@]}" -
        done
    done
done
