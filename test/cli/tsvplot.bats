#!/usr/bin/env bats
load ../helpers

# The points in a script, with "e" after each series.
points() {
	tsvplot --script "$@" | sed '1,/^plot/d; /^ /d'
}

# Each text in an SVG file, as an XML parser reads it.
texts() {
	python -c 'import sys, xml.etree.ElementTree as tree
for text in tree.parse(sys.argv[1]).iterfind(".//{*}text"):
    print("".join(text.itertext()).strip().replace("\u200b", ""))' "$1"
}

shows() {
	local file=$1 text
	shift
	texts "$file" >shown
	for text; do
		grep -qxF -e "$text" shown || ! echo "no $text in $(cat shown)" || return
	done
}

@test "lines run from left to right, a series at a time, with a gap for a missing value" {
	rows 'x|y|s' '10|1|b' '2|2.50|b' '1|3|a' '3||b' '4|5|b' | points -x x -y y --by s --lines |
		is '2 2.5' '' '4 5' '10 1' e '1 3' e
}

@test "dates lie to scale, and other text is a row of names" {
	rows 'x|y' '2026-01-02|1' '2026-01-01 12:00|2' '2026-01-01T01:00:00+01:00|3' | points -x x -y y |
		is '1767225600 3' '1767268800 2' '1767312000 1' e
	rows 'x|y' '2MB|1' '1MB|2' | quietly points -x x -y y | is '0 1' '1 2' e
}

@test "says when numbers or dates are drawn as names" {
	rows 'x|y' '02/01/2026|1' | warns "not to scale, as '02/01/2026'" points -x x -y y
	rows 'x|y' '1|1' 'Total|1' | warns "not to scale, as 'Total'" points -x x -y y
	rows 'x|y' '1,5|1' | warns 'decimal-comma' points -x x -y y
}

@test "bars keep the table's order, stand side by side, and start from 0" {
	rows 'x|y|s' '8|10|a' '4|11|a' '4|12|b' >in
	points -x x -y y --by s --bars in | awk 'NF == 2 { $1 += 0 } 1' |
		is '-0.2 10' '0.8 11' e '1.2 12' e
	tsvplot -x x -y y --by s --bars --script in | grep -q '^set yrange \[0\.0*e+00:'
}

@test "a heat map finds its rows and its colour" {
	rows 'x|row|value' '10|b|1' '2|a|2' >in
	for columns in '-y value --by row' '-y row --by value' '-y row'; do
		read -ra options <<<"$columns"
		points -x x "${options[@]}" --heatmap -o a.svg in | sed /e/q | is '1 0 1' '0 1 2' e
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
	warns "several units, such as 'W' and 'K'" tsvplot -x time -y value -o a.svg in
	tsvplot -x date -y value --by metric -o a.svg "$EXAMPLES/tables/history.tsv"
	shows a.svg 2026-03-12 'value (s)'
}

@test "long names lose the start that they share" {
	needs_command gnuplot
	rows 'metric|y' system.cpu_cluster.cpus0.dcache.overall{Hits,Misses}'|1' |
		tsvplot -x metric -y y --bars -o a.svg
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
