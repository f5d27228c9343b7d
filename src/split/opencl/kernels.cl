// The device's side of the colour split. docs/gpu.md has the words, the layouts and the proofs.
// The host defines SIDE, at least the lines of one parity. A table row is 32 words: 64 lanes
// (column sets) of 16 slots (placements) each. A layer is one row for each cell.
#define CELLS (SIDE * SIDE)
#define DIAGONALS (4 * SIDE)
#define LANES 64
#define TILE 64

// A counter may be added to while it is below 2^COUNTER_BITS, and a count while it is below 2^COUNT_BITS.
// Tests lower them.
#ifndef COUNTER_BITS
#define COUNTER_BITS 15
#endif
#ifndef COUNT_BITS
#define COUNT_BITS 19
#endif
#define COUNTER_FULL 1u
#define COUNT_FULL 2u

// One work-group of 64 per (slab, key): keeps the placements that avoid the key's diagonals, which
// are the lowest bits, and writes for each cell the slots that a queen on it leaves alive.
kernel void build_table(uint first_group, uint key_bits, global const ulong *diagonals,
                        global const uint2 *lane_ranges, global const uchar2 *cell_diagonals,
                        global const uint2 *directory, global ushort *table) {
    local ushort attacked[DIAGONALS][LANES];  // each work-item has a column of its own
    uint lane = get_local_id(0), group = first_group + get_group_id(0);
    uint key = group & ((1u << key_bits) - 1);
    uint2 range = lane_ranges[(group >> key_bits) * LANES + lane], entry = directory[group];
    uint next = range.x;

    for (uint layer = 0; layer < entry.y; layer++) {
        for (uint d = 0; d < DIAGONALS; d++) attacked[d][lane] = 0;
        uint filled = 0;
        for (; next < range.y && filled < 16; next++) {
            ulong own = diagonals[next];
            if (own & key) continue;
            for (; own; own &= own - 1) attacked[63 - clz(own & -own)][lane] |= 1 << filled;
            filled++;
        }
        global ushort *out = table + (ulong)(entry.x + layer) * CELLS * LANES + lane;
        for (uint cell = 0; cell < CELLS; cell++) {
            uchar2 both = cell_diagonals[cell];
            out[cell * LANES] = ((1 << filled) - 1) & ~(attacked[both.x][lane] | attacked[both.y][lane]);
        }
    }
}

// One work-group's share of a join: records of one row set and one tile of labels, against one slab.
typedef struct {
    uint first_record, end_record;
    uint rows;       // a bit for each of the set's even rows
    uint live;       // labels from this one on cannot hold a solution
    uint directory;  // where the slab's keys start
    uint counts;     // where the count of the first label and the first lane is
} Share;

// Eight work-items share a record: from bit 0, twelve 4-bit column indices, the 10-bit key and the
// 6-bit label in the tile.
static inline __attribute__((always_inline)) void
join(const uint queens, local uint *sums, global const Share *share, global const ulong *records,
     global const uint2 *directory, global const uint4 *table, global uint *counts, uint count_stride,
     global uint *flags) {
    uint item = get_local_id(0), items = get_local_size(0), part = item % 8;
    for (uint i = item; i < TILE * 32; i += items) sums[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    uint row_at[12], rows = share->rows;
#pragma unroll
    for (uint q = 0; q < queens; q++, rows &= rows - 1)
        row_at[q] = (31 - clz(rows & -rows)) * SIDE * 8 + part;
    uint live = share->live, end = share->end_record, counters_seen = 0;
    directory += share->directory;
    for (uint i = share->first_record + item / 8; i < end; i += items / 8) {
        ulong record = records[i];
        uint label = record >> 58;
        if (label >= live) continue;
        uint2 entry = directory[(uint)(record >> 48) & 1023];
        global const uint4 *layer = table + (ulong)entry.x * CELLS * 8;
        uint4 found = 0;
        for (uint left = entry.y; left; left--, layer += CELLS * 8) {
            uint4 alive = ~0u;
#pragma unroll
            for (uint q = 0; q < queens; q++)
                alive &= layer[row_at[q] + ((uint)(record >> 4 * q) & 15) * 8];
            // Adds the low half's bits to the low counter and the high half's to the high one.
            found += popcount(alive) + popcount(alive >> 16) * 0xffff;
        }
        local uint *row = sums + label * 32 + part;
        uint turn = label % 4 * 8;  // spreads the rows over the memory banks
        if (found.x) counters_seen |= atomic_add(row + (0 ^ turn), found.x);
        if (found.y) counters_seen |= atomic_add(row + (8 ^ turn), found.y);
        if (found.z) counters_seen |= atomic_add(row + (16 ^ turn), found.z);
        if (found.w) counters_seen |= atomic_add(row + (24 ^ turn), found.w);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    uint counts_seen = 0;
    counts += share->counts;
    for (uint i = item; i < live * LANES; i += items) {
        uint label = i / LANES, lane = i % LANES, word = lane / 2;
        uint both = sums[label * 32 + word / 4 + (word % 4 * 8 ^ label % 4 * 8)];
        uint counter = both >> lane % 2 * 16 & 0xffff;
        if (counter) counts_seen |= atomic_add(counts + label * count_stride + lane, counter);
    }
    if (((counters_seen | counters_seen >> 16) & 0xffff) >> COUNTER_BITS) atomic_or(flags, COUNTER_FULL);
    if (counts_seen >> COUNT_BITS) atomic_or(flags, COUNT_FULL);
}

// The host appends JOIN_KERNEL(queens) for each number of queens that the board's streams have.
#define JOIN_KERNEL(queens)                                                                        \
    kernel void join_##queens(global const Share *restrict shares,                                 \
                              global const ulong *restrict records,                                \
                              global const uint2 *restrict directory,                              \
                              global const uint4 *restrict table, global uint *counts,             \
                              uint count_stride, global uint *flags) {                             \
        local uint sums[TILE * 32];                                                                \
        join(queens, sums, shares + get_group_id(0), records, directory, table, counts,            \
             count_stride, flags);                                                                 \
    }

// A column set as a lane of one colour.
typedef struct {
    ushort label;         // its label in the other colour
    uchar is_below;       // whether its class is below that of C
    uchar weights[2];     // for B: the columns' weight, by whether D is below
    uchar padding[3];
} Lane;

// One work-group of 64 per (A, block of lanes D): sums weight * black[A][B][D] * white[A][D][B].
kernel void combine(uint first_group, global const uint *black, global const uint *white,
                    global const Lane *b_lanes, uint b_count, uint b_labels,
                    global const Lane *d_lanes, uint d_count, uint d_labels, global ulong *totals) {
    local ulong sums[LANES];
    uint item = get_local_id(0), group = first_group + get_group_id(0);
    uint b_blocks = (b_count + LANES - 1) / LANES, d_blocks = (d_count + LANES - 1) / LANES;
    uint set = group / d_blocks, d = group % d_blocks * LANES + item;
    ulong sum = 0;
    if (d < d_count) {
        uint is_below = d_lanes[d].is_below;
        global const uint *column = black + set * b_labels * d_blocks * LANES + d;
        global const uint *row = white + (set * d_labels + d_lanes[d].label) * b_blocks * LANES;
        for (uint b = 0; b < b_count; b++)
            sum += (ulong)column[b_lanes[b].label * d_blocks * LANES] * (row[b] * b_lanes[b].weights[is_below]);
    }
    sums[item] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item == 0) {
        ulong total = 0;
        for (uint i = 0; i < LANES; i++) total += sums[i];
        totals[group] = total;
    }
}
