#!/usr/bin/env bats
load ../helpers

@test "perfpipe lists every command, a line each" {
	perfpipe >list
	find "$BUILD/bin" -type f -printf '%f\n' | LC_ALL=C sort | diff - <(cut -d ' ' -f 1 list | LC_ALL=C sort)
	grep -qxE 'tsvmelt +[a-z].*' list
	run -1 grep -vE '^[^ ]+ +[^\\ ][^\\]+$' list
}

@test "a reader gets the commands under their subjects" {
	perfpipe >list 2>&1
	awk '/:$/ { subject = $1 } /^(pat2tsv|sweep-samples|tsvagg|tsvplot) / { print subject $1 }' list |
		is craypat:pat2tsv craypat:sweep-samples reshape:tsvagg show:tsvplot
}

@test "--features says what this build can read" {
	local expected=no
	[[ ! -e $BUILD/bin/logpyle2tsv ]] || expected=yes
	perfpipe --features | grep ^sqlite | cut -f 2 | is $expected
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
