#!/usr/bin/env bats
load ../helpers

check() {
	PYTHONPATH=$ROOT/test/tools python "$BATS_TEST_DIRNAME/darshan2tsv.py" "$@"
}

@test "every version of every module of counters reads back, in either byte order" {
	layouts=$CORPUS/../formats/darshan-counters.tsv
	[[ -f $layouts ]] || skip "no $layouts"
	check counters "$layouts"
}

@test "so do Lustre layouts and traces" {
	check variable
}

@test "the first name of an id holds, and DFS passes its bytes on to DAOS" {
	check names
}

@test "a log that is cut or holed gives a message, and never a wrong row" {
	check damage
}
