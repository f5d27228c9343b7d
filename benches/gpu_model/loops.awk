# Prints each kernel's instructions outside all loops, and then those of each loop without its inner ones.
# A loop runs from a label to the last branch back to it.
function report(    i, start, own) {
    for (i = 1; i <= count; i++) {
        for (start = i; start > 0 && ends[start] < i; start--) continue
        own[start]++
    }
    for (i = 0; i <= count; i++) if (own[i]) print kernel "\t" own[i]
    count = 0
    delete ends
}
/^\.text\./ { report(); kernel = substr($1, 7, length($1) - 7) }
/^\.L_x_/ { labels[substr($1, 1, length($1) - 1)] = count + 1 }
/^ +\/\*[0-9a-f]+\*\// && !/NOP/ {
    count++
    # A kernel ends in a branch to itself that is never reached.
    if (/BRA/ && match($0, /\.L_x_[0-9]+/) && (start = labels[substr($0, RSTART, RLENGTH)]))
        if (start < count) ends[start] = count; else count--
}
END { report() }
