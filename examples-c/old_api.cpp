// The old implementation's functions, and LeetCode's.
#include <iostream>

#include <nqueens.hpp>
#include <nqueens_leetcode.h>

int main() {
    std::cout << CountQueenSolutions(8) << ' ' << totalNQueens(9) << '\n';
    SolveNQueenImpl(4, [](const std::vector<int8_t>& rows) {
        for (int8_t row : rows) std::cout << int{row};
        std::cout << '\n';
    });
}

/* Prints:
92 352
1302
2031
*/
