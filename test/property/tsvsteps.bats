#!/usr/bin/env bats
load ../helpers

@test "made-up histories: the steps are found, and quiet series stay quiet" {
	python "$ROOT/test/tools/histories.py" score 11 300 usual sticky changing >scores
	tsvagg -w 'f1>=0.97' -w 'false_nights<0.005' -w 'caught_in_5>0.85' -g kind -a rows scores | cut -f 1 |
		is kind usual sticky changing
	tsvagg -w kind=usual -w 'f1>=0.98' -w 'quiet_alarmed<=0.02' -w 'caught_in_5>=0.9' -a rows scores | is rows 1
}

@test "made-up slowdowns fail the gate: small steps in great noise, and creeps" {
	python "$ROOT/test/tools/histories.py" slowdowns 13 100 | tsvcalc --if 'failed >= 0.98 * series' | wc -l | is 7
}

@test "neither the order of the rows nor the unit moves a step" {
	python "$ROOT/test/tools/histories.py" write 12 60 200 >history
	tsvsteps -g series -x night history | cut -f 1,2,6 | sort >expected
	(($(wc -l <expected) > 60))
	(head -n 1 history && tail -n +2 history | sort -k 3) | tsvcalc --replace 'value=-1000*value' |
		tsvsteps -g series -x night | cut -f 1,2,6 | sort | diff expected -
}
