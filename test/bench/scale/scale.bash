# shellcheck shell=bash
# Growth: each command on an input, and on one ten times as large. The inputs are not kept.
source "$ROOT/test/bench/bench.bash"

scratch=$(mktemp -d "$PWD/scale.XXXXXX")
trap 'rm -rf "$scratch"' EXIT

# inputs TITLE COUNT MAKER...: in the folders small and large, MAKER gets COUNT and ten times that
# as its last argument. What it prints is the file "in".
inputs() {
	local title=$1 count=$2 size
	shift 2
	printf '\n%s: %d and %d\n' "$title" "$count" $((10 * count))
	for size in small large; do
		rm -rf "${scratch:?}/$size"
		mkdir "$scratch/$size"
		(cd "$scratch/$size" && "$@" "$count" >in)
		count=$((10 * count))
	done
}

# grows SHELL_COMMAND: its CPU time and peak memory in both folders.
grows() {
	local size
	for size in small large; do
		(cd "$scratch/$size" && measure "${RUNS:-3}" bash -o pipefail -c "$1" 2>errors || ! cat errors >&2)
	done | awk -v title="$1" '
		NR == 1 { cpu = $1; peak = $3 }
		NR == 2 { printf "  cpu %7.3f s %7.3f s  x%4.1f   peak %6.1f MiB %6.1f MiB   %s\n", cpu, $1, $1 / cpu, peak, $3, title }'
}

# repeat FILE COUNT
repeat() {
	seq "$2" | awk -v file="$1" '{ print file }' | xargs -d '\n' cat
}
