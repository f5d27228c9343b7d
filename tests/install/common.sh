# Sourced by the checks that use the project as its users do, from the scratch folder $work outside the checkout.
source .ci/tools.sh

root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Only the paths are under test here, so the builds are unoptimised and share their dependencies.
export CARGO_TARGET_DIR=$root/target/paths CARGO_TERM_QUIET=true
export CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=false CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16

# Commits the checkout's present files to a new repository at $url.
make_repository() {
    url=file://$work/repository
    git init -q -b main "$work/repository"
    git ls-files -z --cached --others --exclude-standard | tar -c --null -T - --ignore-failed-read | tar -x -C "$work/repository"
    git -C "$work/repository" add -A
    git -C "$work/repository" -c user.name=test -c user.email=test@localhost commit -q -m 'The files under test'
}

# prints EXAMPLE PROGRAM: the program prints what the last comment of that file in examples-c says.
prints() {
    "$2" | diff - <(sed '1,/^\/\* Prints:$/d;$d' "$root/examples-c/$1")
}

needs_shared_library() {
    readelf -d "$1" | grep -F 'Shared library: [libnqueens.so.0]' >/dev/null
}

# cmake_project NAME OPTION...: builds and runs a C and a C++ program on each of the two targets.
cmake_project() {
    local project=$work/$1 library
    shift
    mkdir "$project"
    cp "$root"/tests/install/cmake/CMakeLists.txt "$root"/examples-c/{count.c,wrappers.cpp} "$project"
    cmake -S "$project" -B "$project/build" "$@" >/dev/null
    cmake --build "$project/build" -j 2 >/dev/null
    for library in nqueens static; do
        prints count.c "$project/build/c-$library"
        prints wrappers.cpp "$project/build/cpp-$library"
    done
    needs_shared_library "$project/build/c-nqueens"
    if needs_shared_library "$project/build/c-static"; then return 1; fi
}
