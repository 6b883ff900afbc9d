#!/usr/bin/env bats
load ../helpers

@test "many task traces give the same table with one thread or four" {
	for i in {1..12}; do
		seq $((i * 700)) | sed "s/.*/tick=& 0 cpu_id=0 next_pid=$i next_tgid=1 next_task=t &/" >"$i.txt"
	done
	gem5tasks2tsv -j 1 ./*.txt >one
	gem5tasks2tsv -j 4 ./*.txt | cmp - one
	(($(wc -l <one) == 78 * 700 + 1))
}
