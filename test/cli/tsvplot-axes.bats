#!/usr/bin/env bats
# The order and the units of what tsvplot draws, and the tics and names of its axes.
load ../helpers
load ../plot

script() {
	tsvplot --script -o a.svg -x x -y y "$@"
}

@test "names along x are in the one order, unless they are words or commits" {
	for style in --lines --bars; do
		rows 'x|y' '1MB|1' '256kB|3' '4MB|2' | quietly script $style | tics x | is '256kB 1MB 4MB'
		rows 'x|y' 'r10|1' 'r9|3' 'r2|2' | quietly script $style | tics x | is 'r2 r9 r10'
		rows 'x|y' 'small|1' 'medium|3' 'large|2' | quietly script $style | tics x | is 'small medium large'
		rows 'x|y' 'f00ba41|1' 'a11ce55|3' 'c0ffee1|2' | script $style | tics x | is 'f00ba41 a11ce55 c0ffee1'
	done
	rows 'x|y' 'r10|3' 'r9|2' 'r2|1' | script --bars | tics x | is 'r10 r9 r2'
}

@test "a suffix settles the order" {
	rows 'x|y' '1.10|1' '1.9|3' '1.2|2' >in
	tsvplot --script -x x:version -y y in | tics x | is '1.2 1.9 1.10'
	tsvplot --script -x '{x}:given' -y y --bars in | tics x | is '1.10 1.9 1.2'
	rows 'x|y' 'b|1' 'a|2' | tsvplot --script -x x:text -y y --bars | tics x | is 'a b'
	rows 'x|y' '4K|1' 'none|2' | fails 1 "'none' in column 'x' is not a size" tsvplot -x x:size -y y
	rows 'x|y' '1|1' | fails 2 ':number or :size' tsvplot -x x -y y:version
	rows 'x|y' '1|1' | fails 2 "':sise' is none of" tsvplot -x '{x}:sise' -y y
}

@test "series and panels are in the one order, column by column, and those of -y as listed" {
	rows 'x|y|z|s|t' '1|1|1|b|1MB' '1|1|1|a|1MB' '1|1|1|b|256kB' >in
	script --by s,t in | labels | tail -n 3 | is 'a, 1MB' 'b, 256kB' 'b, 1MB'
	script --by s:given in | labels | tail -n 2 | is b a
	script --facet t in | labels | head -n 2 | is 256kB 1MB
	tsvplot --script -o a.svg -x x -y z,y in | labels | tail -n 2 | is z y
}

@test "sizes have tics at powers of two, on a log scale where they span much" {
	rows 'x|y' '8|512' '3000|1M' '4M|3G' >in
	tsvplot --script -o a.pdf --size 3.3inx2in -x x:size -y y:size --log-y in >script
	tics x <script | is '32 1K 32K 1M'
	tics y <script | is '1K 32K 1M 32M 1G'
	rows 'x|y' '0|1' '4194304|1' | tsvplot --script -o a.pdf --size 3.3inx2in -x x:size -y y | tics x | is '0 2M 4M'
	rows 'x|y' '1048576|1' '1536|2' '1500|3' | tsvplot --script -x x:size -y y --bars | tics x | is '1500 1.5K 1M'
	tsvplot --script -x x:size -y y:size --no-log --x-range 1K:1M in | range x | is '1024 1048576'
}

@test "Unix times, packed days and any format of dates lie to scale" {
	rows 'x|y' '1767225600|1' '1767312000000|2' | points -x x:date=%s -y y | is '1767225600 1' '1767312000 2' e
	rows 'x|y' '1767225600|1' '1767312000|2' >in
	tsvplot --script -o a.svg -x x:date=%s -y y --x-range 1767225600000:1767312000000 in | range x | is '1767225600 1767312000'
	rows 'x|y' '20260102|2' '20260101|1' >in
	points -x x -y y in | is '1767225600 1' '1767312000 2' e
	script --x-range 20260101:20260102 in >out
	range x <out | is '1767225600 1767312000'
	grep -q '^set xtics .* time format' out
	rows 'x|y' '01/02/2026|1' | points -x 'x:date=%m/%d/%Y' -y y | is '1767312000 1' e
	rows 'x|y' '01/02/2026|1' '02/01/2026|1' | fails 1 ':date=' tsvplot -x x -y y
	rows 'x|y' '1767225600|1' | tsvplot --script -x x:date=%s -y y --bars | tics x | is 2026-01-01
}

@test "quantities lie to scale where an option needs that, and the axis names their unit" {
	rows 'x|y' '1.5s|2' '250ms|1' >in
	points -x x -y y --log-x in | is '0.25 1' '1.5 2' e
	script --log-x in | labels | is 'x (s)' y
}

@test "values in several scales are drawn in the base unit, which the axis names" {
	rows 'x|value|e|unit' '1|900|100|ms' '2|1.2|0.5|s' '3|||J' >in
	points -x x -y value --error e in | is '1 0.9' '2 1.2' e '1 0.8 1' '2 0.7 1.7' e
	tsvplot --script -o a.svg -x x -y value in | labels | is x 'value (s)'
	tsvplot --script -o a.svg -x x -y value --y-label Time in | labels | is x 'Time (s)'
	rows 'x|value|unit' '1|900|ms' '2|1200|msec' >in
	points -x x -y value in | is '1 900' '2 1200' e
	tsvplot --script -o a.svg -x x -y value in | labels | is x 'value (ms)'
}

@test "x and each column of y may have a unit of their own" {
	rows 'x|x_unit|a|a_unit|b|b_unit' '2|KiB|1|ms|2|s' '512|B|3|ms|4|s' >in
	points -x x -y a,b in | is '512 0.003' '2048 0.001' e '512 4' '2048 2' e
	tsvplot --script -o a.svg -x x -y a,b in | labels | head -n 2 | is 'x (B)' 'a, b (s)'
	points -x a -y b --curve equal=x in | tail -n 3 | is '0.001 2' '0.003 4' e
}

@test "panels of one metric share a unit, and those of several keep their own" {
	rows 'x|f|metric|value|unit' '1|p|t|900|ms' '1|q|t|2|s' >in
	points -x x -y value --facet f in | grep '^1 ' | is '1 0.9' '1 2'
	sed -i '$s/t/u/' in
	points -x x -y value --facet f in | grep '^1 ' | is '1 900' '1 2'
	tsvplot --script -x x -y value --facet f in | labels | head -n 2 | is 'p (ms)' 'q (s)'
}

@test "unlike kinds are never stacked, nor given one scale of colours" {
	rows 'x|metric|value|unit' '1|t|12|s' '1|e|1500|J' >in
	fails 1 "'s' and 'J'" tsvplot -x x -y value --by metric --stacked in
	fails 1 "'s' and 'J'" tsvplot -x x -y value --by metric --heatmap in
	fails 1 "'s' and 'J'" tsvplot -x x -y value --by x --facet metric --heatmap in
	fails 1 "'s' and 'J'" tsvplot -x value -y x in
}

@test "a log scale has numbers near both ends, however little it spans" {
	for values in '.65 1.2 1.9' '1.2 1.9' '2.1 4.9' '1001 1002' '0.3 0.9' '5.1 45' '11 99'; do
		for size in 3.3inx2.6in 2inx1.3in; do
			{ echo x && tr ' ' '\n' <<<"$values"; } | tsvplot -x x -y x --log-x --log-y --script -o a.pdf --size $size >script
			(($(tics x <script | wc -w) >= 2 && $(tics y <script | wc -w) >= 2))
		done
	done
	rows x .65 1.2 1.9 | tsvplot -x x -y x --log-y --script -o a.pdf --size 3.3inx2.6in | tics y | is '0.8 1 1.2 1.4 1.6 1.8'
}

@test "a long name of y stays under the legend, and whole" {
	needs_command gnuplot
	needs_command pdftotext
	rows 'x|y|s' '1|1|'{first,second,third,fourth}-configuration |
		tsvplot -x x -y y --by s --size 3.3inx2.6in -o a.pdf --y-label 'Simulated time relative to the measured baseline, lower wins'
	pdftotext -bbox a.pdf - | awk -F '[">]' '/configuration/ && $8 > legend { legend = $8 }
		/Simulated|time|relative|measured|baseline|lower|wins/ { words++; if (!top || $4 < top) top = $4 }
		END { exit !(words == 7 && top >= legend - 1) }'
}
