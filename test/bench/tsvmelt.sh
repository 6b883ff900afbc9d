# shellcheck shell=bash
source "$ROOT/test/bench/tables.bash"

wide_table_input
compare 'tsvmelt, 500,000 rows of 10 counters' \
	'tsvmelt -k run wide.tsv' \
	"reshape -i $(echo m{1..10} | tr ' ' ,) -o metric,value wide.tsv" \
	"'NR == 1 { split(\$0, names); print \$1, \"metric\", \"value\"; next }
	{ for (i = 2; i <= NF; i++) print \$1, names[i], \$i }' wide.tsv"
