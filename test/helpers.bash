# shellcheck shell=bash
# Loaded by every .bats file. Each test starts in an empty folder with the commands on its PATH.
bats_require_minimum_version 1.5.0

ROOT=${BATS_TEST_DIRNAME%/test/*}
export ROOT EXAMPLES=$ROOT/share/examples BUILD=${BUILD:-$ROOT/build}
export CORPUS=${CORPUS:-$ROOT/../shared/corpus} PATH=$BUILD/bin:$BUILD/tools:$PATH
# shellcheck source=test/python.bash
source "$ROOT/test/python.bash"

# bats records a stack before every command, which takes a third of the tests' time. Here it does so
# only for those of the test itself, so a failure in a helper is reported at the line that called it.
start_test() {
	set -o pipefail
	trap '[[ $FUNCNAME != "$BATS_TEST_NAME" ]] || bats_debug_trap "$BASH_SOURCE"' DEBUG
	cd "$BATS_TEST_TMPDIR" || return
}

setup() {
	start_test
}

python() {
	python_with yaml "$@"
}

needs_corpus() {
	[[ -d $CORPUS ]] || skip "no corpus at $CORPUS"
}

needs_command() {
	command -v "$1" >/dev/null || skip "no $1"
}

# needs_library NAME: one that perfpipe --features lists.
needs_library() {
	[[ $(perfpipe --features) == *$'\n'"$1"$'\tyes'* ]] || skip "built without $1"
}

needs_all_libraries() {
	for library in csv yaml yajl sqlite; do needs_library $library; done
}

# rows 'a|b' '1|2': a table, a row for each argument, with | for the tab.
rows() {
	printf '%s\n' "${@//|/$'\t'}"
}

# COMMAND | is 'a|b' '1|2': its output is that table.
is() {
	diff -u <(rows "$@") -
}

# fails STATUS REGEX COMMAND...: it exits so, and says that on standard error.
fails() {
	local expected=$1 message=$2 actual=0
	shift 2
	"$@" >"$BATS_TEST_TMPDIR/.stdout" 2>"$BATS_TEST_TMPDIR/.stderr" || actual=$?
	# In WRITER | fails ..., read the rest, or an early refusal may kill the writer with SIGPIPE.
	[[ /dev/stdin -ef /proc/$$/fd/0 || ! -p /dev/stdin ]] || cat >/dev/null
	((actual == expected)) && grep -qE -- "$message" "$BATS_TEST_TMPDIR/.stderr" && return
	echo "expected exit $expected and /$message/, got exit $actual and:" >&2
	cat "$BATS_TEST_TMPDIR/.stderr" >&2
	return 1
}

# warns REGEX COMMAND...: it succeeds and says that. Its output goes on.
warns() {
	fails 0 "$@" && cat "$BATS_TEST_TMPDIR/.stdout"
}

# quietly COMMAND...: it succeeds with nothing on standard error. Its output goes on.
quietly() {
	"$@" 2>"$BATS_TEST_TMPDIR/.quiet" && ! grep '' "$BATS_TEST_TMPDIR/.quiet" >&2
}
