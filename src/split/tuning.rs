//! Every constant that was chosen by timing. They steer keys, tiles, threads and progress, and never a result.
//! `cargo bench --features tuning --bench tuning` prints the prices that fit this machine best.

use crate::Kernel;

macro_rules! prices {
    ($($(#[$meaning:meta])* $name:ident = $nanos:literal,)*) => {
        /// The nanoseconds that are charged for each kind of work. They are fitted to whole strips on a core with AVX2,
        /// so each also stands for whatever grows with it.
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct Prices {
            $($(#[$meaning])* pub(super) $name: f64,)*
        }

        pub(crate) const PRICES: Prices = Prices { $($name: $nanos,)* };

        #[cfg(feature = "tuning")]
        impl Prices {
            pub(crate) fn by_name(&mut self) -> Vec<(&'static str, &mut f64)> {
                vec![$((stringify!($name), &mut self.$name),)*]
            }
        }
    };
}

prices! {
    /// To lay one window out.
    window = 2e4,
    /// To list one placement on odd rows.
    placement = 20.0,
    /// To multiply one state's two counts.
    state = 0.7,
    /// One step of the backtracking that checks a count.
    step = 8.0,

    /// The list join: to find a key for one set of rows.
    set = 3000.0,
    /// To look at one parent of a list, however short.
    parent = 35.0,
    /// To test one slot against a square.
    test = 0.15,
    /// To start on a key's list.
    key_list = 55.0,
    /// To transpose one slot of that.
    key_slot = 0.5,
    /// To add what a list has found to the counter of one set and label.
    pair = 0.08,
    /// To find that, for each slot.
    product = 0.0028,
    /// To move one count to its place in a plane.
    count = 0.9,

    /// The table join: to write one query.
    query = 1.8,
    /// To read one query from main memory. Writing it takes three times that.
    streaming = 0.5,
    /// To add one query's hits to a block's counters.
    hits = 1.2,
    /// To sweep one layer with a query, for each queen and four more.
    sweep = 0.245,
    /// To filter one placement of a list.
    filter = 0.5,
    /// To slice one layer of a block.
    slicing = 600.0,
    /// To start on a block at one node of the keys.
    node = 100.0,
    /// To narrow one more layer there.
    narrowing = 150.0,
    /// To start on a pass.
    pass = 3000.0,
    /// To list one order of a tail.
    order = 12.0,
    /// To start on a leaf.
    leaf = 300.0,
    /// To look at one of a leaf's labels.
    leaf_label = 10.0,
    /// To lay one layer of a leaf out by square.
    leaf_layer = 40.0,
    /// To move one row of counters to its plane, for each byte of a count.
    flush = 15.0,
}

/// What a kernel does to the list join's time beside the table join's, against AVX2.
pub(super) fn list_factor(kernel: Kernel) -> f64 {
    match kernel {
        Kernel::Avx512 => 0.75,
        #[cfg(target_feature = "simd128")]
        Kernel::Simd128 => 0.75,
        Kernel::Avx2 => 1.0,
        _ => 2.0,
    }
}

/// The share of the modelled time that a restricted board takes, whose lanes are often empty. The list join's time
/// is mostly fixed for each list, and so does not fall.
pub(super) const RESTRICTED_SHARE: f64 = 0.4;
/// For each column set of a plain board, the labels that a lane meets and the lanes.
pub(super) const POSED: [f64; 2] = [1.8, 0.34];
/// The share of a strip's time that goes to checking its counts by backtracking.
pub(super) const SPOT_SHARE: f64 = 0.002;

/// Less work than this, in nanoseconds, does not pay for a thread's start.
pub(super) const WORK_PER_THREAD: f64 = 1e6;
/// A thread joins a crew for at least this much of each window, in nanoseconds.
pub(super) const WORK_PER_MEMBER: f64 = 4e7;

/// The time to make a key's lists, where counting one group of sets from them takes 1.
pub(super) const MAKING_A_KEY: f64 = 3.0;
/// The same for a node above the keys, where making one child from it takes 1.
pub(super) const MAKING_A_NODE: f64 = 4.0;
/// In a try at better keys: the parents that are dropped, the noise on costs, and the loss that is borne at first.
pub(super) const DROPPED_IN_A_TRY: usize = 3;
pub(super) const NOISE: f64 = 0.2;
pub(super) const TOLERANCE: f64 = 0.002;
/// The nanoseconds of a list join that pay for one more try at better keys, and the most tries that still gain.
pub(super) const KEY_TRIES: (f64, usize) = (3e6, 4000);
/// The groups of sets that are counted from the same parents in turn. More would drive their counters out of the cache.
pub(super) const GROUPS_TOGETHER: usize = 8;

/// With fewer lanes, the table join gives all windows' odd rows one stream, and holds all their planes at once.
pub(super) const FEW_LANES: usize = 300;
/// Unless those planes would take about this many bytes.
pub(super) const TOGETHER_BYTES: f64 = 1e8;
/// Sets of odd rows share a stream until they have this many lanes between them.
pub(super) const ENOUGH_LANES: usize = 512;
/// From so many lane sets on, the table join takes a reach of 1, and the longest. A longer reach makes fewer pairs
/// but more queries and keys, which only many lanes pay for.
pub(super) const LANES_FOR_REACH: [usize; 2] = [750, 2100];
/// How strongly each attempt at a table's key prefers central rows to those that many sets have.
pub(super) const PULLS: [f64; 3] = [1.0, 4.0, 18.0];
/// The most orders of a batch's tails, which should stay in the nearest cache.
pub(super) const MAX_ORDERS: usize = 1024;
/// Counters of up to so many bytes stay in the cache.
pub(super) const COUNTER_BYTES: f64 = 2e6;
/// A stream of more bytes comes from main memory.
pub(super) const STREAM_BYTES: f64 = 4e6;
