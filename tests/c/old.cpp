// The old names, from C++. It is built with and without exceptions.
#include "harness.h"

#include <nqueens.hpp>
#include <nqueens_leetcode.h>

bool old_caller_works();
bool own_names_work();

using namespace std;
using namespace nqueens;
using Solution = vector<int8_t>;

static void callers_with_their_own_names() {
    CHECK(old_caller_works() && own_names_work());
    CHECK(!NQueenState(4).Set(99) && totalNQueens(8) == 92);
}

struct MoveOnly {
    unique_ptr<int> seen;
    string operator()(const Solution&) { return to_string(++*seen); }
};

static int plain_calls;
static void plain(const Solution&) { ++plain_calls; }

static void any_callable_will_do() {
    MoveOnly counter{unique_ptr<int>(new int(0))};
    SolveNQueenImpl(8, counter);
    CHECK(*counter.seen == 92);
    SolveNQueenImpl(6, MoveOnly{unique_ptr<int>(new int(0))});
    int calls = 0, last = 0;
    SolveNQueenImpl(6, [calls, &last](const Solution&) mutable { return (last = ++calls) % 2 == 0; });
    CHECK(last == 4);
    for (int8_t n : Solution{-128, -1, 0, 2, 5}) SolveNQueenImpl(n, plain);
    CHECK(plain_calls == 10);
}

static void the_state_walks_to_the_same_solutions() {
    for (int8_t n = 1; n <= 8; n++) {
        vector<Solution> listed, walked;
        SolveNQueenImpl(n, [&](const Solution& rows) { listed.push_back(rows); });
        NQueenState state(n);
        for (int8_t row = 0; row < n || state.CanRollback();) {
            row = row >= n ? state.Rollback() : state.Set(row) ? 0 : row + 1;
            if (row == 0 && state.IsFinished()) walked.push_back(state.GetResult());
        }
        CHECK(walked == listed && walked.size() == CountQueenSolutions(n));
    }
}

static void the_state_at_its_edges() {
    NQueenState negative(-3), state(127);
    CHECK(negative.IsFinished() && !negative.Set(0) && negative.Rollback() == 0 && negative.GetResult().empty());
    CHECK(!state.Set(-1) && !state.Set(127) && !state.CanRollback() && state.Rollback() == 0);
    CHECK(state.Set(126) && !state.Set(126) && !state.Set(125));
    NQueenState copy = state;
    CHECK(state.Rollback() == 127 && copy.GetResult() == Solution{126});
    // Doubling solves any board whose size is prime to 6.
    for (int column = 0; column < 127; column++) CHECK(state.Set(static_cast<int8_t>(2 * column % 127)));
    CHECK(state.IsFinished() && !state.Set(0));
    copy = state;
    CHECK(copy.IsFinished());
}

static void an_exception_ends_the_search_and_reaches_the_caller() {
    int seen = 0;
#if NQUEENS_HAS_EXCEPTIONS
    try {
        SolveNQueenImpl(16, [&](const Solution&) {
            if (++seen == 30000) SolveNQueenImpl(4, [](const Solution& rows) { throw rows; });
        });
        CHECK(false);
    } catch (const Solution& thrown) {
        CHECK(seen == 30000 && thrown == (Solution{1, 3, 0, 2}));
    }
    seen = 0;
#endif
    SolveNQueenImpl(8, [&](const Solution&) { ++seen; });
    CHECK(seen == 92);
}

MAIN(CASE(callers_with_their_own_names), CASE(any_callable_will_do), CASE(the_state_walks_to_the_same_solutions),
     CASE(the_state_at_its_edges), CASE(an_exception_ends_the_search_and_reaches_the_caller))
