#!/usr/bin/env bats
load ../helpers

@test "every cell loads back as what it is, under YAML 1.1 and 1.2" {
	python "$ROOT/test/property/tsv2yaml.py"
}
