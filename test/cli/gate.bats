#!/usr/bin/env bats
# What tsvsteps and tsvdiff share: the reading of a history, and the rules of the gate.
load ../helpers
load ../histories

# both STATUS REGEX OPTION...: tsvsteps and tsvdiff agree on the file `history`.
both() {
	fails "$1" "$2" tsvsteps -g k -x night "${@:3}" history
	fails "$1" "$2" tsvdiff -k k -x night --last 9 "${@:3}" history
}

both_pass() {
	quietly tsvsteps -g k -x night "$@" history
	quietly tsvdiff -k k -x night --last 9 "$@" history
}

# with_units K=UNIT...: adds the column `unit` to the file `history`.
with_units() {
	rows 'k|unit' "${@/=/|}" >units
	tsvjoin -k k units history >joined && mv joined history
}

@test "values are compared in their units" {
	rows 'k|night|value|unit' 'a|'{1..9}'|900|ms' 'a|'{10..12}'|1.2|s' >history
	both 3 'rose' --fail-above 33
	cut -f 1-3,11 .stdout | is 'k|base|new|unit' 'a|0.9|1.2|s'
	steps | cut -f 3-5,10 | is 'before|after|ratio|unit' '0.9|1.2|1.3333|s'
	steps --levels | sed -n '2p;$p' | is 'a|1|900|ms|900' 'a|12|1.2|s|1.2'
	sed -i 's/1\.2/0.9/' history
	both_pass --fail-above 0 --fail-below 0
	sed -i '$s/s$/J/' history
	both 1 "history:13: 'a': .*'s'.*'J'"
}

@test "one unit changes no output, and a column of results holds one unit or names it" {
	rows 'k|value|unit' 'a|900|ms' 'b|2|msec' >base
	rows 'k|value|unit' 'a|1200|msec' 'b|2|' >new
	tsvdiff -k k base new | diff - <(tsvdiff -k k <(cut -f 1,2 base) <(cut -f 1,2 new))
	rows 'c|1|KiB' | tee -a base >>new
	tsvdiff -k k base new | cut -f 1-3,11 | is 'k|base|new|unit' 'a|900|1200|ms' 'b|2|2|msec' 'c|1|1|KiB'
	rows 'd|1|s' | tee -a base >>new
	tsvdiff -k k base new | cut -f 1-3,11 | is 'k|base|new|unit' 'a|0.9|1.2|s' 'b|0.002|0.002|s' 'c|1|1|KiB' 'd|1|1|s'
	tsvdiff -k metric <(sed 1s/k/metric/ base) <(sed 1s/k/metric/ new) | cut -f 2,11 | is base 900 2 1 1
	rows 'name|real_time|time_unit' 'a|900|ms' >base
	rows 'name|real_time|time_unit' 'a|1.2|s' | fails 3 rose tsvdiff -k name --fail-worse 33 base
	rows 'k|mean|unit' 'a|1.2|s' | fails 3 rose tsvdiff -k k --fail-worse 33 <(rows 'k|mean|unit' 'a|900|ms')
}

@test "a history gives the true step whichever way round it is, however its nights are spelt" {
	local format day order
	for format in %Y.%m.%d %Y%m%d-0200 %F_02-00 %m/%d/%Y %d.%m.%Y %d-%b-%Y %d%m%Y; do
		for day in {1..16}; do echo "2026-02-20 + $day days"; done | LC_ALL=C date -f - "+$format" |
			awk '{ print "a\t" $0 "\t" (NR > 13 ? 200 : 100) }' >oldest_first
		for order in cat tac; do
			{ rows 'k|night|value' && $order oldest_first; } >history
			both 3 rose --fail-above 99
			fails 3 rose tsvdiff -k k --last 9 --fail-above 99 history
		done
	done
	rows 'a|1.'{2..8}'|100' 'a|1.'{10..17}'|200' >oldest_first
	for order in cat tac; do
		{ rows 'k|night|value' && $order oldest_first; } >history
		steps | cut -f 2,5 | is 'night|ratio' '1.10|2'
	done
}

@test "nights that can be read in several ways are an error, which a suffix settles" {
	rows 'k|night|value' 'a|'{01/02,02/01,03/01}'/2026|1' 'a|'{01/03,02/03,04/01}'/2026|2' >history
	both 1 ':date=FORMAT'
	tsvsteps -x 'night:given' history | cut -f 1 | is night 01/03/2026
	tsvdiff --last 9 -x 'night:date=%d/%m/%Y' -w 'night!=02/03/2026' history | cut -f 3 | is new 2
	tsvdiff --last 9 -x 'night:date=%m/%d/%Y' -w 'night!=04/01/2026' history | cut -f 3 | is new 1
	rows 'k|value' {1.10,1.9}'|1' >base
	tsvdiff -k k --sort k:version base base | cut -f 1 | is k 1.9 1.10
	tsvdiff -k k:version base base | cut -f 1 | is k 1.9 1.10
}

@test "--fail-worse goes by each series' unit, and fails either way without one" {
	history 'time 10x9 8x3' 'rate 10x9 12x3' 'ipc 10x12'
	with_units time=ms rate=GB/s ipc=
	both_pass --fail-worse 5
	both 3 "--fail-above" --fail-worse 5 --fail-above 19
	for worse in 'time 10x9 12x3' 'rate 10x9 8x3' 'ipc 10x9 12x3' 'ipc 10x9 8x3'; do
		history "$worse"
		with_units "${worse%% *}=$(case $worse in t*) echo ms ;; r*) echo GB/s ;; esac)"
		both 3 'past --fail-worse' --fail-worse 19 --fail-above 50 --fail-below 50
		both_pass --fail-worse 20
	done
}

@test "--higher and --lower give a direction, also to the columns of a wide table" {
	history 'ipc 10x9 12x3' 'misses 10x9 8x3' 'idle 10x9 12x3'
	with_units ipc= misses= idle=s
	both_pass --fail-worse 5 --higher k=ipc --higher unit=s --lower 'k~^miss'
	both_pass --fail-worse 5 --higher ipc --higher idle --lower misses
	both 3 'give --higher or --lower' --fail-worse 5 --higher idle
	both 3 ipc --fail-worse 5 --higher k=idle --lower 'k!=idle'
	both 2 "both --higher and --lower name 'ipc'" --fail-worse 5 --higher k=ipc --lower 'k~i'
	both 3 "--higher 'k=ipx' names no series" --fail-worse 5 --higher k=ipx
	both 2 'steer --fail-worse' --fail-above 5 --higher k=ipc
	rows 'k|night|ipc|bw(MB/s)|seconds' 'a|'{1..9}'|1|1|2' 'a|'{10..12}'|2|2|1' >history
	both_pass --fail-worse 5 --higher metric=ipc
	both_pass --fail-worse 5 --higher ipc
	rows 'night|metric|value' {1..9}'|ns_per_day|1' {10..12}'|ns_per_day|2' | quietly tsvsteps -x night --fail-worse 5
}

@test "a series that has stopped fails until it is accepted, or no longer recent" {
	history 'a 1x20' 'b 1x19' 'c 1x10' 'retired 1x9'
	fails 3 "'b' has stopped running: it has no value after '19'" steps --fail-above 5
	is "k|night|$RESULTS" 'b|19|1|||0||stopped|missing' 'c|10|1|||0||stopped|missing' <.stdout
	cp .stdout accepted
	quietly steps --fail-above 5 --accept accepted | cut -f 9 | is status accepted accepted
	rows 'k|night' 'b|20' 'c|9' >accepted
	fails 3 "'c' has stopped" steps --fail-above 5 --accept accepted
	run ! grep "'b'" .stderr
	quietly steps --fail-above 5 --allow-missing | is "k|night|$RESULTS"
	quietly steps | is "k|night|$RESULTS"
	steps --report out
	grep -F "2 series have stopped running. 1 series stopped before those nights: 'retired'." out/summary.txt
	history 'a 1x9 _'
	fails 3 "'a' has stopped" steps --fail-above 5
	history 'a 1x9' 'never _x9'
	fails 3 "'never' has stopped running: it has no value up to '9'" steps --fail-above 5
}

@test "a series is judged by its own rhythm" {
	rows 'k|night|value' 'nightly|'{1..60}'|1' 'weekly|'{1..43..7}'|1' 'odd|'{1..59..2}'|1' >history
	both_pass --fail-above 5 -w 'night<=49'
	both 3 weekly --fail-above 5 -w 'night<=50'
	both_pass --fail-above 5 -w k!=weekly
	rows 'k|night|value' 'nightly|'{1..21}'|1' 'outage|'{{1..9},{15..20}}'|1' >history
	both 3 outage --fail-above 5
}

@test "rows that each have a time of their own, or a commit, are not taken for stopped" {
	rows 'k|night|value' 'a|2026-03-0'{1..7}'T01:00|1' 'b|2026-03-0'{1..7}'T02:00|1' 'new'{1..3}'|2026-03-07T03:00|1' \
		'newer|2026-03-07T04:00|1' >history
	warns 'too few nights' steps --fail-above 5
	rows 'b|2026-03-08T02:00|1' 'b|2026-03-08T02:30|1' >>history
	both 3 "'a'" --fail-above 5 -w 'k~^[ab]$'
	rows 'k|night|value' 'a|'{y,x,w,v,u,t}'|1' 'b|'{z,y,x,w,v,u,t}'|1' >history
	both_pass --fail-above 5
	rows 'b|s|1' >>history
	both 3 "'a'" --fail-above 5
}

@test "a night of text or inf fails the gate, and the other nights are still searched" {
	rows 'night|commit|time' {1,2,3}'|'{a,b}1'|1' '4|1234567|FAILED' {5,6}'|c1|1' {7,8,9}'|d1|2' >wide
	fails 3 "'time' has text among its numbers at '4', which cannot be checked; -v" tsvsteps -x night --fail-above 500 wide
	cut -f 1,2,5 .stdout | is 'metric|night|ratio' 'time|7|2'
	fails 3 'cannot be checked' tsvsteps -x night -v time --fail-above 500 wide
	quietly tsvsteps -x night --fail-above 500 --accept <(rows night 4) wide
	history 'a 1x5 FAILED 1x10'
	warns 'is left out' steps --fail-above 5
	fails 3 'cannot be checked' steps --fail-above 5 --recent 11
	warns 'of earlier nights' tsvdiff -k k --last 9 --fail-above 5 history
	fails 1 'cannot be checked' tsvdiff -k k --last 10 --fail-above 5 history
	rows 'night|time' {1..6}'|1' {7..20}'|FAILED' | fails 3 'cannot be checked' tsvsteps -x night --fail-above 5
	history 'a 1x9 infx3'
	fails 3 "'a' has an infinite value at '12', which cannot be checked" steps --fail-above 5
	fails 3 rose tsvdiff -k k --last 9 --fail-above 5 history
}

@test "a timing that rose on every night is no clock" {
	seq 12 | awk 'BEGIN { print "day\tepoch\ttime" } { print $1 "\t" 1772323200 + $1 * 86400 "\t" 10 + $1 }' >wide
	fails 3 "'time' drifted up .*\(\+100%\).* -v" tsvsteps -x day --fail-above 5 wide
	cut -f 1,9 .stdout | is 'metric|status' 'epoch|' 'time|above'
}

@test "a gate does not pass in silence over a history that is too short" {
	history 'a 1x5'
	warns 'no series has the 6 nights' steps --fail-above 5
	rows 'k|night|value' 'a|'{1..6}'|1' 'new|'{5,6}'|1' >history
	warns "1 series had too few nights yet to show a step: 'new'" steps --fail-above 5
	history 'a 1' 'b _ 1' 'c _ _ 1' 'd _x3 1' 'e _x4 1' 'f _x5 1'
	fails 3 'no series has a second night' steps --fail-above 5 --allow-missing
	history
	fails 1 'nothing was checked' steps --fail-above 5
	quietly steps | is "k|night|$RESULTS"
}

@test "rows of a night that fall into series by another column are an error that names it" {
	local message="fall into series by column 'k'; add it to"
	history 'a 10x12~0.1' 'b 20x12~0.1' 'c 40x9~0.1 80x3'
	fails 1 "$message -g" tsvsteps -x night --fail-above 5 history
	fails 1 "$message -k" tsvdiff --last 5 --fail-above 5 history
	cut -f 2,3 history | warns 'differ too much to be repeats' tsvsteps -x night
	history 'a 10x24~0.1' 'b 10x24~0.2' 'c 10x21~0.1 20x3'
	fails 1 "$message" tsvsteps -x night history
	rows 'size|night|time' '1|'{1..8}'|5' '2|'{1..8}'|9' | fails 1 "by column 'size'" tsvsteps -x night
	rows 'k|night|metric|value' 'a|'{1..6}'|'{t,u}'|1' >history
	both 1 "history:3: the metric of 'a' changes from 't' to 'u'; add metric to -[gk]"
}

@test "true repeats are no series, with a bad run or a warm-up" {
	history 'r1 10x12~0.5' 'r2 10.2x5~0.4 30 9.9x6~0.3' 'r3 10x11~0.6 25'
	quietly tsvsteps -x night history
	history '1 15x12~0.1' '2 10x12~0.1' '3 10x12~0.1'
	sed 1s/k/rep/ history | quietly tsvsteps -x night
}

# launches [LABEL] RUN:NAME:SECONDS[:CALLS]...: a GPU table, which has the label `night` if given.
launches() {
	local label='' heading='' launch run name seconds calls
	[[ $1 == *:* ]] || { label="$1|" heading='night|' && shift; }
	rows "${heading}run|pid|device|stream|kind|name|start|seconds|calls|bytes|grid|block"
	for launch; do
		IFS=: read -r run name seconds calls <<<"$launch"
		rows "$label$run|7|0|1|kernel|$name|0.5|$seconds|${calls:-1}||${seconds}x1x1|32x1x1"
	done
}

@test "a GPU table's launches add up within a run, and its runs are repeats" {
	launches 0:gemm:{1,10,100} 0:axpy:2 >base
	launches 0:gemm:{1.1,11,110} 0:axpy:{2,2} >new
	fails 3 '2 keys rose' tsvdiff -k name -v seconds --fail-worse 5 base new
	cut -f 1-3,8 .stdout | is 'name|base|new|base_count' 'axpy|2|4|1' 'gemm|111|122.1|1'
	launches 0:gemm:111:3 0:axpy:1 | quietly tsvdiff -k name --fail-worse 5 base
	{ launches {0,1}:gemm:{50,60} && launches 0:gemm:{50,63}; } | tsvdiff -k name base | cut -f 1,3,9 | grep gemm | is 'gemm|111|3'
	for night in {1..9}; do launches "$night" 0:gemm:{1,1,100} "0:gemm:$((night > 6 ? 204 : 0))"; done >history
	fails 3 "'gemm' rose at '7' \(\+200%\)" tsvsteps -g name -x night --fail-worse 5 history
	tsvsteps -g name -x night --levels history | cut -f 14 | uniq | is level 102 306
	tsvdiff -k name --last 8 history | cut -f 2,3 | is 'base|new' '102|306'
}

@test "a profile's ranks and paths add up within a run" {
	local header='run|rank|thread|path|metric|value|unit'
	rows "$header" '0|'{0,1}'||main|time|1|s' '0|'{0,1}'||main;f|time|500|ms' >base
	rows "$header" '0|||main|time|2|s' '0|||main;f|time|3|s' >new
	tsvdiff -k path base new | cut -f 1-3 | is 'path|base|new' 'main;f|1|3' 'main|2|2'
	tsvdiff -k metric base new | cut -f 1-3 | is 'metric|base|new' 'time|3|5'
}
