#!/usr/bin/env bats
load ../helpers
load ../darshan

@test "the screen counts all ranks, the idle one too" {
	# The ranks spend 12, 0, 6 and 2 s in MPI, of which 4, 0, 2 and 0 s waiting.
	log --sync --ranks 4 0:SEND:3:1024:6 0:BCAST:1:8:2:4 2:SEND:1:1024:2 2:BCAST:1:8:2:2 3:WAIT:5:0:2 |
		quietly apmpi-summary | diff -u - <(
		cat <<-EOF
			job       48151 of user 1000, 4 ranks, started 2026-01-01 00:00:00 UTC
			command   ./heat --steps 2000
			MPI time  5.000 s a rank, 8.3% of the run time of 60.500 s
			variance  21 s^2 of MPI time, 2.75 s^2 of sync time

			call       time (s)  sync (s)  of MPI  count    bytes  imbalance
			MPI_SEND      8.000         -   40.0%      4  4.0 KiB       3.00
			MPI_BCAST     4.000     6.000   50.0%      2     16 B       2.00
			MPI_WAIT      2.000         -   10.0%      5        -       4.00

			message size  to 256 B  to 1 KiB  to 8 KiB  to 256 KiB  to 1 MiB  larger
			calls                2         4         0           0         0       0
			share            33.3%     66.7%      0.0%        0.0%      0.0%    0.0%

			              node  rank  MPI (s)  of run
			most in MPI   n1       0   12.000   19.8%
			              n1       2    6.000    9.9%
			least in MPI  -        1    0.000    0.0%
			              n1       3    2.000    3.3%

			The others probably wait for rank 3
			   evidence  it spends 2.000 s in MPI, and the others 9.000 s on average
		EOF
	)
}

@test "a file, a pipe and standard input give the same screen" {
	log >-job
	apmpi-summary -- -job >expected
	grep -q MPI_WAITALL expected
	apmpi-summary <(gzip <-job) | diff - expected
	apmpi-summary - <-job | diff - expected
}

@test "--head sums the other calls in one line" {
	log 0:SEND:1:8:5 0:RECV:1:8:2 0:WAIT:1:0:1 | apmpi-summary -n 1 | grep -E '^(MPI_|2 more)' | tr -s ' ' |
		is 'MPI_SEND 5.000 62.5% 1 8 B 2.00' '2 more 3.000 37.5%'
}

@test "a ruined byte count is warned of once, and not shown as a size" {
	log --partial 0:SEND:1:$((3 << 30)):1 | apmpi-summary >screen 2>messages
	wc -l <messages | is 2
	grep -E '^MPI_SEND .* \? ' screen
	grep 'only 1 of the ranks' screen
}

@test "an mmap file has no run time and no variance" {
	log --mmap --compression none 1:SEND:1:8:1 | apmpi-summary >screen
	grep 'the job did not finish' screen
	grep -x 'variance  unknown' screen
}

@test "the command line of the job cannot drive the terminal" {
	log --command $'a\033[2J %s' | apmpi-summary | grep ^command | is 'command   a?[2J %s'
}

@test "a bad log gives one message and no screen" {
	log --no-apmpi | fails 1 'no APMPI data' apmpi-summary
	wc -l <.stderr | is 1
	[[ ! -s .stdout ]]
	fails 1 'absent: cannot open' apmpi-summary absent
	fails 2 'give one log' apmpi-summary a b
	fails 2 'needs a number' apmpi-summary -n x
}

# findings ARGUMENT...: what follows the screen's last table.
findings() {
	log "$@" | apmpi-summary | sed -n '/^least in MPI/,$p' | sed '1,/^$/d'
}

@test "both groups of a call are listed, and the others wait for those that come last to a collective" {
	findings --sync --ranks 10 {0..6}:BARRIER:1:0:1:8 {7..9}:BARRIER:1:0:1:1 {7..9}:WAIT:1:0:6 | is \
		'The others wait for 3 ranks' \
		'   ranks     7-9' \
		'   evidence  they spend 2.000 s in MPI_BARRIER, and the others 9.000 s on average' \
		'MPI_WAIT splits the ranks into two groups' \
		'   longer    3 ranks spend 6.000 s each: 7-9' \
		'   shorter   7 ranks spend 0.000 s each: those that never call it' \
		'MPI_BARRIER splits the ranks into two groups' \
		'   longer    7 ranks spend 9.000 s each: 0-6' \
		'   shorter   3 ranks spend 2.000 s each: 7-9'
}

@test "ranks that skip a collective, or leave a rooted one early, are not waited for" {
	findings --ranks 8 {0..3}:BARRIER:1:0:9 {4..7}:RECV:1:8:9 | sed -n 1p | is 'No rank holds the others up throughout'
	findings --ranks 8 {0..3}:REDUCE:1:8:9 {4..7}:REDUCE:1:8:1 {4..7}:RECV:1:8:8 | sed -n 1p |
		is 'No rank holds the others up throughout'
}

@test "lists of ranks have ranges and series, and a long one is cut" {
	# waited_for COUNT RANK...: the list, if those ranks of that many spend little time.
	waited_for() {
		local calls=() rank
		for ((rank = 0; rank < $1; rank++)); do
			[[ " ${*:2} " == *" $rank "* ]] && calls+=("$rank:WAIT:1:0:1") || calls+=("$rank:WAIT:1:0:9")
		done
		findings --ranks "$1" "${calls[@]}" | sed -n 's/^   ranks  *//p'
	}
	waited_for 20 2 7 12 17 18 19 | is '2, 7, 12, 17-19'
	waited_for 10 0 2 4 6 8 | is '0, 2, ..., 8'
	waited_for 200 0 3 {1..19}{0,3} | grep -x '0, 3, 10, 13, .*, 83, 90 and 21 more'
}

@test "an even spread, one slow rank, close levels and a trifling call are no two groups" {
	no_groups() { findings --ranks 8 "$@" | grep -cE '^(The others probably|No rank|MPI_)' | is 1; }
	no_groups 0:WAIT:1:0:1 1:WAIT:1:0:2 2:WAIT:1:0:3 3:WAIT:1:0:4 4:WAIT:1:0:5 5:WAIT:1:0:6 6:WAIT:1:0:7 7:WAIT:1:0:8
	no_groups {0..6}:WAIT:1:0:1 7:WAIT:1:0:50
	no_groups {0..3}:WAIT:1:0:10 {4..7}:WAIT:1:0:14
	no_groups {0..7}:WAIT:1:0:100 {0..3}:TEST:1:0:1
}

@test "in E3SM, 456 ranks wait for the first 7 of each node" {
	needs_corpus
	apmpi-summary "$CORPUS/darshan/apmpi-e3sm-512.darshan" | grep -A 1 '^The others' |
		is 'The others wait for 56 ranks' '   ranks     0-6, 64-70, 128-134, 192-198, 256-262, 320-326, 384-390, 448-454'
}

@test "the plot of a large job keeps each stretch's extremes" {
	log --ranks 1500 {0..699}:WAIT:1:0:5 700:WAIT:1:0:1 {701..1499}:WAIT:1:0:5 | apmpi2tsv --page-tables page
	wc -l <page/rank-times.tsv | is $((1 + 500 + 1))
	grep -v $'\t5$' page/rank-times.tsv | is 'call|rank|seconds' 'all|700|1'
}

@test "apmpi2tsv --calls has the screen's figures in full" {
	log --ranks 8 {0..1}:SEND:3:300:6 2:SEND:1:8:0.75 | apmpi2tsv --calls |
		tsvcalc --keep call,ranks,total_time,count,total_bytes,size_256_1k,slow_ranks,slow_time,fast_ranks,fast_time |
		sed 1d | is 'MPI_SEND|3|12.75|7|1808|6|2|6|6|0.125'
}

@test "-o writes a page with the groups and four plots" {
	needs_command gnuplot
	log --ranks 8 --command '<b>' {0..3}:WAIT:1:0:9 {0..7}:SEND:1:8:1 | quietly apmpi-summary -n 1 -o page.html | wc -c | is 0
	grep -o '<img' page.html | wc -l | is 4
	grep 'MPI_WAIT splits the ranks into two groups' page.html
	grep 'The others probably wait for 4 ranks' page.html
	grep 'command: &lt;b&gt;' page.html
	grep '>1 more<' page.html
	log --no-apmpi | fails 1 'no APMPI data' apmpi-summary -o none.html
	[[ ! -e none.html ]]
}
