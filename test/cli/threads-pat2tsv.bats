#!/usr/bin/env bats
load ../helpers

@test "any number of threads gives the same rows, report numbers and messages" {
	mkdir sweep
	python "$ROOT/test/tools/pat_sweep.py" 20 sweep
	head -n 36 sweep/app_c00003/exp_A.txt >sweep/app_c00003/exp_F.txt
	sed '/Thread Time/s/^/noise\n/' sweep/app_c00009/exp_A.txt >sweep/app_c00009/exp_F.txt
	for option in --hwpc --scope=Total; do
		for jobs in 1 4; do
			fails 1 'cut short' pat2tsv -k -j "$jobs" "$option" sweep/*/exp_*
			cat .stdout .stderr >"$jobs"
		done
		cmp 1 4
		tail -n 1 .stdout | cut -f 2 | is 101
	done
}
