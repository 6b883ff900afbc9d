#!/usr/bin/env bats
load ../helpers
load ../study

@test "make -j gives the joined table and the reduced one" {
	gem5_study
	quietly make -j
	cut -f 1,2,5,6 joined.tsv | is 'bench|l2|metric|value' 'fft|1M|system.cpu.ipc|1.0' \
		'fft|2M|system.cpu.ipc|2.0' 'lu|1M|system.cpu.ipc|0.5' 'lu|2M|system.cpu.ipc|0.7'
	is 'bench|mean|max' 'fft|1.5|2' 'lu|0.6|0.7' <reduced.tsv
}

@test "with nothing to do, nothing is run or touched, and make -q says so" {
	built_study
	stat -c '%i %y' ./*.tsv >before
	make -q
	make -j
	extracted
	stat -c '%i %y' ./*.tsv | diff before -
}

@test "make -n and make -q change no table" {
	built_study
	add_run lu-4M 0.9
	make -n
	run -1 make -q
	extracted
	is 'bench|mean|max' 'fft|1.5|2' 'lu|0.6|0.7' <reduced.tsv
}

@test "only a new or changed run is extracted" {
	built_study
	add_run fft-4M 6
	add_run lu-1M 0.1
	make -j
	extracted fft-4M lu-1M
	is 'bench|mean|max' 'fft|3|6' 'lu|0.4|0.7' <reduced.tsv
}

@test "a run replaced by one of the same size and date counts as changed" {
	built_study
	touch -r runs/lu-1M/stats.txt date
	add_run lu-1M 0.9
	touch -r date runs/lu-1M/stats.txt
	make
	is 'bench|mean|max' 'fft|1.5|2' 'lu|0.8|0.9' <reduced.tsv
}

@test "a removed run leaves the tables and the cache, and nothing is extracted" {
	built_study
	rm -r runs/fft-2M
	make
	extracted
	is 'bench|mean|max' 'fft|1|1' 'lu|0.6|0.7' <reduced.tsv
	run -1 grep -rP '^fft\t2M' .sweep
}

@test "a changed REDUCE only reduces again" {
	built_study
	stat -c '%i %y' joined.tsv >before
	make REDUCE='-g l2 -a sum -w "value>0.5"'
	extracted
	is 'l2|sum' '1M|1' '2M|2.7' <reduced.tsv
	stat -c '%i %y' joined.tsv | diff before -
	make
	is 'bench|mean|max' 'fft|1.5|2' 'lu|0.6|0.7' <reduced.tsv
}

@test "a changed EXTRACT extracts every run again" {
	built_study
	sed -i 's/-m ipc/-m Tick/' Makefile
	make -j
	extracted fft-1M fft-2M lu-1M lu-2M
	is 'bench|mean|max' 'fft|1000|1000' 'lu|1000|1000' <reduced.tsv
}

@test "a table that was edited or removed is made again from the saved work" {
	built_study
	cp joined.tsv whole
	sed -i 3d joined.tsv
	rm reduced.tsv
	make
	extracted
	cmp whole joined.tsv
	is 'bench|mean|max' 'fft|1.5|2' 'lu|0.6|0.7' <reduced.tsv
}

@test "an unfinished run is named, the others' work is kept, and no table passes for complete" {
	built_study
	add_run fft-4M 6
	add_run fft-3M 3
	sed -i '$d' runs/fft-3M/stats.txt
	fails 2 'runs/fft-3M/stats.txt: failed or unfinished' make
	extracted fft-3M fft-4M
	[[ ! -e joined.tsv && ! -e reduced.tsv ]]
	is 'bench|mean|max' 'fft|1.5|2' 'lu|0.6|0.7' <reduced.tsv.stale
	fails 2 'for lack of 1 of the 6 runs' make -k -j
	extracted fft-3M
	[[ ! -e joined.tsv && ! -e reduced.tsv ]]

	add_run fft-3M 3
	make
	extracted fft-3M
	is 'bench|mean|max' 'fft|3|6' 'lu|0.6|0.7' <reduced.tsv
	[[ ! -e joined.tsv.stale && ! -e reduced.tsv.stale ]]
}

@test "a folder without its file draws a warning, and is an error where RUNS names it" {
	gem5_study
	mkdir runs/lu-4M
	warns 'runs/lu-4M/stats.txt is not there' make
	# shellcheck disable=SC2016
	fails 2 'runs/lu-4M/stats.txt: failed' make RUNS='$(addsuffix /stats.txt,$(wildcard runs/*))'
}

@test "patterns keep their order, a file counts once, and gzip runs may stand among plain ones" {
	gem5_study
	gzip runs/fft-1M/stats.txt
	quietly make RUNS='runs/lu-2M/stats.txt runs/*/stats.txt runs/*/stats.txt.gz'
	cut -f 1,2 joined.tsv | is 'bench|l2' 'lu|2M' 'fft|2M' 'lu|1M' 'fft|1M'
}

@test "no runs at all is an error, though make clean still works" {
	built_study
	rm -r runs
	fails 2 'RUNS matches no file' make
	[[ ! -e joined.tsv && ! -e reduced.tsv ]]
	make clean
	find . -type f ! -name '.std*' | sort | is ./Makefile ./extract
}

@test "a kill in the middle of a run leaves nothing that the next make trusts" {
	gem5_study
	touch runs/lu-1M/hold
	setsid make &>/dev/null 3>&- &
	eventually test -s held
	kill -KILL -- "-$!"
	wait "$!" || true
	rm runs/lu-1M/hold calls
	make
	extracted lu-1M lu-2M
	is 'bench|mean|max' 'fft|1.5|2' 'lu|0.6|0.7' <reduced.tsv
}

@test "after a kill at any moment the tables are whole or absent, and make then finishes them" {
	for i in {1..40}; do add_run "r-$i" "$i"; done
	study 'RUNS = runs/*/stats.txt' 'EXTRACT = gem5stats2tsv -m ipc' 'REDUCE = -a rows,sum'
	for delay in 0.0{1,2,3,4,5,6,8} 0.1{0,3,6} 0.2; do
		touch runs/r-1*/stats.txt
		(timeout -s KILL "$delay" make -j2 || true) &>/dev/null
		[[ ! -e joined.tsv || $(wc -l <joined.tsv) == 41 ]]
		[[ ! -e reduced.tsv ]] || is 'rows|sum' '40|820' <reduced.tsv
		make -j2
		is 'rows|sum' '40|820' <reduced.tsv
	done
}

@test "saved work that a crash has cut is found out and made again" {
	built_study
	part=$(grep -rlP '^lu\t1M' .sweep)
	head -n 1 "$part" >header && mv header "$part"
	mv joined.tsv whole
	quietly make
	extracted lu-1M
	cmp whole joined.tsv
}

@test "so is saved work with a hole in it" {
	built_study
	sed -i 's/ipc\t0\.5/ipc\t\x00\x00\x00/' "$(grep -rlP '^lu\t1M' .sweep)"
	mv joined.tsv whole
	fails 2 'runs/lu-1M/stats.txt: its saved table was damaged' make
	[[ ! -e joined.tsv ]]
	make
	extracted lu-1M
	cmp whole joined.tsv
}

@test "odd characters in a path stay text" {
	# shellcheck disable=SC1003,SC2016
	for name in 'a b' '$(shell touch ran)' '`touch ran`' ';touch ran' "it's" '"' '#' '%' ':' '=' \
		'[1]' '*' '\' '-x' 'größe' $'t\tab' $'new\nline' $'\xff' $'cr\r'; do
		add_run "$name" 1
	done
	study 'RUNS = runs/*/stats.txt' 'EXTRACT = gem5stats2tsv'
	quietly make -j
	gem5stats2tsv runs/*/stats.txt | sort | cmp - <(sort joined.tsv)
	make -q
	[[ ! -e ran && ! -e reduced.tsv ]]
}

@test "the study's folder, a pattern and a run's name may be odd too" {
	mkdir "it's a \$tudy" && cd "it's a \$tudy"
	add_run 'my runs/a' 1
	cp 'runs/my runs/a/stats.txt' ./-m.txt
	study 'RUNS = runs/my\ runs/*/stats.txt *.txt' 'EXTRACT = gem5stats2tsv -m ipc'
	quietly make
	cut -f 1 joined.tsv | is file 'runs/my runs/a/stats.txt' ./-m.txt
}

@test "a dollar that ends a pattern needs no doubling, and variables still expand" {
	add_run a 1
	# shellcheck disable=SC2016
	for extract in "-m 'ipc\$'" "-m 'ipc\$\$'" '-m "ipc$"' "-m 'final\$|(ipc\$)'" '-m $(METRIC)'; do
		study 'METRIC = ipc' 'RUNS = runs/*/stats.txt' "EXTRACT = gem5stats2tsv $extract"
		make
		cut -f 4 joined.tsv | is metric system.cpu.ipc
	done
}

@test "a RUNS longer than any command line works" {
	add_run a 1
	# shellcheck disable=SC2016
	study 'RUNS = $(foreach i,$(shell seq 150000),runs/a/stats.txt)' 'EXTRACT = gem5stats2tsv -m ipc'
	make
	cut -f 1 joined.tsv | is file runs/a/stats.txt
}

@test "a wrong EXTRACT is given up on, and an output that is no table is a failure" {
	for i in {1..200}; do add_run "$i" 1; done
	study 'RUNS = runs/*/stats.txt'
	fails 2 'set EXTRACT' make
	fails 2 'EXTRACT itself seems wrong' make EXTRACT='gem5stats2tsv --nonsense'
	[[ $(grep -c 'unknown option' .stderr) == 3 ]]
	fails 2 'runs/1/stats.txt: EXTRACT wrote no table' make RUNS=runs/1/stats.txt EXTRACT=true
	fails 2 'stopped within a line' make RUNS=runs/1/stats.txt EXTRACT='head -c 60'
}

@test "a wrong REDUCE leaves the joined table and no reduced one" {
	built_study
	fails 2 "no column.*nonsense" make REDUCE='-g nonsense'
	[[ -e joined.tsv && ! -e reduced.tsv ]]
	fails 2 'REDUCE must be options of tsvagg' make REDUCE='-w value>1'
}

@test "runs whose columns differ are joined by name" {
	rows 'a|b' '1|2' >1.in
	rows 'c|a' '3|4' '|5' >2.in
	rows 'a|b|c' '6|7|8' >3.in
	study 'RUNS = *.in' 'EXTRACT = cat'
	make
	is 'a|b|c' '1|2|' '4||3' '5||' '6|7|8' <joined.tsv
}

@test "tables that a script passes on are joined as a filter joins its files" {
	rows 'Bench|value' 'a|1' >1.in
	printf '\xef\xbb\xbfVALUE\tbench\r\n2\tb\r\n\r\n' >2.in
	printf 'Bench\tvalue\r\nc\t3\r\n' >3.in
	study 'RUNS = *.in' 'EXTRACT = cat'
	quietly make
	is 'Bench|value' 'a|1' 'b|2' 'c|3' <joined.tsv
}

@test "symbols that differ in case are columns of their own" {
	rows 't|dT' '1|2' >1.in
	rows 'T|dt' '300|4' >2.in
	study 'RUNS = *.in' 'EXTRACT = cat'
	quietly make
	is 't|dT|T|dt' '1|2||' '||300|4' <joined.tsv
}

@test "rows that are empty, or like the header, reach the reduced table" {
	rows 'k|v' '|' 'k|v' 'a|1' | tee 1.in >2.in
	study 'RUNS = *.in' 'EXTRACT = cat' 'REDUCE = -a rows'
	make
	is rows 6 <reduced.tsv
}

@test "a label called run keeps its values" {
	add_run 1 1
	add_run 7 1
	study 'RUNS = runs/*/stats.txt' "EXTRACT = gem5stats2tsv -m ipc -p '(?<run>\d+)'"
	make
	cut -f 1 joined.tsv | is run 1 7
}

@test "the tables may have other names, two sweeps share a folder, and later rules follow them" {
	built_study
	# shellcheck disable=SC2016
	printf '%s\n' 'all: count' 'count: $(JOINED) ; wc -l <$< >>$@' >>Makefile
	make JOINED=fft.tsv REDUCED=fft-mean.tsv RUNS='runs/fft*/stats.txt'
	extracted fft-1M fft-2M
	is 'bench|mean|max' 'fft|1.5|2' <fft-mean.tsv
	add_run lu-4M 0.9
	make
	make
	extracted lu-4M
	is 3 6 <count
	fails 2 'a name each' make JOINED=reduced.tsv
}

@test "shards that are made one by one combine to the same table, and a new run spoils only its own" {
	for i in {1..40}; do add_run "r-$i" "$i"; done
	plan() {
		perfpipe-sweep plan --extract 'gem5stats2tsv -m ipc' --reduce '-a sum,median,first' \
			<<<'runs/*/stats.txt' | sed -n 1p
	}
	step() {
		perfpipe-sweep --shards 12 "$1" "$(plan)" "${@:2}"
	}
	(($(step shards | wc -l) > 3))
	for shard in $(step shards); do step shard "$shard"; done
	step shards | diff /dev/null -
	step reduce # from the states alone, since there is no joined table yet
	is 'sum|median|first' '820|20.5|1' <reduced.tsv
	add_run r-41 41
	(($(step shards | wc -l) <= 2))
}

@test "a step refuses wrong operands" {
	fails 2 "no step 'jump'" perfpipe-sweep jump
	fails 2 'needs the name' perfpipe-sweep join ../elsewhere
	fails 1 'the plan is gone' perfpipe-sweep join 0123456789abcdef0123456789abcdef
}

@test "SLURM=1 without Slurm says so" {
	gem5_study
	mkdir tools
	ln -s "$(command -v make)" /bin/{sh,bash,cat,rm,mktemp,readlink,sed} /usr/bin/dirname tools
	PATH=$BUILD/bin:$PWD/tools run -2 make SLURM=1
	[[ $output == *'needs sbatch'* ]]
}
