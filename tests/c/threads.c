/* Many threads at once, re-entry and small stacks. */
#include "helpers.h"

#include <pthread.h>

enum { THREADS = 8 };

static nqueens_board *shared_board;
static nqueens_options *shared_options;

static void *work(void *index) {
    uint32_t row = 100 + (uint32_t)(uintptr_t)index;
    nqueens_board *own = new_board(8);
    char cause[32];
    use_everything(10, 2);
    CHECK(nqueens_board_block(own, row, 0) == NQUEENS_OFF_BOARD);
    CHECK(count_of(shared_board, shared_options) == known_total(15));
    snprintf(cause, sizeof cause, "square %u,0 ", (unsigned)row);
    CHECK(strstr(nqueens_last_error(), cause));
    nqueens_board_free(own);
    return NULL;
}

static void many_threads_share_handles_and_keep_their_own_messages(void) {
    pthread_t threads[THREADS];
    shared_board = new_board(15);
    shared_options = new_options(3);
    for (uintptr_t i = 0; i < THREADS; i++) CHECK(pthread_create(&threads[i], NULL, work, (void *)i) == 0);
    for (size_t i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    CHECK(*nqueens_last_error() == 0);
    nqueens_options_free(shared_options);
    nqueens_board_free(shared_board);
}

static pthread_t caller;

static int reenter(const int8_t *rows, size_t n, void *seen) {
    int8_t before[INT8_MAX];
    uint64_t inner = 0;
    CHECK(pthread_equal(caller, pthread_self()));
    if (++*(uint64_t *)seen % 20000 != 1) return 0;
    memcpy(before, rows, n);
    CHECK(SolveNQueen(9, tally_bytes, &inner) == 0 && inner == 352);
    use_everything(11, 2);
    CHECK(memcmp(before, rows, n) == 0);
    return 0;
}

static void calls_from_inside_a_callback(void) {
    uint64_t seen = 0;
    caller = pthread_self();
    CHECK(SolveNQueen(13, reenter, &seen) == 0 && seen == known_total(13));
}

static void *take_a_batch(void *cursor) {
    uint32_t rows[13];
    size_t solutions;
    CHECK(nqueens_cursor_next(cursor, rows, 13, &solutions) == NQUEENS_OK && solutions == 1);
    return NULL;
}

static void a_cursor_moves_between_threads(void) {
    nqueens_board *board = new_board(13);
    nqueens_cursor *cursor;
    pthread_t thread;
    OK(nqueens_cursor_new(board, NULL, NQUEENS_LISTING_ALL, &cursor));
    CHECK(pthread_create(&thread, NULL, take_a_batch, cursor) == 0);
    pthread_join(thread, NULL);
    CHECK(drain(cursor) == known_total(13) - 1);
    nqueens_cursor_free(cursor);
    nqueens_board_free(board);
}

static void *go_deep(void *unused) {
    enum { WIDE = 100000 };
    nqueens_board *board = new_board(WIDE), *tall = new_board(127), *large = new_board(16);
    nqueens_options *options = new_options(1);
    uint32_t *rows = malloc(WIDE * sizeof *rows);
    uint64_t seen = 0;
    use_everything(13, 1);
    use_everything(13, 2);
    OK(nqueens_board_add_queen(board, 5, 7));
    OK(nqueens_find(board, options, rows, WIDE));
    for (nqueens_kernel kernel = NQUEENS_KERNEL_PORTABLE; nqueens_kernel_name(kernel); kernel++) {
        if (!nqueens_kernel_is_usable(kernel)) continue;
        OK(nqueens_options_set_kernel(options, kernel));
        CHECK(count_of(large, options) == known_total(16));
    }
    OK(nqueens_options_set_time_limit(options, 0.02));
    for (nqueens_method method = NQUEENS_METHOD_AUTO; method <= NQUEENS_METHOD_RECURSIVE; method++) {
        OK(nqueens_options_set_method(options, method));
        CHECK(nqueens_list(tall, options, NQUEENS_LISTING_ALL, tally, &seen) == NQUEENS_STOPPED_TIME_LIMIT);
    }
    free(rows);
    nqueens_options_free(options);
    nqueens_board_free(large);
    nqueens_board_free(tall);
    nqueens_board_free(board);
    return unused;
}

static void large_work_on_a_128_kib_stack(void) {
    pthread_attr_t attributes;
    pthread_t thread;
    CHECK(pthread_attr_init(&attributes) == 0 && pthread_attr_setstacksize(&attributes, 128 << 10) == 0);
    CHECK(pthread_create(&thread, &attributes, go_deep, NULL) == 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}

MAIN(CASE(many_threads_share_handles_and_keep_their_own_messages), CASE(calls_from_inside_a_callback),
     CASE(a_cursor_moves_between_threads), CASE(large_work_on_a_128_kib_stack))
