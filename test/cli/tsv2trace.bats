#!/usr/bin/env bats
load ../helpers

# decoded KIND: those rows of the trace on standard input.
decoded() {
	python "$ROOT/test/tools/trace_decode.py" | grep "^$1" | cut -f 2-
}

# At this rate a tick is a microsecond, the unit of a trace.
trace() {
	tsv2trace --tick-rate 1e6 "$@"
}

@test "a counter keeps its digits and its unit, under the object that it belongs to" {
	rows 'tick|metric|value|unit' '2500514031023|system.l2.rate::cpu.data|0.123456|Ratio' \
		'2500514031023|simFreq|1000000000000|' '2500514031023|big|-9007199254740993|' |
		quietly tsv2trace | decoded counter |
		is 'system.l2|system.l2.rate::cpu.data (Ratio)|2500514.031|0.123456' \
			'counters|simFreq|2500514.031|1000000000000' 'counters|big|2500514.031|-9007199254740993'
}

@test "a stat config groups tracks by chart, with one for each CPU that has the stat" {
	printf '[PER_CPU_STATS]\nRates = ipc\n[PER_SWITCHCPU_STATS]\nrates = ipc\n' >stat.ini
	rows 'tick|metric|value' '1|system.cpu1.ipc|1.5' '1|system.switch_cpus0.ipc|2' '2|system.cpu1.ipc|0.25' |
		quietly trace --config stat.ini | decoded counter |
		is 'rates|ipc cpu1|1|1.5' 'rates|ipc switch_cpu0|1|2' 'rates|ipc cpu1|2|0.25'
}

@test "samples in seconds are grouped by the columns that differ, and gaps stay gaps" {
	rows 'run|time|place|running|metric|value|unit' '1|0.5|p0|99|energy|1.5|J' '1|0.6|p0|98|heat|40|' \
		'1|0.5|p1|97|energy|2|J' '1|1|p1|96|energy||J' | quietly tsv2trace | decoded counter |
		is 'place=p0|energy (J)|500000|1.5' 'place=p1|energy (J)|500000|2' 'place=p0|heat|600000|40'
}

@test "two runs in one table do not fill each other's dumps" {
	rows 'file|tick|metric|value' 'a|1|n|1' 'a|3|n|2' 'b|2|n|3' | quietly trace | decoded counter |
		is 'file=a|n|1|1' 'file=b|n|2|3' 'file=a|n|3|2'
}

@test "--group names the columns that tell series apart" {
	rows 'time|node|note|metric|value' '1|x|p|n|1' '2|x|q|n|2' '2|y|r|n|3' | tsv2trace -g node |
		decoded counter | is 'node=x|n|1000000|1' 'node=x|n|2000000|2' 'node=y|n|2000000|3'
}

@test "each CPU is a lane, and a task runs until the next switch or the end" {
	rows 'tick|cpu|pid|tgid|task' '10|1|5|5|make' '20|0|0|0|swapper' '35|1|7|5|' >tasks.tsv
	rows 'tick|metric|value' '50|n|1' | quietly trace --tasks tasks.tsv >trace.json
	decoded slice <trace.json | is 'CPU 0|swapper|20|30|0' 'CPU 1|make|10|25|5' 'CPU 1|pid 7|35|15|7'
	decoded counter <trace.json | is 'counters|n|50|1'
}

@test "--num-events ends the whole trace" {
	rows 'tick|cpu|pid|tgid|task' '10|0|5|5|a' '20|0|6|6|b' '30|0|7|7|c' >tasks.tsv
	rows 'tick|metric|value' '20|n|1' '30|n|2' | warns 'cut off' trace --tasks tasks.tsv --num-events 2 |
		decoded '[cs]' | is 'CPU 0|a|10|10|5' 'CPU 0|b|20|0|6' 'counters|n|20|1'
}

@test "--intervals starts each value at the last reset or dump, and closes the track" {
	rows 'tick|metric|value' '10|simTicks|4' '30|simTicks|24' '70|simTicks|10' |
		trace --intervals --delta | decoded counter | cut -f 3,4 | is '6|4' '10|20' '60|10' '70|10'
}

@test "frames are marks that name their file" {
	mkdir frames
	touch frames/fb.000000.7.png.gz
	rows 'tick|metric|value' '9|n|1' | trace --frames frames | decoded mark | is 'frames|7|frames/fb.000000.7.png.gz'
}

@test "what JSON cannot hold is left out, with a warning" {
	rows 'time|metric|value' '1|n|nan' '2|n|inf' '3|n|1e400' '4|n|+.5' '5|n|010' |
		warns 'left out 3 values' tsv2trace | decoded counter | cut -f 4 | is 0.5 10
}

@test "names stay text, and two tracks never share one" {
	rows 'time|metric|value' $'1|"}\\\\é\x01\xff|1' $'1|"}\\\\é\x01\xfe|2' | tsv2trace | decoded counter |
		cut -f 2 | is $'"}\\é\x01�' $'"}\\é\x01� #2'
}

@test "-o writes the file whole or not at all" {
	rows 'time|metric|value' '1|n|1' | tsv2trace -o trace.json
	rows 'time|metric|value' '1|n|x' | fails 1 'not a number' tsv2trace -o trace.json
	decoded counter <trace.json | is 'counters|n|1000000|1'
}

@test "every real run with ticks gives JSON that holds each of its finite stats" {
	needs_corpus
	for name in new_comm_monitor new_stdlib_ruby old_dual_o3_fs; do
		gem5stats2tsv "$CORPUS/gem5/$name.txt" >table
		tsv2trace table | decoded counter | wc -l |
			is "$(awk -F '\t' 'NR > 1 && $5 !~ /nan|inf/ && !seen[$4]++' table | wc -l)"
	done
}

@test "spans are slices, in a group for what stands before rank and a lane for each rank" {
	rows 'module|rank|record|op|length|start|end' 'B|10|18446744073709551615|read|8|0.5|0.75' \
		'B|2|007|write||1e-9|3e-9' 'A|2|1|read|0|2|2' | quietly tsv2trace | decoded span | cut -f 1,2,4- |
		is 'A|rank 2|read|2000000|0|{"record": 1, "length": 0}' 'B|rank 2|write|0.001|0.002|{"record": "007"}' \
			'B|rank 10|read|500000|250000|{"record": "18446744073709551615", "length": 8}'
}

@test "spans that overlap take another row of their lane, and --group names the lanes" {
	rows 'host|name|start|end' 'n1|c|2|3' 'n1|a|0|2' 'n2|d|0|1' 'n1|b|1|4' | tsv2trace --group host | decoded span |
		cut -f 2-4 | is 'host n1|1|a' 'host n1|2|b' 'host n1|1|c' 'host n2|3|d'
}

@test "a span that cannot be drawn is left out with a warning" {
	rows 'name|start|end' 'a|1|2' 'b|2|1' 'c||1' | warns 'left out 2 rows' tsv2trace | decoded span | cut -f 4 | is a
	rows 'name|start|end' | fails 1 'nothing to draw' tsv2trace
	rows 'name|start|end' 'a|1|2' | fails 2 'takes no option' tsv2trace --intervals
}

@test "a count that a dump lacks is 0, and a ratio has no value there" {
	rows 'tick|metric|value' '1|hits|4' '1|missRate|1' '2|other|1' | quietly trace | decoded counter | grep -v other |
		is 'counters|hits|1|4' 'counters|missRate|1|1' 'counters|hits|2|0'
}

@test "times from 1970, and negative ones, count from the second before the first" {
	rows 'name|start|end' 'b|1700000000.000000300|1700000000.000000401' 'a|1700000000.000000101|1700000000.000000203' |
		tsv2trace >trace.json
	decoded span <trace.json | cut -f 3-6 | is '1|a|0.101|0.102' '1|b|0.3|0.101'
	grep -q '"otherData":{"origin_seconds":1700000000}' trace.json
	rows 'time|metric|value' '1700000002.5|n|2' '1700000001.000000001|n|1' | tsv2trace | decoded counter | cut -f 3 |
		is 0.001 1500000
	rows 'name|start|end' 'a|-0.25|1' | quietly tsv2trace | decoded span | cut -f 5,6 | is '750000|1250000'
}

@test "values in several scales are one track in the base unit, and another kind is another track" {
	rows 'time|metric|value|unit' '1|t|900|ms' '2|t|1.2|s' '3|t|5|J' '1|u|1|ms' '2|u|2|msec' | quietly tsv2trace |
		decoded counter | cut -f 2,4 | is 't (s)|0.9' 'u (ms)|1' 't (s)|1.2' 'u (ms)|2' 't (J)|5'
	rows 'time|metric|value|unit' '1|t|900|ms' '2|t|1.2|s' | quietly tsv2apc -o out.apc
	python "$ROOT/test/tools/apc_decode.py" out.apc | awk -F '\t' '$1 == "counter" { print $5 }' | is 9 12
	grep -q 'units="1e-1 s"' out.apc/captured.xml
}

@test "times may have a unit" {
	rows 'time|time_unit|metric|value' '2|ms|n|1' '2|s|n|2' | quietly tsv2trace | decoded counter |
		is 'counters|n|2000|1' 'counters|n|2000000|2'
	rows 'name|start|duration|duration_unit' 'a|1|5|us' | tsv2trace | decoded span | cut -f 5- | is '1000000|5|{}'
	rows 'name|start|end|end_unit' 'a|1|5|J' | fails 1 "'J', which is no unit of time" tsv2trace
}

@test "a GPU table has a group for each device and a track for each stream" {
	header='file|run|pid|device|stream|kind|name|start|seconds|calls|bytes|grid|block'
	rows "$header" 'f|1|5|0|13|copy|HtoD|0.5|0.25|1|64||' 'f|1|5|0|7|kernel|gemm|0.5|1e-6|1||2x1x1|32x1x1' \
		'f|1|5|1|7|kernel|gemm|2|1|1|||' 'f|1|5|||api|sync|0|3|1|||' | quietly tsv2trace | decoded span | cut -f 1,2,4-6 |
		is 'f run 1 pid 5|api|sync|0|3000000' 'f run 1 pid 5 device 0|stream 7|gemm|500000|1' \
			'f run 1 pid 5 device 0|stream 13|HtoD|500000|250000' 'f run 1 pid 5 device 1|stream 7|gemm|2000000|1000000'
	rows "$header" 'f|1||||kernel|gemm||2|40|||' | fails 1 "summary has no times" tsv2trace
}

@test "--names gives the columns of a table with no header, or else a table to suggest names from" {
	printf '[OTHER_STATS]\nall = n hitz\n' >stat.ini
	rows metric hits >all.tsv
	rows '1|n|2' | quietly trace --names tick,metric,value | decoded counter | is 'counters|n|1|2'
	rows '1|n|2' | warns 'nearest: hits' trace --config stat.ini --names tick,metric,value --suggest-from all.tsv
	rows 'tick|metric|value' '1|n|2' | warns 'nearest: hits' trace --config stat.ini --names all.tsv
}
