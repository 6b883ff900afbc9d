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
