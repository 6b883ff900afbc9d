# shellcheck shell=bash
source "$ROOT/test/bench/bench.bash"

histories() {
	python3 "$ROOT/test/tools/histories.py" "$@"
}

# The peer only takes each series' mean: the least that reading the table can cost in awk.
time_steps() {
	ours "tsvsteps, $1" "tsvsteps -g series -x night ${3-} $2 >steps.tsv 2>/dev/null || [ \$? = 3 ]"
	! has mawk || peer 'mawk, means' "mawk '{ sum[\$1] += \$3; n[\$1]++ } END { for (k in n) print k, sum[k] / n[k] }' $2 >/dev/null"
}

ten_copies() {
	awk 'NR == 1 { print; next } { for (i = 0; i < 10; i++) print i "-" $0 }' "$1"
}

as_one_series() {
	awk -v OFS='\t' -v rows="$2" 'NR > 1 { $1 = "all"; $2 = NR } NR <= rows + 1' "$1"
}

input histories.tsv histories write 1 1000 1000
input histories-10000.tsv ten_copies histories.tsv
input history-100000.tsv as_one_series histories.tsv 100000
input history-1000000.tsv as_one_series histories.tsv 1000000
RUNS=${RUNS:-3} time_steps '10,000 series of 1,000 nights' histories-10000.tsv
RUNS=${RUNS:-3} time_steps 'the same as a gate' histories-10000.tsv '--fail-above 5'
time_steps 'one series of 100,000 nights' history-100000.tsv
time_steps 'one series of 1,000,000 nights' history-1000000.tsv

printf '\ntsvsteps on histories with known steps, whole and replayed night by night\n'
{
	histories score 90310 3000 usual
	histories score 90311 600 plain skewed modes spikes sticky stickier uneven-modes slow-node heavy-tails \
		weekly changing rounded short busy drift | tail -n +2
} | tsv2md

printf '\nLasting slowdowns that fail --fail-above 5\n'
histories slowdowns 90312 1000 | tsv2md
