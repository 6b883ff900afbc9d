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
	nights 'g|20260302' | fails 1 "'20260302'.* is not a date" kept -w 'night>2026-03-01'
	nights 'g|Unknown' | kept -w 'night>2026-03-01' -w 'night!=Unknown' | is ef
}

@test "the bound must be a number or a date" {
	nights | fails 2 "'2026-02-30' is not a number.*or a date" kept -w 'night>2026-02-30'
	nights | fails 2 'limit of exponents' kept -w 'night>1e1000'
}

@test "a date may have blanks around it" {
	nights 'g| 2026-04-01 ' | kept -w 'night>2026-03-15' | is g
}
