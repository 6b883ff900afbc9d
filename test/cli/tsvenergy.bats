#!/usr/bin/env bats
load ../helpers

PERF='run|time|place|running|variance|metric|value|unit'
TRACE='time|pid|thread|place|scope|metric|value|unit'
GPU='run|time|place|metric|value|unit'
PKG=power/energy-pkg/ RAM=power/energy-ram/

# only COL...: those columns of the rows on standard input, with no header.
only() {
	awk -F '\t' -v names="$*" 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; n = split(names, name, " "); next }
		{ for (i = 1; i <= n; i++) printf "%s%s", (name[i] in at ? $at[name[i]] : "?"), (i < n ? "\t" : "\n") }'
}

@test "the total is packages plus DRAM, and nothing that overlaps them" {
	rows "$PERF" "1|2|S0|||$PKG|100.1|Joules" "1|2|S1|||$PKG|50.2|Joules" "1|2|S0|||$RAM|29.7|Joules" \
		'1|2|S0|||power/energy-cores/|70|Joules' '1|2|S0|||power/energy-gpu/|5|Joules' \
		'1|2|S0|||power/energy-psys/|300|Joules' '1|2|S1|||power/energy-psys/|300|Joules' \
		'1|2||||cray/energy|400|Joules' '1|2||||cray/cpu_energy|160|Joules' '1|2||||cray/memory_energy|40|Joules' |
		quietly tsvenergy |
		is 'run|seconds|energy_j|package_j|dram_j|cores_j|gpu_j|psys_j|node_j|mean_w|peak_w|energy_wh' \
			'1|2|180|150.3|29.7|70|5|300|400|90|90|0.05'
}

@test "with no package meter there is no total" {
	rows "$PERF" '1|2||||cray/energy|400|Joules' '1|2||||cray/cpu_energy|160|Joules' "1|2||||$RAM|9|Joules" \
		'1|2||||cray/accel0_energy|60|Joules' '1|2||||cray/accel1_energy|70|Joules' |
		quietly tsvenergy | only seconds energy_j node_j gpu_j mean_w peak_w energy_wh | is '2||400|130|||'
}

@test "watts need a wall time: the footer, duration_time or intervals" {
	rows "$PERF" "1|||100.00||$PKG|90.00|Joules" \
		"2|||100.00||$PKG|90.00|Joules" '2|||||elapsed|3.0|seconds' '2|||||user|7|seconds' \
		'3|||100.00||duration_time|2000000000|ns' "3|||100.00||$PKG|90.00|Joules" \
		'4|||100.00||tool/duration_time/|0|' "4|||100.00||$PKG|90.00|Joules" \
		'5|||100.00||cycles|7|' '5|||||elapsed|4|seconds' |
		quietly tsvenergy | only run seconds energy_j mean_w peak_w |
		is '1||90||' '2|3|90|30|' '3|2|90|45|' '4||90||' '5|4|||'
}

@test "the peak is that of the sum, and a sliver of an interval makes none" {
	rows "$PERF" "1|1|S0|||$PKG|100|Joules" "1|1|S1|||$PKG|10|Joules" "1|1.5|S0|||$PKG|20|Joules" \
		"1|1.5|S1|||$PKG|45|Joules" "1|1.5001|S0|||$PKG|0.1|Joules" "1|1.5001|S1|||$PKG|0.1|Joules" |
		tsvenergy | only energy_j peak_w | is '175.2|130'
}

@test "an unknown interval empties the totals that hold it" {
	rows "$PERF" "1|1|S0|||$PKG|10|Joules" "1|1|S0|||$RAM||Joules" "2|1|S0|||$PKG|10|Joules" \
		"2|1|S1|||$PKG||Joules" "2|1|S0|||$RAM|2|Joules" "3|1|S0|||$PKG|10|Joules" >in
	warns "energy-ram/' at S0 .* unknown interval" tsvenergy in |
		only seconds energy_j package_j dram_j mean_w peak_w | is '1||10|||' '1|||2||' '1|10|10||10|10'
}

@test "a row with no time among intervals is neither added nor dropped in silence" {
	rows "$PERF" "1|1||||$PKG|10|Joules" "1|||||$PKG|10|Joules" >in
	warns 'unknown interval' tsvenergy in | only energy_j | is ''
}

@test "an event that perf does not support is no meter, nor is a core that only stands by" {
	rows "$PERF" "1||S0-D0-C0|100.00||$PKG|10.00|Joules" "1||S0-D0-C1|100.00||$PKG||Joules" \
		"1||S0-D0-C0|100.00||$RAM||Joules" >in
	warns 'energy-ram.*no meter' tsvenergy in | only energy_j dram_j | is '10|'
}

@test "a meter counts once, by its longest cover" {
	local event=amd64_rapl::RAPL_ENERGY_PKG
	rows "$TRACE" "101|7|1|S0||$event|90|Joules" "102|7|1|S0||$event|90|Joules" "103|7|1|S0||$event|90|Joules" \
		"100|7|0|S0||$event:cpu=1|20|Joules" "104|7|0|S0||$event:cpu=1|30|Joules" \
		"100|7|0|S1||$event:cpu=64|3|Joules" "104|7|0|S1||$event:cpu=64|4|Joules" |
		quietly tsvenergy | only seconds energy_j | is '8|57'
}

@test "a whole node's row is not added to its sockets', nor a socket's to its dies'" {
	rows "$PERF" "1|||||$PKG|30|Joules" "1||S0|||$PKG|10|Joules" "2||S1|||$PKG|5|Joules" \
		"2||S1-D0|||$PKG|2|Joules" "2||S10-D0|||$PKG|1|Joules" "2||S10-D1|||$PKG|1|Joules" |
		tsvenergy | only energy_j | is 30 7
}

@test "CPUs are sockets only by assumption, unless --sockets says" {
	rows "$PERF" "1||CPU0|||$PKG|10|Joules" "1||CPU1|||$PKG|10|Joules" "1||CPU4|||$PKG|7|Joules" >in
	warns 'lscpu' tsvenergy in | only energy_j | is 27
	quietly tsvenergy --sockets 0-3:4-7 in | only energy_j | is 17
	fails 1 "'CPU4' is on no socket" tsvenergy --sockets 0-3 in
	rows "1||S0|||$PKG|10|Joules" >>in
	fails 1 'may be one meter' tsvenergy in
}

@test "ranks share a node's meters, and several pids with no node draw a warning" {
	rows "node|$TRACE" "a|1|7|0|S0||$PKG|5|J" "a|2|7|0|S0||$PKG|5|J" "a|1|8|0|S0||$PKG|5|J" \
		"b|1|9|0|S0||$PKG|3|J" "b|2|9|0|S0||$PKG|3|J" >in
	quietly tsvenergy in | only node energy_j | is 'a|10' 'b|6'
	quietly tsvenergy --total in | only seconds energy_j mean_w | is '2|16|8'
	cut -f 2- in >nameless
	warns 'one node was assumed' tsvenergy nameless | only energy_j | is 10
}

@test "--by gives sockets their run's wall time, and adds runs that follow one another" {
	rows "$PERF" "1||S0|||$PKG|10|Joules" "1||S1|||$PKG|20|Joules" '1|||||elapsed|2|seconds' \
		"2||S0|||$PKG|30|Joules" "2||S1|||$PKG|40|Joules" '2|||||elapsed|3|seconds' >in
	quietly tsvenergy --by place in | only place seconds energy_j mean_w | is 'S0|5|40|8' 'S1|5|60|12'
	tsvenergy --by run,place in | only run place mean_w | is '1|S0|5' '1|S1|10' '2|S0|10' '2|S1|13.333333333333333'
}

@test "runs of different inputs on one node are not merged in silence" {
	rows "node|file|$PERF" "a|x|1|||||$PKG|10|Joules" "a|y|2|||||$PKG|12|Joules" >in
	warns 'taken for ranks' tsvenergy --by node in | only energy_j | is 12
}

@test "a condition on time starts the first interval where the one before ended" {
	rows "$PERF" "1|1||||$PKG|100|Joules" "1|2||||$PKG|10|Joules" "1|4||||$PKG|50|Joules" \
		"1|5||||$PKG|100|Joules" '1|||||elapsed|5|seconds' |
		tsvenergy -w 'time>1' -w 'time<5' | only seconds energy_j mean_w peak_w | is '3|60|20|25'
}

@test "each row has its own interval, whatever the --by" {
	rows "$PERF|phase" "1|1||||$PKG|100|Joules|a" "1|2||||$PKG|300|Joules|b" "1|4||||$PKG|200|Joules|a" >in
	quietly tsvenergy --by time in | only time seconds energy_j mean_w peak_w |
		is '1|1|100|100|100' '2|1|300|300|300' '4|2|200|100|100'
	tsvenergy --by phase in | only phase seconds energy_j mean_w peak_w | is 'a|3|300|100|100' 'b|1|300|300|300'
	tsvenergy -w phase=a in | only seconds energy_j mean_w | is '3|300|100'
	tsvenergy -w 'time>1' --by time in | only time mean_w | is '2|300' '4|100'
}

@test "so have the samples of a gauge and of a trace, whose meter still counts once" {
	rows "$GPU" '1|0|GPU0|power.draw|100|W' '1|1|GPU0|power.draw|200|W' '1|3|GPU0|power.draw|100|W' >gauge
	quietly tsvenergy --by time gauge | only time seconds gpu_j mean_w energy_j | is '1|1|150|150|' '3|2|300|150|'
	tsvenergy -w 'time>1' gauge | only seconds gpu_j | is '2|300'
	rows "$TRACE" {14,10,12}"|7|0|S0||$PKG|200|J" {11,13}"|7|1|S0||$PKG|200|J" | quietly tsvenergy --by time |
		only time seconds mean_w peak_w | is {14,10,12}'|2|100|100'
}

@test "where likwid's groups take turns, an interval starts when the turn before ended" {
	rows 'run|time|region|group|kind|place|metric|value|unit' '1|1||ENERGY|metric|CPU0|Energy|50|J' \
		'1|2||L2|metric|CPU0|CPI|1|' '1|3||ENERGY|metric|CPU0|Energy|70|J' | tsvenergy --by time |
		only time seconds mean_w | is '1|1|50' '3|1|70'
}

@test "joules, watts and times may be in any scale" {
	rows "$PERF" "1||S0|||$PKG|1500|mJ" "1||S1|||$PKG|0.001|Wh" "1|||||$RAM|0.002|kJ" '1|||||duration_time|500|msec' |
		quietly tsvenergy | only seconds energy_j mean_w | is '0.5|7.1|14.2'
	rows "$GPU|time_unit" '1|0|GPU0|power.draw|0.1|kW|s' '1|500|GPU0|power.draw|300000|mW|ms' | tsvenergy |
		only seconds gpu_j | is '0.5|100'
	rows 'metric|value|unit' "$PKG|1|J" 'fan|5|mJ' | warns "left out 'fan'" tsvenergy >/dev/null
}

@test "each GPU is one meter, under whichever of its names, and settings and modules are none" {
	rows "$GPU" '1|'{0,2}'|GPU0|'{'power.draw.instant|300','power.draw|100','power.limit|400','module.power.draw.average|500'}'|W' \
		'1|'{0,2}'|GPU1|'{'power.draw|','power.draw.average|50'}'|W' | quietly tsvenergy --by place |
		only place seconds gpu_j | is 'GPU0|2|200' 'GPU1|2|100'
}

@test "a gauge's few missing readings are bridged aloud, and many leave it unknown" {
	rows "$GPU" '1|'{0,1}'|GPU0|pwr|100|W' '1|2|GPU0|pwr||W' '1|3|GPU0|pwr|200|W' >in
	warns 'lacks 1 reading' tsvenergy in | only gpu_j | is 400
	warns 'lacks 1 reading' tsvenergy --by time in | only time gpu_j | is '1|100' '3|300'
	rows '1|4|GPU0|pwr||W' >>in
	warns 'totals that hold it are empty' tsvenergy in | only gpu_j | is ''
}

@test "the tables of two extractors are read together, each with its own runs" {
	rows "$PERF" {1,2}"|2||||$PKG|50|Joules" >cpu
	rows "$GPU" '1|'{0,5}'|GPU0|pwr|10|W' >gpu
	quietly tsvenergy gpu cpu | only run seconds energy_j gpu_j | is '1|2|50|50' '2|2|50|'
	rows "file|$GPU" 'x|'{1,2,3}'|'{0,5}'|GPU0|pwr|10|W' >gpu
	fails 1 'gpu:1: .*other labels.*--total' tsvenergy cpu gpu
	quietly tsvenergy --total cpu gpu | only seconds energy_j gpu_j mean_w | is '4|100|150|25'
}

@test "an event given twice counts once, and joined runs are not taken for one" {
	rows "$PERF" "1|1||||$PKG|10|Joules" "1|1||||$PKG|10|Joules" "1|2||||$PKG|5|Joules" >in
	warns 'counted once' tsvenergy in | only energy_j | is 15
	warns 'same file' tsvenergy in in | only energy_j | is 15
	cp in again
	fails 1 'again:2: the time .* goes back' tsvenergy in again
	rows "$TRACE" "1|7|0|S0||$PKG|5|J" "2|7|0|S0||$PKG|5|J" >trace
	cp trace again
	fails 1 'same times twice' tsvenergy trace again
}

@test "GPU power is integrated over time, once for each device" {
	rows "$TRACE" '13|7||GPU0||GPU Power|100|watts' '10|7||GPU0||GPU Power|100|watts' \
		'11|7||GPU0||GPU Power|200|watts' '10|7||GPU1||GPU Power|0.1|watts' '13|7||GPU1||GPU Power|0.1|watts' \
		'10|8||GPU0||GPU Power|100|watts' '11|8||GPU0||GPU Power|200|watts' |
		tsvenergy | only seconds gpu_j energy_j | is '3|450.3|'
}

@test "uneven sampling of a steady power makes no peak, wherever the stamps are" {
	# 100 W over intervals of 1, 1, 4, 1, 3, 1 and 1 seconds.
	for stamps in '0.5 1.5 4 6.5 8.5 10.5 11.5' '1 2 6 7 10 11 12'; do
		rows "$TRACE" >in
		paste <(tr ' ' '\n' <<<"$stamps") <(rows "7|0|S0||$PKG|"{1,1,4,1,3,1,1}'00|J') >>in
		tsvenergy in | only seconds mean_w peak_w | is '12|100|100'
	done
}

@test "with even stamps each interval may be the peak, but not a first one that holds a long wait" {
	peak_of() {
		rows "$TRACE" "1|7|0|S0||$PKG|$1|J" "2|7|0|S0||$PKG|$2|J" "3|7|0|S0||$PKG|$3|J" \
			"4|7|0|S0||$PKG|$4|J" | tsvenergy | only peak_w
	}
	{ peak_of 30 20 10 10 && peak_of 10 10 30 10 && peak_of 10 10 10 30 && peak_of 50 10 10 30; } | is 30 30 30 30
}

@test "in a profile only the outermost regions of one thread are added" {
	rows "$TRACE" "||0|S0|main / solve|$PKG|30|J" "||0|S0|main|$PKG|40|J" "||0|S0|main/exit|$PKG|2|J" \
		"||1|S0|worker|$PKG|35|J" >in
	tsvenergy in | only seconds energy_j mean_w | is '|42|'
	tsvenergy -w 'scope~solve' in | only energy_j | is 30
}

@test "an event is known by its name, but a bare whole number may be a raw count" {
	rows 'metric|value' "$PKG|12.00" 'energy-ram [power]|0.5' | quietly tsvenergy | only energy_j | is 12.5
	for raw in 51539607552 51539607552.000000; do
		rows "$PERF" "1|||||$PKG|$raw|" >in
		fails 1 "in:2: .*perf's raw count" tsvenergy in
	done
}

@test "joules of an unknown meter are left out aloud" {
	rows 'metric|value|unit' "$PKG|12|Joules" 'powercap:::ENERGY_UJ:ZONE0_SUBZONE0|5|Joules' >in
	warns 'left out .*SUBZONE0' tsvenergy in | only energy_j | is 12
}

@test "bad input is an error with no table" {
	while IFS=: read -r row message; do
		rows "$PERF" "$row" >in
		fails 1 "$message" tsvenergy in
		[[ ! -s .stdout ]]
	done <<-END
		1|||||cycles|5|:no energy events.*cycles
		1|||||$PKG|-5.0|Joules:no meter can read
		1|||||$PKG|inf|Joules:no meter can read
		1|||||$PKG|5|W:the unit .W., which is not of the kind of J
		1|-1||||$PKG|5|Joules:the time '-1'
		1|1e30||||$PKG|5|Joules:the time '1e30'
	END
	rows 'seconds|metric|value' "1|$PKG|1.5" >in
	fails 1 "'seconds' would be there twice" tsvenergy in
	fails 1 "no column 'node'" tsvenergy --by node in
	fails 2 'give one' tsvenergy --by seconds --total in
}

@test "corpus: the energies of real perf logs" {
	needs_corpus
	figures() {
		perfstat2tsv <"$CORPUS/energy/perf/$1" | quietly tsvenergy "${OPTIONS[@]}" | only "${@:2}"
	}
	figures deater-gcc-human.txt package_j cores_j dram_j energy_j seconds | is '271.49|193.94|11.83|283.32|10.709146172'
	figures deater-gpu-interval.csv package_j gpu_j | is '41.780407|0'
	figures deater-old-na-unit.csv package_j | is 449.69
	figures deater-newline-in-unit.csv dram_j package_j energy_j | is '15.742614||'
	figures cloudlab-overhead.csv package_j seconds mean_w | is '797.65||'
	figures cloudlab-idle-pasted.txt run package_j mean_w | sed -n '1p;$p' | is '1|893.33|' '9|1477.48|'
	figures peakler-interval.csv package_j seconds | is '595.11|30.001688646'
	figures fati-two-runs.txt package_j seconds | is '1.78|0.224659433' '1.9|0.24028454'
	figures kuusvek-space-grouping.txt package_j seconds | sed -n '1p;$=' | is '48.96|120.002222187' 30
	OPTIONS=(--total)
	figures kuusvek-space-grouping.txt package_j | is 1433.02
}

@test "--report rounds the figures, and titles each paragraph" {
	rows "node|$PERF" "n1|1|2||||$PKG|7200|Joules" 'n1|1|2||||power/energy-psys/|9000|Joules' "n1|2|||||$RAM|1.5|Joules" |
		quietly tsvenergy --report | is 'node n1, run 1' 'energy            7200.00 J  2 Wh' 'time                2.000 s' \
		'mean power         3600.0 W' 'peak power         3600.0 W' 'packages          7200.00 J  100.0%' \
		'platform          9000.00 J  4500.0 W, not in the total' '' 'node n1, run 2' \
		'energy            unknown    no package meter, or an interval is unknown' \
		'time              unknown    the input has no wall time' 'DRAM                 1.50 J' '' \
		'The meters cover the whole socket or node, other jobs included.'
}

@test "--identify names the extractor of a file" {
	for file in perf/stat.txt perf/intervals.csv likwid/energy.txt omnitrace/{job.tsv,wall_clock.{txt,json},perfetto-trace.proto} \
		power/{nvidia-smi.csv,dmon.log}; do
		tsvenergy --identify "$EXAMPLES/$file"
	done | is perfstat2tsv perfstat2tsv likwid2tsv table omnitrace2tsv omnitrace2tsv omnitrace2tsv nvsmi2tsv nvsmi2tsv
}

@test "a power that we do not know is warned of, and -g is --by" {
	rows "$PERF" "1|2|S0|||$PKG|5|Joules" '1|2||||Board Power|400|watts' | warns "left out 'Board Power'" tsvenergy -g place |
		only place energy_j | is 'S0|5'
}
