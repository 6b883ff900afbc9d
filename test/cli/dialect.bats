#!/usr/bin/env bats
# Options mean the same in every command.
load ../helpers

@test "every command has the shared letters, repeats its lists, and warns of a second value" {
	python "$ROOT/test/cli/dialect.py" "$BUILD/bin"
}

@test "a list gives the same whether it is written with commas or in several options" {
	rows 'a|b|x|u|v' 'p|r|1|2|3' 'p|r|2|4|9' 'p|s|1|5|7' 'p|s|2|5|6' 'q|r|1|3|3' 'q|r|2|1|8' >table
	while read -r command; do
		read -ra joined <<<"$command"
		read -ra apart < <(sed -E 's/(--?[a-z]+) (\w+),(\w+)/\1 \2 \1 \3/g' <<<"$command")
		"${joined[@]}" table >expected
		"${apart[@]}" table 2>messages | diff expected -
		run -1 grep 'takes one value' messages
	done <<-'EOF'
		tsvagg -g a,b -a rows --sort b,a
		tsvcalc --keep v,a
		tsvdiff -k a,b -v u,v --sort b,a table
		tsvjoin --prefix p --left -k u,v table
		tsvmelt -k a,b
		tsvnorm -g a,b -v u,v --base first
		tsvplot -x x -y u,v --by a,b --script
		tsvsort -k b,u
		tsvsteps -g a,b -x x -v u,v --levels
	EOF
}
