/* Counts the solutions of a plain board. */
#include <stdio.h>

#include <nqueens.h>

int main(void) {
    nqueens_board *board = NULL;
    nqueens_u128 total;
    char text[NQUEENS_U128_TEXT_SIZE];

    /* Any status but NQUEENS_OK is nonzero. NULL stands for the default options. */
    int failed = nqueens_board_new(12, &board) || nqueens_count(board, NULL, &total) ||
                 nqueens_u128_format(&total, text, sizeof text);
    if (failed) {
        fprintf(stderr, "%s\n", nqueens_last_error());
    } else {
        printf("12 queens: %s solutions\n", text);
    }
    nqueens_board_free(board);
    return failed;
}

/* Prints:
12 queens: 14200 solutions
*/
