/* What reads the planes: the check of their counters, and the windows' sums. The host defines the sizes. */

#define GROUP_KERNEL kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1)))

/* A word holds two narrow counts or a wide one. Tests lower the bits, to have them overflow. */
#ifndef NARROW_BITS
#define NARROW_BITS 16
#endif
#ifndef WIDE_BITS
#define WIDE_BITS 32
#endif
#define NARROW_MASK ((1u << NARROW_BITS) - 1)
#define WIDE_MASK (~0u >> (32 - WIDE_BITS))

/* A total has 128 bits. The first is what the joins have added, the next what the planes held, and then come
 * the windows' sums. */
#define LIMBS 4
enum { ADDED, HELD, FIRST_WINDOW };

/* A set B or D. It is a lane in one colour, and a label in the other. */
typedef struct {
    uint place;
    ushort pose;
    uchar factor[2];
    ushort labels[POSES];
} PlacedColumns;

static void add_to(global uint *limb, ulong value) {
    for (; value; limb++) {
        uint before = atomic_add(limb, (uint)value);
        value = (value >> 32) + (before + (uint)value < before);
    }
}

/* Adds the values of all the group's items, whose sum has 64 bits. */
static void add_group(global uint *limb, ulong value, local ulong *values) {
    values[get_local_id(0)] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        for (uint item = 1; item < ITEMS; item++) value += values[item];
        add_to(limb, value);
    }
}

static uint count_at(global const uint *counts, size_t place, bool is_wide) {
    return is_wide ? counts[place] & WIDE_MASK : counts[place / 2] >> place % 2 * NARROW_BITS & NARROW_MASK;
}

/* Sums the counts in the first `rows` rows. */
GROUP_KERNEL void tally(uint first_group, uint rows, uint is_wide, global const uint *counts, global uint *totals) {
    local ulong values[ITEMS];
    size_t first_row = (first_group + get_group_id(0)) * TALLY_ROWS;
    size_t end = min(first_row + TALLY_ROWS, (size_t)rows) * LANES;
    ulong sum = 0;
    for (size_t place = first_row * LANES + get_local_id(0); place < end; place += ITEMS)
        sum += count_at(counts, place, is_wide);
    add_group(totals + LIMBS * HELD, sum, values);
}

/* Sums weight * black * white. A group takes one set A, some sets B and all sets D. `planes` has, for each set A,
 * its first row in each colour and its weight. The halves of the products are summed apart, so none overflows. */
GROUP_KERNEL void combine(uint first_group, uint window, uint b_sets, uint d_sets, uint is_wide,
                          global const uint *planes, global const PlacedColumns *sets, global const uint *black,
                          global const uint *white, global uint *totals) {
    local ulong lows[ITEMS], highs[ITEMS];
    uint group = first_group + get_group_id(0), groups_per_set = (b_sets + COMBINED_SETS - 1) / COMBINED_SETS;
    uint3 plane = vload3(group / groups_per_set, planes);
    uint first = group % groups_per_set * COMBINED_SETS, end = min(first + COMBINED_SETS, b_sets);
    ulong low = 0, high = 0;
    for (uint index = get_local_id(0); index < d_sets; index += ITEMS) {
        global const PlacedColumns *d = sets + b_sets + index;
        for (global const PlacedColumns *b = sets + first; b < sets + end; b++) {
            ulong product = count_at(black, (size_t)(plane.x + b->labels[d->pose]) * LANES + d->place, is_wide);
            product *= count_at(white, (size_t)(plane.y + d->labels[b->pose]) * LANES + b->place, is_wide);
            uint weight = b->factor[0] * d->factor[0] + b->factor[1] * d->factor[1];
            low += (ulong)(uint)product * weight;
            high += (product >> 32) * weight;
        }
    }
    add_group(totals + LIMBS * (FIRST_WINDOW + window), low * plane.z, lows);
    add_group(totals + LIMBS * (FIRST_WINDOW + window) + 1, high * plane.z, highs);
}
