#!/usr/bin/env bats
load ../helpers

BEGIN='---------- Begin Simulation Statistics ----------'
END='---------- End Simulation Statistics   ----------'
SHAPES=$ROOT/test/fuzz/gem5/gem5stats2tsv/stats/shapes.txt

dump() {
	printf '%s\n' '' "$BEGIN" "$@" '' "$END"
}

three_dumps() {
	dump 'finalTick 10' 'simTicks 10' 'a 1'
	dump 'finalTick 25' 'simTicks 15' 'a 2'
	dump 'finalTick 30' 'simTicks 20' 'a 3'
}

@test "every shape of line gives its rows, with the tick of a later line" {
	gem5stats2tsv --describe --percent <"$SHAPES" >table
	cut -f 1,2 table | uniq | is 'dump|tick' '1|9007199254740993'
	cut -f 3- table | is 'metric|value|unit|description|pdf|cdf' \
		'simSeconds|0.000050|Second|seconds simulated||' \
		'simTicks|50000000|Tick|ticks since the reset||' \
		'finalTick|9007199254740993|Tick|ticks since boot||' \
		'simFreq|1000000000000|Tick/Second|ticks per second||' \
		'bus.plain|1|Unspecified|||' \
		'bus.ratio|nan|Count/Cycle|a mean (per cycle)||' \
		'bus.old|nan||||' \
		'bus.size::8-15|3||sizes (Total)|75.00|100.00' \
		'bus.wait::bucket_size|4||||' 'bus.wait::min_bucket|-4||||' 'bus.wait::max_bucket|6||||' \
		'bus.wait::-4--1|1|Count|waits|10.00|10.00' \
		'bus.wait::0-3|2|Count|waits|20.00|30.00' \
		'bus.wait::4-6|7|Count|waits|70.00|100.00' \
		'bus.flits::0|3624353144500|Unspecified|||' 'bus.flits::1|-2.500000|Unspecified|||' \
		'cpu.issue.samples|9||||' 'cpu.issue::IntAlu|9||by unit|100.00|' \
		'cpu.cpi|nan||cycles per instruction||'
}

@test "padding, CRLF, a byte order mark, indentation and a title make no difference" {
	gem5stats2tsv --describe --percent <"$SHAPES" >clean
	tr -s ' ' <"$SHAPES" | quietly gem5stats2tsv --describe --percent | diff clean -
	{ printf '\xef\xbb\xbfMy run\n' && sed 's/^/  /; s/$/\r/' "$SHAPES"; } |
		quietly gem5stats2tsv --describe --percent | diff clean -
}

@test "a name printed twice gives two rows, and a dump without a final tick has none" {
	dump 'a 1' 'a 2' 'b\c 3' | gem5stats2tsv | is 'dump|tick|metric|value|unit' '1||a|1|' '1||a|2|' '1||b\\c|3|'
}

@test "buckets of one value are labelled as gem5 labels them" {
	dump 'h::bucket_size 1' 'h::max_bucket 1' 'h |5 |6' 'v |7 |8' | gem5stats2tsv -m '::\d' | cut -f 3,4 |
		is 'metric|value' 'h::0|5' 'h::1|6' 'v::0|7' 'v::1|8'
}

@test "a histogram's buckets start at its least, and follow their size from dump to dump" {
	for size in 1 1 4; do dump "h::bucket_size $size" 'h |5 |6'; done | gem5stats2tsv -m '::\d' --dump 3 | cut -f 3 |
		is metric h::0-3 h::4-7
	dump 'h::bucket_size 2' 'h::min_bucket 10' 'h::max_bucket 12' 'h |5 |6' | gem5stats2tsv -m '::\d' | cut -f 3 |
		is metric h::10-11 h::12
}

@test "a version that prints no units has none, however its descriptions end" {
	dump 'sim_ticks 1 # ticks' 'a 2 # time (Tick)' | gem5stats2tsv | cut -f 3,5 | is 'metric|unit' 'sim_ticks|' 'a|'
	dump 'simTicks 1 # ticks (Tick)' 'a 2 # rate ((Byte/Second))' 'b 3 (Unspecified)' | gem5stats2tsv | cut -f 5 |
		is unit Tick Byte/Second Unspecified
}

@test "--dump picks one, a range or the last" {
	three_dumps >stats
	gem5stats2tsv -m '^a' --dump 2 <stats | cut -f 1,4 | is 'dump|value' '2|2'
	gem5stats2tsv -m '^a' --dump 1-2 <stats | cut -f 1,4 | is 'dump|value' '1|1' '2|2'
	gem5stats2tsv -m '^a' --dump 2- <stats | cut -f 1,4 | is 'dump|value' '2|2' '3|3'
	gem5stats2tsv -m '^a' --dump last <stats | cut -f 1,2,4 | is 'dump|tick|value' '3|30|3'
	fails 1 'no dump 4: the last is 3' gem5stats2tsv --dump 4 stats
	fails 2 'counting from 1' gem5stats2tsv --dump 0 stats
}

@test "--dumps shows resets and messages" {
	three_dumps | sed '2s/Statistics/& : region 1/' | gem5stats2tsv --dumps |
		is 'dump|tick|reset_tick|stats|message' '1|10|0|3|region 1' '2|25|10|3|' '3|30|10|3|'
}

@test "--split cuts an index out, and leaves its column empty for a lone object" {
	dump 'system.cpu07.ipc 1' 'system.cpu.ipc 2' | gem5stats2tsv --split 'cpu(?<cpu>\d+)' | cut -f 3-5 |
		is 'cpu|metric|value' '07|system.cpu.ipc|1' '|system.cpu.ipc|2'
	fails 2 "two columns would be called 'tick'" gem5stats2tsv --split '(?<tick>x)' /dev/null
}

@test "a count that any dump has gets a row in every dump, from a pipe too" {
	{ dump 'a 1' && dump 'b 4 # hits (Count)' 'a 2' && dump; } >stats
	quietly gem5stats2tsv < <(cat stats) | is 'dump|tick|metric|value|unit' \
		'1||a|1|' '1||b|0|Count' '2||b|4|Count' '2||a|2|' '3||a|0|' '3||b|0|Count'
	quietly gem5stats2tsv --sparse <stats | cut -f 1,3,4 | is 'dump|metric|value' '1|a|1' '2|b|4' '2|a|2'
	gem5stats2tsv -m b --dump 1 <stats | cut -f 1,3,4 | is 'dump|metric|value' '1|b|0'
	gem5stats2tsv -m b --dump last --describe --percent <stats | tail -n 1 | is '3||b|0|Count|hits||'
	gem5stats2tsv --dumps <stats | cut -f 4 | tail -n +2 | is 1 2 0
}

@test "zeros are added to counts, and not to ratios, means, extremes, buckets or globals" {
	counts=('c.bytes_read::cpu.inst 1' 'c.insts::0 1' 'c.reqLayer0.occupancy 1' 'c.perBankRdBursts::3 1 (Count)'
		'c.actEnergy 1.5' c.h::{samples,total,overflows}' 1' 'c.miss_latency 1 # number of miss cycles')
	others=(c.h::{mean,stdev,min_value,4,8-15}' 1' 'c.demand_avg_miss_latency::total 2' 'c.missRate 1'
		'c.x 1 ((Byte/Second))' 'c.y 1 (Ratio)' 'c.fanout 1.5' 'c.z nan' 'c.occ_blocks 1 # Average blocks'
		'c.insts_per_fetch 2' 'c.maxDepth 3 (Count)' 'c.filtered::0-7 1' 'finalTick 5' 'hostMemory 9')
	{ dump "${counts[@]}" "${others[@]}" && dump; } | gem5stats2tsv --dump 2 | tail -n +2 | cut -f 3,4 |
		is "${counts[@]/ */|0}"
}

@test "a name is a ratio if any of its values has a fraction, in that file alone" {
	{ dump 'a 1' && dump 'a 1' && dump 'a 1.5' && dump; } >ratio
	{ dump 'a 1' && dump; } >count
	gem5stats2tsv -j 1 --dump last ratio count 2>/dev/null | cut -f 1,5 | is 'file|value' 'count|0'
}

@test "a name that two dumps describe differently gets no second row" {
	{ dump 'a 1 # old' && dump 'a 2 # new'; } | gem5stats2tsv | cut -f 4 | is value 1 2
}

@test "dumps that outgrow memory come back whole and in order" {
	awk -v begin="$BEGIN" -v end="$END" 'BEGIN { for (d = 1; d <= 4000; d++) {
		print begin; for (s = 1; s < 100 + (d == 4000); s++) print "s" s, d; print end } }' >stats
	gem5stats2tsv <stats | awk 'NR > 1 && ($1 != int((NR + 98) / 100) || $3 != ($2 == "s100" && $1 < 4000 ? 0 : $1)) {
		exit 1 } END { print NR }' | is 400001
}

@test "a unit that gem5 misstates is put right" {
	dump 'simTicks 1 # t (Tick)' 'hostMemory 1 # Number of bytes of host memory used (Byte)' \
		'e 1 # Total energy per rank (pJ) (Joule)' 'p 1 # Core power per rank (mW) (Watt)' \
		'b 1 # Average DRAM read bandwidth in MiBytes/s ((Byte/Second))' \
		's 1 # Average system read bandwidth in Byte/s ((Byte/Second))' | gem5stats2tsv | cut -f 5 |
		is unit Tick KiB pJ mW MB/s Byte/Second
}

@test "damage to a line is noticed in a stat that is not asked for, and that earlier dumps had" {
	for line in 'a 1 2 # x' 'a 1.2.3 # x' 'a  # x' 'a 1# x' 'a 1 55 # x' 'a 1 5%% # x'; do
		{ dump 'b 1' 'a 1 # x' && dump 'b 1' 'a 1 # x' && dump 'b 1' "$line"; } >stats
		fails 1 'stats:16: expected NAME VALUE' gem5stats2tsv -m b stats
	done
}

@test "no prefix of a file gives a row of an unfinished dump" {
	{ dump 'a 12345' && dump 'a 67890'; } >stats
	local whole first
	whole=$(wc -c <stats) first=$(dump 'a 12345' | wc -c)
	for ((size = first + 2; size < whole - 1; size++)); do
		head -c "$size" stats >short
		fails 1 'allow-truncated' gem5stats2tsv short
		warns 'kept the complete' gem5stats2tsv --allow-truncated --dump last <short | cut -f 4 | is value 12345
	done
}

@test "a dump that the next one interrupts is an error, or is left out" {
	printf '%s\n' "$BEGIN" 'a 1' "$BEGIN" 'a 2' "$END" >stats
	fails 1 'stats:3: dump 1, from line 1, has no end marker' gem5stats2tsv stats
	warns 'left it out' gem5stats2tsv --allow-truncated <stats | cut -f 1,4 | is 'dump|value' '2|2'
}

@test "a line that is no stat is an error that quotes it" {
	for line in 'a' 'a 1,5' 'a 12 34' 'a 0x10' 'a 1 x%' 'a |1 |x'; do
		dump "$line" >stats
		fails 1 "stats:3: .*'.*${line: -1}'" gem5stats2tsv stats
	done
}

@test "an empty file, another kind of file and a cut start each say so" {
	fails 1 'is empty' gem5stats2tsv /dev/null
	fails 1 'not gem5 stats' gem5stats2tsv "$EXAMPLES/gem5/config.ini"
	dump 'a 1' | tr '\n' '\r' | fails 1 'carriage return alone' gem5stats2tsv
	dump 'a 1' | tail -n 3 >stats
	fails 1 'the start is cut off' gem5stats2tsv stats
}

@test "with --sparse, a dump comes out while the input is still open" {
	mkfifo in out
	gem5stats2tsv --sparse <in >out &
	exec 7>in 8<out
	dump 'a 1' >&7
	timeout 20 head -n 2 <&8 | cut -f 3 | is metric a
	exec 7>&-
	wait $!
}

@test "on real files, plain lines agree with awk and bar rows add up to their totals" {
	needs_corpus
	for file in "$CORPUS"/gem5/*.txt; do
		gem5stats2tsv --sparse <"$file" | tail -n +2 | cut -f 3,4 >ours
		awk '/^-----/ || NF == 0 || $1 ~ /\.(start|end)_dist$/ { next }
			$2 ~ /^\|/ { n += gsub(/\|/, ""); next } { n++ } END { print n }' "$file" | is "$(wc -l <ours)"
		awk '/^[a-zA-Z]/ && NF > 1 && $2 !~ /^[|#]/ { sub(/no_value/, "nan"); print $1 "\t" $2 }' "$file" |
			sort -u | comm -23 - <(sort -u ours) | diff /dev/null -
	done
	gem5stats2tsv -m 'system.delayHistogram::\d' "$CORPUS/gem5/new_stdlib_ruby.txt" | tsvagg -a sum | is sum 231478040
}

@test "the core pipeline gives the mean and maximum of a real run" {
	needs_corpus
	gem5stats2tsv -m '\.ipc$' "$CORPUS/gem5/old_9dumps.txt" | tsvagg -g metric -a mean,max | tsv2yaml >result
	grep -q '^  mean: 0.3662177' result
	grep -qx '  max: 1.1051' result
	gem5stats2tsv -m 'mem_ctrls.bytes_read::cpu.inst' "$CORPUS/gem5/old_9dumps.txt" | tsvagg -a count,sum |
		is 'count|sum' '9|355648'
}

@test "a terminal's colour code is never a part of a name" {
	dump 'a 1' $'\e[32mb 2 # two\e[0m' | fails 1 'stdin:4: .*colour code' gem5stats2tsv
}

@test "--sparse leaves out every row of a cut dump, also those after its tick" {
	{ dump 'b 1' 'finalTick 1' 'a 1' && dump 'b 2' 'finalTick 2' 'a 2' | sed -n 1,5p; } >stats
	fails 1 'no end marker' gem5stats2tsv --sparse <stats
	cut -f 1-4 "$BATS_TEST_TMPDIR/.stdout" | is 'dump|tick|metric|value' '1|1|b|1' '1|1|finalTick|1' '1|1|a|1'
	{ cat stats && dump 'b 3' 'finalTick 3' 'a 3'; } |
		warns 'left it out' gem5stats2tsv --sparse --allow-truncated --dump 2- | cut -f 1-4 |
		is 'dump|tick|metric|value' '3|3|b|3' '3|3|finalTick|3' '3|3|a|3'
}

@test "stats that come and go, change width or turn to nan keep their values" {
	for value in 1 nan 22.5 nan 333 333; do
		dump 'finalTick 1' "a $value" "only$value 7" "$(printf '%-40s %12s %22s# c' b\\ "$value" '')"
	done >stats
	awk -v OFS='\t' 'NF > 1 && !/^-/ { print ($1 == "b\\" ? $1 "\\" : $1), $2 }' stats >expected
	gem5stats2tsv --sparse <stats | tail -n +2 | cut -f 3,4 | cmp - expected
}
