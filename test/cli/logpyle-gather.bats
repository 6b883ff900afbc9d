#!/usr/bin/env bats
load ../helpers
load ../logpyle

query() {
	sqlite3 -tabs -nullvalue NULL summary "$@"
}

# contents FILE: its tables' columns, its indexes and its rows, in no particular order.
contents() {
	sqlite3 -readonly "$1" "SELECT m.name, c.* FROM sqlite_master m, pragma_table_info(m.name) c" \
		"SELECT m.name, m.tbl_name, c.* FROM sqlite_master m, pragma_index_info(m.name) c" .dump |
		grep -E '^INSERT|^[a-z_]+\|' | sort
}

@test "logs of mixed schemas become one summary" {
	make_logs --schema 0 a
	make_logs --schema 2 --extra 1 b
	mkdir 'a folder'
	mv b-rank0.sqlite 'a folder'
	quietly logpyle-gather summary nozzle-rank0.sqlite a-rank0.sqlite 'a folder'/* nozzle-rank1.sqlite
	query 'SELECT id, dirname, filename, schema_version, is_parallel, machine FROM runs' |
		is '1||nozzle-rank0.sqlite|4|1|birch01' '2||a-rank0.sqlite|NULL|0|birch01' \
			'3|a folder|b-rank0.sqlite|2|0|birch01'
	query 'SELECT * FROM t_init' | is '1|0|0|30.0' '2|0|0|30.0' '3|0|0|30.0' '1|0|1|31.0'
	query 'SELECT * FROM quantities WHERE id > 3' |
		is '4|memory_usage_gpu|MByte|Memory usage (GPU)|max' '5|extra_0|NULL|A further quantity|NULL'
	query 'SELECT run_id, rank, unixtime, category, message FROM warnings WHERE rank = 0' |
		is '1|0|1714730400|UserWarning|kernel cache miss' '3|0|NULL|UserWarning|kernel cache miss'
	query 'SELECT rank, level, message FROM logging' | is '0|INFO|compiled' '1|INFO|compiled'
	query 'PRAGMA integrity_check' | is ok
}

@test "a constant keeps its type, and any name finds a column" {
	make_logs a
	make_logs b
	set_constant a-rank0.sqlite order 4b032e
	set_constant a-rank0.sqlite ID 4302610a2e
	set_constant a-rank0.sqlite 'x`) --' 5d4b01612e
	set_constant a-rank0.sqlite first 4b072e
	set_constant b-rank0.sqlite first 8c033030372e
	logpyle-gather summary {a,b}-rank0.sqlite
	query 'SELECT order_, ID_, [x`) --], quote(first) FROM runs' |
		is "3|b'a\\n'|[1]|7" "NULL|NULL|NULL|'007'"
	logpyle2tsv --constants -m order <summary | cut -f 4,5 | is 'metric|value' 'order|3' 'order|'
}

@test "an index gives way to a quantity, and a quantity cannot take a table of the summary's" {
	make_logs a
	sqlite3 a-rank0.sqlite "ALTER TABLE t_init RENAME TO t_step_main;
		UPDATE quantities SET name = 't_step_main' WHERE name = 't_init'"
	logpyle-gather summary a-rank0.sqlite
	query 'SELECT value FROM t_step_main' | is 30.0
	sqlite3 a-rank0.sqlite "ALTER TABLE t_step RENAME TO runs;
		UPDATE quantities SET name = 'runs' WHERE name = 't_step'"
	fails 1 "the quantity 'runs' has the name of" logpyle-gather summary a-rank0.sqlite
}

@test "a summary alone is copied, and with others is gathered again" {
	make_new_summary new
	logpyle-gather copy - <new
	cmp new copy
	make_logs a
	logpyle-gather summary a-rank0.sqlite new
	query 'SELECT id, filename, rank_count FROM runs' | is '1|a-rank0.sqlite|1' '2|nozzle-rank0.sqlite|2'
	query 'SELECT run_id, count(*) FROM t_step GROUP BY 1' | is '1|20' '2|40'
}

@test "missing ranks draw a warning, and another unit is converted or refused" {
	warns 'missing: 1$' logpyle-gather summary nozzle-rank0.sqlite
	sqlite3 nozzle-rank1.sqlite "UPDATE quantities SET unit = 'ms' WHERE name = 't_step'"
	sqlite3 nozzle-rank1.sqlite 'UPDATE t_step SET value = 1250 WHERE step = 0'
	quietly logpyle-gather summary nozzle*
	sqlite3 summary 'SELECT value FROM t_step WHERE step = 0 AND rank = 1' | is 1.25
	sqlite3 nozzle-rank1.sqlite "UPDATE quantities SET unit = 'J' WHERE name = 't_step'"
	fails 1 "'t_step' is in 'J' here, but in 's'" logpyle-gather summary nozzle*
}

@test "a failure leaves the old summary, and nothing else" {
	mkdir out
	echo old >out/summary
	make_logs a
	fails 1 'given twice' logpyle-gather out/summary nozzle* nozzle-rank0.sqlite
	fails 1 'no SQLite file' logpyle-gather out/summary nozzle* out/summary
	fails 1 'a-rank0.sqlite: this holds another run' logpyle-gather --one-run out/summary nozzle* a-*
	fails 1 'cannot write' bash -c 'trap "" XFSZ; ulimit -f 8; logpyle-gather out/summary nozzle*'
	find out -mindepth 1 | is out/summary
	is old <out/summary
}

@test "a forgotten OUT does not cost a log" {
	fails 1 "nozzle-rank0.sqlite: this is a rank's log" logpyle-gather nozzle*
	cmp nozzle-rank0.sqlite "$EXAMPLES/logpyle/nozzle-rank0.sqlite"
	fails 2 'at least one log' logpyle-gather summary
	fails 1 'must be a regular file' logpyle-gather /dev/full nozzle*
}

@test "the summary is the one that runalyzer-gather 2025.0 makes" {
	needs_corpus
	cp "$CORPUS"/logpyle/two-v3-* .
	logpyle-gather summary two-v3-rank?.sqlite
	query 'DROP TABLE constants'
	contents summary >ours
	contents two-v3-gathered.sqlite | diff - ours
	(($(wc -l <ours) > 200))
}

@test "its constants are those that runalyzer-gather 2025.1 stores" {
	needs_corpus
	logpyle-gather summary "$CORPUS"/logpyle/two-v4-rank?.sqlite
	local all='SELECT run_id, rank, name, hex(value) FROM constants'
	sqlite3 -readonly -tabs "$CORPUS/logpyle/two-v4-gathered.sqlite" "$all" | diff - <(query "$all")
}

@test "Python unpickles each constant, also those from an older summary's columns" {
	make_logs a
	logpyle-gather old a-rank0.sqlite
	sqlite3 old "DROP TABLE constants; ALTER TABLE runs ADD dt real; ALTER TABLE runs ADD shift;
		ALTER TABLE runs ADD none; UPDATE runs SET dt = 0.25, shift = -5000000000"
	logpyle-gather both nozzle-rank?.sqlite
	logpyle-gather summary both old
	python -c 'import pickle, sqlite3
for *row, value in sqlite3.connect("summary").execute("select * from constants"):
    print(*row, repr(pickle.loads(value)), sep="\t")' | grep -E 'machine|dt|shift|none' |
		is "1|0|machine|'birch01'" "1|1|machine|'birch02'" "2|None|machine|'birch01'" \
			'2|None|dt|0.25' '2|None|shift|-5000000000' '2|None|none|None'
	logpyle2tsv --constants -m machine <both | cut -f 2,5 | is 'rank|value' '|birch01'
}
