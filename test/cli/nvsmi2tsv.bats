#!/usr/bin/env bats
load ../helpers

HEAD='timestamp, index, power.draw [W]' DAY=2026/03/29

lines() {
	printf '%s\n' "$@"
}

# watts OPTION... <LOG: the run, time, place and value of each reading of power.
watts() {
	nvsmi2tsv -m '^(power.draw|pwr)$' "$@" | sed 1d | cut -f 1-3,5
}

# in_turn MILLISECONDS SAMPLES WATTS...: a log with no index, whose GPUs' rows are 4 ms apart.
in_turn() {
	awk -v period="$1" -v samples="$2" -v list="${*:3}" 'BEGIN {
		print "timestamp, power.draw [W]"
		gpus = split(list, watts, " ")
		for (i = 0; i < samples * gpus; i++) {
			ms = int(i / gpus) * period + i % gpus * 4
			printf "2026/03/29 12:%02d:%02d.%03d, %s\n", ms / 60000, ms / 1000 % 60, ms % 1000, watts[i % gpus + 1]
		}
	}'
}

@test "each number has its unit, a failed reading is missing, and text is no metric" {
	lines 'name, timestamp, index, driver_version, pstate, power.draw [W], temperature.gpu, memory.used [MiB], clocks.current.sm [MHz], pcie.link.gen.current, clocks_event_reasons.active' \
		"A100, $DAY 23:59:59.990, 3, 550.54, P0, 15.60 W, 38, 12 MiB, [Unknown Error], 4, 0x0000000000000001" \
		"A100, 2026/03/30 00:00:01.002, 3, 550.54, P8, [N/A], N/A, 0, 210, 1, 0x0000000000000004" | quietly nvsmi2tsv |
		is 'run|time|place|metric|value|unit' '1|0|GPU3|power.draw|15.60|W' '1|0|GPU3|temperature.gpu|38|C' \
			'1|0|GPU3|memory.used|12|MiB' '1|0|GPU3|clocks.current.sm||MHz' '1|0|GPU3|pcie.link.gen.current|4|' \
			'1|1.012|GPU3|power.draw||W' '1|1.012|GPU3|temperature.gpu||C' '1|1.012|GPU3|memory.used|0|MiB' \
			'1|1.012|GPU3|clocks.current.sm|210|MHz' '1|1.012|GPU3|pcie.link.gen.current|1|'
}

@test "each GPU keeps its own stamps, unless --align, and --epoch counts from 1970" {
	lines "$HEAD" "$DAY 00:00:0"{'0.100, 0, 1','0.104, 1, 2','1.100, 0, 3','1.109, 1, 4','2.105, 1, 5'} >log
	watts <log | cut -f 2 | is 0 0.004 1 1.009 2.005
	watts --align <log | cut -f 2 | is 0 0 1 1 2.005
	watts --epoch <log | cut -f 2 | sed -n 1p | is "$(date -ud 2026-03-29 +%s).1"
}

@test "a GPU is named by its index, or else by its id, and by its host" {
	lines 'uuid, index, power.draw' 'GPU-ab, 1, 5' | watts --interval 1 | is '1|0|GPU1|5'
	lines 'uuid, power.draw' 'GPU-ab, 5' 'GPU-cd, 6' 'GPU-ab, 7' | watts --interval 100ms |
		is '1|0|GPU-ab|5' '1|0|GPU-cd|6' '1|0.1|GPU-ab|7'
	lines 'hostname, pci.bus_id, power.draw' 'n1, 00:07.0, 5' 'n2, 00:07.0, 6' | watts --interval 1 |
		is '1|0|GPU-00:07.0@n1|5' '1|0|GPU-00:07.0@n2|6'
	lines "$HEAD" "$DAY 00:00:00.000, [N/A], 5" | fails 1 "stdin:2: '\[N/A\]' names no GPU" nvsmi2tsv
}

@test "GPUs that take turns unnamed are an error, with no row, until --gpus counts them" {
	in_turn 1000 2 10 10 | fails 1 'of 2 in turn.*--gpus 2' nvsmi2tsv
	in_turn 1000 200 10 10 10 10 | fails 1 '--gpus 4' nvsmi2tsv
	sed 1d .stdout | wc -l | is 0
	in_turn 1000 9 10 10 10 | sed 2d | fails 1 '--gpus 3' nvsmi2tsv
	in_turn 1000 9 10 10 | head -c -3 | fails 1 '--gpus 2' nvsmi2tsv --allow-truncated
	in_turn 1000 2 10 20 | quietly watts --gpus 2 | is '1|0|GPU0|10' '1|0.004|GPU1|20' '1|1|GPU0|10' '1|1.004|GPU1|20'
	in_turn 1000 9 10 10 10 10 | warns 'of 4 GPUs in turn, not of 2' nvsmi2tsv --gpus 2 >/dev/null
}

@test "with even gaps or none, the watts, the models or the headers show the turns" {
	in_turn 12 20 100 200 150 | fails 1 '--gpus 3' nvsmi2tsv
	lines 'name, power.draw' {A100,H100}', 5' | fails 1 '--gpus 2' nvsmi2tsv --interval 1
	for _ in 1 2 3; do lines power.draw 5 5; done | fails 1 '--gpus 2' nvsmi2tsv --interval 1
}

@test "one GPU that is polled fast, stalls once or changes its load is not taken for several" {
	in_turn 12 300 100 | quietly watts | wc -l | is 300
	in_turn 12 90 100 | sed 20,60d | quietly watts | wc -l | is 49
	in_turn 32 20 60 60 60 60 300 300 300 300 | quietly watts | wc -l | is 160
}

@test "a log with no times needs --interval, and one with no header --names" {
	lines 'power.draw [W]' '5.00 W' '[N/A]' '7.00 W' >log
	fails 1 'no times.*--interval' nvsmi2tsv log
	watts --interval 0.5 <log | is '1|0|GPU0|5.00' '1|0.5|GPU0|' '1|1|GPU0|7.00'
	lines "$DAY 00:00:00.000, 1, 5, 9" >bare
	fails 1 'no header.*--names' nvsmi2tsv bare
	nvsmi2tsv --names timestamp,index --names power.draw,memory.used <bare | sed 1d |
		is '1|0|GPU1|power.draw|5|W' '1|0|GPU1|memory.used|9|MiB'
	fails 2 '--names needs' nvsmi2tsv --names a,b bare
	fails 2 '--interval needs' nvsmi2tsv --interval 0 log
}

@test "a script's own header, repeated headers and a spreadsheet's copy are read" {
	lines 'Timestamp (ms),GPU,Power Draw (W)' 1500,0,5 2750,0,6 | watts | is '1|0|GPU0|5' '1|1.25|GPU0|6'
	lines 'time,gpu_index,power_w' 2026-03-29T12:00:00,0,5 | watts | is '1|0|GPU0|5'
	lines 'Job 7' '' "$HEAD" "$DAY 00:00:00.000, 0, 5" "$HEAD" "$DAY 00:00:01.000, 0, 6" | quietly watts | cut -f 1,2 | is '1|0' '1|1'
	lines '"Timestamp";"Index";"Power.Draw [W]"' ';;' "\"$DAY 00:00:00.000\";0;\"5,25\"" | watts | is '1|0|GPU0|5.25'
}

@test "a date before each sample gives its time, but one above the whole log does not" {
	lines 'Sun Mar 29 12:00:00 UTC 2026' 'index, power.draw' '0, 5' 'Sun Mar 29 12:00:07 UTC 2026' 'index, power.draw' '0, 6' >log
	quietly watts <log | is '1|0|GPU0|5' '1|7|GPU0|6'
	sed 4d log | fails 1 'no times' nvsmi2tsv
}

@test "dmon has its own names and units, with or without a date and a time" {
	lines '# gpu pwr mtemp  fb' '# Idx   W     C  MB' '    0  60     - 512' '    1  70     -   4' \
		'# gpu pwr mtemp  fb' '# Idx   W     C  MB' '    0  61    40 512' >log
	fails 1 '--interval' nvsmi2tsv log
	quietly nvsmi2tsv --interval 2 <log | sed -n '2,4p;8p' |
		is '1|0|GPU0|pwr|60|W' '1|0|GPU0|mtemp||C' '1|0|GPU0|fb|512|MiB' '1|2|GPU0|pwr|61|W'
	lines '#Date Time gpu pwr' '#YYYYMMDD HH:MM:SS Idx W' ' 20260131 23:59:59 0 5' ' 20260201 00:00:01 0 6' |
		quietly watts | cut -f 2 | is 0 2
	lines '#Time gpu pwr' '#HH:MM:SS Idx W' ' 23:59:59 0 5' ' 00:00:01 0 6' ' 00:00:03 0 6' | quietly watts | cut -f 2 | is 0 2 4
}

@test "a change of the clocks is undone, in either direction" {
	for hour in 03 01; do
		lines "$HEAD" "$DAY "{01:59:58,01:59:59,$hour:00:00,$hour:00:01}'.000, 0, 5' |
			warns 'jumps by an hour' watts | cut -f 1,2 | is '1|0' '1|1' '1|2' '1|3'
	done
}

@test "a long gap is named, and a restart or a step back starts a new run" {
	lines "$HEAD" "$DAY "{00:00:00,00:00:01,00:09:01}'.000, 0, 5' >log
	warns 'stdin:4: no sample for 540 s' watts <log | cut -f 1,2 | is '1|0' '1|1' '1|541'
	sed "4i $HEAD" log | warns 'jumps by \+540 s, so a new run' watts | cut -f 1,2 | is '1|0' '1|1' '2|0'
	lines "$HEAD" "$DAY 00:00:0"{5,6,2,3}'.000, 0, 5' | warns 'jumps by -4 s' watts | cut -f 1,2 | is '1|0' '1|1' '2|0' '2|1'
	lines "$HEAD" "$DAY 00:00:0"{5..0}'.000, 0, 5' | fails 1 'must be in order' nvsmi2tsv
}

@test "a last line without its newline counts only if it is plainly whole" {
	lines "$HEAD" "$DAY 00:00:0"{0,1}'.000, 0, 250.25 W' >log
	head -c -1 log | quietly watts | wc -l | is 2
	head -c -1 "$EXAMPLES/power/dmon.log" | quietly watts --interval 1 | wc -l | is 4
	head -c -2 "$EXAMPLES/power/dmon.log" | fails 1 'cut short' nvsmi2tsv --interval 1
	for lost in 3 4 7 12 30; do
		head -c "-$lost" log | fails 1 'stdin:3: .*cut short' nvsmi2tsv
		head -c "-$lost" log | warns 'cut short' watts --allow-truncated | is '1|0|GPU0|250.25'
	done
}

@test "a torn row or a bad cell is an error, and a line of words is no row" {
	with() { lines "$HEAD" "$DAY 00:00:00.000, 0, 5" "$@"; }
	with "$DAY 00:00:01.000, 0" | fails 1 'stdin:3: .* has 2 cells, and the header 3' nvsmi2tsv
	with "$DAY 00:00:01.000, 0, 5.2$DAY" | fails 1 'stdin:3: power.draw is .* no plain number' nvsmi2tsv
	with "$DAY 00:00:01.000, 0, \"1,250\"" | fails 1 'no plain number' nvsmi2tsv
	with '1.000, 0, 5' | fails 1 'not written as those before' nvsmi2tsv
	with '03/04/2026 00:00:01, 0, 5' | fails 1 'is no time such as' nvsmi2tsv
	with 'Unable to determine the device handle' | warns "stdin:3: 'Unable.* is no row" watts | wc -l | is 1
}

@test "other input is named for what it is" {
	lines 'timestamp,gpu,socket_power' 1,0,5 | fails 1 'amd-smi' nvsmi2tsv
	lines '# gpu pid type sm mem command' | fails 1 'list of processes' nvsmi2tsv
	lines '| NVIDIA-SMI 550.54   Driver Version: 550.54 |' | fails 1 "nvidia-smi's screen" nvsmi2tsv
	fails 1 'no header of nvidia-smi' nvsmi2tsv "$EXAMPLES/perf/stat.txt"
	fails 1 'no header of nvidia-smi' nvsmi2tsv "$EXAMPLES/tables/history.tsv"
}

@test "corpus: the energies of real logs" {
	needs_corpus
	cd "$CORPUS/gpu-power"
	joules() { quietly tsvenergy --by place | tsvcalc "j=round(gpu_j, $1)" --keep place,seconds,j | sed 1d; }
	fails 1 '--gpus 2' nvsmi2tsv nvsmi-2gpu-no-index.csv
	nvsmi2tsv --gpus 2 nvsmi-2gpu-no-index.csv | joules 0 | is 'GPU0|688.256|138268' 'GPU1|688.258|129791'
	nvsmi2tsv nvsmi-a100-instant.csv | joules 1 | is 'GPU0|12.678|1308.8'
	for log in nvsmi-{3090-three-powers,unknown-error,units,no-timestamp}.csv dmon-no-time.log; do
		samples=$(grep -c '^ *[0-9]' "$log")
		quietly watts --interval 1 <"$log" | wc -l | is "$samples"
	done
}
