#!/usr/bin/env bats
# shellcheck disable=SC2016 # the commands that are measured expand their own variables
load ../helpers

RANGE=262143328850

# put FILE TEXT: at once, as the kernel would.
put() {
	mkdir -p "$(dirname "$1")"
	echo "$2" >"$1.next"
	mv "$1.next" "$1"
}

# zone ID NAME MICROJOULES [RANGE]
zone() {
	local folder=sys/class/powercap/${TREE:-intel-rapl}:$1
	put "$folder/name" "$2"
	put "$folder/energy_uj" "$3"
	put "$folder/max_energy_range_uj" "${4-$RANGE}"
}

# count ID MICROJOULES
count() {
	put "sys/class/powercap/${TREE:-intel-rapl}:$1/energy_uj" "$2"
}

# await_sample: until the table in the file out has grown twice, so a sample has begun since.
await_sample() {
	local size
	for _ in 1 2; do
		size=$(wc -l <out)
		while (($(wc -l <out) == size)); do sleep 0.01; done
	done
}
export -f put count await_sample

# measure SCRIPT [OPTION]...: one interval, around the script.
measure() {
	rapl2tsv --sysfs sys --all -i 1000 "${@:2}" -- bash -c "$1"
}

meters() {
	sed 1d | cut -f 3,6,7 | sed 's|power/energy-\(.*\)/|\1|'
}

# A power PMU whose events are the software clock, so that it counts a joule each second.
pmu() {
	local folder=sys/bus/event_source/devices/power
	put $folder/type 1
	put $folder/cpumask "$1"
	put $folder/events/energy-pkg event=0x00
	put $folder/events/energy-pkg.scale 1e-9
}

needs_events() {
	needs_command perf
	perf stat -C 0,1 -e cpu-clock true 2>/dev/null || skip "no events on CPUs 0 and 1"
}

# unprivileged COMMAND...: without root's right to read any file, or to count on any CPU.
unprivileged() {
	if ((EUID == 0)); then setpriv --inh-caps=-all --bounding-set=-all "$@"; else "$@"; fi
}

@test "each meter gives its joules, named and placed by its zone's name" {
	zone 0 psys 1000000
	zone 1 package-0 1000000
	zone 1:0 dram 1000000
	zone 1:1 core 1000000
	zone 1:2 uncore 1000000
	zone 2 package-1 1000000
	quietly measure 'count 0 9000000; count 1 3500001; count 1:0 2000000; count 1:1 1250000; count 2 5000000' |
		sed -E 's/\t0\.[0-9]+\t/\tT\t/' | is 'run|time|place|running|variance|metric|value|unit' \
		'1|T||||power/energy-psys/|8|Joules' '1|T|S0|||power/energy-pkg/|2.500001|Joules' \
		'1|T|S0|||power/energy-ram/|1|Joules' '1|T|S0|||power/energy-cores/|0.25|Joules' \
		'1|T|S0|||power/energy-gpu/|0|Joules' '1|T|S1|||power/energy-pkg/|4|Joules'
}

@test "without --all, no meter overlaps another" {
	plain() { rapl2tsv --sysfs sys -- true 2>/dev/null | meters | cut -f 2; }
	zone 0 psys 0 && zone 1:0 core 0
	plain | is psys
	for name in energy cpu_energy accel0_energy; do put sys/cray/pm_counters/$name '10 J'; done
	plain | is cray/energy
	zone 1 package-0 0 && zone 1:1 uncore 0 && zone 1:2 dram 0
	plain | is pkg ram cray/accel0_energy
}

@test "a meter with several routes appears once" {
	zone 0 package-0 1000000
	zone 0/intel-rapl:0:0 dram 1000000
	ln -s intel-rapl:0/intel-rapl:0:0 sys/class/powercap/
	TREE=intel-rapl-mmio zone 0 package-0 1000000
	pmu 0
	quietly measure 'count 0 2000000; TREE=intel-rapl-mmio count 0 2000000' | meters | is 'S0|pkg|1' 'S0|ram|0'
}

@test "dies that mirror one counter are one meter, and others are separate" {
	zone 0 package-0-die-0 1000000
	zone 1 package-0-die-1 1000000
	quietly measure 'count 0 69000000; count 1 69000000' | meters | is 'S0|pkg|68'
	count 1 5000000
	quietly measure 'count 0 70000000; count 1 7000000' | meters | is 'S0-D0|pkg|1' 'S0-D1|pkg|2'
	put sys/devices/system/cpu/modalias cpu:type:x86,ven0002fam0019mod0018:feature:,0000
	quietly measure 'count 0 71000000; count 1 8000000' | meters | is 'S0|pkg|1'
}

@test "a drop is one wrap of the zone's own range" {
	zone 0 package-0 $((RANGE - 1000000))
	zone 0:0 dram 65712499613 65712999613
	quietly measure 'sleep 0.01; count 0 2000000; count 0:0 250000' | meters | is 'S0|pkg|3' 'S0|ram|0.75'
}

@test "sampling through the run catches every wrap" {
	zone 0 package-0 0
	rapl2tsv --sysfs sys -i 0.01 -- bash -c \
		'for joules in 200000 100000 50000 60000; do count 0 ${joules}000000; await_sample; done' >out 2>err
	awk -F '\t' 'NR > 1 { if ($2 <= time) exit 1; time = $2; sum += $7 } END { printf "%.5f\n", sum }' out |
		is 584286.65770 # twice the range, and 60000
}

@test "a wrap at an implausible power stands, with a warning" {
	zone 0 package-0 2000000
	warns implausible measure 'count 0 1000000' | meters | is 'S0|pkg|262142.32885'
}

@test "a drop with no range is unknown" {
	zone 0 package-0 2000000 ''
	warns 'intel-rapl:0/energy_uj: .* no range.*unknown' measure 'count 0 1000000' | meters | is 'S0|pkg|'
	quietly measure 'count 0 4000000' | meters | is 'S0|pkg|3'
}

@test "an interval that could hide a wrap is unknown" {
	zone 0 package-0 0 50000000
	zone 0:0 dram 0
	warns 'longer than its range takes at 1 kW' measure 'sleep 0.06; count 0 1000000; count 0:0 1000000' |
		meters | is 'S0|pkg|' 'S0|ram|1'
}

@test "the intervals on both sides of a failed read are unknown, and sampling goes on" {
	zone 0 package-0 0
	rapl2tsv --sysfs sys -i 0.01 -- bash -c 'await_sample; count 0 junk; await_sample
		count 0 5000000; await_sample; count 0 6000000' >out 2>err
	meters <out | cut -f 3 | uniq | sed -n 1,4p | is 0 '' 0 1
	grep -c 'cannot be read' err | is 1
}

@test "meters that never move draw a warning" {
	zone 0 package-0 0
	warns 'no meter moved' measure true | meters | is 'S0|pkg|0'
}

@test "with no meter, or none readable, the command is not started" {
	mkdir sys
	fails 1 'no energy meter in sys' measure 'touch ran' -o table
	zone 0 package-0 5
	put sys/class/hwmon/hwmon0/name amd_energy
	put sys/class/hwmon/hwmon0/energy1_label Esocket0
	put sys/class/hwmon/hwmon0/energy1_input 5
	chmod 0 sys/class/powercap/*/energy_uj sys/class/hwmon/*/*_input
	fails 1 'energy_uj: Permission denied .*needs root, or read permission.*energy1_input: Permission denied' \
		unprivileged rapl2tsv --sysfs sys -o table touch ran
	[[ ! -e ran && ! -e table ]]
}

@test "a refused PMU names perf_event_paranoid" {
	needs_events
	(($(</proc/sys/kernel/perf_event_paranoid) > 0)) || skip "anyone may count here"
	pmu 0
	fails 1 'perf needs kernel.perf_event_paranoid' unprivileged rapl2tsv --sysfs sys true
}

@test "an unreadable socket is unknown, not left out" {
	zone 0 package-0 0
	zone 1 package-1 junk
	warns 'intel-rapl:1/energy_uj: .*cannot be read' measure 'count 0 1000000' | meters | is 'S0|pkg|1' 'S1|pkg|'
}

@test "without powercap, the PMU is read on one CPU of each socket" {
	needs_events
	zone 0 package-0 junk
	pmu 0-1
	put sys/devices/system/cpu/cpu0/topology/physical_package_id 1
	put sys/devices/system/cpu/cpu1/topology/physical_package_id 0
	quietly measure 'sleep 0.3' | awk -F '\t' 'NR > 1 { print $3, ($7 >= 0.3 && $7 < 2 * $2) }' | is 'S1 1' 'S0 1'
	put sys/devices/system/cpu/cpu0/topology/physical_package_id 0
	put sys/devices/system/cpu/cpu0/topology/die_id 0
	put sys/devices/system/cpu/cpu1/topology/die_id 1
	quietly measure true | meters | cut -f 1 | is S0-D0 S0-D1
	put sys/devices/system/cpu/modalias cpu:type:x86,ven0002fam0019
	quietly measure true | meters | cut -f 1 | is S0
}

@test "amd_energy gives its sockets, and --source chooses it" {
	folder=sys/class/hwmon/hwmon3
	put sys/class/hwmon/hwmon0/name k10temp
	put $folder/name amd_energy
	for channel in 1:Ecore000 9:Esocket0 10:Esocket1; do
		put "$folder/energy${channel%:*}_label" "${channel#*:}"
		put "$folder/energy${channel%:*}_input" 0
	done
	quietly measure "put $folder/energy10_input 1500000" | meters | is 'S0|pkg|0' 'S1|pkg|1.5'
	zone 0 package-0 0
	quietly measure "put $folder/energy9_input 1000000" --source hwmon | meters | is 'S0|pkg|1' 'S1|pkg|0'
	fails 1 'looked for cray' measure true --source cray
}

@test "Cray's counters are read beside RAPL, and a restart voids them" {
	folder=sys/cray/pm_counters
	zone 0 package-0 0
	put $folder/startup 77
	put $folder/power '400 W 1700000 us'
	put $folder/energy '1000 J 1700000 us'
	put $folder/cpu_energy '500 J'
	put $folder/accel0_energy '10 J 1700000 us'
	quietly measure "put $folder/energy '1400 J 2700000 us'; put $folder/cpu_energy '650 J'" | meters |
		is 'S0|pkg|0' '|cray/energy|400' '|cray/cpu_energy|150' '|cray/accel0_energy|0'
	warns restarted measure "put $folder/startup 78; put $folder/energy '2000 J'" --source cray | meters |
		is '|cray/energy|' '|cray/cpu_energy|' '|cray/accel0_energy|'
	count 0 junk
	warns 'left out.*energy_uj' measure true | meters | cut -f 2 | is cray/{,cpu_,accel0_}energy
}

@test "the command keeps its input and error, and its output too with -o" {
	zone 0 package-0 0
	echo in | measure 'cat; echo error >&2; count 0 1' >table 2>err
	is in error <err
	meters <table | is 'S0|pkg|0.000001'
	echo in | measure 'cat; echo error >&2; count 0 3' -o table >out 2>err
	is in <out
	is error <err
	meters <table | is 'S0|pkg|0.000002'
}

@test "the command gets our descriptors and signal mask, and no more" {
	zone 0 package-0 0
	sh -c 'ls /proc/self/fd' >plain
	grep '^Sig[BI]' /proc/self/status >>plain
	rapl2tsv --sysfs sys -o table sh -c 'ls /proc/self/fd' >measured
	rapl2tsv --sysfs sys -o table grep '^Sig[BI]' /proc/self/status >>measured
	sed -i -E '/^SigIgn/s/[01][08](.{7})$/__\1/' plain measured # glibc keeps signals 32 and 33 for itself
	diff plain measured
}

@test "the exit status is the command's" {
	zone 0 package-0 0
	fails 7 moved measure 'exit 7' -o table
	meters <table | is 'S0|pkg|0'
	fails 137 moved measure 'kill -KILL $$'
	echo old >table
	fails 127 "cannot run 'no-such-command'" rapl2tsv --sysfs sys -o table no-such-command
	fails 126 'cannot run' rapl2tsv --sysfs sys -o table ./table
	is old <table
	[[ -z $(find . -name '.perfpipe*') ]]
}

@test "a signal is passed on, and the last sample is still taken" {
	for signal in TERM HUP USR1; do
		zone 0 package-0 0
		measure "trap 'count 0 2000000; exit 9' $signal; kill -$signal \$PPID; for _ in {1..500}; do sleep 0.01; done" \
			-o table || echo $? >status
		is 9 <status
		meters <table | is 'S0|pkg|2'
		rm status
	done
	fails 143 moved measure 'kill -TERM $PPID; exec sleep 5'
}

@test "Ctrl-C reaches the command once" {
	zone 0 package-0 0
	python - <<-'END'
		import os, pty
		script = "trap 'echo >>interrupts' INT; echo ready; sleep 5; sleep 0.2"
		pid, terminal = pty.fork()
		if pid == 0:
		    os.execvp("rapl2tsv", ["rapl2tsv", "--sysfs", "sys", "-o", "table", "bash", "-c", script])
		os.read(terminal, 100)
		os.write(terminal, b"\x03")
		os.waitpid(pid, 0)
	END
	wc -l <interrupts | is 1
	[[ -s table ]]
}

@test "a table that cannot be written spares the command" {
	zone 0 package-0 0
	fails 1 'cannot write: No space' rapl2tsv --sysfs sys -i 0.01 -o /dev/full sh -c 'sleep 0.1; touch full'
	rapl2tsv --sysfs sys -i 0.01 bash -c 'sleep 0.2; count 0 1; touch closed' 2>err | head -n 1 >/dev/null || true
	[[ -e full && -e closed && ! -s err ]]
	fails 1 'cannot write' measure 'touch ran' -o no/table
	[[ ! -e ran ]]
}

@test "labels lead the row" {
	zone 0 package-0 0
	measure 'count 0 1' -l job=7 --node | cut -f 1-3 | is 'job|node|run' "7|$(uname -n)|1"
}

@test "wrong usage starts nothing" {
	zone 0 package-0 0
	fails 2 'no command' rapl2tsv --sysfs sys
	for seconds in 0 -1 1,5 nan '' 1e9; do
		fails 2 "interval needs seconds.*'$seconds'" measure 'touch ran' -i "$seconds"
	done
	fails 2 "source needs .*'msr'" measure 'touch ran' --source msr
	fails 2 'two columns' measure 'touch ran' --node -l node=a
	[[ ! -e ran ]]
}

# The ways in which other tools have misread RAPL, each through to the total.

# totals <TABLE: energy_j, package_j, dram_j, cores_j, gpu_j and psys_j.
totals() {
	tsvenergy | sed 1d | cut -f 3-8
}

@test "total: a wrap adds energy, and never subtracts it" {
	zone 0 package-0 $((RANGE - 1000000))
	measure 'sleep 0.01; count 0 2000000' | totals | is '3|3||||'
}

@test "total: a gap that could hide a wrap leaves it empty" {
	zone 0 package-0 0 50000000
	warns 'hide a wrap' measure 'sleep 0.06; count 0 1000000' | totals | is '|||||'
}

@test "total: packages and DRAM count once, and psys, cores and the mmio twin not at all" {
	zone 0 package-0 0
	zone 0:0 core 0
	zone 0:1 uncore 0
	zone 0:2 dram 0
	zone 1 psys 0
	TREE=intel-rapl-mmio zone 0 package-0 0
	measure 'count 0 8000000; count 0:0 5000000; count 0:1 1000000; count 0:2 2000000; count 1 14000000
		TREE=intel-rapl-mmio count 0 8000000' | totals | is '10|8|2|5|1|14'
}

@test "total: mirrored dies count once, and separate dies are added" {
	zone 0 package-0-die-0 1000000
	zone 1 package-0-die-1 1000000
	measure 'count 0 69000000; count 1 69000000' | totals | is '68|68||||'
	count 1 5000000
	measure 'count 0 70000000; count 1 7000000' | totals | is '3|3||||'
}

@test "total: a drop with an unreadable range leaves it empty" {
	zone 0 package-0 2000000
	zone 1 package-1 0
	rm sys/class/powercap/intel-rapl:0/max_energy_range_uj
	warns 'no range' measure 'count 0 1000000; count 1 1000000' | totals | is '|||||'
}

@test "total: without permission there is a message, and no 0" {
	zone 0 package-0 5
	chmod 0 sys/class/powercap/*/energy_uj
	fails 1 'Permission denied' unprivileged bash -c 'rapl2tsv --sysfs sys true | tsvenergy'
	[[ ! -s .stdout ]]
}

@test "corpus: a real machine's powercap tree is read" {
	needs_corpus
	awk '$1 == "Directory:" { system("mkdir -p " $2) }
		$1 == "Path:" { path = $2; getline; if ($2 == 1) { getline; print >path } }' "$CORPUS"/energy/powercap/*.ttar
	quietly measure 'count 0 240423366267' | meters | is 'S0|pkg|1' 'S0|cores|0'
}

@test "a dram zone beside the packages is counted" {
	zone 0 package-0 0
	zone 1 dram 0
	TREE=intel-rapl-mmio zone 1 dram 0
	quietly measure 'count 0 10000000; count 1 2000000' | tsvenergy | cut -f 3 | is energy_j 12
	zone 2 package-1 0
	zone 3 dram 5
	quietly measure 'count 1 3000000; count 3 4000005' | meters | is 'S0|pkg|0' 'S1|pkg|0' 'S0|ram|1' 'S1|ram|4'
}

@test "a zone that is left out is named" {
	zone 0 package-0 0
	zone 0:0 dram 0
	zone 0:1 hbm 0
	warns "intel-rapl:0:1: left out the zone 'hbm'" measure 'count 0 1000000' | meters | is 'S0|pkg|1' 'S0|ram|0'
	zone 1 dram 0
	warns "intel-rapl:1: left out the zone 'dram': every package" measure 'count 0 2000000' | meters | is 'S0|pkg|1' 'S0|ram|0'
}

@test "a drop from above the range is unknown, and the warning says why" {
	zone 0 package-0 $((RANGE + 1))
	warns 'from a reading above its max_energy_range_uj' measure 'count 0 5' | meters | is 'S0|pkg|'
}

@test "Cray's numbered processors are read" {
	for name in energy cpu0_energy cpu1_energy; do put sys/cray/pm_counters/$name '10 J'; done
	quietly measure 'cd sys/cray/pm_counters; put ./energy "19 J"; put ./cpu1_energy "14 J"' >out
	meters <out | is '|cray/energy|9' '|cray/cpu0_energy|0' '|cray/cpu1_energy|4'
	quietly tsvenergy out | cut -f 3,9 | is 'energy_j|node_j' '|9'
}

@test "--pipe gives the table to a shell command after the measured one, and either may fail" {
	zone 0 package-0 0
	fails 3 '^oops$' measure 'count 0 2000000; echo first; echo oops >&2; exit 3' --pipe 'cut -f 7'
	is first value 2 <.stdout
	run -4 measure 'count 0 3000000' --pipe 'exit 4'
	fails 2 'give one' measure : --pipe cat -o out
	fails 2 'runs no command' measure : --omnitrace-config
	measure 'count 0 4000000' --output out
	meters <out | is 'S0|pkg|1'
}
