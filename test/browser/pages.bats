#!/usr/bin/env bats
# The pages in real browsers: make test-browser.
# shellcheck disable=SC2016 # $ and $$ are the steps' own
load ../helpers

# browse 'LINE'... -- STEP...: in each browser, those steps of drive.py print these lines.
browse() {
	local lines=() browser
	while [[ $1 != -- ]]; do lines+=("$1") && shift; done
	for browser in chromium firefox-esr; do
		needs_command $browser
		python "$BATS_TEST_DIRNAME/drive.py" $browser open=page.html "${@:2}" | is "${lines[@]}"
		[[ ! -e page.pdf ]] || pdftotext -layout page.pdf $browser.txt
	done
}

HASH=0123456789abcdef0123456789abcdef01234567
FIRST_CELLS='say=$$("tbody")[0].innerText.match(/^\S+/gm)'

@test "a column sorts by exact value, by click or by key, and again reverses" {
	rows 'name|value' 'r10|18446744073709551617' 'r9|' 'r2|18446744073709551616' 'r1|-1e3' 'r30|9.5' >table
	tsv2html -o page.html table table
	browse 'r1 r30 r2 r10 r9' 'r10 r2 r30 r1 r9' 'r1 r2 r9 r10 r30' r10 -- 'click=th.n' "$FIRST_CELLS" press=Enter "$FIRST_CELLS" \
		click=th "$FIRST_CELLS" 'say=$$("tbody")[1].rows[0].cells[0].textContent'
}

@test "the filter keeps the rows with all its words, and the plots that match or that they link to" {
	rows 'series|commit' "Solver|$HASH" 'solver large|b' 'mesh|b' >table
	echo '<svg width="500" height="2000"></svg>' >plot
	tsv2html -o page.html =table Solver=plot mesh=plot
	local plots='say=$$("h2").filter(h => h.offsetParent).map(h => h.textContent)'
	browse 'solver' '' '1 of 3 rows, 0 of 2 plots for “solv lar”' Solver Solver 'Solver mesh' 'mesh true' "$HASH true" -- \
		click=input 'type=solv lar' "$FIRST_CELLS" "$plots" 'say=$("output").textContent' \
		open=page.html click=input type=cdef0123 "$FIRST_CELLS" "$plots" press=Backspace{,,,,,,,} "$plots" \
		'click=a[href="#plot-1"]' 'say=$(":target h2").textContent, scrollY > 0' \
		click=.hash 'say=getSelection().toString().trim(), $(".hash").offsetWidth < 100'
}

@test "a plot's values show at the mouse, at a tap and by the keys" {
	needs_command gnuplot
	rows 'date|t|commit' "2026-03-01|1.50|$HASH" '2026-03-02|2|<b>' '2026-03-03|9|c' |
		tsvplot -x date -y t --lines --tips date,t,commit -o plot.svg
	tsv2html -o page.html plot.svg
	local tip='say=$(".tip").textContent.trim()' first="date 2026-03-01 t 1.50 commit $HASH"
	browse "$first" 'date 2026-03-02 t 2 commit <b>' 'date 2026-03-03 t 9 commit c' 'true true' "$first" 1 -- \
		hover=img@0.1,0.1 "$tip" tap=img@0.5,0.1 "$tip" open=page.html press=Tab press=Home press=ArrowRight{,,} "$tip" \
		'say=$(".cursor").offsetLeft > 0.9 * $("img").width, $(".cursor").offsetTop < 0.1 * $("img").height' \
		press=ArrowLeft{,} "$tip" 'say=$$(".tip .hash").length'
}

@test "in a narrow window a table scrolls under its header and says so, and the theme is the reader's" {
	awk 'BEGIN { for (row = 0; row < 200; row++) for (i = 1; i <= 9; i++) printf "%s%s", row ? 1e7 + i : "column" i, i < 9 ? "\t" : "\n" }' |
		tsv2html -o page.html
	local paper='say=getComputedStyle(document.body).backgroundColor'
	browse false 'true true' true '← more columns' 'rgb(255, 255, 255)' 'rgb(20, 20, 20)' -- \
		size=1400x900 'say=!$(".more").hidden' size=500x800 \
		'say=/^\d more columns/.test($(".more").innerText), document.documentElement.scrollWidth <= innerWidth' \
		'say=($(".scroll").scrollTo(9999, 999), $("th").getBoundingClientRect().top === $(".scroll").getBoundingClientRect().top)' \
		'say=$(".more").innerText' theme=light "$paper" theme=dark "$paper"
}

@test "in print every number is whole and on the sheet, however wide its table" {
	needs_command pdftotext
	for width in 3 7 40; do
		awk -v width=$width 'BEGIN { for (row = 0; row < 4; row++) { printf "%s", row ? "a long name that may well wrap, number " row : "name"
			for (i = 1; i <= width; i++) printf "\t%s", row ? 1000 * width + 100 * row + i ".12345678" : "a_long_name_of_column_" i; print "" } }' >$width.tsv
	done
	tsv2html -o page.html {3,7,40}.tsv
	browse printed -- print=page.pdf 'say="printed"'
	for text in chromium.txt firefox-esr.txt; do
		diff <(grep -ohE '[0-9]+\.12345678' ./*.tsv | sort) <(grep -oE '[0-9]+\.12345678' $text | sort)
	done
}

@test "drawings load, nothing is fetched, and no script in a cell or a drawing runs" {
	rows 'a|b' '<script>top.ran=1</script>|<img src=x onerror="top.ran=1">' >table
	echo '<svg width="9" height="9" onload="top.ran=1"><script>top.ran=1</script><image href="x.png"/></svg>' >plot
	tsv2html -o page.html table plot
	browse 'undefined 9 0' -- 'say=typeof ran, ...$$("img").map(image => image.naturalWidth), performance.getEntriesByType("resource").length'
}
