# Lints all Python, installs the last commit as a user would, and tests that copy from outside the checkout.
source .ci/tools.sh
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# An OpenCL device for the test of the `devices` keyword.
need_debian pocl-opencl-icd ocl-icd-opencl-dev

venv=$TOOLS/python
python3 -c 'import ensurepip' 2>/dev/null || need_debian python3-venv
[[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
export PATH=$venv/bin:$PATH PYTHONDONTWRITEBYTECODE=1
# The linters are held to a series, since a new one brings new rules.
pip install -q --no-compile 'mypy==2.5.*' 'ruff==0.17.*' distributed numpy pytest

ruff check --no-cache
ruff format --no-cache --check
mapfile -t sources < <(git ls-files '*.py' '*.pyi' ':!:*tests/*')
mypy --strict --cache-dir "$work/mypy" "${sources[@]}"

# A folder of its own: both builds of the library would write the same libnqueens.* files.
export CARGO_TARGET_DIR=$root/target/python
(
    cd python
    cc -fsyntax-only -Wall -Wextra -Werror src/callback.c
    # A description of a free-threaded interpreter stands in for one.
    printf 'version=3.14\nbuild_flags=Py_GIL_DISABLED\n' >"$work/free-threaded"
    if PYO3_CONFIG_FILE=$work/free-threaded cargo check --release --locked 2>"$work/refusal"; then exit 1; fi
    grep -F 'nqueens does not support free-threaded Python' "$work/refusal"
    # In the wheel's profile, so that the macros are built once.
    cargo clippy --release --locked --no-deps -- -D warnings
)

cd "$work"
pip install -q --force-reinstall --no-cache-dir "git+file://$root"
python -m mypy.stubtest nqueens._native
pytest -q -p no:cacheprovider "$root/python/tests"
