/* Adds one join's counts to their planes. docs/gpu.md has the design; work.rs fills the structures.
 *
 * A work-group takes one pass against one block of 64 lanes. Its items form teams of 32, and an item of a team
 * serves a pair of lanes: a word holds 16 slots of each. So a team's load is one row of 128 bytes. */

#define TEAM 32
#define TEAMS (ITEMS / TEAM)
#define SLOTS 16
/* The items that share a lane's list, and the placements that each loads at a time. */
#define PARTS (ITEMS / LANES)
#define BURST 4
/* A prime above any width. It mixes light and heavy passes, so that a launch's time can be foreseen. */
#define SCATTER 1000003ul
/* Tests lower these three, to have them overflow. */
#ifndef USED_SLOTS
#define USED_SLOTS SLOTS
#endif
#ifndef KEPT
#define KEPT (KEPT_PER_LANE / 4)
#endif
#ifndef QUEUE
#define QUEUE 1024
#endif

/* With SURVEY, the kernel counts its own traffic in place of placements. survey.rs has the same list. */
enum { QUERIES, SWEEP_BYTES, BUILD_BYTES, GLOBAL_BYTES, ATOMICS, SECTORS };
#ifdef SURVEY
#define NOTE(figure, amount) add_to(totals + LIMBS * (FIRST_WINDOW + figure), amount)
#else
#define NOTE(figure, amount) (void)(amount)
#endif

typedef struct {
    uint groups, passes;
    uint pass_queens, key_queens, tail_queens;
    uint tail_rows;
    uint first_word, words;
    uint first_choice;
    uint key_rows[16];
} Batch;

/* 32 orders. An order lays one set's tail rows on a label's free columns, from left to right. */
typedef struct {
    uint on_row[32][4];   /* by tail row and queen */
    uint clashing[6][32]; /* by pair of queens and their columns' distance */
    uint queries[32][2];  /* on the first free column and the first label */
    uint present;
} OrderBits;

typedef struct {
    uint first_row, labels, columns;
    uint lists[LANES][2];
} Block;

typedef struct {
    uint columns;
    ulong sums, differences;
} Taken;

/* A group's local memory. */
typedef struct {
    /* For each square of the tail rows, the slots that do not attack it. The last row is for an absent queen. */
    uint table[SQUARES][TEAM];
    union {
        /* A layer's placements by half and slot. Once transposed, the slots that take each diagonal. */
        uint diagonals[2][32][TEAM];
        uint2 queue[QUEUE];
        ulong sums[ITEMS];
    } room;
    /* By word, free column and queen, the orders in which the key does not attack that queen. */
    uint spared[WORDS][COLUMNS][4];
    uint free_columns[COLUMNS];
    uint filled[LANES];
    uint layer_flags, queued, unfinished;
} Shared;

enum { HAS_SLOTS = 1, HAS_MORE = 2 };

static uint lowest(uint mask) { return 31 - clz(mask & -mask); }

static Taken with_queen(Taken taken, uint row, uint column) {
    taken.columns |= 1u << column;
    taken.sums |= 1ul << (row + column);
    taken.differences |= 1ul << (column + 31 - row);
    return taken;
}

static uint spared_in(Taken taken, uint row) {
    return ~(taken.columns | (uint)(taken.sums >> row | taken.differences >> (31 - row)));
}

/* The diagonals as bits of a placement. `origin` has what the frame takes from a sum and from a difference. */
static ulong attacked_by(Taken taken, int2 origin) {
    ulong differences = origin.y < 0 ? taken.differences << -origin.y : taken.differences >> origin.y;
    return upsample((uint)differences, (uint)(taken.sums >> origin.x));
}

/* The pass whose queens' columns are the digits of `number`, unless they cannot stand there. */
static bool find_pass(global const Batch *batch, uint width, uint number, Taken *pass) {
    Taken taken = {0, 0, 0};
    uint is_free = 1;
    for (uint queen = 0; queen < batch->pass_queens; queen++, number /= width) {
        is_free &= spared_in(taken, batch->key_rows[queen]) >> number % width;
        taken = with_queen(taken, batch->key_rows[queen], number % width);
    }
    *pass = taken;
    return is_free;
}

/* The first key of a pass from `*number` on that some label fits. A number has five bits for each column. */
static bool find_key(global const Batch *batch, global const Block *block, global const ushort *least_labels,
                     Taken pass, uint *number, Taken *key) {
    uint levels = batch->key_queens - batch->pass_queens, level = 0;
    *key = pass;
    while (level < levels && !(*number >> 5 * levels)) {
        uint row = batch->key_rows[batch->pass_queens + level], shift = 5 * (levels - 1 - level);
        uint digits = *number >> shift, open = spared_in(*key, row) & block->columns & ~0u << digits % 32;
        while (open && least_labels[key->columns | (open & -open)] >= block->labels) open &= open - 1;
        uint column = open ? lowest(open) : 32;
        if (column != digits % 32) *number = (digits / 32 * 32 + column) << shift;
        *key = open ? with_queen(*key, row, column) : pass;
        level = open ? level + 1 : 0;
    }
    return !(*number >> 5 * levels);
}

/* Some stages of a transposition, on `count` words that lie `apart` rows from each other. */
static void exchange_bits(local uint *column, uint count, uint apart) {
    uint words[8];
#pragma unroll
    for (uint i = 0; i < 8; i++) words[i] = i < count ? column[i * apart * TEAM] : 0;
#pragma unroll
    for (uint step = 1; step < 8; step *= 2) {
        uint shift = step * apart % 32, mask = ~0u / ((1u << shift) + 1);
#pragma unroll
        for (uint i = 0; i < 8; i++) {
            if (i & step || i + step >= count) continue;
            uint swapped = (words[i] >> shift ^ words[i + step]) & mask;
            words[i + step] ^= swapped;
            words[i] ^= swapped << shift;
        }
    }
#pragma unroll
    for (uint i = 0; i < 8; i++)
        if (i < count) column[i * apart * TEAM] = words[i];
}

/* Transposes the bits of an item's words in 32 rows. A few at a time, since registers limit the groups that run. */
static void transpose(local uint *column) {
#pragma unroll 1
    for (uint first = 0; first < 8; first++) exchange_bits(column + first * TEAM, 4, 8);
#pragma unroll 1
    for (uint first = 0; first < 32; first += 8) exchange_bits(column + first * TEAM, 8, 1);
}

static void find_spared(local Shared *shared, global const Batch *batch, global const OrderBits *words, Taken key,
                        uint columns) {
    for (uint task = get_local_id(0); task < batch->words * COLUMNS; task += ITEMS) {
        uint word = task / COLUMNS, place = task % COLUMNS, left = columns;
        for (uint skipped = 0; skipped < place; skipped++) left &= left - 1;
        if (!left) continue;
        if (word == 0) shared->free_columns[place] = lowest(left);
        uint4 orders = 0;
        for (uint rows = batch->tail_rows, row = 0; rows; rows &= rows - 1, row++)
            if (spared_in(key, lowest(rows)) & left & -left) orders |= vload4(row, words[word].on_row[0]);
        vstore4(orders, 0, shared->spared[word][place]);
    }
}

/* Fills the rows of the squares that the key spares. Returns how many this item has written. */
static uint fill_table(local Shared *shared, global const Batch *batch, Taken key, uint columns, uint stride,
                       int2 origin, uint in_use) {
    uint team = get_local_id(0) / TEAM, pair = get_local_id(0) % TEAM, written = 0;
    for (uint place = team; place < popcount(columns); place += TEAMS) {
        uint column = shared->free_columns[place], square = place;
        for (uint rows = batch->tail_rows; rows; rows &= rows - 1, square += stride) {
            uint row = lowest(rows), sum = row + column - origin.x, difference = column + 31 - row - origin.y;
            if (!(spared_in(key, row) >> column & 1)) continue;
            uint attacking = (sum < 32 ? shared->room.diagonals[0][sum][pair] : 0) |
                             (difference < 32 ? shared->room.diagonals[1][difference][pair] : 0);
            shared->table[square][pair] = in_use & ~attacking;
            written++;
        }
    }
    if (team == 0) shared->table[SQUARES - 1][pair] = in_use;
    return written;
}

/* The orders of one word that can stand on a choice of free columns, a byte each. Gives their label too. */
static uint find_orders(local Shared *shared, global const OrderBits *words, uint word, uint queens, uint choice,
                        uint *label_columns) {
    uint orders = words[word].present, columns[4];
#pragma unroll
    for (uint queen = 0; queen < 4; queen++) {
        if (queen >= queens) continue;
        uint place = choice >> 8 * queen & 255;
        columns[queen] = shared->free_columns[place];
        *label_columns |= 1u << columns[queen];
        orders &= shared->spared[word][place][queen];
#pragma unroll
        for (uint other = 0; other < 3; other++)
            if (other < queen)
                orders &= ~words[word].clashing[queen * (queen - 1) / 2 + other][columns[queen] - columns[other]];
    }
    return orders;
}

/* The slots of a pair of lanes that share no diagonal with a query's queens. */
static uint survivors(local Shared *shared, uint squares, uint pair, bool has_four) {
    uint slots = shared->table[squares & 255][pair] & shared->table[squares >> 8 & 255][pair] &
                 shared->table[squares >> 16 & 255][pair];
    return has_four ? slots & shared->table[squares >> 24][pair] : slots;
}

/* The hot loop. A team takes a query at a time. Returns what this item has added. */
static uint sweep(local Shared *shared, uint queries, bool has_four, bool is_wide, global uint *counts,
                  global uint *totals) {
    uint pair = get_local_id(0) % TEAM, added = 0;
    for (uint next = get_local_id(0) / TEAM; next < queries; next += TEAMS) {
        uint2 query = shared->room.queue[next];
        uint slots = survivors(shared, query.x, pair, has_four);
#ifdef SURVEY
        uint in_sector = 0;
        for (uint other = 0; other < 8 && pair % 8 == 0; other++)
            in_sector |= survivors(shared, query.x, pair + other, has_four);
        NOTE(ATOMICS, slots != 0);
        NOTE(SECTORS, in_sector != 0);
#else
        if (slots) {
            uint both = popcount(slots), second = popcount(slots >> SLOTS);
            size_t word = (size_t)query.y * TEAM + pair;
            added += both;
            if (is_wide) {
                atomic_add(counts + 2 * word, both - second);
                atomic_add(counts + 2 * word + 1, second);
            } else {
                atomic_add(counts + word, both + second * NARROW_MASK);
            }
        }
#endif
    }
    return added;
}

/* `least_labels` has, for any columns, the first label that has them all. `choices` has each way to choose a
 * tail's columns among the free ones. Where a list, a layer or the queue is full, its items keep their places
 * and go on in another round. */
GROUP_KERNEL void join(uint first_batch, uint first_group, uint width, uint reach, uint first_odd_row, uint is_wide,
                       global const Batch *batches, global const OrderBits *orders, global const Block *blocks,
                       global const ulong *placements, global const ushort *least_labels,
                       global const uint *choices, global uint *counts, global uint *totals) {
    local Shared shared;
    const uint item = get_local_id(0), lane = item / PARTS, pair = item % TEAM;
    const int2 origin = (int2)(first_odd_row + reach, 15 + reach - first_odd_row);
    global const Batch *batch = batches + first_batch;
    uint group = first_group + get_group_id(0);
    for (; group >= batch->groups; batch++) group -= batch->groups;
    global const Block *block = blocks + group / batch->passes;
    global const OrderBits *words = orders + batch->first_word;
    Taken pass, key;
    if (!find_pass(batch, width, group * SCATTER % batch->passes, &pass)) return;
    if (least_labels[pass.columns] >= block->labels) return;

    uint tasks = 1;
    for (uint queen = 0; queen < batch->tail_queens; queen++)
        tasks = tasks * (popcount(block->columns) - batch->key_queens - queen) / (queen + 1);
    tasks *= batch->words;
    if (item == 0) shared.queued = shared.unfinished = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    uint next = block->lists[lane][0] + item % PARTS, queued = 0, unfinished = 0, unfinished_before;
    ulong list[KEPT], added = 0;
    do {
        /* Keep the placements that the pass spares. */
        const uint end = block->lists[lane][1];
        uint kept = 0;
        for (ulong attacked = attacked_by(pass, origin); next < end && kept + BURST <= KEPT; next += BURST * PARTS) {
            ulong loaded[BURST];
#pragma unroll
            for (uint i = 0; i < BURST; i++) loaded[i] = placements[min(next + i * PARTS, end - 1)];
#pragma unroll
            for (uint i = 0; i < BURST; i++)
                if (next + i * PARTS < end && !(loaded[i] & attacked)) list[kept++] = loaded[i];
            NOTE(BUILD_BYTES, 8 * BURST);
            NOTE(GLOBAL_BYTES, 8 * BURST);
        }
        if (next < end) atomic_inc(&shared.unfinished);

        for (uint number = 0; find_key(batch, block, least_labels, pass, &number, &key); number++) {
            const uint columns = block->columns & ~key.columns;
            uint tried = 0, flags = 0;
            NOTE(BUILD_BYTES, 8 * kept);
            NOTE(GLOBAL_BYTES, 8 * kept);
            do {
                /* Give those that the key spares the slots of a layer. */
                const bool is_first_layer = flags == 0 && unfinished == 0;
                if (item < LANES) shared.filled[item] = 0;
                if (item == 0) shared.layer_flags = 0;
                barrier(CLK_LOCAL_MEM_FENCE);
                for (ulong attacked = attacked_by(key, origin); tried < kept; tried++) {
                    ulong placement = list[tried];
                    if (placement & attacked) continue;
                    uint slot = atomic_inc(&shared.filled[lane]);
                    if (slot % USED_SLOTS == 0) atomic_or(&shared.layer_flags, slot ? HAS_MORE : HAS_SLOTS);
                    if (slot >= USED_SLOTS) break;
                    shared.room.diagonals[0][lane % 2 * SLOTS + slot][lane / 2] = placement;
                    shared.room.diagonals[1][lane % 2 * SLOTS + slot][lane / 2] = placement >> 32;
                }
                barrier(CLK_LOCAL_MEM_FENCE);
                flags = shared.layer_flags;
                uint in_use = ((1u << min(shared.filled[2 * pair], (uint)USED_SLOTS)) - 1) |
                              ((1u << min(shared.filled[2 * pair + 1], (uint)USED_SLOTS)) - 1) << SLOTS;
                if (flags && item < 2 * TEAM) transpose(&shared.room.diagonals[item / TEAM][0][pair]);
                if (flags) find_spared(&shared, batch, words, key, columns);
                barrier(CLK_LOCAL_MEM_FENCE);
                if (flags) {
                    uint written = fill_table(&shared, batch, key, columns, width - batch->key_queens, origin, in_use);
                    NOTE(BUILD_BYTES, 8 + 8 * written + (item < 2 * TEAM ? 2 * 4 * 32 : 0));
                }

                /* Queue the leaf's queries, and sweep them. */
                uint task = flags ? item : tasks, left = ~0u, queries;
                do {
                    barrier(CLK_LOCAL_MEM_FENCE);
                    for (; task < tasks; task += ITEMS, left = ~0u) {
                        uint word = task % batch->words, label_columns = key.columns;
                        uint choice = choices[batch->first_choice + task / batch->words];
                        left &= find_orders(&shared, words, word, batch->tail_queens, choice, &label_columns);
                        uint label = left ? least_labels[label_columns] : ~0u;
                        NOTE(GLOBAL_BYTES, left && word == 0 ? 32 : 0);
                        if (label >= block->labels) continue;
                        uint2 base = (uint2)(choice, block->first_row + label);
                        for (uint at = atomic_add(&shared.queued, popcount(left)) - queued; left && at < QUEUE; at++) {
                            shared.room.queue[at] = base + vload2(lowest(left), words[word].queries[0]);
                            left &= left - 1;
                        }
                        if (left) break;
                    }
                    barrier(CLK_LOCAL_MEM_FENCE);
                    queries = shared.queued - queued;
                    queued += queries;
                    uint swept = min(queries, (uint)QUEUE);
                    added += sweep(&shared, swept, batch->tail_queens > 3, is_wide, counts, totals);
                    NOTE(QUERIES, item == 0 && is_first_layer ? swept : 0);
                    NOTE(SWEEP_BYTES, item == 0 ? swept * 4 * TEAM * max(batch->tail_queens, 3u) : 0);
                } while (queries > QUEUE);
            } while (flags & HAS_MORE);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        unfinished_before = unfinished;
        unfinished = shared.unfinished;
        barrier(CLK_LOCAL_MEM_FENCE);
    } while (unfinished != unfinished_before);
    add_group(totals + LIMBS * ADDED, added, shared.room.sums);
}
