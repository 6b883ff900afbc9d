#!/usr/bin/env bats
load ../helpers
load ../histories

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
	fails 3 "'from0' rose at '10' \(from 0\)" each --fail-above 1000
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

@test "a clear step warns on its first two nights, and fails on the ten that show it" {
	history 'n1 100x30~1 130' 'n2 100x30~1 130x2' 'n3 100x30~1 130x3~1' 'n12 100x30~1 130x12~1' 'n13 100x30~1 130x13~1'
	fails 3 "'n3' rose at '31' \(\+30%\), past --fail-above" each --fail-above 10
	cut -f 1,9 .stdout | is 'k|status' 'n3|above' 'n12|above' 'n13|'
	grep -o "warning: 'n.' is far outside its earlier noise since '31' (+30%)" .stderr | cut -c 11-12 | is n1 n2
	warns 'far outside' steps --fail-above 10 -w k=n1 | is "k|night|$RESULTS"
	for series in n1 n2 n3 n12; do
		quietly steps --fail-above 31 -w k=$series
		quietly steps --fail-below 1 -w k=$series
	done
	fails 3 n13 steps --fail-above 10 --recent 11 -w k=n13
}

@test "a step that is slow to show fails for as long as a clear one" {
	local night red=()
	history 'a 100x60~6 107x50~6'
	for night in $(seq 61 110); do
		steps --fail-above 3 -w "night<=$night" >/dev/null 2>&1 || red+=("$night")
	done
	((red[0] > 70 && ${#red[@]} == 10 && red[9] == red[0] + 9))
}

@test "a step stays one while the new level wavers" {
	history 'a 100x6 200x2 202x3'
	fails 3 "rose at '7'" steps --fail-above 5
	history 'a 377.6 377.7 377.4 377.7 377.8 377.6 378 377.8 466.7 466.5 470.7 470.5 470.8 466'
	for night in 11 12 13 14; do
		fails 3 "rose at '9'" steps --fail-above 5 -w "night<=$night"
	done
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
		for (i = 1; i <= 160; i++) print "a\t" i "\t" 100 + 2 * sin(i / 6) + i % 2 * 0.6 + 4 * (i > 120 && i < 130) }' >history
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

@test "a drift is one row with its whole ratio, and fails when the whole is past the limit" {
	formula 61 '100 * 1.01 ^ (n - 1)'
	fails 3 "'a' drifted up from '1' to '61' \(\+81.7%\), past --fail-above" steps --fail-above 81
	tsvcalc --replace 'after=round(after,2)' <.stdout | is "k|night|$RESULTS" 'a|61|100|181.67|1.8167|60|0|drift|above'
	quietly steps --fail-above 82 --fail-below 1 --report out
	cut -f 4 out/recent.tsv | is status 'drift since 1'
	grep -F '0 lasting steps and 1 drift.' out/summary.txt
	formula 200 "100 + n / 5 + $WOBBLE"
	fails 3 drifted steps --fail-above 5
	tsvcalc 'r=round(ratio,1)' --keep night,r,shape <.stdout | is 'night|r|shape' '200|1.4|drift'
	formula 60 '200 - int(n / 3)'
	fails 3 "drifted down from '2' to '60' \(-10%\)" steps --fail-below 5
}

@test "a drift fails while it goes on, and ages like a step once it is over" {
	formula 160 "100 + (n < 40 ? 0 : n < 100 ? n - 40 : 60) / 3 + $WOBBLE"
	fails 3 drifted steps --fail-above 5 -w 'night<=100'
	quietly steps --fail-above 5 --carry night | tsvcalc 'from=round(night_before/10)' 'to=round(night/10)' \
		'r=round(ratio,2)' --keep from,to,r,shape,status | is 'from|to|r|shape|status' '4|10|1.2|drift|'
	steps --levels | tsvcalc --if 'night==20 || night==70 || night==150' 'l=round(level)' --keep l | is l 100 110 120
}

@test "a step within a drift has a row of its own, and two steps are no drift" {
	formula 200 "(100 + $WOBBLE) * 1.002 ^ n * (n > 120 ? 1.2 : 1)"
	steps | tsvcalc 'r=round(ratio,1)' --keep night,r,shape | is 'night|r|shape' '121|1.2|step' '200|1.5|drift'
	history 'a 100x30~1 105x12~1 110x30~1'
	steps | cut -f 2,8 | is 'night|shape' '31|step' '43|step'
}

@test "accepting a drift moves the level from which it is counted" {
	formula 60 '100 * 1.01 ^ (n - 1)'
	steps -w 'night<=40' >accepted
	for night in 40 44; do
		quietly steps --fail-above 5 --accept accepted -w "night<=$night" | cut -f 2,9 | is 'night|status' "$night|accepted"
	done
	fails 3 "from '40' to '45' \(\+5.1%\)" steps --fail-above 5 --accept accepted -w 'night<=45'
	rows night 45 >earlier && rows night 99 >ahead
	fails 3 "from '45' to '60'" steps --fail-above 5 --accept earlier --accept accepted
	quietly steps --fail-above 5 --accept ahead
}

@test "numbers and dates are put in order, and text stays as each series has it" {
	history 'a 1x8 2x4'
	(head -n 1 history && tail -n +2 history | sort) | quietly tsvsteps -g k -x night | cut -f 2,6 | is 'night|rows' '9|4'
	awk 'NR > 1 { $2 = "2026/1/" $2 } 1' OFS='\t' history | sort -r | tsvsteps -g k -x night | cut -f 2 | is night 2026/1/9
	rows 'k|night|value' 'b|'{z,1e5}'|1' 'a|'{y,x,w}'|1' 'a|'{z,1e5,u}'|2' | quietly tsvsteps -g k -x night |
		cut -f 1,2,5 | is 'k|night|ratio' 'a|z|2'
	sed -i 's/\t5\t/\tfive\t/' history
	quietly steps | cut -f 2,5 | is 'night|ratio' '9|2'
	(head -n 1 history && tail -n +2 history | tac) | fails 1 "not oldest first, and 'five'" tsvsteps -x night
}

@test "a night's repeats count once, by their median" {
	rows 'night|value' {1..9}'|'{10,99,10} {10..12}'|'{20,20,1,20,20} >history
	fails 3 "'value' rose at '10'" tsvsteps -x night --fail-above 5 --recent 3 history
	is "night|$RESULTS" '10|10|20|2|15|0|step|above' <.stdout
	head -n -5 history | warns 'far outside' tsvsteps -x night --fail-above 5 | is "night|$RESULTS"
}

@test "rows are repeats if their night is the same, however it is written or wherever it stands" {
	rows 'night|value' {1..3}{'|1','.0|3'} {4..6}{'|4','.0|6'} | tsvsteps -x night:number 2>/dev/null |
		cut -f 1-3,5 | is 'night|before|after|rows' '4|2|5|6'
	rows 'commit|value' {a,b,c}'|1' {d,e,f}'|2' 'a|1' | tsvsteps -x commit | cut -f 1,5 | is 'commit|rows' 'd|3'
}

@test "--carry gives the last row before a step and the first after, of those with a value" {
	history 'a 1x5 _ 2x3 _ nan 2 inf'
	awk '{ print $0 "\t" (NR > 1 ? "c" $2 "\th" : "commit\thost") }' history >carrying
	warns "'a' has an infinite value at '13', which is left out" tsvsteps -g k -x night --carry commit,host carrying | cut -f 2,6,8-11 |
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
	warns "'id' has text among its numbers at '10'" tsvsteps -x day wide | cut -f 1-4 | is 'metric|day|before|after' 'time|7|1|2'
	tsvsteps -x day -v time -v memory --levels wide | sed -n '1p;14,15p' |
		is 'day|host|id|metric|value|level' '7|h|7|time|2|2' '7|h|7|memory|5|5'
	fails 1 "wide:11: .*'x'" tsvsteps -x day -v id wide
	cut -f 1,2 wide | fails 1 'nor any other of numbers' tsvsteps -x day
}

@test "version 1.10 comes after 1.9, but the number 1.10 does not" {
	rows 'night|value' 1.{1..9}'|5' 1.{10..13}'|7' | fails 3 "rose at '1.10' \(\+40%\)" tsvsteps -x night --fail-above 5
	rows 'night|value' 1.{5..9}'0|5' 1.{1..4}'0|7' | tsvsteps -x night | cut -f 1-3 | is 'night|before|after' '1.50|7|5'
}

@test "--report puts failures first, and the series with news" {
	history 'old 1x9 2x20' 'fell 4x26 1x3' 'small 100x26 101x3' 'leapt 1x28 3' 'fails 10x25 12x4' 'worst 1x26 2x3' 'gone 5x27'
	fails 3 worst steps --fail-above 5 --report out --plots 2
	is 'k|night|change %|status|before|after|nights ago' 'worst|27|100|FAILS|1|2|2' 'fails|26|20|FAILS|10|12|3' \
		'gone|27||FAILS, stopped|5||2' 'small|27|1||100|101|2' 'leapt|29|200|unconfirmed|1|3|0' 'fell|27|-75||4|1|2' <out/recent.tsv
	cut -f 1,7 out/earlier.tsv | is 'k|nights ago' 'old|19'
	cut -f 1 out/series.tsv | is series worst fails gone small leapt fell old
	is 'night|measured|level|step|regression' {1..25}'|10|10||' '26|12|12||12' {27..29}'|12|12||' <out/2.tsv
	[[ ! -e out/3.tsv ]]
	is 'table|x|tips|unit|series' '1.tsv|{night}|{night},{measured},{level}||worst' '2.tsv|{night}|{night},{measured},{level}||fails' <out/plots.tsv
	grep -F 'fails on 2 steps. The last 10 nights of 7 series have 4 lasting steps, and 1 change too young to confirm. 1 series has stopped' out/summary.txt
	sed 's/^tsvsteps: warning: /warning\t/; s/^tsvsteps: /FAILS\t/' .stderr | diff - <(tail -n +2 out/messages.tsv)
	sed 's/\t/\tc/' history | tsvsteps -g k -x cnight:given -w k=fell --report named --plots 1 2>/dev/null
	sed -n '1,2p;28p' named/1.tsv | is 'nights from the last|cnight|measured|level|step|regression' '-28|c1|4|4||' '-2|c27|1|1|1|'
	fails 1 'out: exists already' steps --report out
}

@test "--report takes falls for the worse under --fail-below, and plots the last 1,000 nights" {
	history 'rose 1x1002 2x3' 'fell 100x1002 99x3'
	quietly steps --fail-below 5 --report out
	cut -f 1 out/recent.tsv | is k fell rose
	sed -n '2p;$p' out/1.tsv | is '6|100|100||' '1005|99|99||'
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
