#!/usr/bin/env bash
# tsvagg on 5M rows. DuckDB and Polars get as many threads as we use, and their columns declared.
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"

long_table_input
threads=$(($(nproc) < 4 ? $(nproc) : 4))
table="read_csv('long.tsv', delim='\t', header=true, auto_detect=false, quote='', escape='',
	columns={'run':'VARCHAR','dump':'INTEGER','metric':'VARCHAR','value':'DOUBLE'})"

# Groups come in no order from most peers, and a pivot's columns in another.
in_order() {
	tail -n +2 | sort
}

cells_in_order() {
	awk -F '\t' -v OFS='\t' 'NR == 1 { split($0, name); next } { for (i = 3; i <= NF; i++) print $1, $2, name[i], $i }' | sort
}

# query TITLE TSVAGG_OPTIONS [NORMALISE]
query() {
	normalise=${3:-in_order}
	ours "tsvagg $2: $1" "tsvagg $2 long.tsv"
	sh -c "tsvagg $2 long.tsv" | "$normalise" >tsvagg.ours
}

# rival PROGRAM SHELL_COMMAND
rival() {
	has "$1" || return 0
	sh -c "$2" | "$normalise" >tsvagg.theirs
	agree tsvagg.ours tsvagg.theirs
	peer "$1" "$2"
}

duck() {
	printf "SET threads=%d; COPY (%s) TO '/dev/stdout' (FORMAT csv, DELIMITER '\t', HEADER true);\n" \
		"$threads" "$1" >tsvagg.sql
	rival duckdb 'duckdb <tsvagg.sql'
}

# polars KEYS EXPRESSIONS: with the first python3 on the PATH. Its time includes the import.
polars() {
	python3 -c 'import polars' 2>/dev/null || ! echo '  polars: skipped, not installed' || return 0
	cat >tsvagg-polars.py <<-EOF
		import sys
		import polars as pl
		v = pl.col("value")
		schema = {"run": pl.String, "dump": pl.Int32, "metric": pl.String, "value": pl.Float64}
		table = pl.scan_csv("long.tsv", separator="\t", quote_char=None, schema=schema)
		result = table.group_by($1).agg(**{f"c{i}": e for i, e in enumerate([$2])})
		result.collect(engine="streaming").write_csv(sys.stdout.buffer, separator="\t")
	EOF
	local command="POLARS_MAX_THREADS=$threads python3 tsvagg-polars.py"
	sh -c "$command" | "$normalise" >tsvagg.theirs
	agree tsvagg.ours tsvagg.theirs
	RUNS=3 peer polars "$command"
}

# slow_rival: one run is enough for those that take seconds.
slow_rival() {
	RUNS=1 rival "$@"
}

five='sum(value), avg(value), min(value), max(value), count(value)'
five_in_polars='v.sum(), v.mean(), v.min(), v.max(), v.count()'
query '2,000 groups' '-g metric -a sum,mean,min,max,count'
duck "SELECT metric, $five FROM $table GROUP BY metric"
polars '"metric"' "$five_in_polars"
peer 'wc -l' 'wc -l long.tsv'
cat >tsvagg.awk <<'EOF'
NR > 1 { if (!n[$3]++) low[$3] = high[$3] = $4 + 0; sum[$3] += $4; if ($4 < low[$3]) low[$3] = $4 + 0; if ($4 > high[$3]) high[$3] = $4 + 0 }
END { print "header"; for (k in n) printf "%s\t%.17g\t%.17g\t%.17g\t%.17g\t%d\n", k, sum[k], sum[k] / n[k], low[k], high[k], n[k] }
EOF
slow_rival mawk "mawk -F '\t' -f tsvagg.awk long.tsv"
slow_rival datamash 'datamash -H -s -g 3 sum 4 mean 4 min 4 max 4 count 4 <long.tsv'
slow_rival mlr 'mlr --tsv stats1 -a sum,mean,min,max,count -f value -g metric long.tsv'

query '1M groups' '-g run,metric -a sum,mean,min,max,count'
duck "SELECT run, metric, $five FROM $table GROUP BY run, metric"
polars '"run", "metric"' "$five_in_polars"

query 'exact quantiles' '-g metric -a median,p95'
duck "SELECT metric, q[1], q[2] FROM (SELECT metric, quantile_cont(value, [0.5, 0.95]) AS q FROM $table GROUP BY metric)"
polars '"metric"' 'v.median(), v.quantile(0.95, "linear")'

query '2,500 rows of 2,000 columns' '-g run,dump --pivot metric' cells_in_order
RUNS=2 duck "PIVOT $table ON metric USING first(value) GROUP BY run, dump"

ours 'tsvagg, 2,000 groups, from a pipe (with cat)' 'cat long.tsv | tsvagg -g metric -a sum,mean,min,max,count'
peer 'wc -l' 'cat long.tsv | wc -l'

input long.tsv.gz gzip -1 -c long.tsv
RUNS=3 ours 'tsvagg, 2,000 groups, from gzip' 'tsvagg -g metric -a sum,mean,min,max,count long.tsv.gz'
RUNS=2 peer 'gzip -dc' 'gzip -dc long.tsv.gz'

if real_stats_input; then
	input real.tsv gem5stats2tsv --sparse -l run=real - <real-stats.txt 2>/dev/null
	ours 'tsvagg on real stats, repeated' 'tsvagg -g metric -a sum,mean,min,max,count real.tsv 2>/dev/null'
	normalise=in_order
	tsvagg -g metric -a sum,mean,min,max,count real.tsv 2>/dev/null | in_order >tsvagg.ours
	duck "SELECT metric, $five FROM read_csv('real.tsv', delim='\t', header=true, auto_detect=false,
		quote='', escape='', nullstr=['', 'nan'], columns={'run':'VARCHAR','dump':'INTEGER','tick':'VARCHAR',
		'metric':'VARCHAR','value':'DOUBLE','unit':'VARCHAR'}) GROUP BY metric"
fi
