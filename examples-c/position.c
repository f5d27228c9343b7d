/* Goes from a position in the listing to its solution, and back. */
#include <stdio.h>
#include <string.h>

#include <nqueens.h>

enum { N = 14 };

static int keep_first(const uint32_t *rows, size_t n, void *kept) {
    memcpy(kept, rows, n * sizeof *rows);
    return 1;
}

int main(void) {
    nqueens_board *board = NULL;
    nqueens_u128 wanted = {365595, 0}, found;
    uint32_t rows[N] = {0};
    char text[NQUEENS_U128_TEXT_SIZE];

    int failed = nqueens_board_new(N, &board) ||
                 nqueens_list_from(board, NULL, NQUEENS_LISTING_ALL, &wanted, keep_first, rows) ||
                 nqueens_position(board, NULL, rows, N, &found) || nqueens_u128_format(&found, text, sizeof text);
    if (failed) {
        fprintf(stderr, "%s\n", nqueens_last_error());
    } else {
        for (int column = 0; column < N; column++) printf("%u ", (unsigned)rows[column]);
        printf("is at position %s\n", text);
    }
    nqueens_board_free(board);
    return failed;
}

/* Prints:
13 11 9 7 2 4 1 10 0 5 12 8 6 3 is at position 365595
*/
