#!/usr/bin/env bats
load ../helpers

TEXT=$EXAMPLES/gpu/ncu-before.txt
RAW=$EXAMPLES/gpu/ncu-raw.csv

# details 'NAME|UNIT|VALUE'...: the CSV of one launch.
details() {
	echo '"ID","Process ID","Kernel Name","Block Size","Grid Size","Section Name","Metric Name","Metric Unit","Metric Value","Rule Name"'
	printf '"0","9","k(int, int)","(32, 1, 1)","(8, 4, 1)","S","%s",\n' "$@" | sed 's/|/","/g'
}

@test "text gives each metric in its base unit" {
	quietly ncu2tsv <"$TEXT" | sed -n '1p;6,9p' | cut -f 1-3,5- | is 'run|launch|kernel|metric|value|unit' \
		'1|1|pack_halo|SM Frequency|1100000000|Hz' '1|1|pack_halo|Elapsed Cycles|7040|cycle' \
		'1|1|pack_halo|Memory Throughput|8.15|%' '1|1|pack_halo|Duration|0.0000064|s'
	ncu2tsv --gpu <"$TEXT" | sed -n 2p | is '1|4101|0|7|kernel|stencil<double, 7>||0.00124|1||512x64x1|128x2x1'
}

@test "old and new units are scaled, the divisor too" {
	details 'a|usecond|1.50' 'b|cycle/usecond|2' 'c|Kbyte/block|8.19' 'd|sector/ns|3' 'e|Gbyte/second|1' 'Memory [%]|%|5' |
		ncu2tsv | cut -f 5- | sed 1d | is 'a|0.0000015|s' 'b|2000000|Hz' 'c|8190|B/block' 'd|3000000000|sector/s' \
		'e|1000000000|B/s' 'Memory Throughput|5|%'
}

@test "digits follow any locale, and the file decides what 3.820 is" {
	values() { details "a||$1" "b||$2" "c||$3" | ncu2tsv | cut -f 6 | sed 1d; }
	values 3,820 1,723,903.50 783.00 | is 3820 1723903.5 783
	values 3.820 1.723.903,50 783,00 | is 3820 1723903.5 783
	values '3 820' 1,72,39,03,714 0.125 | is 3820 1723903714 0.125
	values 3.820 1.25 -1,000 | is 3.82 1.25 -1000
	details 'a|ns|1,23,4' | fails 1 "'1,23,4' of 'a' is not a number" ncu2tsv
}

@test "text, instances, advice, other tables and repeats are no numbers" {
	{ details 'mode||CachePreferNone' 'n||288 (144; 144)' 'n||288 (144; 144)' 'n||7' &&
		printf '"0","9","k(int, int)","(32, 1, 1)","(8, 4, 1)","Rule","","","","two\nlines"\n' &&
		printf '%s\n' '"GPU ID","GPU Name"' '"0","A100"'; } >a.csv
	quietly ncu2tsv <a.csv | cut -f 5,6 | is 'metric|value' 'n|288' 'n #3|7'
	ncu2tsv --text-values -m mode <a.csv | cut -f 6 | is value CachePreferNone
}

@test "a failed launch has no seconds, and one without a duration is refused" {
	details 'Duration|nsecond|(!) nan' | warns 'may have failed' ncu2tsv --gpu | cut -f 8,9 | is 'seconds|calls' '|1'
	details 'a|%|1' | fails 1 'ncu --metrics gpu__time_duration.sum' ncu2tsv --gpu
	details 'gpu__time_duration.avg|us|2' 'gpu__time_duration.sum|us|2' 'Duration|us|2' | ncu2tsv --gpu | cut -f 8,11,12 |
		is 'seconds|grid|block' '0.000002|8x4x1|32x1x1'
}

@test "a summary adds up to its launches" {
	printf '%s\n' '[9] a@b' '  Device 2, CC 8.6' '    k(int) (1, 1, 1)x(32, 1, 1), Invocations 3' '    Section: S' \
		'    ----------- ----------- ------- ------- -------' '    Metric Name Metric Unit Minimum Maximum Average' \
		'    ----------- ----------- ------- ------- -------' '    Duration             ms    1.00    4.00    2.00' \
		'    ----------- ----------- ------- ------- -------' >summary
	ncu2tsv <summary | tsvagg -a sum,mean | is 'sum|mean' '0.006|0.002'
	ncu2tsv --gpu <summary | cut -f 3,8,9 | is 'device|seconds|calls' '2|0.006|3'
	ncu2tsv --summary maximum <summary | cut -f 2,6 | is 'launch|value' '|0.004'
	sed 's/Invocations 3/&000000/' summary | fails 1 'up to 1000000' ncu2tsv
}

@test "the layout of 2022 has no heads, and wraps long names" {
	row() { printf '    %-70s %15s %30s\n' "$@"; }
	long=$(printf 'x%.0s' {1..70})
	rule=$(row '' '' '' | tr ' ' - | sed -E 's/^.{4}(.{70}).(.{15})./    \1 \2 /')
	{ echo '  k(a, b), 2022-Dec-04 20:05:20, Context 1, Stream 7' && echo "$rule" && row "$long" inst 1 && row .sum '' '' &&
		row 'Grid Size' '' 864 && row Duration usecond 2.50 && echo "$rule"; } >old
	ncu2tsv <old | cut -f 3,5,6 | sed 1d | is "k|$long.sum|1" 'k|Grid Size|864' 'k|Duration|0.0000025'
	ncu2tsv --gpu <old | cut -f 11 | is grid 864x1x1
}

@test "each report is a run, and its launches count from 0" {
	cat "$TEXT" "$TEXT" "$RAW" "$RAW" | ncu2tsv -m '^Duration|time_dur' | tsvagg -g run -a min:launch,rows |
		is 'run|launch_min|rows' '1|0|4' '2|0|4' '3|0|3' '4|0|3'
}

@test "the roofline comes from counts, or from rates per cycle" {
	ncu2tsv --roofline -m stencil <"$RAW" | cut -f 4-9 | sed 1d | is 'double|800000000|1000000000|0.000875|0.8|914285714000'
	op=sass_thread_inst_executed_op
	details 'gpu__time_duration.sum|us|10' 'smsp__cycles_elapsed.avg.per_second|Ghz|2' \
		"smsp__${op}_"{f,h}{add,mul,fma}'_pred_on.sum.per_cycle_elapsed|inst/cycle|5' \
		"sm__${op}_ffma_pred_on.sum.peak_sustained|inst/cycle|100" 'dram__bytes_'{read,write}'.sum|Kbyte|50' \
		'dram__bytes.sum.peak_sustained|byte/cycle|80' 'dram__cycles_elapsed.avg.per_second|Ghz|5' |
		ncu2tsv --roofline | cut -f 4- | sed 1d | is 'single|400000|100000|0.00001|4|40000000000|400000000000|400000000000' \
		'half|800000|100000|0.00001|8|80000000000||400000000000'
	fails 1 'section SpeedOfLight_RooflineChart' ncu2tsv --roofline "$TEXT"
}

@test "a raw page that a spreadsheet has saved is the same" {
	ncu2tsv <"$RAW" >expected
	sed 's/","/;/g; s/"//g; s/^/x;/; s/$/;/; 1a ;;;;;;;;;;;;;;;;;' "$RAW" | ncu2tsv | diff expected -
}

@test "a cut report keeps only its whole launches" {
	head -n 23 "$TEXT" >short
	fails 1 'middle of a table' ncu2tsv short
	warns 'middle of a table' ncu2tsv --allow-truncated <short | cut -f 2 | uniq | is launch 0
	head -c -3 "$RAW" | fails 1 'middle of a row' ncu2tsv
	sed 2d "$RAW" | fails 1 'lacks its row of units' ncu2tsv
}

@test "damaged text and a binary report are refused" {
	sed '7,14d' "$TEXT" | fails 1 'stdin:5: .* has no table of metrics' ncu2tsv
	sed '/pack_halo/d' "$TEXT" | fails 1 'has the section .* twice' ncu2tsv
	sed '/7,040/i rank 3 has finished its part of the work' "$TEXT" | fails 1 'does not fit' ncu2tsv
	printf 'NVR\0\2\0\0\0' | fails 1 'ncu --import FILE --csv --print-units base' ncu2tsv
}
