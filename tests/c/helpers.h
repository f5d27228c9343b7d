/* Short forms of the C API, for the C harnesses. */
#ifndef HELPERS_H
#define HELPERS_H

#include "harness.h"

#include <nqueens.h>

/* OEIS A000170. */
static inline uint64_t known_total(int n) {
    static const uint64_t totals[] = {1,   1,    0,     0,     2,      10,      4,        40,       92,       352,
                                      724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104, 666090624};
    return totals[n];
}

static inline nqueens_board *new_board(uint32_t n) {
    nqueens_board *board;
    OK(nqueens_board_new(n, &board));
    return board;
}

static inline nqueens_options *new_options(uint32_t threads) {
    nqueens_options *options;
    OK(nqueens_options_new(&options));
    OK(nqueens_options_set_threads(options, threads));
    return options;
}

static inline uint64_t count_of(const nqueens_board *board, const nqueens_options *options) {
    nqueens_u128 total = {7, 7};
    OK(nqueens_count(board, options, &total));
    CHECK(total.hi == 0);
    return total.lo;
}

/* Listing callbacks that add 1 to the uint64_t at `seen`. */
static inline int tally(const uint32_t *rows, size_t n, void *seen) {
    (void)rows, (void)n, ++*(uint64_t *)seen;
    return 0;
}

static inline int tally_bytes(const int8_t *rows, size_t n, void *seen) {
    return (void)rows, tally(NULL, n, seen);
}

/* Lists the rest of a cursor, and returns how many solutions that was. */
static inline uint64_t drain(nqueens_cursor *cursor) {
    uint32_t rows[1000];
    uint64_t seen = 0;
    for (size_t solutions = 1; solutions > 0; seen += solutions) {
        OK(nqueens_cursor_next(cursor, rows, LENGTH(rows), &solutions));
    }
    return seen;
}

/* Runs every operation on the plain n x n board, for 4 <= n <= 18, and checks each result. */
static inline void use_everything(uint32_t n, uint32_t threads) {
    nqueens_board *board = new_board(n);
    nqueens_options *options = new_options(threads);
    nqueens_cursor *cursor;
    nqueens_verdict *verdict;
    nqueens_u128 fundamental, total;
    uint32_t rows[18];
    uint64_t seen = 0;

    CHECK(CountQueenSolutions((int8_t)n) == known_total(n));
    OK(nqueens_count_fundamental(board, options, &fundamental, &total, NULL, NULL));
    CHECK(total.lo == known_total(n));
    OK(nqueens_list(board, options, NQUEENS_LISTING_FUNDAMENTAL, tally, &seen));
    CHECK(seen == fundamental.lo);
    OK(nqueens_board_block(board, 0, 1));
    OK(nqueens_cursor_new(board, options, NQUEENS_LISTING_ALL, &cursor));
    CHECK(drain(cursor) == count_of(board, options));
    OK(nqueens_find(board, options, rows, LENGTH(rows)));
    OK(nqueens_check(board, rows, n, &verdict));
    CHECK(nqueens_verdict_violation(verdict) == NQUEENS_VIOLATION_NONE);
    FAILS(nqueens_board_block(board, n, 0), NQUEENS_OFF_BOARD, "off the");

    nqueens_verdict_free(verdict);
    nqueens_cursor_free(cursor);
    nqueens_options_free(options);
    nqueens_board_free(board);
}

#endif
