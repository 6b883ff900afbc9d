#!/usr/bin/env bats
load ../helpers
load ../study

# Slurm looks at time limits only twice a minute, so this sweep runs out of time during other tests.
setup_file() {
	[[ ${CLUSTER-} ]] || return 0
	cd "$BATS_FILE_TMPDIR" || return
	gem5_study
	touch runs/lu-1M/hold
	{ make SLURM=1 SBATCH_FLAGS='--partition=night --time=1' || echo $? >status; } &>messages 3>&- &
	eventually test -s held
	eventually others_have_ended night
	scontrol update JobId="$(held_by SLURM_JOB_ID)" EndTime=now+1
}

# held_by VARIABLE: its value in the task whose extractor is waiting.
held_by() {
	tr '\0' '\n' <"/proc/$(<held)/environ" | sed -n "s/^$1=//p"
}

# as_local [VARIABLE=VALUE]...: the tables have the bytes that a make without Slurm gives.
as_local() {
	make JOINED=local.tsv REDUCED=local-reduced.tsv "$@"
	cmp local.tsv joined.tsv
	cmp local-reduced.tsv reduced.tsv
}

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
	[[ -z $(squeue --noheader --partition=main) ]]
}

@test "the cluster listens on loopback only" {
	ip -brief link show up | cut -d ' ' -f1 | is lo
	ss -Hltn 'sport = 6817 or ( sport >= 6821 and sport <= 6823 )' | awk '{ print $4 }' | sort |
		is 127.0.0.1:{6817,6821,6822,6823}
}

# No node has room for two such tasks.
@test "more shards than MaxArraySize go into one array over all nodes, and a dependent job combines their states" {
	for i in {1..20}; do add_run "cg-$i" "$i"; done
	warns 'submitting 24 shards as 4 tasks' make SLURM=1 REDUCE='-g bench -a median,last' \
		SBATCH_FLAGS="--cpus-per-task=3 --mem=10 --comment='two words'"
	is 'bench|median|last' 'cg|10.5|20' 'fft|1.5|2.0' 'lu|0.6|0.7' <reduced.tsv
	as_local REDUCE='-g bench -a median,last'
	jobs_here | grep ArrayTaskId= | grep -o ' NodeList=n.' | sort -u | cut -d = -f 2 | is n{1..3}
	[[ $(jobs_here | grep -c 'ArrayTaskId=') == 4 ]]
	[[ $(jobs_here | grep 'JobState=COMPLETED' | grep -c 'Comment=two words') == 5 ]]
	[[ $(grep -rl '^tsvagg' .sweep | wc -l) -ge 24 ]]

	make SLURM=1 REDUCE='-g bench -a median,last'
	[[ $(jobs_here | wc -l) == 5 ]]
}

@test "the jobs outlive an interrupted make, and the next one does not submit their shards again" {
	setsid make SLURM=1 SBATCH_FLAGS=--begin=now+2 2>messages 3>&- &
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

# Kills the daemons and the task on the node that is held, which stays down until the test ends.
lose_node() {
	local process tree=()
	eventually test -s held
	lost=$(held_by SLURMD_NODENAME) process=$(<held)
	while [[ $(<"/proc/$process/comm") != slurmstepd ]]; do
		tree+=("$process")
		process=$(sed -n 's/^PPid:\t//p' "/proc/$process/status")
	done
	eventually others_have_ended main
	kill -KILL "$(<"$CLUSTER/$lost.pid")" "$process" "${tree[@]}"
	rm runs/lu-1M/hold
	scontrol update NodeName="$lost" State=down Reason=lost # as Slurm does after SlurmdTimeout
}

# others_have_ended PARTITION
others_have_ended() {
	[[ $(squeue --noheader --partition="$1" --states=running,completing | wc -l) == 1 && $(wc -l <calls) == 4 ]]
}

teardown() {
	[[ ${lost-} ]] || return 0
	slurmd -N "$lost" 3>&-
	scontrol update NodeName="$lost" State=resume
}

@test "where a node dies and Slurm runs its task again, the tables are those of a local make" {
	touch runs/lu-1M/hold
	make SLURM=1 SBATCH_FLAGS=--exclude=n1 2>messages 3>&- &
	lose_node
	wait "$!"
	extracted fft-1M fft-2M lu-1M lu-1M lu-2M
	as_local
}

@test "where a node dies and its task is lost, the missing run is named, and the next make does only that" {
	touch runs/lu-1M/hold
	make SLURM=1 SBATCH_FLAGS='--exclude=n1 --no-requeue' 2>messages 3>&- &
	lose_node
	status=0 && wait "$!" || status=$?
	((status == 2))
	grep 'failed or unfinished' messages | is 'perfpipe-sweep: runs/lu-1M/stats.txt: failed or unfinished'
	[[ ! -e joined.tsv && ! -e reduced.tsv ]]
	extracted fft-1M fft-2M lu-1M lu-2M
	warns 'submitting 1 shards' make SLURM=1
	extracted lu-1M
	as_local
}

@test "so it is where a task runs into its time limit" {
	cd "$BATS_FILE_TMPDIR"
	eventually test -s status
	is 2 <status
	grep -q 'DUE TO TIME LIMIT' messages
	grep 'failed or unfinished' messages | is 'perfpipe-sweep: runs/lu-1M/stats.txt: failed or unfinished'
	[[ ! -e joined.tsv && ! -e reduced.tsv ]]
	extracted fft-1M fft-2M lu-1M lu-2M
	rm runs/lu-1M/hold
	warns 'submitting 1 shards' make SLURM=1
	extracted lu-1M
	as_local
}
