/* Bad arguments give a status that names the cause, and change nothing. */
#include "helpers.h"

#include <math.h>

#define NULL_IS_REFUSED(call, name) FAILS(call, NQUEENS_NULL_POINTER, "`" name "` is null")

static void null_handles(void) {
    nqueens_u128 total;
    nqueens_cursor *cursor = NULL;
    nqueens_verdict *verdict = NULL;
    uint32_t rows[8] = {0};
    size_t solutions;
    char text[8];
    NULL_IS_REFUSED(nqueens_board_add_queen(NULL, 0, 0), "board");
    NULL_IS_REFUSED(nqueens_board_block(NULL, 0, 0), "board");
    NULL_IS_REFUSED(nqueens_board_exclude_sum(NULL, 0), "board");
    NULL_IS_REFUSED(nqueens_board_exclude_difference(NULL, 0), "board");
    NULL_IS_REFUSED(nqueens_count(NULL, NULL, &total), "board");
    NULL_IS_REFUSED(nqueens_count_fundamental(NULL, NULL, &total, NULL, NULL, NULL), "board");
    NULL_IS_REFUSED(nqueens_list(NULL, NULL, 0, tally, NULL), "board");
    NULL_IS_REFUSED(nqueens_find(NULL, NULL, rows, 8), "board");
    NULL_IS_REFUSED(nqueens_find_seeded(NULL, NULL, 7, rows, 8), "board");
    NULL_IS_REFUSED(nqueens_sample(NULL, NULL, 1, 7, tally, NULL), "board");
    NULL_IS_REFUSED(nqueens_position(NULL, NULL, rows, 8, &total), "board");
    NULL_IS_REFUSED(nqueens_square_counts_at(NULL, 0, 0, &total), "counts");
    NULL_IS_REFUSED(nqueens_square_counts_total(NULL, &total), "counts");
    NULL_IS_REFUSED(nqueens_check(NULL, rows, 8, &verdict), "board");
    NULL_IS_REFUSED(nqueens_cursor_new(NULL, NULL, 0, &cursor), "board");
    NULL_IS_REFUSED(nqueens_cursor_next(NULL, rows, 8, &solutions), "cursor");
    NULL_IS_REFUSED(nqueens_verdict_square(NULL, 0, &rows[0], &rows[1]), "verdict");
    NULL_IS_REFUSED(nqueens_u128_format(NULL, text, sizeof text), "value");
    NULL_IS_REFUSED(nqueens_cancel_reset(NULL), "cancel");
    NULL_IS_REFUSED(nqueens_options_set_threads(NULL, 0), "options");
    NULL_IS_REFUSED(nqueens_options_set_method(NULL, 0), "options");
    NULL_IS_REFUSED(nqueens_options_set_kernel(NULL, 0), "options");
    NULL_IS_REFUSED(nqueens_options_set_join(NULL, 0), "options");
    NULL_IS_REFUSED(nqueens_options_set_backend(NULL, 0), "options");
    NULL_IS_REFUSED(nqueens_options_add_device(NULL, 0), "options");
    NULL_IS_REFUSED(nqueens_options_set_memory_limit(NULL, 0), "options");
    NULL_IS_REFUSED(nqueens_options_set_time_limit(NULL, 0), "options");
    NULL_IS_REFUSED(nqueens_options_set_cancel(NULL, NULL), "options");
    NULL_IS_REFUSED(nqueens_options_set_progress(NULL, NULL, NULL), "options");
    NULL_IS_REFUSED(nqueens_options_set_checkpoint(NULL, NULL), "options");
    CHECK(nqueens_cancel_trigger(NULL) == NQUEENS_NULL_POINTER && !nqueens_cancel_is_triggered(NULL));
    CHECK(nqueens_board_size(NULL) == 0 && nqueens_verdict_squares(NULL) == 0 && nqueens_square_counts_size(NULL) == 0);
    CHECK(nqueens_verdict_violation(NULL) == -1 && *nqueens_verdict_message(NULL) == 0);
    CHECK(cursor == NULL && verdict == NULL && nqueens_devices_unusable(NULL, 0) == NULL);
    nqueens_board_free(NULL);
    nqueens_options_free(NULL);
    nqueens_cancel_free(NULL);
    nqueens_cursor_free(NULL);
    nqueens_verdict_free(NULL);
    nqueens_square_counts_free(NULL);
}

static void null_outputs_and_bad_buffers(void) {
    nqueens_board *board = new_board(8);
    nqueens_u128 total = {0, 0};
    nqueens_cursor *cursor;
    nqueens_verdict *verdict;
    uint32_t rows[8] = {9};
    size_t solutions = 9;
    NULL_IS_REFUSED(nqueens_board_new(8, NULL), "board");
    NULL_IS_REFUSED(nqueens_options_new(NULL), "options");
    NULL_IS_REFUSED(nqueens_cancel_new(NULL), "cancel");
    NULL_IS_REFUSED(nqueens_cursor_new(board, NULL, 0, NULL), "cursor");
    NULL_IS_REFUSED(nqueens_count(board, NULL, NULL), "total");
    NULL_IS_REFUSED(nqueens_count_fundamental(board, NULL, NULL, &total, NULL, NULL), "fundamental");
    NULL_IS_REFUSED(nqueens_list(board, NULL, 0, NULL, NULL), "callback");
    NULL_IS_REFUSED(nqueens_count_symmetric(board, NULL, &total, NULL), "quarter_turn");
    NULL_IS_REFUSED(nqueens_count_per_square(board, NULL, NULL), "counts");
    NULL_IS_REFUSED(nqueens_sample(board, NULL, 1, 7, NULL, NULL), "callback");
    NULL_IS_REFUSED(nqueens_list_from(board, NULL, 0, NULL, tally, NULL), "position");
    NULL_IS_REFUSED(nqueens_cursor_starting_at(board, NULL, 0, NULL, &cursor), "position");
    NULL_IS_REFUSED(nqueens_position(board, NULL, rows, 8, NULL), "position");
    NULL_IS_REFUSED(nqueens_position(board, NULL, NULL, 8, &total), "rows");
    NULL_IS_REFUSED(nqueens_u128_format(&total, NULL, 40), "text");

    NULL_IS_REFUSED(nqueens_find(board, NULL, NULL, 8), "rows");
    FAILS(nqueens_find(board, NULL, rows, 7), NQUEENS_SHORT_BUFFER, "room for 7 items and needs 8");
    FAILS(nqueens_find_seeded(board, NULL, 7, rows, 7), NQUEENS_SHORT_BUFFER, "needs 8");

    NULL_IS_REFUSED(nqueens_check(board, rows, 8, NULL), "verdict");
    NULL_IS_REFUSED(nqueens_check(board, NULL, 8, &verdict), "rows");
    FAILS(nqueens_check(board, rows, SIZE_MAX, &verdict), NQUEENS_INVALID_ARGUMENT, "cannot hold");
    FAILS(nqueens_check(board, (void *)((char *)rows + 1), 4, &verdict), NQUEENS_INVALID_ARGUMENT, "aligned");
    OK(nqueens_check(board, rows, 8, &verdict));
    NULL_IS_REFUSED(nqueens_verdict_square(verdict, 0, NULL, rows), "row");
    NULL_IS_REFUSED(nqueens_verdict_square(verdict, 0, rows + 1, NULL), "column");

    OK(nqueens_cursor_new(board, NULL, NQUEENS_LISTING_ALL, &cursor));
    NULL_IS_REFUSED(nqueens_cursor_next(cursor, NULL, 8, &solutions), "rows");
    NULL_IS_REFUSED(nqueens_cursor_next(cursor, rows, 8, NULL), "solutions");
    FAILS(nqueens_cursor_next(cursor, rows, 7, &solutions), NQUEENS_SHORT_BUFFER, "needs 8");
    CHECK(rows[0] == 9 && rows[1] == 0 && solutions == 9 && drain(cursor) == 92);

    nqueens_verdict_free(verdict);
    nqueens_cursor_free(cursor);
    nqueens_board_free(board);
}

static void unknown_values(void) {
    const int32_t unknown[] = {-1, 1000, INT32_MIN, INT32_MAX};
    nqueens_board *board = new_board(8);
    nqueens_options *options = new_options(1);
    nqueens_cursor *cursor;
    for (size_t i = 0; i < LENGTH(unknown); i++) {
        FAILS(nqueens_options_set_method(options, unknown[i]), NQUEENS_INVALID_ARGUMENT, "unknown method");
        FAILS(nqueens_options_set_kernel(options, unknown[i]), NQUEENS_INVALID_ARGUMENT, "unknown kernel");
        FAILS(nqueens_options_set_join(options, unknown[i]), NQUEENS_INVALID_ARGUMENT, "unknown join");
        FAILS(nqueens_options_set_backend(options, unknown[i]), NQUEENS_INVALID_ARGUMENT, "unknown back end");
        FAILS(nqueens_list(board, NULL, unknown[i], tally, NULL), NQUEENS_INVALID_ARGUMENT, "unknown listing");
        FAILS(nqueens_cursor_new(board, NULL, unknown[i], &cursor), NQUEENS_INVALID_ARGUMENT, "unknown listing");
        CHECK(nqueens_kernel_name(unknown[i]) == NULL && !nqueens_kernel_is_usable(unknown[i]));
    }
    FAILS(nqueens_options_set_time_limit(options, -1), NQUEENS_INVALID_ARGUMENT, "not -1");
    FAILS(nqueens_options_set_time_limit(options, NAN), NQUEENS_INVALID_ARGUMENT, "not NaN");
    FAILS(nqueens_options_set_checkpoint(options, ""), NQUEENS_INVALID_ARGUMENT, "empty");
    CHECK(count_of(board, options) == 92);
    nqueens_options_free(options);
    nqueens_board_free(board);
}

static void extreme_settings(void) {
    nqueens_board *board = new_board(12);
    nqueens_options *options = new_options(UINT32_MAX);
    OK(nqueens_options_set_memory_limit(options, UINT64_MAX));
    const double limits[] = {1e18, 1.8e19, 1e300, INFINITY};
    for (size_t i = 0; i < LENGTH(limits); i++) {
        OK(nqueens_options_set_time_limit(options, limits[i]));
        CHECK(count_of(board, options) == 14200);
    }
    nqueens_options_free(options);
    nqueens_board_free(board);
}

static void off_the_board_and_too_large(void) {
    nqueens_board *board = new_board(8), *large = NULL;
    nqueens_u128 total;
    FAILS(nqueens_board_add_queen(board, 8, 3), NQUEENS_OFF_BOARD, "square 8,3 is off the 8 x 8 board");
    FAILS(nqueens_board_block(board, 2, UINT32_MAX), NQUEENS_OFF_BOARD, "square 2,4294967295");
    FAILS(nqueens_board_exclude_sum(board, 15), NQUEENS_OFF_BOARD, "row + column = 15");
    FAILS(nqueens_board_exclude_difference(board, -8), NQUEENS_OFF_BOARD, "row - column = -8");
    CHECK(count_of(board, NULL) == 92 && strstr(nqueens_last_error(), "row - column = -8"));
    FAILS(nqueens_board_new(UINT32_MAX, &large), NQUEENS_TOO_LARGE, "4294967295");
    CHECK(large == NULL);
    large = new_board(1000);
    FAILS(nqueens_count(large, NULL, &total), NQUEENS_TOO_LARGE, "1000");
    nqueens_board_free(large);
    nqueens_board_free(board);
}

static void plans(void) {
    nqueens_plan *plan = NULL;
    nqueens_options *options = NULL;
    nqueens_u128 sum = {7, 7};
    uint64_t units = 0, recorded = 7;
    int32_t is_torn = 7;
    char path[] = "/tmp/nqueens-XXXXXX";
    int file = mkstemp(path);

    FAILS(nqueens_plan_new(33, &plan), NQUEENS_TOO_LARGE, "n = 32");
    NULL_IS_REFUSED(nqueens_plan_units(NULL, &units), "plan");
    NULL_IS_REFUSED(nqueens_plan_count(NULL, NULL, 0, 0, &sum), "plan");
    OK(nqueens_plan_new(10, &plan));
    OK(nqueens_plan_units(plan, &units));
    NULL_IS_REFUSED(nqueens_plan_count_shard(plan, NULL, 0, 1, NULL), "subtotal");
    NULL_IS_REFUSED(nqueens_plan_inspect_journal(plan, NULL, &recorded, NULL), "path");
    FAILS(nqueens_plan_count(plan, NULL, 0, units + 1, &sum), NQUEENS_INVALID_ARGUMENT, "no range");
    FAILS(nqueens_plan_count_shard(plan, NULL, 2, 2, &sum), NQUEENS_INVALID_ARGUMENT, "count from 0");
    CHECK(sum.lo == 7 && recorded == 7);

    OK(nqueens_options_new(&options));
    OK(nqueens_options_set_checkpoint(options, path));
    OK(nqueens_plan_count(plan, options, 0, 3, &sum));
    CHECK(ftruncate(file, lseek(file, 0, SEEK_END) - 20) == 0);
    OK(nqueens_plan_inspect_journal(plan, path, &recorded, &is_torn));
    CHECK(recorded == 2 && is_torn == 1);
    OK(nqueens_plan_count_shard(plan, options, 0, 1, &sum));
    CHECK(sum.lo == 724 && pwrite(file, "x", 1, 0) == 1);
    FAILS(nqueens_plan_count(plan, options, 0, 3, &sum), NQUEENS_BAD_JOURNAL, "is not a journal");

    CHECK(close(file) == 0 && unlink(path) == 0);
    nqueens_options_free(options);
    nqueens_plan_free(plan);
    nqueens_plan_free(NULL);
}

static void plan_versions(void) {
    nqueens_plan *plan = NULL;
    nqueens_board *board = new_board(14);
    nqueens_options *options = new_options(1);
    nqueens_u128 sum = {7, 7};
    char path[] = "/tmp/nqueens-XXXXXX";
    CHECK(close(mkstemp(path)) == 0);

    NULL_IS_REFUSED(nqueens_options_set_plan(NULL, 2), "options");
    FAILS(nqueens_plan_with_version(14, 9, &plan), NQUEENS_INVALID_ARGUMENT, "no plan 9");
    CHECK(nqueens_plan_version_of(plan) == 0 && nqueens_plan_fastest_version(28) == 2);
    OK(nqueens_plan_for_options(14, NULL, &plan));
    CHECK(nqueens_plan_version_of(plan) == 1 && nqueens_plan_version() == 1);
    nqueens_plan_free(plan);

    OK(nqueens_options_set_checkpoint(options, path));
    OK(nqueens_plan_with_version(14, 2, &plan));
    OK(nqueens_plan_count_shard(plan, options, 0, 2, &sum));
    nqueens_plan_free(plan);
    OK(nqueens_plan_for_options(14, options, &plan));
    CHECK(nqueens_plan_version_of(plan) == 2);
    OK(nqueens_options_set_plan(options, 1));
    FAILS(nqueens_count(board, options, &sum), NQUEENS_BAD_JOURNAL, "follows plan 2, not plan 1");
    OK(nqueens_options_set_plan(options, 0));
    CHECK(count_of(board, options) == known_total(14));

    CHECK(unlink(path) == 0);
    nqueens_plan_free(plan);
    nqueens_options_free(options);
    nqueens_board_free(board);
}

static void ledgers(void) {
    nqueens_plan *plan = NULL;
    nqueens_options *options = new_options(1);
    nqueens_ledger *ledger = NULL;
    nqueens_u128 sum = {7, 7};
    char first[] = "/tmp/nqueens-XXXXXX", second[] = "/tmp/nqueens-XXXXXX";
    const char *paths[] = {first, second, NULL};
    CHECK(close(mkstemp(first)) == 0 && close(mkstemp(second)) == 0);

    NULL_IS_REFUSED(nqueens_ledger_new(NULL, 1, NULL, &ledger), "paths");
    NULL_IS_REFUSED(nqueens_ledger_new(paths, 3, NULL, &ledger), "paths[i]");
    NULL_IS_REFUSED(nqueens_ledger_total(NULL, &sum), "ledger");
    FAILS(nqueens_ledger_new(NULL, 0, NULL, &ledger), NQUEENS_INVALID_ARGUMENT, "no journal");
    FAILS(nqueens_ledger_new(paths, 2, NULL, &ledger), NQUEENS_BAD_JOURNAL, "no record yet");
    CHECK(!ledger && nqueens_ledger_size(NULL) + nqueens_ledger_plan_version(NULL) == 0);
    CHECK(nqueens_ledger_units(NULL) + nqueens_ledger_recorded(NULL) == 0);

    OK(nqueens_plan_new(10, &plan));
    OK(nqueens_options_set_checkpoint(options, first));
    OK(nqueens_plan_count(plan, options, 0, 3, &sum));
    OK(nqueens_ledger_new(paths, 2, NULL, &ledger));
    CHECK(nqueens_ledger_size(ledger) == 10 && nqueens_ledger_plan_version(ledger) == 1);
    CHECK(nqueens_ledger_units(ledger) == 10 && nqueens_ledger_recorded(ledger) == 3);
    OK(nqueens_ledger_subtotal(ledger, 0, &sum));
    FAILS(nqueens_ledger_total(ledger, &sum), NQUEENS_INCOMPLETE, "3 of 10 units");
    FAILS(nqueens_ledger_subtotal(ledger, 3, &sum), NQUEENS_INCOMPLETE, "no journal has unit 3");
    FAILS(nqueens_ledger_subtotal(ledger, 10, &sum), NQUEENS_INVALID_ARGUMENT, "no unit 10");
    CHECK(sum.lo == 176);
    nqueens_ledger_free(ledger);

    OK(nqueens_options_set_checkpoint(options, second));
    OK(nqueens_plan_count(plan, options, 2, 10, &sum));
    OK(nqueens_ledger_new(paths, 2, NULL, &ledger));
    OK(nqueens_ledger_total(ledger, &sum));
    CHECK(sum.lo == 724 && sum.hi == 0);

    CHECK(unlink(first) == 0 && unlink(second) == 0);
    nqueens_ledger_free(ledger);
    nqueens_ledger_free(NULL);
    nqueens_options_free(options);
    nqueens_plan_free(plan);
}

MAIN(CASE(null_handles), CASE(null_outputs_and_bad_buffers), CASE(unknown_values), CASE(extreme_settings),
     CASE(off_the_board_and_too_large), CASE(plans), CASE(plan_versions), CASE(ledgers))
