#!/usr/bin/env bats
load ../helpers
load ../darshan

JOB=$EXAMPLES/io/job.darshan
MIB=$((1 << 20))

# findings ARGUMENT...: the name, the seconds and the file of each finding, for 4 ranks and 100 s.
findings() {
	io_log "$@" | darshan2tsv --findings | sed 1d | cut -f 1,2,5
}

# no_findings ARGUMENT...: there are none, though the I/O is not negligible.
no_findings() {
	io_log "$@" | darshan2tsv --summary | grep '^No findings'
}

@test "the screen has the job, the layers, the sizes, the files and the file systems" {
	io_log MPI-IO:-1:/scratch/a:BYTES_WRITTEN=$((8 * MIB)):COLL_WRITES=4:WRITE_BIN5=4:WRITE_TIME=60:SLOWEST_RANK_TIME=16 \
		POSIX:-1:/scratch/a:BYTES_WRITTEN=$((8 * MIB)):WRITES=8:WRITE_BIN4=8:WRITE_TIME=30:SLOWEST_RANK_TIME=8 \
		LUSTRE:0:/scratch/a:STRIPES=2 STDIO:1:/home/b:BYTES_READ=$MIB:READS=3:READ_TIME=3.5:META_TIME=0.5 |
		quietly io-summary | diff -u - <(
		cat <<-EOF
			job       48152 of user 1000, 4 ranks, started 2026-01-01 00:00:00 UTC
			command   ./solver --steps 400
			I/O time  about 20.000 s on the slowest rank, 20.0% of the run time of 100.000 s
			storage   1.0 MiB read and 8.0 MiB written, through POSIX, STDIO

			layer   files     read  written  reads  writes  read (s)  write (s)  meta (s)  slowest (s)  MiB/s
			MPI-IO      1      0 B  8.0 MiB      0       4     0.000     60.000     0.000       16.000   0.50
			POSIX       1      0 B  8.0 MiB      0       8     0.000     30.000     0.000        8.000   1.00
			STDIO       1  1.0 MiB      0 B      3       0     3.500      0.000     0.500        4.000   0.25

			size up to     100 B  1 KiB  10 KiB  100 KiB  1 MiB  4 MiB  10 MiB  100 MiB  1 GiB  larger
			MPI-IO writes      0      0       0        0      0      4       0        0      0       0
			POSIX writes       0      0       0        0      8      0       0        0      0       0

			slowest (s)     read  written  ranks  stripes  layer  file
			      8.000      0 B  8.0 MiB      4        2  POSIX  /scratch/a
			      4.000  1.0 MiB      0 B      1        -  STDIO  /home/b

			all ranks (s)     read  written  type    file system
			       30.000      0 B  8.0 MiB  lustre  /scratch
			        4.000  1.0 MiB      0 B  nfs     /home

			No findings: none of the usual causes of slow I/O shows in this log.
		EOF
	)
}

@test "one rank that moves a shared file's bytes is found, in a shared record or in each rank's" {
	shared=POSIX:-1:/a:BYTES_READ=$((100 * MIB)):READ_TIME=12:SLOWEST_RANK=2:SLOWEST_RANK_TIME=10
	findings "$shared:SLOWEST_RANK_BYTES=$((80 * MIB))" | is 'one_rank|8|/a'
	no_findings "$shared:SLOWEST_RANK_BYTES=$((79 * MIB))"
	io_log POSIX:0:/a:READ_TIME=1 POSIX:3:/a:BYTES_READ=$((100 * MIB)):READ_TIME=10 | io-summary |
		grep "rank 3 moves 100.0% of the file's 100.0 MiB, which 2 ranks have open"
	no_findings POSIX:3:/a:BYTES_READ=$((100 * MIB)):READ_TIME=10
}

@test "a large shared file on one stripe is found" {
	large=BYTES_WRITTEN=$((256 * MIB)):WRITE_TIME=40
	findings "POSIX:-1:/a:$large:SLOWEST_RANK_TIME=11" LUSTRE:0:/a:STRIPES=1 | is 'one_stripe|11|/a'
	no_findings "POSIX:-1:/a:$large:SLOWEST_RANK_TIME=11" LUSTRE:0:/a:STRIPES=2
	no_findings "POSIX:0:/a:$large" LUSTRE:0:/a:STRIPES=1
}

@test "small, unaligned and random operations are found, the costliest first" {
	calls=POSIX:0:/a:READS=2001:READ_TIME=20.01
	findings $calls:READ_BIN3=1200:READ_BIN4=801:FILE_NOT_ALIGNED=1500:SEQ_READS=1000 |
		is 'unaligned|15|/a' 'small|12|/a' 'random|10|/a'
	no_findings $calls:READ_BIN3=1000:READ_BIN4=1001:FILE_NOT_ALIGNED=1000:SEQ_READS=1001
	no_findings POSIX:0:/a:READS=999:READ_TIME=20:READ_BIN0=999:FILE_NOT_ALIGNED=999
}

@test "appending is not random, though Darshan takes each open to be at offset 0" {
	writes=POSIX:0:/a:WRITES=3000:WRITE_BIN4=3000:WRITE_TIME=30
	no_findings $writes:OPENS=3000
	findings $writes:OPENS=1000 | is 'random|20|/a'
}

@test "reading a file to its end is neither small nor unaligned" {
	# 2000 times: open, read 1 MiB, read the last 1000 bytes, and read nothing.
	whole=POSIX:0:/a:READ_TIME=30:OPENS=2000:READS=6000:SEQ_READS=4000:FILE_NOT_ALIGNED=2000
	whole+=:READ_BIN0=2000:READ_BIN1=2000:READ_BIN4=2000:BYTES_READ=$((2000 * (MIB + 1000)))
	no_findings $whole:MAX_BYTE_READ=$((MIB + 999))
	findings $whole:MAX_BYTE_READ=$((9000 * MIB)) | is 'small|20|/a'
	# 10 times in pieces of 50 bytes: all but the last piece and the empty read count.
	io_log POSIX:0:/a:READ_TIME=30:OPENS=10:READS=2010:SEQ_READS=2000:READ_BIN0=2010:BYTES_READ=100000:MAX_BYTE_READ=9999 |
		io-summary | grep '1990 of 2000 reads and writes'
}

@test "real programs that append, read whole files and shuffle" {
	needs_corpus
	for name in append whole-files; do
		io-summary "$CORPUS/faults/$name.darshan" | grep '^No findings'
	done
	darshan2tsv --findings <"$CORPUS/faults/shuffle.darshan" | cut -f 1 | is finding small random
}

@test "a rank's files add up, and those of different ranks do not" {
	findings POSIX:0:/a:META_TIME=3 POSIX:0:/b:META_TIME=4 POSIX:1:/c:META_TIME=5 | is 'metadata|7|/c'
	# Each rank spends 4 s on each file, whichever was the slowest.
	findings POSIX:-1:/{a:SLOWEST_RANK=0,b:SLOWEST_RANK=1}:META_TIME=16:SLOWEST_RANK_TIME=4 | is 'metadata|8|/a'
}

@test "metadata costs no more than the slowest rank had left after moving its bytes" {
	file=POSIX:-1:/a:BYTES_READ=1000:READ_TIME=10:META_TIME=10:SLOWEST_RANK_TIME=12
	findings $file:SLOWEST_RANK_BYTES=250 | is 'metadata|6|/a'
	findings $file:SLOWEST_RANK_BYTES=900 | is 'metadata|3|/a'
}

@test "independent MPI-IO is found on a shared file only" {
	findings MPI-IO:-1:/a:INDEP_WRITES=180:COLL_WRITES=20:WRITE_TIME=30:SLOWEST_RANK_TIME=10 | is 'independent|9|/a'
	no_findings MPI-IO:-1:/a:INDEP_WRITES=150:COLL_WRITES=50:WRITE_TIME=30:SLOWEST_RANK_TIME=10
	no_findings MPI-IO:0:/a:INDEP_WRITES=180:WRITE_TIME=30
}

@test "bulk data through STDIO is found" {
	findings STDIO:0:/{a,b}:BYTES_READ=$((32 * MIB)):READ_TIME=5 | is 'stdio|10|/a'
	no_findings STDIO:0:/a:BYTES_READ=$((32 * MIB)):READ_TIME=5
}

@test "POSIX bytes far beyond those of MPI-IO are found, unless MPI-IO is partial" {
	layers=("MPI-IO:0:/a:BYTES_WRITTEN=$((100 * MIB))" "POSIX:0:/a:BYTES_WRITTEN=$((400 * MIB)):WRITE_TIME=8")
	findings "${layers[@]}" | is 'excess|6|/a'
	no_findings --partial MPI-IO "${layers[@]}"
}

@test "frequent flushes are found" {
	findings STDIO:0:/a:FLUSHES=100:BYTES_WRITTEN=5000:WRITE_TIME=9:META_TIME=1 | is 'flushes|9|/a'
	findings POSIX:0:/a:FSYNCS=50:FDSYNCS=50:BYTES_WRITTEN=5000:WRITE_TIME=9 | is 'flushes|9|/a'
	no_findings POSIX:0:/a:FSYNCS=100:BYTES_WRITTEN=$((100 * MIB)):WRITE_TIME=9
}

@test "a finding that costs next to nothing is left out" {
	no_findings POSIX:0:/a:READ_TIME=60 POSIX:0:/b:META_TIME=1
}

@test "negligible I/O is called so, but not in a partial log" {
	io_log POSIX:0:/a:META_TIME=1.9 | io-summary | tail -n 1 | grep '^I/O is a negligible part'
	findings POSIX:0:/a:META_TIME=2 | is 'metadata|2|/a'
	io_log --partial POSIX POSIX:0:/a:META_TIME=1.9 | warns partial io-summary >screen
	grep -E '^(note|I/O is|1\.)' screen |
		is 'note      the log is partial, so the figures are too low for POSIX' '1. Time is lost in metadata: 1.900 s at stake'
}

@test "the screen says when it rests on doubtful times" {
	io_log STDIO:0:/a:READ_TIME=-5 | io-summary | grep '^note  *impossible values .* STDIO$'
	io_log STDIO:0:/a:READ_TIME=101 | io-summary | grep '^note  *the I/O time exceeds the run time'
}

@test "--thresholds replaces those that it names, and refuses a wrong one" {
	limits() { rows 'name|value' "$@" >limits && io-summary --thresholds limits "$JOB"; }
	limits 'one_rank_bytes|3GiB' 'least_operations|160001' | grep -o '^[0-9]\. [A-Za-z ]*' |
		is '1. A large shared file lies on one stripe'
	fails 1 "limits:2: 'smal_size' is no threshold" limits 'smal_size|1'
	fails 1 'needs a share from 0 to 1' limits 'small_share|50'
	fails 1 'given twice' limits 'small_size|1' 'small_size|2'
}

@test "--tsv has the figures, from a file or a pipe, and warns once" {
	io-summary --tsv "$JOB" >figures
	grep -E $'^(module|POSIX\tbytes)' figures |
		is 'module|metric|value|unit' "POSIX|bytes_read|$((512 * MIB))|bytes" "POSIX|bytes_written|$((2048 * MIB + 160000 * 48))|bytes"
	gzip <"$JOB" | io-summary --tsv | diff - figures
	io_log --partial STDIO | io-summary --tsv 2>&1 >/dev/null | wc -l | is 1
}

# moved NAME ARGUMENT...: the cells of that map of the page in which bytes moved.
moved() {
	rm -rf page
	io_log "${@:2}" | darshan2tsv --page-tables page
	sed 1d "page/$1-map.tsv" | grep -v $'\t$'
}

@test "the page's maps have each byte at its rank and time, and none of an upper layer" {
	maps=(POSIX:0:/a HEATMAP:2:POSIX:BINS=3:WRITE=50:WRITE_BIN=2:READ=7:READ_BIN=0
		HEATMAP:2:STDIO:BINS=3:WRITE=10:WRITE_BIN=2 HEATMAP:1:MPIIO:BINS=3:WRITE=50:WRITE_BIN=2)
	moved write "${maps[@]}" | is '2|0.2 to 0.3|600'
	moved read "${maps[@]}" | is '2|0 to 0.1|70'
	wc -l <page/read-map.tsv | is $((1 + 4 * 3))
	is 'time|read|write' {0,0.1}'|70|0' {0.1,0.2}'|0|0' {0.2,0.3}'|0|600' <page/rates.tsv
	fails 1 'page: cannot make the folder' darshan2tsv --page-tables page "$JOB"
}

@test "the page names the ranks that wrote, but not those that only print a line" {
	moved write --ranks 9 POSIX:0:/a HEATMAP:{7,2,3}:POSIX:BINS=1:WRITE=333:WRITE_BIN=0 HEATMAP:0:STDIO:BINS=1:WRITE=1:WRITE_BIN=0
	grep -E '^(writers|readers)' page/notes.tsv | is "writers: 3 of 9 ranks, with 99.9% of the map's bytes: 2-3, 7"
}

@test "a map of many ranks and bins is merged into 64 rows and at most 128 columns" {
	moved write --ranks 1000000 POSIX:0:/a HEATMAP:0:POSIX:BINS=200:WRITE=8:WRITE_BIN=2 \
		HEATMAP:{999998,999999}:POSIX:BINS=200:WRITE=30:WRITE_BIN=199 | is '0-15624|0.3|40' '984375-999999|19.9|300'
	wc -l <page/write-map.tsv | is $((1 + 64 * 100))
	[[ ! -e page/read-map.tsv ]]
}

@test "without a heat map, a trace gives the map, and without either a note says so" {
	# The columns double from 0.1 ms to 0.8 ms, and the write lasts for two of them.
	moved write POSIX:0:/a DXT_POSIX:3:/a:WRITE=16:START_TIME=0.08:END_TIME=0.0816 | is '3|0.0804|10000' '3|0.0812|10000'
	io_log POSIX:0:/a | darshan2tsv --page-tables bare
	grep 'does not tell when' bare/notes.tsv
}

@test "-o writes a page with a block for each finding, five plots and the tables" {
	needs_command gnuplot
	quietly io-summary -n 1 -o page.html "$JOB" | wc -c | is 0
	grep -o '<img' page.html | wc -l | is 5
	grep -c '>[1-3]\. .* s at stake<' page.html | is 3
	grep -c '<td[^>]*>/scratch/run/' page.html | is 1
}

@test "every warning is on the page too, and on the terminal once" {
	needs_command gnuplot
	io_log --version 3.20 --partial STDIO POSIX:0:/a:READ_TIME=-5 | io-summary -o page.html 2>messages
	wc -l <messages | is 4
	for words in 'Darshan 3.2.0 wrote' 'STDIO module is partial' 'which is impossible' 'sums leave out 1'; do
		grep -c "$words" page.html | is 1
	done
}

@test "a page keeps paths as text, and does without what the log lacks" {
	needs_command gnuplot
	io_log 'STDIO:0:/<script>x:META_TIME=9' | quietly io-summary -o page.html
	grep -c '&lt;script&gt;x' page.html | is 2
	io_log LUSTRE:0:/a:STRIPES=1 | quietly io-summary -o page.html
	grep 'no records of reads or writes' page.html
}

@test "a bad log gives one message, and leaves the old page" {
	echo old >page.html
	head -c 2000 "$JOB" | fails 1 'cut short' io-summary -o page.html
	wc -l <.stderr | is 1
	is old <page.html
	fails 2 'give one log' io-summary a b
	fails 2 'only one of' io-summary --tsv -o page.html "$JOB"
}
