#!/usr/bin/env bats
load ../helpers

@test "every function agrees with exact fractions" {
	python "$ROOT/test/property/tsvagg.py" functions
}

@test "the order of rows changes no result" {
	python "$ROOT/test/property/tsvagg.py" order
}

@test "combined shards give what one pass gives" {
	python "$ROOT/test/property/tsvagg.py" shards
}

@test "every function agrees with long decimals on inf, nan and the ends of the range" {
	python "$ROOT/test/property/tsvagg.py" edges
}

@test "quantiles of large groups are exact, with any number of threads" {
	python "$ROOT/test/property/tsvagg.py" large
}
