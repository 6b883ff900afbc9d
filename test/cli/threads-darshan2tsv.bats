#!/usr/bin/env bats
load ../helpers
load ../darshan

@test "rows and messages are the same for any number of threads" {
	io_log --files 300 >large
	io_log --partial POSIX >partial
	head -c 2500 partial >short
	for copy in 1 2 3; do
		for name in large partial short; do
			cp $name "$copy-$name"
		done
	done
	for table in --module=POSIX,LUSTRE --match=_OPENS --job --dxt --findings; do
		darshan2tsv -k $table -j 1 ./?-* >one 2>&1 || echo "exit $?" >>one
		darshan2tsv -k $table -j 4 ./?-* >four 2>&1 || echo "exit $?" >>four
		grep -q 3-partial one
		cmp one four
	done
}
