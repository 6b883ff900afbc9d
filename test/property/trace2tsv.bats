#!/usr/bin/env bats
load ../helpers

@test "self time is what a count of ticks gives, however the events are ordered and spelt" {
	needs_library yajl
	python "$ROOT/test/property/trace2tsv.py" 1
}
