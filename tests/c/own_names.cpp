// A caller whose own declarations and copies stand beside the new headers.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <list>

size_t CountQueenSolutions(int8_t n);
#include <nqueens.h>
size_t CountQueenSolutions2(int8_t n);

class NQueenState {
public:
    bool Set(int8_t row) { return row == 99; }
};

template <typename Func>
void SolveNQueenImpl(int8_t, Func&& callback) {
    callback();
}

static int totalNQueens(int n) { return n; }

namespace detail {
const int eight = 8;
}

#define NQUEENS_NO_OLD_NAMES
#include <nqueens.hpp>

using namespace std;
using namespace nqueens;

bool own_names_work() {
    list<int> calls;
    SolveNQueenImpl(4, [&] { calls.push_back(totalNQueens(1)); });
    return count(calls.begin(), calls.end(), 1) == 1 && find(calls.begin(), calls.end(), 2) == calls.end() &&
           NQueenState().Set(99) && Board(detail::eight).count().value() == CountQueenSolutions(8);
}
