/* Cuts a count into parts, as an MPI or BOINC program would: by ranges of units, and by shards. */
#include <inttypes.h>
#include <stdio.h>

#include <nqueens.h>

enum { WORKERS = 3 };

static void add(nqueens_u128 *sum, nqueens_u128 part) {
    sum->lo += part.lo;
    sum->hi += part.hi + (sum->lo < part.lo);
}

int main(void) {
    nqueens_plan *plan = NULL;
    nqueens_u128 by_range = {0, 0}, by_shard = {0, 0};
    uint64_t units = 0;

    int failed = nqueens_plan_new(14, &plan) || nqueens_plan_units(plan, &units);
    for (uint32_t worker = 0; worker < WORKERS && !failed; worker++) {
        /* Units differ widely in time, so ranges suit a queue of work. Shards are balanced.
         * With nqueens_options_set_checkpoint, either call resumes where it was stopped. */
        uint64_t first = units * worker / WORKERS, end = units * (worker + 1) / WORKERS;
        nqueens_u128 range = {0, 0}, shard = {0, 0};
        failed = nqueens_plan_count(plan, NULL, first, end, &range) ||
                 nqueens_plan_count_shard(plan, NULL, worker, WORKERS, &shard);
        add(&by_range, range);
        add(&by_shard, shard);
    }
    if (failed) {
        fprintf(stderr, "%s\n", nqueens_last_error());
    } else {
        printf("plan %" PRIu32 " has %" PRIu64 " units\n", nqueens_plan_version(), units);
        printf("%" PRIu64 " by ranges, %" PRIu64 " by shards\n", by_range.lo, by_shard.lo);
    }
    nqueens_plan_free(plan);
    return failed;
}

/* Prints:
plan 1 has 56 units
365596 by ranges, 365596 by shards
*/
