// A caller that was compiled against the old header, and has its own copies of the other old names.
#include <cstddef>
#include <cstdint>

size_t CountQueenSolutions(int8_t n);
size_t CountQueenSolutions2(int8_t n);
size_t CountQueenSolutions3(int8_t n);

// The linker keeps one copy of an inline function, so a clash of names would show in one file or the other.
class NQueenState {
public:
    bool Set(int8_t row) { return row == 99; }
};

int totalNQueens(int n) { return -n; }

bool old_caller_works() {
    return CountQueenSolutions(8) == 92 && CountQueenSolutions2(9) == 352 && CountQueenSolutions3(10) == 724 &&
           CountQueenSolutions2(-1) == 0 && NQueenState().Set(99) && totalNQueens(3) == -3;
}
