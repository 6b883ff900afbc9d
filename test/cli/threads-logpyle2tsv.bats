#!/usr/bin/env bats
load ../helpers
load ../logpyle

@test "rows, run numbers and messages are the same for any number of threads" {
	make_logs --ranks 9 --steps 400 a
	make_logs --ranks 9 --schema 2 b
	for jobs in 1 4; do
		fails 1 'read once' logpyle2tsv -k -j $jobs {a,b}-rank{0..3}.sqlite none a-rank2.sqlite \
			nozzle* {b,a}-rank{5..8}.sqlite
		cat .stdout .stderr >$jobs
	done
	diff 1 4
	grep -c $'\tt_init\t' 4 | is 18
}
