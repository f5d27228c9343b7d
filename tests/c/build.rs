//! Compiles, links and runs C and C++ programs against the library that `cargo test` has just built.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use crate::root;

const TARGET: &str = env!("NQUEENS_TARGET");

/// A file among the test's own dependencies. Only `cargo build` refreshes the copies one folder up.
fn built(name: &str) -> PathBuf {
    env::current_exe().unwrap().with_file_name(name)
}

pub fn shared_library() -> PathBuf {
    built(&format!("libnqueens{}", env::consts::DLL_SUFFIX))
}

/// A path for a file that a test makes.
fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("c");
    fs::create_dir_all(&folder).unwrap();
    folder.join(name)
}

/// The system libraries that a Rust static library needs here.
static NATIVE_LIBRARIES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["-", "--crate-type=staticlib", "--print=native-static-libs", "--target", TARGET, "-o"]);
    let notes = String::from_utf8(succeed(rustc.arg(scratch("libempty.a"))).stderr).unwrap();
    let (_, list) = notes.lines().find_map(|line| line.split_once("native-static-libs:")).unwrap();
    list.split_whitespace().map(String::from).collect()
});

/// Runs a command that must succeed.
fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?}: {}\n{stdout}{stderr}", output.status);
    output
}

/// The C or C++ compiler, at the oldest standard that the headers take. It obeys `CC`, `CFLAGS` and so on.
fn compiler(cpp: bool) -> Command {
    let mut build = cc::Build::new();
    build.target(TARGET).host(TARGET).opt_level(0).debug(false).out_dir(scratch("")).cargo_metadata(false);
    let mut command = build.cpp(cpp).get_compiler().to_command();
    command.arg(if cpp { "-std=c++11" } else { "-std=c99" });
    command.args(["-Wall", "-Wextra", "-Werror", "-pedantic", "-pthread", "-I"]).arg(root().join("include"));
    command
}

/// Compiled sources, ready to link.
pub struct Objects {
    name: String,
    cpp: bool,
    files: Vec<PathBuf>,
}

impl Objects {
    /// `name` keeps this program's files apart from those of the other tests.
    pub fn compile(name: &str, sources: &[&str], flags: &[&str]) -> Self {
        let cpp = sources[0].ends_with(".cpp");
        let compile = |(index, source)| {
            let object = scratch(&format!("{name}-{index}.o"));
            succeed(compiler(cpp).args(flags).arg("-c").arg(root().join(source)).arg("-o").arg(&object));
            object
        };
        Self { name: name.into(), cpp, files: sources.iter().enumerate().map(compile).collect() }
    }

    fn link(&self, kind: &str, library: Option<PathBuf>) -> PathBuf {
        let program = scratch(&format!("{}-{kind}", self.name));
        succeed(
            compiler(self.cpp)
                .args(&self.files)
                .args(library)
                .args(&*NATIVE_LIBRARIES)
                .arg("-o")
                .arg(&program),
        );
        program
    }

    pub fn link_alone(&self) -> PathBuf {
        self.link("alone", None)
    }

    pub fn link_both_ways(&self) -> [PathBuf; 2] {
        [self.link("static", Some(built("libnqueens.a"))), self.link("dynamic", Some(shared_library()))]
    }
}

/// Runs a program, under `NQUEENS_TEST_RUNNER` if that is set, and returns what it printed. It must
/// succeed and leave stderr empty.
pub fn run(program: &Path, arguments: &[&str]) -> String {
    let runner = env::var("NQUEENS_TEST_RUNNER").unwrap_or_default();
    let mut words = runner.split_whitespace().map(Path::new).chain([program]);
    let mut command = Command::new(words.next().unwrap());
    for variable in ["NQUEENS_METHOD", "NQUEENS_BACKEND", "NQUEENS_THREADS"] {
        command.env_remove(variable);
    }
    let output = succeed(command.args(words).args(arguments).current_dir(scratch("")));
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{command:?} wrote to stderr");
    String::from_utf8(output.stdout).unwrap()
}
