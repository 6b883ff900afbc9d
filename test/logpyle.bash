# shellcheck shell=bash
# For the tests of the commands that need SQLite. Load it after helpers.
setup() {
	start_test
	needs_command logpyle2tsv
	needs_command sqlite3
	cp "$EXAMPLES"/logpyle/nozzle-rank?.sqlite .
}

# make_logs [OPTION]... PREFIX: see test/tools/logpyle_log.py, also for the values.
make_logs() {
	python "$ROOT/test/tools/logpyle_log.py" "$@"
}

# set_constant LOG NAME PICKLE_IN_HEX
set_constant() {
	sqlite3 "$1" "INSERT INTO constants (name, value) VALUES ('$2', x'$3')"
}

# The nozzle run as logpyle 2025.1 gathers it: with a table of pickled constants.
make_new_summary() {
	logpyle-gather "$1" nozzle-rank?.sqlite
	sqlite3 "$1" "DROP TABLE runs; DROP TABLE constants;
		CREATE TABLE runs (id integer primary key, dirname text, filename text);
		INSERT INTO runs VALUES (1, '', 'nozzle-rank0.sqlite');
		ATTACH 'nozzle-rank0.sqlite' AS a; ATTACH 'nozzle-rank1.sqlite' AS b;
		CREATE TABLE main.constants AS
			SELECT 1 AS run_id, * FROM a.constants UNION ALL SELECT 1, * FROM b.constants"
}
