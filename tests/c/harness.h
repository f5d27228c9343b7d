/* What the C and C++ harnesses share. Include it first. A harness lists its cases when run bare, and
 * otherwise runs the one named. A case that passes prints nothing, and so shows that the library is silent. */
#ifndef HARNESS_H
#define HARNESS_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CHECK(condition) check_at(!!(condition), #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == NQUEENS_OK)
#define FAILS(call, status, cause) (CHECK((call) == (status)), CHECK(strstr(nqueens_last_error(), cause)))
#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define CASE(function) {#function, function}

/* Not a speed target: it turns a hang into a failure. */
enum { HANG_SECONDS = 120 };

struct test_case {
    const char *name;
    void (*run)(void);
};

static inline void check_at(int holds, const char *condition, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: failed: %s (errno %d)\n", file, line, condition, errno);
    _exit(1);
}

static inline int run_case(int argc, char **argv, const struct test_case *cases, size_t count) {
    alarm(HANG_SECONDS);
    for (size_t i = 0; i < count; i++) {
        if (argc == 1) puts(cases[i].name);
        if (argc > 1 && strcmp(argv[1], cases[i].name) == 0) return cases[i].run(), 0;
    }
    return argc > 1;
}

#define MAIN(...)                                               \
    int main(int argc, char **argv) {                           \
        static const struct test_case cases[] = {__VA_ARGS__}; \
        return run_case(argc, argv, cases, LENGTH(cases));      \
    }

#endif
