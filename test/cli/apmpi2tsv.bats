#!/usr/bin/env bats
load ../helpers
load ../darshan

HEADER='rank|node|call|total_time|count|total_bytes|size_0_256|size_256_1k|size_1k_8k|size_8k_256k|size_256k_1m|size_1m_plus|min_time|max_time|total_sync_time'
# Where a log of format 3.41 keeps the offsets of its names and of APMPI; each length follows.
NAMES=32 APMPI=$((48 + 16 * 14))

word() {
	od -An -t u8 --endian=little -j "$2" -N 8 "$1" | tr -d ' '
}

# put FILE OFFSET VALUE: overwrites 8 bytes.
put() {
	python -c 'import sys
with open(sys.argv[1], "r+b") as log:
    log.seek(int(sys.argv[2]))
    log.write(int(sys.argv[3]).to_bytes(8, "little", signed=True))' "$@"
}

@test "each rank's calls come slowest first, and ties in Darshan's order" {
	log 0:BARRIER:1:0:0.5 0:SEND:2:300:3 0:ISEND:1:256:0.5 1:RECV:1:1048577:0.1 | quietly apmpi2tsv --sparse |
		is "$HEADER" \
			'0|n1|MPI_SEND|3|2|600|0|2|0|0|0|0|1|2.25|' \
			'0|n1|MPI_ISEND|0.5|1|256|1|0|0|0|0|0|0.5|0.5|' \
			'0|n1|MPI_BARRIER|0.5|1||||||||0.5|0.5|' \
			'1|n1|MPI_RECV|0.1|1|1048577|0|0|0|0|0|1|0.1|0.1|'
}

@test "only blocking collectives have a sync time" {
	log --sync 0:BCAST:1:8:3:0.25 0:IBCAST:1:8:2 0:BARRIER:1:0:1:0 | apmpi2tsv --sparse | cut -f 3,15 |
		is 'call|total_sync_time' 'MPI_BCAST|0.25' 'MPI_IBCAST|' 'MPI_BARRIER|0'
}

@test "sync times are found without a header record" {
	log --sync 1:BCAST:1:8:3:0.25 >job
	apmpi2tsv <job | cut -f 1,15 | is 'rank|total_sync_time' '0|0' '1|0.25'
	apmpi2tsv --job <job | cut -f 10 | is sync_flag 1
}

@test "-m matches the call, and --quiet changes nothing" {
	log 0:SEND:1:8:3 0:ISEND:1:8:2 0:RECV:1:8:1 | apmpi2tsv --sparse --quiet -m '^MPI_SEND' -m RECV | cut -f 3 |
		is call MPI_SEND MPI_RECV
	log | apmpi2tsv -m nothing | is "$HEADER"
}

@test "every rank has a row for each call that any rank made" {
	log --ranks 4 1:BARRIER:1:0:2 2:SEND:6:8:3 >job
	quietly apmpi2tsv <job | cut -f 1-5 | sed 1d | is '0||MPI_SEND|0|0' '0||MPI_BARRIER|0|0' \
		'1|n1|MPI_BARRIER|2|1' '1|n1|MPI_SEND|0|0' '2|n1|MPI_SEND|3|6' '2|n1|MPI_BARRIER|0|0' \
		'3||MPI_SEND|0|0' '3||MPI_BARRIER|0|0'
	apmpi2tsv --long -m SEND <job | tsvagg -w metric=count -a mean | is mean 1.5
	fails 2 'only one of --all and --sparse' apmpi2tsv --all --sparse job
}

@test "ranks that wait on disk come back whole" {
	log --ranks 4500 --sync >job # more than waits in memory
	apmpi2tsv <job >filled
	wc -l <filled | is $((1 + 4500 * 10))
	awk -F '\t' '$5 != 0' filled | cmp - <(apmpi2tsv --sparse <job)
	TMPDIR=absent fails 1 'cannot make a temporary file' apmpi2tsv job
}

@test "--all adds the calls that no rank made" {
	log --ranks 3 1:BARRIER:1:0:2 >job
	quietly apmpi2tsv --all -m '_(SEND|BARRIER)$' <job | is "$HEADER" \
		'0||MPI_SEND|0|0|0|0|0|0|0|0|0|||' '0||MPI_BARRIER|0|0||||||||||' \
		'1|n1|MPI_BARRIER|2|1||||||||2|2|' '1|n1|MPI_SEND|0|0|0|0|0|0|0|0|0|||' \
		'2||MPI_SEND|0|0|0|0|0|0|0|0|0|||' '2||MPI_BARRIER|0|0||||||||||'
	apmpi2tsv --all <job | wc -l | is $((1 + 3 * 74))
}

@test "a partial log warns, gets no further ranks, and has no variances" {
	for form in --text --one-stream; do
		log "$form" --partial --ranks 3 0:SEND:1:8:1 >job
		warns 'APMPI module is partial' apmpi2tsv --all -m '_SEND$' <job | cut -f 1 | is rank 0
		warns 'APMPI module is partial' apmpi2tsv --job <job | cut -f 11- |
			is 'variance_total_time|variance_sync_time|partial_modules' '||APMPI'
	done
	log --partial --no-apmpi | fails 1 'dropped every record' apmpi2tsv
}

@test "an mmap file gets no further ranks, and has no end and no variances" {
	for form in --text --compression=none; do
		log "$form" --mmap --ranks 3 1:SEND:1:8:1 >job
		quietly apmpi2tsv --all --ranks <job | cut -f 1 | is rank 1
		apmpi2tsv --job <job | cut -f 5,6,11,12 | tail -n 1 | is '|||'
	done
}

@test "--long has a row for each cell that is not empty" {
	log 0:WAIT:2:0:3 0:PUT:1:2000:1 | apmpi2tsv --long | sed -n 1,8p | is 'rank|node|call|metric|value|unit' \
		'0|n1|MPI_WAIT|total_time|3|s' '0|n1|MPI_WAIT|count|2|calls' \
		'0|n1|MPI_WAIT|min_time|1|s' '0|n1|MPI_WAIT|max_time|2.25|s' \
		'0|n1|MPI_PUT|total_time|1|s' '0|n1|MPI_PUT|count|1|calls' '0|n1|MPI_PUT|total_bytes|2000|bytes'
}

@test "--ranks adds up the totals that the runtime left at 0" {
	log --sync --ranks 3 0:SEND:1:8:1 0:BCAST:1:8:2:4 2:RECV:1:8:0.5 >job
	apmpi2tsv --ranks --sparse <job | is 'rank|node|total_comm_time|total_comm_sync_time' '0|n1|7|4' '2|n1|0.5|0'
	apmpi2tsv --ranks -m BCAST <job | tail -n +2 | is '0|n1|6|4' '1||0|0' '2|n1|0|0'
}

@test "--job counts a rank with no record as 0 in the variances" {
	# Totals 6, 0, 0, 2 have the mean 2; sync times 4, 0, 0, 0 the mean 1.
	log --sync --ranks 4 0:BCAST:1:8:2:4 3:RECV:1:8:2 | apmpi2tsv --job | is \
		'format_version|job_id|user_id|start|end|run_time|ranks|command|modules|sync_flag|variance_total_time|variance_sync_time|partial_modules' \
		'3.41|48151|1000|1767225600.25|1767225660.75|60.5|4|./heat --steps 2000|POSIX,APMPI,HEATMAP|1|6|3|'
}

@test "--job reads every version, with no APMPI, and the other tables name the modules" {
	for version in 3.00 3.10 3.20 3.21; do
		log --version $version --no-apmpi --big-endian >job
		quietly apmpi2tsv --job <job | tail -n 1 |
			is "$version|48151|1000|1767225600|1767225660|61|2|./heat --steps 2000|POSIX||||"
		fails 1 'no APMPI data; the log has the modules POSIX$' apmpi2tsv <job
	done
}

@test "names from the log stay text, and a node may fill its field" {
	log --command $'a\tb\\c' | apmpi2tsv --job | cut -f 8 | is command 'a\tb\\c'
	node=$(printf '%0128d' 7)
	log --node "$node" 0:SEND:1:8:1 1:SEND:1:8:1 | apmpi2tsv | cut -f 2 | is node "$node" "$node"
}

@test "bzip2 regions give the same table, and their damage is seen" {
	needs_bzip2
	log --compression bzip2 >job
	apmpi2tsv <job | diff - <(log | apmpi2tsv)
	put job $(($(word job $APMPI) + 100)) 0
	fails 1 'APMPI region is damaged' apmpi2tsv job
}

@test "byte counts that the bins contradict draw a warning, ten at most" {
	log 0:SEND:1:8:1 1:BCAST:1:$((3 << 30)):1 >job
	warns 'rank 1, MPI_BCAST: total_bytes 18446744072635809792' apmpi2tsv --sparse <job | cut -f 6 |
		is total_bytes 8 18446744072635809792
	quietly apmpi2tsv -m SEND <job
	log --ranks 13 {0..12}:SEND:1:$((3 << 30)):1 | apmpi2tsv 2>messages >/dev/null
	grep -c MPI_SEND messages | is 10
	grep '3 more rows' messages
}

@test "a cut log is an error, and --allow-truncated keeps its whole ranks" {
	log --ranks 3 >job
	head -c $(($(word job $APMPI) + $(word job $((APMPI + 8))) - 100)) job >short
	fails 1 'cut short inside its APMPI region, after 2 rank records' apmpi2tsv short
	warns 'cut short' apmpi2tsv --allow-truncated --ranks --all <short | cut -f 1 | is rank 0 1
	head -c 1000 job | fails 1 'cut short inside its header' apmpi2tsv
	head -c 1340 job | fails 1 'cut short inside its job record' apmpi2tsv
	head -c $(($(word job $APMPI) - 1)) job >short
	fails 1 'cut short before its APMPI region' apmpi2tsv short
	gzip <job | head -c -4 | fails 1 'gzip data is cut short' apmpi2tsv
}

@test "a damaged APMPI region gives no rows" {
	for form in --sync --one-stream; do
		log "$form" >job
		put job $(($(word job $APMPI) + $(word job $((APMPI + 8))) - 8)) 12345
		fails 1 'APMPI region is damaged' apmpi2tsv job
		[[ ! -s .stdout ]]
	done
	log >job
	put job $((APMPI + 8)) $(($(word job $((APMPI + 8))) - 2))
	fails 1 'APMPI region is damaged' apmpi2tsv job
}

@test "records of another size give no rows" {
	for arguments in '--node-size 256' '--node-size 64' '--node-size 256 --ranks 1'; do
		# shellcheck disable=SC2086
		log $arguments | fails 1 'wrong APMPI record size' apmpi2tsv
		[[ ! -s .stdout ]]
	done
}

@test "an offset that points backwards says so" {
	log >job
	for offset in 0 100 1328 1340 "$(word job $NAMES)" "$(word job $((48 + 16)))"; do
		put job $APMPI "$offset"
		fails 1 "offset, $offset, points backwards" apmpi2tsv job
	done
}

@test "ranks out of order or out of range are damage" {
	log 1:SEND:1:8:1 0:SEND:1:8:1 --text | fails 1 'rank 0 follows rank 1' apmpi2tsv
	log -- -1:SEND:1:8:1 | fails 1 'its rank, -1, is not from 0' apmpi2tsv
	log 1000000000:SEND:1:8:1 | fails 1 'is not from 0 to 999999999' apmpi2tsv --all
}

@test "damage to the names, or to their place in the map, costs nothing" {
	log >whole
	for damage in "$(word whole $NAMES) 0" "$NAMES 0" "$NAMES 99999999" "$((NAMES + 8)) -1"; do
		cp whole job
		# shellcheck disable=SC2086
		put job $damage
		quietly apmpi2tsv --all <job | diff - <(apmpi2tsv --all <whole)
	done
}

@test "damage to the mounts costs only what needs the job record" {
	log | tee whole >job
	put job $(($(word job $NAMES) - 12)) 0
	warns 'job record is damaged' apmpi2tsv <job | diff - <(apmpi2tsv <whole)
	fails 1 'job record is damaged' apmpi2tsv --job job
	log --ranks 4 0:SEND:1:8:1 2:SEND:1:8:1 >job
	put job $(($(word job $NAMES) - 12)) 0
	warns 'after the last record cannot be added' apmpi2tsv <job | cut -f 1,5 | is 'rank|count' '0|1' '1|0' '2|1'
}

@test "other inputs each get their message" {
	fails 1 'the input is empty' apmpi2tsv </dev/null
	seq 5000 | fails 1 'neither a Darshan log nor' apmpi2tsv
	printf '2.05\0\0\0\0\067\065\144\0\0\0\0\0' | gzip | fails 1 'Darshan 2 log' apmpi2tsv
	log --version 3.99 | fails 1 "version '3.99' is unknown" apmpi2tsv
	log --compression none >job
	put job "$(($(word job $APMPI) + 16))" 0
	fails 1 'holds no APMPI records' apmpi2tsv job
	put job $((1072 + 4 * 14)) 2
	fails 1 'module version 2 is unknown' apmpi2tsv job
	put job 16 7
	fails 1 'compression method 7 is unknown' apmpi2tsv job
	fails 2 'only one of' apmpi2tsv --job --long
	fails 2 'no --match' apmpi2tsv --job -m SEND
}

@test "two logs in one stream are refused, not half read" {
	cat <(log) <(log) | fails 1 'second log' apmpi2tsv
	cat <(log --text) <(log --text) | fails 1 'second log' apmpi2tsv
}

@test "the writer of a pipe is not cut off after the APMPI region" {
	{ log && head -c 3000000 /dev/zero; } | apmpi2tsv --ranks | cut -f 1 | is rank 0 1
}

@test "text keeps its six decimals, in sums too" {
	log --text 0:SEND:1:8:0.1 0:RECV:1:8:0.2 0:WAIT:1:0:0.0000004 >job
	apmpi2tsv --sparse <job | cut -f 3,4 | is 'call|total_time' 'MPI_RECV|0.200000' 'MPI_SEND|0.100000' 'MPI_WAIT|0.000000'
	apmpi2tsv --ranks <job | sed -n 2p | is '0|n1|0.300000|0.000000'
	apmpi2tsv --job <job | cut -f 6,11 | is 'run_time|variance_total_time' '60.5000|0.022500'
}

@test "text as editors, mail and grep leave it gives the same table" {
	log --text --sync >job
	apmpi2tsv <job >expected
	{ printf '\357\273\277Run 7\n\n' && sed 's/$/\r/' job; } | quietly apmpi2tsv | diff - expected
	expand job | quietly apmpi2tsv | diff - expected
	sed 's/\t*$//' job | head -c -1 | quietly apmpi2tsv | diff - expected
	grep APMPI job | quietly apmpi2tsv | diff - expected
	grep APMPI job | fails 1 'lacks the comments' apmpi2tsv --job
}

@test "text that is cut is an error, even between two ranks" {
	log --text >job
	head -n 700 job | fails 1 'cut short' apmpi2tsv
	head -n -620 job | fails 1 'cut short before rank 1 of 2' apmpi2tsv
	head -c -5 job | warns 'cut short' apmpi2tsv --allow-truncated --ranks | cut -f 1 | is rank 0
	head -n 5 job | fails 1 'cut short inside its header' apmpi2tsv --job
}

@test "faulty text names its line and the cause" {
	log --text >job
	sed /MPI_SEND_TOTAL_BYTES/d job | fails 1 'stdin:18: expected MPI_SEND_TOTAL_BYTES of rank 0' apmpi2tsv
	sed 's/\t0\.000000/\t0,000000/' job | fails 1 "'0,000000' is not a number with a decimal point" apmpi2tsv
	sed 's/\t4000\t/\tmany\t/' job | fails 1 "'many' is not a count" apmpi2tsv
	sed 's/7713204788897956166/2250748219237254214/' job | fails 1 'misreads.*give the log itself' apmpi2tsv
	grep -v ^APMPI job | fails 1 'built without it' apmpi2tsv
	log --text --no-apmpi | fails 1 'has the modules POSIX$' apmpi2tsv
}
