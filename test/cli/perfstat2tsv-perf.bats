#!/usr/bin/env bats
# perfstat2tsv on what the perf of this machine prints.
load ../helpers

# table [OPTION]... <INPUT: the rows, without their header.
table() {
	quietly perfstat2tsv "$@" | sed 1d
}

needs_perf() {
	needs_command perf
	perf stat -e task-clock "$@" true 2>/dev/null || skip "perf may not count here"
}

@test "the real perf gives the same counts in each form" {
	needs_perf
	perf stat record -o data -e page-faults,task-clock true 2>live
	table -m page-faults <live | cut -f 7 >count
	grep -qE '^[1-9][0-9]*$' count
	perf stat report -i data 2>&1 | table -m page-faults | cut -f 7 | diff count -
	perf stat -x ';' report -i data 2>&1 | tee raw | table -m page-faults | cut -f 7 | diff count -
	awk -F ';' '/page-faults/ { print $1 }' raw | diff count -
}

@test "the real perf's repeats, intervals and summaries are read" {
	needs_perf
	for form in --no-big-num '-x,' -j; do
		perf stat "$form" -r 2 -e task-clock true 2>&1 | table -m task-clock | grep -P '^1\t\t\t[^\t]*\t[\d.]*\t\S+\t\d+\.\d+\tmsec$'
		perf stat "$form" -I 50 --summary -e task-clock -- sh -c 'timeout 0.12 yes >/dev/null; :' 2>raw
		intervals=$(($(grep -c task-clock raw) - 1))
		table -m task-clock <raw | cut -f 1,2 | grep -cP '^1\t\d' | is "$intervals"
		table -m task-clock <raw | wc -l | is "$intervals"
	done
}

@test "the real perf's places are read" {
	needs_perf -a
	for form in --no-big-num '-x,' -j; do
		perf stat "$form" -a -A -e cpu-clock true 2>&1 | table -m clock | cut -f 3 | grep -cE '^CPU[0-9]+$' |
			is "$(getconf _NPROCESSORS_ONLN)"
		perf stat "$form" -a --per-core -e cpu-clock true 2>&1 | table -m clock | cut -f 3 | grep -E '^S[0-9]+(-D[0-9]+)?-C[0-9]+$'
	done
}

@test "the real perf's shared events split no run" {
	needs_perf
	for form in '-x,' -j; do
		for _ in 1 2; do perf stat "$form" -e '{faults,cs},{faults,task-clock}' true; done 2>&1 |
			table | cut -f 1 | is 1 1 1 1 2 2 2 2
	done
}

@test "the real perf's cleared intervals split no run" {
	needs_perf
	needs_command script # perf clears only a terminal
	script -qec 'perf stat -I 100 --interval-clear -e cs sleep 0.35' /dev/null >log </dev/null || skip 'no terminal'
	intervals=$(grep -c ' cs' log)
	table <log | cut -f 1 | uniq -c | xargs | is "$intervals 1"
}

@test "the real perf's word on a signal is warned of" {
	needs_perf
	# shellcheck disable=SC2016 # for the inner shell
	LC_ALL=C perf stat -o counts -e cs sh -c 'sleep 0.2; kill -KILL $$' 2>log || :
	[[ -s log ]] || skip 'the command ended before perf waited for it, and perf then names no signal'
	cat log counts | warns "a signal ended a program.*'sh: Killed'" perfstat2tsv >/dev/null
}
