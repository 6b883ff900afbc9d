#!/usr/bin/env bash
# Compressed input. The aims for CPU time are 0.3 of gzip -dc, and for zstd 1.25 times that of
# zstd -dc plus the plain file's.
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"

# compare TITLE COMMAND FILE
compare() {
	input "$3.6.gz" gzip -c "$3"
	cmp <($2 <"$3" 2>/dev/null) <($2 <"$3.6.gz" 2>/dev/null)
	RUNS=3 ours "$1, from gzip" "$2 $3.6.gz 2>/dev/null"
	RUNS=2 peer 'gzip -dc' "gzip -dc $3.6.gz"
	has zstd || return 0
	input "$3.zst" zstd -qc "$3"
	cmp <($2 <"$3" 2>/dev/null) <($2 <"$3.zst" 2>/dev/null)
	RUNS=3 ours "$1, from zstd" "$2 $3.zst 2>/dev/null"
	RUNS=3 peer 'zstd + plain' "zstd -dc $3.zst && $2 $3 2>/dev/null"
}

input long100.tsv long_table 150
compare 'tsvagg, 2,000 groups' 'tsvagg -g metric -a sum,mean,min,max,count' long100.tsv
real_stats_input || exit 0
compare 'gem5stats2tsv --sparse on real stats' 'gem5stats2tsv --sparse' real-stats.txt

make_study() {
	for copy in {1..20}; do
		for file in "$CORPUS"/gem5/{new,old}_*.txt; do
			install -D -m 644 "$file" "$1/$copy/$(basename "$file" .txt)/stats.txt"
		done
	done
}

input_folder real-study make_study
input real-study.tgz tar --sort=name -czf - real-study
cmp <(gem5stats2tsv -m ipc real-study 2>/dev/null | sort) <(gem5stats2tsv -m ipc real-study.tgz 2>/dev/null | sort)
RUNS=3 ours 'gem5stats2tsv, all rows of real runs in a .tar.gz' 'gem5stats2tsv real-study.tgz 2>/dev/null'
RUNS=2 peer 'tar -xzO' 'tar -xzOf real-study.tgz | cat'
