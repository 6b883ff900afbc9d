#!/usr/bin/env bats
load ../helpers

commands() {
	local path
	for path in "$BUILD"/bin/*; do
		[[ ${path##*/} =~ ${COMMANDS:-.} ]] && echo "${path##*/}"
	done
	true
}

manual_of() {
	ls "$ROOT"/filters/*/"$1/$1.1" 2>/dev/null || ls "$ROOT/share/$1.1"
}

@test "every command has a manual page whose examples run as shown" {
	local pages=()
	for command in $(commands); do
		pages+=("$(manual_of "$command")")
	done
	python "$ROOT/test/examples.py" "${pages[@]}"
}

@test "every option in --help is in the manual page" {
	for command in $(commands); do
		sed 's/\\-/-/g' "$(manual_of "$command")" >manual
		for option in $("$command" --help | sed -nE '/^example:/q; s/^  +(-., )?(--[a-z-]+).*/\2/p'); do
			[[ $option =~ ^--(help|version)$ ]] || grep -qe "$option" manual ||
				! echo "$command: $option is not in the manual page"
		done | diff /dev/null -
	done
}

@test "the example in every --help runs" {
	for command in $(commands); do
		echo "$command"
		rm -rf examples
		cp -r "$EXAMPLES" examples
		"$command" --help | sed -n '/^example:$/,/^$/s/^  //p' >example
		grep -qF "$command" example
		(cd examples && bash -e -o pipefail ../example </dev/null >/dev/null)
	done
}

@test "every command knows its version" {
	for command in $(commands); do
		"$command" --version | grep -qxE "$command \(perfpipe\) [0-9]+\.[0-9]+\.[0-9]+"
	done
}

@test "the examples in the README and share/doc run as shown" {
	python "$ROOT/test/examples.py" "$ROOT/README.md" "$ROOT"/share/doc/*.md
}

@test "the cookbook's pandas example runs as shown" {
	PATH=/usr/bin:$PATH
	python3 -c 'import pandas' || skip 'no pandas'
	TAG=pandas python "$ROOT/test/examples.py" "$ROOT/share/doc/cookbook.md"
}

@test "the cookbook's R example runs as shown" {
	needs_command Rscript
	TAG=R python "$ROOT/test/examples.py" "$ROOT/share/doc/cookbook.md"
}

@test "the extractor in the architecture page works" {
	printf 'a 1.50\n' | "$BUILD/tools/pairs2tsv" -l run=x | is 'run|metric|value|unit' 'x|a|1.50|'
}
