//! The command and C programs, with `driver.c` standing in for devices that this machine lacks.

#[allow(dead_code, reason = "the C tests use the rest")]
#[path = "../c/build.rs"]
mod build;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use self::build::Objects;
use crate::common::{known_total, skip};
use crate::{on_device, root};

const CARD: &str = "FAKE_GPU_MEMORY=8000000000";
const TWO_DEVICES: &str = "POCL_DEVICES=pthread+basic";

/// A path at which there is no file.
fn fresh(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("gpu-{name}"));
    fs::remove_file(&path).ok();
    path
}

fn driver() -> Option<&'static Path> {
    static BUILT: LazyLock<Result<PathBuf, String>> = LazyLock::new(|| {
        let (library, mut compiler) = (fresh("driver.so"), Command::new("cc"));
        compiler.args(["-std=c11", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "-o"]).arg(&library);
        compiler.arg(root().join("tests/gpu/driver.c")).args(["-Wl,--no-as-needed", "-lOpenCL", "-ldl"]);
        let output = compiler.output().unwrap();
        output.status.success().then_some(library).ok_or(String::from_utf8_lossy(&output.stderr).into())
    });
    let _ = on_device()?;
    BUILT.as_deref().inspect_err(|log| skip(&format!("driver.c needs OpenCL's headers: {log}"))).ok()
}

#[derive(Debug)]
struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

/// Runs the command. Words of the form `NAME=value` set variables, and `FAKE_` ones bring in the driver.
fn run(line: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nqueens"));
    if line.contains("FAKE_") {
        command.env("OPENCL_DYLIB_PATH", driver().unwrap());
    }
    for word in line.split_whitespace() {
        match word.split_once('=') {
            Some((name, value)) => command.env(name, value.replace('+', " ")),
            None => command.arg(word),
        };
    }
    let output = command.current_dir(env!("CARGO_TARGET_TMPDIR")).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code(), out, err }
}

impl Run {
    #[track_caller]
    fn assert_total(self, size: u32) {
        assert_eq!(
            (self.status, self.out, self.err),
            (Some(0), format!("{}\n", known_total(size)), String::new())
        );
    }

    #[track_caller]
    fn assert_fails(self, cause: &str) {
        let is_clean = self.status == Some(2) && self.out.is_empty() && !self.err.contains("panic");
        assert!(is_clean && self.err.contains(cause), "{cause}: {self:?}");
    }

    #[track_caller]
    fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.out
    }
}

/// Counts, and gives the driver's launches, builds and peak bytes.
#[track_caller]
fn count_with(name: &str, size: u32, settings: &str) -> [u64; 3] {
    let path = fresh(name);
    run(&format!("{settings} FAKE_REPORT=gpu-{name} count {size} --device 0")).assert_total(size);
    let report: Vec<u64> =
        fs::read_to_string(path).unwrap().split_whitespace().flat_map(str::parse).collect();
    assert_eq!(report[3], 0, "buffers were left on the device");
    [report[0], report[1], report[2]]
}

#[test]
fn without_opencl_the_message_says_what_to_install() {
    // The dynamic linker takes the first file of this name, and fails on it.
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("gpu-none");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("libOpenCL.so.1"), "").unwrap();
    run("LD_LIBRARY_PATH=gpu-none count 8").assert_total(8);
    run("LD_LIBRARY_PATH=gpu-none count 8 --backend gpu").assert_fails("install its loader");
    assert!(
        run("LD_LIBRARY_PATH=gpu-none info").success().contains("devices: none. OpenCL is not installed")
    );
    run("OCL_ICD_VENDORS=gpu-none OCL_ICD_FILENAMES= count 1 --backend gpu").assert_fails("RUSTICL_ENABLE");
}

#[test]
fn a_cpu_device_counts_only_when_named() {
    if on_device().is_none() {
        return;
    }
    let device = nqueens::devices().unwrap().remove(0);
    assert!(run("info").success().contains(&format!("device 0: {} ({}, ", device.name, device.kind.name())));
    let json: serde_json::Value = serde_json::from_str(&run("info --json").success()).unwrap();
    assert_eq!(json["devices"][0]["driver"], device.driver);
    run("count 9 --device 0").assert_total(9);
    run("count 9 --device 99")
        .assert_fails(&format!("no OpenCL device 99; of the devices here, 0 is {}", device.name));
    match device.kind {
        nqueens::DeviceKind::Gpu => run("count 9 --backend gpu").assert_total(9),
        _ => run("count 9 --backend gpu").assert_fails("offers no GPU"),
    }
    assert_eq!(run("selftest --device 0 --up-to 6").success(), "gpu: passed 7 comparisons\n");
}

#[test]
fn a_count_keeps_within_the_devices_limits() {
    if driver().is_none() {
        return;
    }
    let [roomy_launches, builds, _] = count_with("roomy", 14, CARD);
    assert_eq!(builds, 1);
    let [launches, _, peak] = count_with("small", 14, "FAKE_GPU_MEMORY=1000000");
    assert!(launches > roomy_launches && peak <= 750_000, "{launches} launches, {peak} bytes");
    count_with("narrow", 10, "FAKE_GROUP_SIZE=20");
    count_with("narrow", 10, "FAKE_KERNEL_GROUP_SIZE=20");
    run("FAKE_GROUP_SIZE=8 count 10 --device 0").assert_fails("work-groups of 8 items");
    run("FAKE_KERNEL_GROUP_SIZE=8 count 10 --device 0").assert_fails("work-groups of 8 items");
    run("FAKE_LOCAL_MEMORY=4096 count 10 --device 0").assert_fails("4096 bytes of local memory");
    run("FAKE_GPU_MEMORY=10000 count 10 --device 0").assert_fails("too few bytes");
}

#[test]
fn a_device_that_refuses_memory_gets_less() {
    if driver().is_none() {
        return;
    }
    let [_, _, peak] = count_with("free", 15, CARD);
    // CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_RESOURCES and CL_OUT_OF_HOST_MEMORY.
    for code in [4, 5, 6] {
        count_with("free", 15, &format!("{CARD} FAKE_CODE={code} FAKE_FREE_MEMORY={}", peak * 3 / 4));
        count_with("free", 13, &format!("FAKE_CODE={code} FAKE_FAIL=clEnqueueNDRangeKernel FAKE_FAIL_AT=2"));
        run(&format!("{CARD} FAKE_CODE={code} FAKE_FREE_MEMORY=1000 count 12 --device 0"))
            .assert_fails("could not allocate");
    }
}

#[test]
fn counters_that_overflow_are_redone_wide_and_long_lists_take_more_rounds() {
    if driver().is_none() {
        return;
    }
    // Each set of options takes a compilation, so this one serves twice.
    count_with("counters", 13, "FAKE_BUILD_OPTIONS=-DMOST_NARROW=1+-DROUND=3");
    run("FAKE_BUILD_OPTIONS=-DMOST_NARROW=1+-DMOST_WIDE=1 count 13 --device 0")
        .assert_fails("holds less than it added");
}

#[test]
fn a_device_with_any_kernel_wrong_gives_no_result() {
    if driver().is_none() {
        return;
    }
    // The host counts a board of 4 itself, and still the device is tried.
    for kernel in ["clear", "extend", "multiply", "tally", "combine"] {
        run(&format!("FAKE_IDLE={kernel} count 4 --device 0")).assert_fails("is faulty");
    }
    let journal = fresh("wrong.journal");
    for flags in ["", "--shard 0/2"] {
        run(&format!("FAKE_IDLE=combine count 12 --device 0 --checkpoint gpu-wrong.journal {flags}"))
            .assert_fails("disagrees with the CPU");
        assert!(!fs::read_to_string(&journal).unwrap().contains("device="));
        fs::remove_file(&journal).unwrap();
    }
}

/// Planes that stay empty hold all that was added to them, so only backtracking can tell.
#[test]
fn a_device_that_goes_wrong_after_its_trial_fails_a_spot_check() {
    if driver().is_none() {
        return;
    }
    run("FAKE_IDLE=multiply FAKE_IDLE_FROM=40 count 22 --device 0").assert_fails("where backtracking finds");
}

#[test]
fn an_unusable_gpu_is_left_out() {
    if driver().is_none() {
        return;
    }
    for (cause, reason) in [("version", "has OpenCL 1.1"), ("compiler", "has no compiler")] {
        let one = format!("{CARD} FAKE_UNUSABLE={cause}");
        run(&format!("{one} count 9 --device 0")).assert_fails(reason);
        assert!(run(&format!("{one} info")).success().contains(&format!("; left out, as it {reason}")));
        if !run(&format!("{one} {TWO_DEVICES} info")).success().contains("device 1") {
            return skip("there is no second device");
        }
        run(&format!("{one} POCL_DEVICES=pthread count 9 --backend gpu")).assert_fails("no usable GPU");
        let counted = run(&format!("{one} {TWO_DEVICES} count 9 --backend gpu"));
        assert!(counted.err.contains(reason) && counted.err.contains("left out"), "{counted:?}");
        assert_eq!(counted.success(), "352\n");
    }
}

#[test]
fn a_device_error_gives_a_status_and_no_total() {
    if driver().is_none() {
        return;
    }
    let calls = "clCreateBuffer clEnqueueWriteBuffer clEnqueueReadBuffer clGetKernelWorkGroupInfo clSetKernelArg \
        clEnqueueNDRangeKernel clFlush event lost";
    for call in calls.split_whitespace() {
        for at in [1, 5] {
            run(&format!("FAKE_FAIL={call} FAKE_FAIL_AT={at} count 11 --device 0"))
                .assert_fails("CL_INVALID_OPERATION");
        }
    }
    // A lost device, and a kernel that was killed, are not taken for a want of memory that halving cures.
    for call in ["lost", "event"] {
        run(&format!("FAKE_CODE=5 FAKE_FAIL={call} FAKE_FAIL_AT=20 count 11 --device 0"))
            .assert_fails("CL_OUT_OF_RESOURCES");
    }
    run("FAKE_BUILD_OPTIONS=-Dplace=0 count 11 --device 0").assert_fails("could not compile");
    run("FAKE_FAIL=clReleaseMemObject FAKE_FAIL_AT=1 count 11 --device 0").assert_total(11);
}

#[test]
fn a_journal_survives_a_lost_device_and_moves_between_back_ends() {
    if driver().is_none() {
        return;
    }
    let journal = fresh("moving.journal");
    let units_by =
        |device: &str| fs::read_to_string(&journal).unwrap().matches(&format!("device={device}")).count();
    // How many calls a strip takes depends on the device's speed, so the device lasts longer each time.
    let mut calls = 800;
    let mut lose_device_after_some_work = || {
        let before = if journal.exists() { units_by("gpu") } else { 0 };
        loop {
            run(&format!(
                "FAKE_FAIL=lost FAKE_FAIL_AT={calls} count 14 --device 0 --checkpoint gpu-moving.journal"
            ))
            .assert_fails("OpenCL device 0");
            if units_by("gpu") > before {
                return units_by("gpu");
            }
            calls += calls / 8;
        }
    };
    let first = lose_device_after_some_work();
    lose_device_after_some_work();
    run("count 14 --checkpoint gpu-moving.journal --quiet").assert_total(14);
    assert_eq!((units_by("gpu") + units_by("cpu")) as u64, nqueens::Plan::new(14).unwrap().units());
    assert!(
        fs::read_to_string(&journal)
            .unwrap()
            .lines()
            .all(|line| !line.contains("device=gpu") || line.contains("lists"))
    );
    run("verify gpu-moving.journal --sample 1000").success();

    // The GPU takes up what a CPU began.
    let text = fs::read_to_string(&journal).unwrap();
    let kept: String = text.split_inclusive('\n').filter(|line| !line.contains("device=gpu")).collect();
    fs::write(&journal, kept).unwrap();
    run("count 14 --checkpoint gpu-moving.journal --device 0 --quiet").assert_total(14);
    assert!(units_by("gpu") > first && units_by("cpu") > 0);
}

#[test]
fn shards_of_both_back_ends_merge() {
    if on_device().is_none() {
        return;
    }
    for (shard, flags) in [(0, "--device 0"), (1, ""), (2, "--device 0")] {
        fresh(&format!("{shard}.shard"));
        run(&format!("count 13 --shard {shard}/3 --checkpoint gpu-{shard}.shard {flags}")).success();
    }
    run("merge gpu-0.shard gpu-1.shard gpu-2.shard --quiet").assert_total(13);
    run("estimate 13 --device 0").success();
}

#[test]
fn several_gpus_share_a_count() {
    if driver().is_none() {
        return;
    }
    let two = format!("{CARD} {TWO_DEVICES}");
    if !run(&format!("{two} info")).success().contains("device 1") {
        return skip("there is no second device");
    }
    let journal = fresh("shared.journal");
    run(&format!("{two} count 15 --backend gpu --checkpoint gpu-shared.journal --quiet")).assert_total(15);
    let text = fs::read_to_string(journal).unwrap();
    assert!(text.contains("device=gpu_pthread") && text.contains("device=gpu_basic"), "{text}");
    run(&format!("{two} FAKE_FAIL=event FAKE_FAIL_AT=300 count 14 --device 0,1"))
        .assert_fails("could not finish");
}

#[test]
fn c_programs() {
    let Some(driver) = driver() else { return };
    let [program, _] = Objects::compile("gpu-host", &["tests/gpu/host.c"], &[]).link_both_ways();
    for case in build::run(&program, &[]).lines() {
        assert_eq!(build::run(&program, &[case, driver.to_str().unwrap()]), "", "{case} wrote to stdout");
    }
    let [_, example] = Objects::compile("gpu-example", &["examples-c/gpu.c"], &[]).link_both_ways();
    let printed = build::run(&example, &["8", "0"]);
    assert!(printed.starts_with("device 0") && printed.ends_with("\n92 solutions\n"), "{printed}");
}
