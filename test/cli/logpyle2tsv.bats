#!/usr/bin/env bats
load ../helpers
load ../logpyle

# killed LOG SQL: leaves the log as a job does that dies after running SQL.
killed() {
	python -c 'import os, sqlite3, sys
log = sqlite3.connect(sys.argv[1], isolation_level=None)
for statement in sys.argv[2].split(";"):
    log.execute(statement)
os._exit(0)' "$@"
}

@test "each sample is a row, by quantity and then by step" {
	make_logs --steps 2 a
	sqlite3 a-rank0.sqlite 'INSERT INTO t_step VALUES (9, 0, NULL), (3, 0, 1e999), (2, 0, 1e-5)'
	quietly logpyle2tsv -m ^t_ <a-rank0.sqlite | is 'run|rank|step|metric|value|unit' \
		'1|0|0|t_init|30|s' '1|0|0|t_step|120|s' '1|0|1|t_step|0.76|s' \
		'1|0|2|t_step|1e-05|s' '1|0|3|t_step|inf|s' '1|0|9|t_step||s'
}

@test "every schema gives the same samples and constants" {
	for schema in 0 1 2 3 4; do
		mkdir $schema
		make_logs --schema $schema --ranks 2 $schema/nozzle
		quietly logpyle2tsv $schema/* | cut -f 2- | diff - <(logpyle2tsv nozzle* | cut -f 2-)
		logpyle2tsv --constants -m 'machine|parallel' $schema/* | cut -f 2,3,5,6 |
			is 'run|rank|metric|value' '1|0|is_parallel|True' '1|0|machine|birch01' \
				'1|1|is_parallel|True' '1|1|machine|birch02'
	done
}

@test "both gathered layouts give their rows by run, step and rank" {
	logpyle-gather old nozzle-rank1.sqlite nozzle-rank0.sqlite
	make_new_summary new
	for summary in old new; do
		quietly logpyle2tsv -m t_step <$summary | sed -n 2,5p |
			is '1|0|0|t_step|120|s' '1|1|0|t_step|121|s' '1|0|1|t_step|0.51|s' '1|1|1|t_step|0.76|s'
	done
	logpyle2tsv --constants -m machine <old | sed 1d | is '1|||machine|birch02|'
	logpyle2tsv --constants -m machine <new | sed 1d | is '1|0||machine|birch01|' '1|1||machine|birch02|'
}

@test "a summary that upgrade-db has been through keeps its constants" {
	make_new_summary new
	sqlite3 new "DELETE FROM constants; INSERT INTO constants VALUES
		(1, x'80044e2e', 'machine', 'N.'), (1, x'80044e2e', 'schema_version', x'80044b042e')"
	logpyle2tsv --constants <new | sed 1d | is '1|||machine|N.|' '1|||schema_version|4|'
}

@test "a pipe, gzip and any file name give the same" {
	make_logs a
	logpyle2tsv <a-rank0.sqlite >expected
	gzip <a-rank0.sqlite | tee a.gz | logpyle2tsv | diff expected -
	for name in ':memory:' 'file:a?mode=rw' 'a b#%41'; do
		cp a-rank0.sqlite "$name"
		logpyle2tsv "$name" | cut -f 2- | diff expected -
	done
	logpyle2tsv a.gz | cut -f 2- | diff expected -
	logpyle2tsv <(cat a-rank0.sqlite) | cut -f 2- | diff expected -
}

@test "runs go by unique_run_id, not by name, and one without it stands alone" {
	make_logs a
	sqlite3 a-rank0.sqlite "DELETE FROM constants WHERE name = 'unique_run_id'"
	cp a-rank0.sqlite b
	mv nozzle-rank1.sqlite other
	quietly logpyle2tsv -m t_init nozzle-rank0.sqlite a-rank0.sqlite other b | cut -f 1-3 |
		is 'file|run|rank' 'nozzle-rank0.sqlite|1|0' 'a-rank0.sqlite|2|0' 'other|1|1' 'b|3|0'
}

@test "a rank given twice is an error, and gives no rows" {
	cp nozzle-rank1.sqlite copy
	logpyle-gather summary nozzle*
	fails 1 'copy: rank 1 of run 1 is given twice; it is also in nozzle-rank1.sqlite' \
		logpyle2tsv -k nozzle* copy
	cut -f 1 .stdout | uniq | is file nozzle-rank0.sqlite nozzle-rank1.sqlite
	fails 1 'rank 1 of run 1 is given twice' logpyle2tsv summary copy
}

@test "missing ranks draw a warning, and doubled rows count once" {
	make_logs --schema 3 --ranks 6 --steps 1 a
	warns 'run 1 has 2 of its 6 ranks; missing: 0, 2-3, 5$' logpyle2tsv a-rank[14].sqlite
	set_constant a-rank0.sqlite rank_count 8a08ffffffffffffff7f2e
	warns 'missing: 1-9223372036854775806$' logpyle2tsv a-rank0.sqlite
	logpyle-gather summary nozzle*
	logpyle2tsv summary >once
	sqlite3 summary 'INSERT INTO t_step SELECT * FROM t_step'
	quietly logpyle2tsv summary | diff once -
	sqlite3 summary 'INSERT INTO t_step VALUES (1, 0, 0, 7)'
	warns "'t_step' has different values for step 0 of rank 0" logpyle2tsv summary
	quietly logpyle2tsv --some-ranks a-rank1.sqlite >/dev/null
}

@test "env is printed only on request" {
	make_logs a
	logpyle-gather summary a-rank0.sqlite
	for log in a-rank0.sqlite summary; do
		logpyle2tsv --constants -m '^env$' <$log | is 'run|rank|step|metric|value|unit'
		logpyle2tsv --constants --env <$log | grep -q secret
	done
	fails 2 'needs --constants' logpyle2tsv --env summary
	fails 2 'give one' logpyle2tsv --constants --messages summary
}

@test "a pickle that needs a call is a placeholder, and the last value set wins" {
	make_logs a
	set_constant a-rank0.sqlite x_call "$(printf "cos\nmkdir\n(S'made'\ntR." | od -An -tx1 | tr -d ' \n')"
	set_constant a-rank0.sqlite x_twice 4b012e
	set_constant a-rank0.sqlite x_lines 4303610a622e
	set_constant a-rank0.sqlite x_binary 430200ff2e
	set_constant a-rank0.sqlite x_empty ''
	set_constant a-rank0.sqlite x_twice 4b022e
	quietly logpyle2tsv --constants -m ^x_ <a-rank0.sqlite | cut -f 4,5 | is 'metric|value' \
		'x_call|<undecoded pickle>' 'x_twice|2' 'x_lines|a\nb' "x_binary|b'\\\\x00\\\\xff'" \
		'x_empty|<undecoded pickle>'
	[[ ! -e made ]]
}

@test "quantities and messages are listed" {
	make_logs --extra 1 a
	make_logs --schema 1 b
	logpyle2tsv --quantities -m 'step|gpu|extra' <a-rank0.sqlite |
		is 'metric|unit|description|aggregator' 't_step|s|Time step duration|' \
			'memory_usage_gpu|MiB|Memory usage (GPU)|max' 'extra_0||A further quantity|'
	logpyle2tsv --messages {a,b}-rank0.sqlite | cut -f 2- |
		is 'run|rank|step|unixtime|table|level|message|filename|lineno' \
			'1|0|0|1714730400|warnings|UserWarning|kernel cache miss|driver.py|41' \
			'1|0|1|1714730521.25|logging|INFO|compiled|driver.py|77' \
			'2||0||warnings|UserWarning|kernel cache miss|driver.py|41'
}

@test "a quantity may have any name" {
	make_logs a
	sqlite3 a-rank0.sqlite <<-'EOF'
		INSERT INTO quantities (name) VALUES ('x`; "y'' --'), ('select');
		CREATE TABLE [x`; "y' --] AS SELECT 0 AS step, 0 AS rank, 1.5 AS value;
		CREATE TABLE [select] AS SELECT 2.5 AS value, 0 AS rank, 7 AS step;
	EOF
	logpyle2tsv <a-rank0.sqlite | tail -n 2 | is "1|0|0|x\`; \"y' --|1.5|" '1|0|7|select|2.5|'
}

@test "views and generated columns are not run" {
	cp nozzle-rank0.sqlite view
	sqlite3 view 'DROP TABLE t_step; CREATE VIEW t_step AS WITH RECURSIVE
		endless(step, rank, value) AS (SELECT 0, 0, 0 UNION ALL SELECT * FROM endless) SELECT * FROM endless'
	fails 1 "the table 't_step' is missing" timeout 60 logpyle2tsv view
	sqlite3 nozzle-rank0.sqlite 'DROP TABLE t_step; CREATE TABLE t_step (step, rank, value AS (step + 1))'
	# SQLite before 3.31 cannot parse such a table.
	fails 1 "'t_step' has no column value|malformed database schema \(t_step" logpyle2tsv nozzle-rank0.sqlite
}

@test "what is no log, or no whole one, is an error" {
	sqlite3 other 'CREATE TABLE t (x)'
	fails 1 'no table of quantities' logpyle2tsv other
	fails 1 'no SQLite file' logpyle2tsv "$EXAMPLES/logpyle/history.yaml"
	fails 1 'is empty' logpyle2tsv </dev/null
	for size in 50 4096 20480 -1; do
		head -c $size nozzle-rank0.sqlite >part
		fails 1 'the file is cut' logpyle2tsv part
		fails 1 'the file is cut' logpyle2tsv <part
	done
	sqlite3 nozzle-rank0.sqlite "UPDATE t_step SET value = 'fast' WHERE step = 3"
	fails 1 "'t_step' has the value 'fast', which is no number" logpyle2tsv nozzle-rank0.sqlite
	sqlite3 nozzle-rank1.sqlite 'DROP TABLE t_step'
	fails 1 "the table 't_step' is missing" logpyle2tsv nozzle-rank1.sqlite
}

@test "a killed job's log is read as of its last commit, and left as it is" {
	make_logs --steps 3000 a
	logpyle2tsv a-rank0.sqlite >expected
	cp a-rank0.sqlite whole
	killed a-rank0.sqlite 'BEGIN; INSERT INTO t_step VALUES (5000, 0, 1)'
	warns 'a -journal file lies beside it' logpyle2tsv a-rank0.sqlite | diff expected -

	killed a-rank0.sqlite 'PRAGMA cache_size = 1; BEGIN; UPDATE t_step SET value = -1.5;
		UPDATE memory_usage_gpu SET value = 0; INSERT INTO t_init SELECT * FROM t_step'
	run -1 cmp whole a-rank0.sqlite
	cksum a-* >before
	warns 'a -journal file lies beside it' logpyle2tsv a-rank0.sqlite | diff expected -
	cksum a-* | diff before -
}

@test "a journal's torn page is not put back, and a journal cannot name a file to delete" {
	make_logs --steps 3000 a
	logpyle2tsv a-rank0.sqlite >expected
	killed a-rank0.sqlite 'PRAGMA synchronous = OFF; PRAGMA cache_size = 1; BEGIN; UPDATE t_step SET value = -1.5'
	# With no syncing, the records run to the journal's end: page 2 as zeros, with a wrong checksum.
	{ printf '\0\0\0\2' && head -c 4096 /dev/zero && printf 'torn'; } >>a-rank0.sqlite-journal
	mkdir scratch
	TMPDIR=scratch warns 'a -journal file' logpyle2tsv a-rank0.sqlite | diff expected -
	printf '\xd9\xd5\x05\xf9\x20\xa1\x63\xd7' >>a-rank0.sqlite-journal
	TMPDIR=scratch fails 1 'several databases' logpyle2tsv a-rank0.sqlite
	rmdir scratch
}

@test "rows in a WAL are read by name, and warned of from a pipe" {
	make_logs a
	sqlite3 a-rank0.sqlite 'PRAGMA journal_mode = WAL'
	quietly logpyle2tsv -m t_init a-rank0.sqlite | cut -f 6 | is value 30
	printf '%s\n' a-* | is a-rank0.sqlite
	killed a-rank0.sqlite 'INSERT INTO t_init VALUES (1, 0, 7)'
	quietly logpyle2tsv -m t_init a-rank0.sqlite | cut -f 6 | is value 30 7
	warns 'rows may be left in its -wal' logpyle2tsv -m t_init <a-rank0.sqlite | cut -f 5 | is value 30
}

@test "a job can commit while our output waits" {
	make_logs --steps 100000 a
	logpyle2tsv a-rank0.sqlite | {
		read -r _
		sqlite3 a-rank0.sqlite 'INSERT INTO t_init VALUES (1, 0, 7)'
		cat >/dev/null
	}
}

@test "real logs give every sample as Python's sqlite3 reads it" {
	needs_corpus
	for log in "$CORPUS"/logpyle/*.sqlite; do
		logpyle2tsv "$log" | cut -f 2- | python -c 'import sqlite3, sys
log = sqlite3.connect(f"file:{sys.argv[1]}?mode=ro", uri=True)
theirs = [(rank, step, name, value, (unit or "").replace("MByte", "MiB"))
          for name, unit in log.execute("select name, unit from quantities").fetchall()
          for step, rank, value in log.execute(f"select step, rank, value from {name} order by 1, 2")]
ours = [(int(rank), int(step), name, float(value) if value else None, unit)
        for _, rank, step, name, value, unit in (line[:-1].split("\t") for line in list(sys.stdin)[1:])]
assert ours == theirs, sys.argv[1]' "$log"
	done
}

@test "a sweep hears of each run once, and of no missing rank" {
	make_logs --ranks 2 a
	PERFPIPE_NUMBERS=numbers quietly logpyle2tsv nozzle-rank0.sqlite a-rank0.sqlite nozzle-rank1.sqlite >table
	grep -v ^labels numbers |
		is "run|$(printf nozzle | md5sum | head -c 32)" "run|$(printf a | md5sum | head -c 32)"
}
