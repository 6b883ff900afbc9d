# shellcheck shell=bash
source "$ROOT/test/bench/tables.bash"

long_table_input
normalise='tsvnorm -g run,metric --base dump=2 long.tsv 2>/dev/null'
ours 'tsvnorm, 5M rows over the baselines of 1M groups' "$normalise"
against mawk "$normalise" "mawk -F '\t' -v OFS='\t' -v OFMT=%.17g '
	NR == FNR { if (\$2 == 2) base[\$1, \$3] = \$4; next }
	{ b = base[\$1, \$3]; print \$0, (FNR == 1 ? \"value_ratio\" : b == 0 ? \"\" : \$4 / b) }' long.tsv long.tsv"
