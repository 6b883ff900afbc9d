# shellcheck shell=bash
# log ARGUMENT...: a made-up Darshan log; see test/tools/darshan_log.py.
log() {
	python "$ROOT/test/tools/darshan_log.py" "$@"
}

# io_log ARGUMENT...: one with I/O records; see test/tools/darshan_io_log.py.
io_log() {
	python "$ROOT/test/tools/darshan_io_log.py" "$@"
}

needs_bzip2() {
	! log --compression bzip2 | apmpi2tsv 2>&1 | grep 'no libbz2' || skip 'built without libbz2'
}
