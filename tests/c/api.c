/* The results of the nqueens_* functions. */
#include "helpers.h"

static void version(void) {
    char text[40];
    snprintf(text, sizeof text, "%d.%d.%d", NQUEENS_VERSION_MAJOR, NQUEENS_VERSION_MINOR, NQUEENS_VERSION_PATCH);
    CHECK(strcmp(text, nqueens_version()) == 0);
    CHECK(nqueens_version_number() == NQUEENS_VERSION_NUMBER);
}

static void each_status_has_its_own_message(void) {
    CHECK(strcmp(nqueens_last_error(), "") == 0);
    for (nqueens_status a = -1; a <= NQUEENS_INCOMPLETE; a++) {
        for (nqueens_status b = -1; b < a; b++) CHECK(strcmp(nqueens_status_message(a), nqueens_status_message(b)));
    }
    CHECK(strcmp(nqueens_status_message(INT32_MAX), "unknown status") == 0);
}

static void decimal(void) {
    const nqueens_u128 values[] = {{0, 0}, {UINT64_MAX, 0}, {0, 1}, {UINT64_MAX, UINT64_MAX}};
    const char *texts[] = {"0", "18446744073709551615", "18446744073709551616",
                           "340282366920938463463374607431768211455"};
    for (size_t i = 0; i < LENGTH(values); i++) {
        char text[NQUEENS_U128_TEXT_SIZE] = "untouched";
        FAILS(nqueens_u128_format(&values[i], text, strlen(texts[i])), NQUEENS_SHORT_BUFFER, "text");
        CHECK(strcmp(text, "untouched") == 0);
        OK(nqueens_u128_format(&values[i], text, strlen(texts[i]) + 1));
        CHECK(strcmp(text, texts[i]) == 0);
    }
}

static void one_board_and_options_serve_every_method_and_kernel(void) {
    nqueens_board *board = new_board(11);
    nqueens_options *options = new_options(2);
    CHECK(nqueens_board_size(board) == 11);
    for (nqueens_method method = NQUEENS_METHOD_RECURSIVE; method >= NQUEENS_METHOD_AUTO; method--) {
        OK(nqueens_options_set_method(options, method));
        CHECK(count_of(board, options) == 2680);
    }
    nqueens_kernel kernel = NQUEENS_KERNEL_AUTO;
    for (nqueens_u128 total; nqueens_kernel_name(kernel); kernel++) {
        OK(nqueens_options_set_kernel(options, kernel));
        if (nqueens_kernel_is_usable(kernel)) {
            CHECK(count_of(board, options) == 2680);
        } else {
            FAILS(nqueens_count(board, options, &total), NQUEENS_UNSUPPORTED, nqueens_kernel_name(kernel));
        }
    }
    CHECK(kernel > NQUEENS_KERNEL_NEON && strcmp(nqueens_kernel_name(NQUEENS_KERNEL_AVX512), "avx512") == 0);
    nqueens_options_free(options);
    nqueens_board_free(board);
}

static void restrictions_add_up(void) {
    /* The solutions are 1 3 5 0 2 4, 2 5 1 4 0 3, 3 0 4 1 5 2 and 4 2 0 5 3 1. */
    const uint32_t last[] = {4, 2, 0, 5, 3, 1};
    nqueens_board *board = new_board(6);
    uint32_t rows[7] = {9, 9, 9, 9, 9, 9, 9};
    OK(nqueens_board_block(board, 2, 0));
    CHECK(count_of(board, NULL) == 3);
    OK(nqueens_board_exclude_difference(board, -2));
    CHECK(count_of(board, NULL) == 0);
    FAILS(nqueens_find(board, NULL, rows, 7), NQUEENS_NO_SOLUTION, "no solution");
    CHECK(rows[0] == 9);
    nqueens_board_free(board);

    board = new_board(6);
    OK(nqueens_board_exclude_sum(board, 1));
    CHECK(count_of(board, NULL) == 2);
    OK(nqueens_board_add_queen(board, 4, 0));
    OK(nqueens_find(board, NULL, rows, 7));
    CHECK(memcmp(rows, last, sizeof last) == 0 && rows[6] == 9);
    nqueens_board_free(board);
}

static void the_empty_board_has_one_solution(void) {
    nqueens_board *board = new_board(0);
    nqueens_cursor *cursor;
    uint64_t seen = 0;
    size_t solutions;
    CHECK(count_of(board, NULL) == 1);
    OK(nqueens_list(board, NULL, NQUEENS_LISTING_ALL, tally, &seen));
    CHECK(seen == 1);
    OK(nqueens_find(board, NULL, NULL, 0));
    OK(nqueens_cursor_new(board, NULL, NQUEENS_LISTING_ALL, &cursor));
    CHECK(nqueens_cursor_next(cursor, NULL, 0, &solutions) == NQUEENS_OK && solutions == 1);
    CHECK(nqueens_cursor_next(cursor, NULL, 0, &solutions) == NQUEENS_OK && solutions == 0);
    nqueens_cursor_free(cursor);
    nqueens_board_free(board);
}

static void fundamental(void) {
    nqueens_board *board = new_board(12);
    nqueens_u128 classes, total, half_turn, quarter_turn;
    OK(nqueens_count_fundamental(board, NULL, &classes, &total, &half_turn, &quarter_turn));
    CHECK(classes.lo == 1787 && total.lo == 14200 && half_turn.lo == 80 && quarter_turn.lo == 8);
    OK(nqueens_board_block(board, 0, 0));
    FAILS(nqueens_count_fundamental(board, NULL, &classes, NULL, NULL, NULL), NQUEENS_UNSUPPORTED, "plain");
    nqueens_board_free(board);
}

static int expect_the_cursors_next(const uint32_t *rows, size_t n, void *cursor) {
    uint32_t next[10];
    size_t solutions;
    OK(nqueens_cursor_next(cursor, next, n + 1, &solutions));
    CHECK(solutions == 1 && memcmp(next, rows, n * sizeof *rows) == 0);
    return 0;
}

static void a_cursor_outlives_its_board_and_agrees_with_the_callback(void) {
    for (nqueens_listing listing = NQUEENS_LISTING_ALL; listing <= NQUEENS_LISTING_FUNDAMENTAL; listing++) {
        nqueens_board *board = new_board(9);
        nqueens_options *options = new_options(2);
        nqueens_cursor *cursor;
        OK(nqueens_cursor_new(board, options, listing, &cursor));
        nqueens_options_free(options);
        nqueens_board_free(board);
        board = new_board(9);
        OK(nqueens_list(board, NULL, listing, expect_the_cursors_next, cursor));
        CHECK(drain(cursor) == 0 && drain(cursor) == 0);
        nqueens_cursor_free(cursor);
        nqueens_board_free(board);
    }
}

/* Checks the placement whose rows are the digits of `placement`. `squares` are those it should name. */
static void expect_verdict(const nqueens_board *board, const char *placement, nqueens_violation violation,
                           const char *squares) {
    nqueens_verdict *verdict;
    uint32_t rows[8], row, column, index = 0;
    for (size_t i = 0; placement[i]; i++) rows[i] = (uint32_t)(placement[i] - '0');
    OK(nqueens_check(board, rows, strlen(placement), &verdict));
    CHECK(nqueens_verdict_violation(verdict) == violation);
    for (; index < nqueens_verdict_squares(verdict); index++, squares += 4) {
        char square[32];
        OK(nqueens_verdict_square(verdict, index, &row, &column));
        snprintf(square, sizeof square, "%u,%u", (unsigned)row, (unsigned)column);
        CHECK(strncmp(squares, square, 3) == 0 && strstr(nqueens_verdict_message(verdict), square));
    }
    CHECK(*squares == 0);
    FAILS(nqueens_verdict_square(verdict, index, &row, &column), NQUEENS_INVALID_ARGUMENT, "no square");
    nqueens_verdict_free(verdict);
}

static void verdicts(void) {
    nqueens_board *board = new_board(4);
    expect_verdict(board, "1302", NQUEENS_VIOLATION_NONE, "");
    expect_verdict(board, "130", NQUEENS_VIOLATION_WRONG_LENGTH, "");
    expect_verdict(board, "1902", NQUEENS_VIOLATION_OFF_BOARD, "9,1;");
    expect_verdict(board, "1312", NQUEENS_VIOLATION_SAME_ROW, "1,0;1,2;");
    expect_verdict(board, "1032", NQUEENS_VIOLATION_SAME_SUM, "1,0;0,1;");
    expect_verdict(board, "1203", NQUEENS_VIOLATION_SAME_DIFFERENCE, "1,0;2,1;");
    OK(nqueens_board_exclude_sum(board, 4));
    expect_verdict(board, "1302", NQUEENS_VIOLATION_EXCLUDED_SUM, "3,1;");
    OK(nqueens_board_block(board, 0, 2));
    expect_verdict(board, "1302", NQUEENS_VIOLATION_BLOCKED, "0,2;");
    OK(nqueens_board_add_queen(board, 2, 0));
    expect_verdict(board, "1302", NQUEENS_VIOLATION_MISSING_QUEEN, "2,0;");
    nqueens_board_free(board);
    board = new_board(4);
    OK(nqueens_board_exclude_difference(board, -2));
    expect_verdict(board, "1302", NQUEENS_VIOLATION_EXCLUDED_DIFFERENCE, "0,2;");
    nqueens_board_free(board);
}

static void every_operation_agrees(void) {
    use_everything(11, 3);
}

MAIN(CASE(version), CASE(each_status_has_its_own_message), CASE(decimal),
     CASE(one_board_and_options_serve_every_method_and_kernel), CASE(restrictions_add_up),
     CASE(the_empty_board_has_one_solution), CASE(fundamental),
     CASE(a_cursor_outlives_its_board_and_agrees_with_the_callback), CASE(verdicts), CASE(every_operation_agrees))
