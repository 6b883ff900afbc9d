#!/usr/bin/env bash
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"

# 100 MB of records, as Google Benchmark writes them.
benchmark_json() {
	awk -v most="${MEGABYTES:-100}e6" 'BEGIN {
		srand(1)
		printf "{\n  \"context\": {\"host_name\": \"node07\"},\n  \"benchmarks\": ["
		for (i = 0; bytes < most + 0; i++) {
			record = sprintf("%s\n    {\n      \"name\": \"BM_axpy<double>/%d\",\n      \"family_index\": %d,\n" \
				"      \"run_type\": \"iteration\",\n      \"threads\": %d,\n      \"iterations\": %d,\n" \
				"      \"real_time\": %.16e,\n      \"cpu_time\": %.16e,\n      \"time_unit\": \"ns\"\n    }",
				i ? "," : "", i % 4096, i / 4096, 1 + i % 8, 1e6 * rand(), 1 + 900 * rand(), 1 + 900 * rand())
			printf "%s", record
			bytes += length(record)
		}
		print "\n  ]\n}"
	}'
}

has json2tsv && has jq || exit 0
cells='[.name, .family_index, .run_type, .threads, .iterations, .real_time, .cpu_time, .time_unit] | @tsv'
input benchmarks.json benchmark_json
input benchmarks.jsonl jq -c '.benchmarks[]' benchmarks.json

ours 'json2tsv: one document' 'json2tsv --records benchmarks <benchmarks.json'
RUNS=1 peer jq "jq -r '.benchmarks[] | $cells' benchmarks.json"

ours 'json2tsv: JSON Lines' 'json2tsv <benchmarks.jsonl'
agree <(json2tsv <benchmarks.jsonl | sed 1d) <(jq -r "$cells" benchmarks.jsonl)
RUNS=1 peer jq "jq -r '$cells' benchmarks.jsonl"
