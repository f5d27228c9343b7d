/* Checks a placement, and says what is wrong with it. */
#include <stdio.h>

#include <nqueens.h>

int main(void) {
    const uint32_t rows[] = {1, 3, 1, 2};
    nqueens_board *board = NULL;
    nqueens_verdict *verdict = NULL;

    int failed = nqueens_board_new(4, &board) || nqueens_check(board, rows, 4, &verdict);
    if (failed) {
        fprintf(stderr, "%s\n", nqueens_last_error());
    } else if (nqueens_verdict_violation(verdict) == NQUEENS_VIOLATION_NONE) {
        puts("a solution");
    } else {
        printf("no solution: %s\n", nqueens_verdict_message(verdict));
    }
    nqueens_verdict_free(verdict);
    nqueens_board_free(board);
    return failed;
}

/* Prints:
no solution: the queens at 1,0 and 1,2 share a row
*/
