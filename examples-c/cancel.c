/* Starts a long count that Ctrl-C stops. The progress callback presses it for you. */
#include <signal.h>
#include <stdio.h>

#include <nqueens.h>

static nqueens_cancel *cancel;

static void on_interrupt(int signal_number) {
    signal(signal_number, on_interrupt);
    nqueens_cancel_trigger(cancel);
}

static int on_progress(double fraction, void *user) {
    (void)fraction; /* From 0 to 1: draw a bar here. */
    (void)user;
    raise(SIGINT);
    return 0;
}

int main(void) {
    nqueens_board *board = NULL;
    nqueens_options *options = NULL;
    nqueens_u128 total;

    nqueens_status status = nqueens_cancel_new(&cancel);
    signal(SIGINT, on_interrupt);
    if (!status) status = nqueens_board_new(22, &board);
    if (!status) status = nqueens_options_new(&options);
    if (!status) status = nqueens_options_set_cancel(options, cancel);
    if (!status) status = nqueens_options_set_progress(options, on_progress, NULL);
    if (!status) status = nqueens_count(board, options, &total);
    puts(nqueens_status_message(status));

    signal(SIGINT, SIG_DFL);
    nqueens_options_free(options);
    nqueens_board_free(board);
    nqueens_cancel_free(cancel);
    return status != NQUEENS_STOPPED_CANCELLED;
}

/* Prints:
stopped: cancelled
*/
