#!/usr/bin/env bats
# The default table of omnitrace2tsv adds up.
load ../helpers

TRACE=$EXAMPLES/omnitrace/perfetto-trace.proto

extract() {
	omnitrace2tsv --sockets 0-63:64-127 "$@"
}

# tracks 'EVENT [THREAD]' COUNT... [- 'EVENT [THREAD]' COUNT...]...: a trace with a sample each second.
tracks() {
	PYTHONPATH=$ROOT/test/tools PYTHONDONTWRITEBYTECODE=1 python - "$@" <<-'END'
		from omnitrace_trace import *
		w = Writer(pid=7, start=0)
		for track in "\t".join(sys.argv[1:]).split("\t-\t"):
		    name, *counts = track.split("\t")
		    for second, count in enumerate(counts, 1):
		        w.counter(f"Thread {name} (S)", second * 10**9, int(count) * JOULE)
		sys.stdout.buffer.write(w.out)
	END
}

# table 'LABEL|METRIC|SUM'...: a profile of timemory.
table() {
	printf '%s\n' '| LABEL | METRIC | SUM |' '|---|'
	printf '| %s |\n' "$@"
	echo '|---|'
}

@test "a profile adds up to the time of its threads" {
	# 3 s on thread 0, and 1.5 s on a thread that it started.
	quietly omnitrace2tsv <"$EXAMPLES/omnitrace/wall_clock.txt" >rows
	tsvagg -a sum rows | is sum 4.5
	cut -f 7,9 rows | is 'value|inclusive' '0.3|3.000000' '0.3|0.300000' '0.6|2.400000' '1.8|1.800000' '1.5|1.500000'
	omnitrace2tsv --all <"$EXAMPLES/omnitrace/wall_clock.txt" | tsvagg -a sum | is sum 9
	fails 2 'only one' omnitrace2tsv --all --profile </dev/null
}

@test "each visit of a region, and each event of one name, has its own value" {
	table '>>> a|n|10' '|n|100' '>>> |_b|n|4' '|n|30' '>>> a|n|7' '|n|70' '>>> |_b|n|1' '|n|20' |
		quietly omnitrace2tsv | cut -f 7 | is value 6 70 4 30 6 50 1 20
}

@test "what lies inside a region with no value is taken from the one around it" {
	table '>>> a|n|10' '>>> |_b|n|' '>>>   |_c|n|4' | quietly omnitrace2tsv | cut -f 7 | is value 6 '' 4
}

@test "a peak or a rate is not reduced by the regions inside" {
	table '>>> a|peak_rss|10' '|cpu_util|90' '>>> |_b|peak_rss|4' '|cpu_util|95' |
		quietly omnitrace2tsv | cut -f 7 | is value 10 90 4 95
}

@test "a profile has each meter once, and tsvenergy still sees whole regions" {
	# Thread 0 saw 400 and 300 J, of which solve had 330 and 250.
	quietly extract <"$EXAMPLES/omnitrace/papi_array.txt" >rows
	cut -f 3-5,7 rows | is 'thread|place|scope|value' '0|S0|main|70' '0|S1|main|50' '0|S0|main / solve|330' '0|S1|main / solve|250'
	quietly tsvenergy rows | cut -f 2 | is energy_j 700
	quietly tsvenergy --by scope rows | cut -f 1,3 | is 'scope|energy_j' 'main|700' 'main / solve|580'
	table '|1>>> a|ENERGY_UJ:ZONE0|1e6' '|2>>> b|ENERGY_UJ:ZONE0|3e6' '|2>>> |_c|ENERGY_UJ:ZONE0|2.5e6' |
		quietly omnitrace2tsv | cut -f 3,7 | is 'thread|value' '2|0.5' '2|2.5'
}

@test "a trace has each meter once, and tsvenergy gives the same as from all rows" {
	quietly extract <"$TRACE" >rows
	tsvagg -w unit=Joules -g thread,place -a sum,rows rows | is 'thread|place|sum|rows' '0|S0|400|12' '0|S1|300|12'
	extract --all <"$TRACE" >all
	for option in --total --by=place --report; do
		tsvenergy "$option" rows | diff - <(tsvenergy "$option" all)
	done
	tsvenergy --by time rows | sort | diff - <(tsvenergy --by time all | sort)
}

@test "the longest series of a meter is kept, and of equal ones that with more joules" {
	tracks 'RAPL_ENERGY_PKG [0]' 90 80 - 'RAPL_ENERGY_PKG [1]' 3 2 1 - 'RAPL_ENERGY_PKG [2]' 3 2 2 - 'RAPL_ENERGY_PKG [3]' 3 2 1 |
		quietly omnitrace2tsv | cut -f 3,7 | is 'thread|value' '2|3' '2|2' '2|2'
}

@test "a node has one psys, and each subzone is a meter" {
	tracks 'RAPL_ENERGY_PSYS:cpu=0 [0]' 5 - 'RAPL_ENERGY_PSYS:cpu=64 [0]' 5 - \
		'ENERGY_UJ:ZONE0_SUBZONE0 [0]' 1 - 'ENERGY_UJ:ZONE0_SUBZONE1 [0]' 1 - 'ENERGY_UJ:ZONE0_SUBZONE1 [1]' 1 |
		quietly extract | cut -f 6 | is metric RAPL_ENERGY_PSYS:cpu=0 ENERGY_UJ:ZONE0_SUBZONE{0,1}
}

@test "traces that ran side by side draw a warning" {
	cp "$TRACE" rank0
	cp "$TRACE" rank1
	warns 'rank1: it ran beside' extract rank0 rank1 >/dev/null
	quietly extract --all rank0 rank1 >/dev/null
	tracks 'RAPL_ENERGY_PKG [0]' 2 1 - 'RAPL_ENERGY_PKG:cpu=64 [0]' 2 1 >earlier
	quietly extract rank0 earlier >/dev/null
}

@test "corpus: own values agree with timemory's column % SELF" {
	needs_corpus
	# timemory also takes a new thread's time from pthread_create, whose sum does not hold it.
	for file in rocprofsys-jacobi-wall_clock.txt timemory-papi.txt; do
		omnitrace2tsv --statistics <"$CORPUS/energy/timemory/$file"
	done | awk -F '\t' '$17 + 0 > 0.001 && $16 != "" && $5 !~ /pthread_create$/ { n++; if (($7 / $17 * 100 - $16) ^ 2 > 0.01) print } END { exit n < 20 }' >wrong
	diff /dev/null wrong
}

@test "a meter is chosen among more series than a waiting count can name" {
	PYTHONPATH=$ROOT/test/tools PYTHONDONTWRITEBYTECODE=1 python - >trace <<-'END'
		from omnitrace_trace import *
		w = Writer(pid=7, start=0)
		for i in range(2**14):
		    w.counter(str(i), 1, 1)
		for thread, last in enumerate([2, 5, 3]):
		    for second, count in enumerate([9, 8, 7, last], 1):
		        w.counter(f"Thread RAPL_ENERGY_PKG [{thread}] (S)", second * 10**9, count * JOULE)
		sys.stdout.buffer.write(w.out)
	END
	quietly omnitrace2tsv -m RAPL <trace | cut -f 3,7 | is 'thread|value' '1|9' '1|8' '1|7' '1|5'
}
