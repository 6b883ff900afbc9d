#!/usr/bin/env bats
load ../helpers

@test "what a filter writes is read back the same with --strict, and without it or with a message" {
	python "$ROOT/test/property/tables.py" 250
}
