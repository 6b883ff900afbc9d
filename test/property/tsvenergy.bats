#!/usr/bin/env bats
load ../helpers

@test "random jobs give the exact sum of their meters, however many ranks, threads and CPUs saw them" {
	PYTHONPATH=$ROOT/test/tools PYTHONDONTWRITEBYTECODE=1 python "$BATS_TEST_DIRNAME/tsvenergy.py"
}

@test "another scale in some rows changes no figure, and the groups of any --by add up to the run" {
	python "$BATS_TEST_DIRNAME/tsvenergy_scales.py"
}
