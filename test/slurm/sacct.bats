#!/usr/bin/env bats
load ../helpers

FIELDS=JobID%20,JobName,State%20,Elapsed,ElapsedRaw,CPUTime,CPUTimeRAW,Timelimit,TimelimitRaw,ReqMem,MaxRSS,TotalCPU,AllocTRES%60

has_ended() {
	[[ $(sacct -nP -X -j "$1" -o State | grep -cE 'COMPLETED|FAILED') == "$2" ]]
}

setup_file() {
	[[ ${ACCOUNTING-} ]] || return 0
	cd "$BATS_FILE_TMPDIR" || return
	export SBATCH_PARTITION=night # whose node no test kills
	# shellcheck disable=SC2016 # for the job's shell
	JOB=$(sbatch --parsable -J 'a|b c' --mem=100M -t 1-02:00:00 -N 1 -n 2 \
		--wrap 'srun -l sh -c "head -c 30M /dev/zero | tail -c 30M | { sleep 3; echo rank \$SLURM_PROCID; }"')
	ARRAY=$(sbatch --parsable -a 1-2 --mem=10M --wrap 'exit 3')
	export JOB ARRAY
	for _ in {1..120}; do
		has_ended "$JOB,$ARRAY" 3 && return
		sleep 0.5
	done
	return 1
}

setup() {
	[[ ${ACCOUNTING-} ]] || skip 'no Slurm with slurmdbd and MariaDB'
	set -o pipefail
	cd "$BATS_TEST_TMPDIR" || return
}

accounts() {
	sacct -j "$JOB,$ARRAY" -o "$FIELDS" "$@"
}

@test "every layout of the real sacct gives the same table" {
	accounts -P | quietly sacct2tsv --steps >expected
	accounts | quietly sacct2tsv --steps | cmp expected -
	accounts -p | sacct2tsv --steps | cmp expected -
	accounts -P --delimiter='^|^' | sacct2tsv --steps | cmp expected -
	accounts -n | sacct2tsv --steps --names "$FIELDS" | cmp expected -
	accounts -P --noconvert | sacct2tsv --steps | cmp expected -
}

@test "so do its other units, and its default fields" {
	accounts -P | sacct2tsv --steps -m 'ReqMem|TRES.mem' >expected
	accounts -P --units=K | quietly sacct2tsv --steps -m 'ReqMem|TRES.mem' | cmp expected -
	sacct -j "$JOB,$ARRAY" | quietly sacct2tsv -m 'CPUS|State|Exit' | sed 1d |
		is "$JOB|||2|COMPLETED|0:0" "$ARRAY|1||1|FAILED|3:0" "$ARRAY|2||1|FAILED|3:0"
}

@test "durations agree with sacct's raw fields, and requests with what was asked" {
	accounts -P | sacct2tsv --steps -m '^(Elapsed|CPUTime|Timelimit)' |
		awk -F '\t' 'NR > 1 && ($4 != $5 || $6 != $7 || $8 != $9) { exit 1 } END { exit NR != 8 }'
	accounts -P | sacct2tsv -m 'Name|limit$|ReqMem|TRES.cpu' | tr '|' / | sed 1d |
		is "$JOB|||a/b c|93600|104857600|2" "$ARRAY|1||wrap|inf|10485760|1" "$ARRAY|2||wrap|inf|10485760|1"
}

@test "a job has the peak of the steps, and every field is understood" {
	peak=$(sacct -nP --noconvert -j "$JOB" -o MaxRSS | sort -n | tail -n 1)
	((peak > 30000000))
	sacct -P --delimiter=$'\t' -o ALL -j "$JOB" | quietly sacct2tsv -m '^MaxRSS$' | sed 1d | is "$JOB|||$peak"
	fails 1 'cut ReqTRES.*-P' sacct2tsv --steps < <(sacct --long -j "$JOB")
}

@test "log2tsv takes the real labels of srun off" {
	log2tsv --ranks -e '^rank (?<said>\d+)$' <"$BATS_FILE_TMPDIR/slurm-$JOB.out" | is 'rank|said' '0|0' '1|1'
}
