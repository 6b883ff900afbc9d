#!/usr/bin/env bats
# A text that is cut or holed gives a message, or the rows of the whole.
load ../helpers

damage() {
	[[ ! -f $BUILD/bin/$2 ]] || python "$ROOT/test/property/damaged_inputs.py" "$@"
}

@test "every text extractor, on its example" {
	failed=0
	while IFS='|' read -r command kind valid _ words; do
		read -r command kind valid <<<"$command $kind $valid"
		read -ra words <<<"$words"
		[[ $kind != lines ]] || damage "$EXAMPLES/$valid" "$command" "${words[@]}" || failed=1
	done < <(cat "$ROOT"/test/cli/cases/*)
	((!failed))
}

@test "gem5's other layouts" {
	damage "$ROOT/test/fuzz/gem5/gem5stats2tsv/stats/shapes.txt" gem5stats2tsv
	damage "$EXAMPLES/gem5/stats.txt" gem5stats2tsv --dump last
	needs_library yajl
	damage "$ROOT/test/fuzz/gem5/gem5config2tsv/config/config.json" gem5config2tsv
}

@test "darshan-parser's text" {
	python "$ROOT/test/tools/darshan_log.py" --text --ranks 2 >listing
	damage listing apmpi2tsv
}

@test "sacct's aligned columns" {
	damage "$ROOT/test/fuzz/records/sacct2tsv/reader/aligned.txt" sacct2tsv
}

@test "sacct's bars, by job" {
	head -n 10 "$EXAMPLES/scaling/sacct.txt" >bars
	damage bars sacct2tsv --by-job
}

@test "lines and ranks in a log" {
	damage "$EXAMPLES/logs/solver.log" log2tsv -e 'level (?<level>\d+)' --each 'residual (?<residual>\S+)'
	damage "$EXAMPLES/logs/ranks.log" log2tsv --ranks -e 'took (?<halo>\S+)'
}

@test "tables in a log" {
	damage "$EXAMPLES/scaling/runs/melt-1nodes-1.log" log2tsv --preset lammps-thermo
	damage "$ROOT/test/fuzz/records/log2tsv/reader/osu.txt" log2tsv --preset osu
}

@test "JSON, a record a line" {
	printf '{"name": "run %d", "seconds": 1.25, "counts": {"a": 10}}\n' {1..9} >records
	damage records json2tsv
}

@test "JSON, read as YAML" {
	damage "$EXAMPLES/json/hyperfine.json" yaml2tsv
}
