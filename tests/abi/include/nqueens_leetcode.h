/* totalNQueens, as in LeetCode 52. Callers often have a function of that name, so it has a header of
 * its own and is no symbol of the library. MIT licence. */
#ifndef NQUEENS_FAST_LEETCODE_H
#define NQUEENS_FAST_LEETCODE_H

#include <errno.h>

#include "nqueens.h"

/**
 * The number of solutions of the n x n board, and 1 for n = 0. A failure returns -1 and sets `errno`:
 * to `EINVAL` for a negative n, to `EOVERFLOW`, at once, if the count is past a 32-bit `int` (n >= 19),
 * and otherwise as `CountQueenSolutions` does.
 */
static inline int totalNQueens(int n) {
    size_t total;
    if (n < 0 || n >= 19) {
        errno = n < 0 ? EINVAL : EOVERFLOW;
        return -1;
    }
#ifdef __cplusplus
    total = n == 0 ? 1 : CountQueenSolutions(static_cast<int8_t>(n));
    return total == SIZE_MAX ? -1 : static_cast<int>(total);
#else
    total = n == 0 ? 1 : CountQueenSolutions((int8_t)n);
    return total == SIZE_MAX ? -1 : (int)total;
#endif
}

#endif
