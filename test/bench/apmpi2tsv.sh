#!/usr/bin/env bash
# apmpi2tsv beside zlib alone. RANKS sets the size of the job.
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"

ranks=${RANKS:-100000}
streams=ranks$ranks.darshan converted=ranks$ranks-converted.darshan
input "$streams" python3 -B "$ROOT/test/tools/darshan_log.py" --ranks "$ranks"
input "$converted" python3 -B "$ROOT/test/tools/darshan_log.py" --ranks "$ranks" --one-stream
input "$streams.gz" gzip -c "$streams"

agree <(apmpi2tsv <"$streams" | tsvagg -a distinct:rank | tail -n 1) <(echo $(($(inflate_darshan <"$streams") / 5232))) # bytes a rank
cmp <(apmpi2tsv <"$streams") <(apmpi2tsv <"$converted")

ours "apmpi2tsv, $ranks ranks, a stream for each as the runtime writes them" "apmpi2tsv <$streams >/dev/null"
peer zlib "inflate_darshan <$streams >/dev/null"
ours "apmpi2tsv, the same from a pipe" "cat $streams | apmpi2tsv >/dev/null"
peer zlib "cat $streams | inflate_darshan >/dev/null"
ours "apmpi2tsv, the same gzipped" "apmpi2tsv <$streams.gz >/dev/null"
peer zlib "inflate_darshan <$streams.gz >/dev/null"
ours "apmpi2tsv, one stream as darshan-convert writes it" "apmpi2tsv <$converted >/dev/null"
peer zlib "inflate_darshan <$converted >/dev/null"
ours "apmpi2tsv --sparse" "apmpi2tsv --sparse <$streams >/dev/null"
peer zlib "inflate_darshan <$streams >/dev/null"
ours "apmpi2tsv --all" "apmpi2tsv --all <$streams >/dev/null"
peer zlib "inflate_darshan <$streams >/dev/null"
