#!/usr/bin/env bats
# Holds every command to the same rules on errors, under a cap on memory and time.
# shellcheck disable=SC2317 # each test's check() is called by a helper
load ../helpers

# Each line of cases/* is: command | kind of input | a valid one, in share/examples |
# a text at whose end it is cut | arguments. The input is named last.
# Kinds: table, lines, bytes (no limit on lines), none.
CASES=$(cat "$BATS_TEST_DIRNAME"/cases/*)
# These write files of their own, and nothing to standard output.
SILENT='get_timing_data_from_log|logpyle-gather|m5stats2streamline'

setup() {
	start_test
	cp -r "$EXAMPLES" examples
	cd examples || return
	gem5stats2tsv <gem5/stats.txt >timeline.tsv 2>/dev/null
}

# invoke [INPUT]: the current case. The sanitizers reserve more addresses than any cap allows.
invoke() (
	[[ -n ${SANITIZED:-} ]] || ulimit -v 1048576
	exec timeout 60 "$command" "${arguments[@]}" "$@" </dev/null
)

# for_each KINDS CHECK: runs the check on every case of those kinds, and lists all that fail.
for_each() {
	local command kind valid cut words arguments failed=0
	while IFS='|' read -r command kind valid cut words; do
		read -r command kind <<<"$command $kind"
		read -r valid <<<"$valid"
		read -r cut <<<"$cut"
		read -ra arguments <<<"$words"
		[[ $kind =~ ^($1)$ && -f $BUILD/bin/$command ]] || continue
		"$2" || ! echo "^ $command" || failed=1
	done <<<"$CASES"
	return "$failed"
}

# refuses REGEX INPUT: exit 1, with messages that each start with a command's name.
refuses() {
	fails 1 "$1" invoke "$2" && ! grep -vE '^[a-z0-9_-]+: ' "$BATS_TEST_TMPDIR/.stderr"
}

@test "every command has a case" {
	for path in "$BUILD"/bin/*; do
		grep -q "^${path##*/} " <<<"$CASES"
	done
}

@test "the valid input is read, and gzip makes no difference" {
	check() {
		cp "$valid" input && invoke input >plain && rm -f out.sqlite &&
			gzip <"$valid" >input && invoke input >packed && cmp plain packed
	}
	for_each 'table|lines|bytes' check
}

@test "nor does any other compression that this build reads" {
	check() {
		cp "$valid" input && invoke input >plain || return
		for packer in "${packers[@]}"; do
			rm -f out.sqlite
			"$packer" -1 <"$valid" >input && invoke input >packed && cmp plain packed || return
		done
	}
	mapfile -t packers < <(perfpipe --features | sed -nE 's/^lzma/xz/; s/^(zstd|xz|bzip2)\tyes.*/\1/p' | xargs -r which)
	((${#packers[@]} > 0)) || skip 'no other compression'
	for_each 'table|lines|bytes' check
}

@test "a compression that no build reads is named, with the way out" {
	printf '\x04\x22\x4d\x18\x64\x40' >a && printf '\x5d\0\0\x80\0\xff' >b
	check() {
		refuses 'lz4 data; pipe it through: lz4 -dc' a && refuses 'lzma data; pipe it through: xz -dc' b
	}
	for_each 'table|lines|bytes' check
}

@test "an archive gives an extractor the rows of its file, and no command reads it as text" {
	check() {
		cp "$valid" input && tar -czf input.tgz input || return
		if [[ $command == *2tsv ]]; then
			invoke input >plain && invoke --members input input.tgz >packed && cmp plain packed
		else
			refuses 'tar archive|not a .* log' input.tgz
		fi
	}
	for_each 'table|lines|bytes' check
}

@test "a hole of NUL bytes in a table is an error that gives its place" {
	check() {
		local start=$(($(head -n 2 "$valid" | wc -c) + 1))
		{ head -c "$start" "$valid" && printf '\0\0\0' && tail -c +$((start + 4)) "$valid"; } >holed
		refuses "holed(:3)?: a NUL byte at offset $start:" holed
	}
	for_each table check
}

@test "an empty pipe points to the command before it" {
	from_nothing() { true | "$command" "${arguments[@]}" -; }
	check() { [[ $command != *tsv* ]] || fails 1 'if an earlier command failed' from_nothing; }
	for_each 'table|lines|bytes' check
}

@test "--allow-truncated passes over the empty file of a run that has just started" {
	: >empty
	check() {
		[[ $command == *2tsv ]] || return 0
		invoke "$valid" >alone &&
			warns 'warning: empty: the input is empty' invoke --allow-truncated empty "$valid" | cmp alone -
	}
	for_each 'lines|bytes' check
}

@test "a file that an extractor reaches twice is read once" {
	check() {
		[[ $command == *2tsv ]] || return 0
		ln -sf "$valid" latest
		invoke "$valid" latest 2>messages | cmp - <(invoke "$valid" 2>/dev/null)
		grep "latest: the same file as $valid, so it is read once" messages
	}
	for_each 'lines|bytes' check
}

@test "a --match that finds nothing is named by every extractor" {
	check() {
		[[ $command == *2tsv ]] || return 0
		invoke -m zzz "$valid" >/dev/null 2>messages
		grep -E -- "--match ('zzz' matches nothing|chooses none)" messages
	}
	for_each 'lines|bytes' check
}

@test "an unknown option is wrong usage" {
	check() { fails 2 "^$command: .*--no-such-option" "$command" --no-such-option </dev/null; }
	for_each '.*' check
}

@test "a missing file and an empty one are errors" {
	: >empty
	check() { refuses absent absent && refuses empty empty; }
	for_each 'table|lines|bytes' check
}

@test "input of another kind is an error, not an empty table" {
	cp "$ROOT/share/doc/ipc.png" picture
	printf '<?xml version="1.0"?>\n<a>\n  <b/>\n</a>\n' >markup
	check() {
		refuses picture picture && refuses markup markup && [[ ! -s $BATS_TEST_TMPDIR/.stdout ]]
	}
	for_each 'table|lines|bytes' check
}

@test "an input that stops inside a record is an error" {
	check() {
		local size=$(($(wc -c <"$valid") * 2 / 3 + 1))
		[[ -z $cut ]] || size=$(($(tail -n +2 "$valid" | grep -abom 1 -F "$cut" | sed -n '1s/:.*//p') + $(head -n 1 "$valid" | wc -c) + ${#cut}))
		head -c "$size" "$valid" >short
		refuses short short
	}
	for_each 'table|lines|bytes' check
}

@test "a cut gzip is an error" {
	check() {
		gzip <"$valid" >whole
		head -c $(($(wc -c <whole) * 2 / 3)) whole >short && refuses 'short.*cut' short
	}
	for_each 'table|lines|bytes' check
}

@test "UTF-16 is an error that shows the way out" {
	check() { iconv -t UTF-16 "$valid" >wide && refuses iconv wide; }
	for_each 'table|lines' check
}

@test "an endless line is refused at 16 MiB" {
	# The quote opens a string, which is the only thing in JSON that can be endless.
	check() { refuses '16 MiB' <(head -n 1 "$valid" && printf '"' && tr '\0' x </dev/zero 2>/dev/null); }
	for_each 'table|lines' check
}

@test "a full disk is exit 1" {
	to_full_disk() { invoke ${valid:+"$valid"} >/dev/full; }
	check() { [[ $command =~ $SILENT ]] || fails 1 'No space left' to_full_disk; }
	for_each '.*' check
}

@test "a file that cannot be written whole leaves nothing behind" {
	with_small_files() (
		trap '' XFSZ
		ulimit -f 1
		invoke ${valid:+"$valid"}
	)
	check() {
		[[ $command =~ $SILENT ]] || return 0
		find . | sort >../before
		fails 1 . with_small_files && find . | sort | diff ../before -
	}
	for_each '.*' check
}

@test "a closed pipe ends a command quietly" {
	mkfifo pipe
	# shellcheck disable=SC2094 # a writer whose reader has gone
	exec 7<>pipe 8>pipe 7<&-
	check() {
		[[ $command =~ $SILENT ]] && return
		invoke ${valid:+"$valid"} 2>usual >/dev/null
		! invoke ${valid:+"$valid"} 2>messages >&8 && ! grep -vxFf usual messages
	}
	for_each '.*' check
}
