#!/usr/bin/env bash
# tsvplot --lines to PNG, on noise: ten times the points may take at most twelve times as long.
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"

has gnuplot || exit 0
for points in 10000 100000; do
	input "noise$points.tsv" awk -v n="$points" 'BEGIN { print "x\ty"; while (n--) print n "\t" rand() }'
done
RUNS=3 ours 'tsvplot --lines to PNG, 100,000 points' 'tsvplot -x x -y y --lines -o noise.png noise100000.tsv'
RUNS=3 peer '10,000 points' 'tsvplot -x x -y y --lines -o noise.png noise10000.tsv'
