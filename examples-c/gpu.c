/* Lists the OpenCL devices, and counts on every GPU or on the devices that the arguments name. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <nqueens.h>

static nqueens_status print_devices(void) {
    nqueens_devices *devices = NULL;
    nqueens_status status = nqueens_devices_new(&devices);

    for (uint32_t index = 0; index < nqueens_devices_count(devices); index++) {
        printf("device %" PRIu32 "%s: %s, %" PRIu64 " MiB, %s, driver %s\n", index,
               nqueens_devices_kind(devices, index) == NQUEENS_DEVICE_GPU ? " (a GPU)" : "",
               nqueens_devices_name(devices, index), nqueens_devices_memory(devices, index) >> 20,
               nqueens_devices_platform(devices, index), nqueens_devices_driver(devices, index));
        const char *reason = nqueens_devices_unusable(devices, index);
        if (reason) printf("  left out, as it %s\n", reason);
    }
    nqueens_devices_free(devices);
    return status;
}

int main(int argc, char **argv) {
    nqueens_board *board = NULL;
    nqueens_options *options = NULL;
    nqueens_u128 total;
    char text[NQUEENS_U128_TEXT_SIZE];

    if (argc < 2) {
        puts("usage: gpu N [DEVICE]...");
        return 0;
    }
    int failed = print_devices() || nqueens_board_new((uint32_t)atoi(argv[1]), &board) ||
                 nqueens_options_new(&options) || nqueens_options_set_backend(options, NQUEENS_BACKEND_GPU);
    for (int next = 2; next < argc && !failed; next++) {
        failed = nqueens_options_add_device(options, (uint32_t)atoi(argv[next]));
    }
    failed = failed || nqueens_count(board, options, &total) || nqueens_u128_format(&total, text, sizeof text);
    if (failed) {
        fprintf(stderr, "%s\n", nqueens_last_error());
    } else {
        printf("%s solutions\n", text);
    }
    nqueens_options_free(options);
    nqueens_board_free(board);
    return failed;
}

/* Prints:
usage: gpu N [DEVICE]...
*/
