#!/usr/bin/env bats
# Sweeps whose EXTRACT is an extractor of ours, which gets many runs in a call.
load ../helpers
load ../study

# A study that includes the sweep.mk of a private install. The gem5stats2tsv there notes each call
# that has runs in `batches`, and each run in `calls`. It sources a file `hook` beside any of them.
installed_study() {
	mkdir -p kit/bin kit/share/perfpipe
	cp "$BUILD/bin/perfpipe-sweep" kit/bin
	cp "$BUILD/share/perfpipe/sweep.mk" kit/share/perfpipe
	ln -s "$BUILD/bin/tsvagg" kit/bin
	cat >kit/bin/gem5stats2tsv <<-'END'
		#!/bin/bash
		[[ ${!#} != runs/* ]] || echo $$ >>batches
		for run; do
			[[ $run == runs/* ]] || continue
			echo "$run" >>calls
			[[ ! -e ${run%/*}/hook ]] || source "${run%/*}/hook"
		done
		exec "$BUILD/bin/gem5stats2tsv" "$@"
	END
	chmod +x kit/bin/gem5stats2tsv
	printf '%s\n' 'RUNS = runs/*/stats.txt' 'EXTRACT = gem5stats2tsv -m ipc' 'REDUCE = -a rows,sum' \
		'include kit/share/perfpipe/sweep.mk' >Makefile
	for ((i = 1; i <= $1; i++)); do add_run "$i" "$i"; done
}

@test "many runs take few calls and few files, and still only what changed is done again" {
	installed_study 100
	quietly make -j
	extracted {1..100}
	is 'rows|sum' '100|5050' <reduced.tsv
	(($(wc -l <batches) <= 3 && $(find .sweep -type f | wc -l) <= 8))
	add_run 7 1007 && add_run 70 1070 && rm -r runs/50
	quietly make -j
	extracted 7 70
	is 'rows|sum' '99|7000' <reduced.tsv
	gem5stats2tsv -m ipc runs/{{1..49},{51..100}}/stats.txt | cmp - joined.tsv
}

@test "the commands beside sweep.mk are used, whether the PATH has others or none" {
	installed_study 2
	mkdir other
	printf '#!/bin/sh\nexit 9\n' | tee other/{perfpipe-sweep,tsvagg} >other/gem5stats2tsv
	chmod +x other/*
	PATH=$PWD/other:$PATH quietly make
	is 'rows|sum' '2|3' <reduced.tsv
	add_run 3 3
	PATH=${PATH//$BUILD\/bin:/} quietly make
	is 'rows|sum' '3|6' <reduced.tsv
}

@test "a bad run fails alone, with none of its rows kept, and is the only one tried again" {
	installed_study 5
	head -n 3 runs/1/stats.txt | tee runs/4/stats.txt >>runs/2/stats.txt
	fails 2 'for lack of 2 of the 5 runs' make
	grep -q 'gem5stats2tsv: runs/2/stats.txt.*no end marker' .stderr
	extracted {1..5}
	add_run 2 2 && add_run 4 4
	quietly make
	extracted 2 4
	is 'rows|sum' '5|15' <reduced.tsv
}

@test "where a run kills the extractor, the others of its call are still saved" {
	installed_study 4
	echo 'echo half a table; kill -KILL $$' >runs/3/hook
	fails 2 'runs/3/stats.txt: EXTRACT failed with exit status 137' make
	rm calls runs/3/hook
	quietly make
	extracted 3
	is 'rows|sum' '4|10' <reduced.tsv
}

@test "a call that fails after writing all its tables is not trusted" {
	installed_study 3
	# shellcheck disable=SC2016
	echo '"$BUILD/bin/gem5stats2tsv" "$@"; exit 1' >runs/2/hook
	fails 2 'for lack of 1 of the 3 runs' make
	grep -q 'runs/2/stats.txt: failed' .stderr
}

@test "the cache does not grow as runs change one by one, or go" {
	installed_study 20
	for i in {1..12}; do
		add_run 1 "$i"
		make
	done
	(($(find .sweep -type f | wc -l) <= 12))
	rm -r runs/{3..20} calls
	make
	run -1 grep -r runs/20/ .sweep
	rm joined.tsv
	make
	extracted
	cut -f 5 joined.tsv | is value 12 2
}

@test "makes that run at once all succeed, and leave the right tables" {
	for i in {1..40}; do add_run "$i" "$i"; done
	for extract in gem5stats2tsv 'env gem5stats2tsv'; do
		study 'RUNS = runs/*/stats.txt' "EXTRACT = $extract -m ipc" 'REDUCE = -a rows,sum'
		for round in {1..5}; do
			add_run 1 "$round"
			seq 3 | xargs -P 3 -I {} make -j
			is 'rows|sum' "40|$((819 + round))" <reduced.tsv
			make -q
		done
	done
}

@test "the same labels are named, and a file that is reached twice counts once, as in one call" {
	add_run a-1 1 && add_run a-2 2
	for extract in gem5stats2tsv 'env gem5stats2tsv'; do
		study 'RUNS = runs/*/stats.txt' "EXTRACT = $extract -p '/(?<bench>\w)'"
		warns "runs/a-2/stats.txt: an earlier input has the same labels, 'a'" make -j
	done
	ln -s a-2 runs/latest
	for extract in gem5stats2tsv 'gem5stats2tsv -l k=v | cat' "gem5stats2tsv -p '(?<kind>stats)'"; do
		warns 'latest/stats.txt: the same file as an earlier run' make EXTRACT="$extract" REDUCE='-w metric~ipc -a rows,sum'
		is 'rows|sum' '2|3' <reduced.tsv
	done
	quietly make EXTRACT="gem5stats2tsv -m ipc -p 'runs/(?<name>.*)/'"
	cut -f 1 joined.tsv | is name a-1 a-2 latest
}

@test "a wide table that needs all runs at once is refused" {
	cp -r "$EXAMPLES/study/runs" .
	study 'RUNS = runs/*/*/config.ini' 'EXTRACT = gem5config2tsv --varying'
	fails 2 'a sweep cannot use it' make
	[[ ! -e joined.tsv ]]
}

@test "an edit to one run's config redoes that run alone, of all in its call" {
	installed_study 4
	for i in {1..4}; do printf '[l2]\nsize=1\n' >"runs/$i/config.ini"; done
	sed -i 's/-m ipc/& --param l2=size/; s/rows,sum/sum:l2/' Makefile
	make
	extracted {1..4}
	printf '[l2]\nsize=7\n' >runs/3/config.ini
	quietly make
	extracted 3
	tail -n 1 reduced.tsv | is 10
}
