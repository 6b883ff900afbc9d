#!/usr/bin/env bats
load ../helpers
load ../profile

# sample HEAD FRAME...: one sample of perf script, with its frames from the innermost on.
sample() {
	printf '%s\n' "$1"
	shift
	(($# == 0)) || printf '\t            %s\n' "$@"
	echo
}

HEAD='app 7 1.5: 1000 cycles:'

@test "each event is a metric, weighted by its periods, and a clock is in seconds" {
	{
		sample 'app 7 1.000001:    2500000 cpu-clock:pppH: ' '11a0 f+0x1 (/a)' '11b0 main+0x2 (/a)'
		sample 'app 7 1.000002:          3   page-faults: ' '11a0 f+0x1 (/a)' '11b0 main+0x2 (/a)'
		sample 'app 7 1.000003:         40 cycles:u: ' '11b0 main+0x2 (/a)'
		sample 'app 7 1.000004:         50 cycles: '
		sample 'app 7 1.000005:         60 cpu_core/cycles/P: '
		sample 'app 7 1.000006:    1500000 cpu-clock:pppH: ' '11a4 f+0x5 (/a)' '11b0 main+0x2 (/a)'
	} >stacks
	quietly stacks2tsv <stacks | is 'run|rank|thread|path|metric|value|unit' '1||||cycles|50|cycles' \
		'1||||cpu_core/cycles/P|60|cycles' '1|||main|cycles:u|40|cycles' '1|||main;f|cpu-clock:pppH|0.004|s' \
		'1|||main;f|page-faults|3|page-faults'
	stacks2tsv --samples -m clock <stacks | values | is 'main;f|cpu-clock:pppH|2|samples'
	stacks2tsv <stacks | fails 1 'different kinds|cannot' tsvagg -a sum
}

@test "a head may lack any of its fields, and a command may hold blanks, numbers and colons" {
	while IFS='|' read -r head expected; do
		echo "$head"
		sample "$head" '11a0 f (/a)' | stacks2tsv --per-rank | tail -n 1 | cut -f 2,3,5,6 | is "${expected//,/|}"
	done <<-'END'
		pool 7 worker 27381 767.651527:        300 cycles: |,pool 7 worker/27381,cycles,300
		tmux: server 12/13 [003] 1.123456789:         20 cycles:|12,tmux: server/13,cycles,20
		app 7 K     1.5:         20 cycles:|,app/7,cycles,20
		:-1    -1 [000] 1.5: 20 cycles:|,:-1/-1,cycles,20
		app 7 [001] 1.5: instructions: |,app/7,instructions,1
		pool 7 19983 cycles:|,pool 7/19983,cycles,1
		app     250000 cycles:|,app,cycles,250000
		app 7     250000 cycles:|,app/7,cycles,250000
		app 7 1.5:     250000 |,app/7,weight,250000
		app 7 1.5: 9 raw 0x1a8:|,app/7,raw 0x1a8,9
		app 7 [0] 1.5: sched:sched_switch: prev_comm=a prev_prio=120 ==> next=b|,app/7,sched:sched_switch,1
	END
}

@test "samples with no period are counted, and never mixed with weighted ones" {
	sample 'app 7 1.5: cpu-clock:' '11a0 f (/a)' >bare
	stacks2tsv <bare | values | is 'f|cpu-clock|1|samples'
	sample 'app 7 1.5: 1000 cpu-clock:' '11a0 f (/a)' | cat bare - | fails 1 'stdin:4: some samples.*have a period' stacks2tsv
}

@test "a name is kept whole, and an unknown one is called after its object" {
	sample "$HEAD" '1 (anonymous namespace)::hidden+0x1f (/a)' '2 Solver<(Mode)1>::step+0xffff018fd5dce000 (/my dir/a (deleted))' \
		'3 Handle::operator->+0x3 (/a)' '4 std::function<void (int)>::operator() (/a)' '5 Ljava/io/P;::print (/tmp/perf-1.map)' \
		'6 f(int)' '7 operator+ (/a)' '8 [unknown] (/lib/libc.so.6)' '9 [unknown] ([kernel.kallsyms])' 'a [unknown] ([unknown])' b |
		stacks2tsv | values | cut -f 1 | tr ';' '\n' | tac | is '(anonymous namespace)::hidden' 'Solver<(Mode)1>::step' \
		'Handle::operator->' 'std::function<void (int)>::operator()' 'Ljava/io/P:::print' 'f(int)' 'operator+' \
		'[libc.so.6]' '[kernel.kallsyms]' '[unknown]' '[unknown]'
}

@test "a function inlined in itself is one frame, and true recursion stays" {
	sample "$HEAD" '10 inner+0x1 (inlined)' '10 outer+0x1 (inlined)' '10 outer+0x1 (/a)' '20 r+0x2 (/a)' '20 r+0x2 (/a)' \
		'30 s+0x3 (inlined)' '40 s+0x4 (/a)' | stacks2tsv | values | cut -f 1 | is 's;s;r;r;outer;inner'
	printf '%s\n' "$HEAD" $'\t10 outer+0x1' '  a.c:3 (inlined)' $'\t10 outer+0x1 (/a)' '  a.c:9' $'\t20 main (/a)' '  :0' '' |
		stacks2tsv | values | cut -f 1 | is 'main;outer'
}

@test "a recording without -g has one frame on each line" {
	printf '%s\n' '    dd 7 1.5:   20 cycles:      55a256b32248 kernel+0x3e (/a)' \
		'    dd 7 1.6:   30 cycles:      7ffd12340000     55a256b32248 kernel+0x3e (/a)' \
		'    dd 7 1.7:   40 cycles:  ffffffff9b201293 add (/a) =>     55a256b32248 other (/a)' | quietly stacks2tsv | values |
		is 'kernel|cycles|50|cycles' 'add|cycles|40|cycles'
}

@test "a header, perf's messages, other records, registers and lost tabs change nothing" {
	{ sample "$HEAD" '11a0 f (/a)' '11b0 main (/a)' && sample "$HEAD" '11b0 main (/a)'; } >clean
	stacks2tsv <clean >expected
	for edit in '1s/^/# ========\n# captured on: 12:00:01\n#\n/' 's/^\t *//' 's/^\t/    /' 's/$/\r/' '4d' \
		'5s/^/app 7 1.6: PERF_RECORD_COMM exec: app:7\/7\nFailed to open \/x, continuing without symbols\n/' \
		's/^$/ ABI:2    AX:0x1 /'; do
		echo "$edit"
		sed "$edit" clean | quietly stacks2tsv | cmp - expected
	done
}

@test "--per-rank gives each thread every path under its last name, and --comm makes a root of the name" {
	{
		sample 'sh 10 1.1: 5 cycles:' '1 a (/a)'
		sample 'app 9 1.2: 7 cycles:' '2 b (/a)'
		sample 'worker 10 1.3: 1 cycles:' '1 a (/a)'
	} >stacks
	stacks2tsv --per-rank <stacks | tail -n +2 | cut -f 3,4,6 | is 'app/9|a|0' 'app/9|b|7' 'worker/10|a|6' 'worker/10|b|0'
	stacks2tsv --comm <stacks | values | cut -f 1,3 | is 'sh;a|5' 'app;b|7' 'worker;a|1'
}

@test "a cut anywhere inside a sample is an error, and --allow-truncated keeps the samples before it" {
	sample "$HEAD" '11a0 f (/a)' '11b0 main (/a)' >one
	size=$(wc -c <one)
	for ((at = 1; at < size; at++)); do
		{ cat one && head -c $at one; } >"cut$at"
	done
	fails 1 'stops inside a sample' stacks2tsv -k cut*
	[[ $(grep -c 'stops inside a sample' .stderr) == $((size - 1)) && $(tail -n +2 .stdout) == '' ]]
	warns 'stops inside' stacks2tsv --allow-truncated cut* | tail -n +2 | cut -f 5,7 | uniq | is 'main;f|1000'
}

@test "lines that belong to no sample are errors" {
	sample "$HEAD" '11a0 f (/a)' 'step 3 done' | fails 1 "stdin:3: expected a frame or an empty line" stacks2tsv
	{ sample "$HEAD" && printf '\t11a0 f (/a)\n\n'; } | fails 1 'stdin:3: expected the first line of a sample' stacks2tsv
	printf '# only a header\n' | fails 1 'holds no sample' stacks2tsv
	printf 'PERFILE2h\0\0\0' | fails 1 'perf script -i FILE' stacks2tsv
	fails 1 'neither' stacks2tsv "$EXAMPLES/profile/before.tsv"
}

@test "folded stacks add up, with decimals, blanks in frames, an empty stack and comments" {
	printf '%s\n' '# by hand 1' 'a;b c 1.5' '// note' '' 'a;b c  5000000000' ' 5' 'a;b ;c 2' '#1.sel;x 1' $'a\t3' 'a;bc 1' 'a;b 1' |
		quietly stacks2tsv | values |
		is '|weight|5|' 'a|weight|3|' 'a;b c|weight|5000000001.5|' 'a;b ;c|weight|2|' 'a;bc|weight|1|' 'a;b|weight|1|' '#1.sel;x|weight|1|'
}

@test "--metric names the weights, and a time becomes seconds" {
	echo 'a 1500' | stacks2tsv --metric cpu:u:ms | values | is 'a|cpu:u|1.5|s'
	echo 'a 1500' | stacks2tsv --metric allocated:B | values | is 'a|allocated|1500|B'
	echo 'a 1500' | stacks2tsv --metric hits | values | is 'a|hits|1500|'
	fails 2 'needs NAME' stacks2tsv --metric :s </dev/null
}

@test "gperftools' addresses always go, and marks and line numbers with --plain-names" {
	printf '%s\n' 'f<00000000000012a5> 1' 'f 2' 'g<int> 4' 'w_[k] 1' 'w 1' 'i()[inline] 1' 'fib (w.py:2) 1' 'fib (w.py:31) 1' >stacks
	stacks2tsv <stacks | values | cut -f 1,3 | head -n 3 | is 'f|3' 'g<int>|4' 'w_[k]|1'
	stacks2tsv --plain-names <stacks | values | cut -f 1,3 | is 'f|3' 'g<int>|4' 'w|2' 'i()|1' 'fib (w.py)|2'
}

@test "two values on every line are two runs, and any other file has frames that end in numbers" {
	printf '%s\n' 'm;f 1 5' 'm;g 0 3' | stacks2tsv | tail -n +2 | cut -f 1,4,6 | is '1|m;f|1' '2|m;f|5' '2|m;g|3'
	printf '%s\n' 'm;f 1 5' 'm;g 3' | stacks2tsv | values | cut -f 1,3 | is 'm;f 1|5' 'm;g|3'
	printf '%s\n' 'rank 0 5' 'rank 1 7' | stacks2tsv | values | cut -f 1,3 | is 'rank 0|5' 'rank 1|7'
	echo 'm;f 1 5' | stacks2tsv --values 1 | values | cut -f 1,3 | is 'm;f 1|5'
	echo 'm;f 5' | fails 1 'two numbers' stacks2tsv --values 2
	fails 2 'needs 1 or 2' stacks2tsv --values 3 </dev/null
}

@test "a folded line without its number, or without its newline, is an error" {
	printf 'a 1\na;b\n' | fails 1 "stdin:2: expected a stack and then a number, not 'a;b'" stacks2tsv
	printf 'a 1\na;b nan\n' | fails 1 'stdin:2' stacks2tsv
	printf 'a 1\na;b 12' | fails 1 'number may be cut' stacks2tsv
	printf 'a 1\na;b 12' | warns 'may be cut' stacks2tsv --allow-truncated | values | is 'a|weight|1|'
	printf 'a 1\r\na;b 12' | warns 'may be cut' stacks2tsv | values | is 'a|weight|1|' 'a;b|weight|12|'
}

@test "memory follows the paths, not the samples or their addresses" {
	[[ -z ${SANITIZED:-} ]] || skip 'the sanitizers need more addresses'
	awk 'BEGIN { for (i = 0; i < 300000; i++) printf "app 7 1.5: 2 cycles:\n\t%16x f+0x%x (/a/rather/long/path/of/an/object)\n\n", i, i }' |
		(ulimit -v 30000 && stacks2tsv -j 1) | values | is 'f|cycles|600000|cycles'
}

# agrees_with REPORT: each named function's self is the report's period, where overloads are two rows.
agrees_with() {
	tsvtree | awk -F '\t' '
		NR == FNR && /^# Samples.* of event /{ split($0, words, "\047"); event = words[2] }
		NR == FNR && !/^#/ && NF > 1 && $NF !~ /^\[.\] 0x/ {
			name = substr($NF, 5); sub(/ *(\(inlined\))? *$/, "", name); expected[event, name] += $(NF - 1) }
		NR == FNR { next }
		FNR > 1 && $3 !~ /^\[/ && $3 != "" { found[$2, $3] = sprintf("%.0f", $4 * ($8 == "s" ? 1e9 : 1)) + 0 }
		END {
			for (key in expected) { count++; if (found[key] + 0 != expected[key]) { print key, found[key], expected[key]; bad = 1 } }
			for (key in found) if (found[key] != expected[key] + 0) { print key, found[key], "is not there"; bad = 1 }
			exit bad || count < 2 }' "$1" -
}

@test "every exclusive value of the corpus is that of perf report" {
	needs_corpus
	for name in fp fp-slow dwarf-inline fixed-pid-tid no-stacks two-events; do
		echo "$name"
		quietly stacks2tsv <"$CORPUS/perf-script/toy-$name.txt" | agrees_with "$CORPUS/perf-script/toy-$name.report.txt"
	done
	cmp <(stacks2tsv <"$CORPUS/perf-script/toy-fixed-srcline.txt") <(stacks2tsv <"$CORPUS/perf-script/toy-fixed-pid-tid.txt")
}

@test "the corpus has its known totals" {
	needs_corpus
	cd "$CORPUS"
	stacks2tsv perf-script/toy-{fp,two-events,group-read,no-stacks}.txt folded/{gperftools.folded,recursion.txt,toy-fp.*.folded} |
		tsvagg -g run,metric -a sum | is 'run|metric|sum' '1|cpu-clock|0.533533533' '2|page-faults|4178' \
		'2|cpu-clock|0.399399399' '3|cpu-clock|0.346271676' '3|page-faults|4010' '4|cpu-clock|0.376753504' \
		'5|weight|255' '6|weight|10' '7|weight|533533533' '8|weight|533533533'
	stacks2tsv <folded/gperftools.folded | tsvtree --head 1 | cut -f 3,4 | is 'name|self' 'kernel(long)|80'
	stacks2tsv <folded/recursion.txt | tsvtree --head 1 | cut -f 3-5 | is 'name|self|total' 'b|5|9'
	stacks2tsv <perf-script/toy-fp.txt | tsvtree --head 2 | cut -f 3-5 |
		is 'name|self|total' 'kernel|0.192192192|0.196196196' 'recurse|0.059059059|0.059059059'
	stacks2tsv --per-rank <perf-script/toy-fp.txt | grep -c 'pool 7 worker/27381'
	head -c 100000 perf-script/toy-fp.txt | fails 1 'stops inside a sample' stacks2tsv
}

@test "a program that perf records here has the values of perf report" {
	needs_command perf
	needs_command cc
	cat >program.c <<-'END'
		volatile double sum;
		void kernel(long count) { for (long i = 0; i < count; i++) sum += i; }
		void recurse(int depth) { for (long i = 0; i < 2000000; i++) sum += i; if (depth) recurse(depth - 1); }
		int main(void) { kernel(20000000); recurse(5); return 0; }
	END
	cc -O0 -fno-omit-frame-pointer -o program program.c
	perf record -q -N -e cpu-clock -g -o perf.data ./program || skip 'perf may not record here'
	perf report -i perf.data --stdio --no-children -g none -t $'\t' -F overhead,period,sym >expected
	perf script -i perf.data | stacks2tsv >table
	agrees_with expected <table
	[[ $(tsvagg -a sum table | awk 'NR == 2 { printf "%.0f", $1 * 1e9 }') == $(sed -n 's/^# Event count.*: //p' expected) ]]
}
