#!/usr/bin/env bats
# test/layers, which make lint runs, on small trees.
load ../helpers

# tree FILE HEADER: a tree in which that file includes that header.
tree() {
	rm -rf common filters
	mkdir -p common filters "${1%/*}"
	echo "#include \"$2\"" >"$1"
}

refused() {
	tree "$1" "$2"
	run -1 "$ROOT/test/layers"
	[[ $output == "$1:"*"$3"* ]]
}

@test "a file may include its own folder and the layers under it" {
	tree common/table/a.c common/table/a.h
	quietly "$ROOT/test/layers"
	tree common/table/a.c common/io/input.h
	quietly "$ROOT/test/layers"
	tree common/format/json/a.c common/format/escape.h
	quietly "$ROOT/test/layers"
}

@test "a command may include itself, its subject and common" {
	for header in filters/gem5/one/reader.h filters/gem5/config.h common/extract/extract.h; do
		tree filters/gem5/one/main.c $header
		quietly "$ROOT/test/layers"
	done
}

@test "an include that goes up or sideways fails" {
	refused common/base/options.c common/io/output.h 'may not include'
	refused common/io/input.c common/number/parse.h 'may not include'
	refused common/extract/extract.c filters/one/reader.h 'may not include'
	refused common/format/json/a.c common/table/table.h 'may not include'
	refused filters/gem5/one/main.c filters/gem5/two/reader.h 'may not include'
	refused filters/gem5/one/main.c filters/gpu/launch.h 'may not include'
	refused filters/gem5/config.c filters/gem5/one/reader.h 'may not include'
	refused filters/gem5/one/main.c common/base/../../filters/gpu/launch.h 'may not include'
	refused common/base/text.c ../io/input.h 'may not include'
}

@test "a folder that is in no layer fails" {
	refused common/misc/a.c common/base/text.h 'in no layer'
}
