#!/usr/bin/env bash
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"
# shellcheck source=test/gpu.bash
source "$ROOT/test/gpu.bash"
LAUNCHES=${LAUNCHES:-10000000}
RUNS=${RUNS:-3}

# 200 kernels, in no order, with names as long as those of templates are.
NAME="'void solver::sweep_' || k || '<(int)128, const double *, solver::Stencil<double, (int)7>>(T2, T3, int)'"

# make_export LAUNCHES FOLDER
make_export() {
	nsys_export "$2/report.sqlite"
	sqlite3 "$2/report.sqlite" "PRAGMA journal_mode = OFF; DELETE FROM CUPTI_ACTIVITY_KIND_KERNEL;
		WITH RECURSIVE n(k) AS (SELECT 100 UNION ALL SELECT k + 1 FROM n WHERE k < 299)
		INSERT INTO StringIds SELECT k, $NAME FROM n;
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $1)
		INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL SELECT i * 50021, i * 50021 + 1000 + i * 7919 % 40009, i % 4, 7 + i % 3,
			(4000 + i % 4) << 24, 100 + i * i % 100003 % 200, 2, 1 + i % 4096, 16, 1, 128, 2, 1 FROM n" >/dev/null
}

# The same columns, but for the shorter names and the seconds, which stay nanoseconds.
SELECT="SELECT 1, globalPid >> 24 & 16777215, deviceId, streamId, 'kernel', value, start, end - start, 1, NULL,
	gridX || 'x' || gridY || 'x' || gridZ, blockX || 'x' || blockY || 'x' || blockZ
	FROM CUPTI_ACTIVITY_KIND_KERNEL JOIN StringIds ON id = demangledName"

kernel_trace() {
	sqlite3 -csv -header "$1" "SELECT 'KERNEL_DISPATCH' AS Kind, 'Agent ' || deviceId AS Agent_Id, streamId AS Queue_Id,
		k.rowid AS Dispatch_Id, value AS Kernel_Name, start + 7200050000000000 AS Start_Timestamp,
		end + 7200050000000000 AS End_Timestamp, blockX AS Workgroup_Size_X, blockY AS Workgroup_Size_Y,
		blockZ AS Workgroup_Size_Z, gridX * blockX AS Grid_Size_X, gridY * blockY AS Grid_Size_Y, gridZ AS Grid_Size_Z
		FROM CUPTI_ACTIVITY_KIND_KERNEL k JOIN StringIds ON id = demangledName"
}

details_page() {
	awk -v launches="$1" 'BEGIN {
		split("Duration|us,SM Frequency|Ghz,Memory Throughput|Gbyte/s,Elapsed Cycles|cycle,Occupancy|%", metrics, ",")
		print "\"ID\",\"Process ID\",\"Kernel Name\",\"Block Size\",\"Grid Size\",\"Section Name\",\"Metric Name\",\"Metric Unit\",\"Metric Value\""
		for (i = 0; i < launches; i++)
			for (m = 0; m < 50; m++) {
				split(metrics[m % 5 + 1], metric, "|")
				printf "\"%d\",\"7\",\"void sweep_%d<double, 7>(const T1 *, T1 *, int)\",\"(128, 2, 1)\",\"(512, 64, 1)\",\"Section %d\",\"%s\",\"%s\",\"%.2f\"\n",
					i, i * i % 199, m / 5, metric[1], metric[2], 1000 * rand()
			}
	}'
}

has sqlite3 || exit 0
big=nsys$LAUNCHES small=nsys$((LAUNCHES / 10))
input_folder "$big" make_export "$LAUNCHES"
input_folder "$small" make_export $((LAUNCHES / 10))
if perfpipe --features | grep -q '^sqlite.yes'; then
	agree <(nsys2tsv --kind kernel --full-names <"$small/report.sqlite" | sed 1d) \
		<(sqlite3 -tabs "$small/report.sqlite" "${SELECT/start, end - start/start \/ 1e9, (end - start) \/ 1e9}")
	ours "nsys2tsv: $((LAUNCHES / 10)) launches from SQLite" "nsys2tsv --kind kernel $small/report.sqlite"
	ours "nsys2tsv: $LAUNCHES launches from SQLite" "nsys2tsv --kind kernel $big/report.sqlite"
	peer sqlite3 "sqlite3 -tabs $big/report.sqlite \"$SELECT\""
fi

has mlr || exit 0
input "$small.csv" kernel_trace "$small/report.sqlite"
ours "rocprof2tsv: $((LAUNCHES / 10)) launches from CSV" "rocprof2tsv $small.csv"
peer mlr "mlr --icsv --otsv cut -x -f Kind,Dispatch_Id $small.csv"

input "ncu$LAUNCHES.csv" details_page $((LAUNCHES / 500))
ours "ncu2tsv: $((LAUNCHES / 10)) metrics from CSV" "ncu2tsv ncu$LAUNCHES.csv"
peer mlr "mlr --icsv --otsv cut -x -f 'Block Size,Grid Size' ncu$LAUNCHES.csv"
