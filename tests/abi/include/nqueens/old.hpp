// Part of nqueens.hpp: the old implementation's enumerator and state.
#ifndef NQUEENS_FAST_OLD_HPP
#define NQUEENS_FAST_OLD_HPP

#include <bitset>
#include <cerrno>
#include <new>
#include <vector>

#include "result.hpp"

// The namespace keeps these apart, at link time, from the copies in a caller's other files.
inline namespace NQUEENS_NAMESPACE_OLD {

/// Calls `callback(const std::vector<int8_t>&)` with the row of each column for every solution, in
/// lexicographic order on the calling thread. There is none for n <= 0. The callback may be mutable or
/// move-only, and its return value is ignored. What it throws ends the search and reaches the caller.
///
/// If memory runs out it throws `std::bad_alloc`. Without exceptions it sets `errno` to `ENOMEM` and returns.
template <typename Func>
void SolveNQueenImpl(int8_t n, Func&& callback) {
    std::vector<int8_t> solution;
    auto step = [&](const int8_t* rows, size_t length) {
        solution.assign(rows, rows + length);
        static_cast<void>(callback(static_cast<const std::vector<int8_t>&>(solution)));
        return true;
    };
    const int errno_before = errno;
    const ::nqueens::Status status = ::nqueens::nqueens_detail::run([&](::nqueens::nqueens_detail::Call& call) {
        ::nqueens::nqueens_detail::Visitor<int8_t, decltype(step)> visitor{call, step};
        return SolveNQueen(n, visitor.callback, &visitor);
    });
    const bool out_of_memory = status.code() == NQUEENS_OUT_OF_MEMORY;
    errno = status.ok() ? errno_before : out_of_memory ? ENOMEM : EIO;
#if NQUEENS_HAS_EXCEPTIONS
    if (out_of_memory) throw std::bad_alloc();
    status.require();
#endif
}

/// A board that is filled one column at a time, from the left.
class NQueenState {
public:
    /// An empty board. A negative n acts as 0: the state is finished and takes no queen.
    NQueenState(int8_t n) : size_(n < 0 ? 0 : static_cast<size_t>(n)) { result_.reserve(size_); }

    /// Puts a queen on `row` of the next column. False if that square is attacked or off the board.
    bool Set(int8_t row) {
        if (row < 0 || static_cast<size_t>(row) >= size_ || IsFinished()) return false;
        const Lines lines = LinesOfNext(row);
        if (taken_[lines.row] || taken_[lines.sum] || taken_[lines.difference]) return false;
        result_.push_back(row);
        Mark(lines, true);
        return true;
    }

    /// Removes the last queen and returns its row + 1, the next row to try. 0 if there is no queen.
    int8_t Rollback() {
        if (result_.empty()) return 0;
        const int8_t row = result_.back();
        result_.pop_back();
        Mark(LinesOfNext(row), false);
        return static_cast<int8_t>(row + 1);
    }

    /// Whether there is a queen to remove.
    bool CanRollback() const { return !result_.empty(); }
    /// Whether every column has its queen.
    bool IsFinished() const { return result_.size() == size_; }
    /// The rows of the queens placed so far.
    const std::vector<int8_t>& GetResult() const { return result_; }

private:
    // Bits of `taken_`, which holds 128 rows, then 256 sums, then 256 differences.
    struct Lines {
        size_t row, sum, difference;
    };

    Lines LinesOfNext(int8_t row) const {
        const size_t r = static_cast<size_t>(row), column = result_.size();
        return {r, 128 + r + column, 512 + r - column};
    }

    void Mark(Lines lines, bool taken) { taken_[lines.row] = taken_[lines.sum] = taken_[lines.difference] = taken; }

    size_t size_;
    std::vector<int8_t> result_;
    std::bitset<640> taken_;
};

}  // namespace NQUEENS_NAMESPACE_OLD

#endif
