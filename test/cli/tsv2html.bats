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

@test "a column of sizes is ranked by their bytes, unless other text is among them" {
	rows 'sizes|names' '1MB|1MB' '512kB|512kB' '64|none' | tsv2html | grep -o 'data-r="[0-9]*"' | tr -dc '0-9\n' |
		is 3 1 2 2 1 3
}
