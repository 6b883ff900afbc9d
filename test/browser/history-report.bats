#!/usr/bin/env bats
# history-report's page in real browsers: make test-browser.
# shellcheck disable=SC2016 # $ is the pages' script's
load ../helpers

# hash NIGHT: 40 hex digits that start with its number.
hash() {
	printf '%02dab%036d' "$1" 0
}

# Sixty series of 30 nights, whose value is their number. s7 doubles on night 28, and s9 stops.
make_page() {
	local night series
	rows 'k|date|commit|value' >history
	for night in {1..30}; do
		for series in {1..60}; do
			((series == 9 && night == 30)) ||
				printf 's%d\t2026-03-%02d\t%02dab%036d\t%d\n' "$series" "$night" "$night" 0 $((series << (series == 7 && night > 27)))
		done
	done >>history
	fails 3 "'s7' rose" history-report -g k -x date --carry commit --fail-above 5 -o page.html history
}

# in_browser BROWSER: a reader looks for the answers that the page is for.
in_browser() {
	needs_command "$1"
	needs_command gnuplot
	make_page
	local tip='say=$(".tip").textContent.trim()' plots='say=$$(".plot:not([hidden]) h2").map(h => h.textContent).join()'
	python "$ROOT/test/browser/drive.py" "$1" open=page.html size=1200x900 \
		'say=$$("tr.highlight a").map(a => a.textContent).join()' \
		'say=$(".hash").textContent' 'say=$(".hash").offsetWidth < 100' \
		hover=.plot\ img@0.99,0.5 "$tip" tap=.plot\ img@0.01,0.5 "$tip" press=ArrowRight "$tip" \
		'click=tr.highlight + tr a' 'say=$(":target h2").textContent' \
		click=input type=s42 "$plots" \
		size=450x800 'say=document.documentElement.scrollWidth <= innerWidth' |
		is s7,s9 "$(hash 27)" true "date 2026-03-30 measured 14 level 14 commit $(hash 30)" \
			"date 2026-03-01 measured 7 level 7 commit $(hash 1)" "date 2026-03-02 measured 7 level 7 commit $(hash 2)" \
			s9 s42 true
}

@test "Chromium: what fails, a night's value and commit, a link to a plot, and the filter" {
	in_browser chromium
}

@test "Firefox: what fails, a night's value and commit, a link to a plot, and the filter" {
	in_browser firefox-esr
}
