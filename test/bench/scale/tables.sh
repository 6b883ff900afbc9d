#!/usr/bin/env bash
# The table filters on ten times the rows.
# shellcheck source=test/bench/scale/scale.bash
source "$ROOT/test/bench/scale/scale.bash"

long_with_weights() {
	seq -f $'run%04.0f\t0.5' 0 "$1" | sed $'1i run\tweight' >weights
	long_table "$1"
}

ten_counters() {
	wide_table "$1" 10
}

inputs 'Runs of 10,000 rows' 500 long_with_weights
grows 'tsvagg -g metric -a sum,mean,min,max,count in'
grows 'tsvagg -g run,metric -a sum,mean,min,max,count in'
grows 'tsvagg -g run,dump -a sum,mean,min,max,count --grouped in'
grows 'tsvagg -g metric -a median,p95 in'
grows 'tsvagg -g run,dump --pivot metric in'
grows "tsvcalc 'x = value * 64 + dump' in"
grows 'tsvjoin -k run weights in'
grows 'tsvdiff -k metric in in'
grows 'tsv2csv in'
grows 'tsvsets -g run --set dump --time system.cpu0.dcache.simTicks::total in'

inputs 'Rows of 10 counters' 500000 ten_counters
grows 'tsvmelt -k run in'
RUNS=1 grows 'tsv2yaml in'

# tsvplot refuses more than 2M rows.
inputs 'Rows to draw' 200000 ten_counters
grows 'tsvplot -x m1 -y m2 --script in'
