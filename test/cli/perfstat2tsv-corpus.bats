#!/usr/bin/env bats
# perfstat2tsv on the corpus's files.
load ../helpers

# table [OPTION]... <INPUT: the rows, without their header.
table() {
	quietly perfstat2tsv "$@" | sed 1d
}

# value FILE METRIC: its values, in the corpus.
value() {
	perfstat2tsv <"$CORPUS/energy/$1" | awk -F '\t' -v metric="$2" '$6 == metric { print $7 }'
}

sum() {
	awk '{ sum += $1 } END { printf "%.10g\n", sum }'
}

# fact FILE FACT: what the corpus expects.
fact() {
	awk -F '\t' -v file="$1" -v fact="$2" '$1 == file && $2 == fact { print $3; found = 1 }
		END { exit !found }' "$CORPUS/energy/expected.tsv"
}

# agrees FILE FACT <VALUE
agrees() {
	local expected
	expected=$(fact "$1" "$2")
	is "$expected"
}

@test "corpus: every count of three versions of perf comes out, in every form and locale" {
	needs_corpus
	python "$ROOT/test/cli/perfstat2tsv_corpus.py" "$CORPUS"/energy/perf-*
}

@test "corpus: the facts of plain reports" {
	needs_corpus
	file=perf/deater-gcc-human.txt
	value $file power/energy-pkg/ | agrees $file 'pkg J'
	value $file power/energy-cores/ | agrees $file 'cores J (inside pkg)'
	value $file power/energy-ram/ | agrees $file 'ram J'
	value $file elapsed | agrees $file 'elapsed s (after compiler noise)'
	file=perf/fati-two-runs.txt
	table <"$CORPUS/energy/$file" | tail -n 1 | cut -f 1 | agrees $file runs
	value $file power/energy-pkg/ | sed 'N; s/\n/, /' | agrees $file 'pkg J'
	value $file elapsed | sed 'N; s/\n/, /' | agrees $file 'elapsed s'
	file=perf/kuusvek-space-grouping.txt
	table <"$CORPUS/energy/$file" | tail -n 1 | cut -f 1 | agrees $file runs
	value $file power/energy-pkg/ | sed -n 1p | agrees $file 'first pkg J'
	value $file cycles | sed -n 1p | agrees $file 'first cycles (U+202F groups)'
	value $file elapsed | sed -n 1p | agrees $file 'first elapsed s'
	value $file power/energy-pkg/ | sum | agrees $file 'sum pkg J'
	file=perf/karg-hybrid-de.txt
	value $file cpu_atom/cycles/ | agrees $file cpu_atom/cycles/
	table -m cpu_atom/cycles/ <"$CORPUS/energy/$file" | cut -f 4 | agrees $file 'its running %'
	value $file task-clock | agrees $file 'task-clock msec'
	value $file elapsed | agrees $file 'elapsed s'
	table <"$CORPUS/energy/perf/uibk-quoted.txt" | cut -f 7 | is 0.01 0.001088134
}

@test "corpus: the facts of -x logs" {
	needs_corpus
	file=perf/deater-gpu-interval.csv
	table <"$CORPUS/energy/$file" | cut -f 1,2 | uniq | wc -l | agrees $file intervals
	value $file power/energy-pkg/ | sum | agrees $file 'sum pkg J'
	value $file power/energy-gpu/ | sum | agrees $file 'sum gpu J (a real zero)'
	file=perf/deater-old-na-unit.csv
	table <"$CORPUS/energy/$file" | cut -f 1,2 | uniq | wc -l | agrees $file intervals
	table -m cache-misses <"$CORPUS/energy/$file" | cut -f 4,8 | uniq | is '|'
	value $file power/energy-pkg/ | sum | agrees $file 'sum pkg J'
	file=perf/deater-newline-in-unit.csv
	table <"$CORPUS/energy/$file" | wc -l | agrees $file 'records (in 192 lines)'
	value $file power/energy-ram/ | sum | agrees $file 'sum ram J'
	value $file power/energy-pkg/ | wc -l | is 0
	file=perf/cloudlab-overhead.csv
	value $file power/energy-pkg/ | agrees $file 'pkg J'
	value $file cpu-clock | agrees $file 'cpu-clock msec'
	file=perf/cloudlab-idle-pasted.txt
	table <"$CORPUS/energy/$file" | tail -n 1 | cut -f 1 | agrees $file runs
	value $file power/energy-pkg/ | sed -n 1p | agrees $file 'first pkg J'
	value $file power/energy-pkg/ | tail -n 1 | agrees $file 'last pkg J'
	file=perf/peakler-interval.csv
	table <"$CORPUS/energy/$file" | wc -l | agrees $file intervals
	value $file power/energy-pkg/ | sum | agrees $file 'sum pkg J'
	table <"$CORPUS/energy/$file" | tail -n 1 | cut -f 2 | agrees $file 'last time s'
}

@test "corpus: the facts that need tsvenergy" {
	needs_corpus
	file=perf/deater-gcc-human.txt
	perfstat2tsv <"$CORPUS/energy/$file" | tsvenergy | sed 1d | cut -f 3 | agrees $file 'total J = pkg+ram'
	perfstat2tsv <"$CORPUS/energy/perf/cloudlab-idle-pasted.txt" | tsvenergy | sed -n 1,2p | cut -f 3,10 |
		is 'energy_j|mean_w' '893.33|'
}
