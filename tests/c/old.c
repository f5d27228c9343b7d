/* The old functions, from C. */
#include "helpers.h"

#include <limits.h>
#include <nqueens_leetcode.h>

static size_t (*const COUNTERS[])(int8_t) = {CountQueenSolutions, CountQueenSolutions2, CountQueenSolutions3};

static void all_count(int n) {
    for (size_t i = 0; i < LENGTH(COUNTERS); i++) {
        errno = EDOM;
        CHECK(COUNTERS[i]((int8_t)n) == (n > 0 ? known_total(n) : 0));
        CHECK(errno == EDOM);
    }
}

static void all_fail(int n, int expected) {
    for (size_t i = 0; i < LENGTH(COUNTERS); i++) {
        errno = 0;
        CHECK(COUNTERS[i]((int8_t)n) == SIZE_MAX);
        CHECK(errno == expected);
    }
}

static void counts(void) {
    for (int n = INT8_MIN; n <= 15; n++) all_count(n);
}

static void large_counts(void) {
    CHECK(CountQueenSolutions3(17) == 95815104);
    CHECK(CountQueenSolutions(18) == 666090624);
}

static void counts_past_size_t(void) {
    for (int n = sizeof(size_t) >= 8 ? 29 : 19; n <= INT8_MAX; n++) all_fail(n, EOVERFLOW);
    CHECK(strstr(nqueens_last_error(), "n = 127"));
}

static void methods(void) {
    const char *names[] = {"classic", "scan", "bitmask", "candidates", "recursive", "auto", "", "no such", "\xff"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        setenv("NQUEENS_METHOD", names[i], 1);
        for (int n = -1; n <= 9; n++) all_count(n);
        all_fail(29, EOVERFLOW);
    }
}

static void unusable_kernel_and_threads_are_ignored(void) {
    const char *values[] = {"", "0", "-3", "many", "99999999999999999999999", "\xff", "neon", "avx512"};
    for (size_t i = 0; i < LENGTH(values); i++) {
        setenv("NQUEENS_KERNEL", values[i], 1);
        setenv("NQUEENS_THREADS", values[i], 1);
        all_count(12);
        CHECK(nqueens_kernel_is_usable(nqueens_kernel_chosen()) && nqueens_default_threads() >= 1);
    }
    setenv("NQUEENS_KERNEL", "portable", 1);
    setenv("NQUEENS_THREADS", "1", 1);
    CHECK(nqueens_kernel_chosen() == NQUEENS_KERNEL_PORTABLE && nqueens_default_threads() == 1);
}

static void backends(void) {
    setenv("NQUEENS_BACKEND", "cpu", 1);
    all_count(8);
    setenv("NQUEENS_BACKEND", "", 1);
    all_count(8);
    setenv("NQUEENS_BACKEND", "gpus", 1);
    all_fail(8, EINVAL);
    CHECK(strstr(nqueens_last_error(), "NQUEENS_BACKEND: unknown back end \"gpus\""));
    CHECK(totalNQueens(8) == -1);

    /* Whether this machine has a GPU or not, the old counter does as the option does. */
    nqueens_board *board = new_board(16);
    nqueens_options *options = new_options(0);
    nqueens_u128 total;
    OK(nqueens_options_set_backend(options, NQUEENS_BACKEND_GPU));
    nqueens_status status = nqueens_count(board, options, &total);
    setenv("NQUEENS_BACKEND", "gpu", 1);
    if (status == NQUEENS_OK) all_count(16);
    if (status != NQUEENS_OK) all_fail(16, status == NQUEENS_NO_DEVICE ? ENODEV : ENOTSUP);
    setenv("NQUEENS_METHOD", "classic", 1);
    all_fail(8, ENOTSUP);
    nqueens_options_free(options);
    nqueens_board_free(board);
}

static void leetcode(void) {
    /* 264 would be 8 as an int8_t. */
    const int refused[] = {-1, -248, INT_MIN, 19, 28, 264, INT_MAX};
    for (int n = 0; n <= 10; n++) CHECK(totalNQueens(n) == (int)known_total(n));
    for (size_t i = 0; i < LENGTH(refused); i++) {
        errno = 0;
        CHECK(totalNQueens(refused[i]) == -1 && errno == (refused[i] < 0 ? EINVAL : EOVERFLOW));
    }
}

struct walk {
    uint64_t seen, stop_at;
    int8_t last[INT8_MAX];
};

static int expect_next_solution(const int8_t *rows, size_t n, void *user) {
    struct walk *walk = user;
    for (size_t a = 0; a < n; a++) {
        CHECK(rows[a] >= 0 && (size_t)rows[a] < n);
        for (size_t b = 0; b < a; b++) CHECK(rows[a] != rows[b] && abs(rows[a] - rows[b]) != (int)(a - b));
    }
    CHECK(walk->seen == 0 || memcmp(walk->last, rows, n) < 0);
    memcpy(walk->last, rows, n);
    return ++walk->seen == walk->stop_at ? -5 : 0;
}

static void enumerator(void) {
    for (int n = INT8_MIN; n <= 11; n++) {
        struct walk walk = {0, 0, {0}};
        CHECK(SolveNQueen((int8_t)n, expect_next_solution, &walk) == 0);
        CHECK(walk.seen == (n > 0 ? known_total(n) : 0));
    }
    struct walk walk = {0, 3, {0}};
    CHECK(SolveNQueen(16, expect_next_solution, &walk) == 0 && walk.seen == 3);
    FAILS(SolveNQueen(8, NULL, NULL), NQUEENS_NULL_POINTER, "callback");
}

static void large_first_solution(void) {
    /* OEIS A141843. */
    const int8_t first[] = {0,  2,  4,  1,  3,  8,  10, 12, 14, 5,  17, 23, 25, 29, 24, 30,
                            27, 31, 26, 28, 15, 18, 9,  7,  16, 11, 20, 6,  13, 22, 19, 21};
    struct walk walk = {0, 1, {0}};
    CHECK(SolveNQueen(32, expect_next_solution, &walk) == 0 && memcmp(walk.last, first, sizeof first) == 0);
}

MAIN(CASE(counts), CASE(large_counts), CASE(counts_past_size_t), CASE(methods),
     CASE(unusable_kernel_and_threads_are_ignored), CASE(backends), CASE(leetcode), CASE(enumerator),
     CASE(large_first_solution))
