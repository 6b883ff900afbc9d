#!/usr/bin/env bats
load ../helpers

@test "random tables sort as Python sorts them, in memory, on disk and under --head" {
	for seed in 1 2 3; do
		python "$ROOT/test/property/tsvsort.py" "$seed"
	done
}
