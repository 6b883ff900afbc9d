#!/usr/bin/env bats
load ../helpers

setup() {
	start_test
	needs_library yajl
}

# events 'ph name ts [MORE]'...: a bare list, on one thread unless MORE, which is JSON, says otherwise.
events() {
	local phase name time more comma=
	printf '['
	for event; do
		read -r phase name time more <<<"$event"
		printf '%s{"ph":"%s","name":"%s","pid":1,"tid":2,"ts":%s%s}\n' "$comma" "$phase" "${name#-}" "$time" "${more:+,$more}"
		comma=,
	done
	echo ']'
}

# The name, start, duration, self and depth of each span.
spans() {
	trace2tsv | sed 1d | cut -f 6-
}

@test "spans nest whatever their order, and keep every digit" {
	events 'X inner 6869181218040.954 "dur":0.001' 'X next 6869181218049.954 "dur":1' 'X outer 6869181218039.954 "dur":10,"cat":"op"' |
		quietly trace2tsv | is 'run|pid|process|thread|category|name|start|duration|self|depth' \
		'1|1||2|op|outer|6869181.218039954|0.00001|0.000009999|0' '1|1||2||inner|6869181.218040954|0.000000001|0.000000001|1' \
		'1|1||2||next|6869181.218049954|0.000001|0.000001|0'
	events 'X a 1e6 "dur":2e6' 'X b 1000000.0000001 "dur":1e6' | spans | is 'a|1|2|1|0' 'b|1.0000000000001|1|1|1'
}

@test "self is less the direct children only, and an overlap counts once" {
	events 'X a 0 "dur":10e6' 'X b 1e6 "dur":5e6' 'X c 2e6 "dur":1e6' 'X d 5e6 "dur":3e6' 'X e 9e6 "dur":4e6' 'X other 1e6 "dur":1e6,"tid":3' |
		spans | is 'a|0|10|2|0' 'b|1|5|3|1' 'c|2|1|1|2' 'd|5|3|3|1' 'e|9|4|4|0' 'other|1|1|1|0'
}

@test "of spans with the same ends, an annotation is the outer, and else the first" {
	events 'X k 0 "dur":1e6' 'X note 0 "dur":1e6,"cat":"gpu_user_annotation"' 'X l 0 "dur":1e6' | spans |
		is 'note|0|1|0|0' 'k|0|1|0|1' 'l|0|1|1|2'
}

@test "B and E pair on their thread, in order of time and whatever the end is called" {
	events 'E other 3e6' 'B a 0' 'B b 1e6' 'E - 2e6' 'B c 1e6 "tid":3' 'E c 5e6 "tid":"3"' | quietly spans |
		is 'a|0|3|2|0' 'b|1|1|1|1' 'c|1|4|4|0'
	events 'B a 0' 'B b 1e6' 'E a 1e6' 'E b 3e6' | spans | is 'a|0|1|1|0' 'b|1|2|2|0'
}

@test "a span with no end has no duration, and an end alone no row" {
	events 'E x 0' 'B open 1e6' 'X a 2e6 "dur":1e6' 'X running 4e6' 'X odd 5e6 "dur":-1' >in
	warns "3 spans have no end.*'open'" trace2tsv <in | sed 1d | cut -f 6- | is 'open|1|||' 'a|2|1|1|0' 'running|4|||' 'odd|5|||'
	warns '1 span began before the trace' trace2tsv <in >/dev/null
}

@test "asynchronous spans pair by category, id and name, and take none of a thread's time" {
	events 'X work 0 "dur":9e6' 'b a 1e6 "id":1' 'b b 2e6 "id":1' 'b a 3e6 "id":2' 'e a 4e6 "id":1,"tid":9' 'e - 5e6 "id":1' \
		'b a 5e6 "id":2,"cat":"c"' 'e a 6e6 "id":2' 'n a 6e6 "id":2' 'e a 9e6 "id":2,"cat":"c"' | quietly spans |
		is 'work|0|9|9|0' 'a|1|3||' 'b|2|3||' 'a|3|3||' 'a|5|4||'
	events 'b a 0 "id2":{"local":1}' 'b a 1e6 "id2":{"local":1},"pid":5' 'e a 2e6 "id2":{"local":1}' 'e a 4e6 "id2":{"local":1},"pid":5' |
		spans | is 'a|0|2||' 'a|1|3||'
}

@test "instants, counters, arrows and what lies deep in the arguments are no spans" {
	events 'i a 0' 'C a 0' 's a 0' 'f a 0' 'P a 0' 'X a 0 "dur":1e6,"args":{"ts":5,"name":"b","x":[{"dur":7,"y":[[{"ph":"B"}]]}]}' |
		quietly spans | is 'a|0|1|1|0'
}

@test "names and the origin of time may come anywhere, and ids are text" {
	{
		echo '{"other":{"traceEvents":[1]},"traceEvents":'
		events 'X a\tb "1000000" "dur":"1","pid":"1"' 'X c 0 "dur":1,"tid":3' 'X d 0 "dur":1,"tid":4' \
			'M process_name 0 "args":{"name":"py"}' 'M process_labels 0 "args":{"labels":"GPU 0"}' \
			'M thread_name 0 "args":{"name":"stream 7 "}' 'M thread_name 0 "tid":'{3,4}',"args":{"name":"pool"}'
		echo ',"displayTimeUnit":"ms","baseTimeNanoseconds":1700000000000000001}'
	} | trace2tsv | sed 1d | cut -f 3,4,6,7 | is 'py (GPU 0)|stream 7|a\tb|1700000001.000000001' \
		'py (GPU 0)|pool (3)|c|1700000000.000000001' 'py (GPU 0)|pool (4)|d|1700000000.000000001'
}

@test "a bare list may lack its bracket, but nothing else may be cut" {
	events 'X a 0 "dur":1e6' 'X b 1e6 "dur":1e6' >whole
	for end in '' ','; do
		{ sed '$d' whole && echo "$end"; } | quietly spans | is 'a|0|1|1|0' 'b|1|1|1|0'
	done
	head -c -9 whole >in
	fails 1 'the trace is cut' trace2tsv in
	(($(wc -l <.stdout) <= 1))
	warns 'cut' trace2tsv --allow-truncated <in | cut -f 6 | is name a
	{ echo '{"traceEvents":' && cat whole; } | fails 1 'the trace is cut' trace2tsv
}

@test "each trace is a run, and -m keeps rows without changing them" {
	events 'X a 0 "dur":3e6' 'X b 1e6 "dur":1e6' >one
	cat one one | trace2tsv -m ^a | cut -f 1,6,9 | is 'run|name|self' '1|a|2' '2|a|2'
	mkdir logs && gzip <one >logs/rank0.pt.trace.json.gz && echo '{}' >logs/config.json
	trace2tsv logs | cut -f 1,7 | is 'file|name' 'logs/rank0.pt.trace.json.gz|'{a,b}
}

@test "other JSON and faulty events are errors" {
	echo '{"results":[]}' | fails 1 'no list called traceEvents' trace2tsv
	echo '[{"name":"a"}]' | fails 1 'no object in the list has a ph' trace2tsv
	echo '[1]' | fails 1 'an event is not an object' trace2tsv
	echo '7' | fails 1 'neither an object nor a list' trace2tsv
	echo '[{"ph":"X","name":"a","dur":1}]' | fails 1 ":1: the event 'a' has no ts" trace2tsv
	echo '[{"ph":"i"},{"name":"a","ts":1,"dur":1}]' | fails 1 "the event 'a' has no ph" trace2tsv
	for time in '"soon"' NaN 1e19; do
		events "X a 0 \"dur\":$time" | fails 1 'dur is .* not a time' trace2tsv
	done
}

@test "--gpu takes PyTorch's work by its category, old or new, and never by its pid" {
	events 'X k(int) 2e6 "dur":1e6,"cat":"kernel","pid":0,"args":{"device":3.0,"stream":7,"grid":[2.0,3,1],"block":[64,1,1]}' \
		'X old 1e6 "dur":1e6,"cat":"Kernel","pid":0,"tid":"stream 9"' 'M process_labels 0 "pid":0,"args":{"labels":"GPU 1"}' \
		'X MemcpyHtoD 3e6 "dur":1e6,"cat":"gpu_memcpy","pid":0,"args":{"device":0,"stream":7,"bytes":640}' \
		'X Memset 4e6 "dur":1e6,"cat":"gpu_memset","pid":0' 'X launch 0 "dur":1e6,"cat":"cuda_runtime","pid":77' \
		'X note 2e6 "dur":1e6,"cat":"gpu_user_annotation","pid":0' 'X f 0 "dur":9e6,"cat":'{'"cuda_sync"','"python_function"'}',"pid":0' >in
	trace2tsv --gpu <in | sed 1d | is '1|77|1|9|kernel|old|1|1|1|||' '1|77|3|7|kernel|k|2|1|1||2x3x1|64x1x1' \
		'1|77|0|7|copy|memcpy Host-to-Device|3|1|1|640||' '1|77|1|2|set|memset|4|1|1|||'
	trace2tsv --kind api,range <in | sed 1d | cut -f 2-6 | is '77|||api|launch' '77|1|2|range|note'
	trace2tsv --gpu --profile <in | tsvagg -a sum:value | is sum 4
}

@test "rocprof's work is known by its process, and timed in nanoseconds" {
	events 'X k "5" "dur":"5","pid":"6","args":{"BeginNs":"5100","EndNs":"10380","pid":"517","gpu-id":"2","queue-id":"4","grd":"1000","wgr":"256"}' \
		'X CopyDeviceToHost "20" "dur":"1","pid":"3","args":{"BeginNs":"999020000","EndNs":"999021500","queue-id":"0","stream-id":"1"}' \
		'X Marker "30" "dur":"9","pid":"6"' 'X hipMalloc "0" "dur":"1","pid":"2"' 'M process_name 0 "pid":6,"args":{"name":"GPU0"}' \
		'M process_name 0 "pid":3,"args":{"name":"COPY"}' 'M process_name 0 "pid":2,"args":{"name":"CPU HIP API"}' |
		trace2tsv --gpu | sed 1d | cut -f 3- |
		is '2|4|kernel|k|0.0000051|0.00000528|1||4x1x1|256x1x1' '|1|copy|memcpy Device-to-Host|0.00002|0.0000015|1|||'
}

@test "--profile adds up the paths of all threads, without PyTorch's spans that are no work" {
	events 'X a 0 "dur":5e6' 'X b;c 1e6 "dur":1e6' 'X b;c 3e6 "dur":1e6' 'X a 0 "dur":1e6,"tid":3' 'X wait 0 "dur":1e6,"cat":"cuda_sync"' \
		'X PyTorch\u0020Profiler 0 "dur":9e6,"cat":"Trace","pid":"Spans"' >in
	trace2tsv --profile <in | is 'run|rank|thread|path|metric|value|unit' '1|||a|time|4|s' '1|||a;b:c|time|2|s'
	{ echo '{"traceEvents":' && cat in && echo ',"distributedInfo":{"rank":0}}'; } | trace2tsv --profile --per-rank | sed 1d | cut -f 2-4,6 |
		sort | is '0|2|a|3' '0|2|a;b:c|2' '0|3|a|1' '0|3|a;b:c|0'
}

@test "real traces give the totals of their tools" {
	needs_corpus
	cd "$CORPUS/chrome"
	total() { trace2tsv --kind "$1" "$2" | tsvagg -a rows,sum:seconds | sed 1d; }
	total kernel torch-2023-alexnet.json.gz | is '79|0.010692'
	total kernel torch-mi300-vllm.json.gz | cut -f 1 | is 425
	total kernel torch-h100-bert.json.gz | grep -q $'\t0\\.000307'
	# As in rocprof's own results.stats.csv and results.copy_stats.csv.
	total kernel rocprof-v1-hip.json | is '1|0.00000528'
	total copy rocprof-v1-hip.json | is '6|0.000686681'
	trace2tsv torch-2023-alexnet.json.gz | tsvagg -w category=cpu_op -a sum:duration | grep -q '^140\.02'
}
