# shellcheck shell=bash
# What the tests of the commands for profiles share.

# made <<<PYTHON: the bytes of that expression, which may use test/tools/profile_files.py.
made() {
	PYTHONPATH=$ROOT/test/tools PYTHONDONTWRITEBYTECODE=1 python -c "from profile_files import *
${1:-}
sys.stdout.buffer.write($(cat))"
}

# values: the cells path, metric, value and unit of a profile table with no labels, with no header.
values() {
	tail -n +2 | cut -f 4-
}

# totals: each metric's sum to six places, and its unit.
totals() {
	awk -F '\t' 'NR > 1 { key = $(NF - 2); if (!(key in sum)) order[n++] = key; sum[key] += $(NF - 1); unit[key] = $NF }
		END { for (i = 0; i < n; i++) { total = sprintf("%.6f", sum[order[i]]); sub(/\.0+$/, "", total)
			print order[i] "\t" total "\t" unit[order[i]] } }'
}

# profile 'PATH|VALUE'...: a profile table of one run, in seconds.
profile() {
	rows 'run|rank|thread|path|metric|value|unit'
	rows "$@" | awk -F '\t' '{ print "1\t\t\t" $1 "\ttime\t" $2 "\ts" }'
}
