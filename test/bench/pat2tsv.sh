#!/usr/bin/env bash
# pat2tsv and tsvsets on a sweep of 2,000 reports.
# shellcheck source=test/bench/bench.bash
source "$ROOT/test/bench/bench.bash"

labels="'(?<config>[^/]+_c\\d+)/exp_(?<set>[A-E])'"

input_folder pat2000 python3 "$ROOT/test/tools/pat_sweep.py" 400
samples="pat2tsv --hwpc -p $labels pat2000/*/exp_*.txt | tsvsets -g config"
sh -c "$samples" | cmp - pat2000/samples.tsv
ours 'pat2tsv --hwpc | tsvsets, 2,000 reports' "$samples"
peer cat 'cat pat2000/*/exp_*.txt'

input pat2000.txt sh -c 'cat pat2000/*/exp_*.txt'
cmp <(pat2tsv <pat2000.txt) <(pat2tsv pat2000/*/exp_*.txt | cut -f 2-)
ours 'pat2tsv, every number of 2,000 reports in one log' 'pat2tsv <pat2000.txt'
peer 'wc -l' 'wc -l <pat2000.txt'
