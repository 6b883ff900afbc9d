# shellcheck shell=bash
# What the tests of tsvplot share.

# The points in a script, with "e" after each series.
points() {
	tsvplot --script "$@" | sed '1,/^plot/d; /^ /d'
}

rounded() {
	awk '/^[-0-9]/ { for (i = 1; i <= NF; i++) $i += 0 } 1'
}

# The ends of an axis in a script.
range() {
	sed -n "s/^set $1range \[\(.*\):\(.*\)\]/\1 \2/p" | rounded
}

# Each text in an SVG file, as an XML parser reads it.
texts() {
	python -c 'import sys, xml.etree.ElementTree as tree
for text in tree.parse(sys.argv[1]).iterfind(".//{*}text"):
    print("".join(text.itertext()).strip().replace("\u200b", ""))' "$1"
}

shows() {
	local file=$1 text
	shift
	texts "$file" >shown
	for text; do
		grep -qxF -e "$text" shown || ! echo "no $text in $(cat shown)" || return
	done
}

# tics AXIS: the labels of its tics in a script, on one line.
tics() {
	grep "^set $1tics" | grep -o '"[^"]*"' | tr -d '"' | xargs
}

# The texts that a script places itself, such as those of its legend.
labels() {
	sed -n 's/^set label "\([^"]*\)".*/\1/p'
}
