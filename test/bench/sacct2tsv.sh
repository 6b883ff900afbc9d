#!/usr/bin/env bash
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"

accounts() {
	awk 'BEGIN {
		srand(1)
		print "JobID|JobName|State|NNodes|Elapsed|MaxRSS"
		for (job = 1000000; job < 1200000; job++) {
			rest = sprintf("|COMPLETED|%d|%02d:%02d:%02d|", 1 + job % 16, 24 * rand(), 60 * rand(), 60 * rand())
			print job "|melt" rest
			print job ".batch|batch" rest int(2e4 * rand()) "K"
			print job ".0|lmp" rest int(1e6 * rand()) "K"
		}
	}'
}

cat >accounts.awk <<'EOF'
BEGIN { FS = "|"; OFS = "\t" }
NR > 1 {
	split($1, id, "."); split($5, clock, ":")
	print id[1], "", id[2], $1, $2, $3, $4, 3600 * clock[1] + 60 * clock[2] + clock[3], $6 == "" ? "" : 1024 * $6
}
EOF
input accounts.txt accounts
ours 'sacct2tsv --steps: 600,000 lines' 'sacct2tsv --steps <accounts.txt'
if has mawk; then
	agree <(sacct2tsv --steps <accounts.txt | sed 1d) <(mawk -f accounts.awk accounts.txt)
	peer mawk 'mawk -f accounts.awk accounts.txt'
fi
ours 'sacct2tsv: the same, by job' 'sacct2tsv <accounts.txt'
