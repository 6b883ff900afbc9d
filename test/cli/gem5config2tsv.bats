#!/usr/bin/env bats
load ../helpers

SEEDS=$ROOT/test/fuzz/gem5/gem5config2tsv/config

# run FOLDER SIZE [LINE]...: a run with a config.ini.
run_with() {
	mkdir -p "$1"
	printf '%s\n' '[system.l2]' type=Cache "size=$2" "${@:3}" >"$1/config.ini"
	: >"$1/stats.txt"
}

@test "config.ini gives a row for each parameter, with the units that are certain" {
	quietly gem5config2tsv -m '^system\.(cpu|l2|clk_domain)\.' <"$SEEDS/config.ini" | is 'metric|value|unit' \
		'system.clk_domain.type|SrcClockDomain|' 'system.clk_domain.clock|500 1000|Tick' \
		'system.cpu.type|BaseO3CPU|' 'system.cpu.children|dtb|' 'system.cpu.checker|Null|' \
		'system.cpu.cmd|a.out --size=4 x:y|' 'system.cpu.input||' \
		'system.cpu.max_insts|18446744073709551615|' 'system.cpu.port|system.l2.cpu_side[0]|' \
		'system.cpu.dtb.type|X86TLB|' 'system.cpu.dtb.size|64|' \
		'system.l2.type|Cache|' 'system.l2.size|262144|Byte' 'system.l2.tag_latency|20|Cycle' \
		'system.l2.cpu_side|system.cpu.port system.io.port|'
}

@test "config.json gives the same rows, and one for each object that another owns" {
	needs_library yajl
	gem5config2tsv <"$SEEDS/config.ini" | sort >ini
	quietly gem5config2tsv <"$SEEDS/config.json" | sort >json
	comm -23 ini json | diff /dev/null -
	comm -13 ini json | is 'root.system|system|' 'system.cpu|system.cpu|' 'system.cpu.dtb|system.cpu.dtb|' \
		'system.l2|system.l2|'
}

@test "a folder or a stats file stands for the config beside it" {
	run_with runs/a 1
	run_with runs/b 2
	cp "$SEEDS/config.json" runs/a
	gzip runs/b/config.ini
	quietly gem5config2tsv -m size -p 'runs/(?<run>\w)' runs | is 'run|metric|value|unit' \
		'a|system.l2.size|1|Byte' 'b|system.l2.size|2|Byte'
	quietly gem5config2tsv -m size runs/*/stats.txt | cut -f 3 | is value 1 2
	printf '[system.l2]\nsize=3\n' >runs/a/mcf.config.ini
	: >runs/a/mcf.stats.txt
	gem5config2tsv -m size runs/a/mcf.stats.txt | cut -f 3 | is value 3
	: >stats.txt
	fails 1 'no readable config.ini or config.json beside it' gem5config2tsv stats.txt
}

@test "a run with only config.json is read" {
	needs_library yajl
	mkdir a && cp "$SEEDS/config.json" a && : >a/stats.txt
	for input in a a/stats.txt; do
		gem5config2tsv -m 'l2\.size' "$input" | cut -f 3 | is value 262144
	done
}

@test "--varying keeps what differs, also by absence, and names the runs that do not" {
	run_with a 1 assoc=8 old=x
	run_with b 2 assoc=8 old=x
	run_with c 1 assoc=8 new=y
	run_with d 2 old=x assoc=8
	warns 'same config: b/config.ini, d/config.ini$' gem5config2tsv --varying -p '(?<run>\w)/' a b c d |
		is 'run|system.l2.size|system.l2.old|system.l2.new' 'a|1|x|' 'b|2|x|' 'c|1||y' 'd|2|x|'
	quietly gem5config2tsv --varying -m size -p '(?<run>\w)/' a b c | is 'run|system.l2.size' 'a|1' 'b|2' 'c|1'
	warns 'no parameter that --match picks' gem5config2tsv --varying -m assoc a b
	warns 'only one run' gem5config2tsv --varying a
}

@test "runs that differ only in their output folders have the same config" {
	for run in a b; do run_with $run 1 '[system.redirect_paths0]' host_paths=$run/fs/proc; done
	warns 'same config: a/config.ini, b/config.ini$' gem5config2tsv --varying a b | cut -f 2 |
		is system.redirect_paths0.host_paths a/fs/proc b/fs/proc
}

@test "no prefix of a config passes for all of it" {
	for format in ini json; do
		[[ $format == ini ]] || needs_library yajl
		mkdir "$format"
		awk -v to="$format" '{ all = all $0 "\n" } END {
			for (i = 0; i < length(all) - 1; i++) { file = to "/" i; printf "%s", substr(all, 1, i) >file; close(file) } }' \
			"$SEEDS/config.$format"
		run ! gem5config2tsv -k -m 'l2\.size' "$format"/*
		# Before its first eventq_index, an ini could be someone's excerpt.
		for file in "$format"/*; do
			((${file#*/} < 48)) || [[ $output == *" $file:"* ]] || echo "$file passed"
		done | diff /dev/null -
	done
	head -c -12 "$SEEDS/config.ini" | warns 'may be cut' gem5config2tsv --allow-truncated -m '^system\.l2' |
		cut -f 1 | is metric system.l2.{type,size,tag_latency}
}

@test "other input is an error" {
	fails 1 'is empty' gem5config2tsv /dev/null
	fails 1 "not gem5's config" gem5config2tsv <"$EXAMPLES/gem5/stats.txt"
	cat "$SEEDS/config.ini"{,} | fails 1 "'root.type' is set twice" gem5config2tsv
	printf '[a]\nb=1\nwords\n' | fails 1 ":3: expected NAME=VALUE" gem5config2tsv
	needs_library yajl
	echo '{"a": 1}' | fails 1 'has no parameters' gem5config2tsv
}

@test "on real configs, ini agrees with awk and json with ini" {
	needs_corpus
	needs_library yajl
	for file in "$CORPUS"/gem5-config/*.config.ini*; do
		quietly gem5config2tsv <"$file" | tail -n +2 | cut -f 1,2 >ini
		gzip -dcf "$file" | awk '/^\[/ { path = substr($0, 2, length - 2) } sub(/=/, "\t") { sub(/ +$/, ""); print path "." $0 }' | diff ini -
		json=("${file%.ini*}".json*)
		quietly gem5config2tsv <"${json[0]}" | awk -F '\t' 'NR == FNR { value[$1] = $2; next }
			!($1 in value) || (value[$1] != $2 && value[$1] + 0 != $2) { print; exit 1 }' - ini
	done
}

@test "a cut between two sections shows in the children of any object" {
	printf '%s\n' '[board]' eventq_index=0 '' '[root]' 'children=board disk' '' >config.ini
	warns "no section for 'disk', so the file may be cut" gem5config2tsv config.ini
}
