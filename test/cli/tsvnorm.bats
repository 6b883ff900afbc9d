#!/usr/bin/env bats
load ../helpers

study() {
	rows 'bench|l2|ipc' 'a|big|3' 'b|small|2' 'a|small|1.50' 'b|big|16' "$@"
}

scaling() {
	rows 'nodes|seconds' '2|120' '4|75' '8|50'
}

@test "divides by the group's baseline, wherever that stands" {
	study | quietly tsvnorm -g bench --base l2=small -v ipc |
		is 'bench|l2|ipc|ipc_ratio' 'a|big|3|2' 'b|small|2|1' 'a|small|1.50|1' 'b|big|16|8'
}

@test "takes several values, and several conditions" {
	study | tsvcalc 'x=ipc+1' | tsvnorm --base l2=big --base 'ipc>4' -v ipc,x --difference | cut -f 5- | head -n 2 |
		is 'ipc_ratio|ipc_difference|x_ratio|x_difference' '0.1875|-13|0.23529411764705882|-13'
}

@test "first and previous go by the order within each group" {
	rows 'k|value' 'a|10' 'b|1' 'a|15' 'a|30.1' 'b|3' >in
	tsvnorm -g k --base first in | cut -f 3 | is value_ratio 1 1 1.5 3.01 3
	quietly tsvnorm -g k --base previous --difference in | cut -f 1,4 |
		is 'k|value_difference' 'a|' 'b|' 'a|5' 'a|15.1' 'b|2'
}

@test "speedup and efficiency count from the baseline's nodes" {
	scaling | tsvnorm --base first -v seconds --speedup --efficiency nodes |
		is 'nodes|seconds|seconds_speedup|seconds_efficiency' '2|120|1|1' '4|75|1.6|0.8' '8|50|2.4|0.6'
	scaling | tsvnorm --base nodes=4 -v seconds --efficiency nodes --weak | cut -f 4 | is seconds_efficiency 0.625 1 1.5
	rows 'nodes|value' '2|10' '8|30' | tsvnorm --base first --rate --speedup --efficiency nodes --weak |
		tail -n 1 | is '8|30|3|0.75'
	rows 'nodes|value' '1|1' '0|1' | fails 1 ":3: .*count above 0.*'0'" tsvnorm --base first --efficiency nodes
}

@test "an efficiency is rounded once" {
	rows 'nodes|value' '3|1' '1|3' | tsvnorm --base first --efficiency nodes | tail -n 1 | is '1|3|3|1'
}

@test "a group with no baseline, or with two, is an error before any row" {
	study 'c|big|1' | fails 1 "bench 'c' has no baseline" tsvnorm -g bench --base l2=small -v ipc
	[[ ! -s .stdout ]]
	study | fails 1 '2 of the 2 groups' tsvnorm -g bench --base l2=tiny -v ipc
	study 'a|small|1.50' | fails 1 ":6: bench 'a' has more than one" tsvnorm -g bench --base l2=small -v ipc
}

@test "an empty cell draws a warning, unless the row's own value is missing" {
	rows 'k|value' 'a|2' 'a|' | quietly tsvnorm --base first | is 'k|value|value_ratio' 'a|2|1' 'a||'
	rows 'k|value' 'a|' 'a|2' | warns "k 'a'.*baseline has no value" tsvnorm -g k --base first | tail -n 1 | is 'a|2|'
	rows value 0 2 | warns 'divide by 0' tsvnorm --base first | tail -n 1 | is '2|'
	rows value 0 2 | quietly tsvnorm --base previous --difference | tail -n 1 | is '2||2'
	rows value 1e-999 1e999 | warns 'rounded 1 result' tsvnorm --base first | tail -n 1 | is '1e999|inf'
}

@test "--geomean appends a row for each combination" {
	study | quietly tsvnorm -g bench --base l2=small -v ipc --difference --geomean l2 | tail -n 2 |
		is 'geomean|big||4|' 'geomean|small||1|'
	rows 'b|n|value' 'x|1|1' 'x|2|2' 'y|1|1' 'y|2|1' | tsvnorm -g b --base previous --geomean n | tail -n 2 |
		is 'geomean|1||' 'geomean|2||1.4142135623731'
}

@test "--geomean keeps a group's column that it names too" {
	study | tsvcalc 'x=ipc*ipc' | tsvmelt -k bench,l2 | tsvnorm -g bench,metric --base l2=small --geomean metric,l2 |
		grep 'geomean.big' | is 'geomean|big|ipc||4' 'geomean|big|x||16'
}

@test "--geomean refuses different sets of benchmarks" {
	refuses() { fails 1 "$1" tsvnorm -g bench --base "${2:-l2=small}" -v ipc --geomean l2; }
	study 'c|small|1' | refuses "l2 'big' has no row for bench 'c'"
	study 'c|small|1' | refuses "l2 'big' has no row for bench 'c'" first
	study 'a|mid|1' 'b|huge|1' | refuses "l2 'mid' has no row for bench 'b'"
	study 'a|mid|1' 'b|mid|' | refuses "l2 'mid' has no 'ipc_ratio' for bench 'b'"
	study 'a|big|3' | refuses "bench 'a' would count twice"
	study 'a|mid|-1' 'b|mid|-1' | refuses 'negative'
}

@test "rows that wait on disk come back in order" {
	{ echo value && seq 200000; } | tsvnorm --base value=200000 --difference | cut -f 1,3 | tail -n +2 |
		cmp - <(paste <(seq 200000) <(seq -199999 0))
}

@test "a table with no rows gives its header" {
	rows 'k|c|value' | tsvnorm -g k --base c=1 --geomean c | is 'k|c|value|value_ratio'
}

@test "wrong usage and bad input say what to do" {
	scaling >in
	fails 2 'give --base' tsvnorm in
	fails 2 "^tsvnorm: --base 'last'" tsvnorm --base last in
	fails 2 'no other --base' tsvnorm --base first --base nodes=2 in
	fails 2 'needs --efficiency' tsvnorm --base first --weak in
	fails 2 'averages over the groups' tsvnorm --base first -v seconds --geomean nodes in
	fails 1 "no column 'value'" tsvnorm --base first in
	fails 1 "two columns 'seconds_ratio'" tsvnorm --base first -v seconds,seconds in
	rows value 1 slow | fails 1 "'slow'.*not a number" tsvnorm --base first
	rows 'k|value' 'x|1' | fails 1 "'x'.*not a number" tsvnorm --base 'k<2'
}

@test "an infinite ratio has no geomean" {
	rows 'k|n|value' 'a|1|2' 'a|2|inf' | fails 1 "'value_ratio' is infinite" tsvnorm -g k --base first --geomean n
}

@test "blanks around a key make no new group" {
	rows 'k|value' 'a|2' ' a |6' | tsvnorm -g k --base first | cut -f 3 | is value_ratio 1 3
}

@test "values are compared by their units, and a rate needs no --rate" {
	rows 'k|value|unit' 'a|900|ms' 'b|1.2|s' >in
	quietly tsvnorm --base first --speedup in | cut -f 2- | is 'value|unit|value_speedup' '900|ms|1' '1.2|s|0.75'
	tsvnorm --base first --difference in | cut -f 2,3,5 | is 'value|unit|value_difference' '900|ms|0' '1200|ms|300'
	tsvnorm --base k=b --difference in | cut -f 2,3,5 | is 'value|unit|value_difference' '0.9|s|-0.3' '1.2|s|0'
	rows 'value|unit' '100|MFLOP/s' '0.19|GFLOP/s' | tsvnorm --base first --speedup | cut -f 3 | is value_speedup 1 1.9
	rows 'bw(MiB/s)' 100 190 | tsvnorm -v 'bw(MiB/s)' --base first --speedup | tail -n 1 | is '190|1.9'
	rows 'ns_per_day|triad_gflops|flops' '10|10|10' '20|20|20' | tsvnorm -v ns_per_day,triad_gflops,flops --base first --speedup |
		tail -n 1 | is '20|20|20|2|2|0.5'
	rows 'value|unit' '12|s' '1500|J' | fails 1 "'s' and 'J' .*-g metric" tsvnorm --base first
}

@test "--share divides by the group's sum, with or without a baseline" {
	rows 'g|value|unit' 'a|500|ms' 'b|3|J' 'a|1.5|s' 'b||J' 'b|1|J' >in
	quietly tsvnorm -g g --share in | cut -f 4- | is value_share 0.25 0.75 0.75 '' 0.25
	tsvnorm -g g --share --base first -w g=a in | cut -f 4- | is 'value_ratio|value_share' '1|0.25' '3|0.75'
	fails 1 'different kinds' tsvnorm --share in
	fails 2 'give --base' tsvnorm --share --speedup in
	rows value 1 -1 | warns 'divide by 0' tsvnorm --share | is 'value|value_share' '1|' '-1|'
}

@test "--left keeps a group with no baseline, --inner drops it, and no geomean has it" {
	rows 'g|c|value' 'a|x|2' 'a|y|8' 'b|y|5' 'd|x|1' 'd|y|1' >in
	fails 1 "g 'b' has no baseline.*--left.*--inner" tsvnorm -g g --base c=x in
	quietly tsvnorm -g g --base c=x --left in | cut -f 1,4 | is 'g|value_ratio' 'a|1' 'a|4' 'b|' 'd|1' 'd|1'
	quietly tsvnorm -g g --base c=x --inner --geomean c in | cut -f 1,4 |
		is 'g|value_ratio' 'a|1' 'a|4' 'd|1' 'd|1' 'geomean|1' 'geomean|2'
	fails 2 'give one' tsvnorm -g g --base c=x --left --inner in
}
