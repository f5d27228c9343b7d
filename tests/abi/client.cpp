// A program written against release 0.1.0, which uses all of its C++ headers. Every later release must
// run it unchanged. Its argument is a path at which it may make a journal.
#include <nqueens.hpp>
#include <nqueens_leetcode.h>

#include "check.h"

using namespace nqueens;

// In own_names.cpp.
size_t count_beside_own_names();

static void old_names() {
    std::vector<std::vector<int8_t>> solutions;
    SolveNQueenImpl(4, [&](const std::vector<int8_t>& rows) { solutions.push_back(rows); });
    CHECK(solutions.size() == 2);

    NQueenState state(4);
    CHECK(!state.CanRollback());
    for (const int8_t row : solutions[0]) CHECK(state.Set(row));
    NQueenState copy = state;
    CHECK(copy.Rollback() == 3 && !copy.IsFinished() && !copy.Set(1));
    CHECK(state.IsFinished() && state.GetResult() == solutions[0]);
    CHECK(CountQueenSolutions(8) == 92 && CountQueenSolutions2(8) == 92 && CountQueenSolutions3(8) == 92);
    CHECK(totalNQueens(8) == 92 && count_beside_own_names() == 92);
}

static void operations() {
    Board board(8);
    const Result<Count> total = board.count();
    CHECK(board.size() == 8 && nqueens_board_size(board.get()) == 8);
    CHECK(total.value() == Count(92) && total.value() != Count(92, 1) && total.value().str() == "92");
    const Fundamental counts = board.count_fundamental().value();
    CHECK(counts.fundamental == 12 && counts.total == 92 && counts.half_turn == 4 && counts.quarter_turn == 0);

    int seen = 0;
    board.list([&](const Rows&) { ++seen; }, Options(), NQUEENS_LISTING_FUNDAMENTAL).require();
    CHECK(board.list([&](const Rows&) { return ++seen < 15; }).ok() && seen == 15);

    Rows rows(8);
    CHECK(Cursor(board.add_queen(0, 1).add_queen(4, 3)).next(rows).value() == 1);
    CHECK(board.find().value() == rows && board.check(rows).value().is_solution());
    const Verdict verdict = board.block(rows[0], 0).check(rows).value();
    const Square square = verdict.squares.at(0);
    CHECK(verdict.violation == NQUEENS_VIOLATION_BLOCKED && !verdict.message.empty());
    CHECK(square.row == rows[0] && square.column == 0);
    CHECK(Board(4).exclude_sum(1).exclude_difference(2).count().value() == 0);
}

static void positions_and_samples() {
    const Board board(8);
    int seen = 0;
    CHECK(board.list_from(Count(90), [&](const Rows&) { ++seen; }).ok() && seen == 2);
    CHECK(board.sample(5, 7, [&](const Rows&) { ++seen; }).ok() && seen == 7);

    Rows rows(8);
    CHECK(Cursor(board, Options(), NQUEENS_LISTING_ALL, Count(90)).next(rows).value() == 1);
    CHECK(board.position(rows).value() == 90 && board.check(board.find_seeded(7).value()).value().is_solution());
}

static void partial_counts() {
    const Symmetric turns = Board(12).count_symmetric().value();
    CHECK(turns.half_turn == 80 && turns.quarter_turn == 8);
    const Result<SquareCounts> counts = Board(12).count_per_square();
    CHECK(counts.value().size() == 12 && counts.value().total().value() == 14200);
    CHECK(counts.value().at(0, 0).value() == 500);
}

static void failures() {
    const Status status = Board(8).block(8, 0).status();
    CHECK(status.code() == NQUEENS_OFF_BOARD && !status.message().empty());
    int caught = 0;
    try {
        status.require();
    } catch (const Error& error) {
        caught = error.code();
    }
    CHECK(caught == NQUEENS_OFF_BOARD);
    try {
        Board(8).list([](const Rows&) { throw -1; });
    } catch (int thrown) {
        caught = thrown;
    }
    CHECK(caught == -1);
}

static void control(const char* journal) {
    double done = 0;
    const Options::Progress keep = [&](double fraction) { return done = fraction, true; };
    const Board board(12);
    const Cancel cancel;
    Options options;

    options.threads(2).method(NQUEENS_METHOD_AUTO).kernel(NQUEENS_KERNEL_PORTABLE).memory_limit(1 << 28);
    cancel.trigger();
    CHECK(cancel.is_triggered() && board.count(options.cancel(cancel)).code() == NQUEENS_STOPPED_CANCELLED);
    cancel.reset();
    CHECK(board.count(options.device(1000)).code() == NQUEENS_NO_DEVICE);
    remove(journal);
    options.backend(NQUEENS_BACKEND_CPU).progress(keep).checkpoint(journal).plan(2);
    CHECK(board.count(options).value() == 14200 && done == 1 && remove(journal) == 0);
    CHECK(board.count(Options().time_limit(0)).code() == NQUEENS_STOPPED_TIME_LIMIT);
}

int main(int argc, char** argv) {
    CHECK(argc == 2);
    old_names();
    operations();
    positions_and_samples();
    partial_counts();
    failures();
    control(argv[1]);
}
