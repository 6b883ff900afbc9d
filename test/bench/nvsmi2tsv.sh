#!/usr/bin/env bash
# nvsmi2tsv beside mawk writing the same long table, on a day's log of four GPUs.
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"

input gpus.csv awk 'BEGIN {
	print "timestamp, index, name, utilization.gpu [%], memory.used [MiB], power.draw [W]"
	for (i = 0; i < 4 * 86400; i++)
		printf "2026/01/01 %02d:%02d:%02d.%03d, %d, NVIDIA A100-SXM4-80GB, %d %%, %d MiB, %.2f W\n",
			i / 14400, i / 240 % 60, i / 4 % 60, i % 4 * 4, i % 4, i % 100, i % 8000, 100 + i * 7919 % 20000 / 100
}'
# shellcheck disable=SC2016 # for awk
script='NR == 1 { for (i = 4; i <= NF; i++) { split($i, word, " "); name[i] = word[1] }; next }
	{ split(substr($1, 12), part, ":"); time = part[1] * 3600 + part[2] * 60 + part[3]
	for (i = 4; i <= NF; i++) { split($i, word, " "); printf "1\t%.3f\tGPU%d\t%s\t%s\t%s\n", time, $2, name[i], word[1], word[2] } }'
ours 'nvsmi2tsv, 345,600 rows' 'nvsmi2tsv <gpus.csv >/dev/null'
if has mawk; then
	agree <(nvsmi2tsv <gpus.csv | sed 1d | cut -f 3- | cksum) <(mawk -F ', ' "$script" gpus.csv | cut -f 3- | cksum)
	peer mawk "mawk -F ', ' '$script' gpus.csv >/dev/null"
fi
