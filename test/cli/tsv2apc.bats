#!/usr/bin/env bats
load ../helpers

# At this rate a tick is a nanosecond.
encode() {
	tsv2apc --tick-rate 1e9 -o out.apc "$@"
}

# decoded KIND [FIELDS]: those rows of out.apc.
decoded() {
	python "$ROOT/test/tools/apc_decode.py" out.apc | grep "^$1" | cut -f "${2:-2-}"
}

# stats 'TICK|METRIC|VALUE'...
stats() {
	rows 'tick|metric|value' "$@"
}

tasks() {
	rows 'tick|cpu|pid|tgid|task' "$@" >tasks.tsv
}

config() {
	printf '%s\n' "$@" >stat.ini
}

@test "whole numbers go in unchanged, past 2^53 and below zero" {
	stats '1|a|9007199254740993' '2|a|-9223372036854775808' '3|a|7.000000' | quietly encode
	decoded counter | is '1|0|a|9007199254740993' '2|0|a|-9223372036854775808' '3|0|a|7'
	decoded key | is '1|a|a|no||'
	decoded '\(cookie\|thread\|switch\|cores\)' 1 | is cores
}

@test "fractions are scaled by what all of a counter's values need, and its units say so" {
	rows 'tick|metric|value|unit' '1|t|2|Second' '1|r|0.500000|' '2|t|0.000125|Second' '2|r|-0.25|' |
		quietly encode
	decoded counter 4,5 | is 't|2000000' 'r|50' 't|125' 'r|-25'
	decoded key 4,6 | is 't|1e-6 Second' 'r|1e-2'
}

@test "a counter too wide for 64 bits is rounded, with a warning" {
	stats '1|a|90000000000000000' '2|a|0.125' '3|a|0.001' | warns 'rounded.*: a$' encode
	decoded counter 5 | is 9000000000000000000 13 0
	decoded key 6 | is 1e-2
}

@test "nan, inf and what does not fit are left out, never 0" {
	stats '1|a|nan' '2|a|-inf' '3|a|9223372036854775808' '4|a|5' '5|a|' |
		warns 'left out 3 values .*: a$' encode
	decoded counter | is '4|0|a|5'
}

@test "a per-CPU ipc is in thousandths, cut, and elsewhere scaled like any fraction" {
	config '[PER_CPU_STATS]' 'a = ipc' '[OTHER_STATS]' 'b = system.cpu.ipc'
	stats '1|system.cpu.ipc|1.001000' '2|system.cpu.ipc|0.568999' | quietly encode --config stat.ini
	decoded counter 4,5 | is 'ipc|1001' 'system_cpu_ipc|1001000' 'ipc|568' 'system_cpu_ipc|568999'
	decoded key 4,6 | is 'ipc|' 'system_cpu_ipc|1e-6'
}

@test "a stat absent from a dump is 0, with one warning" {
	stats '1|a|4' '2|b|5' '3|a|6' | encode 2>messages
	is 'tsv2apc: warning: absent from some dumps, and 0 there: a, b' <messages
	decoded counter 2,4,5 | is '1|a|4' '1|b|0' '2|a|0' '2|b|5' '3|a|6' '3|b|0'
}

@test "two dumps at one tick stay two, and of a repeated name the first counts" {
	rows 'dump|tick|metric|value' '1|5|a|1' '1|5|a|9' '2|5|a|2' | warns "'a' has several" encode
	decoded counter 2,5 | is '5|1' '5|2'
}

@test "a dump with no tick is left out and shifts nothing" {
	stats '1|a|1' '|a|2' '3|a|3' | warns 'left out 1 row with no tick' encode
	decoded counter 2,5 | is '1|1' '3|3'
	stats '|a|2' | fails 1 'no row has a tick' encode
}

@test "rows may come in any order" {
	stats '2|a|3' '1|a|1' '2|b|4' '1|b|2' | quietly encode
	decoded counter 2,4,5 | is '1|a|1' '1|b|2' '2|a|3' '2|b|4'
}

@test "the tick rate comes from simFreq or --tick-rate, and may be below 1e9" {
	stats '3|sim_freq|1000' | tsv2apc -o out.apc
	decoded counter 2 | is 3000000
	stats '18446744073709551615|simFreq|1000' | tsv2apc --tick-rate 1e12 -o out.apc
	decoded counter 2 | is 18446744073709551
	stats '3|a|1' | fails 1 'simFreq.*--tick-rate' tsv2apc -o out.apc
	stats '3|a|1' | fails 2 'whole number above 0' tsv2apc --tick-rate 0.5 -o out.apc
	stats '18446744073709551615|a|1' | fails 1 'past the limit' tsv2apc --tick-rate 1 -o out.apc
}

@test "a table in seconds needs no rate, and its other columns tell series apart" {
	rows 'run|time|place|metric|value' '1|0.5|p0|e|1' '1|0.75|p1|e|2' '1|1700000000.000000001|p0|e|3' |
		quietly tsv2apc -o out.apc
	decoded counter 2,4,5 |
		is '500000000|e place=p0|1' '750000000|e place=p1|2' '1700000000000000001|e place=p0|3'
}

@test "both dialects match whatever the case, underscores, padding and paths" {
	for cpu in system.cpu0% system.cpu% testsys.cpu_cluster.cpus% board.processor.cores%.core; do
		for entry in num_cycles 'system.cpu#.NUM_CYCLES'; do
			config '[PER_CPU_STATS]' 'Cycles =' "	$entry"
			stats "1|${cpu/\%/1}.numCycles|11" "1|${cpu/\%/0}.numCycles|10" \
				"1|${cpu/\%/0}.fetch.numCycles|99" | quietly encode --config stat.ini
			decoded counter 3,5 | is '0|10' '1|11'
			decoded key 3,5 | is 'cycles|yes'
		done
	done
}

@test "a # may stand anywhere in a name, and an index in a full name may be padded" {
	config '[PER_CPU_STATS]' 'a = system.il1_cache#.hits::cpu#' '[OTHER_STATS]' 'b = system.mem#.reads' \
		'c = system.cpu1.x'
	stats '1|system.il1_cache1.hits::cpu0|9' '1|system.il1_cache1.hits::cpu1|1' '1|system.mem10.reads|3' \
		'1|system.mem2.reads|2' '1|system.cpu01.x|4' '1|system.cpu10.x|9' | encode --config stat.ini
	decoded counter 3- | is '0|system_il1_cache_hits__cpu|0' '1|system_il1_cache_hits__cpu|1' \
		'0|system_mem2_reads|2' '0|system_mem10_reads|3' '0|system_cpu1_x|4'
}

@test "an L2 is found under another name, and its bus is not one" {
	for entry in overall_hits::total 'system.l2_cache#.overall_hits::total'; do
		config '[PER_L2_STATS]' "l2 = $entry"
		stats '1|system.l2c.overallHits::total|1' '1|system.l2bus.overallHits::total|9' \
			'1|board.cache_hierarchy.l2caches0.overallHits::total|2' | quietly encode --config stat.ini
		decoded counter 4,5 |
			is 'board_cache_hierarchy_l2caches0_overall_hits__total|2' 'system_l2c_overall_hits__total|1'
	done
}

@test "config.ini numbers CPUs of any name, and lists those with no stats" {
	config '[PER_CPU_STATS]' 'a = insts' '[PER_L2_STATS]' 'b = misses'
	printf '[%s]\ntype=%s\ncpu_id=%s\n' system.big.cpus O3CPU 0 system.little.cpus0 MinorCPU 1 \
		system.little.cpus1 MinorCPU 2 system.l2c Cache '' >config.ini
	stats '1|system.little.cpus0.insts|7' '1|system.big.cpus.insts|8' >table
	encode --config stat.ini --system config.ini table
	decoded counter 3- | is '0|insts|8' '1|insts|7' '2|insts|0' '0|system_l2c_misses|0'
	decoded cores | is 3
	warns 'fits both system.little.cpus0.insts and system.big' encode --config stat.ini table
}

@test "one entry for CPUs and switch CPUs gives two names, in the order of the sections" {
	config '[PER_SWITCHCPU_STATS]' 'a = n' '[PER_CPU_STATS]' 'a = n' 'b = n'
	stats '1|system.cpu.n|1' '1|system.switch_cpus.n|2' | quietly encode --config stat.ini
	decoded counter 4,5 | is 'n|1' 'n_2|1' 'switch_cpus_n|2'
}

@test "an entry that matches nothing gets the nearest names; if none matches it is an error" {
	stats '1|system.cpu.numCycles|1' '1|system.cpu.commitStats0.numInsts|2' >table
	config '[PER_CPU_STATS]' 'a = numCycles' '  numInst'
	warns "stat.ini:3: .*'numInst'.*nearest: system.cpu.commitStats0.numInsts" encode --config stat.ini table
	config '[OTHER_STATS]' 'a = system.cpu.numCycle'
	fails 1 'no entry matches' encode --config stat.ini table
}

@test "a stat config may be typed loosely" {
	stats '1|a::total|1' '1|b[0]|2' '1|c|3' >table
	printf '\xef\xbb\xbf; mine\r\n[ other_stats ]\r\nOne: a::total, b\\[0\\] # x=1\r\n\r\n  # no\r\n two=\r\nc' >stat.ini
	quietly encode --config stat.ini table
	decoded key 3,4 | is 'one|a__total' 'one|b[0]' 'two|c'
}

@test "the wrong file as a config, and several runs under one, are errors" {
	stats '1|a|1' >table
	fails 1 "no section 'root'" encode --config "$EXAMPLES/gem5/config.ini" table
	fails 1 'not a stat config' encode --config table table
	fails 1 'names no stat' encode --config /dev/null table
	fails 1 "not gem5's config.ini" encode --system table table
	config '[OTHER_STATS]' "a = $(printf 'x%.0s' {1..501})"
	fails 1 'at most 500 bytes' encode --config stat.ini table
	config '[OTHER_STATS]' 'a = a'
	rows 'file|tick|metric|value' 'x|1|a|1' 'y|1|a|2' | fails 1 'one run.*file.*-w' encode --config stat.ini
	[ ! -e out.apc ]
}

@test "cumulative dumps draw a warning, and --delta takes differences of counts only" {
	for dump in '10 10 5 0.5 0.25 3' '30 30 12 1.25 0.75 8' '70 40 20 2 0.8 9' '90 60 21 2.5 0.9 9'; do
		read -r tick span count seconds ratio most <<<"$dump"
		rows "$tick|simTicks|$span" "$tick|hits|$count" "$tick|sim_seconds|$seconds" "$tick|odd|$ratio" \
			"$tick|lat::max_value|$most" "$tick|avgQLat|$most" "$tick|clk.clock|500" "$tick|stalled|4"
	done | cat <(stats) - >table
	warns 'cumulative.*--delta' encode table
	warns 'differences of 4 counters: simTicks, hits, sim_seconds, stalled$' encode --delta table
	decoded counter 5 | paste - - - - - - - - |
		is '10|5|50|25|3|3|500|4' '20|7|75|75|8|8|500|0' '40|20|200|80|9|9|500|4' '20|1|50|90|9|9|500|0'
}

@test "--delta leaves dumps that were reset, and what falls, alone" {
	stats '10|simTicks|10' '10|a|1' '30|simTicks|20' '30|a|5' | warns 'changed nothing' encode --delta
	decoded counter 5 | is 10 1 20 5
	stats '1|a|5' '1|b|5' '2|a|8' '2|b|4' | warns 'differences of 1 counter: a$' encode --delta
	decoded counter 5 | is 5 5 3 4
}

@test "processes and threads: late leaders, renames, high pids and a reused pid" {
	tasks '10|1|21|20|worker' '20|0|0|0|swapper' '30|0|20|20|sh' '40|1|20|20|app' '50|0|31000|31000|high' \
		'60|0|21|30|again'
	stats '60|a|1' | quietly encode --tasks tasks.tsv
	decoded cookie | is '1|framebuffer' '3|System' '5|app' '10|high' '12|_Unknown_'
	decoded thread | is '10|9999|framebuffer' '10|9998|System' '10|21|worker' '20|0|swapper' '30|20|app' \
		'50|31000|high' '60|21|again'
	decoded switch | is '0|20|0|0|0' '0|30|20|20|5' '0|50|31000|31000|10' '0|60|30|21|12' '1|10|20|21|5' \
		'1|40|20|20|5'
}

@test "the capture ends at the last switch that was read, with a warning" {
	tasks '1|0|1|1|a' '2|0|2|2|b'
	stats '1|a|1' '2|a|2' '3|a|3.5' >table
	warns 'left out 1 dump after the last context switch' encode --tasks tasks.tsv --num-events 2 table
	decoded counter 5 | is 1 2
	warns 'cut off after 1 ' encode --tasks tasks.tsv --num-events 1 table
	decoded counter 5 | is 1
	tasks
	warns 'only counters' encode --tasks tasks.tsv table
	decoded counter 5 | is 10 20 35
}

@test "switches that cannot be of this run are errors" {
	stats '1|a|1' >table
	tasks '1|2|1|1|a'
	fails 1 'tasks.tsv:2: .*CPU 2.*only 2' encode --tasks tasks.tsv --system "$EXAMPLES/gem5/config.ini" table
	tasks '1|4096|1|1|a'
	fails 1 'from 0 to 4095' encode --tasks tasks.tsv table
	tasks '5|0|1|1|a' '4|0|1|1|a'
	fails 1 'goes back' encode --tasks tasks.tsv table
	fails 1 'gem5tasks2tsv' encode --tasks "$EXAMPLES/gem5/system.tasks.txt" table
}

@test "frames go in as stored or inflated, and a cut one leaves the old capture" {
	mkdir frames
	seq 50000 | gzip >frames/fb.1000000.9.png.gz
	echo picture | gzip >frames/fb.999999.5.bmp.gz
	touch frames/notes.txt
	stats '1|a|1' >table
	encode --frames frames table
	decoded image | is "5|9999|image_5.bmp.gz|$(md5sum <frames/fb.999999.5.bmp.gz | cut -c -32)" \
		"9|9999|image_9.png.gz|$(md5sum <frames/fb.1000000.9.png.gz | cut -c -32)"
	encode --frames frames --gzipped-bmp-not-supported table
	truncate -s -9 frames/fb.1000000.9.png.gz
	fails 1 'fb.1000000.9.png.gz' encode --frames frames --gzipped-bmp-not-supported table
	decoded image 5 | is "$(echo picture | md5sum | cut -c -32)" "$(seq 50000 | md5sum | cut -c -32)"
}

@test "names and descriptions stay text in the XML" {
	rows 'tick|metric|value|description' $'1|<a>&"é\'|1|x\\ty\x01\xff' | encode
	decoded key 4,7- | is "<a>&\"é'|x|y��"
}

@test "without -o the folder comes as a tar archive" {
	gem5stats2tsv "$EXAMPLES/gem5/stats.txt" >table
	tsv2apc -o out.apc table
	tsv2apc table | quietly tar -x
	diff -r out.apc capture.apc
}

@test "-o replaces a capture or an empty folder, and nothing else" {
	stats '1|a|1' >table
	mkdir out.apc other.apc
	encode table
	stats '1|b|1' | encode
	decoded key 4 | is b
	echo mine | tee other.apc/captured.xml >file.apc
	fails 1 'not a capture' encode -o other.apc table
	fails 1 'not a capture' encode -o file.apc table
	cat other.apc/* file.apc | is mine mine
}

@test "--verbose names the stat behind each counter" {
	config '[PER_CPU_STATS]' 'a = num_cycles'
	stats '1|system.cpu1.numCycles|1' |
		warns 'num_cycles, CPU 1: system.cpu1.numCycles' encode --verbose --config stat.ini
}

@test "a table with no rows, no times or a negative time is an error" {
	stats | fails 1 'no rows' encode
	rows 'metric|value' 'a|1' | fails 1 "'tick' or 'time'" encode
	stats '-1|a|1' | fails 1 'negative' encode
	stats '1|a|many' | fails 1 'not a number' encode
}

@test "gem5's own stat configs work on real runs, old and new" {
	needs_corpus
	local gem5=$CORPUS/gem5 run=$CORPUS/gem5/new_stdlib_multicore_2dumps
	gem5stats2tsv "$run.txt" | tsv2apc --config "$gem5/v24_o3_stat_config.ini" --system "$run.config.ini" -o out.apc
	decoded counter 4,5 | grep numCycles | cut -f 2 | diff - <(awk '/core\.numCycles/ { print $2 }' "$run.txt")
	run=$gem5/old_dual_o3_fs
	gem5stats2tsv "$run.txt" | tsv2apc --config "$gem5/v2014_o3_stat_config.ini" --system "$run.config.ini" -o out.apc
	decoded counter 4,5 | grep l2c_overall_hits | cut -f 2 |
		diff - <(awk '/l2c\.overall_hits::total/ { print $2 }' "$run.txt")
}

# late_stats LINE...: two dumps, of which only the second has those lines.
late_stats() {
	local rule=----------

	printf '%s\n' "$rule Begin Simulation Statistics $rule" 'finalTick 1' 'system.a 1' \
		"$rule End Simulation Statistics $rule" "$rule Begin Simulation Statistics $rule" \
		'finalTick 2' "$@" 'system.a 2' "$rule End Simulation Statistics $rule" >stats.txt
}

# encode_both OPTION...: sparse.apc from gem5's own rows, and out.apc with the added zeros.
encode_both() {
	gem5stats2tsv --sparse --describe <stats.txt | warns 'absent from some dumps' encode "$@"
	mv out.apc sparse.apc
	gem5stats2tsv --describe <stats.txt >table
	grep -q '^1.*system.hits.0' table
	encode "$@" table 2>/dev/null
}

@test "the zeros that gem5stats2tsv adds change no byte of a capture of counts" {
	late_stats 'system.misses 3 # of all kinds (Count)' 'system.hits 4'
	encode_both
	diff -r sparse.apc out.apc
}

@test "the added zeros change no byte of a capture with a config" {
	late_stats 'system.rate 0.5' 'system.hits 4'
	config '[OTHER_STATS]' 'all =' '    system.rate' '    system.hits' '    system.a'
	encode_both --config stat.ini
	diff -r sparse.apc out.apc
}

@test "with no config, the added zeros number a late count ahead of a late ratio, and keep the values" {
	late_stats 'system.rate 0.5' 'system.hits 4'
	encode_both
	decoded key 2,3 | is '1|finalTick' '2|system.a' '3|system.hits' '4|system.rate'
	decoded counter | sort >with-zeros
	rm -r out.apc && mv sparse.apc out.apc
	decoded key 2,3 | is '1|finalTick' '2|system.a' '3|system.rate' '4|system.hits'
	decoded counter | sort | cmp - with-zeros
}
