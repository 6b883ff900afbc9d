# shellcheck shell=bash
# What the benchmarks share. Each prints our figures, then each peer's with our ratios to it.
set -euo pipefail
export LC_ALL=C

# input NAME COMMAND...: keeps the command's output as NAME, unless that is there from before.
input() {
	local name=$1
	shift
	[[ -e $name ]] || { "$@" >"$name.$$" && mv "$name.$$" "$name"; }
}

# input_folder NAME COMMAND...: the same for a command that fills the folder named last.
input_folder() {
	local name=$1
	shift
	[[ -e $name ]] || { mkdir "$name.$$" && "$@" "$name.$$" && mv "$name.$$" "$name"; }
}

# ours TITLE SHELL_COMMAND
ours() {
	local figures
	figures=$(measure "${RUNS:-7}" sh -c "$2")
	read -r our_cpu our_wall our_peak <<<"$figures"
	printf '\n%s\n  %-14s cpu %8.4f s  wall %8.4f s  peak %7.1f MiB\n' \
		"$1" perfpipe "$our_cpu" "$our_wall" "$our_peak"
}

# has PROGRAM: whether a peer is here; if not, says so.
has() {
	command -v "$1" >/dev/null || ! echo "  $1: skipped, not installed"
}

# peer NAME SHELL_COMMAND: its figures, and the last `ours` divided by them.
peer() {
	measure "${RUNS:-5}" sh -c "$2" | awk -v name="$1" -v cpu="$our_cpu" -v wall="$our_wall" -v peak="$our_peak" '{
		printf "  %-14s cpu %8.4f s  wall %8.4f s  peak %7.1f MiB   ours/theirs: cpu %.3f  wall %.3f  peak %.3f\n",
			name, $1, $2, $3, cpu / $1, wall / $2, peak / $3 }'
}

# agree FILE FILE: the same cells, with numbers equal to nine digits, since most peers use doubles.
agree() {
	awk -F '\t' -v other="$2" '
		function differ(a, b) { return a != b && !(a ~ /^-?[0-9.]/ && b != "" && (a - b) ^ 2 <= 1e-18 * a * a && a + 0 != 0) }
		{
			if ((getline line <other) <= 0 || split(line, cells, "\t") != NF) exit bad = 1
			for (i = 1; i <= NF; i++) if (differ($i, cells[i])) exit bad = 1
		}
		END {
			if (!bad && NR > 0 && (getline line <other) <= 0) exit 0
			printf "  results differ: %s and %s, line %d\n", FILENAME, other, NR
			exit 1
		}' "$1"
}

# The inputs that several benchmarks use.
long_table_input() {
	input long.tsv long_table 500
}

gem5_run_input() {
	input_folder run200 python3 "$ROOT/test/tools/gem5_run.py" --cpus 4 --l2 2 --dumps 1000 \
		--stats 1950 --stat-config run200.ini
}

repeat_corpus_stats() {
	for _ in {1..40}; do
		cat "$CORPUS"/gem5/{new,old}_*.txt
	done
}

# Real stats of every age, 200 MB of them, so that no gain depends on the generator's habits.
real_stats_input() {
	[[ -d $CORPUS/gem5 ]] || ! echo "  real stats: skipped, no corpus" || return
	input real-stats.txt repeat_corpus_stats
}
