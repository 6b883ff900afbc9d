#!/usr/bin/env bats
load ../helpers

@test "any number of threads gives the same table" {
	python "$ROOT/test/tools/omnitrace_trace.py" --samples 300 >trace
	cp "$EXAMPLES"/omnitrace/{wall_clock.json,papi_array.txt} .
	for options in --sockets=0-63:64-127 --match=cpu=64; do
		omnitrace2tsv -j 1 "$options" trace wall_clock.json ./trace papi_array.txt ././trace >one
		omnitrace2tsv -j 4 "$options" trace wall_clock.json ./trace papi_array.txt ././trace | cmp - one
	done
}
