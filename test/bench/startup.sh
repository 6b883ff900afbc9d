#!/usr/bin/env bash
# Each filter's whole run on a small example, with no shell around it: the aim is under 2 ms.
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"

rm -rf startup
cp -r "$ROOT/share/examples" startup
cd startup
gem5stats2tsv -m 'simFreq|ipc' <gem5/stats.txt >timeline.tsv
gzip -k tables/sweep.tsv

read -r _ floor _ < <(measure 200 cat tables/sweep.tsv)
awk -v wall="$floor" 'BEGIN { printf "\nA start, and a small input\n  %-14s wall %5.2f ms\n", "cat", 1000 * wall }'
while read -ra command; do
	measure 200 "${command[@]}" 2>errors </dev/null | awk -v name="${command[0]}" -v floor="$floor" '
		{ printf "  %-14s wall %5.2f ms   ours/cat: %.2f\n", name, 1000 * $2, $2 / floor }' || { cat errors >&2 && exit 1; }
done <<'COMMANDS'
apmpi2tsv darshan/job.darshan
darshan2tsv io/job.darshan
gem5config2tsv study/runs/fft/small/config.ini
json2tsv --records results json/hyperfine.json
likwid2tsv likwid/regions.txt
log2tsv -e in.(?<seconds>\S+).s$ logs/solver.log
sacct2tsv logs/sacct.txt
gem5stats2tsv -m ipc gem5/stats.txt
gem5tasks2tsv gem5/system.tasks.txt
logpyle2tsv logpyle/nozzle-rank0.sqlite
omnitrace2tsv --sockets 0-63:64-127 omnitrace/perfetto-trace.proto
pat2tsv craypat/report.txt
perfstat2tsv perf/stat.txt
rapl2tsv --sysfs perf/sys true
yaml2tsv logpyle/history.yaml
tsvagg -g bench -a sum:insts tables/sweep.tsv
tsvagg -g bench -a sum:insts tables/sweep.tsv.gz
tsvsort -k l2:size tables/sweep.tsv
tsv2md tables/sweep.tsv
tsvcalc ipc=insts/cycles tables/sweep.tsv
tsvdiff -k bench tables/before.tsv tables/after.tsv
tsvenergy omnitrace/job.tsv
tsvjoin -k l2 tables/caches.tsv tables/sweep.tsv
tsvmelt -k bench,l2 tables/sweep.tsv
tsvsets -g config craypat/counters.tsv
tsv2apc timeline.tsv
tsv2csv tables/sweep.tsv
tsv2trace timeline.tsv
tsv2yaml tables/sweep.tsv
tsvplot -x date -y value --by metric --script tables/history.tsv
COMMANDS
