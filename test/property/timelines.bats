#!/usr/bin/env bats
load ../helpers

@test "both decoders read back the random tables and switches that went in" {
	PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=$ROOT/test/tools python "$BATS_TEST_DIRNAME/timelines.py"
}
