# shellcheck shell=bash disable=SC2034
# Made-up histories for the suites of tsvsteps and the gate.

RESULTS='before|after|ratio|rows|noise|shape|status'

# nights NAME VALUE[xCOUNT][~NOISE]...: rows of k, night and value. Noise goes +1, -1, 0, -1, +1, 0.
nights() {
	awk -v words="$*" 'BEGIN {
		split("1 -1 0 -1 1 0", swing)
		for (i = 2; i <= split(words, runs); i++) {
			noise = split(runs[i], part, "~") > 1 ? part[2] : 0
			count = split(part[1], part, "x") > 1 ? part[2] : 1
			while (count-- > 0) {
				value = noise ? part[1] + noise * swing[night % 6 + 1] : part[1]
				printf "%s\t%d\t%s\n", runs[1], ++night, value == "_" ? "" : value
			}
		}
	}'
}

# history 'NAME VALUE...'...: the file `history`, with those series.
history() {
	local series
	# shellcheck disable=SC2086 # its words
	{ rows 'k|night|value' && for series; do nights $series; done; } >history
}

steps() {
	tsvsteps -g k -x night "$@" history
}

# For series of different lengths, the shorter of which would count as stopped.
each() {
	steps --allow-missing "$@"
}

# formula COUNT EXPRESSION: the file `history`, with one series. The expression is awk's, in n.
formula() {
	awk "BEGIN { print \"k\\tnight\\tvalue\"; for (n = 1; n <= $1; n++) printf \"a\\t%d\\t%.8g\\n\", n, $2 }" >history
}

# Noise for such an expression, with a deviation of 0.71.
WOBBLE='(n * 7 % 5 - 2) / 2'
