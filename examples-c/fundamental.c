/* Counts solutions up to rotation and reflection. */
#include <inttypes.h>
#include <stdio.h>

#include <nqueens.h>

int main(void) {
    nqueens_board *board = NULL;
    nqueens_u128 fundamental, total;

    int failed = nqueens_board_new(8, &board) ||
                 nqueens_count_fundamental(board, NULL, &fundamental, &total, NULL, NULL);
    if (failed) {
        fprintf(stderr, "%s\n", nqueens_last_error());
    } else {
        /* `hi` is 0 up to n = 28. */
        printf("%" PRIu64 " of %" PRIu64 " solutions are fundamental\n", fundamental.lo, total.lo);
    }
    nqueens_board_free(board);
    return failed;
}

/* Prints:
12 of 92 solutions are fundamental
*/
