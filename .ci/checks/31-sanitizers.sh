# The C and C++ harnesses run clean under the sanitizers, which watch the callers' side and all leaks,
# and the one with bad arguments also under Valgrind, which watches the library's own code too.
source .ci/tools.sh
need_debian valgrind

export NQUEENS_TEST_SMALL=1
# PoCL's compiler replaces a thread's signal stack with one that AddressSanitizer would fail to unmap.
export ASAN_OPTIONS=use_sigaltstack=0

# `process` replaces pthread_create and limits the address space, and AddressSanitizer allows neither.
flags='-g -fsanitize=address,undefined -fno-sanitize-recover=all'
CFLAGS=$flags CXXFLAGS=$flags cargo test --test c -- programs --skip process --skip without_exceptions --skip examples

NQUEENS_TEST_RUNNER='valgrind -q --error-exitcode=1 --leak-check=full --show-possibly-lost=no --errors-for-leak-kinds=definite' \
    cargo test --test c -- programs::misuse
