#!/usr/bin/env bats
load ../helpers

RESULTS='before|after|ratio|rows|noise|shape|status'

# nights NAME VALUE[xCOUNT][~NOISE]...: rows of k, night and value. Noise goes +1, -1, 0, -1, +1, 0.
nights() {
	awk -v words="$*" 'BEGIN {
		split("1 -1 0 -1 1 0", swing)
		for (i = 2; i <= split(words, runs); i++) {
			noise = split(runs[i], part, "~") > 1 ? part[2] : 0
			count = split(part[1], part, "x") > 1 ? part[2] : 1
			while (count-- > 0) {
				value = noise ? part[1] + noise * swing[night % 6 + 1] : part[1]
				printf "%s\t%d\t%s\n", runs[1], ++night, value == "_" ? "" : value
			}
		}
	}'
}

# history 'NAME VALUE...'...: the file `history`, with those series.
history() {
	local series
	# shellcheck disable=SC2086 # its words
	{ rows 'k|night|value' && for series; do nights $series; done; } >history
}

steps() {
	tsvsteps -g k -x night "$@" history
}

@test "a step has its first night, both levels, its rows so far and the earlier noise" {
	# Twelve nights of which eight are 1 away: the deviation is sqrt(8/11).
	history 'a 100x12~1 110x18~1 55x6~0.5' 'quiet 7x40~0.1'
	quietly steps | is "k|night|$RESULTS" 'a|13|100|110|1.1|18|0.853|step|' 'a|31|110|55|0.5|6|0.84|step|'
}

@test "constant series, zeros and negative values have steps too" {
	history 'flat 5x30' 'zero 0x30' 'up 1000000000000x9 1000000000001x3' 'from0 0x9 2x3' 'to0 3x9 0x4' \
		'negative -10x12~0.1 -12x6~0.1' 'across -1x12~0.1 1x6~0.1' 'vast -1e300x5 1e300x5'
	quietly steps | cut -f 1-5 | is 'k|night|before|after|ratio' \
		'up|10|1000000000000|1000000000001|1.000000000001' 'from0|10|0|2|' 'to0|10|3|0|0' \
		'negative|13|-10|-12|1.2' 'across|13|-1|1|-1' 'vast|6|-1e+300|1e+300|-1'
	fails 3 "'from0' rose at '10' \(from 0\)" steps --fail-above 1000
	fails 3 "'negative' fell at '13' \(-20%\)" steps --fail-below 19 -w k=negative
}

@test "bad nights are no step, and do not move a level" {
	history 'one 10x12~0.1 90x6~0.1' 'spikes 10x6~0.1 50 10x9~0.1 50x2 10x12~0.1 0 10x5~0.1' 'spell 10x18~0.1 20x4 10x18~0.1' \
		'start 50x2 10x20~0.1' 'level 10x5 99 10x6 20x5 99 20x3'
	steps | cut -f 1-4,6 | is 'k|night|before|after|rows' 'one|13|10|90|6' 'level|13|10|20|9'
}

@test "a run of a second mode is no step" {
	local visits='10x4~0.1 15 10x3~0.1 15x2 10x6~0.1 15 10x5~0.1 15'
	history "modes $visits $visits $visits 10 15x3" "new $visits $visits $visits 10 30x3"
	steps | cut -f 1,2 | is 'k|night' 'new|71'
	visits='10x6~0.1 15 10x6~0.1 15 10x6~0.1 15'
	history "rare $visits $visits $visits 10 15x3" "stays $visits $visits $visits 10x3 15x5"
	steps | cut -f 1,2 | is 'k|night' 'stays|67'
}

@test "short histories are read, and six nights can show a step" {
	history 'one 1' 'two 1 9' 'five 1 1 9 9 9' 'six 10 10.1 9.9 20 20.1 19.9' 'none _x3'
	quietly steps | cut -f 1-4 | is 'k|night|before|after' 'six|4|10|20'
}

@test "a clear step warns on its first two nights, and fails from its third to its tenth" {
	history 'n1 100x30~1 130' 'n2 100x30~1 130x2' 'n3 100x30~1 130x3~1' 'n10 100x30~1 130x10~1' 'n11 100x30~1 130x11~1'
	fails 3 "'n3' rose at '31' \(\+30%\), past --fail-above" steps --fail-above 10
	cut -f 1,9 .stdout | is 'k|status' 'n3|above' 'n10|above' 'n11|'
	grep -o "warning: 'n.' is far outside its earlier noise since '31' (+30%)" .stderr | cut -c 11-12 | is n1 n2
	warns 'far outside' steps --fail-above 10 -w k=n1 | is "k|night|$RESULTS"
	for series in n1 n2 n3 n10; do
		quietly steps --fail-above 31 -w k=$series
		quietly steps --fail-below 1 -w k=$series
	done
	fails 3 n11 steps --fail-above 10 --recent 11 -w k=n11
}

@test "a bad night like earlier ones draws no warning" {
	history 'a 100x12~1 125 100x17~1 130'
	quietly steps --fail-above 10
}

@test "three nights far out are a step, even if they agree on no level" {
	history 'a 100x30~0.1 150 190 170'
	steps | cut -f 1-4 | is 'k|night|before|after' 'a|31|100|170'
}

@test "nights that overshoot belong to the new level" {
	history 'a 100x30~0.1 150 190 170x12~0.1'
	steps | cut -f 2-4 | is 'night|before|after' '31|100|170'
}

@test "noise is taken to grow with the level" {
	history 'a 1x8~0.01 1.1x8~0.01 1000x60~10'
	steps | cut -f 2 | is night 9 17
}

@test "a sharp step is kept amid a swell that correlates the nights" {
	awk 'BEGIN { print "k\tnight\tvalue"
		for (i = 1; i <= 126; i++) print "a\t" i "\t" 100 + 2 * sin(i / 4) + i % 2 / 5 + 4 * (i > 120) }' >history
	steps | cut -f 2 | grep -x 121
}

@test "a long spell far out is a level, though its nights are scattered" {
	history 'a 100x30~0.1 70 76 64 73 67 61 79 100x12~0.1'
	steps | cut -f 2-4 | is 'night|before|after' '31|100|70' '38|70|100'
}

@test "a quiet era keeps its small steps, and a noisy one gets none" {
	history 'a 100x60~0.1 101x60~0.1 101x120~8'
	steps | cut -f 1,2 | is 'k|night' 'a|61'
}

@test "a limit is passed only by more, and in its own direction" {
	history 'up 100x9 110x3' 'down 100x9 80x3'
	quietly steps --fail-above 10 --fail-below 20%
	fails 3 "'up' rose" steps --fail-above 9.99 --fail-below 20
	fails 3 "'down' fell" steps --fail-below -19
	cut -f 1,9 .stdout | is 'k|status' 'up|' 'down|below'
}

@test "a step that a later one took back does not fail" {
	history 'fixed 100x20 150x6 100x3' 'partly 100x20 150x6 120x3'
	fails 3 partly steps --fail-above 10
	cut -f 1,2,9 .stdout | is 'k|night|status' 'fixed|21|undone' 'fixed|27|' 'partly|21|above' 'partly|27|'
	history 'nearly 100x24~3 150x6~3 102x3'
	quietly steps --fail-above 1 | cut -f 9 | is status undone ''
}

@test "a slope is marked as drift" {
	awk 'BEGIN { print "k\tnight\tvalue"; for (i = 0; i < 200; i++) print "a\t" i "\t" 100 + i / 20 + i * 7 % 5 / 2 }' >history
	steps | cut -f 8 | uniq | is shape drift
}

@test "numbers and dates are put in order, and text stays as each series has it" {
	history 'a 1x8 2x4'
	(head -n 1 history && tail -n +2 history | sort) | quietly tsvsteps -g k -x night | cut -f 2,6 | is 'night|rows' '9|4'
	awk 'NR > 1 { $2 = "2026/1/" $2 } 1' OFS='\t' history | sort -r | tsvsteps -g k -x night | cut -f 2 | is night 2026/1/9
	rows 'k|night|value' 'b|'{z,1e5}'|1' 'a|'{y,x,w}'|1' 'a|'{z,1e5,u}'|2' | quietly tsvsteps -g k -x night |
		cut -f 1,2,5 | is 'k|night|ratio' 'a|z|2'
	sed -i 's/\t5\t/\tfive\t/' history
	warns "'five' in column 'night' is no number, so the rows are taken in the order given" steps
}

@test "a night's repeats count once, by their median" {
	rows 'night|value' {1..9}'|'{10,99,10} {10..12}'|'{20,20,1,20,20} >history
	fails 3 "'value' rose at '10'" tsvsteps -x night --fail-above 5 --recent 3 history
	is "night|$RESULTS" '10|10|20|2|15|0|step|above' <.stdout
	head -n -5 history | warns 'far outside' tsvsteps -x night --fail-above 5 | is "night|$RESULTS"
}

@test "rows are repeats if their night is the same, however it is written or wherever it stands" {
	rows 'night|value' {1..3}{'|1','.0|3'} {4..6}{'|4','.0|6'} | tsvsteps -x night | cut -f 1-3,5 |
		is 'night|before|after|rows' '4|2|5|6'
	rows 'commit|value' {a,b,c}'|1' {d,e,f}'|2' 'a|1' | tsvsteps -x commit | cut -f 1,5 | is 'commit|rows' 'd|3'
}

@test "--carry gives the last row before a step and the first after, of those with a value" {
	history 'a 1x5 _ 2x3 _ nan 2 inf'
	awk '{ print $0 "\t" (NR > 1 ? "c" $2 "\th" : "commit\thost") }' history >carrying
	warns 'left out 1 infinite' tsvsteps -g k -x night --carry commit,host carrying | cut -f 2,6,8-11 |
		is 'night|rows|commit_before|commit_after|host_before|host_after' '7|4|c5|c7|h|h'
}

@test "--levels writes every row as it came, with its level" {
	rows 'k|night|value|note' 'a|7|2.0|last' 'b|1||' 'a|'{1,2,3}'|1|' 'a|4||gap' 'a|'{5,6}'|2|' >history
	quietly steps --levels | is 'k|night|value|note|level' 'a|7|2.0|last|2' 'b|1|||' 'a|'{1,2,3}'|1||1' \
		'a|4||gap|1' 'a|'{5,6}'|2||2'
}

@test "--min-change hides smaller steps from the table, the gate and the levels" {
	history 'a 100x6 102x6 204x3'
	steps --min-change 2 | cut -f 2 | is night 7 13
	quietly steps --min-change 2.1 | cut -f 2-4 | is 'night|before|after' '13|102|204'
	steps --min-change 5 --levels | cut -f 4 | uniq | is level 101 204
	quietly steps --min-change 101 --fail-above 1
}

@test "--accept takes the step of that series within two nights" {
	history 'a 1x9 2x3' 'b 1x9 2x3' 'c 1x6 2x3 4x3'
	steps | grep -v '^[bc]' >accepted
	fails 3 "'b' rose" steps --fail-above 5 --accept accepted
	cut -f 1,9 .stdout | is 'k|status' 'a|accepted' 'b|above' 'c|above' 'c|above'
	rows 'night|k|why' '8|b|new solver' '9|c|' '7|a|' >near
	fails 3 "near:4: there is no such step at '7'" steps --fail-above 5 --accept near
	cut -f 1,9 .stdout | is 'k|status' 'a|above' 'b|accepted' 'c|above' 'c|accepted'
	rows night 10 7 >everywhere
	: >empty
	quietly steps --fail-above 5 --accept empty --accept everywhere
	fails 1 absent steps --accept absent
	rows night yesterday >odd
	fails 1 "odd:2: 'yesterday' is not like" steps --accept odd
}

@test "--accept finds a commit, and quiets a step's first night" {
	rows 'commit|value' {z,y,x,w,v,u}'|1' {t,s,r}'|2' >history
	rows commit t >accepted
	quietly tsvsteps -x commit --fail-above 5 --accept accepted history | cut -f 1,8 | is 'commit|status' 't|accepted'
	head -n -2 history | quietly tsvsteps -x commit --fail-above 5 --accept accepted
}

@test "a wide table gives a series for each column of numbers" {
	rows 'day|host|time|id|memory' {1..6}'|h|1|7|5' {7..9}'|h|2|7|5' '10|h|2|x|5' >wide
	warns "column 'id' has text among its numbers" tsvsteps -x day wide | cut -f 1-4 | is 'metric|day|before|after' 'time|7|1|2'
	tsvsteps -x day -v time -v memory --levels wide | sed -n '1p;14,15p' |
		is 'day|host|id|metric|value|level' '7|h|7|time|2|2' '7|h|7|memory|5|5'
	fails 1 "wide:11: .*'x'" tsvsteps -x day -v id wide
	cut -f 1,2 wide | fails 1 'nor any other of numbers' tsvsteps -x day
}

@test "a column that counts the nights is no series, unless it is asked for" {
	seq 12 | awk 'BEGIN { print "day\tepoch\ttime" } { print $1 "\t" $1 + 100 * ($1 > 8) "\t1" }' >wide
	warns "1 series rose on every night.*'epoch'" tsvsteps -x day --fail-above 5 wide | is "metric|day|$RESULTS"
	fails 3 "'epoch' rose at '9'" tsvsteps -x day -v epoch --fail-above 5 wide
}

@test "metrics are series by default, and mixing them or their units draws a warning" {
	rows 'k|night|metric|value|unit' 'a|'{1..3}'|'{t,u}'|1|s' 'a|'{4..6}'|'{'t|2|s','u|1|s'} >history
	quietly tsvsteps -x night history | cut -f 1,2 | is 'metric|night' 't|4'
	warns "history:3: the metric changes from 't' to 'u' within a series; add it to -g" steps
	sed '$s/s$/ms/' history | warns "the unit changes from 's' to 'ms'" tsvsteps -x night
}

@test "a gate does not pass in silence over what it could not check" {
	history 'a 1x9 _' 'b 1x10'
	warns "1 series had no value on the last night: 'a'" steps --fail-above 5
	history 'a 1x5'
	warns 'no series has the 6 nights' steps --fail-above 5
	history
	fails 1 'nothing was checked' steps --fail-above 5
	quietly steps | is "k|night|$RESULTS"
}

@test "a gate warns of a series that has no row on the last night, until it counts as retired" {
	history 'a 1x20' 'b 1x19' 'c 1x10' 'retired 1x9'
	warns "2 series had no value on the last night, such as 'b'" steps --fail-above 5
	quietly steps --fail-above 5 -w 'k~a|retired'
	quietly steps
	rows 'k|night|value' 'a|'{1,3,5,7,9,11}'|1' 'b|'{2,4,6,8,10,12}'|1' >history
	quietly steps --fail-above 5
}

@test "series that are taken for repeats, for want of -g, draw a warning" {
	history 'a 10x12~0.1' 'b 20x12~0.1' 'c 40x12~0.1'
	warns "too much to be repeats: 'value'; add to -g" tsvsteps -x night history
	history 'close 10x12' 'by 11x12'
	quietly tsvsteps -x night history
	history 'noisy 10x12~4' 'too 20x12~4'
	quietly tsvsteps -x night history
}

@test "version 1.10 comes after 1.9, but the number 1.10 does not" {
	rows 'night|value' 1.{1..9}'|5' 1.{10..13}'|7' | fails 3 "rose at '1.10' \(\+40%\)" tsvsteps -x night --fail-above 5
	rows 'night|value' 1.{5..9}'0|5' 1.{1..4}'0|7' | tsvsteps -x night | cut -f 1-3 | is 'night|before|after' '1.50|7|5'
}

@test "--report puts failures first, and the series with news" {
	history 'old 1x9 2x20' 'fell 4x9 1x3' 'small 100x9 101x3' 'leapt 1x9 3' 'fails 10x9 12x4' 'worst 1x9 2x3'
	fails 3 worst steps --fail-above 5 --report out --plots 2
	is 'k|night|change %|status|before|after|nights ago' 'worst|10|100|FAILS|1|2|2' 'fails|10|20|FAILS|10|12|3' \
		'small|10|1||100|101|2' 'leapt|10|200|unconfirmed|1|3|0' 'fell|10|-75||4|1|2' <out/recent.tsv
	cut -f 1,7 out/earlier.tsv | is 'k|nights ago' 'old|19'
	cut -f 1 out/series.tsv | is series worst fails small leapt fell old
	is 'night|measured|level' {1..9}'|10|10' {10..13}'|12|12' <out/2.tsv
	[[ ! -e out/3.tsv ]]
	grep -F 'fails on 2 steps. The last 10 nights of 6 series have 4 lasting steps, and 1 change' out/summary.txt
	sed 's/\t/\tc/' history | tsvsteps -g k -x cnight --report named --plots 1 2>/dev/null
	sed -n '1,2p;$p' named/1.tsv | is 'nights from the last|measured|level' '-11|1|1' '0|2|2'
	fails 1 'out: exists already' steps --report out
}

@test "--report takes falls for the worse under --fail-below, and plots the last 1,000 nights" {
	history 'rose 1x9 2x3' 'fell 100x1002 99x3'
	quietly steps --fail-below 5 --report out
	cut -f 1 out/recent.tsv | is k fell rose
	sed -n '2p;$p' out/1.tsv | is '6|100|100' '1005|99|99'
}

@test "refuses wrong usage, and rows that have no night" {
	history 'a 1'
	fails 2 'give -x' tsvsteps -g k history
	fails 2 'named twice' steps -v night
	fails 2 'needs a percentage' steps --min-change some
	fails 2 'from 3' steps --recent 2
	rows 'k|night|value' 'a||1' >history
	fails 1 "history:2: the row has no 'night'" steps
	rows 'rows|night|value' 'a|1|1' | fails 1 "'rows' has the name of a result" tsvsteps -g rows -x night
}
