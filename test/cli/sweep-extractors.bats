#!/usr/bin/env bats
load ../helpers
load ../study

# as_one_call EXTRACT FILE...: the sweep's table is that of one call over those files.
as_one_call() {
	local extract=$1
	shift
	study "RUNS = $*" "EXTRACT = $extract"
	make -j </dev/null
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

@test "report counts on across files, one of which holds two" {
	cp "$EXAMPLES/craypat/report.txt" b.txt
	cat b.txt b.txt | tee a.txt >c.txt
	as_one_call 'pat2tsv --hwpc' a.txt b.txt c.txt
	cut -f 1,2 joined.tsv | uniq | is 'file|report' 'a.txt|1' 'a.txt|2' 'b.txt|3' 'c.txt|4' 'c.txt|5'
}

@test "the logs of a run's ranks keep one number, with another run between them" {
	needs_command logpyle2tsv
	cp "$EXAMPLES"/logpyle/nozzle-rank0.sqlite a.sqlite
	cp "$EXAMPLES"/logpyle/nozzle-rank1.sqlite c.sqlite
	cp a.sqlite b.sqlite
	python - <<-'END'
		import pickle, sqlite3
		with sqlite3.connect("b.sqlite") as log:
		    log.execute("update constants set value = ? where name = 'unique_run_id'", [pickle.dumps("b")])
	END
	as_one_call logpyle2tsv a.sqlite b.sqlite c.sqlite
	cut -f 1-3 joined.tsv | uniq | is 'file|run|rank' 'a.sqlite|1|0' 'b.sqlite|2|0' 'c.sqlite|1|1'
}

@test "histories with different fields are joined as yaml2tsv joins them" {
	echo '{time: 1, commit: abc}' >a.yaml
	echo '{memory: 7, time: 2}' >b.yaml
	as_one_call yaml2tsv a.yaml b.yaml
	is 'file|time|commit|memory' 'a.yaml|1|abc|' 'b.yaml|2||7' <joined.tsv
}

@test "every extractor's sweep is its one call, in batches and run by run" {
	while IFS='|' read -r command _ valid _ words; do
		read -r command valid <<<"$command $valid"
		read -ra words <<<"$words"
		[[ $command == *2tsv && $valid && -f $BUILD/bin/$command ]] || continue
		[[ $command != logpyle2tsv ]] || continue # it refuses a copy of a log
		[[ $command != sacct2tsv ]] || continue   # it gives a job that two files list one row
		tee a b <"$EXAMPLES/$valid" >c
		as_one_call "$command ${words[*]@Q}" a b c
		as_one_call "env $command ${words[*]@Q}" a b c
	done < <(cat "$BATS_TEST_DIRNAME"/cases/*)
}

@test "names that differ in case stay apart where the extractor keeps them apart" {
	needs_command yaml2tsv
	echo '{time: 1}' >a.yaml
	echo '{Time: 2}' >b.yaml
	as_one_call yaml2tsv a.yaml b.yaml
}

@test "a run may be an archive or a folder, which changes with any file in it" {
	add_run a/1 1 && add_run a/2 2 && add_run b 3
	tar -czf b.tgz runs/b
	as_one_call 'gem5stats2tsv -m ipc' runs/a b.tgz
	add_run a/2 7
	as_one_call 'gem5stats2tsv -m ipc' runs/a b.tgz
	cut -f 5 joined.tsv | is value 1 7 3
}

# in_shards EXTRACT REDUCE RUNS: takes the steps that Slurm's jobs take.
in_shards() {
	plan=$(perfpipe-sweep plan --extract "$1" --reduce "$2" <<<"$3" | sed -n 1p)
	perfpipe-sweep shards "$plan" | xargs -rn 1 perfpipe-sweep shard "$plan"
	perfpipe-sweep join "$plan"
	perfpipe-sweep reduce "$plan"
}

@test "a query on report sees the joined table's numbers, in shards too" {
	tee a.txt <"$EXAMPLES/craypat/report.txt" >b.txt
	in_shards 'pat2tsv --hwpc' '-a max:report' '*.txt'
	cut -f 1 reduced.tsv | sed 1d | is 2
}

@test "a column whose name only holds run or report is still reduced in shards" {
	rows 'runtime|prerun|report_id' '1|x|y' | tee a.txt >b.txt
	in_shards cat '-g prerun,report_id -a sum:runtime' '*.txt'
	sed 1d reduced.tsv | is 'x|y|2'
	[[ $(grep -rl '^tsvagg' .sweep | wc -l) == 2 ]]
}

@test "a query on run sees the joined table's numbers, in shards too" {
	perf_runs cycles cycles | tee a.txt >b.txt
	in_shards 'perfstat2tsv -m cycles' '-gRUN -a sum' '*.txt'
	is 'run|sum' '1|5' '2|5' '3|5' '4|5' <reduced.tsv
}

@test "values in other units add up, in shards as in the joined table, and other kinds do not" {
	rows 'value|unit' '900|ms' >a.txt
	rows 'unit|value' 's|1.2' >b.txt
	in_shards cat '-a sum' '*.txt'
	[[ $(grep -rl '^tsvagg' .sweep | wc -l) == 2 ]]
	is 'sum|unit' '2.1|s' <reduced.tsv
	tsvagg -a sum joined.tsv | cmp - reduced.tsv
	rows 'value|unit' '5|J' >c.txt
	fails 1 "'J'" in_shards cat '-a sum' '*.txt'
}
