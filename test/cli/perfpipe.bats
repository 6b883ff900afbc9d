#!/usr/bin/env bats
load ../helpers

@test "perfpipe lists every command, a line each" {
	perfpipe >list
	find "$BUILD/bin" -type f -printf '%f\n' | LC_ALL=C sort | diff - <(cut -d ' ' -f 1 list)
	grep -qxE 'tsv2yaml +write a table as YAML' list
	run -1 grep -vE '^[^ ]+ +[^\\ ][^\\]+$' list
}

@test "--sweep-mk names the makefile, through a link too" {
	ln -s "$BUILD/bin/perfpipe" link
	cmp "$(./link --sweep-mk)" "$ROOT/share/sweep.mk"
}

@test "a copy without its share folder says what is missing" {
	mkdir bin
	cp "$BUILD/bin/perfpipe" bin
	fails 1 'copy share/ along with bin/' bin/perfpipe --sweep-mk
}

@test "anything else is wrong usage" {
	fails 2 "unknown option '--nonsense'" perfpipe --nonsense
	fails 2 'run by their own names' perfpipe tsvagg
}
