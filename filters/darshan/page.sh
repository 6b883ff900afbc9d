# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # the prelude sets variables for this, and this for the recipe
# What the pages of io-summary and apmpi-summary share; make pastes it in after the prelude.

# read_log FILTER OPTION...: leaves the tables of the one log in $page.
read_log() {
	make_scratch
	page=$scratch/page
	"$@" --page-tables "$page" -- "${operands[@]}"
}

# plot NAME OPTION...: draws NAME.tsv as NAME.svg, if the log gave that table.
plot() {
	[[ ! -e $page/$1.tsv ]] || tsvplot --strict --size 560x360 --legend top -o "$page/$1.svg" "${@:2}" "$page/$1.tsv"
}

# write_page SUBJECT HEADING=NAME...: puts the notes, and those files that there are, on the page.
write_page() {
	local item items=() name=${operands[0]-a job}
	for item in Findings=findings.tsv "${@:2}"; do
		[[ ! -e $page/${item#*=} ]] || items+=("${item%=*}=$page/${item#*=}")
	done
	[[ ! -e $page/findings.tsv ]] || items+=(--blocks finding)
	tsv2html --strict --skip-empty --title "$1 of ${name##*/}" --warnings "$page/warnings.tsv" --notes "$page/notes.tsv" \
		-o "${option[output]}" "${items[@]:-/dev/null}"
}

parse_options "$@"
showing=()
pass_on showing head thresholds
[[ ${option[head]-0} =~ ^[0-9]+$ ]] || die_usage "--head needs a number, not '${option[head]}'"
((${#operands[@]} <= 1)) || die_usage "give one log, not ${#operands[@]}"
