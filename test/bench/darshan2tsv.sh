#!/usr/bin/env bash
# darshan2tsv beside zlib alone. RECORDS sets the size of the large log, and LOGS that of the archive.
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"

# Copies of the example's log, a hundred to a folder.
copy_logs() {
	local day
	for ((day = 0; day < logs / 100; day++)); do
		mkdir "$1/$day"
		tee "$1/$day"/{1..99}.darshan <"$ROOT/share/examples/io/job.darshan" >"$1/$day/0.darshan"
	done
}

records=${RECORDS:-100000} logs=${LOGS:-10000}
large=records$records.darshan site=site$logs
input "$large" python3 -B "$ROOT/test/tools/darshan_io_log.py" --files "$records"
input_folder "$site" copy_logs
input "$site.tar" tar -c "$site"

agree <(darshan2tsv <"$large" | wc -l) <(echo $((86 * records + 1))) # POSIX has 86 counters
agree <(darshan2tsv --job "$site" | wc -l) <(echo $((logs + 1)))

for table in '' '--wide --module POSIX' --job --summary; do
	ours "darshan2tsv${table:+ $table}, $records POSIX records" "darshan2tsv $table <$large >/dev/null"
	peer zlib "inflate_darshan <$large >/dev/null"
done
for source in "$site" "$site.tar"; do
	ours "darshan2tsv --job, $logs small logs in $source, one thread" "darshan2tsv --job -j 1 $source >/dev/null"
	awk -v logs="$logs" -v cpu="$our_cpu" 'BEGIN { printf "  %.0f logs a CPU second\n", logs / cpu }'
done
