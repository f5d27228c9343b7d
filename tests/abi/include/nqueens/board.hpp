// Part of nqueens.hpp: boards and their operations. These are member functions, so that `count`, `find`
// and `list` stay unambiguous under `using namespace std` and `using namespace nqueens` together.
#ifndef NQUEENS_FAST_BOARD_HPP
#define NQUEENS_FAST_BOARD_HPP

#include <type_traits>
#include <vector>

#include "options.hpp"

namespace nqueens {
inline namespace NQUEENS_NAMESPACE {

/// The row of each column's queen, from 0.
using Rows = std::vector<uint32_t>;

/// A plain board's solutions, by symmetry.
struct Fundamental {
    Count fundamental;   ///< Those that differ by more than a rotation or reflection.
    Count total;         ///< All of them.
    Count half_turn;     ///< Those that a half turn fixes.
    Count quarter_turn;  ///< Those that a quarter turn fixes.
};

/// The solutions that a turn of the board leaves as they are.
struct Symmetric {
    Count half_turn;
    Count quarter_turn;
};

/// For each square, the number of solutions that have a queen on it.
class SquareCounts : public nqueens_detail::Handle<nqueens_square_counts, nqueens_square_counts_free> {
public:
    uint32_t size() const { return nqueens_square_counts_size(get()); }

    /// The number of all solutions, to which each row and each column adds up.
    Result<Count> total() const {
        Count count;
        Status read(nqueens_square_counts_total(get(), &count));
        return {std::move(read), count};
    }

    Result<Count> at(uint32_t row, uint32_t column) const {
        Count count;
        Status read(nqueens_square_counts_at(get(), row, column, &count));
        return {std::move(read), count};
    }

private:
    friend class Board;
};

struct Square {
    uint32_t row;
    uint32_t column;
};

/// What `Board::check` found.
struct Verdict {
    nqueens_violation violation;  ///< One of `NQUEENS_VIOLATION_*`.
    std::vector<Square> squares;  ///< The squares that it names.
    std::string message;

    bool is_solution() const { return violation == NQUEENS_VIOLATION_NONE; }
};

/// A size, given queens, blocked squares and excluded diagonals.
class Board : public nqueens_detail::Handle<nqueens_board, nqueens_board_free> {
public:
    explicit Board(uint32_t n) {
        open([n](nqueens_board** board) { return nqueens_board_new(n, board); });
    }

    uint32_t size() const { return nqueens_board_size(get()); }

    Board& add_queen(uint32_t row, uint32_t column) { return set(nqueens_board_add_queen(get(), row, column)); }
    Board& block(uint32_t row, uint32_t column) { return set(nqueens_board_block(get(), row, column)); }
    Board& exclude_sum(int32_t sum) { return set(nqueens_board_exclude_sum(get(), sum)); }

    Board& exclude_difference(int32_t difference) {
        return set(nqueens_board_exclude_difference(get(), difference));
    }

    Result<Count> count(const Options& options = Options()) const {
        Count total;
        Status status = run(options, [&](Call&) { return nqueens_count(get(), options.get(), &total); });
        return {std::move(status), total};
    }

    Result<Fundamental> count_fundamental(const Options& options = Options()) const {
        Fundamental counts;
        Status status = run(options, [&](Call&) {
            return nqueens_count_fundamental(get(), options.get(), &counts.fundamental, &counts.total,
                                             &counts.half_turn, &counts.quarter_turn);
        });
        return {std::move(status), counts};
    }

    Result<Symmetric> count_symmetric(const Options& options = Options()) const {
        Symmetric counts;
        Status status = run(options, [&](Call&) {
            return nqueens_count_symmetric(get(), options.get(), &counts.half_turn, &counts.quarter_turn);
        });
        return {std::move(status), counts};
    }

    Result<SquareCounts> count_per_square(const Options& options = Options()) const {
        SquareCounts counts;
        Status status = run(options, [&](Call&) {
            counts.open([&](nqueens_square_counts** made) {
                return nqueens_count_per_square(get(), options.get(), made);
            });
            return counts.status().code();
        });
        return {std::move(status), std::move(counts)};
    }

    /// Calls `visit(const Rows&)` for each solution, in lexicographic order. It returns nothing, or
    /// whether to go on, and may throw.
    template <typename Func>
    Status list(Func&& visit, const Options& options = Options(),
                nqueens_listing listing = NQUEENS_LISTING_ALL) const {
        return list_from(0, visit, options, listing);
    }

    /// `list` without the first `position` solutions.
    template <typename Func>
    Status list_from(const Count& position, Func&& visit, const Options& options = Options(),
                     nqueens_listing listing = NQUEENS_LISTING_ALL) const {
        return visit_each(visit, options, [&](nqueens_solution_callback callback, void* user) {
            return nqueens_list_from(get(), options.get(), listing, &position, callback, user);
        });
    }

    /// The number of solutions that `list` gives before this one.
    Result<Count> position(const Rows& rows, const Options& options = Options()) const {
        Count before;
        Status status = run(options, [&](Call&) {
            return nqueens_position(get(), options.get(), rows.data(), rows.size(), &before);
        });
        return {std::move(status), before};
    }

    /// Calls `visit`, as `list` does, for solutions that are drawn exactly uniformly and independently.
    template <typename Func>
    Status sample(uint64_t draws, uint64_t seed, Func&& visit, const Options& options = Options()) const {
        return visit_each(visit, options, [&](nqueens_solution_callback callback, void* user) {
            return nqueens_sample(get(), options.get(), draws, seed, callback, user);
        });
    }

    /// One solution; or `NQUEENS_NO_SOLUTION`, a proof that there is none; or `NQUEENS_STOPPED_TIME_LIMIT`.
    Result<Rows> find(const Options& options = Options()) const {
        Rows rows(size());
        Status status =
            run(options, [&](Call&) { return nqueens_find(get(), options.get(), rows.data(), rows.size()); });
        return {std::move(status), std::move(rows)};
    }

    /// `find`, for a solution that varies with the seed. Unlike `sample`, it is not a uniform choice.
    Result<Rows> find_seeded(uint64_t seed, const Options& options = Options()) const {
        Rows rows(size());
        Status status = run(options, [&](Call&) {
            return nqueens_find_seeded(get(), options.get(), seed, rows.data(), rows.size());
        });
        return {std::move(status), std::move(rows)};
    }

    Result<Verdict> check(const Rows& rows) const {
        if (!status().ok()) return {status(), Verdict()};
        nqueens_verdict* found = nullptr;
        Status checked(nqueens_check(get(), rows.data(), rows.size(), &found));
        const std::unique_ptr<nqueens_verdict, void (*)(nqueens_verdict*)> owner(found, nqueens_verdict_free);
        Verdict verdict{nqueens_verdict_violation(found), std::vector<Square>(nqueens_verdict_squares(found)),
                        nqueens_verdict_message(found)};
        uint32_t index = 0;
        for (Square& square : verdict.squares) nqueens_verdict_square(found, index++, &square.row, &square.column);
        return {std::move(checked), std::move(verdict)};
    }

private:
    using Call = nqueens_detail::Call;

    Board& set(nqueens_status code) { return note(code), *this; }

    template <typename Func>
    Status run(const Options& options, Func&& enter) const {
        if (!status().ok()) return status();
        return options.status().ok() ? nqueens_detail::run(enter) : options.status();
    }

    // Runs `enter(callback, user)`, with a C callback that hands each solution to `visit`.
    template <typename Func, typename Enter>
    Status visit_each(Func& visit, const Options& options, Enter&& enter) const {
        Rows solution;
        const Rows& shown = solution;
        auto step = [&](const uint32_t* rows, size_t n) {
            solution.assign(rows, rows + n);
            return go_on(visit, shown, std::is_void<decltype(visit(shown))>());
        };
        return run(options, [&](Call& call) {
            nqueens_detail::Visitor<uint32_t, decltype(step)> visitor{call, step};
            return enter(visitor.callback, &visitor);
        });
    }

    template <typename Func>
    static bool go_on(Func& visit, const Rows& rows, std::true_type /* returns nothing */) {
        return visit(rows), true;
    }

    template <typename Func>
    static bool go_on(Func& visit, const Rows& rows, std::false_type) {
        return static_cast<bool>(visit(rows));
    }
};

/// A listing in batches. It needs neither its board nor its options once it is made.
class Cursor : public nqueens_detail::Handle<nqueens_cursor, nqueens_cursor_free> {
public:
    /// It starts after the first `position` solutions, which may take as long as `Board::list_from` does.
    explicit Cursor(const Board& board, const Options& options = Options(),
                    nqueens_listing listing = NQUEENS_LISTING_ALL, const Count& position = Count())
        : progress_(options.progress_) {
        note(board.status());
        note(options.status());
        if (!status().ok()) return;
        nqueens_detail::run([&](nqueens_detail::Call&) {
            open([&](nqueens_cursor** cursor) {
                return nqueens_cursor_starting_at(board.get(), options.get(), listing, &position, cursor);
            });
            return status().code();
        });
    }

    /// Writes the next solutions end to end into `rows`, whose size stays, and gives how many: 0 only
    /// at the end. After a stop the next call goes on.
    Result<size_t> next(Rows& rows) {
        if (!status().ok()) return {status(), 0};
        size_t solutions = 0;
        Status filled = nqueens_detail::run([&](nqueens_detail::Call&) {
            return nqueens_cursor_next(get(), rows.data(), rows.size(), &solutions);
        });
        return {std::move(filled), solutions};
    }

private:
    std::shared_ptr<Options::Progress> progress_;
};

}  // namespace NQUEENS_NAMESPACE
}  // namespace nqueens

#endif
