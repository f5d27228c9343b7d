/* Before 3.14, CPython ends a daemon thread with pthread_exit when it asks for the GIL while the interpreter
 * exits. That would unwind through Rust's frames, which Rust leaves undefined. The handler here runs before
 * the unwinding reaches them, and never returns: the thread sleeps, as it does in later versions. */

typedef void *(*call_object)(void *function, void *arguments);

#ifdef _WIN32

/* Windows ends a thread without unwinding it. */
void *nqueens_call_or_sleep(call_object call, void *function, void *arguments) {
    return call(function, arguments);
}

#else

#include <pthread.h>
#include <unistd.h>

static void sleep_forever(void *unused) {
    (void)unused;
    for (;;) pause();
}

void *nqueens_call_or_sleep(call_object call, void *function, void *arguments) {
    void *result;
    pthread_cleanup_push(sleep_forever, NULL);
    result = call(function, arguments);
    pthread_cleanup_pop(0);
    return result;
}

#endif
