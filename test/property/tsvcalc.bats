#!/usr/bin/env bats
load ../helpers

@test "random formulas give what exact fractions give, to the last digit" {
	for seed in 1 2 3 4 5; do
		python "$ROOT/test/property/tsvcalc.py" exact "$seed"
	done
}

@test "roots, logarithms and powers are right to 15 digits, beyond a double's range too" {
	python "$ROOT/test/property/tsvcalc.py" real 1
}

@test "at the edges of the range, each operator and function is right or warns" {
	python "$ROOT/test/property/tsvcalc.py" edges 1
}
