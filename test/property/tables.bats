#!/usr/bin/env bats
load ../helpers

@test "what a filter writes is read back the same with --strict, and without it or with a message" {
	python "$ROOT/test/property/tables.py" filters 250
}

@test "so is what the comparing filters and the extractors of records write" {
	python "$ROOT/test/property/tables.py" makers 25
}
