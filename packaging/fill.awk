# Replaces each @NAME@ in a template with the environment variable of that name, or with one made here.

# The path of the folder `to` as seen from the folder `from`.
function relative(from, to,    start, end, starts, ends, shared, path, i) {
    starts = split(tidy(from), start, "/")
    ends = split(tidy(to), end, "/")
    for (shared = 0; shared < starts && shared < ends && start[shared + 1] == end[shared + 1]; shared++);
    path = "."
    for (i = shared + 1; i <= starts; i++) path = path "/.."
    for (i = shared + 1; i <= ends; i++) path = path "/" end[i]
    return path
}

function tidy(path) {
    path = path "/"
    while (sub(/\/\.?\//, "/", path) || sub(/\/[^\/]+\/\.\.\//, "/", path));
    sub(/\/$/, "", path)
    return path
}

# pkg-config moves an installed tree by redefining ${prefix}, and splits flags at bare spaces.
function for_pkg_config(path, prefix) {
    path = tidy(path)
    if (prefix != "" && index(path "/", prefix "/") == 1) path = "${prefix}" substr(path, length(prefix) + 1)
    gsub(/ /, "\\ ", path)
    return path
}

BEGIN {
    for (name in ENVIRON) value[name] = ENVIRON[name]
    value["PC_PREFIX"] = for_pkg_config(value["PREFIX"], "")
    value["PC_LIBDIR"] = for_pkg_config(value["LIBDIR"], tidy(value["PREFIX"]))
    value["PC_INCLUDEDIR"] = for_pkg_config(value["INCLUDEDIR"], tidy(value["PREFIX"]))
    value["LIBDIR_TO_INCLUDEDIR"] = relative(value["LIBDIR"], value["INCLUDEDIR"])
    # The compiler adds its own runtime, and this one has no static form for `cc -static` to find.
    sub(/-lgcc_s */, "", value["SYSTEM_LIBRARIES"])
}

{
    for (line = ""; match($0, /@[A-Z_]+@/); $0 = substr($0, RSTART + RLENGTH))
        line = line substr($0, 1, RSTART - 1) value[substr($0, RSTART + 1, RLENGTH - 2)]
    print line $0
}
