# Sourced by the checks.

# Where tools that are not system packages are kept between runs.
TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/nqueens-ci

# skip REASON ends a check that cannot run here, with the status by which .ci/run knows that.
SKIPPED=77
skip() {
    echo "SKIPPED: $1"
    exit $SKIPPED
}

# Installs those of the named Debian packages that are missing.
need_debian() {
    local package missing=() sudo=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || sudo=(sudo)
    mkdir -p "$TOOLS"
    # Two checks run at once, and apt fails if it is busy.
    (
        flock 9
        "${sudo[@]}" apt-get -qq update
        "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends \
            "${missing[@]}" >/dev/null 9>&-
    ) 9>"$TOOLS/apt.lock"
}

# need_conda NAME PACKAGE...: installs conda-forge packages in $TOOLS/NAME, once.
need_conda() {
    local prefix=$TOOLS/$1
    shift
    [[ $(cat "$prefix/.packages" 2>/dev/null) == "$*" ]] && return 0
    rm -rf "$prefix"
    micromamba create -q -y -p "$prefix" -c conda-forge "$@"
    echo "$*" >"$prefix/.packages"
}
