#!/usr/bin/env bats
# What --best and --digits do in every encoder, seen through tsv2md.
load ../helpers

bold() {
	tsv2md "$@" | grep -oP '\*\*\K[^*]+(?=\*\*)'
}

@test "--best goes by units, in a column of their own or in the cells" {
	rows 'value|unit' '900|ms' '1.2|s' | quietly bold --best value:min | is 900
	rows t 900ms 1.2s | quietly bold --best t:max | is 1.2s
	rows 'value|unit' '12|s' '1500|J' | fails 1 "cannot compare 's' with 'J'" tsv2md --best value:min
}

@test "percents are numbers, and keep their sign when they are rounded" {
	rows share 9.04% 89.79% | quietly bold --best share:max --digits 1 | is 89.8%
}
