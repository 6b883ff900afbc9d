#!/usr/bin/env bash
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"

# jq holds the whole trace, in seven times its size, so this takes 7 GB of memory at the usual 1 GB.
has trace2tsv && has jq || exit 0
megabytes=${MEGABYTES:-1000}
trace=torch$megabytes.json
input "$trace" python3 "$ROOT/test/tools/torch_trace.py" $((megabytes * 1000 / 41))

RUNS=3 ours "trace2tsv: $megabytes MB of PyTorch's trace" "trace2tsv <$trace"
RUNS=1 peer jq "jq -r '.traceEvents[] | select(.ph == \"X\") | [.pid, .tid, .cat, .name, .ts, .dur] | @tsv' $trace"
RUNS=1 ours 'trace2tsv --gpu' "trace2tsv --gpu <$trace"
RUNS=1 ours 'trace2tsv --profile' "trace2tsv --profile <$trace"
