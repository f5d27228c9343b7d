/* nqueens: counts, lists, completes and checks N-Queens placements. MIT licence.
 *
 * A solution is the row of each column's queen. Rows and columns count from 0.
 * A function that returns nqueens_status writes its outputs only when it returns NQUEENS_OK.
 * Options may be NULL for the defaults; any other pointer only where its function says so.
 * Any number of calls may read a handle at once. Do not change or free it until they return.
 * Callbacks run on the calling thread and must return: no longjmp, no C++ exception. */

#ifndef NQUEENS_FAST_H
#define NQUEENS_FAST_H

/* Generated from src/ffi by `make header`. Do not edit. */

#include <stddef.h>
#include <stdint.h>

/**
 * The linkage of the three old counters. In C++ it is the old header's, so that a caller's own
 * declaration may come before this header or after it. The library exports both sets of names.
 */
#if defined(__cplusplus) && !defined(_MSC_VER)
#define NQUEENS_OLD_LINKAGE extern "C++"
#else
#define NQUEENS_OLD_LINKAGE
#endif

/**
 * The version of this header.
 */
#define NQUEENS_VERSION_MAJOR 0
#define NQUEENS_VERSION_MINOR 2
#define NQUEENS_VERSION_PATCH 0

/**
 * The version of this header as one number that grows with each release.
 */
#define NQUEENS_VERSION_NUMBER (NQUEENS_VERSION_MAJOR * 1000000 + NQUEENS_VERSION_MINOR * 1000 + NQUEENS_VERSION_PATCH)

/**
 * The bytes that any `nqueens_u128` needs in decimal, with the final zero.
 */
#define NQUEENS_U128_TEXT_SIZE 40

/**
 * A size, given queens, blocked squares and excluded diagonals. Given queens that attack each other,
 * or stand where no queen may, make a board with no solutions. Blocked squares do not stop attacks.
 */
typedef struct nqueens_board nqueens_board;

/**
 * A flag that stops the calls whose options hold it. Any thread may trigger or reset it at any time.
 */
typedef struct nqueens_cancel nqueens_cancel;

/**
 * A listing that fills the caller's buffer in batches. It may move between threads, and serves one
 * call at a time.
 */
typedef struct nqueens_cursor nqueens_cursor;

/**
 * The OpenCL devices of all platforms, GPUs first. A device's place in it is the index that
 * `nqueens_options_add_device` takes. Its strings are UTF-8, and live as long as it does.
 */
typedef struct nqueens_devices nqueens_devices;

/**
 * The merged records of journals that follow one plan.
 */
typedef struct nqueens_ledger nqueens_ledger;

/**
 * How a call runs: threads, method, limits, progress and cancellation.
 */
typedef struct nqueens_options nqueens_options;

/**
 * The units of a plain board's count. They depend on n and the plan's version alone, and their
 * subtotals add up to the count.
 */
typedef struct nqueens_plan nqueens_plan;

/**
 * For each square, the number of solutions that have a queen on it.
 */
typedef struct nqueens_square_counts nqueens_square_counts;

/**
 * What `nqueens_check` found.
 */
typedef struct nqueens_verdict nqueens_verdict;

/**
 * `NQUEENS_OK`, or why a call gave no result. Later releases may add values.
 */
typedef int32_t nqueens_status;

/**
 * Receives a solution of `SolveNQueen`. `rows[column]` is the row of that column's queen, and is valid
 * during the call only. A nonzero return stops the search.
 */
typedef int (*nqueens_solve_callback)(const int8_t *rows, size_t n, void *user);

/**
 * The rule that a placement breaks: one of `NQUEENS_VIOLATION_*`. Later releases may add values.
 */
typedef int32_t nqueens_violation;

/**
 * An exact count: `hi` * 2^64 + `lo`.
 */
typedef struct nqueens_u128 {
    /**
     * The low 64 bits.
     */
    uint64_t lo;
    /**
     * The high 64 bits.
     */
    uint64_t hi;
} nqueens_u128;

/**
 * Which solutions a listing holds: one of `NQUEENS_LISTING_*`.
 */
typedef int32_t nqueens_listing;

/**
 * What sort of processor a device is: one of `NQUEENS_DEVICE_*`. Later releases may add more.
 */
typedef int32_t nqueens_device_kind;

/**
 * An instruction set for the hot loops: one of `NQUEENS_KERNEL_*`. All give the same results. The
 * values have no gaps, so a loop until `nqueens_kernel_name` gives NULL meets those of later releases.
 */
typedef int32_t nqueens_kernel;

/**
 * The algorithm behind a call: one of `NQUEENS_METHOD_*`. All give the same results.
 */
typedef int32_t nqueens_method;

/**
 * How the colour split tests its pairs of placements: one of `NQUEENS_JOIN_*`. The two joins share no hot loop, so a
 * second count by the other one checks the first.
 */
typedef int32_t nqueens_join;

/**
 * The kind of processor that counts: one of `NQUEENS_BACKEND_*`.
 */
typedef int32_t nqueens_backend;

/**
 * Receives the fraction of a call's work that is done. It never falls, and is 1 once all is done.
 * A nonzero return stops the call with `NQUEENS_STOPPED_CANCELLED`.
 */
typedef int (*nqueens_progress_callback)(double fraction, void *user);

/**
 * Receives a solution of a listing or a sample. `rows[column]` is the row of that column's queen, and is
 * valid during the call only. A nonzero return ends the call.
 */
typedef int (*nqueens_solution_callback)(const uint32_t *rows, size_t n, void *user);

/**
 * The call succeeded.
 */
#define NQUEENS_OK 0

/**
 * A call that finds or samples has proved that the board has no solution.
 */
#define NQUEENS_NO_SOLUTION 1

/**
 * The cancel handle or the progress callback stopped the call.
 */
#define NQUEENS_STOPPED_CANCELLED 2

/**
 * The time limit stopped the call.
 */
#define NQUEENS_STOPPED_TIME_LIMIT 3

/**
 * A pointer that may not be null is null.
 */
#define NQUEENS_NULL_POINTER 4

/**
 * An argument makes no sense, such as an unknown enumeration value.
 */
#define NQUEENS_INVALID_ARGUMENT 5

/**
 * A buffer is too short for its result.
 */
#define NQUEENS_SHORT_BUFFER 6

/**
 * A square or diagonal is not on the board.
 */
#define NQUEENS_OFF_BOARD 7

/**
 * The input is past a stated limit.
 */
#define NQUEENS_TOO_LARGE 8

/**
 * The count does not fit in its type.
 */
#define NQUEENS_OVERFLOW 9

/**
 * The system refused memory, or the work cannot be done within the memory limit.
 */
#define NQUEENS_OUT_OF_MEMORY 10

/**
 * The chosen method, kernel or back end does not do this operation, or cannot run here.
 */
#define NQUEENS_UNSUPPORTED 11

/**
 * A GPU was asked for, and there is no OpenCL or no such device.
 */
#define NQUEENS_NO_DEVICE 12

/**
 * A device failed or was lost.
 */
#define NQUEENS_DEVICE_ERROR 13

/**
 * A file could not be read or written.
 */
#define NQUEENS_IO_ERROR 14

/**
 * A journal is damaged, in use, of another count, or no journal at all.
 */
#define NQUEENS_BAD_JOURNAL 15

/**
 * Two computations disagree, or a subtotal or total fails a test of divisibility.
 */
#define NQUEENS_MISMATCH 16

/**
 * A bug in the library, which is worth a report.
 */
#define NQUEENS_INTERNAL_ERROR 17

/**
 * The journals lack a unit that the result needs.
 */
#define NQUEENS_INCOMPLETE 18

/**
 * The placement is a solution.
 */
#define NQUEENS_VIOLATION_NONE 0

/**
 * The placement's length is not the board's size.
 */
#define NQUEENS_VIOLATION_WRONG_LENGTH 1

/**
 * The queen at square 0 is off the board.
 */
#define NQUEENS_VIOLATION_OFF_BOARD 2

/**
 * The queens at squares 0 and 1 share a row.
 */
#define NQUEENS_VIOLATION_SAME_ROW 3

/**
 * The queens at squares 0 and 1 share a diagonal: they have the same row + column.
 */
#define NQUEENS_VIOLATION_SAME_SUM 4

/**
 * The queens at squares 0 and 1 share a diagonal: they have the same row - column.
 */
#define NQUEENS_VIOLATION_SAME_DIFFERENCE 5

/**
 * The given queen at square 0 is absent.
 */
#define NQUEENS_VIOLATION_MISSING_QUEEN 6

/**
 * The queen at square 0 is on a blocked square.
 */
#define NQUEENS_VIOLATION_BLOCKED 7

/**
 * The queen at square 0 has an excluded row + column.
 */
#define NQUEENS_VIOLATION_EXCLUDED_SUM 8

/**
 * The queen at square 0 has an excluded row - column.
 */
#define NQUEENS_VIOLATION_EXCLUDED_DIFFERENCE 9

/**
 * No such device.
 */
#define NQUEENS_DEVICE_NONE 0

/**
 * A graphics processor. A count that names no device uses all of these that can count.
 */
#define NQUEENS_DEVICE_GPU 1

/**
 * The host's own cores, behind an OpenCL driver.
 */
#define NQUEENS_DEVICE_CPU 2

/**
 * Any other accelerator.
 */
#define NQUEENS_DEVICE_OTHER 3

/**
 * The kernel that `nqueens_kernel_chosen` gives.
 */
#define NQUEENS_KERNEL_AUTO 0

/**
 * Any processor.
 */
#define NQUEENS_KERNEL_PORTABLE 1

/**
 * x86-64 with AVX2.
 */
#define NQUEENS_KERNEL_AVX2 2

/**
 * x86-64 with the AVX-512 of Ice Lake, Zen 4 and later.
 */
#define NQUEENS_KERNEL_AVX512 3

/**
 * 64-bit Arm.
 */
#define NQUEENS_KERNEL_NEON 4

/**
 * The fastest method for the board.
 */
#define NQUEENS_METHOD_AUTO 0

/**
 * Iterative backtracking that checks each square against the placed queens.
 */
#define NQUEENS_METHOD_SCAN 1

/**
 * The same walk, over row, diagonal and anti-diagonal masks.
 */
#define NQUEENS_METHOD_BITMASK 2

/**
 * Iterative backtracking that keeps each column's set of open rows.
 */
#define NQUEENS_METHOD_CANDIDATES 3

/**
 * Recursion on shifted masks.
 */
#define NQUEENS_METHOD_RECURSIVE 4

/**
 * The quicker one for each part of the count.
 */
#define NQUEENS_JOIN_AUTO 0

/**
 * Dense lists of partial placements, which suit large boards. A GPU has only this join.
 */
#define NQUEENS_JOIN_LISTS 1

/**
 * Tables with a bit for each placement, which suit small boards.
 */
#define NQUEENS_JOIN_TABLES 2

/**
 * The host's cores.
 */
#define NQUEENS_BACKEND_CPU 0

/**
 * OpenCL devices. They count plain boards; any other operation is `NQUEENS_UNSUPPORTED`.
 */
#define NQUEENS_BACKEND_GPU 1

/**
 * Every solution.
 */
#define NQUEENS_LISTING_ALL 0

/**
 * The least solution of each class under rotation and reflection. Plain boards only.
 */
#define NQUEENS_LISTING_FUNDAMENTAL 1

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * What a status means, as a static string. Never NULL, even for an unknown value.
 */
const char *nqueens_status_message(nqueens_status status);

/**
 * The cause of the calling thread's last failure, such as "square 8,0 is off the 8 x 8 board", in
 * UTF-8. Empty before the first. The text stays until the thread's next failure or its end.
 */
const char *nqueens_last_error(void);

/**
 * The version of the linked library, as a static string: "major.minor.patch".
 */
const char *nqueens_version(void);

/**
 * The `NQUEENS_VERSION_NUMBER` of the linked library.
 */
uint32_t nqueens_version_number(void);

/**
 * The number of solutions of the n x n board, or 0 for n <= 0. A failure returns `SIZE_MAX` and sets
 * `errno`: to `EOVERFLOW`, at once, if the count cannot fit (n >= 29 on 64 bits, n >= 19 on 32), and
 * to `ENOMEM` if memory runs out. Success leaves `errno` as it was.
 * With `NQUEENS_METHOD=classic` in the environment it runs the `scan` method.
 */
NQUEENS_OLD_LINKAGE size_t CountQueenSolutions(int8_t n);

/**
 * As `CountQueenSolutions`. With `NQUEENS_METHOD=classic` it runs the `bitmask` method.
 */
NQUEENS_OLD_LINKAGE size_t CountQueenSolutions2(int8_t n);

/**
 * As `CountQueenSolutions`. With `NQUEENS_METHOD=classic` it runs the `candidates` method.
 */
NQUEENS_OLD_LINKAGE size_t CountQueenSolutions3(int8_t n);

/**
 * Hands each solution of the n x n board to `callback`, with `user`, in lexicographic order, one at a
 * time on the calling thread. There is none for n <= 0. Returns 0, which is `NQUEENS_OK`, at the end
 * of the search and also when the callback stops it.
 */
nqueens_status SolveNQueen(int8_t n, nqueens_solve_callback callback, void *user);

/**
 * Makes a plain n x n board, for n up to 100,000,000. n = 0 has one solution, the empty one.
 */
nqueens_status nqueens_board_new(uint32_t n, struct nqueens_board **board);

/**
 * Frees a board. NULL is allowed.
 */
void nqueens_board_free(struct nqueens_board *board);

/**
 * The board's n, or 0 for NULL.
 */
uint32_t nqueens_board_size(const struct nqueens_board *board);

/**
 * Gives a queen that every solution must have.
 */
nqueens_status nqueens_board_add_queen(struct nqueens_board *board, uint32_t row, uint32_t column);

/**
 * Keeps queens off a square.
 */
nqueens_status nqueens_board_block(struct nqueens_board *board, uint32_t row, uint32_t column);

/**
 * Keeps queens off the diagonal whose squares have row + column = `sum`, from 0 to 2n - 2.
 */
nqueens_status nqueens_board_exclude_sum(struct nqueens_board *board, int32_t sum);

/**
 * Keeps queens off the diagonal whose squares have row - column = `difference`, from 1 - n to n - 1.
 */
nqueens_status nqueens_board_exclude_difference(struct nqueens_board *board, int32_t difference);

/**
 * Makes a cancel handle that is not triggered.
 */
nqueens_status nqueens_cancel_new(struct nqueens_cancel **cancel);

/**
 * Frees a cancel handle. Options and cursors that hold it stay valid. NULL is allowed.
 */
void nqueens_cancel_free(struct nqueens_cancel *cancel);

/**
 * Stops running calls within half a second, and later ones until a reset, with
 * `NQUEENS_STOPPED_CANCELLED`. It is safe in a signal handler, and so never sets `nqueens_last_error`.
 */
nqueens_status nqueens_cancel_trigger(const struct nqueens_cancel *cancel);

/**
 * Lets later calls run again.
 */
nqueens_status nqueens_cancel_reset(const struct nqueens_cancel *cancel);

/**
 * 1 if the handle has been triggered since it was made or reset. Otherwise, and for NULL, 0.
 */
int nqueens_cancel_is_triggered(const struct nqueens_cancel *cancel);

/**
 * Checks the placement in `rows`, which has `length` items, in linear time. A placement that is no
 * solution still gives `NQUEENS_OK`: the verdict says why. Clashes come before the board's own rules.
 */
nqueens_status nqueens_check(const struct nqueens_board *board,
                             const uint32_t *rows,
                             size_t length,
                             struct nqueens_verdict **verdict);

/**
 * Frees a verdict. NULL is allowed.
 */
void nqueens_verdict_free(struct nqueens_verdict *verdict);

/**
 * The rule that the placement breaks, or `NQUEENS_VIOLATION_NONE` for a solution. -1 for NULL.
 */
nqueens_violation nqueens_verdict_violation(const struct nqueens_verdict *verdict);

/**
 * The verdict in words, valid until it is freed. Empty for NULL.
 */
const char *nqueens_verdict_message(const struct nqueens_verdict *verdict);

/**
 * How many squares the verdict names: 0, 1 or 2. 0 for NULL.
 */
uint32_t nqueens_verdict_squares(const struct nqueens_verdict *verdict);

/**
 * The square that the verdict names at `index`, from 0. Of two queens that clash, the left is first.
 */
nqueens_status nqueens_verdict_square(const struct nqueens_verdict *verdict,
                                      uint32_t index,
                                      uint32_t *row,
                                      uint32_t *column);

/**
 * Counts the solutions of a board. A call that is stopped leaves `total` as it was.
 */
nqueens_status nqueens_count(const struct nqueens_board *board,
                             const struct nqueens_options *options,
                             struct nqueens_u128 *total);

/**
 * Counts the solutions of a plain board up to rotation and reflection, into `fundamental`. The other
 * outputs may be NULL: all solutions, those that a half turn fixes, and those that a quarter turn fixes.
 */
nqueens_status nqueens_count_fundamental(const struct nqueens_board *board,
                                         const struct nqueens_options *options,
                                         struct nqueens_u128 *fundamental,
                                         struct nqueens_u128 *total,
                                         struct nqueens_u128 *half_turn,
                                         struct nqueens_u128 *quarter_turn);

/**
 * Counts the solutions that a half turn fixes, and those that a quarter turn fixes, on any board up to
 * n = 32. That is far quicker than counting all.
 */
nqueens_status nqueens_count_symmetric(const struct nqueens_board *board,
                                       const struct nqueens_options *options,
                                       struct nqueens_u128 *half_turn,
                                       struct nqueens_u128 *quarter_turn);

/**
 * Makes a cursor that stands before the first solution. It copies the board and the options, which
 * may then be changed or freed. A progress callback's `user` must stay valid.
 */
nqueens_status nqueens_cursor_new(const struct nqueens_board *board,
                                  const struct nqueens_options *options,
                                  nqueens_listing listing,
                                  struct nqueens_cursor **cursor);

/**
 * `nqueens_cursor_new`, for a cursor that stands after the first `position` solutions. This call reaches
 * that place as `nqueens_list_from` does, with its own progress reports and time limit.
 */
nqueens_status nqueens_cursor_starting_at(const struct nqueens_board *board,
                                          const struct nqueens_options *options,
                                          nqueens_listing listing,
                                          const struct nqueens_u128 *position,
                                          struct nqueens_cursor **cursor);

/**
 * Frees a cursor, at any point of its listing. NULL is allowed.
 */
void nqueens_cursor_free(struct nqueens_cursor *cursor);

/**
 * Writes the next solutions, in lexicographic order and end to end, to `rows`, which has room for
 * `capacity` items: n for each solution. `solutions` gets how many it wrote, which may be fewer than
 * fit, and is 0 only at the end. The time limit applies to each call. After a stop the contents of
 * `rows` mean nothing, and no solution is lost: the next call goes on.
 */
nqueens_status nqueens_cursor_next(struct nqueens_cursor *cursor,
                                   uint32_t *rows,
                                   size_t capacity,
                                   size_t *solutions);

/**
 * Lists the devices. With none to list it gives `NQUEENS_NO_DEVICE`, and `nqueens_last_error` says
 * what to install.
 */
nqueens_status nqueens_devices_new(struct nqueens_devices **devices);

/**
 * Frees a list. NULL is allowed.
 */
void nqueens_devices_free(struct nqueens_devices *devices);

/**
 * The number of devices, or 0 for NULL.
 */
uint32_t nqueens_devices_count(const struct nqueens_devices *devices);

/**
 * A device's kind, or `NQUEENS_DEVICE_NONE` if the list has no such device.
 */
nqueens_device_kind nqueens_devices_kind(const struct nqueens_devices *devices, uint32_t index);

/**
 * A device's model, or NULL if the list has no such device.
 */
const char *nqueens_devices_name(const struct nqueens_devices *devices, uint32_t index);

/**
 * The OpenCL implementation that offers a device, or NULL if the list has no such device.
 */
const char *nqueens_devices_platform(const struct nqueens_devices *devices, uint32_t index);

/**
 * The version of a device's driver, or NULL if the list has no such device.
 */
const char *nqueens_devices_driver(const struct nqueens_devices *devices, uint32_t index);

/**
 * A device's memory in bytes, or 0 if the list has no such device.
 */
uint64_t nqueens_devices_memory(const struct nqueens_devices *devices, uint32_t index);

/**
 * Why a device cannot count, in words that follow its name, such as "has no compiler". NULL if it can, or if
 * the list has no such device.
 */
const char *nqueens_devices_unusable(const struct nqueens_devices *devices, uint32_t index);

/**
 * Writes one solution to `rows`, which has room for `capacity` items and needs n. The status tells the
 * three results apart: `NQUEENS_OK` for a solution, `NQUEENS_NO_SOLUTION` for a proof that there is
 * none, and `NQUEENS_STOPPED_TIME_LIMIT` if time ran out first.
 */
nqueens_status nqueens_find(const struct nqueens_board *board,
                            const struct nqueens_options *options,
                            uint32_t *rows,
                            size_t capacity);

/**
 * `nqueens_find`, for a solution that varies with `seed`, at any size. The choice is not uniform: some
 * solutions are far likelier than others. `nqueens_sample` is uniform.
 */
nqueens_status nqueens_find_seeded(const struct nqueens_board *board,
                                   const struct nqueens_options *options,
                                   uint64_t seed,
                                   uint32_t *rows,
                                   size_t capacity);

/**
 * A kernel's name, as a static string, or NULL for an unknown value.
 */
const char *nqueens_kernel_name(nqueens_kernel kernel);

/**
 * 1 if this processor can run the kernel. Otherwise, and for an unknown value, 0.
 */
int nqueens_kernel_is_usable(nqueens_kernel kernel);

/**
 * The kernel of a call that names none: the one in the environment variable `NQUEENS_KERNEL` if this
 * processor can run it, and otherwise the fastest usable one.
 */
nqueens_kernel nqueens_kernel_chosen(void);

/**
 * The threads of a call that sets none: one for each core within the process's affinity and cgroup
 * limits, capped by the environment variable `NQUEENS_THREADS`.
 */
uint32_t nqueens_default_threads(void);

/**
 * Merges the `count` journals at `paths`, in any order and from any mix of shardings and devices. It changes
 * none, and a count may be writing to them. They must be of one n and one plan; if the options set a plan,
 * those of other plans are passed over. Two subtotals for a unit that differ are `NQUEENS_MISMATCH`, and so
 * is a subtotal or total that fails a test of divisibility. A whole total is always tested, which
 * takes minutes at n = 30.
 */
nqueens_status nqueens_ledger_new(const char *const *paths,
                                  size_t count,
                                  const struct nqueens_options *options,
                                  struct nqueens_ledger **ledger);

/**
 * Frees a ledger. NULL is allowed.
 */
void nqueens_ledger_free(struct nqueens_ledger *ledger);

/**
 * The journals' n, or 0 for NULL.
 */
uint32_t nqueens_ledger_size(const struct nqueens_ledger *ledger);

/**
 * The version of the journals' plan, or 0 for NULL.
 */
uint32_t nqueens_ledger_plan_version(const struct nqueens_ledger *ledger);

/**
 * How many units the journals' plan has, or 0 for NULL.
 */
uint64_t nqueens_ledger_units(const struct nqueens_ledger *ledger);

/**
 * How many different units the journals hold, or 0 for NULL.
 */
uint64_t nqueens_ledger_recorded(const struct nqueens_ledger *ledger);

/**
 * Gives the count, or `NQUEENS_INCOMPLETE` if a unit is missing.
 */
nqueens_status nqueens_ledger_total(const struct nqueens_ledger *ledger, struct nqueens_u128 *total);

/**
 * Gives a unit's subtotal, or `NQUEENS_INCOMPLETE` if it is missing.
 */
nqueens_status nqueens_ledger_subtotal(const struct nqueens_ledger *ledger,
                                       uint64_t unit,
                                       struct nqueens_u128 *subtotal);

/**
 * Writes `value` in decimal, with a final zero, to `text`, which has room for `capacity` bytes.
 */
nqueens_status nqueens_u128_format(const struct nqueens_u128 *value, char *text, size_t capacity);

/**
 * Makes the default options: all cores, the fastest method, the default memory limit and no time limit.
 */
nqueens_status nqueens_options_new(struct nqueens_options **options);

/**
 * Frees options. NULL is allowed.
 */
void nqueens_options_free(struct nqueens_options *options);

/**
 * Sets the most threads to work on, the calling one included. 0 means `nqueens_default_threads`.
 */
nqueens_status nqueens_options_set_threads(struct nqueens_options *options, uint32_t threads);

/**
 * Sets the algorithm. The four classic methods run on the calling thread alone.
 */
nqueens_status nqueens_options_set_method(struct nqueens_options *options, nqueens_method method);

/**
 * Sets the instruction set. One that this processor lacks makes a call `NQUEENS_UNSUPPORTED`.
 */
nqueens_status nqueens_options_set_kernel(struct nqueens_options *options, nqueens_kernel kernel);

/**
 * Makes a count take the colour split with this join, even where backtracking would be quicker. A restricted
 * board is split only if it has at most 32 rows, and 12 or more without a given queen.
 */
nqueens_status nqueens_options_set_join(struct nqueens_options *options, nqueens_join join);

/**
 * Sets whether the host's cores or GPUs count. `NQUEENS_BACKEND_CPU` also forgets the added devices.
 */
nqueens_status nqueens_options_set_backend(struct nqueens_options *options, nqueens_backend backend);

/**
 * Selects `NQUEENS_BACKEND_GPU` and adds the OpenCL device with this index to those that share the
 * count. With no device added, that back end uses every GPU.
 */
nqueens_status nqueens_options_add_device(struct nqueens_options *options, uint32_t index);

/**
 * Sets the most working memory over all threads. 0 means the default: 1 GiB, or half of the cgroup's limit if less.
 */
nqueens_status nqueens_options_set_memory_limit(struct nqueens_options *options,
                                                uint64_t bytes);

/**
 * Stops each call this long after it starts, with `NQUEENS_STOPPED_TIME_LIMIT`. 0 stops it at once,
 * and infinity removes the limit.
 */
nqueens_status nqueens_options_set_time_limit(struct nqueens_options *options, double seconds);

/**
 * Sets the handle that stops calls. NULL removes it.
 */
nqueens_status nqueens_options_set_cancel(struct nqueens_options *options,
                                          const struct nqueens_cancel *cancel);

/**
 * Has `callback` called with `user` on the calling thread, about ten times a second. NULL removes it.
 */
nqueens_status nqueens_options_set_progress(struct nqueens_options *options,
                                            nqueens_progress_callback callback,
                                            void *user);

/**
 * Records each finished unit of a plain board's count in the journal at `path`, and skips the units
 * that it already holds. The path is copied; on Windows it is UTF-8. NULL removes it.
 */
nqueens_status nqueens_options_set_checkpoint(struct nqueens_options *options, const char *path);

/**
 * Sets the version of the plan that a plain board's count follows. With 0, the default, a journal resumes
 * by its own plan, and any other whole count takes the fastest. A journal of
 * another plan makes the count `NQUEENS_BAD_JOURNAL`.
 */
nqueens_status nqueens_options_set_plan(struct nqueens_options *options, uint32_t version);

/**
 * The version of the plans that `nqueens_plan_new` makes. It fixes what each unit and shard holds.
 */
uint32_t nqueens_plan_version(void);

/**
 * Makes the plan for the plain n x n board, for n up to 32.
 */
nqueens_status nqueens_plan_new(uint32_t n, struct nqueens_plan **plan);

/**
 * Makes the plan of this version, from 1, for the plain n x n board.
 */
nqueens_status nqueens_plan_with_version(uint32_t n, uint32_t version, struct nqueens_plan **plan);

/**
 * Makes the plan that the options set, or else that of their checkpoint's journal, or else plan 1.
 */
nqueens_status nqueens_plan_for_options(uint32_t n,
                                        const struct nqueens_options *options,
                                        struct nqueens_plan **plan);

/**
 * The version whose count of the plain n x n board is quickest.
 */
uint32_t nqueens_plan_fastest_version(uint32_t n);

/**
 * A plan's version, or 0 for NULL. Store it with unit numbers.
 */
uint32_t nqueens_plan_version_of(const struct nqueens_plan *plan);

/**
 * Frees a plan. NULL is allowed.
 */
void nqueens_plan_free(struct nqueens_plan *plan);

/**
 * Gives the number of units. They are numbered from 0.
 */
nqueens_status nqueens_plan_units(const struct nqueens_plan *plan, uint64_t *units);

/**
 * Sums the subtotals of the units from `first` up to, but without, `end`. It honours a checkpoint.
 */
nqueens_status nqueens_plan_count(const struct nqueens_plan *plan,
                                  const struct nqueens_options *options,
                                  uint64_t first,
                                  uint64_t end,
                                  struct nqueens_u128 *subtotal);

/**
 * Sums the subtotals of shard `index`, from 0, of `shards` that take about the same time. It honours a
 * checkpoint, whose journal `nqueens merge` reads.
 */
nqueens_status nqueens_plan_count_shard(const struct nqueens_plan *plan,
                                        const struct nqueens_options *options,
                                        uint32_t index,
                                        uint32_t shards,
                                        struct nqueens_u128 *subtotal);

/**
 * Checks the journal at `path` as a count would, and changes nothing. `recorded` gets how many different
 * units it holds: 0 if there is no such file. `is_torn`, which may be NULL, gets 1 if its last record is
 * torn, and otherwise 0. A count drops such a record without a word, and redoes its unit.
 */
nqueens_status nqueens_plan_inspect_journal(const struct nqueens_plan *plan,
                                            const char *path,
                                            uint64_t *recorded,
                                            int32_t *is_torn);

/**
 * Hands each solution to `callback`, with `user`, in lexicographic order, one at a time on the calling
 * thread. A listing that the callback ends is `NQUEENS_OK`.
 */
nqueens_status nqueens_list(const struct nqueens_board *board,
                            const struct nqueens_options *options,
                            nqueens_listing listing,
                            nqueens_solution_callback callback,
                            void *user);

/**
 * `nqueens_list` without the first `position` solutions. Past the last one, it lists nothing. The default
 * method reaches a position of `NQUEENS_LISTING_ALL` by counting, which can take a dozen counts' time.
 */
nqueens_status nqueens_list_from(const struct nqueens_board *board,
                                 const struct nqueens_options *options,
                                 nqueens_listing listing,
                                 const struct nqueens_u128 *position,
                                 nqueens_solution_callback callback,
                                 void *user);

/**
 * Gives the number of solutions that come before `rows`, which has `length` items, in `NQUEENS_LISTING_ALL`.
 * It can take a dozen counts' time. A placement that is no solution is `NQUEENS_INVALID_ARGUMENT`.
 */
nqueens_status nqueens_position(const struct nqueens_board *board,
                                const struct nqueens_options *options,
                                const uint32_t *rows,
                                size_t length,
                                struct nqueens_u128 *position);

/**
 * Hands `count` random solutions to `callback`, with `user`, on the calling thread. Each is drawn exactly
 * uniformly and independently, so one may come twice. Within one version of the library, they depend on the
 * board and `seed` alone. It takes the boards that `nqueens_count` takes, and the time of a few counts. A
 * board with no solution is `NQUEENS_NO_SOLUTION`, unless `count` is 0.
 */
nqueens_status nqueens_sample(const struct nqueens_board *board,
                              const struct nqueens_options *options,
                              uint64_t count,
                              uint64_t seed,
                              nqueens_solution_callback callback,
                              void *user);

/**
 * Counts the solutions by square, on the boards that `nqueens_count` takes. Free the result with
 * `nqueens_square_counts_free`.
 */
nqueens_status nqueens_count_per_square(const struct nqueens_board *board,
                                        const struct nqueens_options *options,
                                        struct nqueens_square_counts **counts);

/**
 * Frees the counts. NULL is allowed.
 */
void nqueens_square_counts_free(struct nqueens_square_counts *counts);

/**
 * The board's n, or 0 for NULL.
 */
uint32_t nqueens_square_counts_size(const struct nqueens_square_counts *counts);

/**
 * The number of all solutions, to which each row and each column adds up.
 */
nqueens_status nqueens_square_counts_total(const struct nqueens_square_counts *counts,
                                           struct nqueens_u128 *total);

/**
 * The number of solutions with a queen on a square.
 */
nqueens_status nqueens_square_counts_at(const struct nqueens_square_counts *counts,
                                        uint32_t row,
                                        uint32_t column,
                                        struct nqueens_u128 *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* NQUEENS_FAST_H */
