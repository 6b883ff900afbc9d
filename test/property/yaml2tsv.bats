#!/usr/bin/env bats
load ../helpers

@test "tsv2yaml | yaml2tsv gives the table back" {
	python "$ROOT/test/property/yaml2tsv.py"
}
