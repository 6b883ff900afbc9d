#!/usr/bin/env bats
load ../helpers

check() {
	# Not numbers.py, which would hide Python's own module from every script in this folder.
	python "$BATS_TEST_DIRNAME/number.py" "$@"
}

@test "text is read exactly, rounded past 38 digits, or refused" {
	check parse plain
}

@test "doubles of every exponent print as Python's repr does" {
	check print_double from_double
}

@test "a decimal becomes the nearest double" {
	check to_double
}

@test "sums, differences and products are exact to 38 digits, and marked past that" {
	check add subtract multiply
}

@test "a quotient is exact if it ends, and otherwise rightly rounded" {
	check divide
}

@test "comparing and rounding agree with Decimal" {
	check compare round_to
}

@test "long sums lose nothing, however their terms cancel" {
	check sum_terms sum_products interpolate
}

@test "a variance is that of exact fractions, at any offset" {
	check variance
}

@test "Student's t leaves 95% of the distribution between -t and t" {
	check t95
}
