#!/usr/bin/env bats
load ../helpers
load ../darshan

@test "random profiles read back from every form of log" {
	PYTHONPATH=$ROOT/test/tools python "$BATS_TEST_DIRNAME/apmpi2tsv.py" zlib none
}

@test "and from bzip2 regions" {
	needs_bzip2
	PYTHONPATH=$ROOT/test/tools python "$BATS_TEST_DIRNAME/apmpi2tsv.py" bzip2
}
