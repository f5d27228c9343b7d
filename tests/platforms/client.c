/* What the cross builds run under emulation: `client KERNEL N` requires that the library picks that
 * kernel, and checks the plain totals up to N, both joins, a restricted count and listings. */
#ifdef _WIN32
#define alarm(seconds) /* The harness's header names it, and Windows has none. */
#endif
#include "../c/helpers.h"

/* Adds a solution to an FNV-1a hash, which thus depends on the order too. */
static int add_to_hash(const uint32_t *rows, size_t n, void *user) {
    uint64_t *hash = user;
    for (size_t column = 0; column < n; column++) *hash = (*hash ^ rows[column]) * 0x100000001b3;
    return 0;
}

static uint64_t hash_of_listing(const nqueens_board *board, const nqueens_options *options) {
    uint64_t hash = 1;
    OK(nqueens_list(board, options, NQUEENS_LISTING_ALL, add_to_hash, &hash));
    return hash;
}

/* Queens in the first `given` columns keep a wide board quick. */
static void compare_with_reference(uint32_t n, uint32_t given) {
    nqueens_board *board = new_board(n);
    nqueens_options *fast = new_options(2), *reference = new_options(1);

    OK(nqueens_options_set_method(reference, NQUEENS_METHOD_RECURSIVE));
    OK(nqueens_board_block(board, 2, n - 3));
    OK(nqueens_board_exclude_sum(board, (int32_t)n + 7));
    for (uint32_t column = 0; column < given; column++) OK(nqueens_board_add_queen(board, 2 * column + 1, column));
    const uint64_t expected = count_of(board, reference);
    CHECK(expected > 0);
    CHECK(count_of(board, fast) == expected);
    CHECK(hash_of_listing(board, fast) == hash_of_listing(board, reference));

    nqueens_options_free(reference);
    nqueens_options_free(fast);
    nqueens_board_free(board);
}

static void count_by(nqueens_join join) {
    nqueens_board *board = new_board(14);
    nqueens_options *options = new_options(2);
    OK(nqueens_options_set_join(options, join));
    CHECK(count_of(board, options) == known_total(14));
    nqueens_options_free(options);
    nqueens_board_free(board);
}

int main(int argc, char **argv) {
    CHECK(argc == 3);
    const int largest = atoi(argv[2]), first_overflow = sizeof(size_t) < 8 ? 19 : 29;
    CHECK(largest >= 1 && largest <= 18);
    CHECK(strcmp(nqueens_kernel_name(nqueens_kernel_chosen()), argv[1]) == 0);

    for (int n = 1; n <= largest; n++) CHECK(CountQueenSolutions((int8_t)n) == known_total(n));
    CHECK(CountQueenSolutions((int8_t)first_overflow) == SIZE_MAX && errno == EOVERFLOW);
    count_by(NQUEENS_JOIN_LISTS);
    count_by(NQUEENS_JOIN_TABLES);
    compare_with_reference(13, 0);
    compare_with_reference(20, 6);
    use_everything(10, 2);
    printf("%s: totals up to n = %d, both joins, restricted counts and listings are right\n", argv[1], largest);
    return 0;
}
