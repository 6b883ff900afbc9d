#!/usr/bin/env bats
# tsv2flame's drawings in a real browser: make test-browser.
# shellcheck disable=SC2016 # the dollars are those of JavaScript
load ../helpers
load ../profile

drive() {
	python "$ROOT/test/browser/drive.py" "$@"
}

# The frames are all, main, a, k, b<(1)>, k and k, in that order.
flame() {
	profile 'main|1' 'main;a;k|2' 'main;b<(1)>|2' 'main;b<(1)>;k|1' 'main;b<(1)>;k;k|4' | tsv2flame "$@"
}

# Each frame that shows, with its width in percent of the window.
SHOWN='say=$$(".frame").filter(g => g.style.display !== "none").map(g => g.firstChild.textContent.split("\n")[0] + "=" +
	Math.round(100 * g.querySelector("rect").getBoundingClientRect().width / (document.documentElement.clientWidth - 20))).join(" ")'
FOUND='say=$(".found").textContent + "/" + $$("rect[fill=\"#e66ee6\"]").length'

zoom_and_search() {
	flame >flame.svg
	drive "$1" size=800x400 open=flame.svg "$SHOWN" 'hover=.frame:nth-child(3) rect' 'say=$(".status").textContent' \
		'click=.frame:nth-child(5) rect' "$SHOWN" 'click=.frame:nth-child(2) rect' "$SHOWN" press=Escape "$SHOWN" \
		type=/K "$FOUND" press=Escape 'type=b<(1' "$FOUND" press=Escape 'type=^(a|b)' "$FOUND" press=Escape "$FOUND" \
		size=500x400 "$SHOWN" >said
	local all='all=100 main=100 a=20 k=20 b<(1)>=70 k=50 k=40'
	diff -u - said <<-END
		$all
		a: 2 s (20.00%), self 0 s
		all=100 main=100 b<(1)>=100 k=71 k=57
		$all
		$all
		Matched: 70.00%/3
		Matched: 70.00%/1
		Matched: 90.00%/2
		/0
		$all
	END
}

@test "in Chromium a click zooms, a search gives its share once, and the drawing follows the window" {
	needs_command chromium
	zoom_and_search chromium
}

@test "and so in Firefox" {
	needs_command firefox-esr
	zoom_and_search firefox-esr
}

@test "what vanished has no share, a pruned share is a bound, and no name runs or is fetched" {
	needs_command chromium
	profile 'main;k|5' 'main;old;k|5' >base
	flame --diff base >diff.svg
	flame --min-share 30% >pruned.svg
	profile '<img src=x onerror="top.ran=1">]]></script><script>top.ran=1</script>|1' | tsv2flame >names.svg
	drive chromium open=diff.svg type=/k "$FOUND" open=pruned.svg type=/k "$FOUND" open=names.svg \
		'hover=.frame:nth-child(2) rect' 'click=.frame:nth-child(2) rect' \
		'say=typeof ran + " " + performance.getEntriesByType("resource").length + " " + $(".status").textContent.length' >said
	sed '$s/ [1-9][0-9]*$//' said | is 'Matched: 70.00%/5' 'Matched: at least 50.00%/2' 'undefined 0'
}

# A page cannot look into its sandboxed drawings, so this compares photographs.
@test "two drawings in one page each zoom by themselves" {
	needs_command chromium
	flame --icicle >flame.svg
	tsv2html -o page.html flame.svg flame.svg
	local first='click=iframe@0.1,0.66' second='click=iframe.second@0.1,0.66'
	local rest=('hover=iframe.second@0.5,0.1' 'hover=iframe@0.5,0.1' 'say=new Promise(done => setTimeout(done, 700, 0))')
	drive chromium size=900x700 open=page.html 'say=$$("iframe")[1].className = "second"' "${rest[@]}" shot=none.png \
		"$first" "${rest[@]}" shot=first.png "$second" "${rest[@]}" shot=both.png \
		"$first" "${rest[@]}" shot=second.png "$second" "${rest[@]}" shot=none-again.png >/dev/null
	[[ $(cksum none.png first.png both.png second.png | cut -d ' ' -f 1 | sort -u | wc -l) == 4 ]]
	cmp none.png none-again.png
}
