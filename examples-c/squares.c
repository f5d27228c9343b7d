/* Counts, for each square, the solutions that have a queen on it. */
#include <stdio.h>

#include <nqueens.h>

int main(void) {
    const uint32_t n = 7;
    nqueens_board *board = NULL;
    nqueens_square_counts *counts = NULL;
    nqueens_u128 count;
    char text[NQUEENS_U128_TEXT_SIZE];

    int failed = nqueens_board_new(n, &board) || nqueens_count_per_square(board, NULL, &counts);
    for (uint32_t row = 0; row < n && !failed; row++) {
        for (uint32_t column = 0; column < n && !failed; column++) {
            failed = nqueens_square_counts_at(counts, row, column, &count) ||
                     nqueens_u128_format(&count, text, sizeof text);
            if (!failed) printf(column + 1 < n ? "%s " : "%s\n", text);
        }
    }
    if (failed) fprintf(stderr, "%s\n", nqueens_last_error());
    nqueens_square_counts_free(counts);
    nqueens_board_free(board);
    return failed;
}

/* Prints:
4 7 6 6 6 7 4
7 4 6 6 6 4 7
6 6 6 4 6 6 6
6 6 4 8 4 6 6
6 6 6 4 6 6 6
7 4 6 6 6 4 7
4 7 6 6 6 7 4
*/
