#!/usr/bin/env bats
# The pages of io-summary and apmpi-summary in a real browser: make test-browser.
# shellcheck disable=SC2016 # $ is JavaScript's
load ../helpers
load ../darshan

drive() {
	needs_command chromium
	python "$BATS_TEST_DIRNAME/drive.py" chromium "$@"
}

# What a page must do at any width: show every plot, fetch nothing, and not scroll sideways.
SOUND='say=[$$("img").filter(image => image.naturalWidth > 0).length, performance.getEntriesByType("resource").length,
	document.documentElement.scrollWidth <= innerWidth].join(" ")'

# colors HEADING: which of blue and orange that plot shows.
colors() {
	echo "say=(() => {
		const image = \$\$('img').find(image => image.alt.includes('$1')), canvas = document.createElement('canvas');
		Object.assign(canvas, {width: image.naturalWidth, height: image.naturalHeight});
		const context = canvas.getContext('2d');
		context.drawImage(image, 0, 0);
		const {data} = context.getImageData(0, 50, canvas.width, canvas.height - 50); // under any legend
		const has = sign => data.some((red, at) => at % 4 == 0 && data[at + 3] > 200 && sign * (data[at + 2] - red) > 100);
		return [has(1) && 'blue', has(-1) && 'orange'].filter(Boolean).join(' ');
	})()"
}

@test "the I/O page fits any width, and reads are blue and writes orange in every plot" {
	io-summary -o page.html "$EXAMPLES/io/job.darshan"
	drive open=page.html "$SOUND" size=390x800 "$SOUND" "$(colors 'ranks wrote')" "$(colors 'ranks read')" |
		is '5 0 true' '5 0 true' orange blue
	io_log POSIX:0:/a:WRITES=5:WRITE_BIN2=5:WRITE_TIME=9 | io-summary -o page.html
	drive open=page.html "$(colors 'Time by layer')" "$(colors 'Calls by size')" | is orange orange
}

@test "the page of a job of 4,096 busy ranks stays under 1 MB" {
	PYTHONPATH=$ROOT/test/tools PYTHONDONTWRITEBYTECODE=1 python - >log <<-'EOF'
		import random, sys
		from darshan_io_log import Log
		log, dice = Log(ranks=4096), random.Random(1)
		log.counters("POSIX", -1, "/a", READS=1, WRITES=1)
		for rank in range(log.ranks):
		    log.heatmap("POSIX", rank, 0.8, *(dice.choices(range(2 ** 30), k=125) for _ in "wr"))
		sys.stdout.buffer.write(log.binary())
	EOF
	io-summary -o page.html log
	(($(wc -c <page.html) < 1000000))
	drive open=page.html "$SOUND" | is '5 0 true'
}

@test "the MPI page shows who is waited for before any plot, also on a phone" {
	log --ranks 8 {0..5}:BARRIER:1:0:9 {6,7}:BARRIER:1:0:1 | apmpi-summary -o page.html
	drive size=390x800 open=page.html "$SOUND" 'say=/wait for 2 ranks\s+ranks\s+6-7[^]*Time in MPI, by rank/.test(document.body.innerText)' |
		is '4 0 true' true
}
