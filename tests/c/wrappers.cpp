// The RAII wrappers. It is built with and without exceptions.
#include "harness.h"

#include <nqueens.hpp>

using namespace nqueens;

static void operations() {
    Board board(8);
    CHECK(board.size() == 8 && board.count().value() == 92);
    CHECK(Count(0, 1).str() == "18446744073709551616" && Count(0, 1) != 0);
    const Fundamental counts = Board(12).count_fundamental().value();
    CHECK(counts.fundamental == 1787 && counts.total == 14200 && counts.half_turn == 80 && counts.quarter_turn == 8);

    int seen = 0;
    CHECK(board.list([&](const Rows&) { ++seen; }, Options(), NQUEENS_LISTING_FUNDAMENTAL).ok() && seen == 12);
    CHECK(board.list([&](const Rows&) { return ++seen < 15; }).ok() && seen == 15);

    CHECK(board.check(board.find().value()).value().is_solution());
    CHECK(Board(3).find().code() == NQUEENS_NO_SOLUTION);
    CHECK(board.find(Options().time_limit(0)).code() == NQUEENS_STOPPED_TIME_LIMIT);
    const Verdict verdict = Board(4).check({1, 3, 1, 2}).value();
    CHECK(verdict.violation == NQUEENS_VIOLATION_SAME_ROW && verdict.squares.size() == 2);
    CHECK(verdict.squares[1].row == 1 && verdict.squares[1].column == 2 && !verdict.message.empty());

    CHECK(Board(6).block(2, 0).exclude_sum(1).count().value() == 1);
    CHECK(Board(6).exclude_difference(-2).count().value() == 0);
    CHECK(board.add_queen(3, 3).add_queen(4, 1).count().value() == 2);
}

static void counts_in_detail() {
    const Symmetric turns = Board(12).count_symmetric().value();
    CHECK(turns.half_turn == 80 && turns.quarter_turn == 8);
    const SquareCounts counts = Board(6).block(2, 0).count_per_square().value();
    CHECK(counts.size() == 6 && counts.total().value() == 3);
    CHECK(counts.at(2, 0).value() == 0 && counts.at(0, 2).value() == 1 && counts.at(6, 0).code() == NQUEENS_OFF_BOARD);
    const Status refused = Board(8).count_per_square(Options().method(NQUEENS_METHOD_SCAN));
    CHECK(refused.code() == NQUEENS_UNSUPPORTED && refused.message().find("scan") != std::string::npos);
}

static void positions_and_seeds() {
    const Board board(8);
    std::vector<Rows> seen;
    const auto keep = [&](const Rows& rows) { seen.push_back(rows); };
    CHECK(board.list_from(90, keep).ok() && seen.size() == 2 && board.position(seen[1]).value() == 91);
    Rows rows(8);
    CHECK(Cursor(board, Options(), NQUEENS_LISTING_ALL, 91).next(rows).value() == 1 && rows == seen[1]);

    CHECK(board.sample(3, 7, keep).ok() && board.sample(1, 7, keep).ok() && seen.size() == 6 && seen[2] == seen[5]);
    CHECK(Board(3).sample(1, 7, keep).code() == NQUEENS_NO_SOLUTION);
    CHECK(Board(100).find_seeded(1).value() != Board(100).find_seeded(2).value());
}

static void settings() {
    Cancel cancel;
    Options options;
    options.threads(2).method(NQUEENS_METHOD_SCAN).kernel(NQUEENS_KERNEL_PORTABLE).memory_limit(0).cancel(cancel);
    cancel.trigger();
    CHECK(cancel.is_triggered() && Board(8).count(options).code() == NQUEENS_STOPPED_CANCELLED);
    cancel.reset();
    CHECK(Board(8).find(options.device(0)).code() == NQUEENS_UNSUPPORTED);
    CHECK(Board(8).count(options.backend(NQUEENS_BACKEND_CPU)).value() == 92);
    CHECK(Board(10).count(Options().join(NQUEENS_JOIN_LISTS)).value() == 724);
    CHECK(Board(10).count(Options().join(-1)).code() == NQUEENS_INVALID_ARGUMENT);
    CHECK(Board(14).count(Options().plan(2)).value() == 365596);
    CHECK(Board(14).count(Options().plan(9)).code() == NQUEENS_INVALID_ARGUMENT);
    CHECK(Board(8).find(options.checkpoint("unused.journal")).code() == NQUEENS_UNSUPPORTED);
}

static void a_slip_is_kept_and_fails_each_operation() {
    Board board(8);
    board.block(8, 1).block(9, 9).block(0, 0);
    Rows rows(8);
    const Status statuses[] = {board.status(), board.count(),      board.count_fundamental(), board.find(),
                               board.check({}), Cursor(board).next(rows), board.list([](const Rows&) {}),
                               board.count_symmetric(), board.count_per_square(), board.position(rows),
                               board.find_seeded(7), board.sample(1, 7, [](const Rows&) {})};
    for (const Status& status : statuses) {
        CHECK(status.code() == NQUEENS_OFF_BOARD && status.message() == "square 8,1 is off the 8 x 8 board");
    }
    CHECK(Board(8).count(Options().method(-1)).code() == NQUEENS_INVALID_ARGUMENT);
    CHECK(Board(UINT32_MAX).add_queen(0, 0).count().code() == NQUEENS_TOO_LARGE);

    Board from(8), to = std::move(from);
    CHECK(to.count().value() == 92 && from.count().code() == NQUEENS_NULL_POINTER);
}

static void a_cursor_keeps_its_progress_callback_alive() {
    const auto stop = std::make_shared<bool>(true);
    Cursor stuck(Board(127), Options().progress([stop](double) { return !*stop; })), cursor{Board(9)};
    Rows rows(1000);
    CHECK(stop.use_count() == 2 && stuck.next(rows).code() == NQUEENS_STOPPED_CANCELLED);
    size_t seen = 0;
    while (size_t solutions = cursor.next(rows).value()) seen += solutions;
    CHECK(seen == 352);
}

#if NQUEENS_HAS_EXCEPTIONS
template <typename Thrown, typename Func>
static Thrown thrown_by(Func call) {
    try {
        call();
    } catch (const Thrown& thrown) {
        return thrown;
    }
    abort();
}

static void exceptions() {
    const Error error = thrown_by<Error>([] { Board(2).find().value(); });
    CHECK(error.code() == NQUEENS_NO_SOLUTION && strcmp(error.what(), "the board has no solution") == 0);
    CHECK(thrown_by<int>([] { Board(16).list([](const Rows&) { throw 5; }); }) == 5);

    Options options;
    options.threads(2).progress([](double) -> bool { throw Board(8).count().value(); });
    Rows rows(127);
    CHECK(thrown_by<Count>([&] { Board(24).count(options); }) == 92);
    CHECK(thrown_by<Count>([&] { Board(4).count(options); }) == 92);
    CHECK(thrown_by<Count>([&] { Cursor(Board(127), options).next(rows); }) == 92);
    CHECK(thrown_by<Count>([&] { Cursor(Board(24), options, NQUEENS_LISTING_ALL, UINT64_MAX); }) == 92);
    CHECK(thrown_by<Count>([&] { Board(4).count_per_square(options); }) == 92);
    nqueens_u128 total;
    CHECK(nqueens_count(Board(24).get(), options.get(), &total) == NQUEENS_STOPPED_CANCELLED);
    CHECK(Board(8).count(options.progress(nullptr)).value() == 92);
}
#endif

int main(int argc, char** argv) {
    static const test_case cases[] = {
        CASE(operations), CASE(counts_in_detail), CASE(positions_and_seeds), CASE(settings),
        CASE(a_slip_is_kept_and_fails_each_operation), CASE(a_cursor_keeps_its_progress_callback_alive),
#if NQUEENS_HAS_EXCEPTIONS
        CASE(exceptions),
#endif
    };
    return run_case(argc, argv, cases, LENGTH(cases));
}
