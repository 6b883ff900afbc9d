#!/usr/bin/env bats
# Curves, labels, markers, and the other ways to draw points and lines.
load ../helpers
load ../plot

# The clauses of the plot command, a line for each.
clauses() {
	tsvplot --script -o a.svg "$@" | sed -n "s/^\(plot\| \) *'-' using 1:2 with //p" | sed 's/, \\$//'
}

# overlaps PDF REGEX: those of the words that match which overlap another word.
overlaps() {
	pdftotext -bbox "$1" - | awk -F '[">]' -v wanted="$2" '/<word/ {
		for (i = 0; i < count; i++)
			if (($10 ~ wanted || word[i] ~ wanted) && $2 < right[i] && left[i] < $6 && $4 + 1 < bottom[i] && top[i] + 1 < $8) print $10, word[i]
		i = count++; word[i] = $10; left[i] = $2; top[i] = $4; right[i] = $6; bottom[i] = $8 }'
}

@test "a curve follows its formula across the scale, which grows to hold it" {
	rows 'x|y' '1|10' '100|20' >in
	for scale in --no-log --log-x; do
		tsvplot -x x -y y $scale --log-y --curve 'DRAM=min(200*x,1500)' --script -o a.svg in >script
		labels <script | grep -qx DRAM
		range y <script | awk '{ exit !($2 > 1500) }'
		sed '1,/^plot/d; /^ /d' script | sed /e$/q | awk 'NF == 2 { count++; last = $1; roof = 200 * $1 < 1500 ? 200 * $1 : 1500
			if (($2 - roof) ^ 2 > 1e-18 * roof ^ 2) exit 1 } END { if (count < 300 || last < 100) exit 1 }'
	done
}

@test "a curve has a gap where its formula has no value" {
	rows 'x|y' '-2|1' '2|1' | points -x x -y y --curve 'c=sqrt(x*x-1)' | sed /e$/q |
		awk '!NF { gaps++ } NF == 2 && $1 ^ 2 < 1 { exit 1 } END { if (gaps != 1) exit 1 }'
}

@test "a faulty curve is refused, and one outside the frame is told of" {
	rows 'x|y' '1|1' '2|2' >in
	fails 2 "its one variable is x, not 'n'" tsvplot -x x -y y --curve 'a=2*n' in
	fails 2 "curve 'a=2\+'" tsvplot -x x -y y --curve 'a=2+' in
	fails 2 'only for points and lines' tsvplot -x x -y y --curve a=1 --bars in
	rows 'x|y' 'a|1' | fails 1 'curve needs .* only numbers' tsvplot -x x -y y --curve a=1
	warns 'no room for 1 of the names' tsvplot -x x -y y --curve a=9 --y-range 0:3 --script in >script
}

@test "every point of a crowd gets its label, and none overlaps another" {
	needs_command gnuplot
	needs_command pdftotext
	awk 'BEGIN { print "x\ty\tname"; print "0\t0\t"; print "9\t9\t"
		for (i = 0; i < 24; i++) print 4 + i * 7 % 11 / 5 "\t" 4 + i * 5 % 13 / 6 "\tbench" i }' |
		quietly tsvplot -x x -y y --label name --size 3.3inx2.6in -o a.pdf
	(($(pdftotext -bbox a.pdf - | grep -c '>bench[0-9]*<') == 24))
	overlaps a.pdf bench | cmp - /dev/null
}

@test "a label lies beside its own point, and stays text" {
	rows 'x|y|a|b' '1|1|low|"@' '9|9|high|' >in
	tsvplot -x x -y y --label a,b --script -o a.svg in | sed -n 's/^set label "\(low.*\|high\)" at screen 0\.\(.\).*,0\.\(.\).*/\1 \2 \3/p' |
		sed 's/[012] [012]$/near/; s/[89] [89]$/far/' | is 'low, \"\100 near' 'high far'
}

@test "labels with no room are counted, and too many are refused" {
	seq -f $'1\t1\tname%g' 200 | sed $'1ix\ty\tn' | warns 'no room for 1[0-9][0-9] of the names' \
		tsvplot -x x -y y --label n --script --size 2inx2in -o a.pdf >script
	{ echo x && seq 1001; } | fails 1 'more than 1000 points' tsvplot -x x -y x --label x
}

@test "--marker gives the shape while --by gives the colour" {
	rows 'x|y|s|m' '1|1|a|4' '2|2|a|8' '3|3|b|4' '4|4|b|8' >in
	clauses -x x -y y --by s --marker m in | awk '{ shape[NR] = $3; ink[NR] = $NF }
		END { exit !(NR == 4 && shape[1] == shape[3] && shape[2] == shape[4] && shape[1] != shape[2] &&
			ink[1] == ink[2] && ink[3] == ink[4] && ink[1] != ink[3]) }'
	tsvplot --script -o a.svg -x x -y y --by s --marker m in | labels | is x y a b 'm = 4' 'm = 8'
	tsvplot --script -o a.svg -x x -y y --marker m in | labels | is x y m 4 8
	tsvplot --script -x x -y y --by s --marker m in | labels | grep , | is 's, m' 'a, 4' 'a, 8' 'b, 4' 'b, 8'
	{ echo x && seq 14; } | fails 1 'only 13 shapes' tsvplot -x x -y x --marker x -o a.svg
}

@test "a dozen series have a dozen colours" {
	{ echo x && seq 12; } | clauses -x x -y x --by x | awk '{ print $NF }' | sort -u | wc -l | is 12
}

@test "--no-markers draws lines alone, but for a point between gaps" {
	for count in 5 500; do
		{ echo x && seq $count; } | clauses -x x -y x --no-markers | cut -d ' ' -f 1 | is lines
	done
	rows 'x|y' '1|1' '2|2' '3|' '4|4' | points -x x -y y --no-markers | is '1 1' '2 2' '' '4 4' e '4 4' e
}

@test "--in-order joins points as the rows come, and thins none out" {
	rows 'x|y' '1|1' '3|2' '2|3' '3|4' | quietly points -x x -y y --in-order | is '1 1' '3 2' '2 3' '3 4' e
	{ echo x && seq 100 -1 1; } | points -x x -y x --in-order -o a.png | sed /e/q | grep '^[0-9]' | uniq | wc -l | is 100
}

@test "series with one ideal share one line, from the first start to the last end" {
	rows 'n|speedup|s' '2|2|a' '4|3|a' '1|1|b' '2|1.9|b' '1|1|c' '8|5|c' >in
	(($(clauses -x n -y speedup --by s --ideal in | grep -c '^lines ') == 1))
	points -x n -y speedup --by s --ideal in | sed -n '1p; 65p' | is '1 1' '8 8'
	rows 'n|t|s' '1|8|a' '2|5|a' '1|9|b' '2|5|b' | clauses -x n -y t --by s --ideal | grep -c '^lines ' | is 2
}

@test "guides lie under the data, events over it, and each has the colour that it was given" {
	rows 'x|bad|data|level|none' '1||1|1|' '2|2|2|1|' >in
	options=(-x x -y 'bad,data,level,none' --no-markers --guide level --events 'bad,none' --color 'bad=red,data=#0123ab,other=sky')
	clauses "${options[@]}" in | grep -oE "^[a-z]+|#[0-9a-f]+" | xargs | is 'lines #909090 lines #0123ab points #d42020'
	tsvplot --script -o a.svg "${options[@]}" in | labels | tail -n 3 | is bad data level
	clauses -x x -y data --color data=green in | grep -q "'#009e73'"
	fails 2 "color needs .* not '#12345'" tsvplot -x x -y data --color '#12345' in
}

@test "--tips stores each row's cells once, with its place on the picture" {
	needs_command gnuplot
	rows 'x|a|b|note' '0|0|1|<first>' '5|||no value' '10||10|' >in
	tsvplot -x x -y a,b --x-range 0:10 --y-range 0:10 --legend none --tips x,note -o a.svg in
	python -c 'import xml.etree.ElementTree as tree
print(tree.parse("a.svg").find("{*}metadata").text, end="")' |
		sed 's/^0\.0[0-9]*\t0\.9[0-9]*/bottom left/; s/^0\.9[0-9]*\t0\.0[0-9]*/top right/' |
		is 'across|down|x|note' 'bottom left|0|<first>' 'top right|10'
	rows 't|y' '1767225660000|1' | tsvplot -x t:date=%s -y y --tips t -o a.svg
	grep -q $'\t2026-01-01 00:01:00$' a.svg
	fails 2 'needs -o FILE.svg' tsvplot -x x -y a --tips x -o a.png in
}

@test "--skip-empty gives an empty file for no rows or no values" {
	rows 'x|y' | quietly tsvplot -x x -y y --skip-empty -o a.svg
	rows 'x|y' '1|' | quietly tsvplot -x x -y y --skip-empty -o b.svg
	[[ -f a.svg && ! -s a.svg && -f b.svg && ! -s b.svg ]]
}

@test "a large heat map in SVG is one image, with its empty cells blank" {
	awk 'BEGIN { print "x\tr\ty"; for (r = 0; r < 64; r++) for (x = 0; x < 100; x++) print x "\t" r "\t" (x == 2 ? "" : 100 * r + x) }' >in
	points -x x -y y --by r --heatmap -o a.svg in | sed -n '101,103p' | is '0 1 100' '1 1 101' '2 1 NaN'
	tsvcalc --replace 'x=4*x+2' in | tsvplot -x x -y y --by r --heatmap --size 400x300 --script -o a.svg >script
	tics x <script | is '0 100 200 300 400'
	grep -q '^set xtics.*"100" 2\.450*e+01' script
	needs_command gnuplot
	quietly tsvplot -x x -y y --by r --heatmap --color blue -o a.svg in
	(($(wc -c <a.svg) < 100000))
}

# Each label of a small roofline, with its x, its y and its alignment.
roofline() {
	rows 'kernel|ai|gflops' 'axpy|0.083|101' 'spmv|0.17|134' 'low|0.52|568' 'high|1.04|1045' 'fft|1.7|1257' 'gemm|85|15602' |
		tsvplot -x ai -y gflops --label kernel --log-x --log-y --size 3.3inx2.5in --script -o a.png \
			--curve 'fp64-roof=min(1500*x,9700)' --curve 'fp32-roof=min(1500*x,19500)' >script
	awk -F '[" ,]+' '/^set .margin/ { edge[$2] = $5 } /^set .range/ { gsub(/\[|:|\]/, " "); low[$2] = $3; high[$2] = $4 }
		function value(at, axis, from, to) { return low[axis] * (high[axis] / low[axis]) ^ ((at - edge[from]) / (edge[to] - edge[from])) }
		/^set label "/ { print $3, value($6, "xrange", "lmargin", "rmargin"), value($7, "yrange", "bmargin", "tmargin"), $9 }' script
}

@test "roofs that share a slope are named over their ceilings" {
	roofline | awk '$1 == "fp64-roof" && $2 > 9700 / 1500 && $3 > 9700 && $3 < 14000 { print $1 }
		$1 == "fp32-roof" && $2 > 19500 / 1500 && $3 > 19500 { print $1 }' | is fp64-roof fp32-roof
}

@test "a label that has a leader keeps away from the other points" {
	roofline >labels
	# Just right of the point at (0.52, 568) there is its own label, and no other.
	awk '$2 > 0.52 && $2 < 1.5 && $3 > 400 && $3 < 750 { print $1 }' labels | is low
}

@test "--help names the suffixes" {
	tsvplot --help >help
	for suffix in :number :size :version :text :given :date=%s; do grep -qF -- $suffix help; done
}
