#!/usr/bin/env bash
# gem5stats2tsv, all rows and a few, on 200 MB.
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"

repeat_nine_dumps() {
	for _ in {1..240}; do cat "$CORPUS/gem5/old_9dumps.txt"; done
}

gem5_run_input
ours 'gem5stats2tsv, all rows' 'gem5stats2tsv <run200/stats.txt'
peer 'wc -l' 'wc -l run200/stats.txt'
# shellcheck disable=SC2016 # for awk
script='/^-+ Begin/ { dump++ } NF > 1 && !/^-/ { print dump "\t" $1 "\t" $2 }'
if has mawk; then
	cmp <(gem5stats2tsv --sparse <run200/stats.txt | tail -n +2 | cut -f 1,3,4) <(mawk "$script" run200/stats.txt)
	peer mawk "mawk '$script' run200/stats.txt"
fi

for picking in --sparse '--stat ipc' "-m '\.ipc\$'"; do
	ours "gem5stats2tsv $picking" "gem5stats2tsv $picking <run200/stats.txt 2>/dev/null"
	peer 'wc -l' 'wc -l run200/stats.txt'
done

ours 'gem5stats2tsv, all rows, from a pipe (with cat)' 'cat run200/stats.txt | gem5stats2tsv'
peer 'wc -l' 'cat run200/stats.txt | wc -l'

input stats200.gz gzip -c run200/stats.txt
ours 'gem5stats2tsv, all rows, from gzip' 'gem5stats2tsv stats200.gz'
RUNS=2 peer 'gzip -dc' 'gzip -dc stats200.gz'

if real_stats_input; then
	input nine-dumps.txt repeat_nine_dumps
	for picking in '' --sparse '--stat ipc' "-m '\.ipc\$'"; do
		ours "gem5stats2tsv ${picking:-with zeros}, on one real run repeated" "gem5stats2tsv $picking <nine-dumps.txt"
		peer 'wc -l' 'wc -l nine-dumps.txt'
	done
	for picking in --sparse '--stat ipc' "-m '\.ipc\$'"; do
		ours "gem5stats2tsv $picking, on real stats repeated" "gem5stats2tsv $picking <real-stats.txt 2>/dev/null"
		peer 'wc -l' 'wc -l real-stats.txt'
	done
fi
