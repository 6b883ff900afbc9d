#!/usr/bin/env bats
load ../helpers

nights() {
	rows 'k|night' 'a|2026-02-28' 'b|2026-03-01' 'c|' 'd|2026-03-01T00:30:00+01:00' 'e|2026-03-01 14:05' 'f|2026/3/10' "$@"
}

kept() {
	tsvcalc --keep k "$@" | tail -n +2 | tr -d '\n' && echo
}

@test "-w orders dates as moments, and no missing one meets it" {
	nights | kept -w 'night<2026-03-01' | is ad
	nights | kept -w 'night<=2026-03-01' | is abd
	nights | kept -w 'night>=2026-03' -w 'night<2026-03-02' | is be
	nights | kept -w 'night>2026-03-01T14:05:00Z' | is f
}

@test "a cell that is no date is an error, unless a test of text keeps it away" {
	nights 'g|Unknown' | fails 1 ":8: 'Unknown' in column 'night' is not a date" kept -w 'night>2026-03-01'
	nights 'g|20260302' | kept -w 'night>2026-03-01' | is efg
	nights 'g|03/02/2026' | fails 1 "'03/02/2026'.*:date=FORMAT" kept -w 'night>2026-03-01'
	nights 'g|Unknown' | kept -w 'night>2026-03-01' -w 'night!=Unknown' | is ef
}

@test "the bound must be a number or a date" {
	nights | fails 2 "'2026-02-30' is not a number.*or a date" kept -w 'night>2026-02-30'
	nights | fails 2 'limit of exponents' kept -w 'night>1e1000'
}

@test "a date or a text may have blanks around it" {
	nights 'g| 2026-04-01 ' | kept -w 'night>2026-03-15' | is g
	rows 'k|v' 'a| z' 'b|m ' 'c|c' | kept -w 'v:text>m' | is a
	nights 'g| soon ' | fails 1 "'soon' in column 'night'" kept -w 'night>2026-03-15'
}

@test "quantities compare by size, in the cell or by the row's unit" {
	rows 'k|t' 'a|900ms' 'b|1.5s' 'c|5m' | kept -w 't>1s' | is bc
	rows 'k|t' 'a|90s' 'b|400s' | kept -w 't>5m' | is b
	rows 'k|value|unit' 'a|900|ms' 'b|1.2|s' >in
	kept -w 'value>1s' in | is b
	kept -w 'value>0' in | is ab
	fails 1 "values in 'ms' and in 's'; give the bound '1' a unit" kept -w 'value>1' in
	fails 1 "cannot compare a value in 'ms' with '1J'" kept -w 'value>1J' in
	rows 'k|t' 'a|9kB' | fails 1 "'9kB' in column 't' is not a quantity of the same kind" kept -w 't>1s'
}

@test "a suffix settles how cells and the bound are read" {
	rows 'k|v' 'a|1.9' 'b|1.10' | kept -w 'v:version>1.9' | is b
	rows 'k|l2' 'a|1024kB' 'b|2MB' | kept -w 'l2:size<=1MB' | is a
	rows 'k|d' 'a|03/04/2026' 'b|04/03/2026' | kept -w 'd:date=%d/%m/%Y>=01/04/2026' | is a
}
