/* A program written against release 0.1.0, which uses all of its C headers. Every later release must
 * run it unchanged. Its argument is a path at which it may make a journal. */
#include <string.h>

#include <nqueens.h>
#include <nqueens_leetcode.h>

#include "check.h"

#define LENGTH(array) (sizeof(array) / sizeof *(array))

NQUEENS_OLD_LINKAGE size_t CountQueenSolutions(int8_t n);

static nqueens_board *new_board(uint32_t n) {
    nqueens_board *board;
    OK(nqueens_board_new(n, &board));
    CHECK(nqueens_board_size(board) == n);
    return board;
}

static nqueens_options *new_options(void) {
    nqueens_options *options;
    OK(nqueens_options_new(&options));
    return options;
}

/* Counts the plain 8 x 8 board, and requires the right total of a call that succeeds. */
static nqueens_status count_eight(const nqueens_options *options) {
    nqueens_board *board = new_board(8);
    nqueens_u128 total = {0, 1};
    const nqueens_status status = nqueens_count(board, options, &total);
    CHECK(status != NQUEENS_OK || (total.lo == 92 && total.hi == 0));
    nqueens_board_free(board);
    return status;
}

static int tally_old(const int8_t *rows, size_t n, void *seen) {
    CHECK(n == 4 && rows[0] == 1 + *(int *)seen);
    return ++*(int *)seen, 0;
}

static int tally(const uint32_t *rows, size_t n, void *seen) {
    CHECK(n == 8 && rows[7] < 8);
    return ++*(int *)seen, 0;
}

static int keep_fraction(double fraction, void *last) { return *(double *)last = fraction, 0; }

static void versions_and_statuses(void) {
    const nqueens_status statuses[] = {
        NQUEENS_OK,           NQUEENS_NO_SOLUTION,      NQUEENS_STOPPED_CANCELLED, NQUEENS_STOPPED_TIME_LIMIT,
        NQUEENS_NULL_POINTER, NQUEENS_INVALID_ARGUMENT, NQUEENS_SHORT_BUFFER,      NQUEENS_OFF_BOARD,
        NQUEENS_TOO_LARGE,    NQUEENS_OVERFLOW,         NQUEENS_OUT_OF_MEMORY,     NQUEENS_UNSUPPORTED,
        NQUEENS_NO_DEVICE,    NQUEENS_DEVICE_ERROR,     NQUEENS_IO_ERROR,          NQUEENS_BAD_JOURNAL,
        NQUEENS_MISMATCH,     NQUEENS_INTERNAL_ERROR,   NQUEENS_INCOMPLETE};
    const nqueens_u128 largest = {UINT64_MAX, UINT64_MAX}, two_to_64 = {0, 1};
    char text[NQUEENS_U128_TEXT_SIZE];
    unsigned major, minor, patch;
    nqueens_board *board;

    CHECK(NQUEENS_VERSION_NUMBER == NQUEENS_VERSION_MAJOR * 1000000 + NQUEENS_VERSION_MINOR * 1000 + NQUEENS_VERSION_PATCH);
    CHECK(nqueens_version_number() >= NQUEENS_VERSION_NUMBER);
    CHECK(sscanf(nqueens_version(), "%u.%u.%u", &major, &minor, &patch) == 3);
    CHECK(nqueens_version_number() == major * 1000000 + minor * 1000 + patch);
    for (size_t i = 0; i < LENGTH(statuses); i++) {
        CHECK(strcmp(nqueens_status_message(statuses[i]), nqueens_status_message(-1)) != 0);
    }
    OK(nqueens_u128_format(&largest, text, sizeof text));
    OK(nqueens_u128_format(&two_to_64, text, sizeof text));
    CHECK(strcmp(text, "18446744073709551616") == 0);
    CHECK(nqueens_u128_format(&largest, text, 2) == NQUEENS_SHORT_BUFFER && *nqueens_last_error());
    CHECK(nqueens_board_new(8, NULL) == NQUEENS_NULL_POINTER);
    CHECK(nqueens_board_new(UINT32_MAX, &board) == NQUEENS_TOO_LARGE);
}

static void old_functions(void) {
    const nqueens_solve_callback callback = tally_old;
    int seen = 0;

    CHECK(CountQueenSolutions(8) == 92 && CountQueenSolutions2(9) == 352 && CountQueenSolutions3(10) == 724);
    CHECK(CountQueenSolutions(-1) == 0 && CountQueenSolutions(29) == SIZE_MAX && errno == EOVERFLOW);
    CHECK(totalNQueens(0) == 1 && totalNQueens(8) == 92 && totalNQueens(-1) == -1);
    CHECK(SolveNQueen(4, callback, &seen) == 0 && seen == 2);
}

static void operations(void) {
    const nqueens_solution_callback callback = tally;
    const nqueens_listing listing = NQUEENS_LISTING_FUNDAMENTAL;
    nqueens_board *board = new_board(8);
    nqueens_u128 fundamental, total, half_turn, quarter_turn;
    nqueens_cursor *cursor;
    uint32_t rows[8], found[8];
    size_t solutions;
    int seen = 0;

    OK(nqueens_count_fundamental(board, NULL, &fundamental, &total, &half_turn, &quarter_turn));
    CHECK(fundamental.lo == 12 && total.lo == 92 && half_turn.lo == 4 && quarter_turn.lo == 0);
    CHECK(nqueens_list(board, NULL, listing, callback, &seen) == NQUEENS_OK && seen == 12);

    OK(nqueens_board_add_queen(board, 0, 1));
    OK(nqueens_board_add_queen(board, 4, 3));
    OK(nqueens_cursor_new(board, NULL, NQUEENS_LISTING_ALL, &cursor));
    CHECK(nqueens_cursor_next(cursor, rows, 8, &solutions) == NQUEENS_OK && solutions == 1);
    CHECK(nqueens_cursor_next(cursor, found, 8, &solutions) == NQUEENS_OK && solutions == 0);
    OK(nqueens_find(board, NULL, found, 8));
    CHECK(memcmp(rows, found, sizeof rows) == 0);
    CHECK(nqueens_board_block(board, 8, 0) == NQUEENS_OFF_BOARD);
    OK(nqueens_board_block(board, rows[0], 0));
    CHECK(nqueens_find(board, NULL, found, 8) == NQUEENS_NO_SOLUTION);
    nqueens_cursor_free(cursor);
    nqueens_board_free(board);
}

static void positions_and_samples(void) {
    const nqueens_u128 ninety = {90, 0};
    nqueens_board *board = new_board(8);
    nqueens_u128 position;
    nqueens_cursor *cursor;
    uint32_t rows[8];
    size_t solutions;
    int seen = 0;

    CHECK(nqueens_list_from(board, NULL, NQUEENS_LISTING_ALL, &ninety, tally, &seen) == NQUEENS_OK && seen == 2);
    CHECK(nqueens_sample(board, NULL, 5, 7, tally, &seen) == NQUEENS_OK && seen == 7);
    OK(nqueens_cursor_starting_at(board, NULL, NQUEENS_LISTING_ALL, &ninety, &cursor));
    CHECK(nqueens_cursor_next(cursor, rows, 8, &solutions) == NQUEENS_OK && solutions == 1);
    CHECK(nqueens_position(board, NULL, rows, 8, &position) == NQUEENS_OK && position.lo == 90);
    OK(nqueens_find_seeded(board, NULL, 7, rows, 8));
    CHECK(nqueens_position(board, NULL, rows, 8, &position) == NQUEENS_OK && position.lo < 92);
    nqueens_cursor_free(cursor);
    nqueens_board_free(board);
}

static void partial_counts(void) {
    nqueens_board *board = new_board(12);
    nqueens_square_counts *counts;
    nqueens_u128 half_turn, quarter_turn, total, corner;

    OK(nqueens_count_symmetric(board, NULL, &half_turn, &quarter_turn));
    CHECK(half_turn.lo == 80 && quarter_turn.lo == 8);
    OK(nqueens_count_per_square(board, NULL, &counts));
    OK(nqueens_square_counts_total(counts, &total));
    OK(nqueens_square_counts_at(counts, 0, 0, &corner));
    CHECK(nqueens_square_counts_size(counts) == 12 && total.lo == 14200 && corner.lo == 500);
    nqueens_square_counts_free(counts);
    nqueens_board_free(board);
}

/* Checks a placement, and frees the board. */
static void expect(nqueens_board *board, const uint32_t rows[4], nqueens_violation violation, uint32_t squares) {
    nqueens_verdict *verdict;
    uint32_t row, column;

    OK(nqueens_check(board, rows, 4, &verdict));
    CHECK(nqueens_verdict_violation(verdict) == violation && *nqueens_verdict_message(verdict));
    CHECK(nqueens_verdict_squares(verdict) == squares);
    for (uint32_t index = 0; index < squares; index++) {
        OK(nqueens_verdict_square(verdict, index, &row, &column));
        CHECK((rows[column] == row) == (violation != NQUEENS_VIOLATION_MISSING_QUEEN));
    }
    nqueens_verdict_free(verdict);
    nqueens_board_free(board);
}

static void verdicts(void) {
    const uint32_t solution[] = {1, 3, 0, 2};
    nqueens_board *board;

    expect(new_board(4), solution, NQUEENS_VIOLATION_NONE, 0);
    expect(new_board(5), solution, NQUEENS_VIOLATION_WRONG_LENGTH, 0);
    expect(new_board(4), (uint32_t[]){1, 3, 0, 9}, NQUEENS_VIOLATION_OFF_BOARD, 1);
    expect(new_board(4), (uint32_t[]){0, 0, 0, 0}, NQUEENS_VIOLATION_SAME_ROW, 2);
    expect(new_board(4), (uint32_t[]){3, 2, 1, 0}, NQUEENS_VIOLATION_SAME_SUM, 2);
    expect(new_board(4), (uint32_t[]){0, 1, 2, 3}, NQUEENS_VIOLATION_SAME_DIFFERENCE, 2);
    OK(nqueens_board_add_queen(board = new_board(4), 2, 0));
    expect(board, solution, NQUEENS_VIOLATION_MISSING_QUEEN, 1);
    OK(nqueens_board_block(board = new_board(4), 1, 0));
    expect(board, solution, NQUEENS_VIOLATION_BLOCKED, 1);
    OK(nqueens_board_exclude_sum(board = new_board(4), 4));
    expect(board, solution, NQUEENS_VIOLATION_EXCLUDED_SUM, 1);
    OK(nqueens_board_exclude_difference(board = new_board(4), -2));
    expect(board, solution, NQUEENS_VIOLATION_EXCLUDED_DIFFERENCE, 1);
}

static void methods_and_kernels(void) {
    const nqueens_method methods[] = {NQUEENS_METHOD_SCAN, NQUEENS_METHOD_BITMASK, NQUEENS_METHOD_CANDIDATES,
                                      NQUEENS_METHOD_RECURSIVE, NQUEENS_METHOD_AUTO};
    const nqueens_kernel kernels[] = {NQUEENS_KERNEL_PORTABLE, NQUEENS_KERNEL_AVX2, NQUEENS_KERNEL_AVX512,
                                      NQUEENS_KERNEL_NEON};
    const char *names[] = {"portable", "avx2", "avx512", "neon"};
    nqueens_options *options = new_options();

    for (size_t i = 0; i < LENGTH(methods); i++) {
        OK(nqueens_options_set_method(options, methods[i]));
        OK(count_eight(options));
    }
    CHECK(nqueens_options_set_method(options, -1) == NQUEENS_INVALID_ARGUMENT);
    for (size_t i = 0; i < LENGTH(kernels); i++) {
        CHECK(strcmp(nqueens_kernel_name(kernels[i]), names[i]) == 0);
        OK(nqueens_options_set_kernel(options, kernels[i]));
        CHECK(count_eight(options) == (nqueens_kernel_is_usable(kernels[i]) ? NQUEENS_OK : NQUEENS_UNSUPPORTED));
    }
    CHECK(nqueens_kernel_is_usable(nqueens_kernel_chosen()));
    OK(nqueens_options_set_kernel(options, NQUEENS_KERNEL_AUTO));
    OK(count_eight(options));
    nqueens_options_free(options);
}

static void control(void) {
    const nqueens_progress_callback callback = keep_fraction;
    nqueens_options *options = new_options();
    nqueens_cancel *cancel;
    double fraction = 0;

    CHECK(nqueens_default_threads() >= 1);
    OK(nqueens_options_set_threads(options, 2));
    OK(nqueens_options_set_memory_limit(options, 1 << 28));
    OK(nqueens_options_set_progress(options, callback, &fraction));
    OK(nqueens_cancel_new(&cancel));
    OK(nqueens_options_set_cancel(options, cancel));
    OK(nqueens_cancel_trigger(cancel));
    CHECK(nqueens_cancel_is_triggered(cancel) && count_eight(options) == NQUEENS_STOPPED_CANCELLED);
    OK(nqueens_cancel_reset(cancel));
    CHECK(count_eight(options) == NQUEENS_OK && fraction == 1);
    OK(nqueens_options_set_time_limit(options, 0));
    CHECK(count_eight(options) == NQUEENS_STOPPED_TIME_LIMIT);
    nqueens_cancel_free(cancel);
    nqueens_options_free(options);
}

/* It passes with OpenCL devices and without. */
static void devices(void) {
    const nqueens_backend gpu = NQUEENS_BACKEND_GPU;
    nqueens_options *options = new_options();
    nqueens_devices *list = NULL;
    const nqueens_status status = nqueens_devices_new(&list);
    const uint32_t count = nqueens_devices_count(list);

    CHECK(status == (count ? NQUEENS_OK : NQUEENS_NO_DEVICE));
    for (uint32_t index = 0; index <= count; index++) {
        const nqueens_device_kind kind = nqueens_devices_kind(list, index);
        const int exists = index < count;
        CHECK(exists == (kind != NQUEENS_DEVICE_NONE));
        CHECK(exists == (kind == NQUEENS_DEVICE_GPU || kind == NQUEENS_DEVICE_CPU || kind >= NQUEENS_DEVICE_OTHER));
        CHECK(exists == !!nqueens_devices_name(list, index) && exists == !!nqueens_devices_platform(list, index));
        CHECK(exists == !!nqueens_devices_driver(list, index) && exists == !!nqueens_devices_memory(list, index));
        CHECK(!nqueens_devices_unusable(list, index) || exists);
    }
    OK(nqueens_options_set_backend(options, gpu));
    OK(nqueens_options_add_device(options, count));
    CHECK(count_eight(options) == NQUEENS_NO_DEVICE);
    OK(nqueens_options_set_backend(options, NQUEENS_BACKEND_CPU));
    OK(count_eight(options));
    nqueens_devices_free(list);
    nqueens_options_free(options);
}

static void plans(const char *journal) {
    nqueens_options *options = new_options();
    nqueens_plan *plan;
    nqueens_u128 first, second;
    uint64_t units, recorded;
    int32_t is_torn;

    CHECK(nqueens_plan_version() == 1);
    OK(nqueens_plan_new(12, &plan));
    OK(nqueens_plan_units(plan, &units));
    OK(nqueens_plan_count(plan, NULL, 0, units / 2, &first));
    OK(nqueens_plan_count(plan, NULL, units / 2, units, &second));
    CHECK(first.lo + second.lo == 14200);

    remove(journal);
    OK(nqueens_options_set_checkpoint(options, journal));
    OK(nqueens_plan_count_shard(plan, options, 0, 1, &first));
    OK(nqueens_plan_inspect_journal(plan, journal, &recorded, &is_torn));
    CHECK(first.lo == 14200 && recorded == units && !is_torn);
    CHECK(count_eight(options) == NQUEENS_BAD_JOURNAL);
    nqueens_plan_free(plan);
    nqueens_options_free(options);
}

/* Counts the first unit of plan 2 into a journal and then the others, and merges it after each step. */
static void ledgers(const char *journal) {
    nqueens_options *options = new_options();
    nqueens_plan *plan;
    nqueens_ledger *ledger;
    nqueens_u128 counted, read;

    remove(journal);
    CHECK(nqueens_plan_fastest_version(12) >= 2);
    OK(nqueens_plan_with_version(12, 2, &plan));
    OK(nqueens_options_set_checkpoint(options, journal));
    OK(nqueens_plan_count(plan, options, 0, 1, &counted));
    nqueens_plan_free(plan);

    OK(nqueens_ledger_new(&journal, 1, NULL, &ledger));
    CHECK(nqueens_ledger_size(ledger) == 12 && nqueens_ledger_plan_version(ledger) == 2);
    CHECK(nqueens_ledger_units(ledger) == 25 && nqueens_ledger_recorded(ledger) == 1);
    CHECK(nqueens_ledger_subtotal(ledger, 0, &read) == NQUEENS_OK && read.lo == counted.lo);
    CHECK(nqueens_ledger_total(ledger, &read) == NQUEENS_INCOMPLETE);
    nqueens_ledger_free(ledger);

    OK(nqueens_plan_for_options(12, options, &plan));
    CHECK(nqueens_plan_version_of(plan) == 2);
    OK(nqueens_options_set_plan(options, 2));
    OK(nqueens_plan_count(plan, options, 1, 25, &counted));
    OK(nqueens_ledger_new(&journal, 1, NULL, &ledger));
    CHECK(nqueens_ledger_total(ledger, &read) == NQUEENS_OK && read.lo == 14200);
    nqueens_ledger_free(ledger);
    nqueens_plan_free(plan);
    nqueens_options_free(options);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    versions_and_statuses();
    old_functions();
    operations();
    positions_and_samples();
    partial_counts();
    verdicts();
    methods_and_kernels();
    control();
    devices();
    plans(argv[1]);
    ledgers(argv[1]);
    return 0;
}
