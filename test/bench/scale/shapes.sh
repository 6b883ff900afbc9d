#!/usr/bin/env bash
# Shapes of input that would show a search through a list, or a weak hash.
# shellcheck source=test/bench/scale/scale.bash
source "$ROOT/test/bench/scale/scale.bash"

wide_and_long() {
	wide_table 20 "$1" | tee wide
	tsvmelt -k run wide >long
	sed '1s/m/M/g' wide >capitals
	sed '1s/m/other/g' wide >others
}

similar_keys() {
	printf 'metric\tvalue\n'
	seq -f "$(printf 'system.cpu.%.0s' {1..20})%07.0f"$'\t1' "$1"
}

tiny_dumps() {
	awk -v count="$1" 'BEGIN {
		for (i = 1; i <= count; i++)
			printf "\n%s\nsimFreq 1000000000000\nfinalTick %d000\nipc 0.5\n\n%s\n",
				"---------- Begin Simulation Statistics ----------", i,
				"---------- End Simulation Statistics   ----------" }'
}

inputs 'Columns' 10000 wide_and_long
grows 'tsvagg -g run --pivot metric long'
grows 'tsvagg -a sum:m9999 in'
grows 'tsvmelt -k run in'
grows 'tsvcalc x=m1+m9999 in'
grows "tsvcalc --keep run,x x=m1 in | tsvjoin -k run in"
grows 'tsvagg -a rows in capitals others'
grows 'tsvjoin -k run others in capitals'
grows 'tsvsort -k m1 in capitals'
grows 'tsvnorm --base first -v m1 in capitals'
grows 'tsvdiff -k run in capitals'
grows 'tsvsteps -x run in'
grows 'tsvcalc set=1 long | tsvsets -g run --time m1'
grows 'tsv2csv in capitals'
grows 'tsv2md in capitals'
grows 'tsv2tex in capitals'
grows 'tsv2html in capitals'
grows 'tsv2yaml in | yaml2tsv'

inputs 'Keys of 227 bytes that differ only at their end' 100000 similar_keys
grows 'tsvagg -g metric -a sum in'
grows 'tsvagg --pivot metric -w "metric~0$" in'
grows 'tsvcalc --keep metric,x x=value in | tsvjoin -k metric in'
grows 'tsvdiff -k metric in in'
grows 'tsv2yaml --key metric in'

inputs 'Tiny gem5 dumps' 100000 tiny_dumps
grows 'gem5stats2tsv in'
grows 'gem5stats2tsv --dumps in'
grows 'gem5stats2tsv <in | tsvagg -g dump --pivot metric'
grows 'gem5stats2tsv <in | tsv2apc'
grows 'gem5stats2tsv <in | tsv2trace'
