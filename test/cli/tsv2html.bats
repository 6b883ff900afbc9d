#!/usr/bin/env bats
load ../helpers

# shown FILE: what a parser finds there, a line for each heading, paragraph, row and picture.
shown() {
	python "$ROOT/test/tools/html_outline.py" "$1"
}

@test "items stand in order, under their headings" {
	mkdir l2=1MB
	rows 'a|b' '1|x' >l2=1MB/first.tsv
	printf '<?xml version="1.0"?>\n<!-- a > b -->\n<!DOCTYPE svg>\n<svg xmlns="u">é</svg>\n' >plot
	rows c | quietly tsv2html --title T --note one --note two -o page l2=1MB/first.tsv 'n=4=plot' \
		=l2=1MB/first.tsv Piped=- <(echo '<svg></svg>')
	shown page | is 'h1|T' 'p|one' 'p|two' 'h2|first' 'tr|a|b' 'tr|1|x' 'h2|n=4' "img|$(tr -d '\n' <plot)" \
		'tr|a|b' 'tr|1|x' 'h2|Piped' 'tr|c' 'p|None.' 'img|<svg xmlns="http://www.w3.org/2000/svg"></svg>'
}

@test "a file's name loses its ending, but no decimal" {
	rows a 1 | tee load-0.5 >load-0.7.tsv
	tsv2html load-0.5 load-0.7.tsv | grep '<h2' | is '<h2>load-0.5</h2>' '<h2>load-0.7</h2>'
}

@test "a drawing of any length comes back whole" {
	for text in a ab abc; do
		printf '<svg xmlns="u">%s</svg>' $text >$text.svg
	done
	tsv2html '='{a,ab,abc}.svg >page
	shown page | is 'img|<svg xmlns="u">'{a,ab,abc}'</svg>'
}

@test "markup in a cell, a heading or a drawing stays text" {
	local odd='</td><script>x("&amp;")</script><!--'
	rows "$odd|b" "$odd|1" >table
	echo '<svg xmlns="u"><script>x()</script></svg>' >plot
	tsv2html --title "$odd" --note "$odd" "$odd=table" "\" onload=\"x()=plot" >page
	shown page | sed '$d' | is "h1|$odd" "p|$odd" "h2|$odd" "tr|$odd|b" "tr|$odd|1" 'h2|" onload="x()'
	[[ $(grep -c '<script' page) == 1 ]]
	run ! grep -E ' onload="|https?:' page
	printf 'a\tb\nx\xff\x01\\\\y\t1\n' | tsv2html >page
	shown page | is 'tr|a|b' 'tr|x��\y|1'
}

@test "--digits and --best hold for each table that has the column" {
	rows 'k|t|n' 'a|1.005|3' 'b|0.5|4' >one
	rows 'k|u' 'a|2.25' >two
	tsv2html --digits 1,t=2 --best t:min =one =two >page
	shown page | is 'tr|k|t|n' 'tr|a|1.01|3' 'tr|b|*0.50|4' 'tr|k|u' 'tr|a|2.3'
	fails 1 "'v'" tsv2html --best v:max one two
}

@test "cells carry their exact order, for sorting" {
	rows 'v|k' {18446744073709551617,r10,,18446744073709551616,r9,-1e3,nan,-1000}'|x' | tsv2html |
		sed -n 's/^<tr><td[^>d]*\(data-r="\([0-9]*\)"\)\{0,1\}>.*/\2./p' | is 3. 5. . 2. 4. 1. . 1.
}

@test "a long table is cut with a note, and so is a wide one" {
	(echo n && seq 5001) | warns 'first 5000 of 5001 rows' tsv2html >page
	shown page | sed -n '1p;$p' | is 'p|This table is cut: only the first 5000 of its 5001 rows are shown, and sorted.' 'tr|5000'
	(echo n && seq 5) | quietly tsv2html --max-rows 5 >page
	for row in c 1 2 3; do seq -s $'\t' -f "$row%g" 40000; done | warns 'first 2 of 3 rows' tsv2html >page
}

@test "a failure leaves the old page, and writes nothing" {
	echo old >page
	rows a 1 >table
	echo '<svg><g>' >cut.svg
	fails 1 'cut.svg: the drawing is cut' tsv2html -o page table cut.svg
	fails 1 'absent' tsv2html table Heading=absent
	[[ ! -s .stdout && $(<page) == old ]]
}

ranks() {
	tsv2html "$@" | sed -n 's/^<tr><td[^>]* data-r="\([0-9]*\)".*/\1/p'
}

@test "sizes, percents, times and names are ranked in the one order, and numbers before rounding" {
	rows v 1MB 512kB 64 | ranks | is 3 2 1
	rows v 10% 9% 9.5% | ranks | is 3 1 2
	rows v 2026-03-01T09:00+02:00 2026-03-01T08:00Z | ranks | is 1 2
	rows v dt0.5 dt0.25 | ranks | is 2 1
	rows v 1.10 1.9.2 1.9 | ranks | is 3 2 1
	rows v 0.12 0.11 | ranks --digits 1 | is 2 1
}

@test "--notes and --warnings give a paragraph for each line, the warnings first" {
	printf 'one\r\n\n<two>' >notes
	echo late | tsv2html --note zero --notes notes --warnings - --warnings /dev/null =<(echo a) >page
	shown page | is 'p!|late' 'p|zero' 'p|one' 'p|<two>' 'tr|a' 'p|None.'
	fails 1 'absent' tsv2html --notes absent notes
}

@test "--highlight marks the rows that meet any condition, in the tables that have its column" {
	rows 'k|status|t' 'a|FAILS|1' 'b|ok|9' 'c|ok|2' >one
	rows 'k' 'a' >two
	tsv2html --highlight 'status~^FAIL' --highlight 't>5' =one =two >page
	shown page | is 'tr|k|status|t' 'tr!|a|FAILS|1' 'tr!|b|ok|9' 'tr|c|ok|2' 'tr|k' 'tr|a'
	fails 1 "highlight names the column 'v'" tsv2html --highlight v=1 one two
	fails 1 "one:2: 'a' in column 'k'" tsv2html --highlight 'k>1' one
}

@test "--blocks shows each row under its title, without its empty cells" {
	rows 'file|finding|advice' '/a|small|<join>' '|slow|wait' >one
	tsv2html --blocks finding =one =<(rows k a) >page
	shown page | is 'h3|small' 'dt|file|/a' 'dt|advice|<join>' 'h3|slow' 'dt|advice|wait' 'tr|k' 'tr|a'
	fails 1 "blocks names the column 'v'" tsv2html --blocks v one
}

@test "--skip-empty leaves off what has no rows, but not what is missing" {
	rows finding >none
	tsv2html --skip-empty --blocks finding none Nothing=/dev/null Some=<(rows k a) >page
	shown page | is 'h2|Some' 'tr|k' 'tr|a'
	fails 1 'absent' tsv2html --skip-empty absent
}

@test "a cell links to the plot of its name, and a hash is marked but whole" {
	local hash=0123456789abcdef0123456789abcdef01234567
	echo '<svg xmlns="u"></svg>' >plot
	rows 'b|c' "b|$hash" 'a|00007f3a12345678' 'T|12345678901234567890e12' >table
	tsv2html T=table =plot a=plot a=plot b=plot >page
	shown page | grep ^tr | is 'tr|b|c' "tr|(#plot-1)b|#$hash" 'tr|(#plot-0)a|00007f3a12345678' 'tr|T|12345678901234567890e12'
	grep -A 1 '<section.* id=' page | grep -v '^--' | is '<section class="plot" id="plot-0">' '<h2>a</h2>' \
		'<section class="plot" id="plot-1">' '<h2>b</h2>'
}

@test "a plot's tips move from the picture to the page, as text" {
	echo '<svg xmlns="u"><metadata id="tips">a&lt;b<script>x()</script></metadata></svg>' | tsv2html >page
	shown page | is 'img|<svg xmlns="u"><metadata id="tips"><script>x()</script></metadata></svg>' 'pre|a<b'
}

@test "a wide drawing gets the whole width" {
	for width in 999 1000 100%; do
		echo "<svg width=\"$width\"></svg>" | tsv2html | grep '^<section'
	done | is '<section class="plot">' '<section class="plot wide">'{,}
}

@test "numbers and quantities align right, and names left" {
	rows 'a|b|c' '24.5 MiB|r9|1' '-|r10|' '3 KiB|x|2' | tsv2html | grep -o '<th [^>]*>.\|<th>.' |
		is '<th class="n">a' '<th>b' '<th class="n">c'
}
