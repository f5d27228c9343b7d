/* Stopping calls, progress, and the settings that can be taken back. */
#include "helpers.h"

#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <sys/time.h>

static nqueens_cancel *cancel;

static nqueens_options *cancellable_options(void) {
    nqueens_options *options = new_options(2);
    OK(nqueens_cancel_new(&cancel));
    OK(nqueens_options_set_cancel(options, cancel));
    return options;
}

/* Calls that would run for years must end with `status` and leave their outputs alone. `arm` runs before each. */
static void long_calls_stop(const nqueens_options *options, nqueens_status status, void (*arm)(void)) {
    nqueens_board *board = new_board(28), *wide = new_board(127);
    const nqueens_u128 far = {UINT64_MAX, 0};
    nqueens_u128 total = {7, 7}, other;
    nqueens_square_counts *counts = NULL;
    nqueens_cursor *cursor;
    uint32_t rows[127];
    uint64_t seen = 0;
    size_t solutions = 7;
    OK(nqueens_find(board, NULL, rows, LENGTH(rows)));
    arm();
    FAILS(nqueens_count(board, options, &total), status, "stopped");
    arm();
    FAILS(nqueens_count_symmetric(board, options, &total, &other), status, "stopped");
    arm();
    FAILS(nqueens_count_per_square(board, options, &counts), status, "stopped");
    arm();
    FAILS(nqueens_sample(board, options, 1, 7, tally, &seen), status, "stopped");
    arm();
    FAILS(nqueens_position(board, options, rows, 28, &total), status, "stopped");
    arm();
    FAILS(nqueens_cursor_starting_at(board, options, NQUEENS_LISTING_ALL, &far, &cursor), status, "stopped");
    arm();
    FAILS(nqueens_list(wide, options, NQUEENS_LISTING_ALL, tally, &seen), status, "stopped");
    OK(nqueens_cancel_reset(cancel));
    OK(nqueens_cursor_new(wide, options, NQUEENS_LISTING_ALL, &cursor));
    arm();
    FAILS(nqueens_cursor_next(cursor, rows, LENGTH(rows), &solutions), status, "stopped");
    CHECK(total.lo == 7 && total.hi == 7 && solutions == 7 && counts == NULL);
    nqueens_cursor_free(cursor);
    nqueens_board_free(wide);
    nqueens_board_free(board);
}

static void finish(nqueens_options *options) {
    nqueens_cancel_free(cancel);
    nqueens_options_free(options);
}

static void on_signal(int number) {
    (void)number;
    nqueens_cancel_trigger(cancel);
}

static void arm_timer(void) {
    const struct itimerval once = {{0, 0}, {0, 30000}};
    OK(nqueens_cancel_reset(cancel));
    CHECK(setitimer(ITIMER_VIRTUAL, &once, NULL) == 0);
}

static void cancel_from_a_signal_handler(void) {
    nqueens_options *options = cancellable_options();
    struct sigaction action;
    memset(&action, 0, sizeof action);
    action.sa_handler = on_signal;
    CHECK(sigaction(SIGVTALRM, &action, NULL) == 0);
    long_calls_stop(options, NQUEENS_STOPPED_CANCELLED, arm_timer);
    finish(options);
}

static pthread_t canceller;
static int canceller_started;

static void *cancel_soon(void *unused) {
    usleep(30000);
    OK(nqueens_cancel_trigger(cancel));
    return unused;
}

static void arm_thread(void) {
    if (canceller_started++) pthread_join(canceller, NULL);
    OK(nqueens_cancel_reset(cancel));
    CHECK(pthread_create(&canceller, NULL, cancel_soon, NULL) == 0);
}

static void cancel_from_another_thread(void) {
    nqueens_options *options = cancellable_options();
    long_calls_stop(options, NQUEENS_STOPPED_CANCELLED, arm_thread);
    pthread_join(canceller, NULL);
    finish(options);
}

static void arm_nothing(void) {}

static void time_limit(void) {
    nqueens_options *options = cancellable_options();
    nqueens_board *board = new_board(8);
    uint32_t rows[8] = {9};
    OK(nqueens_options_set_time_limit(options, 0.03));
    long_calls_stop(options, NQUEENS_STOPPED_TIME_LIMIT, arm_nothing);
    OK(nqueens_options_set_time_limit(options, 0));
    FAILS(nqueens_find(board, options, rows, 8), NQUEENS_STOPPED_TIME_LIMIT, "time limit");
    CHECK(rows[0] == 9);
    OK(nqueens_options_set_time_limit(options, INFINITY));
    OK(nqueens_find(board, options, rows, 8));
    nqueens_board_free(board);
    finish(options);
}

struct reports {
    pthread_t caller;
    double last;
    int stop;
    nqueens_cursor *cursor;
};

static int on_progress(double fraction, void *user) {
    struct reports *reports = user;
    CHECK(pthread_equal(reports->caller, pthread_self()) && fraction >= 0 && fraction <= 1);
    reports->last = fraction;
    if (reports->cursor) {
        uint32_t rows[127];
        size_t solutions;
        FAILS(nqueens_cursor_next(reports->cursor, rows, 127, &solutions), NQUEENS_INVALID_ARGUMENT, "another call");
    }
    return reports->stop;
}

static void progress(void) {
    struct reports reports = {pthread_self(), -1, 0, NULL};
    nqueens_options *options = cancellable_options();
    nqueens_board *board = new_board(12), *wide = new_board(127);
    uint32_t rows[127];
    size_t solutions;
    OK(nqueens_options_set_progress(options, on_progress, &reports));
    CHECK(count_of(board, options) == 14200 && reports.last == 1);
    reports.stop = 1;
    long_calls_stop(options, NQUEENS_STOPPED_CANCELLED, arm_nothing);

    OK(nqueens_cursor_new(wide, options, NQUEENS_LISTING_ALL, &reports.cursor));
    CHECK(nqueens_cursor_next(reports.cursor, rows, 127, &solutions) == NQUEENS_STOPPED_CANCELLED);
    nqueens_cursor_free(reports.cursor);

    reports.last = -1;
    OK(nqueens_options_set_progress(options, NULL, NULL));
    CHECK(count_of(board, options) == 14200 && reports.last == -1);
    nqueens_board_free(wide);
    nqueens_board_free(board);
    finish(options);
}

static void handles_work_again_after_a_cancel(void) {
    nqueens_options *options = cancellable_options();
    nqueens_board *board = new_board(10);
    nqueens_cursor *cursor;
    nqueens_u128 total;
    uint32_t rows[10];
    size_t solutions;
    OK(nqueens_cursor_new(board, options, NQUEENS_LISTING_ALL, &cursor));
    OK(nqueens_cancel_trigger(cancel));
    CHECK(nqueens_cancel_is_triggered(cancel));
    CHECK(nqueens_count(board, options, &total) == NQUEENS_STOPPED_CANCELLED);
    CHECK(nqueens_cursor_next(cursor, rows, 10, &solutions) == NQUEENS_STOPPED_CANCELLED);
    OK(nqueens_cancel_reset(cancel));
    CHECK(!nqueens_cancel_is_triggered(cancel) && count_of(board, options) == 724 && drain(cursor) == 724);

    OK(nqueens_cancel_trigger(cancel));
    nqueens_cancel_free(cancel);
    CHECK(nqueens_count(board, options, &total) == NQUEENS_STOPPED_CANCELLED);
    OK(nqueens_options_set_cancel(options, NULL));
    CHECK(count_of(board, options) == 724);
    nqueens_cursor_free(cursor);
    nqueens_options_free(options);
    nqueens_board_free(board);
}

static void settings_reach_the_call_and_can_be_taken_back(void) {
    nqueens_options *options = new_options(1);
    nqueens_board *board = new_board(8), *large = new_board(24);
    nqueens_u128 total;
    uint32_t rows[8];
    OK(nqueens_options_add_device(options, 0));
    FAILS(nqueens_find(board, options, rows, 8), NQUEENS_UNSUPPORTED, "GPU");
    OK(nqueens_options_set_backend(options, NQUEENS_BACKEND_CPU));
    OK(nqueens_options_set_checkpoint(options, "unused.journal"));
    FAILS(nqueens_find(board, options, rows, 8), NQUEENS_UNSUPPORTED, "checkpoint");
    OK(nqueens_options_set_checkpoint(options, NULL));
    OK(nqueens_find(board, options, rows, 8));
    OK(nqueens_options_set_memory_limit(options, 1));
    FAILS(nqueens_count(large, options, &total), NQUEENS_OUT_OF_MEMORY, "limit");
    nqueens_options_free(options);
    nqueens_board_free(large);
    nqueens_board_free(board);
}

MAIN(CASE(cancel_from_a_signal_handler), CASE(cancel_from_another_thread), CASE(time_limit), CASE(progress),
     CASE(handles_work_again_after_a_cancel), CASE(settings_reach_the_call_and_can_be_taken_back))
