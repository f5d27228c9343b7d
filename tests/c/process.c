/* fork, threads that cannot start, and memory that runs out. For Linux, and not under a sanitizer. */
#include "helpers.h"

#include <dlfcn.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/wait.h>

static long threads_asked, threads_allowed = -1;

/* Stands in front of the C library's function, for this program and for libnqueens. */
int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *), void *argument) {
    int (*real)(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
    long earlier = __atomic_fetch_add(&threads_asked, 1, __ATOMIC_RELAXED);
    if (threads_allowed >= 0 && earlier >= threads_allowed) return EAGAIN;
    *(void **)&real = dlsym(RTLD_NEXT, "pthread_create");
    return real(thread, attributes, start, argument);
}

static void count_16_on(uint32_t threads) {
    nqueens_board *board = new_board(16);
    nqueens_options *options = new_options(threads);
    CHECK(count_of(board, options) == known_total(16));
    nqueens_options_free(options);
    nqueens_board_free(board);
}

static void threads_start_only_for_large_boards(void) {
    for (uint32_t n = 4; n <= 9; n++) use_everything(n, 0);
    count_16_on(1);
    setenv("NQUEENS_THREADS", "1", 1);
    CHECK(CountQueenSolutions(16) == known_total(16) && threads_asked == 0);
    unsetenv("NQUEENS_THREADS");
    CHECK(CountQueenSolutions(16) == known_total(16) && (threads_asked > 0) == (nqueens_default_threads() > 1));
}

static void work_goes_on_when_threads_cannot_start(void) {
    for (threads_allowed = 0; threads_allowed <= 1; threads_allowed++) {
        threads_asked = 0;
        count_16_on(4);
        CHECK(threads_asked > threads_allowed);
        threads_asked = 0;
        use_everything(13, 4);
    }
}

static void expect_clean_exit(pid_t child) {
    int status;
    CHECK(child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0);
}

static pid_t fork_with_alarm(void) {
    pid_t child = fork();
    if (child == 0) alarm(HANG_SECONDS);
    return child;
}

static void a_child_goes_on_with_its_parents_handles(void) {
    nqueens_board *board = new_board(13);
    nqueens_options *options = new_options(2);
    nqueens_cursor *cursor;
    uint32_t *rows = malloc(13 * 20000 * sizeof *rows);
    size_t taken;
    count_16_on(2);
    OK(nqueens_cursor_new(board, options, NQUEENS_LISTING_ALL, &cursor));
    OK(nqueens_cursor_next(cursor, rows, 13 * 20000, &taken));
    pid_t child = fork_with_alarm();
    count_16_on(2);
    CHECK(taken + drain(cursor) == known_total(13));
    nqueens_cursor_free(cursor);
    if (child != 0) expect_clean_exit(child);
}

static int forking = 1;

static void *stay_inside(void *unused) {
    while (__atomic_load_n(&forking, __ATOMIC_RELAXED)) {
        count_16_on(4);
        use_everything(8, 2);
    }
    return unused;
}

static void fork_while_another_thread_is_inside(void) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, stay_inside, NULL) == 0);
    for (int round = 0; round < 5; round++) {
        pid_t child = fork_with_alarm();
        if (child == 0) {
            use_everything(8, 2);
            count_16_on(2);
            _exit(0);
        }
        expect_clean_exit(child);
    }
    __atomic_store_n(&forking, 0, __ATOMIC_RELAXED);
    pthread_join(thread, NULL);
}

/* Lets the address space grow by `bytes` more. */
static void limit_memory(rlim_t bytes) {
    FILE *file = fopen("/proc/self/statm", "r");
    unsigned long pages;
    struct rlimit limit;
    CHECK(file && fscanf(file, "%lu", &pages) == 1 && fclose(file) == 0 && getrlimit(RLIMIT_AS, &limit) == 0);
    limit.rlim_cur = pages * (rlim_t)sysconf(_SC_PAGESIZE) + bytes;
    CHECK(setrlimit(RLIMIT_AS, &limit) == 0);
}

static void refused_memory_is_a_failure_and_the_library_recovers(void) {
    enum { WIDE = 5000000 };
    nqueens_board *board = new_board(WIDE);
    uint32_t *rows = calloc(WIDE, sizeof *rows);
    nqueens_verdict *verdict;
    nqueens_status status;
    limit_memory(256 << 10);
    errno = 0;
    CHECK(sizeof(size_t) < 8 || (CountQueenSolutions(24) == SIZE_MAX && errno == ENOMEM));
    FAILS(nqueens_find(board, NULL, rows, WIDE), NQUEENS_OUT_OF_MEMORY, "memory");
    FAILS(nqueens_check(board, rows, WIDE, &verdict), NQUEENS_OUT_OF_MEMORY, "memory");
    while ((status = nqueens_board_block(board, 1, 1)) == NQUEENS_OK) {}
    CHECK(status == NQUEENS_OUT_OF_MEMORY);
    limit_memory(1 << 30);
    count_16_on(2);
}

static void any_shortage_gives_the_right_answer_or_a_failure(void) {
    for (rlim_t room = 128 << 10; room <= 300 << 20; room += room / 4) {
        pid_t child = fork_with_alarm();
        if (child == 0) {
            uint64_t seen = 0;
            limit_memory(room);
            size_t total = CountQueenSolutions(16);
            CHECK(total == known_total(16) || (total == SIZE_MAX && errno == ENOMEM));
            nqueens_status status = SolveNQueen(12, tally_bytes, &seen);
            CHECK(status == NQUEENS_OK ? seen == known_total(12) : status == NQUEENS_OUT_OF_MEMORY);
            _exit(0);
        }
        expect_clean_exit(child);
    }
}

MAIN(CASE(threads_start_only_for_large_boards), CASE(work_goes_on_when_threads_cannot_start),
     CASE(a_child_goes_on_with_its_parents_handles), CASE(fork_while_another_thread_is_inside),
     CASE(refused_memory_is_a_failure_and_the_library_recovers), CASE(any_shortage_gives_the_right_answer_or_a_failure))
