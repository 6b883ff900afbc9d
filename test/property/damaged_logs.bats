#!/usr/bin/env bats
load ../helpers

damage() {
	python "$ROOT/test/property/damaged_logs.py" "$@"
}

@test "a log that is cut or holed gives a message, or the whole log's rows" {
	damage "$EXAMPLES/logs/solver.log" log2tsv -e 'level (?<level>\d+)' --each 'residual (?<residual>\S+)'
	damage "$EXAMPLES/logs/solver.log" log2tsv -e 'Solved in (?<seconds>\S+)'
	damage "$EXAMPLES/logs/osu.txt" log2tsv --preset osu
	damage "$EXAMPLES/logs/ranks.log" log2tsv --ranks -e 'took (?<halo>\S+)'
	damage "$EXAMPLES/scaling/runs/melt-1nodes-1.log" log2tsv --preset lammps-thermo
}

@test "so does sacct's output" {
	head -n 10 "$EXAMPLES/scaling/sacct.txt" >bars
	damage bars sacct2tsv
	damage bars sacct2tsv --by-job
	damage "$EXAMPLES/logs/sacct.txt" sacct2tsv
}

@test "so does JSON" {
	needs_library yajl
	printf '%s\n' '{"a": 1.25, "b": [NaN, "x\u00e9"]}' '{"a": -Infinity, "b": [true, null]}' >lines
	damage lines json2tsv
	damage "$EXAMPLES/json/hyperfine.json" json2tsv --records results.times --with results.command
}

@test "so does YAML" {
	needs_library yaml
	damage "$EXAMPLES/logpyle/history.yaml" yaml2tsv
	damage "$EXAMPLES/json/hyperfine.json" yaml2tsv
}
