#!/usr/bin/env bats
load ../helpers
load ../darshan

@test "rows and messages are the same for any number of threads" {
	log --ranks 300 --sync >large
	log --text --partial >text
	log --no-apmpi >none
	for copy in 1 2 3; do
		for name in large text none; do
			cp $name "$copy-$name"
		done
	done
	for table in --long --job; do
		apmpi2tsv -k $table -j 1 ./?-* >one 2>&1 || echo "exit $?" >>one
		apmpi2tsv -k $table -j 4 ./?-* >four 2>&1 || echo "exit $?" >>four
		grep -q 3-text one
		cmp one four
	done
}
