/* The GPU back end in a C host. A case's argument is the path of driver.c's library. */
#include "../c/helpers.h"

#include <pthread.h>
#include <sys/wait.h>

static const char *driver;

static void *count_10_on_device(void *unused) {
    nqueens_board *board = new_board(10);
    nqueens_options *options = new_options(2);
    OK(nqueens_options_add_device(options, 0));
    CHECK(count_of(board, options) == known_total(10));
    nqueens_options_free(options);
    nqueens_board_free(board);
    return unused;
}

static void the_list_describes_its_devices_and_no_others(void) {
    nqueens_devices *devices;
    FAILS(nqueens_devices_new(NULL), NQUEENS_NULL_POINTER, "devices");
    OK(nqueens_devices_new(&devices));
    uint32_t end = nqueens_devices_count(devices);
    CHECK(end > 0 && nqueens_devices_kind(devices, 0) != NQUEENS_DEVICE_NONE && nqueens_devices_memory(devices, 0) > 0);
    CHECK(*nqueens_devices_name(devices, 0) && *nqueens_devices_platform(devices, 0) && *nqueens_devices_driver(devices, 0));
    CHECK(nqueens_devices_kind(devices, end) == NQUEENS_DEVICE_NONE && nqueens_devices_memory(devices, end) == 0);
    CHECK(!nqueens_devices_name(devices, end) && !nqueens_devices_platform(devices, end) && !nqueens_devices_driver(NULL, 0));
    CHECK(nqueens_devices_count(NULL) == 0);
    nqueens_devices_free(devices);
    nqueens_devices_free(NULL);
}

static void the_old_counters_obey_the_variable(void) {
    setenv("OPENCL_DYLIB_PATH", driver, 1);
    setenv("FAKE_GPU_MEMORY", "8000000000", 1);
    setenv("NQUEENS_BACKEND", "gpu", 1);
    CHECK(CountQueenSolutions(11) == known_total(11));
    setenv("FAKE_FAIL", "lost", 1);
    errno = 0;
    CHECK(CountQueenSolutions(11) != known_total(11) && errno != 0 && strstr(nqueens_last_error(), "OpenCL device"));
}

static void in_child(void (*work)(void)) {
    int status;
    pid_t child = fork();
    if (child == 0) alarm(HANG_SECONDS), work(), _exit(0);
    CHECK(child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0);
}

static void use_device(void) { count_10_on_device(NULL); }

static void be_refused(void) {
    nqueens_devices *devices;
    nqueens_u128 total;
    nqueens_options *options = new_options(2);
    CHECK(count_of(new_board(10), options) == known_total(10));
    OK(nqueens_options_add_device(options, 0));
    FAILS(nqueens_count(new_board(10), options, &total), NQUEENS_NO_DEVICE, "fork");
    FAILS(nqueens_devices_new(&devices), NQUEENS_NO_DEVICE, "fork");
}

static void a_child_has_devices_only_if_its_parent_used_none(void) {
    in_child(use_device);
    use_device();
    in_child(be_refused);
    use_device();
}

static void threads_with_small_stacks_count_at_once(void) {
    pthread_t threads[3];
    pthread_attr_t small;
    CHECK(pthread_attr_init(&small) == 0 && pthread_attr_setstacksize(&small, 128 << 10) == 0);
    for (size_t i = 0; i < LENGTH(threads); i++) CHECK(pthread_create(threads + i, &small, count_10_on_device, NULL) == 0);
    for (size_t i = 0; i < LENGTH(threads); i++) CHECK(pthread_join(threads[i], NULL) == 0);
}

int main(int argc, char **argv) {
    static const struct test_case cases[] = {
        CASE(the_list_describes_its_devices_and_no_others),
        CASE(the_old_counters_obey_the_variable),
        CASE(a_child_has_devices_only_if_its_parent_used_none),
        CASE(threads_with_small_stacks_count_at_once),
    };
    driver = argv[argc - 1];
    return run_case(argc, argv, cases, LENGTH(cases));
}
