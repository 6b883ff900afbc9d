#!/usr/bin/env bats
load ../helpers

# long ROW...: a table with the columns c, set, metric and value.
long() {
	rows 'c|set|metric|value' "$@"
}

sweep() {
	long 'x|A|Time|10.0' 'x|A|PAPI_TOT_CYC|200' 'x|A|ins|300' 'x|B|Time|12' 'x|B|PAPI_TOT_CYC|300' \
		'x|B|miss|0' 'y|A|Time|0.00' 'y|A|PAPI_TOT_CYC|800' 'y|A|ins|' 'y|C|Time|5' 'y|C|ops|7.50'
}

@test "a run is a row, with its own digits and nothing borrowed" {
	sweep | quietly tsvsets -g c | is 'c|set|Time|PAPI_TOT_CYC|ins|miss|ops' 'x|A|10.0|200|300||' \
		'x|B|12|300||0|' 'y|A||800|||' 'y|C|5||||7.50'
}

@test "a run keeps each of many readings, and its rows need not be together" {
	{ long && seq 500 | sed 's/.*/x\tA\tm&\t&/' && rows 'x|A|Time|0.5'; } | quietly tsvsets -g c | sed 1d |
		is "x|A|0.5|$(seq -s '|' 500)"
	long 'x|AB|Time|1' 'x|A|Time|2' 'x|AB|e|3' 'x |A|e|4' | quietly tsvsets -g c | is 'c|set|Time|e' 'x|AB|1|3' 'x|A|2|4'
}

@test "keys may be several and the set's column may have any name" {
	rows 'n|Group|m|metric|value' '1|a|p|e|5' '1|a|q|e|6' '1|a|p|t|2' |
		tsvsets -g n,m --set group --time T | is 'n|m|Group|t|e' '1|p|a|2|5' '1|q|a||6'
}

@test "with a column kind, only counters get a column and text elsewhere is passed over" {
	rows 'c|set|kind|metric|value' 'x|A|info|CPU|Milan' 'x|A|derived|MIPS|4' 'x|A|counter|A_B|8' \
		'x|A|time|Time|2' >table
	tsvsets -g c table | is 'c|set|Time|A_B' 'x|A|2|8'
	tsvsets -g c --per MIPS table | is 'c|set|Time|A_B' 'x|A|2|2'
}

@test "one kind of time holds for the whole table" {
	long 'x|A|Process Time|1' 'y|A|Time|2' 'z|A|Thread Time|3' 'z|A|Time|4' >table
	warns "1 run has 'Time' but no 'Thread Time'" tsvsets -g c table |
		is 'c|set|Thread Time' 'x|A|' 'y|A|' 'z|A|3'
	grep -v Thread table | tsvsets -g c | is 'c|set|Time' 'x|A|' 'y|A|2' 'z|A|4'
	head -n 2 table | tsvsets -g c | is 'c|set|Process Time' 'x|A|1'
	warns "no run has the time 'wall'" tsvsets -g c --time wall table | head -n 1 | is 'c|set|wall'
}

@test "--require drops runs and says how many" {
	sweep | warns "dropped 1 of 4 runs.*PAPI_TOT_CYC" tsvsets -g c --require PAPI_TOT_CYC --require Time |
		is 'c|set|Time|PAPI_TOT_CYC|ins|miss' 'x|A|10.0|200|300|' 'x|B|12|300||0'
	grep "dropped 1 of 3 runs.*Time" .stderr
}

@test "--per divides by the run's own value, and leaves the time alone" {
	sweep | warns '1 run has no' tsvsets -g c --per PAPI_TOT_CYC |
		is 'c|set|Time|PAPI_TOT_CYC|ins|miss|ops' 'x|A|10.0|1|1.5||' 'x|B|12|1||0|' 'y|A||1|||' 'y|C|5||||'
	sweep | warns '4 runs have no' tsvsets -g c --per miss | cut -f 4 | is PAPI_TOT_CYC '' '' '' ''
	sweep | fails 1 "no run has the metric 'cyc'.*PAPI_TOT_CYC" tsvsets -g c --per cyc
}

@test "a value with a percent sign is its number" {
	long 'x|A|Time|1' 'x|A|hits|50%' 'x|B|Time|1' 'x|B|hits|70%' | tsvsets -g c --merge | cut -f 3 | is hits 60
}

@test "--merge takes the mean of the sets that have a value, and shows the spread" {
	sweep | tsvsets -g c --merge | is 'c|Time|PAPI_TOT_CYC|ins|miss|ops|sets|time_spread' \
		'x|11|250|300|0||2|0.18181818181818182' 'y|5|800|||7.50|2|0'
}

@test "--merge divides each run before it takes the mean" {
	long 'x|A|Time|1' 'x|A|e|10' 'x|B|Time|4' 'x|B|e|8' | tsvsets -g c --merge --per Time |
		is 'c|Time|e|sets|time_spread' 'x|2.5|6|2|1.2'
}

@test "--audit counts each set, and says what is missing, what differs and the verdict" {
	sweep | tsvsets -g c --audit 2>messages | is 'set|expected|runs|with_time|with_cycles|mean_counters' \
		'A|2|2|1|2|1.5' 'B|2|1|1|1|2' 'C|2|1|1|0|1'
	sed 's/^tsvsets: //' messages | is "missing: 'x' has no run with set 'C'" \
		"missing: 'y' has no run with set 'B'" \
		"set 'A' differs between configurations: 'ins' is in 1 of 2 runs, but not in 'y'" \
		'3 timed samples from 2 configurations'
}

@test "--cycles names the cycle count" {
	sweep | tsvsets -g c --audit --cycles ops | cut -f 5 | is with_cycles 0 0 1
	sweep | warns "no run has the cycle count 'cyc'" tsvsets -g c --audit --cycles cyc
}

@test "--expect makes known a configuration and a set that never ran" {
	rows 'set|c' 'B|y' >plan
	long 'x|A|Time|1' | warns "'y' has no run with set 'B'" tsvsets -g c --audit --expect plan |
		tail -n +2 | is 'A|2|1|1|0|0' 'B|2|0|0|0|'
}

@test "the audit names a limited number of missing runs and counts the rest" {
	{ long && seq 40 | sed 's/.*/&\t&\tTime\t1/'; } | warns 'missing: 560 more runs' tsvsets -g c --audit
}

@test "--folds keeps a configuration together, whatever the order of the input" {
	long 'c10|A|e|1' 'c2|A|e|1' 'c1|A|e|1' 'c10|B|e|1' 'c2|B|e|1' >table
	tsvsets -g c --folds 2 table | cut -f 1,5 | is 'c|fold' 'c10|1' 'c10|1' 'c2|2' 'c2|2' 'c1|1'
	warns 'only 3 of the 5 folds' tsvsets -g c --folds 5 --merge table | cut -f 6 | is fold 3 2 1
}

@test "two runs with the same keys and set are an error, even with no metric in common" {
	long 'x|A|e|1' 'x|A|e|2' | fails 1 ":3: 'e' comes twice.*'x'.*'A'; add to -g" tsvsets -g c
	rows 'c|set|report|metric|value' 'x|A|1|e|1' 'x|A|2|f|2' >table
	fails 1 ':3: two runs.*add to -g' tsvsets -g c table
	tsvsets -g c,report table | cut -f 1,2,5,6 | is 'c|report|e|f' 'x|1|1|' 'x|2||2'
}

@test "a whole report in place of its counters is an error that names --hwpc" {
	pat2tsv -l c=x -l set=A <"$EXAMPLES/craypat/report.txt" >table
	fails 1 'pat2tsv --hwpc' tsvsets -g c table
}

@test "a table with no rows gives a header" {
	long | tsvsets -g c | is 'c|set|Process Time'
	long | warns '0 timed samples from 0' tsvsets -g c --audit | wc -l | is 1
}

@test "a table saved by a spreadsheet gives the same numbers" {
	needs_library csv
	printf 'Sweep\r\nC;Set;Metric;Value\r\nx ; A;time;1,5\r\nx;A ;e; 3\r\n' |
		tsvsets -g c --decimal-comma | is 'C|Set|time|e' 'x|A|1.5|3'
}

@test "bad input is an error" {
	long 'x|A|e|many' | fails 1 "'many'" tsvsets -g c
	long 'x|A||1' | fails 1 'no metric' tsvsets -g c
	long 'x|A|sets|1' | fails 1 "two columns would be called 'sets'" tsvsets -g c --merge
	rows 'c|metric|value' | fails 1 "'set'" tsvsets -g c
}

@test "wrong usage is exit 2" {
	sweep >table
	fails 2 '-g must' tsvsets table
	fails 2 'takes no --merge' tsvsets -g c --audit --merge table
	fails 2 'folds' tsvsets -g c --folds 1 table
	fails 2 'named twice' tsvsets -g c,set table
}

@test "a metric in several scales is converted to its base, and a column says so" {
	rows 'c|set|metric|value|unit' 'x|A|Time|900|ms' 'x|A|N|5|ops' 'x|B|Time|1.2|s' 'x|C|Time|1500|msec' >in
	tsvsets -g c in | is 'c|set|Time|N|Time_unit' 'x|A|0.9|5|s' 'x|B|1.2||s' 'x|C|1.5||s'
	tsvsets -g c --merge in | cut -f 2 | is Time 1.2
	sed 's/msec/J/' in | fails 1 "'Time' comes in 's' and in 'J'" tsvsets -g c
}
