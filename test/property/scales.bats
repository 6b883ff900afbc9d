#!/usr/bin/env bats
load ../helpers

@test "another scale in some rows changes no result, and shuffling changes no order" {
	for seed in 1 2; do
		python "$ROOT/test/property/scales.py" "$seed"
	done
}
