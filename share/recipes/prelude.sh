# shellcheck shell=bash
# What every recipe starts with; make pastes it in. The recipe defines usage(), its --help.
set -euo pipefail
shopt -s inherit_errexit

program=${0##*/}
bin=$(readlink -f -- "${BASH_SOURCE[0]}")
bin=${bin%/*}
PATH=$bin:$PATH # the filters that were built with this recipe

say() {
	local message=$*
	printf '%s: %s\n' "$program" "${message//[[:cntrl:]]/?}" >&2
}

warn() {
	say "warning: $*"
}

die() {
	say "$@"
	exit 1
}

die_usage() {
	say "$*; try '$program --help'"
	exit 2
}

# For the last branch of an option loop: answers --help and --version, and refuses the rest.
other_option() {
	case $1 in
	--help) usage ;;
	--version) echo "$program (perfpipe) @VERSION@" ;;
	*) die_usage "unknown option '$1'" ;;
	esac
	exit
}

# Sets $scratch to a private folder that goes when the recipe ends.
make_scratch() {
	scratch=$(mktemp -d)
	trap 'rm -rf -- "$scratch"' EXIT
}
