#!/usr/bin/env bash
# stacks2tsv on 200 MB of real perf script.
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"

[[ -d $CORPUS/perf-script ]] || { echo '  real perf script: skipped, no corpus' && exit; }

repeat_corpus_stacks() {
	for _ in {1..200}; do
		cat "$CORPUS"/perf-script/{toy-{fp,fp-slow,dwarf-inline,two-events},system-wide,perf-rust-dcpu}.txt
	done
}

input real.perf repeat_corpus_stacks
agree <(stacks2tsv --samples <real.perf | tsvagg -a sum | tail -n 1) <(grep -c '^[^[:space:]#]' real.perf)
ours 'stacks2tsv, 200 MB of real perf script' 'stacks2tsv <real.perf'
peer 'wc -l' 'wc -l <real.perf'
if has inferno-collapse-perf; then
	peer inferno 'inferno-collapse-perf -q -n 1 real.perf'
fi
