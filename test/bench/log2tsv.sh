#!/usr/bin/env bash
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"

# solver_log N: 200 MB, in which one line of every N is a result.
solver_log() {
	awk -v every="$1" -v most="${MEGABYTES:-200}e6" 'BEGIN {
		srand(1)
		for (i = 1; bytes < most + 0; i++) {
			if (i % every == 0)
				line = sprintf("step %d took %.4f s, residual %.6e", i, rand(), rand())
			else if (i % 3)
				line = sprintf("%9d %14.7f %14.7f %14.7f %14.7f", i, rand(), -rand(), 100 * rand(), rand())
			else
				line = sprintf("smoothPCG: Solving for p, Initial residual = %g, No Iterations %d", rand(), i % 50)
			print line
			bytes += length(line) + 1
		}
	}'
}

# All write to a file, since grep stops at its first match if it writes to /dev/null.
for every in 1000 10 1; do
	log=solver-$every.log
	input "$log" solver_log "$every"
	pattern='step (?<step>\d+) took (?<seconds>\S+) s'
	# shellcheck disable=SC2016 # for awk
	program='/step [0-9]+ took [^ ]+ s/ { print NR "\t" $2 "\t" $4 }'
	ours "log2tsv --each: one line in $every matches" "log2tsv --each '$pattern' <$log >matches"
	peer 'grep -P' "grep -nP '$pattern' <$log >matches"
	if has mawk; then
		agree <(log2tsv --each "$pattern" <"$log" | sed 1d) <(mawk "$program" <"$log")
		peer mawk "mawk '$program' <$log >matches"
	fi
	rm matches
done
