#!/usr/bin/env bats
load ../helpers

# The example sweep with an experiment's folder for each report, and a stand-in for pat_report that
# runs the folder's script, or else replays its report.
make_experiments() {
	cp -r "$EXAMPLES/craypat/sweep" sweep
	for report in sweep/*/exp_*.txt; do
		mkdir "${report%.txt}"
		mv "$report" "${report%.txt}/report"
	done
	mkdir bin
	cat >bin/pat_report <<-'END'
		#!/bin/sh
		[ "$#:$1:$2" = 3:-O:hwpc ] || exit 9
		echo 'Processing step 1 of 1' >&2
		[ ! -e "$3/script" ] || . "$3/script"
		cat "$3/report"
	END
	chmod +x bin/pat_report
	PATH=$PWD/bin:$PATH
	unset PAT_REPORT
}

saved() {
	sweep-samples "$@" "$EXAMPLES/craypat/sweep"
}

@test "saved reports give what the two filters give, with no pat_report" {
	for options in '' --merge '--require=PAPI_TOT_CYC --per PAPI_TOT_CYC --folds 2'; do
		# shellcheck disable=SC2086
		pat2tsv --hwpc -p '(?<config>[^/]+_c\d+)/exp_(?<set>[A-E])' "$EXAMPLES"/craypat/sweep/*/* |
			tsvsets -g config $options | cmp - <(PAT_REPORT=false saved $options)
	done
}

@test "experiments go through pat_report, from PATH or PAT_REPORT" {
	make_experiments
	quietly sweep-samples -j 3 sweep/ | cmp - <(saved)
	mv bin/pat_report 'other report'
	PAT_REPORT='./other report' quietly sweep-samples -j1 sweep | cmp - <(saved)
}

@test "a saved report comes before its experiment, and that before a log" {
	make_experiments
	echo 'exit 1' >sweep/heat_c1/exp_A/script
	gzip <sweep/heat_c1/exp_A/report >sweep/heat_c1/exp_A.txt.gz
	echo noise >sweep/heat_c1/exp_B.log
	quietly sweep-samples sweep | cmp - <(saved)
}

@test "-j runs that many pat_reports at once, and no more" {
	make_experiments
	cat >script <<-'END'
		mkdir "running.$$"
		until [ "$(ls -d running.* ended.* 2>/dev/null | wc -l)" -ge 2 ]; do sleep 0.05; done
		sleep 0.1
		ls -d running.* | wc -l >>counts
		mv "running.$$" "ended.$$"
	END
	for folder in sweep/*/exp_*; do cp script "$folder"; done
	sweep-samples -j 2 --timeout 20 sweep >/dev/null
	sort -n counts | tail -n 1 | is 2
}

@test "a run that fails, hangs or is cut is named and missing, and the others come out" {
	make_experiments
	# shellcheck disable=SC2016
	echo 'cat "$3/report"; echo no license >&2; exit 3' >sweep/heat_c1/exp_A/script
	echo 'sleep 60' >sweep/heat_c1/exp_B/script
	sed -i '/PAPI_FP_OPS  /q' sweep/heat_c1/exp_C/report
	fails 1 'sweep/heat_c1/exp_A: pat_report failed with status 3: no license' \
		sweep-samples --timeout 2 --audit sweep
	grep 'sweep/heat_c1/exp_B: pat_report did not finish in 2 s' .stderr
	grep 'heat_c1/exp_C.*cut short' .stderr
	grep -c "missing: 'heat_c1'" .stderr | is 3
	cut -f 1-3 .stdout | is 'set|expected|runs' 'A|3|2' 'B|3|2' 'C|3|1'
}

@test "a saved report that is bad makes the exit status 1" {
	cp -r "$EXAMPLES/craypat/sweep" sweep
	: >sweep/heat_c3/exp_C.txt
	fails 1 'sweep/heat_c3/exp_C.txt: the input is empty' sweep-samples sweep
	saved | cmp - .stdout
}

@test "pat-reports keeps what it makes, and finds it the next time" {
	make_experiments
	touch sweep/heat_c1/exp_A.xf sweep/notes_c.txt
	warns 'exp_A.xf: left out' pat-reports -o sweep --plan plan sweep >first
	PAT_REPORT=false pat-reports sweep 2>/dev/null | diff first -
	cmp sweep/heat_c2/exp_B.txt "$EXAMPLES/craypat/sweep/heat_c2/exp_B.txt"
	head -n 3 plan | is 'config|set' 'heat_c1|A' 'heat_c1|B'
}

@test "a missing pat_report is named as the cause" {
	make_experiments
	PAT_REPORT=./absent fails 1 'cannot run ./absent.*PAT_REPORT' sweep-samples sweep
}

@test "ending the recipe ends its pat_reports and leaves no files" {
	make_experiments
	mkdir scratch
	# shellcheck disable=SC2016
	echo 'echo $$ >started; exec sleep 60' >sweep/heat_c1/exp_A/script
	TMPDIR=$PWD/scratch sweep-samples -j 1 sweep 3>&- &
	for _ in {1..200}; do [[ -s started ]] || sleep 0.05; done
	kill $!
	wait $! || true
	run ! kill -0 "$(<started)"
	rmdir scratch
}

@test "names stay text" {
	# shellcheck disable=SC2016
	folder='-a b/$(touch x)]\n_c1'
	mkdir -p -- "$folder"
	cp -- "$EXAMPLES/craypat/sweep/heat_c1/exp_A.txt" "$folder/exp_l2.miss *.txt"
	# shellcheck disable=SC2016
	sweep-samples -- '-a b' | cut -f 1,2 | is 'config|set' '$(touch x)]\\n_c1|l2.miss *'
	sweep-samples --audit -- '-a b' | cut -f 2,3 | is 'expected|runs' '1|1'
	[[ ! -e x ]]
}

@test "a folder with no runs is an error, and wrong usage shows before any work" {
	fails 1 'nothing matches' sweep-samples .
	fails 1 'not a folder' sweep-samples absent
	fails 2 'give one folder' sweep-samples
	fails 2 "not '0'" sweep-samples -j 0 .
	fails 2 "not 'soon'" sweep-samples --timeout soon .
	fails 2 'no argument for' sweep-samples . --per
	fails 2 'takes no --merge' sweep-samples --audit --merge .
}
