#!/usr/bin/env bats
load ../helpers

RANGE=262143328850

# zone FOLDER NAME [MICROJOULES [RANGE]]
zone() {
	local folder=sys/class/powercap/$1
	mkdir -p "$folder"
	echo "$2" >"$folder/name"
	echo "${3:-0}" >"$folder/energy_uj"
	echo "${4-$RANGE}" >"$folder/max_energy_range_uj"
}

# measure FOLDER=MICROJOULES...: reports on a command that sets those meters, pausing at a "pause".
measure() {
	# shellcheck disable=SC2016 # for the inner shell
	energy-report --sysfs sys "${OPTIONS[@]}" -- sh -c 'for step; do
		[ "$step" != pause ] || { sleep 0.3; continue; }
		echo "${step#*=}" >next && mv next "sys/class/powercap/${step%=*}/energy_uj"
	done' sh "$@"
}

# says TITLE FIGURE...: the report on standard input has those lines' first figures.
says() {
	local report
	report=$(cat)
	for (( ; $# > 0; )); do
		grep -qE "^ *$1 +$2( |\$)" <<<"$report" || { echo "no $1 $2 in: $report" && return 1; }
		shift 2
	done
}

cpumask() {
	mkdir -p sys/bus/event_source/devices/power/events sys/devices/system/cpu
	echo "$1" >sys/bus/event_source/devices/power/cpumask
	echo "cpu:type:x86,ven$2fam0019mod0001:feature:,0000" >sys/devices/system/cpu/modalias
}

# Eight ways in which other tools have misread these meters.

@test "misread 1: a wrap gives no negative energy" {
	zone intel-rapl:0 package-0 $((RANGE - 3000000))
	measure pause intel-rapl:0=4000000 | says energy 7.00
}

@test "misread 2: a run longer than the counter's range loses no wrap" {
	zone intel-rapl:0 package-0 0 10000000000
	OPTIONS=(-i 0.02)
	measure intel-rapl:0=8000000000 pause intel-rapl:0=6000000000 pause intel-rapl:0=4000000000 | says energy 24000.00
	zone intel-rapl:0 package-0 0 100000000
	OPTIONS=()
	measure pause intel-rapl:0=5 | says energy unknown
}

@test "misread 3: psys, cores, uncore and the mmio twin are not added" {
	zone intel-rapl:0 package-0 && zone intel-rapl:0:0 core && zone intel-rapl:0:1 uncore
	zone intel-rapl:1 psys && zone intel-rapl-mmio:0 package-0
	measure pause intel-rapl{,-mmio}:0=10000000 intel-rapl:0:0=6000000 intel-rapl:0:1=1000000 intel-rapl:1=15000000 |
		says energy 10.00 cores '6.00 J  60.0%,' GPU 1.00 platform 15.00
}

@test "misread 4: the dies of an AMD socket are one meter" {
	cpumask 0 0002
	zone intel-rapl:0 package-0-die-0 && zone intel-rapl:1 package-0-die-1
	measure pause intel-rapl:{0,1}=68000000 | says energy 68.00
}

@test "misread 5: a drop with no known range subtracts nothing" {
	zone intel-rapl:0 package-0 9000000 ''
	measure pause intel-rapl:0=4000000 | says energy unknown
}

@test "misread 6: DRAM is added" {
	zone intel-rapl:0 package-0 && zone intel-rapl:0:0 dram
	measure pause intel-rapl:0=30000000 intel-rapl:0:0=10000000 |
		says energy 40.00 packages '30.00 J  75.0%' DRAM '10.00 J  25.0%'
}

@test "misread 7: a decimal comma does not shift the fields of perf stat -x" {
	echo '     2.000000000,893,33,Joules,power/energy-pkg/,4000000000,100,00,,' |
		energy-report | says energy 893.33 time 2.000
}

@test "misread 8: an unreadable meter is an error, not 0, and the command does not start" {
	zone intel-rapl:0 package-0
	rm sys/class/powercap/intel-rapl:0/energy_uj
	mkdir sys/class/powercap/intel-rapl:0/energy_uj # which not even root can read
	fails 1 'energy_uj' energy-report --sysfs sys -- touch started
	[[ ! -e started && ! -s .stdout ]]
}

@test "the command keeps its streams, its arguments and its status" {
	zone intel-rapl:0 package-0
	# shellcheck disable=SC2016 # for the inner shell
	fails 3 '^oops$' energy-report --sysfs=sys -i0.5 -- sh -c 'cat; echo "$1"; echo oops >&2; exit 3' sh '--a=b c' <<<in
	head -n 2 .stdout | is in '--a=b c'
	says energy 0.00 <.stdout
	fails 127 'cannot run' energy-report --sysfs sys -- ./absent
	[[ ! -s .stdout ]]
}

@test "a signal reaches the command, and the report still comes" {
	zone intel-rapl:0 package-0
	energy-report --sysfs sys -- sh -c 'touch started; exec sleep 30' >report 2>/dev/null &
	timeout 20 sh -c 'until [ -e started ]; do sleep 0.05; done'
	kill -TERM $!
	wait $! || (($? == 128 + 15))
	says energy 0.00 <report
}

@test "the command can be interrupted, though it runs in the background" {
	zone intel-rapl:0 package-0
	# shellcheck disable=SC2016 # for the inner shell
	run -130 energy-report --sysfs sys -- sh -c 'kill -INT $$; exit 0'
}

@test "a file's kind is told by its content, gzip or piped" {
	cd "$EXAMPLES"
	while read -r file joules; do
		energy-report --sockets 0-63:64-127 --total "$file" | says energy "$joules"
		gzip <"$file" | energy-report --sockets 0-63:64-127 --total | says energy "$joules"
		energy-report --sockets 0-63:64-127 --total <(cat "$file") | says energy "$joules"
	done <<-END
		omnitrace/perfetto-trace.proto 700.00
		omnitrace/papi_array.txt 700.00
		omnitrace/job.tsv 960.00
	END
	printf '\n%s\n\n%s\n\n%s\n' " Performance counter stats for 'system wide':" ' 7200.00 Joules power/energy-pkg/' \
		' 60.000000000 seconds time elapsed' | energy-report |
		says energy '7200.00 J  2 Wh' time 60.000 'mean power' 120.0 'The meters cover' 'the whole socket'
}

@test "the traces of a job are added by node" {
	mkdir n1 n2
	tee n1/0.proto n1/1.proto >n2/2.proto <"$EXAMPLES/omnitrace/perfetto-trace.proto"
	quietly energy-report --differences --sockets 0,1:64 -p '(?<node>n.)/(?<rank>.)' --total n?/*.proto | says energy 1400.00 time 3.000
}

@test "a failing stage gives its own message and no figure" {
	head -c -3 "$EXAMPLES/omnitrace/perfetto-trace.proto" >short
	fails 1 'stops inside' energy-report --sockets 0-63:64-127 short
	[[ ! -s .stdout && $(wc -l <.stderr) == 1 ]]
	fails 1 'no energy events' energy-report "$EXAMPLES/omnitrace/wall_clock.json"
	fails 1 'a command goes after --' energy-report solver 10
	fails 1 'stdin: the input is empty' energy-report </dev/null
	fails 1 . sh -c "energy-report '$EXAMPLES/omnitrace/job.tsv' >/dev/full"
	fails 2 'only for a trace' energy-report --differences "$EXAMPLES/perf/stat.txt"
	fails 2 'no argument for' energy-report --sockets
	fails 2 'is for a command' energy-report -i 2 short
	fails 2 'give files, or --' energy-report --
	fails 2 'unknown option' energy-report --joules
}

@test "--omnitrace-config has one event for each meter of this machine" {
	events() {
		energy-report --omnitrace-config --sysfs sys | sed -n 's/^OMNITRACE_PAPI_EVENTS = //p'
	}
	fails 1 'no RAPL meters' energy-report --omnitrace-config --sysfs sys
	cpumask 0-1,48 0000
	events | is "$(echo rapl::RAPL_ENERGY_PKG:cpu={0,1,48})"
	cpumask 0,8,64 0002
	for cpu in 0 8 64; do
		mkdir -p "sys/devices/system/cpu/cpu$cpu/topology"
		echo $((cpu / 64)) >"sys/devices/system/cpu/cpu$cpu/topology/physical_package_id"
	done
	events | is "$(echo amd64_rapl::RAPL_ENERGY_PKG:cpu={0,64})"
}

@test "a table may be a spreadsheet's" {
	needs_library csv
	printf 'Value;Metric\r\n1,5;energy-pkg\r\n' | energy-report --decimal-comma | says energy 1.50
	printf 'Value;Metric\r\n1,5;energy-pkg\r\n' |
		energy-report --decimal-comma - "$EXAMPLES/power/nvidia-smi.csv" | says energy 1.50 GPU 5070.00
}

@test "a log of nvidia-smi is reported alone, or with the host's meters as one job" {
	cd "$EXAMPLES"
	# The GPUs draw 60 W at both ends, and 300 and 250 W in the nine samples between.
	quietly energy-report power/nvidia-smi.csv | says 'GPU energy' 5070.00 time 10.000 'mean power' 507.0
	quietly energy-report --gpus 2 <power/no-index.csv | says 'GPU energy' 5070.00
	quietly energy-report -i 2 power/dmon.log | says 'GPU energy' 1320.00
	quietly energy-report power/nvidia-smi.csv perf/stat.txt | says energy 2734.59 time 10.204 GPU 5070.00
	quietly energy-report <(perfstat2tsv <perf/stat.txt) <(gzip <power/nvidia-smi.csv) | says energy 2734.59 GPU 5070.00
	fails 1 '--gpus 2' energy-report perf/stat.txt power/no-index.csv
	[[ ! -s $BATS_TEST_TMPDIR/.stdout && $(wc -l <"$BATS_TEST_TMPDIR/.stderr") == 1 ]]
	fails 2 'only for a log of nvidia-smi' energy-report --gpus 2 perf/stat.txt
}

@test "long pipes are read whole, past the start that tells their kind" {
	intervals() { seq 30000 | sed 's|$|.000000000,2.00,Joules,power/energy-pkg/,1000000000,100.00,,|'; }
	intervals | quietly energy-report - <(cat "$EXAMPLES/power/nvidia-smi.csv") | says energy 60000.00 GPU 5070.00
	quietly energy-report <(intervals | gzip) | says energy 60000.00
}

@test "an option that no stage would take is refused" {
	fails 2 'sockets is for files;' energy-report --sockets 0:1 -- true
	fails 2 'sysfs is for a command' energy-report --sysfs sys "$EXAMPLES/perf/stat.txt"
	fails 2 'label is for any input but a table' energy-report -l a=b "$EXAMPLES/omnitrace/job.tsv"
}
