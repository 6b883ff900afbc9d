# shellcheck shell=bash
source "$ROOT/test/bench/tables.bash"

long_table_input
# sorts TITLE OUR_OPTIONS SORT_OPTIONS: against sort on the same keys, and on whole lines.
sorts() {
	local same="(head -n 1 long.tsv && tail -n +2 long.tsv | sort -s -t \"\$(printf '\\t')\" $3)"
	RUNS=${RUNS:-3} ours "$1" "tsvsort $2 long.tsv"
	RUNS=1 against sort "tsvsort $2 long.tsv" "$same"
	RUNS=1 peer 'sort, no key' 'sort long.tsv'
}

sorts 'tsvsort, 5M rows by a number' '-k value' -k4,4n
sorts 'tsvsort, 5M rows by a long name' '-k metric' -k3,3
sorts 'tsvsort, the same in 32 MiB' '-k metric --memory 32M' '-k3,3 -S 32M'

ours 'tsvsort, the 10 largest of 5M rows' 'tsvsort -k value:desc --head 10 long.tsv'
RUNS=1 peer sort 'sort -s -k4,4nr long.tsv | head'
