#!/usr/bin/env bats
load ../helpers

TIMINGS=$EXAMPLES/nightly/timings.tsv

# outline PAGE: its headings and notes, the first cell of each row (tr! stands out), and its pictures.
outline() {
	python "$ROOT/test/tools/html_outline.py" "$1" | grep -E '^(h[12]|p|tr!?|img)\b' | sed '/^img/s/\t.*//' | cut -f 1,2
}

@test "a failed gate gets its page: recent steps, then each plot, then the rest" {
	needs_command gnuplot
	fails 3 "'assemble' rose" history-report -g case -x date --carry commit --fail-above 5 -o page "$TIMINGS"
	[[ ! -s .stdout ]]
	outline page | is 'h1|Nightly history' \
		'p|The gate fails on 1 step. The last 10 nights of 3 series have 1 lasting step.' \
		'h2|Recent steps' 'tr|case' 'tr!|(#plot-0)assemble' 'h2|What the gate said' 'tr|status' 'tr!|FAILS' \
		'h2|assemble' img 'h2|solve' img 'h2|output' img 'h2|Earlier steps' 'tr|case' 'tr|(#plot-1)solve' \
		'h2|All series' 'tr|series' 'tr|(#plot-'{'0)assemble','1)solve','2)output'}
	grep -qF ">$(awk '$1 == "2026-04-25" { print $2; exit }' "$TIMINGS")<" page
}

@test "--markdown prints the summary alone, and takes the gate's options" {
	rows 'case|date' 'assemble|2026-04-25' >accepted
	quietly history-report -g case -x date --fail-above 5 --accept accepted --recent 40 --markdown <"$TIMINGS" >summary
	head -n 2 summary | is 'The gate passes. The last 40 nights of 3 series have 2 lasting steps.' ''
	tail -n +5 summary | tr -d ' ' | awk -F '|' '{ print $2 "\t" $5 }' | is 'solve|' 'assemble|accepted'
	history-report -g case -x date --min-change 50 --markdown "$TIMINGS" |
		is 'The last 10 nights of 3 series have 0 lasting steps.' ''
}

@test "the page has all that the gate said, also of what has stopped and past the tenth message" {
	needs_command gnuplot
	rows 'k|night|value|unit' 'rate|'{1..6}'|2|GB/s' 'rate|'{7..9}'|1|GB/s' 'gone'{01..11}'|'{1..8}'|1|s' 'odd|'{1..8}'|1|' 'odd|9|inf|' >history
	fails 3 'and 2 more' history-report -g k -x night --fail-worse 5 --higher k=odd --plots 1 -o page history
	python "$ROOT/test/tools/html_outline.py" page >outline
	grep -c $'^tr!\tgone.*FAILS, stopped' outline | is 11
	grep -c $'^tr!\tFAILS\t' outline | is 13
	grep -F "'odd' has an infinite value at '9'" outline
	quietly history-report -g k -x night --fail-worse 5 --lower k=rate --allow-missing -w k!=odd --markdown history | grep 'gate passes'
}

@test "a piped history is read whole, past the start that tells its kind" {
	long() {
		awk 'BEGIN { print "night\tvalue\tnote"; for (i = 1; i <= 300; i++) printf "%d\t%d\t%5000s\n", i, (i > 295 ? 40 : 30), "x" }'
	}
	long | fails 3 "rose at '296'" history-report -x night --fail-above 5 --markdown
	fails 3 "rose at '296'" history-report -x night --fail-above 5 --markdown <(long)
}

@test "reads a YAML history, by its name or its first lines" {
	needs_library yaml
	for night in 1 2 3 4 5 6 7 8; do
		printf 'run_date: 2024-05-0%s 06:00\nrun_host: a, b\ntime_startup: %s\n---\n' $night $((night > 5 ? 40 : 30))
	done >history.yaml
	local rose="'time_startup' rose at '2024-05-06 06:00'"
	fails 3 "$rose" history-report -x run_date --fail-above 5 --markdown history.yaml
	(echo '# nights' && cat history.yaml) | fails 3 "$rose" history-report -x run_date --fail-above 5 --markdown
	fails 3 "$rose" history-report -x run_date --fail-above 5 --markdown <(cat history.yaml)
	gzip <history.yaml | fails 3 "$rose" history-report -x run_date --fail-above 5 --markdown
	(echo 'Title: timings' && cat "$TIMINGS") | quietly history-report -g case -x date --markdown
}

@test "a long history in a pipe loses no row, nor does standard input after it" {
	nights() { echo $'night\tvalue' && seq "$1" "$2" | sed "s/\$/\t$3/"; }
	local rose="rose at '20001' \(\+100%"
	{ nights 1 20000 1 && nights 20001 20005 2; } | fails 3 "$rose" history-report -x night --fail-above 5 --markdown
	nights 20001 20005 2 | fails 3 "$rose" history-report -x night --fail-above 5 --markdown <(nights 1 20000 1) -
}

@test "odd series are plotted, their names stay text, and a cut in the plots is told" {
	needs_command gnuplot
	rows 'k|commit|value' '-o a=<b>\\|'{z,y}'|0' 'one|y|-1' 'third|y|1' >history
	quietly history-report -g k -x commit --plots 2 --title '<T>' history >page
	outline page | sed -n '1p;3,7p' |
		is 'h1|<T>' 'p|Only the first 2 series are plotted; --plots sets how many.' "h2|-o a=<b>\\" img 'h2|one' img
}

@test "a failure shows its first cause alone, and leaves the old page" {
	echo old >page
	fails 1 "^tsvsteps: .*no column 'night'" history-report -x night -o page "$TIMINGS"
	[[ $(wc -l <.stderr) == 1 && $(<page) == old ]]
	fails 2 'give -x' history-report "$TIMINGS"
	fails 2 'needs a percentage' history-report -x date --fail-above lots "$TIMINGS"
}

@test "a failed read of a pipe does not pass for its end" {
	mkdir broken
	printf '#!/bin/sh\n%s "$@"\nexit 1\n' "$(command -v cat)" >broken/cat
	chmod +x broken/cat
	fails 1 'could not be read' env PATH="$PWD/broken:$PATH" history-report -g case -x date --markdown <"$TIMINGS"
	[[ ! -s .stdout ]]
}
