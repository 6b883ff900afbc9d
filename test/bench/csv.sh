#!/usr/bin/env bash
# Each filter that takes large tables, on H2O's group-by table as CSV and as TSV.
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"

# as_csv ROWS COMMAND
as_csv() {
	local tsv=groups$1.tsv csv=groups$1.csv kind
	input "$tsv" group_table "$1"
	input "$csv" group_table "$1" ,
	input "quoted-$csv" sed -E 's/^([^,]*),([^,]*),([^,]*)/"\1","\2","\3"/' "$csv"
	sh -c "$2 <$tsv" | cksum >csv.expected
	for kind in '' quoted-; do
		sh -c "$2 <$kind$csv" | cksum | cmp - csv.expected
		ours "$2, from CSV${kind:+ with its text in quotes}" "$2 <$kind$csv"
		peer 'from TSV' "$2 <$tsv"
	done
}

as_csv 10000000 'tsvagg -g id1 -a sum:v1'
as_csv 10000000 'tsvagg -g id3 -a sum:v1,mean:v3'
input groups1000000.tsv group_table 1000000
input by-id3.tsv tsvagg -g id3 -a total=sum:v1 groups1000000.tsv
for command in 'tsvcalc x=v1+v2' 'tsvjoin -k id3 by-id3.tsv' 'tsvmelt -k id1,id2,id3,id4,id5,id6' \
	'tsvsort -k v3' 'tsvnorm -g id3 -v v1 --base first' 'tsvdiff -k id3 -v v3 groups1000000.tsv -' \
	tsv2csv tsv2yaml; do
	as_csv 1000000 "$command"
done
