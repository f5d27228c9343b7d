# The README's first command.
printed=$(make example)
grep -Fx '12 queens: 14200 solutions' <<<"$printed"
