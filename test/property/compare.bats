#!/usr/bin/env bats
load ../helpers

@test "tsvdiff, tsvsteps and history-report: writing some rows in another scale changes no result" {
	for seed in 1 2 3; do
		python "$ROOT/test/property/compare.py" scales "$seed"
	done
}

@test "tsvdiff, tsvsteps and history-report: shuffling the rows changes no order" {
	python "$ROOT/test/property/compare.py" shuffles 1
}
