#!/usr/bin/env bats
load ../helpers

lines() {
	printf '%s\n' "$@"
}

# aligned FORMAT 'a|b' '1|2': as sacct lays it out, with a rule under the first line.
aligned() {
	local format=$1 line cells count=0
	for line in "${@:2}"; do
		IFS='|' read -ra cells <<<"$line|"
		# shellcheck disable=SC2059 # the caller's widths
		printf "$format \n" "${cells[@]}"
		# shellcheck disable=SC2059
		((count++)) || printf "${format// /_}_\n" | tr -- ' _' '- '
	done
}

@test "ids are parted into job, task and step" {
	lines JobID 12 12.batch 12_4 12_4.0 13+1.extern '14_[5-9,11%2]' | quietly sacct2tsv --steps | cut -f1-3 |
		is 'job|task|step' '12||' '12||batch' '12|4|' '12|4|0' '13|1|extern' '14|[5-9,11%2]|'
	lines 'State|JobIDRaw' 'FAILED|7.1' | sacct2tsv --steps | sed 1d | is '7||1|FAILED|7.1'
}

@test "durations are seconds, sizes bytes, and energy joules" {
	lines 'Elapsed|TotalCPU|Timelimit|TimelimitRaw|MaxRSS|ConsumedEnergy|AllocNodes|End|ExitCode' \
		'1-02:03:04|12:53.010|UNLIMITED|90|1.50G|4.58M|1K|Unknown|0:15' \
		'INVALID|00:01:02|Partition_Limit|Partition_Limit|12472K|0|2|2024-06-24T12:33:26|1:0' | sacct2tsv --steps | sed 1d | cut -f4- |
		is '93784|773.01|inf|5400|1610612736|4580000|1024||0:15' '|62|||12771328|0|2|2024-06-24T12:33:26|1:0'
	lines 'ReqMem|State' '2000Mn|x' '3Gc|x' '1G|x' '0?|x' | sacct2tsv --steps -m Req | cut -f4- |
		is 'ReqMem|ReqMem.per' '2097152000|node' '3221225472|cpu' '1073741824|' '|'
	fails 1 "'00:61:00' is not a value" sacct2tsv --steps < <(lines 'JobID|Elapsed' '1|00:61:00')
	fails 1 "stdin:2: '12' is not a value of Elapsed" sacct2tsv --steps < <(lines 'JobID|Elapsed' '1|12')
}

@test "TRES lists are spread into columns" {
	lines 'AllocTRES|TRESUsageInMax|TRESUsageInMaxNode' 'cpu=32,gres/gpu:a100=1,mem=1G|cpu=00:01:01,energy=2K,mem=2K|cpu=007' |
		sacct2tsv --steps | cut -f4- | tr '\t' '\n' |
		is AllocTRES.{cpu,gres/gpu:a100,mem} TRESUsageInMax.{cpu,energy,mem} TRESUsageInMaxNode.cpu 32 1 1073741824 61 2048 2048 007
}

@test "aligned, -p, -P and other delimiters give the same table" {
	set -- 'JobID|JobName|MaxRSS|State' '5|my job||CANCELLED by 0' '5.0|a|4K|'
	rows 'job|task|step|JobID|JobName|MaxRSS|State' '5|||5|my job||CANCELLED by 0' '5||0|5.0|a|4096|' >expected
	lines "$@" | quietly sacct2tsv --steps | cmp expected -
	lines "${@/%/|}" | sacct2tsv --steps | cmp expected -
	lines "${@//|/^|^}" | sacct2tsv --steps | cmp expected -
	lines "${1//|/ | }" "${@:2}" | sacct2tsv --steps | cmp expected -
	rows "$@" | sacct2tsv --steps | cmp expected -
	aligned '%-12s %10s %10s %15s' "$@" | quietly sacct2tsv --steps | cmp expected -
	aligned '%-12s %10s %10s %15s' "$@" | sed 's/ *$/\r/; s/^/  /' | quietly sacct2tsv --steps | cmp expected -
	aligned '%-12s %10s %10s %15s' "$@" | sed 1,2d | sacct2tsv --steps --names jobid,jobname,maxrss,state%15 | cmp expected -
	lines "${@:2}" | tr '|' ';' | sacct2tsv --steps --names JobID,JobName --names MaxRSS,stat --delimiter ';' | cmp expected -
}

@test "a long duration pushes its row to the right, and a cut name is still known" {
	aligned '%-5s %10s %10s %4s' 'JobID|CPUTime|TimelimitR|User' '1|100-00:00:00|2|ann' | quietly sacct2tsv --steps | cut -f5- |
		is 'CPUTime|TimelimitRaw|User' '8640000|120|ann'
	fails 1 "'Max' does not tell which field" sacct2tsv --steps < <(aligned '%-5s %3s' 'JobID|Max' '1|1K')
}

@test "a number that sacct cut is an error, and cut text is kept" {
	fails 1 "stdin:3: sacct has cut MaxRSS to '10174\+'.*-P.*--format=MaxRSS%" sacct2tsv --steps < <(aligned '%-5s %6s' 'JobID|MaxRSS' '1.0|10174+')
	fails 1 'cut AllocTRES' sacct2tsv --steps < <(aligned '%-5s %10s' 'JobID|AllocTRES' '1|billing=2+')
	fails 1 'cut JobID' sacct2tsv --steps < <(aligned '%-5s %7s' 'JobID|JobName' '123_4|a' '123_+|a')
	fails 1 'cut JobID' sacct2tsv --steps < <(aligned '%-5s %7s' 'JobID|JobName' '123_4|a' '124_+|batch')
	fails 1 'cut JobID' sacct2tsv --steps < <(aligned '%-5s %7s' 'JobID|JobName' '12|a' '12.1+|a')
	aligned '%-5s %7s %10s' 'JobID|JobName|Timelimit' '12|long n+|Partition+' '12.e+|x|' '123_4|a|' '123_+|batch|' | sacct2tsv --steps | sed 1d |
		is '12|||12|long n+|' '12||extern|12.extern|x|' '123|4||123_4|a|' '123|4|batch|123_4.batch|batch|'
}

@test "a bar goes to the only field of free text, and other miscounts are errors" {
	lines 'JobID|JobName|State' '1|a|b|DONE' | sacct2tsv --steps -m 'Name|State' | tail -n 1 | cmp - <(printf '1\t\t\ta|b\tDONE\n')
	fails 1 '4 cells for 3 fields.*--delimiter' sacct2tsv --steps < <(lines 'JobID|JobName|Comment' '1|a|b|c')
	fails 1 'stdin:2: there are 2 cells' sacct2tsv --steps < <(lines 'JobID|JobName|State' '1|two' 'lines|DONE')
	fails 1 '3 cells, but --names gives 2' sacct2tsv --steps --names JobID,JobName <<<'1|a|b'
	fails 1 'no header.*--names' sacct2tsv --steps <<<'1|a|b'
}

@test "with commas as delimiters, a list may hold them too" {
	lines 'JobID,AllocTRES,NCPUS' '1,cpu=4,node=2,4' | sacct2tsv --steps -m 'TRES|NC' | cut -f4- | is 'AllocTRES.cpu|AllocTRES.node|NCPUS' '4|2|4'
	fails 1 '5 cells for 4 fields' sacct2tsv --steps < <(lines 'JobID,JobName,User,NodeList' '1,a,bob,n[1,3]')
}

@test "Slurm's mark for no value is not a number" {
	lines 'JobID|ConsumedEnergyRaw|AllocTRES' '1|18446744073709551614|energy=18446744073709551614,node=1' | sacct2tsv --steps | sed 1d | is '1|||1|||1'
}

@test "other text is passed over, and outputs may follow one another" {
	{ lines '$ sacct' 'JobID|NCPUS' '1|2' 'Cores per node: 4' && aligned '%-5s %5s' 'JobID|State' '2|DONE'; } >in
	warns "stdin:4: 'Cores per node: 4' is not a line" sacct2tsv --steps <in | cut -f4- | is 'JobID|NCPUS|State' '1|2|' '2||DONE'
	warns . sacct2tsv --steps <<<'JobID|Elapsed' | is 'job|task|step|JobID|Elapsed'
}

@test "a job keeps its own line, and adds its steps' peaks" {
	lines 'JobID|State|Elapsed|TotalCPU|ConsumedEnergy|MaxRSS|MaxRSSNode|MinCPU|TRESUsageInTot' \
		'1|TIMEOUT|00:01:00|00:03:00|5K||||' \
		'1.batch|CANCELLED|00:01:01|00:01:00|5K|900K|n1|00:00:07|cpu=00:01:00,energy=5K,mem=1K' \
		'1.0|FAILED|00:00:59|00:02:00|5K|1M|n2|00:00:09|cpu=00:02:00,energy=4K,mem=2K' \
		'1.1|FAILED|00:00:01|00:00:00|1K|1000K|n3||' \
		'2_1|PENDING|00:00:00|00:00:00|||||' '2_2|RUNNING|00:00:05|00:00:00|||||' '2_2.0|RUNNING|00:00:05|00:00:00||1K|n4||' >in
	quietly sacct2tsv <in | sed 1d |
		is '1|||1|TIMEOUT|60|180|5000|1048576|n2|7|180|5120|2048' '2|1||2_1|PENDING|0|0|||||||' '2|2||2_2|RUNNING|5|0||1024|n4||||'
	lines 'JobID|TRESUsageInTot' '1|cpu=00:00:03' '1.0|cpu=00:00:01' '1.1|cpu=00:00:02' | sacct2tsv | sed 1d | is '1|||1|3'
	fails 1 "the step '2_2.0' does not follow its job" sacct2tsv --by-job < <(sed '/^2_2|/d' in)
	fails 1 'needs the field JobID.*--steps' sacct2tsv < <(cut -d '|' -f2- in)
}

@test "no default row repeats another" {
	quietly sacct2tsv "$EXAMPLES/logs/sacct.txt" | tsvagg -a s=sum:Elapsed | is s 93605
	lines 'JobID|NCPUS' '1|4' '1.0|4' '2.0|5' '2.1|6' '3.batch|7' | quietly sacct2tsv -m NC | sed 1d | is '1|||4' '2||0|5' '2||1|6' '3||batch|7'
	for order in '1.0 1' '1 2 1.0' '1.batch 1.0'; do
		fails 1 'covers the same time' sacct2tsv < <(tr ' ' '\n' <<<"JobID $order")
	done
	lines 'User|NCPUS|MaxRSS' 'ann|4|' '|4|1K' '|2|3K' 'bob|8|' | quietly sacct2tsv | cut -f 4- | sed 1d | is 'ann|4|3072' 'bob|8|'
}

@test "a job that two outputs list alike has one row, and a requeued one has two" {
	lines 'JobID|NCPUS' '1|4' '2|8' >may
	lines 'JobID|NCPUS' '2|8' '3|1' >june
	warns "june:2: job '2' is listed again" sacct2tsv may june | cut -f 2 | is job 1 2 3
	cat may june | warns 'one row' sacct2tsv | cut -f 1 | is job 1 2 3
	quietly sacct2tsv -p '(?<cluster>.+)' may june | cut -f 2 | is job 1 2 2 3
	lines 'JobID|NCPUS' '1|4' '1|4' | warns requeue sacct2tsv | cut -f 1 | is job 1 1
}

@test "a list of tasks that sacct cut is no step" {
	lines 'JobID|State' '200_[3,7,2...]|PENDING' | quietly sacct2tsv | cut -f 1-3 | sed 1d | is '200|[3,7,2...]|'
	aligned '%-9s %7s' 'JobID|State' '200_[3,7+|PENDING' | quietly sacct2tsv | cut -f 1-3 | sed 1d | is '200|[3,7+|'
}

@test "energy in a list counts in 1024s, an overflow is no value, and frequencies are in kHz" {
	lines 'JobID|TRESUsageInTot|AveCPUFreq' '1.0|energy=2.50K|2.40G' '1.1|energy=1M|2.40M' '1.2|energy=16384P|800K' |
		quietly sacct2tsv -m 'TRES|Freq' | cut -f 4- | sed 1d | is '2560|2400000' '1048576|2400000' '|800000'
	lines 'JobID|AveCPU|MinCPU' '1||' '1.batch|213503982334-14:25:51|213503982334-14:25:51' '1.0|00:10:00|00:09:00' |
		quietly sacct2tsv | sed 1d | is '1|||1|600|540'
	aligned '%-5s %10s' 'JobID|AveCPU' '1.0|213503982+' | quietly sacct2tsv | sed 1d | is '1||0|1.0|'
}

@test "a header, or every line, may have lost its leading blanks" {
	for edit in '1s/^ *//' 's/^ *//'; do
		aligned '%10s %-12s %10s' 'Elapsed|JobID|State' '00:01:00|7|DONE' '1-00:00:00|8|' | sed "$edit" | quietly sacct2tsv | cut -f 4- |
			is 'Elapsed|JobID|State' '60|7|DONE' '86400|8|'
	done
}

@test "a cut line is an error, and takes its job with it" {
	printf 'JobID|MaxRSS\n1|\n1.0|5K\n2|\n2.0|12' >in
	fails 1 'in:5: .*may be cut' sacct2tsv in
	warns 'kept the complete' sacct2tsv --allow-truncated <in | cut -f1,5 | is 'job|MaxRSS' '1|5120'
	printf 'JobID|MaxRSS|\n1.0|12|' | quietly sacct2tsv --steps | tail -n 1 | is '1||0|1.0|12'
	printf 'JobID|Elapsed\n1|00:00:12' | warns 'may be cut' sacct2tsv | tail -n 1 | is '1|||1|12'
	fails 1 'may be cut' sacct2tsv < <(printf 'JobID|Elapsed\n1|01:00')
}

# shellcheck disable=SC2016,SC2094 # the $ is awk's, and both sides only read the file
@test "the corpus gives a row for each line, and the peaks that awk finds" {
	needs_corpus
	cd "$CORPUS/sacct"
	for file in P-{all,het,req}* p-* aligned-* default-*; do
		[[ $(quietly sacct2tsv --steps "$file" | wc -l) == $(zcat -f "$file" | grep -vc '^---') ]]
	done
	names=JobID,JobIDRaw,User,Account,State,Start,End,AveCPU,AveDiskRead,AveDiskWrite,AveRSS,AveVMSize,ElapsedRaw,ExitCode,Layout,MaxRSS
	names+=,MaxVMSize,MinCPU,ReqCPUS,ReqMem,ReqNodes,Reservation,Submit,Suspended,SystemCPU,TimelimitRaw,UserCPU,NodeList,Partition,AllocTRES,Priority,JobName
	quietly sacct2tsv --names $names -m 'MaxRSS|UserCPU' <P-noheader-steps.txt | sed -n 2p | is '973821|||10364911616|39993'
	quietly sacct2tsv -m MaxRSS <aligned-maxrss-states.txt.gz | awk 'NR > 1 && $2 > 0 { printf "%s %.0f\n", $1, $2 }' |
		diff - <(zcat aligned-maxrss-states.txt.gz | awk 'NR > 2 {
			size = substr($0, 25, 10); split($1, id, ".")
			bytes = size * 1024 ^ index("KMG", substr(size, 10))
			if (!(id[1] in peak)) order[++count] = id[1]
			if (bytes >= peak[id[1]]) peak[id[1]] = bytes }
			END { for (i = 1; i <= count; i++) if (peak[order[i]] > 0) printf "%s %.0f\n", order[i], peak[order[i]] }')
}

@test "--help gives the units" {
	sacct2tsv --help | grep 'seconds.*bytes.*kHz'
}
