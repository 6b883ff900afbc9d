#!/usr/bin/env bats
load ../helpers
load ../plot

@test "lines run from left to right, a series at a time, with a gap for a missing value" {
	rows 'x|y|s' '10|1|b' '2|2.50|b' '1|3|a' '3||b' '4|5|b' | points -x x -y y --by s --lines |
		is '1 3' e '2 2.5' '' '4 5' '10 1' e
}

@test "dates lie to scale, and other text is a row of names" {
	rows 'x|y' '2026-01-02|1' '2026-01-01 12:00|2' '2026-01-01T01:00:00+01:00|3' | points -x x -y y |
		is '1767225600 3' '1767268800 2' '1767312000 1' e
	rows 'x|y' '2MB|1' '1MB|2' | quietly points -x x -y y | is '0 2' '1 1' e
	rows 'x|y' '9fc9c67|1' '1234567|2' | quietly points -x x -y y | is '0 1' '1 2' e
}

@test "says when numbers or dates are drawn as names" {
	rows 'x|y' '02/01/2026|1' | warns "not to scale, as '02/01/2026'" points -x x -y y
	rows 'x|y' '1|1' 'Total|1' | warns "not to scale, as 'Total'" points -x x -y y
	rows 'x|y' '1,5|1' | fails 1 'decimal-comma' points -x x -y y
}

@test "bars that are sorted by height stay so, stand side by side, and start from 0" {
	rows 'x|y|s' '8|10|a' '4|11|a' '4|12|b' >in
	points -x x -y y --by s --bars in | rounded |
		is '-0.2 10 0' '0.8 11 0' e '1.2 12 0' e
	tsvplot -x x -y y --by s --bars --script in | grep -q '^set yrange \[0\.0*e+00:'
}

@test "a heat map finds its rows and its colour" {
	rows 'x|row|value' '10|b|1' '2|a|2' >in
	for columns in '-y value --by row' '-y row --by value' '-y row'; do
		read -ra options <<<"$columns"
		points -x x "${options[@]}" --heatmap -o a.svg in | sed /e/q | is '0 0 2' '1 1 1' e
	done
	fails 2 'needs a third column' tsvplot -x x -y value --heatmap in
}

@test "no value hides behind another" {
	rows 'x|y|s' 'a|1|s' 'a|2|s' >in
	fails 1 "several values at 'a'.*tsvagg" tsvplot -x x -y y --bars in
	fails 1 "several values at 'a'" tsvplot -x x -y y --by s --heatmap in
	warns "one line has several values at 'a'" tsvplot -x x -y y --lines --script in
}

@test "a value with no place is left out, and counted" {
	rows 'x|y' '1|inf' '|1' '2|0' '3|1e400' '4|1' >in
	warns 'left out 4 values' points -x x -y y --log-y in | is '4 1' e
}

@test "bad input is an error" {
	rows 'x|y' '1|fast' | fails 1 ":2: 'fast' in column 'y' is not a number" tsvplot -x x -y y
	rows 'x|y' | fails 1 'no rows to draw' tsvplot -x x -y y
	rows 'x|y' '1|' | fails 1 'no values to draw' tsvplot -x x -y y
	rows 'x|y' 'a|1' | fails 1 'only numbers' tsvplot -x x -y y --log-x
	{ echo x && seq 1001; } | fails 1 'more than 1000 series' tsvplot -x x -y x --by x
	fails 1 'more than 2000000 rows' tsvplot -x x -y x < <(echo x && yes 1)
}

@test "refuses wrong usage" {
	fails 2 'give -x and -y' tsvplot -x a
	fails 2 'give one' tsvplot -x a -y b --bars --lines
	fails 2 'ends in .svg, .png or .pdf' tsvplot -x a -y b -o plot.jpg
	fails 2 'WIDTHxHEIGHT' tsvplot -x a -y b --size 80
}

@test "draws every style in the terminal and in every format, with no complaint" {
	needs_command gnuplot
	for style in --lines --bars --heatmap --log-y; do
		plot=(tsvplot -x l2 -y cycles --by bench "$style" "$EXAMPLES/tables/sweep.tsv")
		quietly "${plot[@]}" >text
		grep -q '256kB .* 4MB' text
		grep -q stencil text
		for file in a.svg a.PNG a.pdf; do
			quietly "${plot[@]}" -o "$file" | cmp - /dev/null
		done
		shows a.svg l2 cycles bench stencil 512kB
		[[ $(head -c 4 a.PNG) == $'\x89PNG' && $(head -c 4 a.pdf) == %PDF ]]
	done
}

@test "draws one point, flat lines and extreme numbers with no complaint" {
	needs_command gnuplot
	for data in '1|0' '5|5 6|5' '0.1|0.30000000000000004 0.3|0.1' '1|1e-320 2|0' \
		'1e18|-1e249 2e18|1e249' '1|1e15 2|1000000000000001' '2026-01-01|1' \
		'2026-01-01T00:00:00.1|1 2026-01-01T00:00:00.2|2' '1900-01|1 2199-12|2'; do
		read -ra cells <<<"$data"
		rows 'x|y' "${cells[@]}" >in
		quietly tsvplot -x x -y y in >text
		(($(grep -o A text | wc -l) == ${#cells[@]}))
		quietly tsvplot -x x -y y --by x --heatmap -o a.svg in
		quietly tsvplot -x x -y y --bars -o a.svg in
	done
}

@test "axes have names and units" {
	needs_command gnuplot
	rows 'time|metric|value|unit' '1|power|5|W' '2|power|6|W' '1|heat|7|K' >in
	tsvplot -x time -y value -w metric=power -o a.svg in
	shows a.svg 'time (s)' 'power (W)'
	tsvplot -x time -y value --by metric --y-label level --title Node -o a.svg in
	shows a.svg 'power (W)' 'heat (K)' level Node
	fails 1 "'W' and 'K' are units of different kinds" tsvplot -x time -y value -o a.svg in
	tsvplot -x date -y value --by metric -o a.svg "$EXAMPLES/tables/history.tsv"
	shows a.svg 2026-03-12 'value (s)'
}

@test "long names lose the start that they share" {
	needs_command gnuplot
	rows 'metric|y' system.cpu_cluster.cpus0.dcache.overall{Hits,Misses}'|1' |
		tsvplot -x metric -y y --bars --size 600x400 -o a.svg
	shows a.svg overallHits overallMisses 'metric: system.cpu_cluster.cpus0.dcache.*'
}

@test "every label stays text" {
	needs_command gnuplot
	# shellcheck disable=SC2016
	for label in '`touch ran`' '";system("touch ran");"' "'';system 'touch ran" 'l2_miss^{2}' \
		'@name $1 #' '50%s %n %' '<b>&#x;]]>&amp;' "end\\" 'größe'; do
		cell=${label//\\/\\\\}
		printf '%s\t%s\t%s\n' "x$cell" "y$cell" "s$cell" "$cell" 1 "b$cell" >in
		for style in --bars --heatmap; do
			quietly tsvplot -x "{x$label}" -y "{y$label}" --by "{s$label}" "$style" \
				--title "t$label" -o a.svg in
			shows a.svg "$label" {x,y,s,b,t}"$label"
		done
	done
	printf 'x\ty\na\\n!touch ran\\n\xff\t1\n' | quietly tsvplot -x x -y y -o a.svg
	shows a.svg 'a !touch ran ?'
	[[ ! -e ran ]]
}

@test "--script gives a script that draws the same, to a name that stays a name" {
	needs_command gnuplot
	# shellcheck disable=SC2016
	name='|touch ran "`touch ran`.svg'
	rows 'x|y' '1|2' '2|4' >in
	tsvplot -x x -y y -o "$name" --script in >script
	[[ ! -e $name ]]
	gnuplot script
	tsvplot -x x -y y -o direct.svg in
	cmp direct.svg "./$name"
	[[ ! -e ran ]]
}

@test "a failure leaves the old picture, and nothing else" {
	mkdir bin out
	echo old >out/a.svg
	rows 'x|y' '1|2' >in
	fails 1 'cannot run gnuplot.*install it' env PATH=bin "$BUILD/bin/tsvplot" -x x -y y -o out/a.svg in
	printf '#!/bin/sh\necho half\nexit 1\n' >bin/gnuplot
	chmod +x bin/gnuplot
	fails 1 'gnuplot failed' env PATH=bin "$BUILD/bin/tsvplot" -x x -y y -o out/a.svg in
	[[ $(cat out/a.svg) == old && $(ls -A out) == a.svg ]]
}

@test "a full disk is an error" {
	needs_command gnuplot
	ln -s /dev/full a.png
	rows 'x|y' '1|2' | fails 1 'a.png: cannot write' tsvplot -x x -y y -o a.png
}

@test "takes 100,000 columns" {
	{ seq -s $'\t' -f 'm%g' 100000 && seq -s $'\t' 100000; } | points -x m1 -y m100000 | is '1 100000' e
}

@test "several -y and --by columns give a series for each combination" {
	rows 'x|a|b|s|t' '1|10|20|p|q' '1|30|40|p|r' >in
	points -x x -y a,b --by s --by t in | is '1 10' e '1 20' e '1 30' e '1 40' e
	tsvplot -x x -y a -y b --by s,t --script in | grep -o '"p, [^"]*"' |
		is '"p, q, a"' '"p, q, b"' '"p, r, a"' '"p, r, b"'
}

@test "a column whose name holds a comma is one column" {
	rows 'x|a|b|a,b' '1|10|20|30' | points -x x -y a,b | is '1 30' e
}

@test "stacked bars start where the last ended, on each side of 0 and in each panel" {
	rows 'x|y|s' 'k|1|a' 'k|-4|b' 'k|2|c' 'k|-8|d' 'l|5|c' | points -x x -y y --by s --stacked |
		is '0 1 0' e '0 -4 0' e '0 3 1' '1 5 0' e '0 -12 -4' e
	rows 'x|y|s|f' 'k|1|a|p' 'k|2|b|q' | points -x x -y y --by s --facet f --stacked |
		grep '^[0-9]' | is '0 1 0' '0 2 0'
}

@test "error bars are y plus or minus a column, or run between two" {
	rows 'x|y|z|e|low|high' '1|10|20|2|9|14' '2|10|20|||' >in
	points -x x -y y --error e in | sed 1,/e/d | is '1 8 12' e
	points -x x -y y --error low,high in | sed 1,/e/d | is '1 9 14' e
	points -x x -y y,z --error low,high --error e in | tail -n 4 | is '1 9 14' e '1 18 22' e
	points -x x -y z,y --error e --error e --stacked in | tail -n 2 | is '0 28 32' e
	tsvplot -x x -y y --error low,high --script in | range y | awk '{ exit !($1 < 9 && $2 > 14) }'
	fails 1 ':2: the error bar would run backwards' tsvplot -x x -y y --error high,low in
	warns '1 of the values lie outside' points -x x -y z --error low,high in
}

@test "ranges are as asked, and a bar that is cut off shows its value" {
	rows 'x|y' '1|0.25' '2|1.5' '3|17.26' >in
	tsvplot -x x -y y --bars --y-range 0.5:2 --script -o a.svg in >script
	range y <script | is '0.5 2'
	sed '1,/^plot/d' script | is '0 0.5 0.5' '1 1.5 0.5' '2 2 0.5' e
	grep -o '^set label "[0-9][^"]*"' script | cut -d '"' -f 2 | is 0.25 17.3
	tsvplot -x x -y y --horizontal --y-range :2 --script in | range x | is '0 2'
	tsvplot -x x -y y --x-range -1,2.5 --script in >script
	range x <script | is '-1 2.5'
	range y <script | awk '{ exit !($2 < 3) }'
	rows 'x|y' '2026-01-01|1' '2026-01-05|2' |
		tsvplot -x x -y y --x-range '2026-01-01 00:00,2026-01-02' --script | range x |
		is '1767225600 1767312000'
	fails 2 'LOW below HIGH' tsvplot -x x -y y --y-range 2:1 in
	fails 2 'above 0 on a log scale' tsvplot -x x -y y --y-range 0:1 --log-y in
	fails 1 'x-range needs' tsvplot -x x -y y --x-range 0:1 --bars in
}

@test "tics are short, and meet the ends of a range" {
	side() { tsvplot -x x -y y --script -o a.pdf --size 3inx1.2in "$@" | tics y; }
	rows 'x|y' 'a|1' | side --bars --y-range 0.6:1.5 | is '0.6 0.9 1.2 1.5'
	rows 'x|y' 'a|1' | side --bars --y-range 0:1.5e6 | is '0 500k 1M 1.5M'
	rows 'x|y' 'a|1' | side --bars --y-range 0:15000 | is '0 5000 10000 15000'
}

@test "--line draws a line that the scale includes" {
	rows 'x|y' '1|2' '2|3' >in
	tsvplot -x x -y y --line -1 --script in >script
	grep -q '^set arrow from graph 0, first -1\.0*e+00 to graph 1, first -1\.0*e+00' script
	range y <script | awk '{ exit !($1 < -1) }'
	fails 2 'needs a number.*--lines joins' tsvplot -x x -y y --line in
}

@test "--ideal goes through the first point, with tics at the counts" {
	ends() { points "$@" | sed /e/q | sed -n '1p; 65p' | rounded; }
	rows 'n|seconds|rate|weak|speedup|efficiency' '2|60|5|60|1|1' '6|30|12|63|1.1|0.4' \
		'12|20|20|70|1.2|0.2' >in
	ends -x n -y seconds --ideal in | is '2 60' '12 10'
	ends -x n -y rate --ideal in | is '2 5' '12 30'
	ends -x n -y weak --ideal in | is '2 60' '12 60'
	ends -x n -y speedup --ideal in | is '2 1' '12 6'
	ends -x n -y efficiency --ideal in | is '2 1' '12 1'
	ends -x n -y seconds --ideal=flat in | is '2 60' '12 60'
	tsvplot -x n -y rate --ideal --script in | grep '^set xtics' | grep -o '"[^"]*"' | is '"2"' '"6"' '"12"'
	rows 'n|y' '0|1' | fails 1 'counts above 0' tsvplot -x n -y y --ideal
}

@test "--ideal takes log scales for counts that span a factor of 16" {
	scales() { tsvplot -x n -y y --ideal --script "$@" | sed -n 's/^set logscale //p'; }
	rows 'n|y' '1|1' '16|9' >in
	scales in | is x y
	scales --ideal=flat in 2>/dev/null | is x
	scales --no-log in | cmp - /dev/null
	rows 'n|y' '1|1' '8|5' | scales | cmp - /dev/null
}

@test "a two-level x gathers its groups, with a gap between them that breaks a line" {
	rows 'a|b|y' 'p|1|1' 'q|1|3' 'p|2|2' >in
	points -x a,b -y y --lines in | is '0 1' '1 2' '' '3 3' e
	fails 2 'one column, or two' tsvplot -x a,b,y -y y in
}

@test "panels share their scale, unless they hold different metrics" {
	scales() { tsvplot -x x -y value --bars --script "$@" | range y | uniq | wc -l; }
	rows 'x|value|f' 'a|1|p' 'a|100|q' >in
	(($(scales --facet f in) == 1 && $(scales --facet f --own-scales in) == 2))
	rows 'x|value|metric|unit' 'a|1|p|W' 'a|100|q|K' >in
	(($(quietly scales --facet metric in) == 2))
	tsvplot -x x -y value --facet metric --script in | grep -q '^set label "q (K)"'
	{ echo x && seq 101; } | fails 1 'more than 100 panels' tsvplot -x x -y x --facet x
}

# Twenty benchmarks of long names, under three sizes.
benchmarks() {
	awk 'BEGIN { print "suite\tbench\tsize\ty\te"
		for (i = 0; i < 20; i++) for (j = 1; j <= 3; j++)
			printf "%s\t%d.xalanc%s_r\t%dMB\t%g\t0.1\n", i < 9 ? "int" : "fp", 500 + i, i % 2 ? "bmk" : "", j, 1 + (i == 3) * j
	}' >in
}

@test "at a column's width every name is whole, no words overlap, and the fonts are embedded" {
	needs_command gnuplot
	needs_command pdffonts
	benchmarks
	for kind in '-x bench --by size --hatch --line 1 --y-range 0:1.5 --size 3.3inx2.4in --font 9' \
		'-x bench --by size --stacked --horizontal --error e --size 3.3inx3in --legend bottom' \
		'-x suite,bench --facet size --bars --size 8.4cmx12cm' '-x size --by bench --heatmap --size 3.3x3in' \
		'-x size --by bench --lines --size 3.3inx3in --font Times'; do
		read -ra options <<<"$kind"
		quietly tsvplot -y y "${options[@]}" -o a.pdf in
		pdffonts a.pdf | awk 'NR > 2 { fonts++; if (/Type 3/ || $(NF - 4) != "yes") exit 1 } END { if (!fonts) exit 1 }'
		pdftotext -bbox a.pdf - | grep '<word' >words
		(($(pdftotext -raw a.pdf - | tr -d ' \n' | grep -oE '5[0-9]{2}\.xalanc(bmk)?_r' | wc -l) == 20))
		# A word's box is a fifth higher than its letters. Slanted ones come in pieces, left out here.
		grep -E '>(5..\.xalanc.*_r|[0-9.]{3,}|.MB|size|bench|int|fp)<' words | sort -u -o words
		awk -F '"' '{ for (i = 1; i < NR; i++)
				if ($2 + 1 < right[i] && left[i] + 1 < $6 && $4 + 1.5 < bottom[i] && top[i] + 1.5 < $8) { print; exit 1 }
			if ($2 < 0 || $4 < -1 || $6 > 239) { print; exit 1 }
			left[NR] = $2; top[NR] = $4; right[NR] = $6; bottom[NR] = $8 }' words
	done
	pdfinfo a.pdf | grep -qE 'Page size: +23[78](\.6)? x 216 pts'
}

@test "says when there is no room for every bar's name" {
	{ rows 'x|y' && seq -f $'name%g\t1' 100; } >in
	warns "no room for every bar's name.*--horizontal" tsvplot -x x -y y --bars --size 3inx2in --script -o a.pdf in
	quietly tsvplot -x x -y y --horizontal --script -o a.pdf in | grep -o '"name[0-9]*"' | wc -l | is 100
}

@test "--hatch gives every series but the first lines, which stay inside its bars" {
	rows 'x|y|s' 'a|1|p' 'a|1|q' 'a|1|r' >in
	tsvplot -x x -y y --by s --hatch --script -o a.svg in >script
	(($(grep -c 'axes x2y2 with vectors' script) == 2))
	# The three bars fill the middle four fifths of the frame, so the second is at its middle.
	awk -F '[]: []+' '/^set x2range/ { middle = ($3 + $4) / 2; half = ($4 - $3) * 0.8 / 6 }
		$0 == "e" { block++ }
		block == 2 && NF == 4 { lines++; if (($1 - middle) ^ 2 > half ^ 2 || ($1 + $3 - middle) ^ 2 > (half + 0.01) ^ 2) exit 1 }
		END { if (lines < 20) exit 1 }' script
}

@test "the legend lies where it is asked to, outside the frame" {
	rows 'x|y|s' '1|1|first' '1|2|second' >in
	for place in 'top|y > t' 'bottom|y < b' 'left|x < l' 'right|x > r' 'top-left|x > l && y < t && x < 0.5 && y > 0.5'; do
		tsvplot -x x -y y --by s --legend "${place%|*}" --script -o a.svg in | awk -F '[ ,]' '
			/^set lmargin/ { l = $5 } /^set rmargin/ { r = $5 } /^set bmargin/ { b = $5 } /^set tmargin/ { t = $5 }
			/^set label "second"/ { x = $6; y = $7 } END { exit !(x && '"${place#*|}"') }'
	done
	tsvplot -x x -y y --by s --legend none --script in >script
	run ! grep -q second script
	fails 2 'needs one of' tsvplot -x x -y y --legend middle in
}

@test "a long line goes to gnuplot in short pieces that join up" {
	{ rows 'x|y' && seq 1000 | sed 's/.*/&\t&/'; } | points -x x -y y --lines -o a.png | sed /e/q |
		awk '$0 == "e" { exit last != 1000 } !NF { size = 0; last--; next } ++size > 20 || $1 != ++last { exit 1 }'
}

@test "a line denser than a PNG's pixels keeps its ends, its extremes and its gaps" {
	awk 'BEGIN { print "x\ty"; for (x = 1; x <= 50000; x++) print x "\t" (x == 777 ? 99 : x == 778 ? -9 : x == 20001 ? "" : x % 7) }' >in
	points -x x -y y --lines -o a.png in | sed /e/q >line
	(($(wc -l <line) < 8000))
	grep -E '^(1|777|778|20000|20002|50000) ' line | uniq | is '1 1' '777 99' '778 -9' '20000 1' '20002 3' '50000 6'
	grep -B 1 '^20002 ' line | sed -n 1p | is ''
	points -x x -y y --lines -o a.pdf in | sed /e/q | grep '^[0-9]' | uniq | wc -l | is 49999
}

@test "refuses sizes, fonts and styles that make no sense" {
	fails 2 'is for a picture' tsvplot -x a -y b --size 3inx2in
	fails 2 'from 1 to 30 inches' tsvplot -x a -y b --size 300inx2in -o a.pdf
	fails 2 'font needs' tsvplot -x a -y b --font 'a"b' -o a.svg
	fails 2 'font needs' tsvplot -x a -y b --font Times,0 -o a.svg
	fails 2 'only for bars' tsvplot -x a -y b --lines --stacked
	fails 2 'only for lines' tsvplot -x a -y b --bars --ideal
}

@test "the script waits for gnuplot in TMPDIR" {
	mkdir bin room
	printf '#!/bin/sh\nreadlink /proc/self/fd/0\n' >bin/gnuplot
	chmod +x bin/gnuplot
	rows 'x|y' '1|2' | PATH=$PWD/bin:$PATH TMPDIR=$PWD/room tsvplot -x x -y y | grep -q "^$(pwd -P)/room/"
}
