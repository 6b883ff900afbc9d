#!/usr/bin/env bats
load ../helpers
load ../study

# as_one_call EXTRACT FILE...: the sweep's table is that of one call over those files.
as_one_call() {
	local extract=$1
	shift
	study "RUNS = $*" "EXTRACT = $extract"
	make -j
	sh -c "$extract $*" | diff - joined.tsv
}

# perf_runs EVENT...: perf stat's output for a run of each.
perf_runs() {
	for event; do
		printf "\n Performance counter stats for 'a':\n\n 5 %s\n\n 1.5 seconds time elapsed\n\n" "$event"
	done
}

@test "run counts on across files, through runs that give no row too" {
	perf_runs cycles faults faults >a.txt
	perf_runs faults >b.txt
	perf_runs faults cycles >c.txt
	as_one_call 'perfstat2tsv -m cycles' a.txt b.txt c.txt
	cut -f 1,2 joined.tsv | is 'file|run' 'a.txt|1' 'c.txt|6'
	as_one_call 'perfstat2tsv -m cycles' b.txt c.txt
	cut -f 1,2 joined.tsv | is 'file|run' 'c.txt|3'
}

@test "a query on run sees the joined table's numbers, in shards too" {
	perf_runs cycles cycles | tee a.txt >b.txt
	plan=$(perfpipe-sweep plan --extract 'perfstat2tsv -m cycles' --reduce '-g RUN -a sum' <<<'*.txt' | sed -n 1p)
	perfpipe-sweep shards "$plan" | xargs -n 1 perfpipe-sweep shard "$plan"
	perfpipe-sweep join "$plan"
	perfpipe-sweep reduce "$plan"
	is 'run|sum' '1|5' '2|5' '3|5' '4|5' <reduced.tsv
}
