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

@test "writing some rows in another scale changes no result" {
	python "$ROOT/test/property/tsvagg.py" scales 5
}

@test "shuffling the rows changes no order" {
	python "$ROOT/test/property/tsvagg.py" sorting 5
}

@test "--other gives what its rows give as one group" {
	python "$ROOT/test/property/tsvagg.py" other
}

@test "keys in no order give exact sums, from TSV and CSV, with any number of threads" {
	python "$ROOT/test/property/tsvagg.py" scattered
}
