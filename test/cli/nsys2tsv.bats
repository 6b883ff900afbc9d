#!/usr/bin/env bats
load ../helpers
load ../gpu

STATS=$EXAMPLES/gpu/nsys-stats.txt
KERNELS='Time (%),Total Time (ns),Instances,Name'

totals() {
	tsvagg -g run,kind -a calls=sum:calls,seconds=sum:seconds | sed 1d
}

@test "an export gives each launch, copy and set, in exact seconds" {
	needs_library sqlite
	nsys_export a.sqlite
	quietly nsys2tsv <a.sqlite | is 'run|pid|device|stream|kind|name|start|seconds|calls|bytes|grid|block' \
		'1|77|1|7|kernel|scale<4>|9007199.254740993|0.000000007|1||8x2x1|32x4x1' \
		'1|77|1|8|kernel|scale<4>|0.000002|0.000003|1||1x1x1|64x1x1' \
		'1|77|0|7|copy|memcpy Unified Device-to-Host|0.0000001|0.0000005|1|4097||' \
		'1|77|0|7|set|memset|0.0000007|0.00000002|1|8||'
	nsys2tsv --full-names -m scale a.sqlite | cut -f 7 | uniq | is name 'void scale<(int)4>(T1 *)'
}

@test "calls and ranges come on request" {
	needs_library sqlite
	nsys_export a.sqlite
	nsys2tsv --kind api --kind range <a.sqlite | cut -f 2,5,6,8 | is 'pid|kind|name|seconds' \
		'77|api|cudaMemcpy|0.0000006' '77|api|cuMemAlloc_v2|0.00000004' \
		'77|range|step|0.00000001' '77|range|NCCL:registered|0.000000005'
	fails 2 "--kind 'kernels' is none of" nsys2tsv --kind kernels a.sqlite
}

@test "what an export lacks is named" {
	needs_library sqlite
	nsys_export a.sqlite
	sqlite3 a.sqlite "CREATE TABLE CUPTI_ACTIVITY_KIND_GRAPH_TRACE (start, end, graphId);
		INSERT INTO CUPTI_ACTIVITY_KIND_GRAPH_TRACE VALUES (0, 1000, 2); UPDATE NVTX_EVENTS SET end = NULL"
	warns cuda-graph-trace=node nsys2tsv --kind kernel a.sqlite | totals | is '1|kernel|2|0.000003007'
	warns '2 rows of kind range never ended' nsys2tsv --kind range <a.sqlite | cut -f 6,8 |
		is 'name|seconds' 'step|' 'NCCL:registered|' 'CUDA graph 2|0.000001'
	sqlite3 none.sqlite 'CREATE TABLE StringIds (id, value)'
	warns 'records no CUDA work' nsys2tsv none.sqlite >/dev/null
}

@test "a damaged export, another database and a report are refused" {
	needs_library sqlite
	nsys_export a.sqlite && cp a.sqlite b.sqlite && rocpd c.db
	sqlite3 a.sqlite 'DELETE FROM StringIds WHERE id = 1'
	fails 1 'lacks the id 1' nsys2tsv a.sqlite
	sqlite3 b.sqlite 'UPDATE CUPTI_ACTIVITY_KIND_MEMSET SET end = 0'
	fails 1 "from '700' to '0'" nsys2tsv b.sqlite
	fails 1 'not an export of nsys' nsys2tsv c.db
	printf 'NVIDIA Tegra Profiler Report 2024\0' | fails 1 'nsys export --type sqlite' nsys2tsv
}

@test "--profile adds up by name, and --per-rank by device" {
	nsys2tsv --profile --kind kernel <"$STATS" | cut -f 4- | sort |
		is 'pack_halo|time|0.0064|s' 'path|metric|value|unit' 'residual|time|0.02|s' 'stencil<double, 7>|time|1.25|s'
	fails 2 'overlap' nsys2tsv --profile --kind range "$STATS"
	needs_library sqlite
	nsys_export a.sqlite
	nsys2tsv --profile --per-rank <a.sqlite | tsvagg -g rank -a sum,rows --sort rank |
		is 'rank|sum|rows' '0|0.00000052|3' '1|0.000003007|3'
}

@test "text gives its summaries, with the bytes of the copies, in any locale" {
	quietly nsys2tsv <"$STATS" >plain
	totals <plain | is '1|kernel|2100|1.2764' '1|copy|102|0.0605'
	tsvagg -a sum:bytes plain | is bytes_sum 1500001000
	sed -E '/^ +[0-9]/{s/([0-9]),([0-9])/\1_\2/g; s/([0-9])\.([0-9])/\1,\2/g}' "$STATS" >marked
	for mark in . $'\xe2\x80\xaf' "'"; do
		sed "/^ *[0-9]/s/\([0-9]\)_/\1$mark/g" marked | nsys2tsv | diff plain -
	done
}

@test "CUDA's calls are told from the system's by their names, whatever the title" {
	printf '%s\n' 'CUDA API Statistics:' 'Time (%),Total Time (ns),Num Calls,Name' 100.0,9,1,cuserid '' \
		'Time (%),Total Time (ms),Num Calls,Name' 60.0,1.500,2,cudaFree 40.0,1.0,1,cuInit |
		nsys2tsv --kind api | cut -f 6,8,9 | is 'name|seconds|calls' 'cudaFree|0.0015|2' 'cuInit|0.001|1'
}

@test "tables that repeat the same work count once, and the trace wins" {
	{
		printf '%s\n' "$KERNELS" '100.0,30,2,"k(int, int)"' '' \
			'Time (%),Total Time (ns),Instances,Category,Operation' '75.0,30,2,CUDA_KERNEL,"k(int, int)"' \
			'25.0,10,1,MEMORY_OPER,[CUDA memset]' '' 'Total (MB),Count,Operation' '0.002,1,[CUDA memset]' ''
	} >summaries
	nsys2tsv <summaries | cut -f 5-10 | sed 1d | is 'kernel|k||0.00000003|2|' 'set|memset||0.00000001|1|2000'
	printf '%s\n' 'Start (ns),Duration (ns),GrdX,GrdY,GrdZ,BlkX,BlkY,BlkZ,Bytes (MB),Device,Strm,Name' \
		'5,10,,,,,,,0.002,A (1) B (3),7,[CUDA memset]' '20,12,4,2,1,32,1,1,None,A (3),7,"k(int, int)"' \
		'40,18,4,2,1,32,1,1,None,A (3),7,"k(int, int)"' | cat summaries - | nsys2tsv | cut -f 3,6- | sed 1d |
		is '3|memset|0.000000005|0.00000001|1|2000||' '3|k|0.00000002|0.000000012|1||4x2x1|32x1x1' \
			'3|k|0.00000004|0.000000018|1||4x2x1|32x1x1'
}

@test "each report is a run, ranks that mingle are one, and a reprint counts once" {
	cat "$STATS" "$STATS" | nsys2tsv --kind kernel | totals | is '1|kernel|2100|1.2764' '2|kernel|2100|1.2764'
	printf '%s\n' "$KERNELS" 100.0,30,2,k "$KERNELS" 100.0,30,2,k Generated: "$KERNELS" 100.0,1,1,k |
		nsys2tsv | totals | is '1|kernel|5|0.000000061'
	of() { printf '%s\n' "Processing [$1] with [cuda_gpu_kern_sum.py]..." "$KERNELS" "100.0,$2,2,k" ''; }
	{ printf '%s\n' "$KERNELS" 100.0,30,2,k '' && of a 30 && of a 30 && of b 30; } | nsys2tsv | totals |
		is '1|kernel|2|0.00000003' '2|kernel|2|0.00000003'
}

@test "the files of one report are one run, and repeat its export" {
	for report in a b; do
		printf '%s\n' "$KERNELS" 100.0,30,2,k | tee ${report}_cuda_gpu_kern_sum.csv >${report}_cuda_gpu_kern_sum_base.csv
		printf '%s\n' 'Time (%),Total Time (ns),Count,Operation' '100.0,5,1,[CUDA memset]' >${report}_cuda_gpu_mem_time_sum.csv
		printf '%s\n' 'Total (MB),Count,Operation' '0.002,1,[CUDA memset]' >${report}_cuda_gpu_mem_size_sum.csv
	done
	quietly nsys2tsv ./*_sum.csv ./*_base.csv | cut -f 1,2,10,11 | sed 1d | is \
		'./a_cuda_gpu_kern_sum.csv|1|2|' './a_cuda_gpu_mem_time_sum.csv|1|1|2000' \
		'./b_cuda_gpu_kern_sum.csv|2|2|' './b_cuda_gpu_mem_time_sum.csv|2|1|2000'
	needs_library sqlite
	nsys_export a.sqlite
	nsys2tsv a_* a.sqlite | cut -f 1 | uniq | is file a.sqlite
}

@test "names that were cut alike stay apart, and columns count characters" {
	printf '%s\n' '+----------+-----------------+-----------+---------+' \
		'| Time (%) | Total Time (ns) | Instances |  Name   |' '+----------+-----------------+-----------+---------+' \
		'|     60.0 |              60 |         1 | k<a|b,… |' '|     40.0 |              40 |         1 | k<a|b,… |' \
		'+----------+-----------------+-----------+---------+' | nsys2tsv | cut -f 6 | tr '|' / | is name 'k<a/b,…' 'k<a/b,… #2'
}

@test "a stranger in a table is no row, and a torn or missing row is an error" {
	sed '/residual(/i rank 3 is done' "$STATS" | nsys2tsv --kind kernel | totals | is '1|kernel|2100|1.2764'
	sed '/residual(/s/^ */&12 steps/' "$STATS" | fails 1 'stdin:15: .* does not fit' nsys2tsv
	sed '/residual(/d' "$STATS" >short
	fails 1 'short:12: this table lacks rows' nsys2tsv short
	warns 'lacks rows' nsys2tsv --allow-truncated --kind kernel short | totals | is '1|kernel|2000|1.2564'
	printf '%s\n' "$KERNELS" 100.0,30,2,k '' 'Other,Table,Of,Four' 1.0,2,3,x | nsys2tsv | totals | is '1|kernel|2|0.00000003'
}

@test "times that have lost their fractions are never given" {
	printf '%s\n' 'Time (%)  Total Time (ms)  Instances  Name' '--------  ---------------  ---------  ----' \
		'   100,0          1,0000           1  k   ' | fails 1 'drops the fractions' nsys2tsv
	printf '%s\n' 'Start(sec)  Duration(nsec)  GrdX  Name' '----------  --------------  ----  ----' \
		'  1,000000          64.000     1  k   ' | nsys2tsv | cut -f 7,8 | is 'start|seconds' '|0.000064'
}

@test "a cut row is noticed in a trace that another program has printed into" {
	local row='100,50,1,1,1,1,32,1,1,A100 (0),7,scale(int)'
	printf '%s\n' 'Start (ns),Duration (ns),CorrId,GrdX,GrdY,GrdZ,BlkX,BlkY,BlkZ,Device,Strm,Name' \
		"$row" 'rank 1 done' "$row" >trace
	fails 1 'middle of a row' nsys2tsv <(cat trace && printf 300,5)
	fails 1 'middle of a row' nsys2tsv <(cat trace && printf %s "${row%le(int)}")
	nsys2tsv <(cat trace && printf '\n300 steps') | wc -l | is 3
}
