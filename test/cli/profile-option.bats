#!/usr/bin/env bats
# --profile on pat2tsv and omnitrace2tsv.
load ../helpers
load ../profile

functions() {
	cat <<-'END'
		Table 1:  Profile of maximum function times
		  Time% | Time | Function
		|---
		| 100.0% | 99.0 | relax
		|===
		Table 2:  Profile by Function Group and Function
		  Time% | Time | Imb. | Calls | Group
		        |      | Time |       |  Function
		 100.0% | 10.0 |   -- | 1,009 | Total
		|---
		|  60.0% |  6.0 |   -- | 1,000 | USER
		||---
		||  50.0% |  5.0 |  0.5 |   990 | relax
		|||---
		3||  55.0% |  5.5 |   -- |   990 | pe.3
		|||===
		||===
		|  30.0% |  3.0 |   -- |     8 | MPI
		||---
		||  15.5% |  1.6 |  0.5 |     4 | MPI_Wait
		||  14.5% |  1.5 |  0.5 |     4 | MPI_Send
		||===
		|   5.0% |  0.5 |   -- |     1 | ETC
		|        |      |      |       |  exit
		|===
	END
}

@test "CrayPat's functions add up to Total, with what the report left out as the groups' own" {
	functions | quietly pat2tsv --profile | values |
		is '|time|0.4|s' 'USER|time|1|s' 'USER;relax|time|5|s' 'MPI;MPI_Wait|time|1.6|s' 'MPI;MPI_Send|time|1.5|s' 'ETC;exit|time|0.5|s'
	functions | pat2tsv --profile -m calls | totals | is 'calls|1009|calls'
}

@test "a table by line gives its functions, and a call tree its paths" {
	sed '/USER/s/1,500.0/ 1e2000/' "$EXAMPLES/craypat/report.txt" | fails 1 'past the limit of exponents' pat2tsv --profile
	pat2tsv --profile <"$EXAMPLES/craypat/report.txt" | values | cut -f 1,3 | is 'USER;relax|1500' 'MPI;MPI_Waitall|500'
	printf '%s\n' 'Table 1:  Function Calltree View' ' Samp | Calltree' ' 9 | Total' '|---' '| 9 | main' '||---' '|| 2 | main(exclusive)' \
		'|| 7 | a' '3| | b' '|===' | pat2tsv --profile | values | cut -f 1,3 | is 'main|2' 'main;a;b|7'
}

@test "CrayPat's ranks are kept apart only where the report lists them all" {
	printf '%s\n' 'CrayPat/X:  Version 20.03' 'Number of PEs (MPI ranks): 2' 'Table 1:  Load Balance across PEs by FunctionGroup' \
		Level,Samp,Group/PE 0,5,Total 1,5,USER 2,4,USER/pe.0 2,6,USER/pe.1 '' >report
	pat2tsv --profile --per-rank <report | tail -n +2 | cut -f 2,4,6 | is '0|USER|4' '1|USER|6'
	pat2tsv --profile <report | values | is 'USER|samples|5|samples'
	grep -v pe.1 report | fails 1 'lists every rank.*pe=ALL' pat2tsv --profile --per-rank
}

@test "a report with no functions, and options that do not go with --profile, are refused" {
	functions | head -n 5 | fails 1 'no table of functions' pat2tsv --profile
	fails 2 'needs --profile' pat2tsv --per-rank </dev/null
	fails 2 'leave out --hwpc' pat2tsv --profile --hwpc </dev/null
	fails 2 'statistics' omnitrace2tsv --profile --statistics </dev/null
	fails 1 'OMNITRACE_PROFILE' omnitrace2tsv --profile "$EXAMPLES/omnitrace/perfetto-trace.proto"
}

@test "every function table of the corpus adds up to its Total" {
	needs_corpus
	for file in "$CORPUS"/craypat/{v20,v2102-archer2-[cv][pa][2s],v2109-{ar,da,li,sa},v2312,v621,v631*trace,v646,v705,v711}*.txt; do
		[[ -e $file ]] || continue
		echo "$file"
		pat2tsv -m '^(Samp|Time)$' --scope '^Total$' --title 'Function' <"$file" | head -n 2 | tsvagg -a sum >"total"
		quietly pat2tsv --profile <"$file" | tsvagg -a sum | cmp - total
	done
}

timemory() {
	printf '%s\n' '|---|' '| LABEL | DEPTH | METRIC | UNITS | SUM |' '|---|' "$@" '|---|'
}

@test "a timemory region loses what its own thread ran inside it, and no other thread's time" {
	timemory '| |0>>> main | 0 | wall_clock | msec | 900 |' '| |0>>> |_spawn | 1 | wall_clock | msec | 100 |' \
		'| |1>>>   |_work | 2 | wall_clock | msec | 700 |' '| |1>>>     |_f;g | 3 | wall_clock | msec | 600 |' \
		'| |0>>> |_f;g | 1 | wall_clock | msec | 300 |' >table
	quietly omnitrace2tsv --profile <table | values |
		is 'main|time|0.5|s' 'main;spawn|time|0.1|s' 'main;spawn;work|time|0.1|s' 'main;spawn;work;f:g|time|0.6|s' 'main;f:g|time|0.3|s'
	omnitrace2tsv --profile --per-rank <table | tsvagg -g thread -a sum,rows | is 'thread|sum|rows' '0|0.9|5' '1|0.7|5'
}

@test "merged threads leave no negative time, and what does not add up is named" {
	timemory '| >>> main | 0 | cpu_clock | sec | 1 |' '| | | cpu_util | % | 300 |' '| >>> |_loop | 1 | cpu_clock | sec | 3 |' |
		warns 'do not add up.*: cpu_util$' omnitrace2tsv --profile | values | is 'main|cpu_clock|0|s' 'main;loop|cpu_clock|3|s'
	warns RAPL omnitrace2tsv --profile <"$EXAMPLES/omnitrace/papi_array.txt" | is 'run|rank|thread|path|metric|value|unit'
}

@test "the corpus's first thread has the time of its main, and the share that timemory gives it" {
	needs_corpus
	omnitrace2tsv --profile --per-rank <"$CORPUS/energy/timemory/omnitrace-wall_clock.txt" | tsvtree -w thread=0 --total |
		awk -F '\t' 'NR == 2 { printf "%s\t%s\t%.1f\n", $3, $5, 100 * $6 }' | is 'main|13.360265|18.2'
}
