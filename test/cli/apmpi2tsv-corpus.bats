#!/usr/bin/env bats
load ../helpers
load ../darshan

LOGS=$CORPUS/darshan

# same TOLERANCE FILE FILE: the same cells, with those that have a point compared as doubles.
same() {
	python - "$@" <<-'EOF'
		import sys
		ours, theirs = ([line.split("\t") for line in open(path).read().splitlines()] for path in sys.argv[2:])
		assert len(ours) == len(theirs) > 1
		for one, other in zip(ours, theirs):
		    assert len(one) == len(other)
		    for a, b in zip(one, other):
		        assert a == b or "." in a + b and abs(float(a) - float(b)) <= float(sys.argv[1]), (one, other)
	EOF
}

# The logs that have a reference table and match the pattern.
references() {
	basename -s .ranks.tsv "$LOGS"/expected/*.ranks.tsv | grep "$@"
}

equals_reference() {
	echo "$1"
	cat "$LOGS/$1".darshan* | apmpi2tsv --sparse >ours
	same 0 ours "$LOGS/expected/$1.tsv"
}

@test "every log equals libdarshan-util's table, from a pipe" {
	needs_corpus
	names=$(references -v bzip2)
	for name in $names; do
		equals_reference "$name"
	done
}

@test "so does the log with bzip2 regions" {
	needs_corpus
	needs_bzip2
	equals_reference converted-bzip2-3.4.7
}

@test "totals and variances are the runtime's, and adding up gives its very doubles" {
	needs_corpus
	names=$(references -vE 'bzip2|idle|mmap|noredux')
	for name in $names; do
		echo "$name"
		apmpi2tsv --ranks <"$LOGS/$name.darshan" >ours
		same 0 ours <(grep -v '^#' "$LOGS/expected/$name.ranks.tsv")
		[[ $name == *all-* ]] || apmpi2tsv --ranks -m '^(?!MPI_WIN_SYNC)' <"$LOGS/$name.darshan" | diff - ours
		same 0 <(apmpi2tsv --job <"$LOGS/$name.darshan" | tail -n 1 | cut -f 10-12 | tr '\t' '\n') \
			<(grep '^#' "$LOGS/expected/$name.ranks.tsv" | cut -f 2)
	done
}

@test "a log without APMPI is exit 1, but has its --job row" {
	needs_corpus
	for path in "$LOGS"/none-*; do
		fails 1 'no APMPI data' apmpi2tsv "$path"
		quietly apmpi2tsv --job "$path" | wc -l | is 2
	done
	apmpi2tsv --job <"$LOGS/none-partial-posix.darshan" | cut -f 7,9,13 | tail -n 1 |
		is '496|POSIX,MPI-IO,LUSTRE,STDIO|POSIX'
	apmpi2tsv --job <"$LOGS/none-devbranch-slot14-not-apmpi.darshan" | cut -f 2,7 | tail -n 1 | is '531897|4'
}

@test "darshan-parser's text agrees with its log to six decimals" {
	needs_corpus
	for text in "$LOGS"/*.parser.txt.gz; do
		path=${text%.parser.txt.gz}.darshan
		same 5.0001e-7 <(apmpi2tsv --all <"$text" | sort) <(apmpi2tsv --all <"$path" | sort)
		same 5.0001e-7 <(apmpi2tsv --job <"$text" | cut -f 1-3,7-) <(apmpi2tsv --job <"$path" | cut -f 1-3,7-)
	done
}

@test "the imbalance of MPI_IRECV in E3SM counts the ranks that never call it" {
	needs_corpus
	imbalance() {
		apmpi2tsv "$@" <"$LOGS/apmpi-e3sm-512.darshan" | tsvagg -w call=MPI_IRECV -a imbalance:total_time |
			LC_ALL=C awk 'NR == 2 { printf "%.2f\n", $1 }'
	}
	imbalance | is 10.05
	imbalance --sparse | is 1.10
}

@test "only the log with messages of 3 GiB draws a warning" {
	needs_corpus
	warns 'rank 1, MPI_SEND' apmpi2tsv "$LOGS/big-messages.darshan"
	quietly apmpi2tsv "$LOGS"/{apmpi,all,bins}-*.darshan >/dev/null
}
