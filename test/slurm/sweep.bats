#!/usr/bin/env bats
load ../helpers
load ../study

setup() {
	[[ ${CLUSTER-} ]] || skip 'no Slurm, or no namespaces to start it in'
	set -o pipefail
	cd "$BATS_TEST_TMPDIR" || return
	gem5_study
}

# The jobs that were submitted from this folder, a line each.
jobs_here() {
	scontrol --oneliner show job | grep -F "WorkDir=$PWD "
}

queue_is_empty() {
	[[ -z $(squeue --noheader) ]]
}

@test "the cluster listens on loopback only" {
	ip -brief link show up | cut -d ' ' -f1 | is lo
	ss -Hltn 'sport = 6817 or sport = 6818' | awk '{ print $4 }' | sort | is 127.0.0.1:6817 127.0.0.1:6818
}

@test "more shards than MaxArraySize go into one array, and a dependent job combines them" {
	for i in {1..20}; do add_run "cg-$i" "$i"; done
	warns 'submitting 24 shards as 4 tasks' make SLURM=1 REDUCE='-g bench -a median,last' \
		SBATCH_FLAGS="--partition=night --comment='two words'"
	is 'bench|median|last' 'cg|10.5|9' 'fft|1.5|2.0' 'lu|0.6|0.7' <reduced.tsv
	LC_ALL=C bash -c "gem5stats2tsv -m ipc -p 'runs/(?<bench>\w+)-(?<l2>\w+)/' runs/*/stats.txt" |
		cmp - joined.tsv
	[[ $(jobs_here | grep -c 'ArrayTaskId=') == 4 ]]
	[[ $(jobs_here | grep 'JobState=COMPLETED' | grep 'Partition=night' | grep -c 'Comment=two words') == 5 ]]
	[[ $(grep -rl '^tsvagg' .sweep | wc -l) -ge 24 ]]

	make SLURM=1 REDUCE='-g bench -a median,last'
	[[ $(jobs_here | wc -l) == 5 ]]
}

@test "after a killed task, the same command redoes only its shard" {
	touch runs/lu-1M/hold
	make SLURM=1 2>messages 3>&- &
	eventually test -s held
	scancel --signal=KILL --full "$(tr '\0' '\n' <"/proc/$(<held)/environ" | sed -n 's/^SLURM_ARRAY_JOB_ID=//p')_2"
	status=0 && wait "$!" || status=$?
	((status == 2))
	grep -q 'runs/lu-1M/stats.txt: failed or unfinished' messages
	[[ ! -e joined.tsv && ! -e reduced.tsv ]]
	extracted fft-1M fft-2M lu-1M lu-2M

	rm runs/lu-1M/hold
	warns 'submitting 1 shards as 1 tasks' make SLURM=1
	extracted lu-1M
	is 'bench|mean|max' 'fft|1.5|2' 'lu|0.6|0.7' <reduced.tsv
}

@test "the jobs outlive an interrupted make, and the next one does not submit their shards again" {
	setsid make SLURM=1 SBATCH_FLAGS=--begin=now+3 2>messages 3>&- &
	eventually grep -q 'waiting for job' messages
	kill -- "-$!"
	warns 'from an earlier make' make SLURM=1
	run -1 grep submitting .stderr
	extracted fft-1M fft-2M lu-1M lu-2M
	is 'bench|mean|max' 'fft|1.5|2' 'lu|0.6|0.7' <reduced.tsv
}

@test "a bad run's message reaches the terminal, and a local make takes up the cluster's work" {
	: >runs/lu-2M/stats.txt
	fails 2 'gem5stats2tsv: runs/lu-2M/stats.txt' make SLURM=1
	queue_is_empty
	extracted fft-1M fft-2M lu-1M lu-2M
	add_run lu-2M 0.7
	make
	extracted lu-2M
	is 'bench|mean|max' 'fft|1.5|2' 'lu|0.6|0.7' <reduced.tsv
}

@test "flags that sbatch refuses stop the make" {
	fails 2 'invalid partition' make SLURM=1 SBATCH_FLAGS='-p nowhere'
	queue_is_empty
	[[ ! -e joined.tsv ]]
}
