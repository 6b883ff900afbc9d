#!/usr/bin/env bats
# The pages in a real browser: make test-browser.
load ../helpers

# browse PAGE SCRIPT: loads the page, runs the script in it, and prints what that passes to say().
browse() {
	local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
		--disable-component-update --disable-sync --user-data-dir="$PWD/profile" '--window-size=500,800')
	((EUID != 0)) || flags+=(--no-sandbox)
	cat "$1" - >probed.html <<-EOF
		<script>
		const said = [], say = (...words) => said.push(words.join(' '));
		onload = () => { $2; document.body.textContent = said.map(line => '\nsaid ' + line + '\n').join('') };
		</script>
	EOF
	timeout 120 chromium "${flags[@]}" --dump-dom "file://$PWD/probed.html" 2>browser.log </dev/null | sed -n 's/^said //p'
}

@test "a click sorts a column by exact value, and another reverses it" {
	needs_command chromium
	rows 'name|value' 'r10|18446744073709551617' 'r9|' 'r2|18446744073709551616' 'r1|-1e3' 'r30|9.5' >table
	tsv2html -o page.html table table
	browse page.html '
		const [name, value] = document.querySelectorAll("th");
		const show = body => say(...Array.from(body.rows, row => row.cells[0].textContent));
		const [first, second] = document.querySelectorAll("tbody");
		for (const head of [value, value, name]) { head.click(); show(first) }
		show(second)' |
		is 'r1 r30 r2 r10 r9' 'r10 r2 r30 r1 r9' 'r1 r2 r9 r10 r30' 'r10 r9 r2 r1 r30'
}

@test "a report's plots load, nothing is fetched, and a narrow window does not scroll sideways" {
	needs_command chromium
	history-report -g case -x date --carry commit -o page.html "$EXAMPLES/nightly/timings.tsv"
	browse page.html '
		say(...Array.from(document.images, image => image.naturalWidth > 0));
		say(performance.getEntriesByType("resource").length);
		say(document.documentElement.scrollWidth <= innerWidth)' | is 'true true true' 0 true
}

@test "no script in a cell or a drawing runs" {
	needs_command chromium
	rows 'a|b' '<script>top.ran=1</script>|<img src=x onerror="top.ran=1">' >table
	echo '<svg onload="top.ran=1"><script>top.ran=1</script></svg>' >plot
	tsv2html -o page.html table plot
	browse page.html 'say(typeof ran, document.images.length)' | is 'undefined 1'
}
