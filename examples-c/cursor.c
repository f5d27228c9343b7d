/* Lists solutions in batches, and counts those with a queen in the top left corner. */
#include <stdio.h>

#include <nqueens.h>

enum { N = 10, BATCH = 256 };

int main(void) {
    nqueens_board *board = NULL;
    nqueens_cursor *cursor = NULL;
    uint32_t rows[BATCH * N];
    size_t solutions = 1, all = 0, in_corner = 0;

    int failed = nqueens_board_new(N, &board) || nqueens_cursor_new(board, NULL, NQUEENS_LISTING_ALL, &cursor);
    while (!failed && solutions > 0) {
        failed = nqueens_cursor_next(cursor, rows, BATCH * N, &solutions) != NQUEENS_OK;
        for (size_t i = 0; !failed && i < solutions; i++, all++) in_corner += rows[i * N] == 0;
    }
    if (failed) {
        fprintf(stderr, "%s\n", nqueens_last_error());
    } else {
        printf("%zu of %zu solutions use the corner\n", in_corner, all);
    }
    nqueens_cursor_free(cursor);
    nqueens_board_free(board);
    return failed;
}

/* Prints:
64 of 724 solutions use the corner
*/
