#!/usr/bin/env bats
load ../helpers
load ../logpyle

@test "pickled constants are decoded to what Python prints for them" {
	python "$ROOT/test/property/logpyle2tsv.py" nozzle-rank0.sqlite
}
