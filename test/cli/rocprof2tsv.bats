#!/usr/bin/env bats
load ../helpers
load ../gpu

RUN=$EXAMPLES/gpu/rocprof
V1='Index,KernelName,gpu-id,queue-id,pid,grd,wgr,obj'

totals() {
	tsvagg -g run,kind -a calls=sum:calls,seconds=sum:seconds --sort run,kind | sed 1d
}

@test "a trace gives each launch, with its grid in blocks and the pid of its name" {
	quietly rocprof2tsv "$RUN/5120_kernel_trace.csv" | sed -n 2p | cut -f 2- |
		is '1|5120|2|1|kernel|stencil<double, 7>|7200.05|0.00099|1||512x64x1|128x2x1'
	rocprof2tsv "$RUN/5120_memory_copy_trace.csv" | cut -f 4,7 | is 'device|name' '2|memcpy Host-to-Device'
}

@test "the trace, the counters and the statistics each give the same total, and so do all three" {
	for file in kernel_trace counter_collection kernel_stats 'kernel_stats counter_collection'; do
		for name in $file; do echo "$RUN/5120_$name.csv"; done | quietly rocprof2tsv --files-from - | totals |
			is '1|kernel|4|0.002188'
	done
	quietly rocprof2tsv "$RUN" | tsvagg -g file -a rows | sed 's|.*/||' | is 'file|rows' \
		'5120_kernel_trace.csv|4' '5120_memory_copy_trace.csv|1'
	tar -C "$RUN" -cf - . | rocprof2tsv --profile | tsvagg -a sum,rows | is 'sum|rows' '0.037188|4'
}

@test "passes count once for each process, and each brings its own counters" {
	for process in pmc_1/n/11 pmc_1/n/12 pmc_2/n/21 pmc_2/n/22; do
		mkdir -p "out/${process%/*}"
		sed "s/FETCH_SIZE/${process%%/*}/" "$RUN/5120_counter_collection.csv" >"out/${process}_counter_collection.csv"
		echo Node_Id >"out/${process}_agent_info.csv"
	done
	quietly rocprof2tsv out | totals | is '1|kernel|4|0.002188' '2|kernel|4|0.002188'
	rocprof2tsv --counters out | tsvagg -g run,metric -a rows --sort run,metric:text | sed 1d |
		is {1,2}'|'{SQ_WAVES,pmc_1,pmc_2}'|4'
	rocprof2tsv -p '(?<pass>pmc_\d)' out | tsvagg -g pass -a rows | is 'pass|rows' 'pmc_1|8' 'pmc_2|8'
}

@test "version 1 has barriers, suffixes and times from the queue" {
	printf '%s\n' "$V1,DispatchNs,BeginNs,EndNs,CompleteNs" '0,"k(int, int) [clone .kd]",2,0,7,100,64,0x0,1,10,30,99' \
		'1,<barrier packet>,2,0,7,0,0,0x0,1,30,90,99' >results.csv
	printf '%s\n' Name,Calls,TotalDurationNs '"<barrier packet>",1,60' 'k.kd,1,20' | tee results.stats.csv >64.stats.csv
	printf '%s\n' Name,Calls,TotalDurationNs CopyHostToDevice,2,7 >results.copy_stats.csv
	printf '%s\n' Name,Calls,TotalDurationNs hipMalloc,3,500 >results.hip_stats.csv
	quietly rocprof2tsv results.* 64.stats.csv | cut -f 2,3,7,9,10,12 | sed 1d |
		is '1|7|k|0.00000002|1|2x1x1' '1||memcpy Host-to-Device|0.000000007|2|' '2||k|0.00000002|1|'
	rocprof2tsv --kind api results.* | totals | is '1|api|3|0.0000005'
	warns 'no work of the kinds asked for' rocprof2tsv results.hip_stats.csv >/dev/null
}

@test "version 2 has the same launches in two files" {
	printf '%s\n' Domain,Operation,Kernel_Name,Start_Timestamp,Stop_Timestamp '' 'HIP_OPS_DOMAIN,KernelExecution,k,10,30' \
		'HIP_OPS_DOMAIN,CopyDeviceToHost,,40,45' 'HIP_OPS_DOMAIN,Marker,,50,90' >hcc_ops_trace_7.csv
	printf '%s\n' "$V1,BeginNs,EndNs" '0,k (.kd),2,0,7,64,64,0x0,10,30' >results_7.csv
	rocprof2tsv . | totals | is '1|copy|1|0.000000005' '1|kernel|1|0.00000002'
}

@test "statistics with no telling name need one --kind, and totals of totals are no input" {
	fails 1 'say so with --kind' rocprof2tsv <"$RUN/5120_kernel_stats.csv"
	rocprof2tsv --kind kernel <"$RUN/5120_kernel_stats.csv" | totals | is '1|kernel|4|0.002188'
	echo Total,4,2188000,,,,, | cat "$RUN/5120_kernel_stats.csv" - | rocprof2tsv --kind kernel | totals | is '1|kernel|4|0.002188'
	cp "$RUN/5120_kernel_stats.csv" 1_domain_stats.csv
	fails 1 'only the totals of other files' rocprof2tsv 1_domain_stats.csv
}

@test "a lesser file with more launches is not passed over in silence" {
	head -n 2 "$RUN/5120_kernel_trace.csv" >1_kernel_trace.csv
	cp "$RUN/5120_kernel_stats.csv" 1_kernel_stats.csv
	warns '1_kernel_stats.csv: passed over as a repeat' rocprof2tsv . | totals | is '1|kernel|1|0.00099'
}

@test "a workload is one run, whose instances add up" {
	printf '%s\n' "$V1,SQ_ACCUM_PREV_HIRES,BeginNs,EndNs" 0,k,2,0,7,64,64,0x0,9,10,99 >SQ_LEVEL_WAVES.csv
	printf '%s\n' "$V1,A[0],A[1],B[0],B_sum,obj_1,L2CacheHit,BeginNs,EndNs" 0,k,2,0,7,64,64,0x0,1,2,5,5,0x1,50,10.25,30.5 >pmc_perf.csv
	echo a,b | tee sysinfo.csv >roofline.csv
	quietly rocprof2tsv . | totals | is '1|kernel|1|0.00000002025'
	rocprof2tsv --counters . | cut -f 7- | sed 1d | is 'SQ_LEVEL_WAVES_ACCUM|9|' 'A_sum|3|' 'B_sum|5|' 'L2CacheHit|50|%'
	rocprof2tsv --counters --instances -m '^[AB]' pmc_perf.csv | cut -f 7 | is metric 'A[0]' 'A[1]' 'B[0]'
}

@test "rounded, backward and missing times are never durations" {
	launch() { printf '%s\n' "$V1,BeginNs,EndNs" "0,k,2,0,7,64,64,0x0,$1"; }
	launch 8.1097E+14,8.1098E+14 | fails 1 'was rounded' rocprof2tsv
	launch 810970000000000,810970000000000 | fails 1 'was rounded' rocprof2tsv
	launch 30,1e999999999 | fails 1 "'1e999999999' is past the limit of exponents" rocprof2tsv
	launch 30,10 | fails 1 'before its start' rocprof2tsv
	printf '%s\n' "$V1" 0,k,2,0,7,64,64,0x0 | warns 'timestamp on' rocprof2tsv | cut -f 8,9 | is 'seconds|calls' '|1'
}

@test "a last line with no newline counts only if it is whole" {
	head -c -1 "$RUN/5120_counter_collection.csv" | rocprof2tsv | totals | is '1|kernel|4|0.002188'
	head -c -2 "$RUN/5120_counter_collection.csv" | fails 1 'may be cut' rocprof2tsv
	printf '%s\n%s\n%s' "$V1,N" 0,k,2,0,7,64,64,0x0,12 1,k,2,0,7,64,64,0x0,12 | fails 1 'may be cut' rocprof2tsv --counters
}

@test "rocpd gives launches, copies and counters, and counts once beside its CSV" {
	needs_library sqlite
	rocpd 5120_results.db
	quietly rocprof2tsv <5120_results.db | sed 1d | is '1|5120|0|3|kernel|scale<4>|0.000001|0.0000005|1||8x2x1|32x4x1' \
		'1|5120|0|3|kernel|scale<4>|0.000002|0.00000025|1||1x1x1|64x1x1' \
		'1|5120|0|0|copy|memcpy Host-to-Device|0.0000001|0.0000008|1|4097||'
	rocprof2tsv --counters <5120_results.db | cut -f 4,6- | sed 1d | is '1|SQ_WAVES|16|' '1|FETCH_SIZE|0.5|KiB' '2|SQ_WAVES|1|'
	cp "$RUN/5120_kernel_trace.csv" .
	rocprof2tsv . | totals | is '1|copy|1|0.0000008' '1|kernel|4|0.002188'
	nsys_export other.db
	fails 1 'not a database of rocprofv3' rocprof2tsv other.db
}

@test "rocpd gives calls, and ranges under the user's words" {
	needs_library sqlite && needs_library yajl
	rocpd a.db
	rocprof2tsv --kind api,range <a.db | cut -f 5,6,8 | sed 1d | is 'api|hipMalloc|0.00000003' 'range|step "1"|0.000003'
}
