# shellcheck shell=bash
source "$ROOT/test/bench/tables.bash"

long_table_input
input parameters.tsv awk 'BEGIN {
	print "run\tbench\tweight"
	for (i = 0; i < 500; i++) printf "run%04d\tbench%d\t0.%03d\n", i, i % 23, i }'
compare 'tsvjoin, two parameters of 500 runs onto 5M rows' \
	'tsvjoin -k run parameters.tsv long.tsv' \
	'join -j run -f parameters.tsv then reorder -e -f bench,weight long.tsv' \
	"'NR == FNR { added[\$1] = \$2 OFS \$3; next } { print \$0, added[\$1] }' parameters.tsv long.tsv"

input groups1000000.tsv group_table 1000000
input by-id3.tsv tsvagg -g id3 -a total=sum:v1 groups1000000.tsv
join='tsvjoin -k id3 by-id3.tsv groups1000000.tsv'
ours 'tsvjoin, 1M rows whose 10,000 keys come in no order' "$join"
against mawk "$join" "mawk -F '\t' -v OFS='\t' '
	NR == FNR { total[\$1] = \$2; next } { print \$0, total[\$3] }' by-id3.tsv groups1000000.tsv"
