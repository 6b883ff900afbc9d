#!/usr/bin/env bats
load ../helpers

REGIONS=$EXAMPLES/likwid/regions.txt ENERGY=$EXAMPLES/likwid/energy.txt TIMELINE=$EXAMPLES/likwid/timeline.txt

# table [OPTION]... <INPUT: the rows, without their header.
table() {
	quietly likwid2tsv "$@" | sed 1d
}

lines() {
	printf '%s\n' "$@"
}

# ruled HEAD ROW...: a table, whose cells need not line up.
ruled() {
	lines +---+ "|$1|" +---+
	printf '|%s|\n' "${@:2}"
	lines +---+ ''
}

# figures FIELDS [OPTION]... <INPUT: those columns of tsvenergy's rows.
figures() {
	likwid2tsv | quietly tsvenergy "${@:2}" | sed 1d | cut -f "$1"
}

@test "a region gives its runtime, calls, events and metrics for each thread" {
	quietly likwid2tsv <"$REGIONS" | grep -v -e CPU0 -e assemble | is \
		'run|region|group|time|place|kind|metric|value|unit' \
		'1|solve|FLOPS_DP||CPU1|info|RDTSC Runtime|2.000000|s' '1|solve|FLOPS_DP||CPU1|info|call count|40|' \
		'1|solve|FLOPS_DP||CPU1|event|INSTR_RETIRED_ANY|14000000000|' \
		'1|solve|FLOPS_DP||CPU1|event|FP_ARITH_INST_RETIRED_SCALAR_DOUBLE|7000000000|' \
		'1|solve|FLOPS_DP||CPU1|metric|Runtime (RDTSC)|2|s' '1|solve|FLOPS_DP||CPU1|metric|DP|3500|MFLOP/s'
}

@test "STAT tables come only with --summaries" {
	table -m '^Energy$' <"$ENERGY" | cut -f 5,8 | is 'CPU0|900.5000' 'CPU1|0' 'CPU64|839.5000' 'CPU65|0'
	table -m '^Energy$' --summaries <"$ENERGY" | grep summary | cut -f 5,8,9 |
		is 'Sum|1740|J' 'Min|0|J' 'Max|900.5000|J' 'Avg|435|J'
}

@test "names that would be alike keep their counter or unit, and a bar or comma stays in a name" {
	{
		ruled 'Event|Counter|Core 3' 'CAS|MBOX0C0|1' 'CAS|MBOX1C0|2' 'INS|FIXC0|3'
		ruled 'Metric|Core 3' 'L3|MEM evict [GBytes]|4' 'DP [MFLOP/s]|5' 'DP [%]|6' 'SP MFLOP/s|7' 'x|8' 'x|9'
	} | table | cut -f 7- | tr '|' ! | is 'CAS:MBOX0C0|1|' 'CAS:MBOX1C0|2|' 'INS|3|' 'L3!MEM evict|4|GBytes' \
		'DP [MFLOP/s]|5|MFLOP/s' 'DP [%]|6|%' 'SP MFLOP/s|7|MFLOP/s' 'x|8|' 'x #6|9|'
	lines 'TABLE,Region a,b,Group 1 Metric,X:PMC0,Y:PMC1,1,,' 'Metric,GPU 0,' 'hit,miss [%],5,' | table |
		is '1|a,b|X:PMC0,Y:PMC1||GPU0|metric|hit,miss|5|%'
}

@test "a dash or nan is missing, and so are the metrics over it" {
	{ ruled 'Event|Counter|Core 3' 'A|PMC0|-' 'B|PMC1|-nan' && ruled 'Metric|Core 3' 'CPI|inf' 'r|1.5e-05'; } |
		quietly likwid2tsv | cut -f 8 | is value '' '' '' ''
	ruled 'Metric|Core 3' 'CPI|inf' 'r|nan' | quietly likwid2tsv | cut -f 8 | is value inf ''
	ruled 'Metric|Core 3' 'CPI|1,5' | fails 1 "stdin:4: '1,5' in the row 'CPI'" likwid2tsv
	ruled 'Metric|Core 3' 'CPI|1|2' | fails 1 'the row has 3 cells, and its table 2' likwid2tsv
	ruled 'Metric|Core 3|Core 4' 'CPI|1' | fails 1 'the row has 2 cells' likwid2tsv
}

@test "only the metrics that may rest on a missing event are empty, and only on its thread" {
	{
		ruled 'Event|Counter|Core 0|Core 1|Core 2|Core 3' 'INSTR|FIXC0|-|1|1|1' 'FP|PMC0|1|-|1|1' 'RD|MBOX0C0|1|1|-|1' 'RD|MBOX1C0|1|1|-|-'
		ruled 'Metric|Core 0|Core 1|Core 2|Core 3' 'Clock [MHz]|9|9|9|9' 'CPI|inf|2|2|2' 'DP [MFLOP/s]|3|3|3|3' \
			'Memory bandwidth [MBytes/s]|4|4|0|4' 'Operational intensity|5|5|inf|5'
		ruled 'Metric|Sum|Min' 'Clock [MHz] STAT|36|9' 'DP [MFLOP/s] STAT|12|3'
	} >in
	table -m '^[A-Z][a-z]|CPI|DP' <in | cut -f 8 | paste - - - - | is '9|9|9|9' '|2|2|2' '3||3|3' '4|4||4' '|||5'
	table --summaries <in | grep Sum | cut -f 7,8 | is 'Clock|36' 'DP|'
	cat in "$REGIONS" | table -m '^DP$' | tail -n 4 | cut -f 8 | is 2000 1500 4000 3500
}

@test "a run's CPUs and GPUs are one run, and a remark may follow a unit" {
	for place in 'HWThread 0' 'GPU 0' 'HWThread 0'; do
		{ echo "Group 1: ${place% *}" && ruled "Metric|$place" 'DP [MFLOP/s] (SSE assumed)|5' 'Port [0-3]|6'; } >>text
		lines "TABLE,Group 1 Raw,${place% *},1" "Event,Counter,$place" 'Runtime (RDTSC) [s],TSC,1' >>csv
	done
	table <text | sed -n 1,2p | cut -f 7- | is 'DP (SSE assumed)|5|MFLOP/s' 'Port [0-3]|6|'
	for form in text csv; do table <$form | cut -f 1,3,5 | uniq | is '1|HWThread|CPU0' '1|GPU|GPU0' '2|HWThread|CPU0'; done
}

@test "blanks part the names of a timeline that was written with -o" {
	lines '# HWThreads 4' '# GID MetricsCount CpuCount Total runtime [s] Runtime (RDTSC) [s] CPI L2 miss rate L2 miss ratio' \
		'# GID EventCount CpuCount Total runtime [s] INS CYC' '1 4 1 1.5 1 2 3 4' '2 2 1 2.5 5 6' >in
	table <in | cut -f 7- | is 'Runtime (RDTSC)|1|s' 'CPI|2|' 'L2 miss rate|3|' 'L2 miss ratio|4|' 'INS|5|' 'CYC|6|'
	sed 's/rate L2/share of/' in | warns 'only numbered' likwid2tsv | sed -n 5p | cut -f 7,8 | is 'metric4|4'
}

@test "endless NULs are refused" {
	fails 1 'limit of 16 MiB' likwid2tsv </dev/zero
}

@test "a run begins where a block comes again, or at a banner that is not a block's own" {
	cat "$REGIONS" "$ENERGY" "$REGIONS" | table | cut -f 1-3 | uniq |
		is '1|assemble|FLOPS_DP' '1|solve|FLOPS_DP' '2||ENERGY' '3|assemble|FLOPS_DP' '3|solve|FLOPS_DP'
	sed 1,5d "$REGIONS" | cat "$REGIONS" - <(sed 1,5d "$ENERGY") | table | cut -f 1 | uniq | is 1 2 3
	sed 's/\(assemble\|solve\),/other \1,/' "$REGIONS" | cat "$REGIONS" - | table | cut -f 1 | uniq | is 1 2
	{ sed '6,7d; /^Region solve/,$d' "$REGIONS" && sed -n '1,5p; /^Region solve/,$p' "$REGIONS"; } |
		table | cut -f 1,2 | uniq | is '1|assemble' '1|solve'
	{ ruled 'Metric|Core 3' 'CPI|1' && ruled 'Metric|Core 3' 'CPI|2'; } | table | cut -f 1,8 | is '1|1' '2|2'
}

@test "two lists of events stay apart" {
	for number in 1 2; do
		echo "Group $number: Custom"
		ruled 'Event|Counter|Core 0' "Runtime (RDTSC) [s]|TSC|$number"
	done | table | cut -f 1,3,8 | is '1|Custom|1' '1|Custom 2|2'
}

@test "likwid-mpirun's blocks and places are read, also in the CSV of 2019" {
	{ lines 'Region: a b' 'Group: 1' && ruled 'Event|Counter|n1:0:4' 'R|TSC|7'; } >text
	lines 'Region,a b,' 'Group,1,' Event,Counter,n1:0:4 R,TSC,7 >csv
	for form in text csv; do table <$form | is '1|a b|1||n1:0:4|event|R|7|'; done
}

@test "a program's own tables and numbers are not likwid's" {
	{ lines 'Group: 3' '1 2 1 0.5 3 4' 'Metric,Value' 'a,1' && ruled 'Metric|Value' 'speed|3'; } >noise
	fails 1 'no table or timeline' likwid2tsv noise
	sed '6r noise' "$REGIONS" | table | diff - <(table <"$REGIONS")
	sed '/INSTR.*FIXC0/a slurmstepd: a remark' "$REGIONS" | table | diff - <(table <"$REGIONS")
	sed '/INSTR.*FIXC0/s/^/done/' "$REGIONS" | fails 1 'other output is mixed into the row' likwid2tsv
}

@test "a table whose head is damaged is an error, and is not passed over" {
	for edit in '9s/^/done/' '9s/Counter/Count/' '/Metric.*HWThread/s/Metric/Met/'; do
		sed "$edit" "$ENERGY" | fails 1 'as the head of a table' likwid2tsv
	done
	sed '9s/Counter/\x00/' "$ENERGY" | fails 1 NUL likwid2tsv
	ruled 'Task|Core 3' 'a|1' | cat "$ENERGY" - | table | diff - <(table <"$ENERGY")
}

@test "a timeline gives each metric of each thread, in the order of its headers" {
	lines '# HWThreads: 8|2' '# GID|MetricsCount|CpuCount|Total runtime [s]|CPI|L3|MEM evict [GBytes]' \
		'# GID|EventCount|CpuCount|Total runtime [s]|INS' '1 2 2 0.5 1 2 3 -' 'step 12,1,2,1.0,5,6' >log
	table <log | cut -f 3- | tr '|' ! | is '1|0.5|CPU8|metric|CPI|1|' '1|0.5|CPU2|metric|CPI|2|' \
		'1|0.5|CPU8|metric|L3!MEM evict|3|GBytes' '1|0.5|CPU2|metric|L3!MEM evict||GBytes' \
		'2|1.0|CPU8|event|INS|5|' '2|1.0|CPU2|event|INS|6|'
	echo '2 1 2 0.7 8 9' | cat log - log | table | cut -f 1 | uniq | is 1 2 3
	echo '2 1 2 1.0 8 9' | cat log - | table | cut -f 1 | uniq | is 1 2
	echo '1 2 2 1.5 1 2 3' | cat log - | fails 1 'stdin:6: .* 3 values, not 4' likwid2tsv
	echo '1 1 2 1.5000001 1 2' | cat log - | fails 1 'no group 1 with 1 metrics' likwid2tsv
}

@test "a timeline's headers or rows alone say how to join them" {
	grep -v '^1 ' "$TIMELINE" >out
	grep '^1 ' "$TIMELINE" >err
	fails 1 'cat OUT ERR' likwid2tsv out
	warns 'no headers.*cat OUT ERR' likwid2tsv -m 2 <err | sed -n 2,3p | cut -f 5,7,8 |
		is 'thread1|metric2|80.5' 'thread2|metric2|0.0'
	cat out err | table | diff - <(table <"$TIMELINE")
}

@test "each rank's lines are read apart" {
	paste -d '\n' <(sed 's/^/1: /' "$ENERGY") <(sed 's/^/0: /' "$REGIONS") >log
	table --ranks <log | cut -f 1,2,4 | uniq | is '1|0|FLOPS_DP' '2|1|ENERGY'
	table <log | diff - <(cat "$REGIONS" "$ENERGY" | table)
}

@test "a table that is cut is an error, and output that stops between tables a warning" {
	sed '/PWR_PKG_ENERGY/q' "$ENERGY" >short
	fails 1 'ends inside the table from line 9.*--allow-truncated' likwid2tsv short
	warns 'ends inside' likwid2tsv --allow-truncated <short | cut -f 7 | uniq | is metric PWR_PKG_ENERGY
	cat short "$ENERGY" | fails 1 'other text interrupts the table' likwid2tsv
	cat short "$ENERGY" | warns interrupts likwid2tsv --allow-truncated -m PKG | cut -f 1 | uniq | is run 1 2
	sed '/^$/q' "$ENERGY" | warns 'no table of metrics follows' likwid2tsv | wc -l | is 9
	head -n 5 "$ENERGY" | cat - "$ENERGY" | warns 'stdin:4: likwid started here but printed no results' likwid2tsv >/dev/null
	lines 'TABLE,Group 1 Metric,L3,2' 'Metric,Core 0' a,1 >csv
	fails 1 'ends inside the table' likwid2tsv csv
	printf b,12 | cat csv - | fails 1 'ends inside the table' likwid2tsv
	head -n 1 csv | cat "$ENERGY" - | fails 1 'where a table should follow' likwid2tsv
}

@test "tsvenergy counts each socket once, with or without the summaries" {
	figures 1-6,12 <"$ENERGY" | is '1||ENERGY|10|2000|1740|200'
	likwid2tsv --summaries <"$ENERGY" | quietly tsvenergy --by place | cut -f 1,3 | is 'place|energy_j' 'CPU0|1040.5' 'CPU1|' 'CPU64|959.5' 'CPU65|'
	cat "$REGIONS" "$ENERGY" | figures 1,3 | is '2|ENERGY'
	cat "$ENERGY" "$ENERGY" | figures 1,2 --total | is '20|4000'
	quietly energy-report "$ENERGY" | grep -E '^mean power +200.0 W'
}

@test "tsvenergy takes a region's time from the thread that read the meter, and adds nodes" {
	for region in outer inner; do
		lines "Region: $region" 'Group: 1'
		ruled 'Metric|n1:0:0|n1:1:1|n2:2:0' 'Runtime (RDTSC) [s]|2|3|1' 'Energy PKG [J]|100|0|60'
	done >log
	figures 2,4,5 <log | is 'outer|2|160' 'inner|2|160'
	likwid2tsv <log | warns 'regions were added up' tsvenergy --total | cut -f 2 | is energy_j 320
}

@test "a region's runtime is printed twice, and counts once" {
	{
		echo 'Region solve, Group 1: ENERGY'
		ruled 'Region Info|HWThread 0' 'RDTSC Runtime [s]|2.000001' 'call count|1'
		ruled 'Event|Counter|HWThread 0' 'PWR_PKG_ENERGY|PWR0|100'
		ruled 'Metric|HWThread 0' 'Runtime (RDTSC) [s]|2' 'Energy [J]|100'
	} | figures 4,5 | is '2.000001|100'
}

@test "tsvenergy warns where ranks may have read one socket" {
	for rank in 0 1; do ruled "Metric|Core $rank" 'Energy [J]|100' | sed "s/^/$rank: /"; done | likwid2tsv --ranks >rows
	warns 'taken for a socket of its own' tsvenergy --total rows >/dev/null
	warns 'one node was assumed' tsvenergy --total --sockets 0-1 rows | cut -f 2 | is energy_j 100
}

@test "tsvenergy reads a timeline, and a group that takes turns counts only its own time" {
	figures 4,5,13 <"$TIMELINE" | is '3|266.75|95.25'
	lines '# Cores: 0' '# GID|MetricsCount|CpuCount|Total runtime [s]|'{'Runtime (RDTSC) [s]|Energy [J]',CPI} \
		'1 2 1 1.0 1 50' '2 1 1 2.0 0.7' '1 2 1 3.0 1 70' | figures 4,5,12,13 | is '2|120|60|'
}

@test "corpus: each number in a table of threads gives one row, and they add up to likwid's own sums" {
	needs_corpus
	for file in "$CORPUS"/likwid/*ascii*; do
		echo "$file"
		likwid2tsv --summaries <"$file" 2>/dev/null >rows
		gzip -dcf "$file" | awk -F '|' '/^\| / && !/ STAT / { for (i = 3; i < NF; i++) n += $i ~ /^ *([0-9][0-9.e+-]*|-|inf) *$/ }
			END { print n }' | is "$(grep -cvP '\t(summary|kind)\t' rows)"
		awk -F '\t' '{ key = $1 FS $2 FS $3 FS $7 } $6 != "summary" { sum[key] += $8 }
			$5 == "Sum" && (sum[key] - $8) ^ 2 > (0.001 + $8 / 1e6) ^ 2 { print; bad = 1 } END { exit bad }' rows
	done
}

@test "corpus: CSV, timelines and energy" {
	needs_corpus
	cd "$CORPUS/likwid"
	table -m '^DP$' <hwthread-csv.csv | is '1||FLOPS_DP||CPU0|metric|DP|67628.4780|MFLOP/s'
	table <core-ascii-dash-inf.txt | grep -P '\tmetric\t' | head -n 5 | cut -f 8 | is 82.2160 131.4360 3230.7059 '' ''
	table <core-csv-markers.txt | cut -f 1,2 | uniq -c | awk '{ print $1, $2 }' | is '17 1' '17 1' '17 1' '17 1'
	cat timeline-space.std{out,err}.txt | table -m '^CPI$' | sed -n 3p | cut -f 4,8 | is '1.5010706238351|9.0063189683036'
	table -m '^Energy PKG' <timeline-comma-128threads.txt.gz | awk '$(NF - 1) > 0' | head -n 2 | cut -f 5,8 |
		is 'CPU0|6.8629302978516' 'CPU32|6.3111877441406'
	figures 3-5,8 <hwthread-ascii-2groups.txt | is 'ENERGY|2.0002|25.5107|3.5394'
	figures 2,4,6,7 <mpirun-ascii-20ranks.txt.gz | sed -n 1p | is 'vmult_Trilinos|0.4583|60.7679|7.9185'
}
