#!/usr/bin/env bats
# Real files. The totals are the tools' own, or were added up from the files by other means.
load ../helpers

# gives COMMAND... <<< 'FILE CALLS SECONDS': the kernels of each file in the corpus.
gives() {
	needs_corpus
	while read -r file calls seconds; do
		echo "$file"
		"$@" --kind kernel "$CORPUS/$file" | tsvagg -a sum:calls,sum:seconds | sed 1d | is "$calls|$seconds"
	done
}

@test "ncu's text and CSV" {
	gives ncu2tsv <<-EOF
		ncu/text-long-units-mixed.txt 5 4.39336346
		ncu/text-2022-no-head.txt 31 0.00080269
		ncu/text-long-names.txt 17 0.00016469
		ncu/text-summary.txt 289 0.000551
		ncu/gen-nvtx-callstack.txt 3 0.00042221
		ncu/gen-nvtx.csv 3 0.00042221
		ncu/gen-details-base.csv 5 3.749178368
		ncu/gen-raw.csv 5 3.749178
		ncu/gen-raw.txt 2 0.78300176
		ncu/details-base-units-preamble.csv 1 0.00040624
		ncu/metrics-windows-thousands.csv 1 0.010195552
		ncu/details-mixed-units.csv 5 3.75377251
		ncu/gen-summary.csv 5 3.75377251
	EOF
}

@test "every locale gives the same metrics" {
	needs_corpus
	ncu2tsv <"$CORPUS/ncu/details-mixed-units.csv" | grep -E '^run|Speed Of Light' >expected
	for file in gen-de_DE.csv gen-en_IN.csv gen-fr_FR.csv gen-fr_FR.txt; do
		ncu2tsv <"$CORPUS/ncu/$file" | diff expected -
	done
}

@test "a kernel is compared before and after a change" {
	needs_corpus
	for file in baseline octree; do ncu2tsv --gpu "$CORPUS/ncu/ab-$file.csv" >$file; done
	tsvdiff -k name -v seconds baseline octree | grep -P '^render\t.*\b3\.28\t0\.82033\t'
}

@test "nsys's text and CSV" {
	gives nsys2tsv <<-EOF
		nsys/gen-2024.5-default.txt 153 2.113696067
		nsys/gen-2024.5-default.csv 153 2.113696067
		nsys/gen-2024.5-trace.csv 153 2.113696067
		nsys/gen-2024.5-table.txt 153 2.113696067
		nsys/gen-2024.5-fr_FR.txt 153 2.113696067
		nsys/gen-2024.5-en_IN.txt 153 2.113696067
		nsys/gen-2024.5-msec.csv 153 2.1136961
		nsys/gputrace-2022.csv 1 0.00002224
		nsys/text-2022-thousands.txt 1 1.264295976
		nsys/text-8-ranks-interleaved.txt 320 0.859395059
		nsys/text-cuda10-and-11.txt 21 0.000641051
		nsys/text-decimal-comma.txt 41 0.002650453
		nsys/text-no-titles.txt 1 0.119221222
	EOF
	for file in gen-2gpu-kern.{txt,csv}; do
		[[ $(quietly nsys2tsv <"$CORPUS/nsys/$file" | sed 1d | cut -f 6 | sort -u | wc -l) == 41 ]]
	done
}

@test "nsys's exports agree with SQL, and with its summary name by name" {
	needs_corpus && needs_library sqlite
	for file in "$CORPUS"/nsys/export-{oldest,cut,20}*; do
		gzip -dcf "$file" >export.sqlite
		for table in KERNEL:kernel MEMCPY:copy; do
			nsys2tsv --kind "${table#*:}" export.sqlite | tsvagg -a rows,s=sum:seconds | tsvcalc --replace 's=s*1e9' | sed 1d |
				diff - <(sqlite3 -tabs export.sqlite "SELECT count(*), sum(end - start) FROM CUPTI_ACTIVITY_KIND_${table%:*}")
		done
	done
	by_name() { nsys2tsv --kind kernel "$CORPUS/nsys/$1" | tsvagg -g name -a sum:calls,sum:seconds | sort; }
	diff <(by_name export-2026.2-2gpu.sqlite.gz) <(by_name gen-2gpu-kern.csv)
}

@test "rocprof's CSV" {
	gives rocprof2tsv <<-EOF
		rocprof/v3-llama-counter_collection.csv 34 0.000463587
		rocprof/v3-llama-kernel_trace.csv 144 0.001857381
		rocprof/v3-early-kernel_trace.csv 7 0.000795453
		rocprof/v3-2025-kernel_trace.csv 9 0.00009616
		rocprof/v1-old-results.csv 3 0.00015536
		rocprof/v1-old-results.stats.csv 3 0.00015536
		rocprof/compute-mi200-pmc_perf.csv 3 0.00005232
	EOF
	rocprof2tsv --counters <"$CORPUS/rocprof/v3-llama-counter_collection.csv" | tsvagg -a rows | is rows 340
	fails 1 'was rounded' rocprof2tsv "$CORPUS/rocprof/compute-mi300-rounded-times.csv"
}

@test "rocprof's databases agree with their own views" {
	needs_corpus && needs_library sqlite
	ours() { rocprof2tsv --kind "$1" "$2" | tsvagg -a rows,s=sum:seconds | tsvcalc --replace 's=s*1e9' | sed 1d; }
	theirs() { sqlite3 -tabs "$1" "SELECT count(*), sum(end - start) FROM $2"; }
	gzip -dc "$CORPUS/rocprof/rocpd-schema3.db.gz" >new.db
	cat "$CORPUS/rocprof/rpd-schema2.rpd" >old.rpd
	diff <(ours kernel new.db) <(theirs new.db kernels)
	diff <(ours api new.db) <(theirs new.db regions)
	diff <(ours kernel old.rpd) <(theirs old.rpd "op WHERE opType = 'KernelExecution'")
	diff <(rocprof2tsv old.rpd | tsvagg -a sum:bytes | sed 1d) <(sqlite3 old.rpd 'SELECT sum(size) FROM copyop')
	diff <(ours api,range old.rpd) <(theirs old.rpd api)
}
