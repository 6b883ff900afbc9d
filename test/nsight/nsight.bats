#!/usr/bin/env bats
# Run by make test-nsight. Expected values come from NVIDIA's own tools.
load ../helpers

ncu() {
	LC_ALL=C "$NSIGHT/bin/ncu" --import "$@"
}

# stats EXPORT FORMAT REPORT,...
stats() {
	local nsys=("$NSIGHT"/nsight-compute-*/host/target-linux-*/nsys)
	LC_ALL=C "${nsys[0]}" stats -f "$2" -r "$3" "$1"
}

samples() {
	ls "$NSIGHT"/nsight-compute-*/extras/samples/*/*.ncu-rep
}

compare() {
	python "$BATS_TEST_DIRNAME/compare.py" "$@"
}

@test "every export in the corpus gives nsys's summaries, name by name" {
	needs_corpus && needs_library sqlite
	for file in "$CORPUS"/nsys/export-*; do
		echo "$file"
		gzip -dcf "$file" >export.sqlite
		stats export.sqlite csv cuda_gpu_kern_sum,cuda_gpu_mem_time_sum,cuda_gpu_mem_size_sum,cuda_api_sum,nvtx_sum >theirs.csv
		nsys2tsv --full-names --kind kernel,copy,set,api,range export.sqlite >ours.tsv
		compare summaries theirs.csv ours.tsv
	done
}

@test "all of nsys's reports together, in each format, give the export's totals" {
	needs_corpus && needs_library sqlite
	totals() { nsys2tsv --kind "$kinds" | tsvagg -g kind -a sum:calls,sum:seconds --sort kind; }
	reports=cuda_gpu_sum,cuda_gpu_kern_sum,cuda_gpu_kern_gb_sum,cuda_gpu_kern_sum:base,cuda_gpu_mem_time_sum
	reports+=,cuda_gpu_mem_size_sum,cuda_api_sum,cuda_api_gpu_sum,cuda_kern_exec_sum,osrt_sum,openacc_sum
	for file in "$CORPUS"/nsys/export-{oldest,cut,20}*; do
		gzip -dcf "$file" >export.sqlite
		kinds=kernel,api
		# nsys cannot name the copies of the oldest exports.
		[[ $file != */export-20* ]] || kinds+=,copy,set
		totals <export.sqlite >expected
		for format in column table csv tsv; do
			echo "$file $format"
			stats export.sqlite $format $reports | totals | diff expected -
		done
		stats export.sqlite column $reports,cuda_gpu_trace,cuda_api_trace | totals | diff expected -
	done
}

@test "every page of ncu's samples gives, once scaled, the values that it prints in base units" {
	for report in $(samples); do
		for page in 'details' 'details --print-details all' 'raw'; do
			echo "$report $page"
			read -ra options <<<"--page $page"
			ncu "$report" "${options[@]}" --csv --print-units base >theirs.csv
			ncu "$report" "${options[@]}" | ncu2tsv >text.tsv
			ncu "$report" "${options[@]}" --csv | ncu2tsv >csv.tsv
			compare metrics theirs.csv text.tsv csv.tsv
		done
	done
}

@test "a summary of each sample has its launches' time" {
	for report in $(samples); do
		ncu "$report" --csv --print-units base | ncu2tsv --gpu | cut -f 6,8,9,11,12 >expected
		for format in --print-units=base '--csv --print-units=base'; do
			read -ra options <<<"$format"
			ncu "$report" --print-summary per-kernel "${options[@]}" | ncu2tsv --gpu | cut -f 6,8,9,11,12 | diff expected -
		done
	done
}

@test "the roofline of each sample reaches the share of the peak that ncu's advice states" {
	for report in $(samples); do
		echo "$report"
		ncu "$report" --csv >advice.csv
		ncu "$report" --page raw --csv | ncu2tsv --roofline >raw.tsv
		ncu "$report" --print-details all --print-units base | ncu2tsv --roofline >details.tsv
		compare roofline advice.csv raw.tsv details.tsv
	done
}

@test "a binary report is answered with the command that exports it" {
	fails 1 'ncu --import' ncu2tsv "$(samples | sed -n 1p)"
}
