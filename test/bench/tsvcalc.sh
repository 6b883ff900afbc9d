# shellcheck shell=bash
source "$ROOT/test/bench/tables.bash"

long_table_input
compare 'tsvcalc, a product and a sum on 5M rows' \
	"tsvcalc 'x = value * 64 + dump' long.tsv" \
	"put '\$x = \$value * 64 + \$dump' long.tsv" \
	"'{ print \$0, (NR == 1 ? \"x\" : \$4 * 64 + \$2) }' long.tsv"

wide_table_input
compare 'tsvcalc, a ratio on 500,000 rows of 10 counters' \
	"tsvcalc 'x = m2 / (m1 + m2)' wide.tsv" \
	"put '\$x = \$m2 / (\$m1 + \$m2)' wide.tsv" \
	"'{ print \$0, (NR == 1 ? \"x\" : \$3 / (\$2 + \$3)) }' wide.tsv"
