/* Draws uniformly random solutions of a board with a given queen. */
#include <stdio.h>

#include <nqueens.h>

/* Counts the solutions that have a queen in the top left corner. */
static int tally(const uint32_t *rows, size_t n, void *corners) {
    if (n > 0 && rows[0] == 0) ++*(int *)corners;
    return 0;
}

int main(void) {
    enum { DRAWS = 100000, SEED = 7 };
    nqueens_board *board = NULL;
    int corners = 0;

    int failed = nqueens_board_new(8, &board) || nqueens_board_add_queen(board, 4, 1) ||
                 nqueens_sample(board, NULL, DRAWS, SEED, tally, &corners);
    if (failed) {
        fprintf(stderr, "%s\n", nqueens_last_error());
    } else {
        printf("about 1 in %.0f has a queen in the top left corner\n", (double)DRAWS / corners);
    }
    nqueens_board_free(board);
    return failed;
}

/* Prints:
about 1 in 8 has a queen in the top left corner
*/
