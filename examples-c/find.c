/* Completes a board with given queens, within a time limit. */
#include <stdio.h>

#include <nqueens.h>

int main(void) {
    nqueens_board *board = NULL;
    nqueens_options *options = NULL;
    uint32_t rows[8];

    nqueens_status status = nqueens_board_new(8, &board);
    if (!status) status = nqueens_board_add_queen(board, 0, 0);
    if (!status) status = nqueens_board_add_queen(board, 4, 1);
    if (!status) status = nqueens_options_new(&options);
    if (!status) status = nqueens_options_set_time_limit(options, 60.0);
    if (!status) status = nqueens_find(board, options, rows, 8);

    if (status == NQUEENS_OK) {
        for (int column = 0; column < 8; column++) printf(column < 7 ? "%u " : "%u\n", (unsigned)rows[column]);
    } else if (status == NQUEENS_NO_SOLUTION) {
        puts("there is no solution");
    } else if (status == NQUEENS_STOPPED_TIME_LIMIT) {
        puts("time ran out: there may or may not be a solution");
    } else {
        fprintf(stderr, "%s\n", nqueens_last_error());
    }
    nqueens_options_free(options);
    nqueens_board_free(board);
    return status != NQUEENS_OK;
}

/* Prints:
0 4 7 5 2 6 1 3
*/
