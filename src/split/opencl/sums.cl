/* The kernels that go over whole planes. The host defines the sizes, and each kernel works with any size of group. */

#define ITEM ((uint)get_local_id(0))
#define ITEMS ((uint)get_local_size(0))
#define GROUP (first_group + (uint)get_group_id(0))

/* A word holds two narrow counts or a wide one. Tests lower these, to have counts overflow. */
#ifndef MOST_NARROW
#define MOST_NARROW 0xffffu
#endif
#ifndef MOST_WIDE
#define MOST_WIDE 0xffffffffu
#endif

/* A set B or D is a lane in one colour, and a label in the other. A set A has a place in each colour's planes. */
typedef struct { uint place, pose, factor[2]; ushort labels[POSES]; } ColumnSet;
typedef struct { uint sets[2], weight; } RowSet;

/* A total has SPREAD parts of 128 bits, so that few items add to the same word. A part's words lie SPREAD apart. */
static void add_to(global uint *total, ulong value) {
    for (global uint *word = total + get_global_id(0) % SPREAD; value; word += SPREAD) {
        uint before = atomic_add(word, (uint)value);
        value = (value >> 32) + (before + (uint)value < before);
    }
}

static uint count_at(global const uint *planes, uint index, uint narrow) {
    return narrow ? planes[index / 2] >> index % 2 * 16 & MOST_NARROW : planes[index] & MOST_WIDE;
}

/* Makes the first `counts` zero, which fill whole words. */
kernel void clear(uint first_group, uint counts, uint narrow, global uint *planes, global uint *unused) {
    uint first = GROUP * STRETCH, words = min(counts - first, (uint)STRETCH) >> narrow;
    for (uint word = ITEM; word < words; word += ITEMS) planes[(first >> narrow) + word] = 0;
}

/* Sums the first `counts`. */
kernel void tally(uint first_group, uint counts, uint narrow, global const uint *planes, global uint *total) {
    uint first = GROUP * STRETCH;
    ulong sum = 0;
    for (uint index = ITEM; index < min(counts - first, (uint)STRETCH); index += ITEMS)
        sum += count_at(planes, first + index, narrow);
    add_to(total, sum);
}

/* Sums weight * black * white. A group takes one set B, and all sets D and A. `columns` has the sets B and
 * then the sets D. The halves of the products are summed apart, so that no sum overflows. */
kernel void combine(uint first_group, uint a_sets, uint b_sets, uint d_sets, uint black_sets, uint white_sets,
                    uint narrow, global const RowSet *rows, global const ColumnSet *columns,
                    global const uint *black, global const uint *white, global uint *total) {
    global const ColumnSet *b = columns + GROUP;
    ulong low = 0, high = 0;
    for (global const ColumnSet *d = columns + b_sets; d < columns + b_sets + d_sets; d++) {
        uint in_black = (d->place + b->labels[d->pose] * LANES) * black_sets;
        uint in_white = (b->place + d->labels[b->pose] * LANES) * white_sets;
        uint factor = b->factor[0] * d->factor[0] + b->factor[1] * d->factor[1];
        for (uint a = ITEM; a < a_sets; a += ITEMS) {
            ulong product = count_at(black, in_black + rows[a].sets[0], narrow);
            product *= count_at(white, in_white + rows[a].sets[1], narrow);
            low += (ulong)(uint)product * (factor * rows[a].weight);
            high += (product >> 32) * (factor * rows[a].weight);
        }
    }
    add_to(total, low);
    add_to(total + SPREAD, high);
}
