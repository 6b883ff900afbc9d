#!/usr/bin/env bash
# The commands for profiles, on a large one and on ten times that: in paths, in ranks and in depth.
# shellcheck source=test/bench/scale/scale.bash
source "$ROOT/test/bench/scale/scale.bash"

# profiles PATHS DEPTH RANKS: one profile in each form. Its table is printed.
profiles() {
	local form
	for form in cubex cali json folded; do
		python3 "$ROOT/test/tools/profile_files.py" $form "$@" >in.$form
	done
	python3 "$ROOT/test/tools/profile_files.py" table "$@"
}

by_paths() { profiles "$1" 30 2; }
by_ranks() { profiles 500 12 $(($1 < 1000 ? $1 : 4096)); }
by_depth() { profiles $((2 * $1)) "$1" 2; }

all_commands() {
	grows 'wc -l <in'
	for command in 'stacks2tsv in.folded' 'cube2tsv in.cubex' 'cube2tsv --per-rank in.cubex' \
		'cali2tsv in.cali' 'cali2tsv --per-rank in.cali' 'cali2tsv in.json' \
		tsvtree{,' --paths',' --text',' --diff in'}' in' tsv2flame{,' --reverse',' --diff in'}' in'; do
		grows "$command"
	done
}

inputs 'call paths' 10000 by_paths
all_commands
inputs 'ranks, each with 500 paths (the second is 4,096)' 410 by_ranks
all_commands
inputs 'depth of the stacks' 100 by_depth
all_commands
