#!/usr/bin/env bash
# tsvagg on the shape of H2O's group-by benchmark: 10M rows whose keys come in no order. DuckDB and
# Polars get as many threads as we use, and their columns declared.
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"

rows=${ROWS:-10000000}
tsv=groups$rows.tsv
input "$tsv" group_table "$rows"
threads=$(($(nproc) < 4 ? $(nproc) : 4))

# Groups come in no order from the peers.
in_order() {
	tail -n +2 | sort
}

# rival NAME SHELL_COMMAND
rival() {
	sh -c "$2" | in_order >groups.theirs
	agree groups.ours groups.theirs
	RUNS=${RUNS:-3} peer "$1" "$2"
}

# duck KEYS EXPRESSIONS
duck() {
	has duckdb || return 0
	cat >groups.sql <<-EOF
		SET threads=$threads;
		COPY (SELECT $1, $2 FROM read_csv('$tsv', delim='\t', header=true, auto_detect=false, quote='', escape='',
			columns={'id1':'VARCHAR','id2':'VARCHAR','id3':'VARCHAR','id4':'INTEGER','id5':'INTEGER',
			'id6':'INTEGER','v1':'INTEGER','v2':'INTEGER','v3':'DOUBLE'}) GROUP BY $1)
		TO '/dev/stdout' (FORMAT csv, DELIMITER '\t', HEADER true);
	EOF
	rival duckdb 'duckdb <groups.sql'
}

# polars KEYS EXPRESSIONS: with the first python3 on the PATH. Its time includes the import.
polars() {
	python3 -c 'import polars' 2>/dev/null || ! echo '  polars: skipped, not installed' || return 0
	cat >groups-polars.py <<-EOF
		import sys
		import polars as pl
		v1, v2, v3 = map(pl.col, ["v1", "v2", "v3"])
		types = [pl.String] * 3 + [pl.Int32] * 5 + [pl.Float64]
		schema = dict(zip("id1 id2 id3 id4 id5 id6 v1 v2 v3".split(), types))
		table = pl.scan_csv("$tsv", separator="\t", quote_char=None, schema=schema)
		result = table.group_by("$1".split(",")).agg(**{f"c{i}": e for i, e in enumerate([$2])})
		result.collect(engine="streaming").write_csv(sys.stdout.buffer, separator="\t")
	EOF
	rival polars "POLARS_MAX_THREADS=$threads python3 groups-polars.py"
}

# query KEYS FUNCTIONS IN_SQL IN_POLARS
query() {
	ours "tsvagg -g $1 -a $2" "tsvagg -g $1 -a $2 $tsv"
	tsvagg -g "$1" -a "$2" "$tsv" | in_order >groups.ours
	duck "$1" "$3"
	polars "$1" "$4"
}

query id1 sum:v1 'sum(v1)' 'v1.sum()'
query id4 mean:v1,mean:v2,mean:v3 'avg(v1), avg(v2), avg(v3)' 'v1.mean(), v2.mean(), v3.mean()'
query id3 sum:v1,mean:v3 'sum(v1), avg(v3)' 'v1.sum(), v3.mean()'
query id6 sum:v1,sum:v2,sum:v3 'sum(v1), sum(v2), sum(v3)' 'v1.sum(), v2.sum(), v3.sum()'
query id4,id5 median:v3,stdev:v3 'median(v3), stddev(v3)' 'v3.median(), v3.std()'
query id2,id4 corr:v1:v2 'corr(v1, v2)' 'pl.corr(v1, v2)'
RUNS=${RUNS:-3} query id1,id2,id3,id4,id5,id6 sum:v3,rows 'sum(v3), count(*)' 'v3.sum(), pl.len()'
rm groups.ours
