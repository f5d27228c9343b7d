// Nauck's puzzle of 1850, through the C++ wrappers.
#include <iostream>

#include <nqueens.hpp>

int main() {
    nqueens::Board board(8);
    board.add_queen(3, 3).add_queen(4, 1);
    nqueens::Options options;
    options.threads(2).time_limit(60);

    // `value` and `require` throw nqueens::Error if the call failed.
    std::cout << board.count(options).value().str() << " solutions\n";
    const auto check = [&](const nqueens::Rows& rows) { std::cout << board.check(rows).value().message << '\n'; };
    board.list(check, options).require();

    const auto total = board.block(8, 0).count();
    if (!total.ok()) std::cout << total.message() << '\n';
}

/* Prints:
2 solutions
the placement is a solution
the placement is a solution
square 8,0 is off the 8 x 8 board
*/
