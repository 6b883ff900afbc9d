#!/usr/bin/env bats
# RUNS that lead nowhere, WATCH, EXPECT, BEFORE, and pipelines in EXTRACT and REDUCE.
# shellcheck disable=SC2016 # for make to expand
load ../helpers
load ../study

@test "a run with no m5out and a pattern with no match are each named" {
	add_run a/m5out 1
	mkdir runs/b && touch runs/notes.txt
	study 'RUNS = runs/*/m5out/stats.txt more/*/stats.txt' 'EXTRACT = gem5stats2tsv'
	fails 0 . make
	sed 's/.*warning: //' .stderr | is "'more/*/stats.txt' in RUNS matches no file" \
		'runs/b/m5out/stats.txt is not there, so the tables lack that run'
}

@test "a run that cannot be read fails: behind a link to nothing, a loop or a closed folder" {
	add_run a 1
	study 'RUNS = runs/*/stats.txt' 'EXTRACT = gem5stats2tsv'
	for target in purged b; do
		ln -sfn $target runs/b
		fails 2 'runs/b/stats.txt: failed' make
	done
	rm runs/b && add_run b 2 && chmod 0 runs/b
	as_user=()
	((EUID != 0)) || as_user=(setpriv '--bounding-set=-dac_override,-dac_read_search')
	"${as_user[@]}" true || skip 'root may read anything'
	fails 2 'runs/b/stats.txt: cannot open: Permission denied' "${as_user[@]}" make
	chmod 700 runs/b
}

@test "runs come in the order of their names, and a run beside its compressed copy is refused" {
	for name in 1MB/r1 256kB/r{10,9}; do add_run "$name" 1; done
	study 'RUNS = runs/*/*/stats.txt*' 'EXTRACT = gem5stats2tsv -m ipc'
	quietly make
	cut -f 1 joined.tsv | is file runs/{256kB/r9,256kB/r10,1MB/r1}/stats.txt
	gzip -k runs/1MB/r1/stats.txt
	fails 2 'both runs/1MB/r1/stats.txt and runs/1MB/r1/stats.txt.gz' make
}

@test "an edit to a config, to definitions or to a script redoes the runs that read it" {
	for run in a b; do
		add_run $run 1
		printf '[l2]\nsize=1\n' >runs/$run/config.ini
	done
	for start in '' 'env '; do
		echo 'x one - ipc' >mine
		study 'RUNS = runs/*/stats.txt' "EXTRACT = ${start}gem5stats2tsv --param l2=size --definitions=mine --stat x" \
			'REDUCE = -a sum:l2,sum:x'
		for size in 2 1; do
			printf '[l2]\nsize=%s\n' $size >runs/b/config.ini
			quietly make
			tail -n 1 reduced.tsv | is "$((1 + size))|2"
			make -q
		done
		echo 'x one - Tick' >mine
		quietly make
		tail -n 1 reduced.tsv | is '2|2000'
	done
	rm -r runs
	built_study
	echo >>extract
	run -1 make -q
}

@test "a config that changes or appears redoes its run alone, even after saved work was lost" {
	needs_library yajl
	gem5_study
	for run in runs/*; do echo '{"l2": {"path": "l2", "type": "Cache", "size": 1}}' >"$run/config.json"; done
	sed -i 's/-m ipc/& --param size=size/; s/mean,max/sum:size/' Makefile
	make
	extracted fft-1M fft-2M lu-1M lu-2M
	printf '[l2]\nsize=5\n' >runs/lu-1M/config.ini
	quietly make
	extracted lu-1M
	tail -n 2 reduced.tsv | is 'fft|2' 'lu|6'
	make clean && make
	rm .sweep/*/00000000*
	printf '[l2]\nsize=7\n' >runs/lu-1M/config.ini
	quietly make
	tail -n 1 reduced.tsv | is 'lu|8'
}

@test "an edit to a preset redoes the runs, and a script's scratch file is not watched" {
	echo 'a=1 b=2' | tee 1.log >2.log
	printf '%s\n' 'expression a=(?<x>\d)' >mine
	printf '%s\n' 'log2tsv --preset=./mine "$1" >"$1.tmp" && tsvsort -k x "$1.tmp" && rm "$1.tmp"' >script
	study 'RUNS = *.log' 'EXTRACT = sh script' 'REDUCE = -a sum:x'
	quietly make
	make -q
	sed -i s/a=/b=/ mine
	quietly make
	tail -n 1 reduced.tsv | is 4
}

@test "a run's file that is a link to nothing fails, and braces give a choice of names" {
	add_run a 1 && add_run b 2 && gzip runs/b/stats.txt
	study 'RUNS = runs/*/stats.txt{,.gz}' 'EXTRACT = gem5stats2tsv -m ipc'
	quietly make
	cut -f 5 joined.tsv | is value 1 2
	mkdir runs/c && ln -s purged runs/c/stats.txt
	fails 2 'runs/c/stats.txt: this is a link to nothing' make
}

@test "the sweep's own tables are no runs" {
	rows value 1 >a.tsv
	study 'RUNS = *.tsv' 'EXTRACT = cat' 'REDUCE = -a sum'
	quietly make
	rows value 2 >b.tsv
	warns "RUNS matches joined.tsv, which is this sweep's own output" make
	is sum 3 <reduced.tsv
}

@test "a file of WATCH that changes, comes or goes redoes its run alone" {
	gem5_study
	echo 1 | tee runs/{fft,lu}-1M/config.ini
	export WATCH='*.ini simout'
	warns "'simout' in WATCH is beside no run" make
	extracted fft-1M fft-2M lu-1M lu-2M
	touch runs/fft-2M/unwatched
	make -q
	echo 22 >runs/fft-1M/config.ini && rm runs/lu-1M/config.ini && touch runs/lu-2M/simout
	quietly make
	extracted fft-1M lu-1M lu-2M
}

@test "EXPECT names the missing runs by their labels, at every make" {
	needs_library csv
	gem5_study
	printf '%s\r\n' l2,Bench 1M,fft 4M,lu 2M,lu 1M,cg >planned.csv
	for _ in 1 2; do
		fails 0 . make EXPECT=planned.csv
		sed 's/.*warning: //' .stderr | is 'planned.csv:3: this run is missing: l2=4M Bench=lu' \
			'planned.csv:5: this run is missing: l2=1M Bench=cg'
	done
	add_run lu-4M 1 && add_run cg-1M 1
	quietly make EXPECT=planned.csv
}

@test "EXPECT may list paths or folders, and is refused where nothing can be checked" {
	built_study
	rows runs/cg-1M runs/lu-1M/ ./runs/fft-1M/stats.txt lu-2M u-2M >planned
	fails 0 . make EXPECT=planned
	sed 's/.*missing: //' .stderr | is runs/cg-1M u-2M
	rows cg-1M lu-1M >planned
	warns 'missing: cg-1M' make EXPECT=planned
	rows folder lu-1M >planned
	quietly make EXPECT=planned
	rows 'bench|nodes' 'fft|1' >planned
	warns "has no column 'nodes'" make EXPECT=planned
	rows 'app|nodes' 'fft|1' >planned
	fails 2 'planned shares no column with joined.tsv' make EXPECT=planned
	fails 2 'absent: cannot open' make EXPECT=absent
}

simulated_study() {
	add_run model 0 && mv runs/model/stats.txt model && rm -r runs
	study 'SIZES = 1 2' 'BEFORE = $(SIZES:%=runs/%/stats.txt)' \
		'runs/%/stats.txt: model ; mkdir -p $(@D) && sed "s/ipc 0/ipc $*/" $< >$@' \
		'unasked: ; false' 'RUNS = runs/*/stats.txt' 'EXTRACT = gem5stats2tsv -m ipc' 'REDUCE = -a sum'
	printf '%s\n' 'all: copies' 'copies: $(REDUCED) ; tail -n 1 $< >>$@' >>Makefile
}

@test "with BEFORE, one make simulates and then reduces, and the next does only what is new" {
	simulated_study
	quietly make -j
	quietly make -j
	is 3 <copies
	touch -d yesterday copies
	quietly make -j SIZES='1 2 4'
	is 3 7 <copies
	make clean
	[[ ! -e reduced.tsv && -e runs/4/stats.txt ]]
}

@test "where BEFORE fails, no table is made" {
	simulated_study
	fails 2 'unasked' make -k BEFORE='runs/1/stats.txt unasked'
	[[ -e runs/1/stats.txt && ! -e joined.tsv ]]
}

@test "a pipeline in EXTRACT gets the run at its start, and any stage can fail it" {
	add_run a 1 && add_run b 2
	study 'RUNS = runs/*/stats.txt' "EXTRACT = gem5stats2tsv -m 'ipc|none' | tsvcalc twice=2*value --keep twice"
	quietly make
	is twice 2 4 <joined.tsv
	quietly make EXTRACT='cat | gem5stats2tsv -m ipc'
	cut -f 4 joined.tsv | is value 1 2
	quietly make EXTRACT='echo metric | cat - "$$1" | grep -o "^[ms]..."'
	is metr syst syst <joined.tsv
	quietly make EXTRACT='gem5stats2tsv "$$1" -m ipc'
	cut -f 5 joined.tsv | is value 1 2
	quietly make EXTRACT='yes | head -n 2' RUNS=runs/a/stats.txt # a stage that is cut off has not failed
	is runs/a/stats.txt runs/a/stats.txt <joined.tsv
	head -n 3 runs/a/stats.txt >>runs/b/stats.txt
	fails 2 'runs/b/stats.txt: EXTRACT failed' make EXTRACT='gem5stats2tsv | cat'
}

@test "what a pipeline in REDUCE prints is the reduced table, and any stage can fail it" {
	built_study
	quietly make REDUCE="-g bench -w 'l2~1M|4M' -a sum | tsvsort -k sum | tsv2csv" REDUCED=sums.csv
	tr -d '\r' <sums.csv | is bench,sum lu,0.5 fft,1
	fails 2 'the pipeline in REDUCE failed' make REDUCE='-a sum | tsvsort -k nonsense | cat'
	[[ ! -e reduced.tsv ]]
	extracted
}

@test "a pipeline that writes a file leaves tsvagg's table, and is run again if that file goes" {
	built_study
	for ending in '>sums.csv' '>> sums.csv' '| sort -r --output=sums.csv'; do
		quietly make REDUCE="-a sum | tsv2csv $ending"
		is sum 4.2 <reduced.tsv
		make -q REDUCE="-a sum | tsv2csv $ending"
		rm sums.csv
		quietly make REDUCE="-a sum | tsv2csv $ending"
		tr -d '\r' <sums.csv | is sum 4.2
		rm sums.csv
	done
}

@test "a sweep may end in a figure, also as REDUCED itself" {
	needs_command gnuplot
	built_study
	for reduced in reduced.tsv ipc.svg; do
		settings=("REDUCE=-g bench -a mean | tsvplot -x bench -y mean --bars -o ipc.svg" "REDUCED=$reduced")
		quietly make "${settings[@]}"
		grep -q '</svg>' ipc.svg
		make -q "${settings[@]}"
		rm ipc.svg
	done
	is 'bench|mean' 'fft|1.5' 'lu|0.6' <reduced.tsv
}
