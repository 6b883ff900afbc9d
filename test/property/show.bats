#!/usr/bin/env bats
load ../helpers

@test "plots and pages are the same with other scales in some rows, and with the rows shuffled" {
	python "$ROOT/test/property/show.py" 1
}
