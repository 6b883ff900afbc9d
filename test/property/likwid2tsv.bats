#!/usr/bin/env bats
load ../helpers

@test "random runs as tables, CSV and timelines, joined amid other text, come back as they were" {
	PYTHONPATH=$ROOT/test/tools PYTHONDONTWRITEBYTECODE=1 python "$ROOT/test/property/likwid2tsv.py"
}
