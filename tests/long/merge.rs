//! Shards, and their journals together.

use nqueens::long::Shard;
use nqueens::{Error, Options, Plan};

use crate::common::{known_total, table};
use crate::{FIXTURE, Folder, assert_fails, forged, ledger};

fn units(plan: &Plan, index: u32, count: u32) -> Vec<u64> {
    plan.shard_units(Shard::new(index, count).unwrap(), &Options::new()).unwrap()
}

#[test]
fn each_unit_is_in_one_shard() {
    for (n, count) in [(0, 3), (2, 2), (8, 100), (15, 1), (19, 7), (20, 64)] {
        let plan = Plan::new(n).unwrap();
        let mut all: Vec<_> = (0..count).flat_map(|index| units(&plan, index, count)).collect();
        all.sort();
        assert!(all.into_iter().eq(0..plan.units()));
    }
    assert_eq!(units(&Plan::new(20).unwrap(), u32::MAX - 1, u32::MAX).len(), 0);
}

#[test]
fn shards_hold_what_they_always_have() {
    let rows = |file, version| table(file).into_iter().map(move |row| (row, version));
    for (row, version) in rows("shards.tsv", 1).chain(rows("shards-2.tsv", 2)) {
        let [n, all, index, count, length, sum] =
            row.iter().map(|cell| cell.parse().unwrap()).collect::<Vec<u64>>()[..]
        else {
            panic!("{row:?}")
        };
        let plan = Plan::with_version(n as u32, version).unwrap();
        let units = units(&plan, index as u32, count as u32);
        assert_eq!((plan.units(), units.len() as u64, units.iter().sum()), (all, length, sum), "{row:?}");
    }
}

#[test]
fn a_shard_is_index_slash_count() {
    assert_eq!("17/400".parse(), Shard::new(17, 400));
    for (text, cause) in
        [("400/400", "the last is 399/400"), ("0/0", "at least one"), ("-1/4", "17/400"), ("3", "17/400")]
    {
        assert_fails(text.parse::<Shard>(), Error::InvalidArgument, cause);
    }
}

#[test]
fn any_order_and_mix_of_shardings_gives_the_total_or_what_completes_it() {
    let (folder, plan, mut random) = (Folder::new(), Plan::new(13).unwrap(), fastrand::Rng::with_seed(2));
    let shards = [2, 3, 7].into_iter().flat_map(|count| (0..count).map(move |index| (index, count)));
    let mut all: Vec<_> =
        shards.map(|(index, count)| (folder.shard(13, index, count), units(&plan, index, count))).collect();
    for _ in 0..100 {
        random.shuffle(&mut all);
        let chosen = &all[..random.usize(1..=all.len())];
        let mut paths: Vec<_> = chosen.iter().map(|(path, _)| path.clone()).collect();
        let absent: Vec<_> =
            (0..plan.units()).filter(|unit| !chosen.iter().any(|(_, units)| units.contains(unit))).collect();

        let partial = ledger(&paths).unwrap();
        assert_eq!(partial.missing().flatten().collect::<Vec<_>>(), absent);
        assert_eq!(partial.total(), absent.is_empty().then(|| known_total(13)));
        let reruns = partial.reruns(&Options::new()).unwrap();
        assert_eq!(reruns.iter().map(|rerun| rerun.missing).sum::<u64>(), absent.len() as u64);
        let name = |shard: Shard| folder.path(&format!("{}-of-{}.journal", shard.index(), shard.count()));
        paths.extend(reruns.iter().map(|rerun| name(rerun.shard)));
        assert_eq!(ledger(&paths).unwrap().total(), Some(known_total(13)));
    }
}

#[test]
fn a_rerun_resumes_its_own_journal_in_the_sharding_that_is_nearly_done() {
    let folder = Folder::new();
    let mut paths: Vec<_> = (0..3).map(|index| folder.shard(14, index, 3)).collect();
    let text = folder.read("1-of-3.journal");
    folder.write("1-of-3.journal", text.split_inclusive('\n').take(12).collect::<String>());
    paths.push(folder.write(
        "other",
        forged(&text, "shard=1/3", "shard=0/2").split_inclusive('\n').take(2).collect::<String>(),
    ));
    paths.push(folder.write("just started", ""));
    let reruns = ledger(&paths).unwrap().reruns(&Options::new()).unwrap();
    let [rerun] = &reruns[..] else { panic!("{reruns:?}") };
    assert_eq!((rerun.shard, rerun.journal.as_ref()), (Shard::new(1, 3).unwrap(), Some(&paths[1])));
}

#[test]
fn journals_that_do_not_belong_together_are_refused() {
    let folder = Folder::new();
    let good = folder.write("good", FIXTURE);
    let faulty = forged(&forged(FIXTURE, "number=4 subtotal=", "number=4 subtotal=1"), "node1", "node2");
    let paths = [good.clone(), folder.write("faulty", faulty)];
    for cause in ["unit 4 has two subtotals", "good (host=node1 ", "faulty (host=node2 "] {
        assert_fails(ledger(&paths), Error::Mismatch, cause);
    }
    assert_fails(ledger(&[good.clone(), folder.shard(11, 0, 2)]), Error::Journal, "good is of n = 10");
    assert_fails(ledger(&[good, folder.path("absent")]), Error::Io, "absent");
    assert_fails(ledger(&[folder.write("empty", "")]), Error::Journal, "no record yet");
    assert_fails(ledger(&[]), Error::InvalidArgument, "no journal");

    let huge = forged(FIXTURE, "subtotal=", &format!("subtotal={} was=", u128::MAX));
    assert_eq!(ledger(&[folder.write("huge", huge)]).unwrap_err(), Error::Overflow);
}
