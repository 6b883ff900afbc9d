#!/usr/bin/env bats
load ../helpers

@test "means, differences, intervals, order and verdicts are those of exact fractions" {
	for seed in 1 2 3 4 5; do
		python "$ROOT/test/property/tsvdiff.py" sides "$seed"
	done
}

@test "--last gives each key's last row against the median of those before" {
	for seed in 1 2 3 4 5; do
		python "$ROOT/test/property/tsvdiff.py" history "$seed"
	done
}
