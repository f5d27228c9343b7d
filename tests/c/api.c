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

/* Counts the plain board of 12 rows, and returns whether each record of the journal names this join. */
static int counts_by(nqueens_join join, const char *field) {
    nqueens_board *board = new_board(12);
    nqueens_options *options = new_options(2);
    char path[40], line[1000];
    size_t units = 0, named = 0;
    snprintf(path, sizeof path, "join-%ld.journal", (long)getpid());
    remove(path);
    OK(nqueens_options_set_join(options, join));
    OK(nqueens_options_set_checkpoint(options, path));
    CHECK(count_of(board, options) == 14200);
    FILE *journal = fopen(path, "r");
    CHECK(journal);
    while (fgets(line, sizeof line, journal)) {
        units += strncmp(line, "unit ", 5) == 0;
        named += strstr(line, field) != NULL;
    }
    CHECK(fclose(journal) == 0 && remove(path) == 0);
    nqueens_options_free(options);
    nqueens_board_free(board);
    return units > 0 && named == units;
}

static void a_count_takes_the_join_that_was_set(void) {
    CHECK(counts_by(NQUEENS_JOIN_LISTS, " join=lists "));
    CHECK(counts_by(NQUEENS_JOIN_TABLES, " join=tables "));
    CHECK(counts_by(NQUEENS_JOIN_AUTO, " join="));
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

static void symmetric(void) {
    nqueens_board *board = new_board(12), *small = new_board(5);
    nqueens_u128 half_turn, quarter_turn;
    OK(nqueens_count_symmetric(board, NULL, &half_turn, &quarter_turn));
    CHECK(half_turn.lo == 80 && quarter_turn.lo == 8);
    OK(nqueens_board_add_queen(small, 1, 0));
    OK(nqueens_count_symmetric(small, NULL, &half_turn, &quarter_turn));
    CHECK(half_turn.lo == 1 && quarter_turn.lo == 1);
    nqueens_board_free(small);
    nqueens_board_free(board);
}

static void a_squares_count_is_that_of_the_board_with_its_queen(void) {
    nqueens_board *board = new_board(7);
    nqueens_square_counts *counts;
    nqueens_u128 count;
    OK(nqueens_board_block(board, 0, 1));
    OK(nqueens_count_per_square(board, NULL, &counts));
    OK(nqueens_square_counts_total(counts, &count));
    CHECK(nqueens_square_counts_size(counts) == 7 && count.lo == count_of(board, NULL));
    nqueens_board_free(board);
    for (uint32_t square = 0; square < 49; square++) {
        board = new_board(7);
        OK(nqueens_board_block(board, 0, 1));
        OK(nqueens_board_add_queen(board, square / 7, square % 7));
        OK(nqueens_square_counts_at(counts, square / 7, square % 7, &count));
        CHECK(count.lo == count_of(board, NULL));
        nqueens_board_free(board);
    }
    FAILS(nqueens_square_counts_at(counts, 0, 7, &count), NQUEENS_OFF_BOARD, "square 0,7 is off the 7 x 7 board");
    nqueens_square_counts_free(counts);
}

/* The positions of the first solutions that a call hands over. */
struct positions {
    const nqueens_board *board;
    size_t length;
    uint64_t all[20];
};

static int keep_position(const uint32_t *rows, size_t n, void *user) {
    struct positions *kept = user;
    nqueens_u128 position;
    OK(nqueens_position(kept->board, NULL, rows, n, &position));
    kept->all[kept->length++] = position.lo;
    return kept->length == LENGTH(kept->all);
}

static void listings_start_at_any_position(void) {
    const nqueens_u128 near_the_end = {90, 0}, far = {0, 1};
    const uint32_t clash[8] = {0};
    nqueens_board *board = new_board(8);
    struct positions kept = {board, 0, {0}};
    nqueens_cursor *cursor;
    nqueens_u128 position;
    OK(nqueens_list_from(board, NULL, NQUEENS_LISTING_ALL, &near_the_end, keep_position, &kept));
    OK(nqueens_list_from(board, NULL, NQUEENS_LISTING_ALL, &far, keep_position, &kept));
    CHECK(kept.length == 2 && kept.all[0] == 90 && kept.all[1] == 91);
    OK(nqueens_cursor_starting_at(board, NULL, NQUEENS_LISTING_ALL, &near_the_end, &cursor));
    CHECK(drain(cursor) == 2);
    FAILS(nqueens_position(board, NULL, clash, 8, &position), NQUEENS_INVALID_ARGUMENT, "share a row");
    nqueens_cursor_free(cursor);
    nqueens_board_free(board);
}

static void a_seed_picks_the_solutions(void) {
    nqueens_board *board = new_board(8), *large = new_board(100), *none = new_board(3);
    struct positions kept[3] = {{board, 0, {0}}, {board, 0, {0}}, {board, 0, {0}}};
    uint32_t rows[3][100];
    uint64_t seen = 0;
    OK(nqueens_board_block(board, 0, 1));
    for (uint64_t turn = 0; turn < 3; turn++) {
        OK(nqueens_sample(board, NULL, 30, turn / 2, keep_position, &kept[turn]));
        CHECK(kept[turn].length == 20);
        OK(nqueens_find_seeded(large, NULL, turn / 2, rows[turn], 100));
    }
    CHECK(!memcmp(kept[0].all, kept[1].all, sizeof kept->all) && memcmp(kept[0].all, kept[2].all, sizeof kept->all));
    CHECK(!memcmp(rows[0], rows[1], sizeof *rows) && memcmp(rows[0], rows[2], sizeof *rows));
    OK(nqueens_sample(board, NULL, 500, 7, tally, &seen));
    OK(nqueens_sample(none, NULL, 0, 7, tally, &seen));
    FAILS(nqueens_sample(none, NULL, 1, 7, tally, &seen), NQUEENS_NO_SOLUTION, "no solution");
    FAILS(nqueens_find_seeded(none, NULL, 7, rows[0], 3), NQUEENS_NO_SOLUTION, "no solution");
    CHECK(seen == 500);
    nqueens_board_free(none);
    nqueens_board_free(large);
    nqueens_board_free(board);
}

static void every_operation_agrees(void) {
    use_everything(11, 3);
}

MAIN(CASE(version), CASE(each_status_has_its_own_message), CASE(decimal),
     CASE(one_board_and_options_serve_every_method_and_kernel), CASE(a_count_takes_the_join_that_was_set),
     CASE(restrictions_add_up), CASE(the_empty_board_has_one_solution), CASE(fundamental),
     CASE(a_cursor_outlives_its_board_and_agrees_with_the_callback), CASE(verdicts), CASE(symmetric),
     CASE(a_squares_count_is_that_of_the_board_with_its_queen), CASE(listings_start_at_any_position),
     CASE(a_seed_picks_the_solutions), CASE(every_operation_agrees))
