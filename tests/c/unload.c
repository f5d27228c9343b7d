/* dlopen and dlclose of the library named on the command line, after the case. */
#include "helpers.h"

#include <dlfcn.h>
#include <pthread.h>

static const char *path;
static void *library;
static int stage;

static void load(void) {
    CHECK(library = dlopen(path, RTLD_NOW));
}

/* Starts threads and records a message, so that all the library's thread-local state is in use. */
static void use(int8_t n) {
    size_t (*count)(int8_t);
    nqueens_status (*solve)(int8_t, nqueens_solve_callback, void *);
    uint64_t seen = 0;
    CHECK(*(void **)&count = dlsym(library, "CountQueenSolutions"));
    CHECK(*(void **)&solve = dlsym(library, "SolveNQueen"));
    CHECK(count(n) == known_total(n) && count(127) == SIZE_MAX);
    CHECK(solve(n - 3, tally_bytes, &seen) == NQUEENS_OK && seen == known_total(n - 3));
}

static void await(int wanted) {
    while (__atomic_load_n(&stage, __ATOMIC_ACQUIRE) != wanted) usleep(200);
}

static void enter(int next) {
    __atomic_store_n(&stage, next, __ATOMIC_RELEASE);
}

static void *use_and_wait(void *unused) {
    use(16);
    enter(1);
    await(2);
    return unused;
}

static void close_during_a_threads_life(void *(*life)(void *)) {
    pthread_t thread;
    for (int round = 0; round < 2; round++) {
        enter(0);
        load();
        CHECK(pthread_create(&thread, NULL, life, NULL) == 0);
        await(1);
        CHECK(dlclose(library) == 0);
        enter(2);
        pthread_join(thread, NULL);
    }
}

static void a_calling_thread_exits_after_dlclose(void) {
    close_during_a_threads_life(use_and_wait);
}

static void wait_while_exiting(void *unused) {
    (void)unused;
    enter(1);
    await(2);
}

static pthread_key_t early_key;

static void *use_and_exit(void *unused) {
    CHECK(pthread_setspecific(early_key, &early_key) == 0);
    use(16);
    return unused;
}

/* glibc pins a library for a thread's C++-style destructors, but not for those of its keys, which run
 * later and in the keys' order. This thread stops in between. */
static void dlclose_in_the_middle_of_a_calling_threads_exit(void) {
    CHECK(pthread_key_create(&early_key, wait_while_exiting) == 0);
    close_during_a_threads_life(use_and_exit);
}

static void the_process_exits_after_dlclose(void) {
    load();
    use(16);
    CHECK(dlclose(library) == 0);
}

int main(int argc, char **argv) {
    static const struct test_case cases[] = {CASE(a_calling_thread_exits_after_dlclose),
                                             CASE(dlclose_in_the_middle_of_a_calling_threads_exit),
                                             CASE(the_process_exits_after_dlclose)};
    path = argv[argc - 1];
    return run_case(argc, argv, cases, LENGTH(cases));
}
