#!/usr/bin/env bats
load ../helpers
load ../darshan

# The solver of test/tools/darshan_io_log.py.
JOB=$EXAMPLES/io/job.darshan

# spoil FILE OFFSET: inverts that byte.
spoil() {
	python -c 'import sys
data = bytearray(sys.stdin.buffer.read())
data[int(sys.argv[1])] ^= 255
sys.stdout.buffer.write(data)' "$2" <"$1"
}

# region SLOT: an offset inside that region of the solver's log. The names are slot -1.
region() {
	echo $(($(od -An -tu8 --endian=little -j $((48 + 16 * $1)) -N 8 "$JOB") + 4))
}

@test "a counter has its keys and its unit, and one that was not recorded is missing" {
	io_log POSIX:-1:/scratch/a:BYTES_READ=9007199254740993:MMAPS=-1:READ_TIME=0.1 |
		quietly darshan2tsv -m 'MMAPS|BYTES_READ|F_READ_TIME' |
		is 'module|rank|record|path|mount|fs|metric|value|unit' \
			'POSIX|-1|1|/scratch/a|/scratch|lustre|POSIX_MMAPS||calls' \
			'POSIX|-1|1|/scratch/a|/scratch|lustre|POSIX_BYTES_READ|9007199254740993|bytes' \
			'POSIX|-1|1|/scratch/a|/scratch|lustre|POSIX_F_READ_TIME|0.1|s'
}

@test "the mount is the longest that starts the path, and the first of equal ones" {
	io_log STDIO:0:/tmp/a STDIO:0:/homework 'STDIO:0:<STDOUT>' | darshan2tsv -m _OPENS | cut -f 4-6 |
		is 'path|mount|fs' '/tmp/a|/|ext4' '/homework|/home|nfs' '<STDOUT>|UNKNOWN|UNKNOWN'
}

@test "a path of any bytes stays text" {
	io_log $'STDIO:0:/a\tb\n\\\xe9\033[2J:BYTES_READ=1' >odd
	darshan2tsv -m _OPENS <odd | cut -f 4 | is path $'/a\\tb\\n\\\\\xe9\033[2J'
	darshan2tsv --summary odd | grep -acF $'/a\\tb\\n\\\\\xe9?[2J' | is 1
}

@test "--module takes names in any case, and inflates no other region" {
	spoil "$JOB" "$(region 1)" >damaged
	fails 1 'POSIX region is damaged' darshan2tsv damaged
	quietly darshan2tsv --module stdio --module MPIIO,HDF5 <damaged | cut -f 1 | uniq | is module MPI-IO STDIO
	warns 'no records of the modules asked for; the log has the modules POSIX,MPI-IO' darshan2tsv --module DFS "$JOB"
	fails 2 "'POSIXX' is none of" darshan2tsv --module POSIXX "$JOB"
	fails 2 'read by apmpi2tsv' darshan2tsv --module APMPI "$JOB"
	fails 2 '--dxt has' darshan2tsv --module DXT_POSIX "$JOB"
}

@test "--wide has the long table's cells" {
	for module in POSIX LUSTRE HEATMAP; do
		darshan2tsv --module $module --wide <"$JOB" | tsvmelt -k module,rank,record,path,mount,fs | sort >wide
		darshan2tsv --module $module <"$JOB" | cut -f 1-8 | grep -v $'\t$' | sort | diff - wide
	done
	fails 2 'needs one module' darshan2tsv --wide "$JOB"
}

@test "--job counts each byte once, and names the partial modules" {
	io_log --partial MPI-IO MPI-IO:-1:/a:BYTES_WRITTEN=100:SLOWEST_RANK_TIME=8 \
		POSIX:-1:/a:BYTES_WRITTEN=100:WRITES=2:OPENS=4:WRITE_TIME=9:SLOWEST_RANK_TIME=3 \
		STDIO:1:/b:BYTES_WRITTEN=20:BYTES_READ=5:READS=1:READ_TIME=0.25:META_TIME=0.5 |
		warns 'MPI-IO module is partial.*too low' darshan2tsv --job | sed 1d |
		is '3.41|48152|1000|1767225600|1767225700|100|4|./solver --steps 400|POSIX,MPI-IO,STDIO|MPI-IO|5|120|1|2|4|0.25|9|0.5|8.75|0'
}

@test "a log of whole seconds counts both its first and its last" {
	io_log --version 3.21 STDIO:0:/a | darshan2tsv --job | cut -f 4-6 | sed 1d | is '1767225600|1767225699|100'
}

@test "without POSIX, the layer above gives the job's bytes" {
	io_log MPI-IO:0:/a:BYTES_READ=7:INDEP_READS=2:COLL_READS=1 | darshan2tsv --job |
		tsvcalc --keep bytes_read,reads | is 'bytes_read|reads' '7|3'
}

@test "the bandwidth is the bytes over the slowest rank's own time plus each shared file's" {
	io_log POSIX:0:/a:BYTES_READ=$((30 << 20)):READ_TIME=1 POSIX:0:/b:META_TIME=2 POSIX:1:/a:WRITE_TIME=2.5 \
		POSIX:-1:/c:BYTES_WRITTEN=$((50 << 20)):WRITE_TIME=12:SLOWEST_RANK_TIME=4 POSIX:-1:/d:SLOWEST_RANK_TIME=1 |
		darshan2tsv --totals --module POSIX -m '^agg|files' | sed 1d |
		is 'POSIX|files|4|' 'POSIX|agg_time_by_slowest|8|s' 'POSIX|agg_perf_by_slowest|10|MiB/s'
}

@test "--by-file adds up the ranks of each file, the costliest first" {
	io_log POSIX:0:/a:BYTES_READ=1:READ_TIME=1 POSIX:2:/a:BYTES_READ=2:READ_TIME=3 LUSTRE:0:/b:STRIPES=5 \
		POSIX:-1:/b:SLOWEST_RANK=3:SLOWEST_RANK_TIME=4 MPI-IO:1:/a:META_TIME=2 | darshan2tsv --by-file --module all |
		tsvcalc --keep module,path,storage,ranks,stripes,bytes_read,slowest_rank,slowest_time | sed 1d |
		is 'POSIX|/b|1|4|5|0|3|4' 'POSIX|/a|1|2||3|2|3' 'MPI-IO|/a|0|1||0|1|2'
}

@test "each table counts a byte once, at the layer that reaches the storage" {
	total() { darshan2tsv "${@:2}" <"$JOB" | tsvagg -a "sum:$1" | sed 1d; }
	checkpoint=$((2 << 30)) probes=$((160000 * 48)) text=32000
	total bytes_written --by-file | is $((checkpoint + probes + text))
	total bytes_written --by-file --module all | is $((2 * checkpoint + probes + text))
	total value --totals -m '^bytes_written' | is $((checkpoint + probes + text))
	total bytes_written --heatmap | is $((checkpoint + probes)) # the log has none of STDIO
	total length --dxt | is $((checkpoint + (512 << 20)))
	darshan2tsv --by-file --module MPI-IO <"$JOB" | cut -f 1,6 | is 'module|storage' 'MPI-IO|0'
	io_log MPI-IO:0:/a STDIO:0:/b | darshan2tsv --by-file | cut -f 1,6 | is 'module|storage' 'MPI-IO|1' 'STDIO|1'
}

@test "a pattern that names no layer picks a counter at the storage only" {
	metrics() { darshan2tsv "$@" <"$JOB" | tsvagg -g metric -a rows | cut -f 1 | sed 1d; }
	warns 'leaves out the counters of MPI-IO' metrics -m BYTES_WRITTEN | is POSIX_BYTES_WRITTEN STDIO_BYTES_WRITTEN
	quietly metrics -m '(POSIX|MPIIO)_BYTES_WRITTEN' -m COLL_WRITES |
		is POSIX_BYTES_WRITTEN MPIIO_COLL_WRITES MPIIO_BYTES_WRITTEN
	quietly metrics -m BYTES_WRITTEN --module all | is POSIX_BYTES_WRITTEN MPIIO_BYTES_WRITTEN STDIO_BYTES_WRITTEN
}

@test "--heatmap has each layer's bytes, in bins with decimal edges" {
	darshan2tsv --heatmap --module MPI-IO <"$JOB" | tsvagg -g module -a sum:bytes_read,sum:bytes_written,distinct:rank |
		sed 1d | is "MPI-IO|0|$((2 << 30))|8"
	darshan2tsv --heatmap <"$JOB" | tsvcalc -w module=POSIX -w rank=7 -w bin=2 --keep start,end | sed 1d | is '3.2|4.8'
	io_log STDIO:0:/a | warns 'no heat map' darshan2tsv --heatmap
}

@test "--dxt has a row for each operation, and goes on to a trace" {
	darshan2tsv --dxt --module all <"$JOB" >operations
	tsvcalc -w rank=5 -w 'segment<2' --keep module,host,op,segment,offset,length,start,end operations | sed 1d |
		is "DXT_POSIX|n002|read|0|$((320 << 20))|$((64 << 20))|1|2.625" \
			"DXT_MPIIO|n002|write|0|$((320 << 20))|$((64 << 20))|30|46.5" \
			"DXT_MPIIO|n002|write|1|$((832 << 20))|$((64 << 20))|78|94.5"
	darshan2tsv --dxt --module MPI-IO <"$JOB" | cut -f 1 | uniq | is module DXT_MPIIO
	quietly tsv2trace operations | grep -c '"ph":"X"' | is 72
}

@test "an impossible value is passed on with a warning" {
	io_log POSIX:1:/a:WRITE_TIME=-3:READS=-7:SEEKS=$((1 << 60)):READ_TIME=2e9:META_TIME=nan >bad
	warns "POSIX_READS of rank 1 on '/a' is -7, which is impossible" darshan2tsv -m '_READS$' bad | grep -c -- -7 | is 1
	warns 'in all, 5 values are impossible' darshan2tsv bad >/dev/null
	quietly darshan2tsv -m BYTES bad >/dev/null
}

@test "sums and the job's I/O time leave an impossible value out, and say so" {
	io_log POSIX:0:/a:WRITE_TIME=-3:READ_TIME=5:BYTES_READ=-9 POSIX:0:/b:BYTES_READ=4 |
		warns 'leave out 2 impossible values' darshan2tsv --totals -m 'io_time|^bytes_read|write_time|agg_time|imposs' |
		cut -f 2,3 | sed 1d | is 'io_time|5' 'bytes_read|4' 'write_time|0' 'agg_time_by_slowest|2' 'impossible_values|2'
}

@test "sums that outgrow 63 bits are an error" {
	io_log POSIX:0:/{1..9}:BYTES_READ=$(((1 << 60) - 1)) | fails 1 'more than 2\^63' darshan2tsv --job
}

@test "an unknown module or version is named, and the others are read" {
	io_log FUTURE:0:/a STDIO:0:/a | warns 'slot 18 is unknown' darshan2tsv | cut -f 1 | uniq | is module STDIO
	io_log --claim POSIX=5 POSIX:0:/a STDIO:0:/a >newer
	warns "POSIX module's version 5 is unknown" darshan2tsv <newer | cut -f 1 | uniq | is module STDIO
}

@test "sums that would lack the bytes of an unknown version are an error" {
	io_log --claim POSIX=5 POSIX:0:/a STDIO:0:/a | fails 1 'would lack the bytes of POSIX' darshan2tsv --job
	io_log --claim MPI-IO=9 MPI-IO:0:/a POSIX:0:/a:BYTES_READ=3 | warns 'version 9 is unknown' darshan2tsv --job |
		tsvcalc --keep bytes_read | is bytes_read 3
}

@test "a header with a stretch of zeros is damaged, and no job without I/O" {
	zero() { head -c "$2" "$1" && head -c "$3" /dev/zero && tail -c +$(($2 + $3 + 1)) "$1"; }
	io_log --compression none >raw
	# All extents; the names' too; those and the versions; POSIX's length; its version.
	for stretch in '61 512' '17 512' '48 1280' '72 8' '1076 4'; do
		# shellcheck disable=SC2086
		zero "$JOB" $stretch | fails 1 'header is damaged' darshan2tsv --job
	done
	zero raw 61 512 | fails 1 'header is damaged' darshan2tsv --summary
	zero "$JOB" 61 512 | fails 1 'header is damaged' apmpi2tsv --job
}

@test "records of another size than their version's are an error" {
	io_log --claim POSIX=3 POSIX:0:/a | fails 1 'POSIX region is damaged' darshan2tsv
}

@test "the regions of an mmap file may lie in any order" {
	io_log --compression none --backwards | quietly darshan2tsv | sort | diff - <(darshan2tsv <"$JOB" | sort)
}

@test "damaged names cost the paths, and not the counters" {
	spoil "$JOB" "$(region -1)" >damaged
	fails 1 'name region is damaged' darshan2tsv <damaged
	cut -f 1-3,7- .stdout | diff - <(darshan2tsv <"$JOB" | cut -f 1-3,7-)
}

@test "rows wait for their checksum, and a region without one is damaged" {
	io_log --files 100 >whole
	spoil whole $(($(wc -c <whole) - 1)) | fails 1 'POSIX region is damaged' darshan2tsv -m BYTES_WRITTEN
	sed 1d .stdout | wc -l | is 0
	python -c 'import struct, sys
data = bytearray(sys.stdin.buffer.read())
struct.pack_into("<Q", data, 72, struct.unpack_from("<Q", data, 72)[0] - 4) # the length of POSIX
sys.stdout.buffer.write(data)' <whole | fails 1 'POSIX region is damaged' darshan2tsv
}

@test "--allow-truncated keeps the modules before a cut" {
	head -c "$(region 9)" "$JOB" >short
	fails 1 'cut short inside its STDIO region' darshan2tsv short
	warns 'cut short' darshan2tsv --allow-truncated <short | cut -f 1 | uniq | is module POSIX MPI-IO LUSTRE
}

@test "folders and tar archives are searched for *.darshan" {
	mkdir -p logs/{1,2}
	cp "$JOB" logs/1/a.darshan && gzip <"$JOB" >logs/2/b.darshan.gz && echo no >logs/README
	quietly darshan2tsv --job logs >expected
	cut -f 1,3 expected | is 'file|job_id' 'logs/1/a.darshan|48152' 'logs/2/b.darshan.gz|48152'
	tar -czf logs.tgz logs/1 logs/README logs/2
	quietly darshan2tsv --job logs.tgz | diff - expected
	quietly darshan2tsv --dxt <logs.tgz | diff - <(darshan2tsv --dxt logs)
	fails 1 'this is a tar archive' darshan2tsv --summary logs.tgz
}

@test "other input is named for what it is" {
	log --text | fails 1 'text of darshan-parser' darshan2tsv
	cat "$JOB" "$JOB" | fails 1 'a second log follows' darshan2tsv
	echo words | fails 1 'not a Darshan log' darshan2tsv
}

@test "options that do not go together are wrong usage" {
	fails 2 'only one of --job and --dxt' darshan2tsv --dxt --job "$JOB"
	fails 2 'takes no --match' darshan2tsv --job -m x "$JOB"
	fails 2 'takes no --module' darshan2tsv --job --module POSIX "$JOB"
	fails 2 '--head needs --summary' darshan2tsv --by-file --head 1 "$JOB"
	fails 2 '--thresholds needs' darshan2tsv --thresholds x "$JOB"
}
