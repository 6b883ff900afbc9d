#!/usr/bin/env bash
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"
has logpyle2tsv && has sqlite3 || exit 0

# make_run OPTION... FOLDER
make_run() {
	python3 "$ROOT/test/tools/logpyle_log.py" --noise "${@:1:$#-1}" "${!#}/case"
}

# One shell dumps every table of every file, with the columns that we give.
dump_script() {
	local log
	echo .mode tabs
	for log in "$@"; do
		echo ".open --readonly $log"
		sqlite3 "$1" "SELECT printf('SELECT %Q, 1, rank, step, %Q, value, %Q FROM %s;', '$log', name, unit, name)
			FROM quantities"
	done
}

input_folder logpyle512 make_run --ranks 512 --steps 1000 --extra 6
input logpyle512.sql dump_script logpyle512/*
agree <(logpyle2tsv logpyle512/* | sed 1d) <(sqlite3 <logpyle512.sql)
ours 'logpyle2tsv: 512 ranks, 1,000 steps, 10 quantities' 'logpyle2tsv logpyle512/*'
peer sqlite3 'sqlite3 <logpyle512.sql'

# The nightly script is not ours to ship. Its seven starts of Python are a floor under its time.
input_folder logpyle1 make_run --steps 20 --extra 16
get_timing_data_from_log -o logpyle.out logpyle1/* 2>/dev/null
agree <(yaml2tsv -m _10 <logpyle.out/case-timing-data.yaml | sed 1d) <(sqlite3 -tabs logpyle1/* \
	'SELECT sum(value * (step < 10)), sum(value * (step BETWEEN 10 AND 18)) FROM t_step')
ours 'get_timing_data_from_log: 20 steps, 20 quantities' \
	'get_timing_data_from_log -o logpyle.out logpyle1/* 2>/dev/null'
peer '7 x python3' 'seq 7 | xargs -n 1 python3 -c "import pickle, sqlite3"'
