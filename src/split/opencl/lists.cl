/* The list join. A slot has a bit for each diagonal that a partial placement takes, with the rising ones in its low
 * half. A list is padded to whole lines of four slots, with slots that take everything. A level's lists are numbered
 * by lane, then by node, then by column set, and a group makes a run of them. The host explains the records. */

/* The most slots of a key's list that are counted in one round. Tests lower it. A layer is 64 of them. */
#ifndef ROUND
#define ROUND 256
#endif
#define LAYERS ((ROUND + 63) / 64)
#define ROLLED _Pragma("nounroll")
#define UNROLLED _Pragma("unroll")

typedef struct { uint first, end, nodes, sets; } Lists;
typedef struct { Lists made, parents; uint run, size, first_node, first_parent, first_ending; } Step;
typedef struct { uint value, reciprocal; } Divisor;
typedef struct { uint parent, row, first_set; Divisor sets, rows; uchar tail_rows[LISTED]; } Node;
typedef struct { uint first_fork, forks, width; uchar columns[LISTED]; } Ending;
typedef struct { uint2 labels; uchar4 columns; ushort2 clashes; } Fork;
typedef struct { uchar2 rows; ushort distance; } Tail;

typedef struct { uint lane, node, set; } Place;
/* Each parent of a list has a team of items, which take its lines in turn. A batch is 8 lines of one item. */
typedef struct { uint size, parent, member; } Team;
typedef struct { uint at, end, stride; ulong square; } Share;

static Team team_of(Step step) {
    uint size = ITEMS / max(step.size, 1u);
    return (Team){size, ITEM / size, ITEM % size};
}

static Place place_of(uint list, Lists lists) {
    return (Place){list / lists.sets / lists.nodes, list / lists.sets % lists.nodes, list % lists.sets};
}

static Place after(Place place, Lists lists) {
    if (++place.set == lists.sets) place.set = 0, place.node++;
    if (place.node == lists.nodes) place.node = 0, place.lane++;
    return place;
}

/* This item's share in making a list. A parent that is not in the buffer counts as empty. */
static Share share_of(Team team, Place place, Step step, global const Node *node, global const ushort2 *lattice,
                      global const uint2 *bounds) {
    /* A key with no row has the root as its one parent, and adds no queen. */
    uint parents = max(step.size, 1u), queen = step.size > 0;
    ushort2 parent = lattice[step.first_parent + place.set * parents + min(team.parent, parents - 1)];
    uint list = (place.lane * step.parents.nodes + node->parent) * step.parents.sets + parent.x - step.parents.first;
    uint2 own = team.parent < parents && list < step.parents.end - step.parents.first ? bounds[list] : 0;
    /* Shifts go round, as the numbers of diagonals do. */
    ulong square = upsample(queen << (node->row - parent.y), queen << (node->row + parent.y));
    return (Share){own.x + team.member, own.y, team.size, square};
}

/* Moves on by a batch, and gives a bit for each of its slots that leaves the square free. The last slot's is the highest. */
static uint survivors(global const ulong4 *lines, Share *share) {
    uint found = 0;
    ROLLED for (uint end = min(share->end, share->at + 8 * share->stride); share->at < end; share->at += share->stride) {
        ulong4 clash = lines[share->at] & share->square;
        found = found / 16 + ((uint)!clash.x << 28) + ((uint)!clash.y << 29) + ((uint)!clash.z << 30) + ((uint)!clash.w << 31);
    }
    return found;
}

/* Takes one of those, and puts the queen on the square. */
static ulong take(uint *found, global const ulong4 *lines, Share share) {
    uint back = clz(*found), last = 4 * (share.at - share.stride) + 3;
    *found ^= 0x80000000 >> back;
    return ((global const ulong *)lines)[last - back - (back & ~3) * (share.stride - 1)] | share.square;
}

/* Makes lists above the keys, in `room` lines. `used` has the lines taken, and whether some list found no room. */
kernel void extend(uint first_group, Step step, global const Node *nodes, global const ushort2 *lattice,
                   global const uint2 *bounds, global const ulong4 *lines, global uint2 *made_bounds,
                   global ulong *made, global uint *used, uint room) {
    local uint length, first_line;
    uint first = step.made.first + GROUP * step.run, end = min(first + step.run, step.made.end);
    Place place = place_of(first, step.made);
    Team team = team_of(step);
    if (ITEM == 0) length = first_line = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint list = first; list < end; list++, place = after(place, step.made)) {
        Share share = share_of(team, place, step, nodes + step.first_node + place.node, lattice, bounds);
        Share earlier = share;
        uint found, count = 0;
        do earlier.end = share.at, count += popcount(found = survivors(lines, &share));
        while (share.at < share.end);
        uint index = atomic_add(&length, count);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (ITEM == 0) {
            uint own = (length + 3) / 4, line = own ? atomic_add(used, own) : 0;
            if ((ulong)line + own > room) atomic_or(used + 1, 1), line = room;
            else if (own) ((global ulong4 *)made)[line + own - 1] = ~0ul;
            made_bounds[list - step.made.first] = (uint2)(line, line + own);
            length = 0, first_line = line;
        }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        /* The last batch's survivors are still at hand. Those of earlier ones are found again. */
        for (uint line = first_line, slot = 4 * line + index; line < room; share = earlier) {
            ROLLED while (found) made[slot++] = take(&found, lines, share);
            if (earlier.at >= earlier.end) break;
            found = survivors(lines, &earlier);
        }
    }
}

static uint divide(uint dividend, Divisor divisor) { return dividend * divisor.reciprocal >> RECIPROCAL_BITS; }

/* Gives each diagonal the slots that leave it free. An item transposes one half of eight slots, as four squares of bits. */
static void by_diagonal(local ulong *slots, uint layers, local ulong (*diagonals)[65]) {
    for (uint task = ITEM; task < 16 * layers; task += ITEMS) {
        uint octet = task / 2, side = task % 2, words[8];
        UNROLLED for (uint i = 0; i < 8; i++) words[i] = ~((local uint *)slots)[16 * octet + side + 2 * i];
        UNROLLED for (uint swap = 0; swap < 12; swap++) {
            uint gap = 1 << swap / 4, i = swap % 4 / gap * 2 * gap + swap % gap, kept = ~0u / ((1u << gap) + 1);
            uint differing = (words[i] >> gap ^ words[i + gap]) & kept;
            words[i] ^= differing << gap, words[i + gap] ^= differing;
        }
        local uchar *bytes = (local uchar *)&diagonals[octet / 8][32 * side] + octet % 8;
        UNROLLED for (uint bit = 0; bit < 32; bit++) bytes[8 * bit] = words[bit % 8] >> bit / 8 * 8;
    }
}

/* Gives each square on a key's tail rows and an ending's columns the slots that leave it free. */
static void by_square(local ulong (*diagonals)[65], uint layers, global const Node *key, global const Ending *ending,
                      local ulong *squares) {
    Divisor rows = key->rows;
    for (uint square = ITEM, all = rows.value * ending->width; layers && square < all; square += ITEMS) {
        uint across = divide(square, rows), column = ending->columns[across];
        uint row = key->tail_rows[square - across * rows.value];
        ROLLED for (uint layer = 0; layer < layers; layer++)
            squares[layer * SQUARES + square] =
                diagonals[layer][(row + column) % 32] & diagonals[layer][32 + (row - column) % 32];
    }
}

/* The slots that leave both squares free. */
static uint both(local const ulong *squares, uint one, uint other) { return popcount(squares[one] & squares[other]); }

/* Adds what each set of a key and each label of an ending make of a round to the counts from `first_count` on. */
static uint add_products(local const ulong *squares, uint layers, global const Node *key, global const Ending *ending,
                         global const Fork *forks, global const Tail *tails, uint first_count, uint all_sets,
                         uint narrow, global uint *planes) {
    Divisor sets = key->sets;
    uint rows = key->rows.value, first_set = key->first_set, first_fork = ending->first_fork, added = 0;
    for (uint task = ITEM, all = sets.value * ending->forks; layers && task < all; task += ITEMS) {
        uint number = divide(task, sets), set = first_set + task - number * sets.value, count = first_count + set;
        Fork fork = forks[first_fork + number];
        Tail tail = tails[set];
        uint4 upper = convert_uint4(fork.columns) * rows + tail.rows.x;
        uint4 lower = convert_uint4(fork.columns) * rows + tail.rows.y;
        uint2 found = 0;
        ROLLED for (uint layer = 0; layer < layers; layer++) {
            local const ulong *own = squares + layer * SQUARES;
            found.x += both(own, upper.x, lower.y) + both(own, lower.x, upper.y);
            found.y += both(own, upper.x, lower.z) + both(own, lower.x, upper.z);
        }
        found = (uint2)(fork.clashes.x & tail.distance ? 0 : found.x, fork.clashes.y & tail.distance ? 0 : found.y);
        uint2 words = (count >> narrow) + fork.labels * (LANES * all_sets >> narrow);
        if (found.x) atomic_add(planes + words.x, found.x << (count & narrow) * 16);
        if (found.y) atomic_add(planes + words.y, found.y << (count & narrow) * 16);
        added += found.x + found.y;
    }
    return added;
}

/* Makes the lists of keys in local memory, and adds the ways to complete them to the planes and to `total`. */
kernel void multiply(uint first_group, Step step, global const Node *nodes, global const ushort2 *lattice,
                     global const uint2 *bounds, global const ulong4 *lines, global const Ending *endings,
                     global const Fork *forks, global const Tail *tails, global const uint *lanes,
                     global uint *planes, global uint *total, uint sets, uint narrow) {
    /* A round's slots lie where its squares will. */
    local ulong squares[LAYERS * SQUARES], diagonals[LAYERS][65];
    local uint kept;
    uint first = step.made.first + GROUP * step.run, end = min(first + step.run, step.made.end);
    Place place = place_of(first, step.made);
    Team team = team_of(step);
    ulong added = 0;
    for (uint list = first; list < end; list++, place = after(place, step.made)) {
        global const Node *key = nodes + step.first_node + place.node;
        global const Ending *ending = endings + step.first_ending + place.set;
        Share share = share_of(team, place, step, key, lattice, bounds);
        uint found = 0, wanted;
        do {
            if (ITEM == 0) kept = 0;
            barrier(CLK_LOCAL_MEM_FENCE);
            /* An item that finds the round full keeps its other survivors for the next. */
            while (found || share.at < share.end) {
                if (!found) found = survivors(lines, &share);
                uint index = atomic_add(&kept, popcount(found)), end = min(index + popcount(found), (uint)ROUND);
                ROLLED for (; index < end; index++) squares[index] = take(&found, lines, share);
                if (found) break;
            }
            barrier(CLK_LOCAL_MEM_FENCE);
            uint length = min(wanted = kept, (uint)ROUND), layers = (length + 63) / 64;
            ROLLED for (uint index = length + ITEM; index < 64 * layers; index += ITEMS) squares[index] = ~0ul;
            barrier(CLK_LOCAL_MEM_FENCE);
            by_diagonal(squares, layers, diagonals);
            barrier(CLK_LOCAL_MEM_FENCE);
            by_square(diagonals, layers, key, ending, squares);
            barrier(CLK_LOCAL_MEM_FENCE);
            uint first_count = lanes[place.lane] * sets;
            added += add_products(squares, layers, key, ending, forks, tails, first_count, sets, narrow, planes);
        } while (wanted > ROUND);
    }
    add_to(total, added);
}
