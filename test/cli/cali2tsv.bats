#!/usr/bin/env bats
load ../helpers
load ../profile

RUN='run = split({"": [0.5, 0.25], "main": [1, 2], "main;a, b=c\\d": [4, 0], "main;x;y": [0, 8]})
facts = [("mpi.world.size", "2"), ("size", "40")]'

# cali 'FLAGS NAME [UNIT]'... -- RECORD...: attributes 30, 31 and so on, then the records. Attribute
# 20 is a region, and the nodes 1xx are main, main;a, main;a;b and main;c.
cali() {
	local id=30 flags name unit
	printf '__rec=node,%s\n' id=12,attr=10,data=64,parent=3 id=13,attr=8,data=attribute.unit,parent=12 \
		id=19,attr=10,data=276,parent=3 id=20,attr=8,data=region,parent=19 id=100,attr=20,data=main \
		id=101,attr=20,data=a,parent=100 id=102,attr=20,data=b,parent=101 id=103,attr=20,data=c,parent=100
	for (( ; ; id++)); do
		read -r flags name unit <<<"$1" && shift
		[[ $flags != -- ]] || break
		printf '__rec=node,%s\n' "id=2$id,attr=13,data=$unit,parent=5" "id=3$id,attr=10,data=$flags,parent=2$id" \
			"id=$id,attr=8,data=$name,parent=3$id"
	done
	printf '__rec=%s\n' "$@" globals
}

# json COLUMN... <<<ROWS: json-split with those columns of values, and then the path: main, or main;a.
json() {
	printf '{"data": [%s], "columns": [' "$(cat)"
	printf '"%s", ' "$@"
	printf '"path"], "column_metadata": ['
	for name; do
		[[ $name == *[#.]* ]] && printf '{"is_value": true}, ' || printf '{"is_value": true, "attribute.alias": "%s"}, ' "$name"
	done
	printf '{"is_value": false}], "nodes": [{"label": "main"}, {"label": "a", "parent": 0}]}\n'
}

@test "both formats give the same table, with the time outside all regions and zeros for each rank" {
	made "$RUN" <<<'cali(run, "msec", facts)' >run.cali
	quietly cali2tsv --with size --with mpi.world.size <run.cali |
		is 'size|mpi.world.size|run|rank|thread|path|metric|value|unit' '40|2|1||||time|0.00075|s' \
			'40|2|1|||main|time|0.003|s' '40|2|1|||main;a, b=c\\d|time|0.004|s' '40|2|1|||main;x;y|time|0.008|s'
	cali2tsv --per-rank <run.cali | tail -n +2 | cut -f 2,6 | is '0|0.0005' '0|0.001' '0|0.004' '0|0' '1|0.00025' '1|0.002' '1|0' '1|0.008'
	sed 's/$/  \r/' run.cali | cali2tsv | cmp - <(cali2tsv <run.cali)
	needs_library yajl
	made "$RUN" <<<'json_split(run, "msec", facts)' | quietly cali2tsv --per-rank --with size | cmp - <(cali2tsv --per-rank --with size <run.cali)
}

@test "a global that a run lacks is an error that lists names, and no value" {
	made "$RUN" <<<'cali(run, "sec", facts)' | fails 1 "no global 'ranks'; it has: .*mpi.world.size" cali2tsv --with ranks
	run ! grep 40 .stderr
}

@test "an inclusive sum is made exclusive, past a region with no record, and never the time outside" {
	cali '65 sum#inclusive#sum#time.duration sec' '65 max#inclusive#sum#time.duration sec' -- \
		ctx,attr=30=31,data=1=1 ctx,ref=100,attr=30=31,data=10=9 ctx,ref=102,attr=30=31,data=4=4 ctx,ref=103,attr=30,data=5 |
		quietly cali2tsv | values | is '|time|1|s' 'main|time|1|s' 'main;a;b|time|4|s' 'main;c|time|5|s'
}

@test "a measurement comes once, from its exclusive sum, and what cannot be added never" {
	cali '65 inclusive#sum#time.duration sec' '65 sum#scale#sum#time.duration.ns sec' '65 avg#sum#time.duration' \
		'129 sum#hidden' '65 sum#max#size' '65 sum#bytes/time' '65 min#aggregate.slot' '65 sum#alloc.region.highwatermark' \
		'65 count' '65 iscale#gpu.time sec' '65 time.inclusive.duration.ns' -- \
		ctx,ref=100,attr=30=31=32=33=34=35=36=37=38=39=40,data=9=2=1=1=1=1=1=1=3=7=9 ctx,ref=101,attr=39,data=4 |
		quietly cali2tsv | values | is 'main|time|2|s' 'main|count|3|' 'main|gpu.time|3|s' 'main;a|gpu.time|4|s'
	cali '65 max#sum#time.duration' -- ctx,ref=100,attr=30,data=1 | fails 1 'it has no sum' cali2tsv
	cali '65 count' '65 mystery' -- ctx,ref=100,attr=30=31,data=1=2 | warns 'not known to add up: mystery' cali2tsv | totals | is 'count|1|'
}

@test "a time with no unit has none, unless its name says nanoseconds" {
	cali '65 sum#time.duration' -- ctx,ref=100,attr=30,data=1500 | cali2tsv | values | is 'main|time|1500|'
	cali '65 sum#time.duration.ns' -- ctx,ref=100,attr=30,data=1500 | cali2tsv | values | is 'main|time|0.0000015|s'
}

@test "a path runs through all chains, a call stack comes before regions, and a time series is passed over" {
	cali '65 count' '268 mpi.function' '12 source.function#callpath.address' '12 spot.channel' '12 mpi.rank' '12 omp.thread.id' -- \
		'node,id=110,attr=31,data=MPI_Wait\n2' node,id=111,attr=32,data=_start node,id=112,attr=32,data=f,parent=111 \
		node,id=113,attr=33,data=timeseries node,id=114,attr=34,data=3 node,id=115,attr=35,data=1,parent=114 \
		ctx,ref=101=110=115,attr=30,data=1 ctx,ref=100=112=115,attr=30,data=2 ctx,ref=100=113,attr=30,data=4 |
		cali2tsv --per-rank | tail -n +2 | cut -f 2-4,6 | is '3|1|main;a;MPI_Wait\n2|1' '3|1|_start;f|2'
}

@test "json-split is judged by its names or its aliases" {
	needs_library yajl
	json 'inclusive#sum#time.duration' 'sum#time.duration' <<<'[9, 2, 0], [7, 7, 1]' | cali2tsv | values | is 'main|time|2|' 'main;a|time|7|'
	json 'Max time/rank' 'Total time' 'Node order' 'GPU time (I)' Calls <<<'[5, 9, 1, 4, 1, 0], [5, 7, 2, 3, null, 1]' | cali2tsv | values |
		is 'main|time|2|' 'main|GPU time|1|' 'main|Calls|1|' 'main;a|time|7|' 'main;a|GPU time|3|'
}

@test "a cut .cali file is an error, and --allow-truncated keeps its whole lines" {
	cali '65 count' -- ctx,ref=100,attr=30,data=1 ctx,ref=101,attr=30,data=25 >whole
	head -n -1 whole | fails 1 'lacks the record of globals' cali2tsv
	head -n -1 whole | head -c -2 | warns 'inside a record' cali2tsv --allow-truncated | values | is 'main|count|1|'
}

@test "faulty records are errors that name their line" {
	while IFS='|' read -r record message; do
		cali '65 count' -- "$record" | fails 1 "stdin:12: .*$message" cali2tsv
	done <<-'END'
		ctx,ref=999,attr=30,data=1|the node '999' is used before
		ctx,ref=100,attr=100,data=1|used as an attribute
		ctx,ref=100,attr=30,data=x|'x', of 'count', is not a number
		ctx,ref=100,attr=30,data=1=2|more values
		ctx,ref=100,attr=30=30,data=1|not a number
		node,id=100,attr=20,data=other|defined again
		other|expected a record
	END
	cat "$EXAMPLES"/profile/scaling/{1,2}.cali | fails 1 'give them apart' cali2tsv
	printf 'Path   Time (E)\nmain   1.0\n' | fails 1 'json-split' cali2tsv
}

@test "faulty JSON is an error" {
	needs_library yajl
	json time <<<'[1, 2]' | fails 1 "the node '2', and there are 2" cali2tsv
	json time <<<'[1]' | fails 1 'the 2 cells' cali2tsv
	json time <<<'["x", 0]' | fails 1 "a value of 'time' is not a number" cali2tsv
	json time <<<'[1, 0]' | sed 's/"parent": 0/"parent": 1/' | fails 1 'not an earlier node' cali2tsv
	json time <<<'[1, 0]' >whole && head -c 60 whole | fails 1 'stops before its end' cali2tsv
	json time <<<'[1, 0]' | sed p | fails 1 'second document' cali2tsv
	echo '{"a": 1}' | fails 1 "not Caliper's json-split" cali2tsv
}

@test "the corpus has its known totals" {
	needs_corpus
	needs_library yajl
	cd "$CORPUS/caliper"
	quietly cali2tsv <toy-ranks.json | tee "$BATS_TEST_TMPDIR/table" | totals | is 'time|0.385021|s'
	values <"$BATS_TEST_TMPDIR/table" | sed -n 1p | is '|time|0.059254|s'
	quietly cali2tsv <lulesh-ranks/8.json | totals | is 'time|349102199|'
	quietly cali2tsv --with jobsize <lulesh-spot/27_cores.cali | tsvtree --total --head 1 | cut -f 1,4,6 |
		is 'jobsize|name|total' '27|main|1275.434023'
	cali2tsv <cpi-sampled.json | tsvtree -m count --callers main | cut -f 3,5 | is 'name|total' '__libc_start_main|435'
}

@test "each path of the corpus has the value that cali-query gives it" {
	needs_corpus
	for known in 'toy-ranks=self=sum#sum#time.duration' 'lulesh-old=self=sum#time.duration' \
		'toy-spot=self=sum#scale#sum#time.duration.ns' 'lulesh-spot/27_cores=total=sum#inclusive#sum#time.duration'; do
		IFS='=' read -r name column key <<<"$known"
		cali2tsv -m time <"$CORPUS/caliper/$name.cali" | tsvtree --paths | python -c '
import collections, csv, json, math, sys
name, column, key = sys.argv[1:]
expected = collections.Counter()
for record in json.load(open(name + ".query.json")):
    expected[record.get("path", "").replace(";", ":").replace("\\", "\\\\")] += record[key]
found = {row["path"].replace(";", "/"): float(row[column])
         for row in csv.DictReader(sys.stdin, delimiter="\t", quoting=csv.QUOTE_NONE)}
assert found.keys() == expected.keys(), found.keys() ^ expected.keys()
assert all(math.isclose(found[path], expected[path], abs_tol=2e-6) for path in found)' "$CORPUS/caliper/$name" "$column" "$key"
	done
}
