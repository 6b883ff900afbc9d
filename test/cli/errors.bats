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
	cp -r "$EXAMPLES" "$BATS_TEST_TMPDIR/examples"
	cd "$BATS_TEST_TMPDIR/examples" || return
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
		cp "$valid" input && invoke input >plain && gzip <"$valid" >input && invoke input | cmp plain -
	}
	for_each 'table|lines|bytes' check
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
	cp "$ROOT/share/doc/sweep.png" picture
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
	check() { refuses '16 MiB' <(head -n 1 "$valid" && tr '\0' x </dev/zero 2>/dev/null); }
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
