#!/usr/bin/env bats
load ../helpers

# table [OPTION]... <INPUT: the rows, without their header.
table() {
	quietly perfstat2tsv "$@" | sed 1d
}

lines() {
	printf '%s\n' "$@"
}

# report LINE...: those lines between a title and a footer.
report() {
	lines '' " Performance counter stats for 'solver':" '' "$@" '' '       2.000000000 seconds time elapsed'
}

@test "a report gives its counters and its footer" {
	quietly perfstat2tsv <"$EXAMPLES/perf/stat.txt" | is \
		'run|time|place|running|variance|metric|value|unit' \
		'1|||||power/energy-pkg/|2416.52|Joules' '1|||||power/energy-ram/|318.07|Joules' \
		'1|||83.33||cycles|412803551190|' '1|||83.34||instructions|726534250094|' \
		'1|||||stalled-cycles-backend||' '1|||||elapsed|10.204418302|seconds'
}

@test "the layouts of old versions are read" {
	report '       1234.567890 task-clock (msec)         #    0.998 CPUs utilized' \
		'          5.123456  task-clock-msecs         #      0.9 CPUs    ( +-   1.250% )' \
		'         1,000,000 cycles                    #    2.1 GHz       [83.30%]' \
		'               777  instructions             #    0.5 IPC  (scaled from 66.10%)' \
		'                12 sched:sched_switch' '                13 raw 0x1c2' | table | is \
		'1|||||task-clock|1234.567890|msec' '1||||1.250|task-clock-msecs|5.123456|' \
		'1|||83.30||cycles|1000000|' '1|||66.10||instructions|777|' \
		'1|||||sched:sched_switch|12|' '1|||||raw 0x1c2|13|' '1|||||elapsed|2.000000000|seconds'
	lines '0.5,task-clock' '9,cycles,1.25%' '7,,some.event' | table |
		is '1|||||task-clock|0.5|' '1||||1.25|cycles|9|' '1|||||some.event|7|'
}

@test "percentages under a further metric belong to the counter above, and a group's to none" {
	report '               100      instructions   #    0.50  insn per cycle' \
		'                                       #    0.20  stalled cycles per insn  ( +-  0.10% )  (83.33%)' \
		'               200      branches       #    1.000 M/sec' \
		'                        TopdownL1      #     20.0 %  tma_backend_bound' \
		'                                       #     30.0 %  tma_retiring   (57.14%)' >in
	table -m 's$' <in | is '1|||83.33|0.10|instructions|100|' '1|||||branches|200|'
	table -m branches <in | is '1|||||branches|200|'
}

@test "further metrics of -x and -j are no rows, and end no run" {
	lines '5,,instructions,9,100.00,0.5,insn per cycle' ',,,,0.2,stalled cycles per insn' '6,,cycles,9,100.00,,' |
		table | cut -f 1,6 | is '1|instructions' '1|cycles'
	lines '{"counter-value" : "5.000000", "unit" : "", "event" : "a", "metric-value" : 1.0, "metric-unit" : "x"}' \
		'{"metric-value" : 0.2, "metric-unit" : "y"}' '{"counter-value":"6.000000","unit":"","event":"b"}' |
		table | cut -f 1,6 | is '1|a' '1|b'
}

@test "a group of metrics is no row, and ends no run, in any form" {
	report 'S0   64     5      cs' 'S0   64    TopdownL1 (cpu_core)   #  9.4 %  tma_retiring' 'S0   64     6      cycles' |
		table -m '^[^e]' | cut -f 1,6 | is '1|cs' '1|cycles'
	lines 'S0,64,5,,cs,9,100.00' 'S0,64,,900,100.00,,,TopdownL1' 'S0,64,6,,cycles,9,100.00' |
		table | cut -f 1,6 | is '1|cs' '1|cycles'
	lines '{"counter-value" : "5", "event" : "cs"}' '{"event-runtime" : 9, "metricgroup" : "TopdownL1"}' \
		'{"counter-value" : "6", "event" : "cycles"}' | table | cut -f 1,6 | is '1|cs' '1|cycles'
}

@test "--derived gives the same figures from each form" {
	report '  100      instructions:u   #    1.44  insn per cycle' '                  #    0.20  stalled cycles per insn  (83.33%)' \
		'  200      branches   #  1.500 M/sec' '  3      branch-misses   #  1.50% of all branches' \
		'     TopdownL1 (cpu_atom)  #  20.0 %  tma_retiring' '                  #   nan %  tma_frontend_bound  (57.14%)' >plain
	lines '100,,instructions:u,9,83.33,1.44,insn per cycle' ',,,,0.20,stalled cycles per insn' '200,,branches,9,100.00,1.500,M/sec' \
		'3,,branch-misses,9,100.00,1.50,of all branches,good' ',9,57.14,,,,TopdownL1 (cpu_atom)' ',,,,,20.0,%  tma_retiring' \
		',9,57.14,,,,%  tma_frontend_bound' >csv
	{
		printf '{"counter-value" : "%s", "event" : "%s", "pcnt-running" : 83.33, "metric-value" : %s, "metric-unit" : "%s"}\n' \
			100 instructions:u 1.44 'insn per cycle'
		echo '{"metric-value" : "0.20", "metric-unit" : "stalled cycles per insn"}'
		printf '{"counter-value" : "%s", "event" : "%s", "metric-value" : %s, "metric-unit" : "%s"}\n' \
			200 branches 1.500 M/sec 3 branch-misses 1.50 'of all branches'
		echo '{"event-runtime" : 9, "metricgroup" : "TopdownL1 (cpu_atom)"}'
		printf '{"metric-value" : "%s", "metric-unit" : "%%  tma_%s"}\n' 20.0 retiring nan frontend_bound
	} >json
	for form in plain csv json; do
		table --derived -m 'ins|[ae]s? ' -m tma <$form | cut -f 4,6- | is '83.33|instructions:u|100|' '|insn per cycle:u|1.44|' \
			'|stalled cycles per insn:u|0.20|' '|branches rate|1.500|M/sec' '|branch-misses of all branches|1.50|%' \
			'|tma_retiring (cpu_atom)|20.0|%' '|tma_frontend_bound (cpu_atom)||%'
	done
}

@test "a derived figure has its run, time and place, and none is made up" {
	{ report '  5      cs' && echo '# 8 threads' && report '   TopdownL1   #  9,5 %  tma_retiring' '  6   cs'; } |
		table --derived -m 'cs|t' | cut -f 1,6,7 | is '1|cs|5' '2|tma_retiring|9.5' '2|cs|6'
	lines '1.000000001,S1,8,5,,slots,9,100.00,1.5,%  tma_a' '1.000000001,S1,8,,,,,2.5,%  tma_b' 'summary,S1,8,5,,slots,9,100.00,1.5,%  tma_a' \
		'summary,S1,8,,,,,2.5,%  tma_b' | table --derived -m tma | is '1|1.000000001|S1|||tma_a|1.5|%' '1|1.000000001|S1|||tma_b|2.5|%'
	fails 1 'cuts the fraction' perfstat2tsv --derived <<<'40,17,msec,task-clock,40169539,100,00,0,CPUs utilized'
}

@test "every kind of place is read, in each form" {
	report 'CPU12                    1      cycles' 'S0-D0-L3-ID4      8       2      cycles' \
		'S0-C1        2          <not counted>      cycles' '    Web Content-4711     4      cycles' \
		'  7z-12     5      cycles' '  GC Thread#0-13     6.00 msec task-clock   /jobs/a  # 1.0 CPUs' |
		table -m c | cut -f 3,7 | is 'CPU12|1' 'S0-D0-L3-ID4|2' 'S0-C1|' 'Web Content-4711|4' '7z-12|5' \
		'GC Thread#0-13 /jobs/a|6.00'
	lines 'N1,64,3,,cycles,9,100.00' 'a b-7,4,,cycles,9,100.00' '5,,cycles,/jobs,1.50%,9,50.00' | table |
		is '1||N1|100.00||cycles|3|' '1||a b-7|100.00||cycles|4|' '1||/jobs|50.00|1.50|cycles|5|'
	lines 'S0-D0-C1,3,,cpu/event=1,percore=1/,9,100.00' 'S0-D0-C2,2,4,,cpu/event=1,percore=1/,9,100.00' |
		table | cut -f 3,7 | is 'S0-D0-C1|3' 'S0-D0-C2|4'
	lines '{"cpu" : "3", "counter-value" : "1.000000", "event" : "a\b"}' | table | is '1||CPU3|||a\\b|1.000000|'
}

@test "any usual separator of -x gives the same rows" {
	for separator in ',' ';' '|' $'\t' : ' ' '#' ', '; do
		lines '1.000000001=40.17=msec=task-clock:u=40169539=100.00=0.9=CPUs utilized' \
			'1.000000001=<not counted>==cycles=0=100.00==' | sed "s/=/$separator/g" | table |
			is '1|1.000000001||100.00||task-clock:u|40.17|msec' '1|1.000000001||100.00||cycles||'
	done
}

@test "numbers that a decimal comma has split are joined again" {
	lines 'S1,2,893,33,Joules,power/energy-pkg/,0,85%,20005559241,99,50,1,/sec' \
		'S1,2,82,,cpu/event=0x3c,umask=0/u,10,00%,20,100,00,,' | table |
		is '1||S1|99.50|0.85|power/energy-pkg/|893.33|Joules' '1||S1|100.00|10.00|cpu/event=0x3c,umask=0/u|82|'
}

@test "8.277 is settled by what follows in its run" {
	for evidence in '1,50 msec task-clock' '1.000.000      cycles' '5      cycles   (50,00%)' \
		'5      cycles   # 1,500 GHz'; do
		lines '     1.000000001              8.277      page-faults' "     2.000000001               $evidence" |
			table -m page | cut -f 7 | is 8277
	done
	report '             8.277      page-faults' | sed 's/2\.0/2,0/' | table -m page | cut -f 7 | is 8277
}

@test "8.277 with no evidence is an error that names the option" {
	lines '     1.000000001              8.277      page-faults' >in
	fails 1 "in:1: cannot tell the locale.*'8.277'.*--decimal-comma" perfstat2tsv in
	table --decimal-comma <in | cut -f 7 | is 8277
	table --decimal-point <in | cut -f 7 | is 8.277
	tr . , <in | sed 's/,/./' | table | cut -f 7 | is 8277
	fails 2 'not both' perfstat2tsv --decimal-comma --decimal-point
}

@test "the decimal point of one run says nothing of another" {
	lines '     1.000000001              8.277      page-faults' >dots
	lines '     0.500000001               1.50 msec task-clock' '     1.500000001               1.50 msec task-clock' >points
	cat points dots | fails 1 'cannot tell the locale' perfstat2tsv
	cat dots points | fails 1 'cannot tell the locale' perfstat2tsv
	sed 's/1\.50 /1,50 /' points | cat - dots | table -m page | cut -f 1,7 | is '2|8277'
	report '             8.277      page-faults' | sed 's/2\.0/2,0/' | cat dots - | table | cut -f 1,7 |
		is '1|8277' '1|2.000000000'
}

@test "runs are told apart, and counted across inputs" {
	lines '1,,cycles,9,100.00' '2,,faults,9,100.00' '3,,cycles,9,100.00' '$ perf stat -x, a' '4,,cs,9,100.00' >totals
	lines '1.000000001,5,,cs,9,100.00' '2.000000001,6,,cs,9,100.00' '1.000000002,7,,cs,9,100.00' >intervals
	table totals intervals | cut -f 2,8 | is '1|1' '1|2' '2|3' '3|4' '4|5' '4|6' '5|7'
	lines '1,,a,9,50.00' '2,,cycles,9,50.00' '3,,cycles,9,50.00' '4,,a,9,50.00' | table | cut -f 1 | is 1 1 1 2
}

@test "runs shorter than an interval are told apart by their headers" {
	printf '#           time             counts unit events\n     0.%s00000001                  5      cs\n' 3 4 |
		table | cut -f 1 | is 1 2
}

@test "totals after intervals are a summary only if they add up" {
	lines '1.000000001,1.25,Joules,power/energy-pkg/,9,100.00' '2.000000001,2.50,Joules,power/energy-pkg/,9,100.00' >in
	lines '3.76,Joules,power/energy-pkg/,9,100.00' | cat in - | table | cut -f 1,7 | is '1|1.25' '1|2.50'
	lines '3.90,Joules,power/energy-pkg/,9,100.00' | cat in - | table | cut -f 1,7 | is '1|1.25' '1|2.50' '2|3.90'
	lines 'summary,3.75,Joules,power/energy-pkg/,9,100.00' | table | cut -f 1,2,7 | is '1||3.75'
}

@test "what a program prints is not taken for a count" {
	lines '1000 cycles' '3 threads started' '1,2,three' '12,file.txt' '12.5 Joules' '0.123456789 iteration done' \
		'{"event" : "start"}' '4,5,6,7,8.25' >noise
	fails 1 'no counters of perf stat' perfstat2tsv noise
	cat noise "$EXAMPLES/perf/stat.txt" noise | table | diff - <(table <"$EXAMPLES/perf/stat.txt")
	lines " Performance counter stats for 'sh -c a" '5 b' "':" '' '   7  cycles' '1.5 seconds time elapsed' |
		table | cut -f 7 | is 7 1.5
}

# shellcheck disable=SC2016 # the $ is sed's
@test "a margin, CRLF and a byte order mark make no difference" {
	for file in stat.txt intervals.csv; do
		table <"$EXAMPLES/perf/$file" >clean
		for edit in 's/^/> > /' 's/^/2026-03-03T09:12:44.51Z /' 's/^/0: /' '$s/^/^C/' 's/$/\r/' '1s/^/\xef\xbb\xbf/' G '/^$/d'; do
			sed "$edit" "$EXAMPLES/perf/$file" | table | diff clean -
		done
	done
}

@test "a margin of digits takes none from a later count" {
	{ report '   7  cycles' | sed 's/^/12 /' && lines '893.33,Joules,power/energy-pkg/,20,100.00'; } |
		table | cut -f 7 | is 7 2.000000000 893.33
}

@test "lines picked out of reports are read" {
	cat "$EXAMPLES/perf/stat.txt"{,} | grep -E 'pkg|elapsed' | table | cut -f 1,7 |
		is '1|2416.52' '1|10.204418302' '2|2416.52' '2|10.204418302'
}

@test "a count with other output mixed into it is an error" {
	lines 'done893.33,Joules,power/energy-pkg/,20,100.00,,' | fails 1 'stdin:1: cannot read.*-o' perfstat2tsv
	lines '1.000000001,5,,cs,9,100.00' '2.000000001,6,step 7' '3.000000001,5,,cs,9,100.00' | fails 1 'stdin:2: cannot read' perfstat2tsv
	report '     12,34,5      cycles' | fails 1 'stdin:4: cannot read' perfstat2tsv
	lines '{"counter-value" : "1.0step 7' | fails 1 'stdin:1: cannot read' perfstat2tsv
}

@test "a count that was edited is an error, not a missing row" {
	for line in 'S0,1,NaN,Joules,power/energy-pkg/,20,100.00' ',Joules,power/energy-pkg/,20,100.00' \
		'5;;cycles;1.000.000;100,00' '8.277;;cycles;9;100,00'; do
		lines '1,,cs,9,100.00' "$line" | fails 1 'stdin:2: cannot read' perfstat2tsv
	done
	tr '\n' '\r' <"$EXAMPLES/perf/intervals.csv" | fails 1 'carriage return alone' perfstat2tsv
}

@test "a report with no footer is cut" {
	head -n 6 "$EXAMPLES/perf/stat.txt" >short
	fails 1 'from line 3 has no footer.*--allow-truncated' perfstat2tsv short
	cat short "$EXAMPLES/perf/stat.txt" >both
	fails 1 'both:9: the report from line 3' perfstat2tsv both
	warns 'no footer' perfstat2tsv --allow-truncated -m pkg both | cut -f 2,8 | is 'run|value' '1|2416.52' '2|2416.52'
}

@test "a line cut at any byte gives its whole row or an error" {
	lines '1.000000001,S0,2,15.31,Joules,power/energy-ram/,1001188140,100.00,,' >csv
	lines '{"interval" : 1.000000001, "counter-value" : "15.310000", "event" : "a", "pcnt-running" : 100.00}' >json
	for form in csv json; do
		sed 's/1\.0/2.0/' $form | cat $form - >whole
		table <whole >expected
		for ((size = $(wc -c <$form) + 1; size < $(wc -c <whole); size++)); do
			if head -c $size whole | perfstat2tsv >out 2>err; then
				sed 1d out | diff expected -
			else
				grep -q 'in the middle of the line.*--allow-truncated' err
			fi
		done
	done
}

@test "input of another kind, and empty input, are errors" {
	fails 1 'no counters' perfstat2tsv "$EXAMPLES/gem5/stats.txt"
	fails 1 'no counters' perfstat2tsv /dev/null
	perfstat2tsv "$EXAMPLES/perf/intervals.csv" >own.tsv
	fails 1 'no counters|cannot read' perfstat2tsv own.tsv
}

@test "rows are written while perf still runs" {
	mkfifo log
	perfstat2tsv <log >out &
	exec 5>log
	lines '1.000000001,5,,cs,9,100.00' >&5
	for _ in {1..200}; do [[ -s out ]] || sleep 0.05; done
	sed 1d out >early
	exec 5>&-
	wait $!
	is '1|1.000000001||100.00||cs|5|' <early
}

@test "through tsvenergy, a decimal comma under -x, loses no joule" {
	lines '1.000000000,893,33,Joules,power/energy-pkg/,2000000000,100,00,,' \
		'1.000000000,6,67,Joules,power/energy-ram/,2000000000,100,00,,' | perfstat2tsv | tsvenergy |
		cut -f 2,3,10 | awk 'NR == 2 { print $1 + 0, $2 + 0, $3 + 0 }' | is '1 900 900'
}

@test "a name may start with a digit, and hold the separator" {
	lines '5,,faults,500,100.00,,' '1234,,9p:9p_client_req,500,100.00,,' '6,,cs,500,100.00,,' | table | cut -f 1,6,7 |
		is '1|faults|5' '1|9p:9p_client_req|1234' '1|cs|6'
	lines '7,,msr/tsc,percore/,500,100.00,,' '8,,mem:0x10/8,/jobs,500,100.00,,' '9,,cs,4711,500,100.00,,' '1,,42,500,100.00,,' |
		table | cut -f 3,6,7 | is '|msr/tsc,percore/|7' '/jobs|mem:0x10/8|8' '4711|cs|9' '|42|1'
	lines '7::cycles:u:500:100.00::' '8::cycles:u:jobs:500:100.00::' '9::9p:9p_req:k:/a:500:100.00::' | table | cut -f 3,6 |
		is '|cycles:u' 'jobs|cycles:u' '/a|9p:9p_req:k'
	report '             1,234      9p:9p_client_req' | table -m 9p | cut -f 6,7 | is '9p:9p_client_req|1234'
}

@test "a thread's name may hold anything, also in a first line and before a further metric" {
	report ' Thread-1 (work)-5666  1,000 cycles' '         a, b #2-7                      2      cycles  # 0.5 GHz' \
		'         a, b #2-7                                     # 0.1 more (50.00%)' | table -m cycles | cut -f 3,4,7 |
		is 'Thread-1 (work)-5666||1000' 'a, b #2-7|50.00|2'
	lines '5,6-7,1,,cs,9,100.00,,' '5,6-7,,,,0.1,more' '5,6-7,2,,faults,9,100.00,,' | table | cut -f 1,3,7 | is '1|5,6-7|1' '1|5,6-7|2'
}

@test "an event that was listed twice is summed once" {
	for time in {1,2}.000000000; do
		lines "$time",CPU{0,1},{'5,,cycles','7,,inst_retired.any','6,,cycles','8,,inst_retired.any','4,,cycles'},1000,100.00
	done | quietly perfstat2tsv | tsvagg -g metric -a n=sum:value | LC_ALL=C sort |
		is 'cycles|20' 'cycles#2|24' 'cycles#3|16' 'inst_retired.any|28' 'inst_retired.any#2|32' 'metric|n'
	for _ in 1 2; do report ' 5 cycles' ' 6 cycles'; done | table -m cycles | cut -f 1,6,7 |
		is {1,2}'|cycles'{'|5','#2|6'}
	lines {1,2}.000000000,5,Joules,power/energy-pkg/,1000,100.00{,} | sed 's/,5,/,5.00,/' | perfstat2tsv |
		quietly tsvenergy | tsvcalc 'j=round(energy_j)' --keep j | is j 10
}

@test "the units of an unmerged uncore event keep their one name" {
	report ' '{5,6}' unc_m_cas_count.rd' ' '{1,2}' reads' | table -m 'unc|reads' | cut -f 6 |
		is unc_m_cas_count.rd{,} reads{,}
}

@test "an event that is in two groups splits no run" {
	runs() {
		local event
		for event; do echo "5,,${event%@*},${event#*@},100.00,,"; done | table | cut -f 1 | paste -sd ' '
	}
	runs {a,b,a,c}@5000 {a,b,a,c}@5000 {a,b,a,c}@7000 | is '1 1 1 1 2 2 2 2 3 3 3 3'
	runs {a,b,a,b,c}@5000 | is '1 1 1 1 1'
	runs {a,b,a}@5000 | is '1 1 1'
	runs {a,b,c,b}@5000 | is '1 1 1 1'
	runs {a,b}@5000 {a,c}@5100 | is '1 1 2 2'
	lines 5,,{a,b,a,c}',1000,50.00,,' | table | cut -f 1 | is 1 1 1 1
	lines 'CPU'{0,1}',5,,'{a,b}',9000000,100.00' 'CPU'{0,1}',5,,'{a,c}',9000100,100.00' |
		warns 'taken to be of the same run' perfstat2tsv | cut -f 1 | uniq | is run 1
}

@test "--interval-clear splits no run" {
	header='#           time             counts unit events'
	for times in '0.057000000 0.115000000 0.120000000' '1.001043112 1.500000000'; do
		for time in $times; do lines "$header" "     $time                  5      cs"; done | table | cut -f 1 | uniq | is 1
	done
	lines $'\e[H\e[2J' "$header" '     0.310000000                  5      cs' "$header" '     0.410000000                  5      cs' |
		table | cut -f 1 | is 1 1
	lines "$header" 0.310000000,5,,cs,9,100.00 "$header" 0.410000000,5,,cs,9,100.00 | table | cut -f 1 | is 1 1
}

@test "lines of one shape each give their own digits, in their own run's locale" {
	for i in 1 2 3; do
		lines "$i.000000001,CPU$i,${i}0,,r0$i,9,5$i.00" "$i.000000001,CPU$i,${i}0,,a\\$i,9,5$i.00" "$i.000000001,$i,,cs,/j$i,9,50.00"
	done | table | sed 1,6d | is '1|3.000000001|CPU3|53.00||r03|30|' '1|3.000000001|CPU3|53.00||a\\3|30|' '1|3.000000001|/j3|50.00||cs|3|'
	for i in 1 2 3; do echo "{\"interval\" : $i.000000001, \"cpu\" : \"$i\", \"counter-value\" : \"$i\", \"event\" : \"cs\"}"; done |
		table | cut -f 3,7 | is 'CPU1|1' 'CPU2|2' 'CPU3|3'
	lines {1,2}'.000000001;5;;cs;99;50.00' '3.000000001;5;;cs;9;100.00' | table | cut -f 4 | is 50.00 50.00 100.00
	for mark in . ','; do
		lines "     1.000000001               1${mark}50 msec task-clock" '     '{2,3,4}'.000000001              8.277      page-faults'
	done | table -m page | cut -f 1,7 | uniq | is '1|8.277' '2|8277'
}

@test "a log of more shapes than are kept, and of very long lines, loses no row" {
	awk 'BEGIN {
		for (long = "x"; length(long) < 1000;) long = long long
		for (time = 1; time <= 3; time++)
			for (i = 0; i < 9000; i++) {
				name = sprintf("%c%c%c%s", 97 + i % 26, 97 + i / 26 % 26, 97 + i / 676, i % 1000 ? "" : long)
				print time ".000000001," i ",,e." name ",9,100.00" >"log"
				print "e." name "\t" i
			}
	}' >expected
	table <log | cut -f 6,7 | cmp expected -
}

@test "a run that a signal ended is warned of" {
	for message in './solver: Segmentation fault' 'solver: Aborted' 'srun: error: n1: task 0: Bus error (core dumped)'; do
		{ echo "$message" && report '   7  cycles'; } | warns 'stdin:1: a signal ended' perfstat2tsv -m cycles | cut -f 7 | is value 7
	done
	{ echo 'Killed 3 bugs' && report '   7  cycles'; } | table >/dev/null
}

@test "each rank's lines are read apart" {
	paste -d '\n' <(report '   7  cycles' | sed 's/^/1: /') <(report '   8  cycles' '   9  cs' | sed 's/^/0: /; s/2\.0/3.0/') |
		sed '6a 2: 500 iterations' >log
	table --ranks <log | cut -f 1,2,7,8 |
		is '1|0|cycles|8' '1|0|cs|9' '1|0|elapsed|3.000000000' '2|1|cycles|7' '2|1|elapsed|2.000000000'
	lines '0: 1234,,cycles,500,100.00,,' '1: 5,,cycles,500,100.00,,' '0: 6,,cs,500,100.00,,' | table | cut -f 1,7 |
		is '1|1234' '1|6' '2|5'
}

@test "a program's line inside a report is no count, and hides none" {
	report '500 iterations' '                 7      my.event' '  12 steps' |
		warns "stdin:4: left out '500 iterations'" perfstat2tsv | cut -f 6 | is metric my.event elapsed
	report 'done              7      cycles' | fails 1 'stdin:4: cannot read' perfstat2tsv
}

@test "--command and --repeats come from the title" {
	{
		report '   7  cycles' | sed "s/'solver':/'sh -c echo 'a' (2 runs)' (5 runs):/"
		lines '8,,cycles,9,100.00'
		report '   9  cycles' | sed "s/'solver'/process id '12'/"
		report '   6  cycles' | sed "s/'solver'/'a\n b'/"
	} | quietly perfstat2tsv --command --repeats -m cycles | cut -f 1-3,9 |
		is 'run|command|repeats|value' "1|sh -c echo 'a' (2 runs)|5|7" '2|||8' "3|process id '12'||9" '4|a\n b||6'
	for name in a b; do report '   7.50 Joules power/energy-pkg/' | sed "s/solver/$name/"; done | perfstat2tsv --command --repeats >rows
	quietly tsvenergy rows | cut -f 1-4 | is 'run|command|seconds|energy_j' '1|a|2|7.5' '2|b|2|7.5'
	quietly tsvenergy --total rows | cut -f 1,2 | is 'seconds|energy_j' '4|15'
}

@test "--repeats gives tsvdiff the count of runs, and with it the spread" {
	# Each mean has a standard error of 1, so the difference has 2.306 * sqrt(2) to either side.
	report '   100  cycles  ( +- 1.00% )' | sed "s/':/' (5 runs):/" | perfstat2tsv --repeats -m cycles >base
	report '   125  cycles  ( +- 0.80% )' | sed "s/':/' (5 runs):/" | perfstat2tsv --repeats -m cycles >new
	tsvdiff -k metric base new | tsvcalc --replace 'low=round(low,2)' 'high=round(high,2)' --keep low,high,new_count |
		is 'low|high|new_count' '21.74|28.26|5'
}

@test "a last interval that lacks counts is warned of" {
	head -n -1 "$EXAMPLES/perf/intervals.csv" | warns 'last interval has 3 of 4 counts' perfstat2tsv >/dev/null
	lines 1.000000001,{a-1,b-2},5,,cs,9,100.00 2.000000001,a-1,5,,cs,9,100.00 | table | wc -l | is 3
}

@test "a hole is an error inside perf's output, and a warning in the job's own" {
	{ printf 'step\0\0\n' && cat "$EXAMPLES/perf/stat.txt" && printf 'end\n\0\0\n'; } | warns NUL perfstat2tsv | wc -l | is 7
	sed 's/cycles/cyc\x00\x00/' "$EXAMPLES/perf/stat.txt" | fails 1 NUL perfstat2tsv
	sed '7s/S0/\x00\x00/' "$EXAMPLES/perf/intervals.csv" | fails 1 NUL perfstat2tsv
}
