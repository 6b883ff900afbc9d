#!/usr/bin/env bats
load ../helpers

@test "random runs in any form and locale, joined amid other text, come back as they were" {
	python "$ROOT/test/property/perfstat2tsv.py"
}
