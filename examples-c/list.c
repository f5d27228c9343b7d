/* Lists, by callback, the solutions that keep off a blocked square. */
#include <stdio.h>

#include <nqueens.h>

static int print(const uint32_t *rows, size_t n, void *file) {
    for (size_t column = 0; column < n; column++) {
        fprintf(file, column + 1 < n ? "%u " : "%u\n", (unsigned)rows[column]);
    }
    return 0; /* Nonzero would end the listing. */
}

int main(void) {
    nqueens_board *board = NULL;

    int failed = nqueens_board_new(6, &board) || nqueens_board_block(board, 1, 0) ||
                 nqueens_list(board, NULL, NQUEENS_LISTING_ALL, print, stdout);
    if (failed) fprintf(stderr, "%s\n", nqueens_last_error());
    nqueens_board_free(board);
    return failed;
}

/* Prints:
2 5 1 4 0 3
3 0 4 1 5 2
4 2 0 5 3 1
*/
