#!/usr/bin/env bats
load ../helpers

@test "tsvtree agrees with a count by hand, and neither it nor tsv2flame heeds scales or the order of rows" {
	python "$ROOT/test/property/profiles.py" tables
}

@test "a random profile comes back from every format" {
	needs_library expat
	needs_library yajl
	PYTHONPATH=$ROOT/test/tools PYTHONDONTWRITEBYTECODE=1 python "$ROOT/test/property/profiles.py" formats
}
