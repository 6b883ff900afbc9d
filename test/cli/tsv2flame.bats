#!/usr/bin/env bats
load ../helpers
load ../profile

# frames: for each frame of the SVG, its row from the top, its left and width in percent, its colour
# as warm, cold or grey, and the lines of its tooltip.
frames() {
	python -c '
import sys
from xml.etree import ElementTree
groups = [group for group in ElementTree.parse(sys.stdin).iterfind(".//*[@data-share]")]
top = min(float(group[1].get("y")) for group in groups)
for title, rect, *_ in groups:
    red, _, blue = bytes.fromhex(rect.get("fill")[1:])
    print(round((float(rect.get("y")) - top) / 17), round((float(rect.get("x")) - 10) / 11.8),
          round(float(rect.get("width")) / 11.8), "warm" if red > blue + 20 else "cold" if blue > red + 20 else "grey",
          *title.text.split("\n"), sep="\t")'
}

@test "a frame is as wide as its total, over its caller, with its siblings by name" {
	profile 'm;f10|2' 'm;f9;k|5' 'm|1' '|2' | quietly tsv2flame | frames | is '3|0|100|grey|all|10 s (100.00%), outside all names 2 s' \
		'2|0|80|warm|m|8 s (80.00%), self 1 s' '1|0|50|warm|f9|5 s (50.00%), self 0 s' '0|0|50|warm|k|5 s (50.00%), self 5 s' \
		'1|50|20|warm|f10|2 s (20.00%), self 2 s'
	profile 'm;f|1' | tsv2flame --icicle | frames | cut -f 1,5 | is '0|all' '1|m' '2|f'
}

@test "names and titles stay text, and the drawing refers to nothing" {
	profile '</title><script>x("&amp")</script>]]>\n\\é|1' $'\001\377|1' | tsv2flame --title '<b>&' >flame.svg
	frames <flame.svg | cut -f 5 | is all $'\xef\xbf\xbd\xef\xbf\xbd' '</title><script>x("&amp")</script>]]> \é'
	[[ $(grep -c '<script' flame.svg) == 1 ]]
	grep -F '&lt;b&gt;&amp;: 2 s' flame.svg
	[[ $(grep -o 'https*://[^/]*' flame.svg | sort -u) == http://www.w3.org ]]
}

@test "a label is cut to its frame" {
	profile 'an_extremely_long_name|5' 'short|94' 'none|1' | tsv2flame | sed -n 's/^<g class="frame".*<text[^>]*>\(.*\)<.text>.*/\1/p' |
		is all 'an_ext…' short
}

@test "--diff colours by the change in total, and shows what vanished" {
	profile 'm;up;k|1' 'm;down|6' 'm;same|2' 'm;old;z|2.5' >base
	profile 'm;up;k|6' 'm;down|1' 'm;same|2' 'm;fresh|1' | tsv2flame --diff base | frames | cut -f 3-5,7 >found
	is '79|cold|all|was 11.5 s, -1.5 s (-13.0%)' '79|cold|m|was 11.5 s, -1.5 s (-13.0%)' '8|cold|down|was 6 s, -5 s (-83.3%)' \
		'8|warm|fresh|new' '16|grey|same|was 2 s, +0 s (+0.0%)' '47|warm|up|was 1 s, +5 s (+500.0%)' \
		'47|warm|k|was 1 s, +5 s (+500.0%)' '20|grey|gone' '20|grey|m' '20|grey|old' '20|grey|z' <found
	profile 'other|1' | tsv2flame --diff base | frames | grep -F 'old	gone, was 2.5 s'
}

@test "--reverse merges from the innermost names" {
	profile 'm;a;k|3' 'm;b;k|5' 'm;b|2' | tsv2flame --reverse | frames | cut -f 1,3,5 |
		is '0|100|all' '1|20|b' '2|20|m' '1|80|k' '2|30|a' '3|30|m' '2|50|b' '3|50|m'
}

@test "narrow frames are left out, their callers stay whole, and the drawing says so" {
	profile 'm;a|99.5' 'm;tiny;t|0.5' >table
	tsv2flame --min-share 1% table | tee flame.svg | frames | cut -f 5,6 | cut -d ' ' -f 1 | is 'all|100' 'm|100' 'a|99.5'
	grep -q '"frames pruned"' flame.svg
	tsv2flame --min-share 1% --reverse table | grep -c '"frames pruned"'
	tsv2flame table | grep -c '"frames"'
}

@test "--folded has whole nanoseconds, and comes back as the same profile" {
	profile 'm;b c|0.25' 'm|1.0000000004' '|2' 'm;zero|0' >table
	tsv2flame --folded table | is ' 2000000000' 'm 1000000000' 'm;b c 250000000'
	tsv2flame --folded --reverse table | is ' 2000000000' 'b c;m 250000000' 'm 1000000000'
	rows 'path|value|unit' 'a|1.5|J' | tsv2flame --folded | is 'a 1.5'
	profile 'm;b c|1' 'x|1' | tsv2flame --folded --diff table | is ' 2000000000 0' 'm 1000000000 0' 'm;b c 250000000 1000000000' 'x 0 1000000000'
	tsv2flame --folded "$EXAMPLES/profile/before.tsv" | stacks2tsv --metric cpu-clock:ns | sort | cmp - <(sort "$EXAMPLES/profile/before.tsv")
}

@test "of several metrics it draws the time, or else asks" {
	rows 'path|metric|value|unit' 'a|visits|1|occ' 'b|cpu-clock|2|ns' >table
	tsv2flame --folded table | is 'b 2'
	tsv2flame --folded -m visits table | is 'a 1'
	rows 'c|mpi|3|ns' >>table
	fails 1 'choose one with --metric: cpu-clock, mpi, visits' tsv2flame table
	rows 'd|time|4|' | cat table - | tsv2flame --folded | is 'd 4'
}

@test "runs stand side by side unless -g adds them, and ranks are always added" {
	rows 'run|rank|path|value' '1|0|m|1' '1|1|m|2' '2|0|m|4' >table
	tsv2flame --folded table | is 'run=1;m 3' 'run=2;m 4'
	tsv2flame --folded -g metric table | is 'm 7'
	head -n 3 table >base
	fails 1 'draws one run' tsv2flame --diff base table
}

@test "a negative value takes no room, and nothing to draw is an error that leaves the old file" {
	profile 'm|-2' 'm;a|6' 'b|2' | warns 'negative values' tsv2flame | frames | cut -f 3,5,6 | tail -n 2 |
		is '75|m|4 s (66.67%), self -2 s' '75|a|6 s (100.00%), self 6 s'
	profile 'm|-0.000001' 'm;a|6' | quietly tsv2flame --folded | is 'm;a 6000000000'
	echo old >flame.svg
	profile 'm|0' | fails 1 'nothing to draw' tsv2flame -o flame.svg
	[[ $(<flame.svg) == old ]]
	profile 'm|1' | fails 2 'is an SVG' tsv2flame -o flame.png
}

@test "a page lets our drawing run, and none that has been changed" {
	profile 'm|1' | tsv2flame >flame.svg
	tsv2html flame.svg | grep -c '<iframe'
	for edit in 's/<rect /<rect onclick="x()" /' 's/use strict/use other/' 's/<g class="frames">/&<a href="x">/' \
		's/fill="#fff"/fill="url(x)"/' 's/<g class="frames">/&<script>x()<\/script>/'; do
		sed "$edit" flame.svg | tsv2html >page.html
		run ! grep -q '<iframe' page.html
	done
}
