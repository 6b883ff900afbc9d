#!/usr/bin/env bats
load ../helpers

TRACE=$EXAMPLES/omnitrace/perfetto-trace.proto

four_threads() {
	python "$ROOT/test/tools/omnitrace_trace.py" "$@"
}

# build <<<PYTHON: the trace that those lines write to `w`, which starts at 100 s; S is a second.
build() {
	PYTHONPATH=$ROOT/test/tools PYTHONDONTWRITEBYTECODE=1 python -c "from omnitrace_trace import *
S = 10**9
w = Writer(pid=7, start=100 * S)
$(cat)
sys.stdout.buffer.write(w.out)"
}

# cells FIELDS: those of the rows on standard input, with no header.
cells() {
	tail -n +2 | cut -f "$1"
}

@test "four threads with three events on two sockets give the sum of the two sockets" {
	# Thread 0 has four rounds of 25 + 30 + 45 J and of 20 + 25 + 30 J, in steps of 0.25 s.
	four_threads >trace
	cmp trace "$TRACE"
	quietly omnitrace2tsv --all --sockets 0-63:64-127 <trace >rows
	[[ $(grep -c 'Joules$' rows) == $(((12 + 11 + 10 + 9) * 3)) ]]
	quietly tsvenergy rows | cells 1,2,6,10 | is '3|700|360|300'
	tsvenergy --by place rows | cells 1,3 | is 'S0|400' 'S1|300' 'GPU0|'
}

@test "running totals need --cumulative, and are refused without it" {
	four_threads --cumulative >old
	quietly omnitrace2tsv --sockets 0:64,1 --cumulative <old | cells 2- >differences
	omnitrace2tsv --sockets 0:64,1 <"$TRACE" | cells 2- | cmp - differences
	fails 1 'only ever rises.*--cumulative' omnitrace2tsv --sockets 0-63:64-127 old
	head -c -3 old | fails 1 'only ever rises' omnitrace2tsv --sockets 0-63:64-127 --allow-truncated
	quietly omnitrace2tsv --sockets 0-63:64-127 --differences old >/dev/null
	warns 'leave out --cumulative' omnitrace2tsv --sockets 0-63:64-127 --cumulative "$TRACE" >rows
	warns 'unknown interval' tsvenergy rows | cells 3 | is ''
}

@test "a steady or short track is not taken for a running total" {
	build >trace <<-'END'
		for i in range(50):
		    w.counter("Thread RAPL_ENERGY_PKG [0] (S)", (100 + i) * S, min(i, 5) * JOULE)
	END
	quietly omnitrace2tsv trace >/dev/null
}

@test "several CPUs need --sockets, in one input or across them" {
	fails 1 'CPUs 0 and 1.*--sockets.*lscpu' omnitrace2tsv "$TRACE"
	[[ ! -s .stdout ]]
	for cpu in 0 64; do
		build >"cpu$cpu" <<<"w.counter('Thread rapl::RAPL_ENERGY_PKG:cpu=$cpu [0] (S)', 101 * S, JOULE)"
	done
	omnitrace2tsv <cpu0 | cells 4 | is S0
	omnitrace2tsv <cpu64 | cells 4 | is CPU64
	fails 1 'CPUs 0 and 64' omnitrace2tsv cpu0 cpu64
	fails 1 'CPU 64, which is on no socket' omnitrace2tsv --sockets 0-31:32-63 cpu64
	warns 'no package event is on socket 0' omnitrace2tsv --sockets 0-63:64-127 cpu64 | cells 5 | is S1
}

@test "a faulty --sockets is wrong usage" {
	for sockets in '' 0-63: 3-1 0-3,:4 a 0-; do
		fails 2 'needs lists of CPUs' omnitrace2tsv --sockets "$sockets" "$TRACE"
	done
	fails 2 'on two sockets' omnitrace2tsv --sockets 0-4:4-7 "$TRACE"
}

@test "each source of energy has its own unit, and the scaling is exact" {
	build >trace <<-'END'
		for name in ["rapl::RAPL_ENERGY_DRAM:cpu=0", "rapl:::PACKAGE_ENERGY:PACKAGE1",
		             "Energy used by DRAM on package 1", "powercap:::ENERGY_UJ:ZONE0",
		             "rapl:::PACKAGE_ENERGY_CNT:PACKAGE1"]:
		    w.counter(f"Thread {name} [0] (S)", 101 * S, 2**32 + 1)
	END
	omnitrace2tsv <trace | cells 4,7,8 | is '|4294967297|' 'S0|1.00000000023283064365386962890625|Joules' \
		'S1|4.294967297|Joules' 'S1|4.294967297|Joules' 'S0|4294.967297|Joules'
}

@test "other counters pass through, less only the closing zero of a thread's track" {
	build >trace <<-'END'
		for i, value in enumerate([0.0, 1.5, 0.0]):
		    w.counter("Thread Peak Memory Usage [12] (S)", (101 + i) * S, value, "MB")
		w.counter("GPU [1] Busy (S)", 104 * S, 0.0, "%")
		w.counter("CPU Frequency [3] (S)", 105 * S, -2, "MHz")
		w.counter("queue\t[3]", 106 * S, 2**63 - 1)
	END
	omnitrace2tsv <trace | cut -f -8 | is 'time|pid|thread|place|scope|metric|value|unit' \
		'101|7|12|||Peak Memory Usage|0|MB' '102|7|12|||Peak Memory Usage|1.5|MB' '104|7||GPU1||GPU Busy|0|%' \
		'105|7||CPU3||CPU Frequency|-2|MHz' '106|7||||queue\t[3]|9223372036854775807|'
}

@test "slices move the incremental clock, and a packet with its own clock does not" {
	build >trace <<-'END'
		w.slice(103 * S, "a")
		w.counter("x", 104 * S, 1)
		w.counter("x", 50 * S, 2)
		w.counter("x", 105 * S + 1, 3)
		w.packet(f6=message(f1=message(f1=64, f2=200_000, f3=1, f4=10**6)))
		w.packet(f8=5, f11=message(f9=4, f11=w.tracks["x"], f30=4))
	END
	omnitrace2tsv <trace | cells 1,7 | is '104|1' '50|2' '105.000000001|3' '200.005|4'
}

@test "incremental counters, multipliers, defaults and riders are read" {
	build >trace <<-'END'
		w.packet(f60=message(f1=5, f5=w.uuid, f4=message(f1=7, f2=99)))
		w.packet(f60=message(f8=message(f1=1, f3=1, f4=1000, f5=1), f5=5, f1=6))
		w.packet(f60=message(f1=8, f5=w.uuid, f10="load", f8=b""))
		w.packet(f59=message(f58=64, f11=message(f11=8, f31=[6])))
		w.event(101 * S, message(f9=1, f12=[3]))
		w.event(102 * S, message(f9=2, f12=varint(4), f45=[8], f46=struct.pack("<d", 0.25)))
		w.event(103 * S, message(f9=4, f30=9))
		w.packet(f13=1, f8=104 * S, f11=message(f9=4, f11=6, f30=1))
	END
	omnitrace2tsv <trace | cells 1-3,6-8 | is '101|7|99|thread_time|3000|ns' '102|7|99|thread_time|7000|ns' \
		'102|7||load|0.25|' '103|7||load|9|' '104|7|99|thread_time|1000|ns'
}

@test "joined traces keep their processes apart, though sequences and uuids repeat" {
	build >joined <<-'END'
		w.counter("x", 101 * S, 1)
		other = Writer(pid=8, start=50 * S)
		other.uuid = w.uuid
		other.packet(f60=message(f1=w.uuid, f3=message(f1=8)))
		other.counter("x", 51 * S, 2)
		w.out += b"\0" + other.out + b"\0"
	END
	quietly omnitrace2tsv <joined | cells 1,2,7 | is '101|7|1' '51|8|2'
	{ four_threads --pid 1 --samples 6 && four_threads --pid 2; } >ranks
	omnitrace2tsv --all --sockets 0-63:64-127 <ranks >rows
	warns 'one node was assumed' tsvenergy rows | cells 2,6 | is '700|360'
	warns 'one node was assumed' omnitrace2tsv --sockets 0-63:64-127 <ranks >rows
	tsvagg -w unit=Joules -g pid -a sum rows | is 'pid|sum' '2|700'
}

@test "lost packets make an interval unknown" {
	build >trace <<-'END'
		w.counter("Thread RAPL_ENERGY_PKG [0] (S)", 91 * S, JOULE)
		w.counter("Thread RAPL_ENERGY_PKG [0] (S)", 93 * S, JOULE, f42=1)
		w.counter("Thread RAPL_ENERGY_PKG [0] (S)", 94 * S, JOULE)
		w.packet(f8=1, f11=message(f9=4, f11=12345, f30=1))
	END
	warns 'packets were lost in 1 place' omnitrace2tsv <trace | cells 1,7 | is '91|1' '93|' '94|1'
	grep -q 'left out 1 value' .stderr
}

@test "a cut trace is an error, and --allow-truncated keeps its whole packets" {
	head -c -3 "$TRACE" >short
	fails 1 'stops inside the packet at byte [0-9]+; --allow-truncated' omnitrace2tsv --sockets 0-63:64 short
	warns 'kept the complete' omnitrace2tsv --sockets 0-63:64 --allow-truncated <short >rows
	omnitrace2tsv --sockets 0-63:64 <"$TRACE" | sed '$d' | cmp - rows
}

@test "a packet may be longer than a read, and gzip and pipes make no difference" {
	build >trace <<-'END'
		for i in range(3):
		    w.slice((101 + i) * S, "x" * 300_000)
		    w.counter("x", (101 + i) * S, i)
	END
	gzip <trace | omnitrace2tsv | cells 1,7 | is '101|0' '102|1' '103|2'
}

@test "damaged, compressed and foreign inputs are errors" {
	build >compressed <<<'w.packet(f50=b"x")'
	fails 1 'compressed.*traceconv' omnitrace2tsv compressed
	build >damaged <<<'w.out += b"\x0a\x02\x5a\x7f"'
	fails 1 'a malformed packet at byte' omnitrace2tsv damaged
	build >huge <<<'w.out += b"\x0a" + varint(2**62)'
	fails 1 'limit of 64 MiB' omnitrace2tsv huge
	fails 1 'not from omnitrace' omnitrace2tsv "$EXAMPLES/gem5/stats.txt"
	fails 1 'empty' omnitrace2tsv /dev/null
	fails 1 'not a profile' omnitrace2tsv <<<'{"timemory": {"metadata": {"user": "x"}}}'
	fails 1 'stdin:2: not JSON' omnitrace2tsv <<<$'{"timemory":\n[}, "more": 1}'
	build >idle <<<'w.slice(101 * S, "a")'
	warns 'no counter values' omnitrace2tsv idle | cells 1 | cmp - /dev/null
}

@test "a profile's energy is scaled, and adds up over the roots of one thread" {
	omnitrace2tsv --sockets 0-63:64-127 --all --statistics <"$EXAMPLES/omnitrace/papi_array.txt" >rows
	cells 3-5,7-11 <rows | sed -n '1p;4p' | is '0|S0|main|400|Joules|0|1|400' '0|S1|main / solve|250|Joules|1|1|250'
	quietly tsvenergy rows | cells 1,2 | is '|700'
}

@test "a table is read amid other text, with ranks, bars in labels, and no depth" {
	cat >table <<-'END'

		[omnitrace] Outputting...
		  |--------------------|
		  |      PEAK RSS      |
		  | LABEL | UNITS | SUM |
		  |-------|-------|-----|
		  | |3|07>>> main | MB | 1.50 |
		  | |3|07>>> |_operator|| | MB | -nan |
		  | |3|07>>>   |__exit | MB | 2e-03 |
		  |--------------------|
		done
	END
	sed 's/$/\r/' table | omnitrace2tsv | cells 2,3,5-8 | tr '\t' , | diff - <(
		printf '3,7,%s,PEAK RSS,%s,MB\n' main 1.50 'main / operator||' -nan 'main / operator|| / _exit' 2e-03
	)
}

@test "a cut or damaged table is an error" {
	local table=$EXAMPLES/omnitrace/wall_clock.txt
	for lines in 5 7; do
		head -n "$lines" "$table" >short
		fails 1 'no closing rule' omnitrace2tsv short
	done
	head -c -10 short >shorter
	warns 'inside a row' omnitrace2tsv --all --allow-truncated <shorter | cells 5 | is main
	# What is main's own cannot be told without the regions that were cut off.
	warns 'inside a row' omnitrace2tsv --allow-truncated <shorter | wc -l | is 1
	sed '7s/0.300000/0,300000/' "$table" >comma
	fails 1 "comma:7: '0,300000'.* not a number" omnitrace2tsv comma
	sed '7s/| sec .*//' "$table" >damaged
	fails 1 'damaged:7: expected 12 cells' omnitrace2tsv damaged
}

@test "flat JSON keeps its digits, in any order of keys, and its tree is not read twice" {
	cat >profile.json <<-'END'
		{"timemory":{"wall_clock":{"graph":[[{"node":{"prefix":"main","inclusive":{"entry":{"repr_data":1}}}}]],
			"ranks":[{"graph":[{"depth":0,"entry":{"laps":2,"repr_data":0.100000000000000005551},
			"hash":17481650134347108265,"prefix":"|01>>> a\/\u00e9\t"},
			{"prefix":"|01>>> |_b","depth":1,"entry":{"repr_data":9.80e-06}}],"rank":3}],
		"type":"wall_clock","unit_repr":"sec"}}}
	END
	omnitrace2tsv --all <profile.json | cells 2- |
		is '3|1||a/é|wall_clock|0.100000000000000005551|sec' '3|1||a/é / b|wall_clock|9.80e-06|sec'
}

@test "tree JSON leaves out its dummy root, and names each of PAPI's events" {
	cat >tree.json <<-'END'
		{"timemory": {"papi_array": {"unit_repr": ["", ""],
		"type": ["Total_cycles", "Number_of_Joules_consumed_by_all_cores_and_Last_level_cache_on"],
		"mpi": [[{"node": {"prefix": "unknown-hash=0", "inclusive": {"entry": {"repr_data": [0, 0]}}},
		 "children": [{"node": {"prefix": "main", "tid": [0, 1], "pid": [77],
		   "inclusive": {"entry": {"repr_data": [5.0, 8589934592.0, 6.9e-310]}}},
		  "children": [{"node": {"prefix": "f", "tid": [1], "pid": [77],
		   "inclusive": {"entry": {"repr_data": {"value0": 3, "value1": 4294967296}}}}, "children": []}]}]}]]}}}
	END
	omnitrace2tsv --all <tree.json | cells 2-5,7,8 |
		is '77|0,1||main|5.0|' '77|0,1|S0|main|2|Joules' '77|1||main / f|3|' '77|1|S0|main / f|1|Joules'
}

@test "JSON cut at any byte gives whole regions or an error" {
	local profile=$EXAMPLES/omnitrace/wall_clock.json size
	omnitrace2tsv --all <"$profile" >whole
	for ((size = 300; size < $(wc -c <"$profile") - 1; size += 23)); do
		head -c "$size" "$profile" >short
		fails 1 'stops before its end' omnitrace2tsv short
		omnitrace2tsv --all --allow-truncated <short 2>/dev/null >rows
		head -n "$(wc -l <rows)" whole | cmp - rows
	done
	cmp whole rows
}

@test "corpus: a trace from Perfetto's own library gives the reference's values" {
	needs_corpus
	quietly omnitrace2tsv <"$CORPUS/energy/perfetto/sdk-counter.pftrace" >rows
	[[ $(wc -l <rows) == 589 ]]
	awk -F '\t' 'NR > 1 { sub(/\./, "", $1); printf "%s\t%s\t%s\t%s\t%.17g\n", $1, $2, $6, $8, $7 }' rows |
		diff - <(awk 'NR > 1 { printf "%s\t%s\t%s\t%s\t%.17g\n", $1, $2, $3, $4, $5 }' \
			"$CORPUS/energy/perfetto/sdk-counter.expected.tsv")
}

@test "corpus: the facts of timemory's tables" {
	needs_corpus
	cd "$CORPUS/energy/timemory"
	omnitrace2tsv <timemory-papi.txt | cells 5 | uniq -c | awk '{ print $1 }' | uniq -c | grep -qx ' *11 3'
	omnitrace2tsv --all <timemory-papi.txt | cells 5-7 | sed -n 1,2p |
		is 'PAPI measurements|Total cycles|1153732781.000' 'PAPI measurements|Instr completed|3440079475.000'
	omnitrace2tsv --all --statistics <omnitrace-wall_clock.txt | cells 5,7,8,16 | sed -n '1p;$=' | is 'main|13.360265|sec|18.2' 173
	omnitrace2tsv <omnitrace-wall_clock.txt | cells 3 | sort -nu | diff - <(seq 0 11)
	omnitrace2tsv --all <rocprofsys-jacobi-wall_clock.txt | cells 5,7 | sed -n '6p;$=' | is 'Jacobi_omp.inst|0.504237' 15
}

@test "an integer 0 that closes a track is no sample, and one before it is" {
	build >trace <<-'END'
		for name in "Thread Page Faults [0] (S)", "CPU Frequency [3] (S)", "CPU Context Switches (S)":
		    for i, value in enumerate([7, 0, 0]):
		        w.counter(name, (101 + i) * S, value)
		for i, value in enumerate([0, 2**32, 0, 0.0]):
		    w.counter("Thread rapl::RAPL_ENERGY_PKG:cpu=0 [0] (S)", (101 + i) * S, value)
	END
	quietly omnitrace2tsv <trace | cells 1,7 |
		is '101|7' '102|0' '101|7' '102|0' '101|7' '102|0' '101|0' '102|1' '103|0'
}

@test "counts and times of every size keep all their digits" {
	build >trace <<-'END'
		import decimal, random
		decimal.getcontext().prec = 60
		pick, time, rows = random.Random(1), 100 * S, []
		for _ in range(3000):
		    time += pick.randrange(10) * 10 ** pick.randrange(16)
		    count = pick.getrandbits(pick.randint(1, 50)) & (-1 << pick.randrange(34)) or 1
		    w.counter("Thread rapl::RAPL_ENERGY_PKG:cpu=0 [0] (S)", time, count)
		    rows.append(f"{decimal.Decimal(time) / S:f}\t{decimal.Decimal(count) / JOULE:f}\n")
		with open("expected", "w") as expected:
		    expected.writelines(rows)
	END
	quietly omnitrace2tsv <trace | cells 1,7 | diff expected -
}

@test "a loss late in a track makes its interval unknown too" {
	build >trace <<-'END'
		for second, joules in enumerate([5, 3, 4, 6]):
		    w.counter("Thread rapl::RAPL_ENERGY_PKG:cpu=0 [0] (S)", second * S, joules * JOULE, f42=int(second == 2))
	END
	warns 'packets were lost' omnitrace2tsv <trace | cells 7 | is 5 3 '' 6
}

@test "each of a thousand tracks keeps its own values" {
	build <<<'for i in list(range(1000)) * 2: w.counter(str(i), 101 * S, i)' |
		quietly omnitrace2tsv | cells 6,7 | diff - <(paste <(seq 0 999 && seq 0 999) <(seq 0 999 && seq 0 999))
}

@test "every name of a GPU's power is integrated" {
	for name in 'GPU Avg. Power [0]' 'GPU [0] Avg. Power' 'GPU Current Power [0]' 'GPU Power [0]'; do
		build <<<"for i in range(5): w.counter('$name (S)', (101 + i) * S, 400.0, 'watts')" |
			omnitrace2tsv | quietly tsvenergy | cut -f 6 | is gpu_j 1600
	done
}

@test "JSON's surrogate pairs are one character, and null is a missing value" {
	needs_library yajl
	cat >profile.json <<-'END'
		{"timemory":{"wall_clock":{"unit_repr":null,"ranks":[{"rank":0,"graph":[
			{"depth":0,"prefix":">>> \ud83d\ude00","entry":{"laps":1,"repr_data":2.5},"stats":{"mean":null}},
			{"depth":1,"prefix":">>> |_b","entry":{"laps":1,"repr_data":null}},
			{"depth":1,"prefix":">>> |_c","entry":{"laps":1,"repr_data":1}}]}]}}}
	END
	quietly omnitrace2tsv <profile.json | cells 5,7,8 | is '😀|1.5|' '😀 / b||' '😀 / c|1|'
}
