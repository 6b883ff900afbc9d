#!/usr/bin/env bats
# Output, messages and exit status are the same for any -j.
load ../helpers

setup_file() {
	long_table 8 >"$BATS_FILE_TMPDIR/long.tsv"
}

# same_for_any_jobs STATUS COMMAND...
same_for_any_jobs() {
	local expected=$1 status
	shift
	for jobs in 1 2 5; do
		status=0
		"$@" -j "$jobs" >"out$jobs" 2>"err$jobs" || status=$?
		cat "err$jobs"
		[ "$status" = "$expected" ]
		cmp out1 "out$jobs"
		cmp err1 "err$jobs"
	done
}

@test "tsvagg's functions over a large file" {
	local table=$BATS_FILE_TMPDIR/long.tsv
	same_for_any_jobs 0 tsvagg -g metric "$table" "$table" -w 'run!~3' \
		-a 'sum,min,max,var,geomean,hmean,ci95,p95,first,last,distinct,argmax:value:run,a=sum[3:33],b=mean[7:]'
	same_for_any_jobs 0 tsvagg -g run,metric -a mean "$table"
	same_for_any_jobs 0 tsvagg -g run,dump --pivot metric "$table"
	same_for_any_jobs 0 tsvagg -g metric,dump --pivot run "$table"
	same_for_any_jobs 0 tsvagg -g dump -a sum,median --partial "$table"
}

@test "tsvagg names the first bad line, wherever the threads are" {
	sed -e '50001s/$/x/' -e '70000s/$/y/' "$BATS_FILE_TMPDIR/long.tsv" >bad.tsv
	same_for_any_jobs 1 tsvagg -a sum bad.tsv
	grep -q 'bad.tsv:50001: ' err5
	sed '60000s/[^\t]*$/nan/' "$BATS_FILE_TMPDIR/long.tsv" | head -c -1 >cut.tsv
	same_for_any_jobs 0 tsvagg -a sum cut.tsv
	grep -q 'cut.tsv:80001: .*no newline' err5
	grep -q 'left out 1 nan' err5
}

@test "inflating beside parsing" {
	gzip -1 <"$BATS_FILE_TMPDIR/long.tsv" >long.gz
	same_for_any_jobs 0 tsvagg -g run -a sum long.gz
	tsvagg -g run -a sum "$BATS_FILE_TMPDIR/long.tsv" | cmp - out5
	same_for_any_jobs 1 tsvagg -a sum:metric long.gz
	head -c 600000 long.gz >cut.gz
	same_for_any_jobs 1 tsvagg -a sum cut.gz
}

@test "an extractor over many files, some of them bad" {
	for i in {10..60}; do
		sed "s/^simFreq  *1/simFreq $i/" "$EXAMPLES/gem5/stats.txt" >"run$i"
	done
	for _ in {1..800}; do cat run11; done >run12
	truncate -s 5000 run33
	same_for_any_jobs 1 gem5stats2tsv -k --split 'cpu(?<cpu>\d)' run*
	same_for_any_jobs 1 gem5stats2tsv -m Freq run*
}
