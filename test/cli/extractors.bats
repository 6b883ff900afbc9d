#!/usr/bin/env bats
# What every extractor gets from the shared loop, shown on one of them.
load ../helpers

stats() {
	mkdir -p "$(dirname "$1")"
	printf '%s\n' '---------- Begin Simulation Statistics ----------' "a $2" 'b 0' \
		'---------- End Simulation Statistics   ----------' >"$1"
}

@test "named files get a file column, and standard input alone does not" {
	stats one 1 && stats two 2
	gem5stats2tsv -m a one - <two | cut -f 1,5 | is 'file|value' 'one|1' '-|2'
	gem5stats2tsv - <one | head -n 1 | is 'dump|tick|metric|value|unit'
}

@test "labels come from options and paths, in any script, and stay text" {
	stats runs/größe-8k/s 1
	gem5stats2tsv -m a -l $'note=x\ty' -p '(?<z>\w+)-(?<size>\d+k)' runs/*/s | cut -f 1-3 |
		is 'note|z|size' 'x\ty|größe|8k'
	stats $'caf\xe9/s' 1
	gem5stats2tsv -m a -p '(?<run>[^/]+)/' $'caf\xe9/s' | cut -f 1 | is run $'caf\xe9'
}

@test "faulty labels are refused" {
	stats one 1
	fails 1 'one: the path does not match' gem5stats2tsv -p '(?<run>\d+)' one
	fails 2 'needs a named group' gem5stats2tsv -p 'one' one
	fails 2 "two columns would be called 'value'" gem5stats2tsv -l value=1 one
	fails 2 'needs KEY=VALUE' gem5stats2tsv -l value one
	fails 2 'missing closing parenthesis' gem5stats2tsv -m '(' one
	cp one one2 && warns 'same labels' gem5stats2tsv -p '(?<name>one)' one one2 >/dev/null
}

@test "--match is repeatable, and no match leaves the header" {
	stats one 1
	gem5stats2tsv -m '^a' -m '^b' <one | cut -f 3 | is metric a b
	warns "'nothing' matches nothing in the input" gem5stats2tsv -m nothing <one | is 'dump|tick|metric|value|unit'
}

@test "a pattern that finds nothing, anywhere or in one file, is named with the nearest names" {
	stats one 1 && stats two 2
	sed -i 's/^a /cpu.ipc /' one && sed -i 's/^a /cpu.icp /' two
	warns "two: --match 'cpu.ipc' matches nothing; the nearest names are .*cpu.icp" gem5stats2tsv -m cpu.ipc two one |
		cut -f 1 | is file one
	warns "'cpu.ipx' matches nothing in the inputs; the nearest .*cpu.ipc" gem5stats2tsv -m ^b -m cpu.ipx one two >/dev/null
	fails 0 'matches nothing in the inputs' gem5stats2tsv -m zzz one two
	[[ $(wc -l <.stderr) == 1 ]]
}

@test "logs with the same labels are repeats, and draw no warning" {
	echo 'time 1' | tee a.1 >a.2
	quietly log2tsv -p '(?<case>\w)\.' -e 'time (?<time>\d)' a.1 a.2 | tsvagg -g case -a rows | is 'case|rows' 'a|2'
}

@test "a compressed copy beside its file is an error that names both" {
	stats one 1 && gzip -k one
	fails 1 'one.gz: this seems to be a copy of one;' gem5stats2tsv one one.gz
}

@test "a file that is reached twice is read once, unless its paths give different labels" {
	mkdir r7 && stats r7/stats.txt 1 && ln -s r7 latest
	for threads in 1 4; do
		warns 'r7/stats.txt: the same file as ./latest/stats.txt' gem5stats2tsv -j $threads ./*/stats.txt |
			tsvagg -a distinct:file | sed 1d | is 1
	done
	quietly gem5stats2tsv -p '(?<run>\w+)/' ./*/stats.txt | tsvagg -g run | is run latest r7
	gem5stats2tsv -p '(?<name>stats)' ./*/stats.txt 2>/dev/null | cmp - <(gem5stats2tsv -p '(?<name>stats)' r7/stats.txt)
}

@test "a NUL byte is an error with its line and offset, however far in" {
	stats one 1
	for _ in {1..2000}; do echo "$(<one)"; done >many
	printf 'a 1\0\n' | cat many - >holed
	fails 1 "holed:8001: a NUL byte at offset $(($(wc -c <many) + 3)):" gem5stats2tsv --allow-truncated holed
}

@test "--files-from adds names as people save them" {
	stats one 1 && stats 'a b' 2
	printf '\xef\xbb\xbfa b\r\n\r\n' | gem5stats2tsv -m a one --files-from - | cut -f 1 | is file one 'a b'
	fails 1 'names no input' gem5stats2tsv --files-from /dev/null
}

@test "a bad input stops the run, unless --keep-going" {
	stats one 1 && stats three 3
	run -1 --separate-stderr gem5stats2tsv -m a one two three
	cut -f 1 <<<"$output" | is file one
	run -1 --separate-stderr gem5stats2tsv -k -m a one two three
	cut -f 1 <<<"$output" | is file one three
	run -1 --separate-stderr gem5stats2tsv two
	[ -z "$output" ]
}

@test "gzip of several members, or padded with zeros, reads whole; junk after it does not" {
	stats one 1 && stats two 2
	{ gzip <one && gzip <two && head -c 9 /dev/zero; } >both.gz
	quietly gem5stats2tsv -m a <both.gz | cut -f 4 | is value 1 2
	echo junk >>both.gz
	fails 1 'gzip data is damaged' gem5stats2tsv both.gz
}

@test "a gzip that lacks its trailer needs --allow-truncated" {
	stats one 1
	gzip <one | head -c -8 >cut.gz
	fails 1 'gzip data is cut short' gem5stats2tsv cut.gz
	warns 'cut short' gem5stats2tsv -m a --allow-truncated <cut.gz | cut -f 4 | is value 1
}

@test "progress shows on a terminal only after a while" {
	stats one 1
	python - <<'EOF'
import os, pty, subprocess, time
terminal, side = pty.openpty()
os.mkfifo("slow")
job = subprocess.Popen("gem5stats2tsv -j1 slow one >/dev/null", shell=True, stderr=side)
with open("slow", "w") as slow:
    time.sleep(1.2)
    slow.write(open("one").read())
assert job.wait() == 0
os.set_blocking(terminal, False)
assert b"input 2 of 2" in os.read(terminal, 1000)
EOF
}
