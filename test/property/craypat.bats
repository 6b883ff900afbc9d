#!/usr/bin/env bats
load ../helpers

@test "pat2tsv reads a random tree back from columns, blocks and CSV, however it is pasted" {
	python "$BATS_TEST_DIRNAME/craypat.py" layouts
}

@test "pat2tsv gives no wrong number from a table that is cut anywhere" {
	python "$BATS_TEST_DIRNAME/craypat.py" cuts
}

@test "tsvsets agrees with exact fractions" {
	python "$BATS_TEST_DIRNAME/craypat.py" sets
}
