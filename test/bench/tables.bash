# shellcheck shell=bash
# What the benchmarks of the table filters share. Their aim is a tenth of Miller's CPU time, and
# half of mawk's.
source "$ROOT/test/bench/bench.bash"

# against NAME OUR_COMMAND PEER_COMMAND
against() {
	local name=$1 ours=$2 theirs=$3
	has "$name" || return 0
	bash -c "$theirs" >"theirs.$$"
	bash -c "$ours" | agree - "theirs.$$"
	rm "theirs.$$"
	RUNS=${RUNS:-3} peer "$name" "$theirs"
}

# compare TITLE OUR_COMMAND MILLER_ARGUMENTS MAWK_ARGUMENTS
compare() {
	ours "$1" "$2"
	against mawk "$2" "mawk -F '\t' -v OFS='\t' -v OFMT=%.17g $4"
	RUNS=1 against mlr "$2" "mlr --tsv $3"
}

wide_table_input() {
	input wide.tsv wide_table 500000 10
}
