#!/usr/bin/env bats
load ../helpers

# make_run FOLDER [OPTION]...: and its stat config, as FOLDER.ini.
make_run() {
	python "$ROOT/test/tools/gem5_run.py" --stat-config "$1.ini" "$@"
}

decoded() {
	python "$ROOT/test/tools/apc_decode.py" out.apc | grep "^$1" | cut -f "${2:-2-}"
}

@test "all three files are byte for byte those of gem5's script" {
	needs_corpus
	for case in "$CORPUS"/streamline/*/; do
		read -ra flags <"$case/flags"
		m5stats2streamline "${flags[@]}" "$case/stat_config.ini" "$case/run" out.apc
		diff -r out.apc "$case/expected.apc"
	done
}

@test "a camelCase run gives the data of its snake_case twin, under either config" {
	local shape=(--cpus 3 --l2 2 --frames 3 --missing 0.2 --tricky-tasks --switch-cpus)
	make_run snake "${shape[@]}"
	make_run camel "${shape[@]}" --camel
	m5stats2streamline snake.ini snake snake.apc
	for config in snake.ini camel.ini; do
		m5stats2streamline "$config" camel out.apc
		cmp snake.apc/0000000000 out.apc/0000000000
	done
}

@test "thinning out the table changes nothing, even for a dump with no configured stat" {
	make_run run --cpus 2 --missing 0.6 --dumps 30
	printf '[PER_CPU_STATS]\nidle = idle_cycles\n' >run.ini
	m5stats2streamline run.ini run out.apc 2>messages
	is 'tsv2apc: warning: absent from some dumps, and 0 there: idle_cycles' <messages
	gem5stats2tsv --describe run/stats.txt |
		tsv2apc --config run.ini --system run/config.ini --tasks <(gem5tasks2tsv run/*.tasks.txt) -o whole.apc
	diff -r out.apc whole.apc
	decoded counter 5 | paste - - | grep -cx $'0\t0' | grep -qv '^0$'
}

@test "the nearest names come from all the stats" {
	make_run run
	printf '[PER_CPU_STATS]\na = numCycles\n  comittedInsts\n' >run.ini
	warns 'nearest: system.cpu.committedInsts' m5stats2streamline run.ini run out.apc
}

@test "stats with no descriptions keep their values" {
	make_run run
	m5stats2streamline run.ini run with.apc
	sed -i 's/ *#.*//' run/stats.txt
	m5stats2streamline run.ini run out.apc
	cmp with.apc/0000000000 out.apc/0000000000
}

@test "the stats may be compressed, but not there twice, and the task trace may have its newer name" {
	make_run 'a run'
	quietly m5stats2streamline 'a run.ini' 'a run/' first.apc/
	gzip 'a run/stats.txt'
	echo stale >'a run/stats.txt'
	mv 'a run'/system.{,workload.}tasks.txt
	fails 1 'both a run/stats.txt and a run/stats.txt.gz' m5stats2streamline 'a run.ini' 'a run' out.apc
	rm 'a run/stats.txt'
	m5stats2streamline 'a run.ini' 'a run' out.apc
	diff -r first.apc out.apc
	needs_library zstd
	needs_command zstd
	gzip -dc 'a run/stats.txt.gz' | zstd -qo 'a run/stats.txt.zst'
	rm -r 'a run/stats.txt.gz' out.apc
	quietly m5stats2streamline 'a run.ini' 'a run' out.apc
	diff -r first.apc out.apc
}

@test "with no task trace, or an empty one, there are only counters" {
	make_run run --dumps 2
	: >run/system.tasks.txt
	warns 'is empty, so there are only counters' m5stats2streamline run.ini run out.apc
	rm run/system.tasks.txt run/config.ini
	warns 'no task trace' m5stats2streamline run.ini run out.apc
	decoded '' 1 | uniq | is cores key summary counter
}

@test "events are cut off at a million or --num-events, with a warning" {
	make_run run --dumps 1
	warns 'cut off after 5 ' m5stats2streamline run.ini run out.apc --num-events=5
	decoded switch | wc -l | is 5
	seq 1000001 | sed 's/.*/tick=& 0 cpu_id=0 next_pid=1 next_tgid=1 next_task=a/' >run/system.tasks.txt
	warns 'cut off after 1000000 ' m5stats2streamline run.ini run out.apc
}

@test "the task name FailureIn_curTaskName draws a warning" {
	make_run run
	sed -i 's/=bash/=FailureIn_curTaskName/' run/system.tasks.txt
	warns 'FailureIn_curTaskName.*m5struct' m5stats2streamline run.ini run out.apc
}

@test "a cut stats file needs --allow-truncated, and leaves the old capture" {
	make_run run --dumps 3
	m5stats2streamline run.ini run out.apc
	cp -r out.apc old.apc
	truncate -s -200 run/stats.txt
	fails 1 'no end marker.*--allow-truncated' m5stats2streamline run.ini run out.apc
	diff -r old.apc out.apc
	warns 'kept the complete' m5stats2streamline --allow-truncated run.ini run out.apc
	decoded counter 2 | uniq | wc -l | is 2
}

@test "wrong arguments are refused" {
	make_run run
	fails 2 'must end in .apc' m5stats2streamline run.ini run x.apc.d
	fails 2 'needs STAT.ini' m5stats2streamline run.ini run
	fails 2 'whole number' m5stats2streamline --num-events many run.ini run out.apc
	fails 1 'no such folder' m5stats2streamline run.ini nowhere out.apc
	fails 1 'no stats.txt' m5stats2streamline run.ini . out.apc
	fails 1 'none.ini' m5stats2streamline none.ini run out.apc
	[ ! -e out.apc ]
}
