#!/usr/bin/env bats
load ../helpers

damage() {
	python "$ROOT/test/property/damaged_reports.py" "$@"
}

@test "perf's output that is cut or holed gives a message, and never a wrong row" {
	cat "$EXAMPLES"/perf/stat.txt{,} >twice
	sed 's/^/0: /; p; s/^0/1/' "$EXAMPLES/perf/stat.txt" >ranks
	damage perfstat2tsv twice ranks "$EXAMPLES/perf/intervals.csv" "$ROOT"/test/fuzz/counters/perfstat2tsv/reader/{de_DE-repeat.json,percpu.csv}
}

@test "so does a CrayPat report" {
	cat "$EXAMPLES"/craypat/report.txt{,} >twice
	damage pat2tsv twice "$ROOT"/test/fuzz/craypat/pat2tsv/reader/{lite,commas}.txt
}

@test "so do gem5's stats, config and task trace" {
	sed '/End Sim/q' "$EXAMPLES/gem5/stats.txt" >dump
	cat dump dump >twice
	damage gem5stats2tsv twice
	damage gem5config2tsv "$ROOT/test/fuzz/gem5/gem5config2tsv/config/config.ini"
	damage gem5tasks2tsv "$EXAMPLES/gem5/system.tasks.txt"
}

@test "so does likwid's output" {
	damage likwid2tsv "$EXAMPLES"/likwid/{regions,timeline}.txt "$ROOT/test/fuzz/counters/likwid2tsv/reader/regions.csv"
}

@test "so do timemory's tables" {
	cat "$EXAMPLES"/omnitrace/{wall_clock,papi_array}.txt | sed 's/cpu=[0-9]*/cpu=0/' >both
	damage omnitrace2tsv both
}
