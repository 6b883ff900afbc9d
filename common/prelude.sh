# shellcheck shell=bash
# What every recipe starts with; make pastes it in. The recipe defines usage(), its --help.
set -euo pipefail
shopt -s inherit_errexit

program=${0##*/}
bin=$(readlink -f -- "${BASH_SOURCE[0]}")
bin=${bin%/*}
# shellcheck disable=SC2034 # for the recipes that have data files
share=${bin%/*}/share/perfpipe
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
	say "${1%; try *}; try '$program --help'"
	exit 2
}

# parse_options "$@" reads the command line by the table that usage() prints. Each of its lines
# such as "  -n, --head N  ..." declares an option. Sets:
#   option[NAME]  the option's last value, or "yes" for a flag; set a default before the call
#   operands      all that is no option
#   dashes        how many operands came before --, if there was one
# An option is warned of when it gets two values, unless its line says "repeatable" or it takes a
# list (COL,...).
declare -A option=() long_name=() argument_of=() repeatable=() heading_of=()
operands=() given_names=() given_values=() dashes=''

declare_options() {
	local line heading='' form='^ +(-([[:alnum:]]), )?--([a-z][a-z0-9-]*)( ([A-Z][^ ]*))?(  |$)'
	while IFS= read -r line; do
		[[ $line != [a-z]*: ]] || heading=${line%:}
		[[ $line =~ $form ]] || continue
		heading_of[${BASH_REMATCH[3]}]=$heading
		long_name[--${BASH_REMATCH[3]}]=${BASH_REMATCH[3]} argument_of[${BASH_REMATCH[3]}]=${BASH_REMATCH[5]}
		[[ -z ${BASH_REMATCH[2]} ]] || long_name[-${BASH_REMATCH[2]}]=${BASH_REMATCH[3]}
		[[ $line != *repeatable* && ${BASH_REMATCH[5]} != *,... ]] || repeatable[${BASH_REMATCH[3]}]=yes
	done <<<"$(usage)"
}

take_option() {
	local name=$1 value=$2
	case $name in
	help) usage && exit ;;
	version) echo "$program (perfpipe) @VERSION@" && exit ;;
	esac
	[[ " ${given_names[*]} " != *" $name "* || ${repeatable[$name]-} || ${option[$name]} == "$value" ]] ||
		warn "--$name takes one value, so '$value' replaces '${option[$name]}'"
	option[$name]=$value given_names+=("$name") given_values+=("$value")
}

# shellcheck disable=SC2034 # the recipes read $dashes
parse_options() {
	local word spelling name
	declare_options
	while (($# > 0)); do
		word=$1 && shift
		case $word in
		--) dashes=${#operands[@]} && operands+=("$@") && break ;;
		--*) spelling=${word%%=*} ;;
		-?*) spelling=${word:0:2} ;;
		*) operands+=("$word") && continue ;;
		esac
		name=${long_name[$spelling]-}
		[[ $name ]] || die_usage "unknown option '$word'"
		if [[ -z ${argument_of[$name]} ]]; then
			[[ $word == "$spelling" ]] || die_usage "'--$name' takes no argument"
			take_option "$name" yes
		elif [[ $word == --*=* ]]; then
			take_option "$name" "${word#*=}"
		elif [[ $word != "$spelling" ]]; then
			take_option "$name" "${word:2}"
		else
			(($# > 0)) || die_usage "no argument for '--$name'"
			take_option "$name" "$1" && shift
		fi
	done
}

# pass_on ARRAY NAME...: adds those options to the array as they were given, for a filter.
pass_on() {
	local -n words_=$1
	local i name
	for i in "${!given_names[@]}"; do
		name=${given_names[i]}
		[[ " ${*:2} " == *" $name "* ]] || continue
		if [[ -z ${argument_of[$name]} ]]; then
			words_+=("--$name")
		elif [[ ${repeatable[$name]-} ]]; then
			words_+=("--$name=${given_values[i]}")
		else
			words_+=("--$name=${option[$name]}")
		fi
	done
}

# allow_only 'NAME...': refuses any other option, in the words of the heading above it in usage().
allow_only() {
	local name
	for name in "${given_names[@]}"; do
		[[ " $* " == *" $name "* ]] || die_usage "--$name is ${heading_of[$name]}"
	done
}

# Sets $scratch to a private folder that goes when the recipe ends.
make_scratch() {
	scratch=$(mktemp -d)
	trap 'rm -rf -- "$scratch" "${drafts[@]}"' EXIT
}

# identify N FILTER: sets $kind to what FILTER --identify says of operand N. A pipe can be read only
# once, so its start is kept and put back in front. It needs make_scratch, and later check_pipes.
# shellcheck disable=SC2034 # the recipes read $kind
identify() {
	local file=${operands[$1]} start=$scratch/start$1 pipe whole
	if [[ $file != - && (-f $file || -d $file || ! -r $file) ]]; then
		kind=$("$2" --identify -- "$file")
		return
	fi
	if [[ $file == - ]]; then exec {pipe}<&0; else exec {pipe}<"$file"; fi
	head -c 1M <&"$pipe" >"$start"
	kind=$("$2" --identify <"$start")
	exec {whole}< <(cat -- "$start" - <&"$pipe" || : 2>/dev/null >"$scratch/unread")
	if [[ $file == - ]]; then exec <&"$whole"; else operands[$1]=/dev/fd/$whole; fi
}

# A failed read of such a pipe must not pass for its end.
check_pipes() {
	[[ ! -e $scratch/unread ]] || die "a pipe could not be read to its end"
}

# stage FILE COMMAND...: keeps the command's output beside FILE, until publish puts all such drafts
# in place. It needs make_scratch.
drafts=() draft_targets=()
stage() {
	local target=$1 draft
	[[ ! -e $target || -f $target ]] || die "$target: cannot write: it is not a regular file"
	[[ ! -L $target ]] || target=$(readlink -f -- "$target")
	draft=${target%"${target##*/}"}.perfpipe-${scratch##*.}-${#drafts[@]}
	drafts+=("$draft") draft_targets+=("$target")
	: 2>/dev/null >"$draft" || die "$1: cannot write in its folder"
	"${@:2}" >"$draft"
}

publish() {
	local i
	for i in "${!drafts[@]}"; do
		mv -f -- "${drafts[i]}" "${draft_targets[i]}"
	done
}

# in_front COMMAND...: runs a long command so that a signal which ends the recipe ends it first.
in_front() {
	local status=0 name
	"$@" &
	for name in HUP INT TERM; do
		# shellcheck disable=SC2064 # this child, and this signal
		trap "kill $! 2>/dev/null; wait; trap - $name; kill -$name $$" "$name"
	done
	wait "$!" || status=$?
	trap - HUP INT TERM
	return "$status"
}
