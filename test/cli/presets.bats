#!/usr/bin/env bats
# The presets of log2tsv.
load ../helpers

lines() {
	printf '%s\n' "$@"
}

@test "presets read the forms that the corpus lacks, and reject failed runs" {
	lines '1.64user 1.15system 1:02.44elapsed 114%CPU (0avgtext+0avgdata 924maxresident)k' \
		'8inputs+16outputs (2major+228minor)pagefaults 0swaps' | log2tsv --preset time | sed 1d |
		is '62.44|1.64|1.15|114|924|2|228|8|16||'
	lines 'Machine Summary::Distributed Processes=4' 'Benchmark Time Summary::Total=61.2' \
		'Final Summary::HPCG result is VALID with a GFLOP/s rating of=12.5' |
		log2tsv --preset HPCG -m 'gflops|proc|sec' | is 'gflops|processes|seconds' '12.5|4|61.2'
	fails 1 rejected log2tsv --preset hpl < <(lines 'WR00L2L2 9 4 1 1 0.1 2e+00' '||Ax-b||_oo/(eps)= 99 ...... FAILED')
	fails 1 rejected log2tsv --preset stream < <(lines 'Copy: 1 2 3 4' 'Failed Validation on array a[]')
}

@test "the OSU preset reads each shape of header" {
	lines '# OSU MPI Bandwidth Test v7.2' '# Size      Bandwidth (MB/s)        Validation' \
		'# Datatype: MPI_CHAR.' '1                       0.88              Pass' \
		'# Datatype: MPI_INT.' '4                       3.53              Pass' | quietly log2tsv --preset osu |
		is 'table|test|datatype|Size|Bandwidth (MB/s)|Validation' '1|MPI Bandwidth|MPI_CHAR|1|0.88|Pass' '1|MPI Bandwidth|MPI_INT|4|3.53|Pass'
	lines '# Avg Latency(us)' '             5.20' | quietly log2tsv --preset osu -m Lat | is 'table|Avg Latency(us)' '1|5.20'
	lines '# Overall = Coll. Init + Compute' '' '# Overall(us)       Compute(us)    Pure Comm.(us)' '        11.09              6.10              5.18' |
		quietly log2tsv --preset osu -m us | is 'table|Overall(us)|Compute(us)|Pure Comm.(us)' '1|11.09|6.10|5.18'
	lines '# Size      Bandwidth (MB/s) P50 Tail BW(MB/s) P90 Tail BW(MB/s)' '1                       0.88              0.90              0.95' |
		quietly log2tsv --preset osu -m MB | is 'table|Bandwidth (MB/s)|P50 Tail BW(MB/s)|P90 Tail BW(MB/s)' '1|0.88|0.90|0.95'
}

@test "the presets read other versions and modes of their programs" {
	lines 'Using 8 MPI processes' 'Using 2 OpenMP threads per MPI process' 'Using 4 OpenMP threads per MPI process for PME' \
		'       Time:     3134.776      130.639     2399.6' '        (ns/day)    (hour/ns)    (ms/step)  (Matom*steps/s)' \
		'Performance:      132.274        0.181        1.306          102.709 ' | quietly log2tsv --preset gromacs | sed 1d |
		is '3134.776|130.639|132.274|0.181|8|2'
	fails 1 rejected log2tsv --preset gromacs < <(lines '  Time: 9 9 100' '  (Mnbf/s) (GFlops) (ns/day) (hour/ns)' 'Performance: 1 2 3 4')
	lines ' WC0     571392  1024     4     8    98.05    1.268e+06 ( 3.964e+04)' | log2tsv --preset hpl | sed 1d |
		is '1|WC0|571392|1024|4|8|98.05|1.268e+06'
	lines 'Total Aggregate Array size = 800 (elements)' '   Array size per MPI rank = 50 (elements)' 'Triad:  9.5  3  2  4' |
		log2tsv --preset stream -m 'size|mb' | is 'line|array_size|mb_per_s' '3|800|9.5'
	lines '  Time step     : 0.005' '     Time     Step   c_msd[4]' '  0.5   100   1.5' 'Loop time of 1' | quietly log2tsv --preset lammps-thermo |
		is 'table|Time|Step|c_msd[4]' '1|0.5|100|1.5'
	lines 'tasks    : 2' 'access    bw(MiB/s)  iter' 'write     101.04     0' 'Verifying contents of the file(s) just written.' \
		'Thu Mar  5 17:46:08 2026' '' 'read      30912      0' 'TestID   : 1' 'tasks    : 4' 'access    bw(MiB/s)  iter' 'write     7          0' \
		'Summary of all tests:' | quietly log2tsv --preset ior -m 'tasks|bw' | is 'table|tasks|bw(MiB/s)' '1|2|101.04' '1|2|30912' '2|4|7'
}

@test "the time preset reads the real GNU time, and not BusyBox's 1m 2.44s" {
	[[ -x /usr/bin/time ]] || skip 'no GNU time'
	run -3 /usr/bin/time -o short sh -c 'exit 3'
	run -3 /usr/bin/time -o long -v sh -c 'exit 3'
	quietly log2tsv --preset time -m exit short long | is 'file|exit_status' 'short|3' 'long|3'
	peak=$(awk '/Maximum res/ { print $NF }' long)
	log2tsv --preset time -m rss <long | is max_rss_kib "$peak"
	fails 1 'no line matches.*Elapsed' log2tsv --preset time < <(sed '/Elapsed/s/: [0-9:.]*$/: 1m 2.44s/' long)
}

@test "no preset passes a crash" {
	for preset in "$ROOT"/share/data/presets/*; do
		[[ $preset == */crashes ]] || fails 1 'stdin:1: the run is rejected' log2tsv --preset "${preset##*/}" <<<'Segmentation fault'
	done
	for message in 'job.sh: line 9: 4711 Killed   ./osu_bw' 'srun: error: n01: task 1: Exited with exit code 1' \
		'slurmstepd: error: *** JOB 7 ON n01 CANCELLED AT 2026-03-01T02:00:00 DUE TO TIME LIMIT ***' \
		'=   BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES' '[n01:4711] *** Process received signal ***' \
		'MPI_ABORT was invoked on rank 0' 'Command terminated by signal 9' 'forrtl: severe (174): SIGSEGV'; do
		lines '# Size   Latency (us)' '1        1.50' "$message" >in
		fails 1 'in:3: the run is rejected' log2tsv --preset osu in
	done
	warns 'the run has failed' log2tsv --preset osu --allow-failed -m Lat <in | is 'table|Latency (us)' '1|1.50'
	lines '# Size   Latency (us)' '1        1.50' 'srun: error: Ignoring an option' '2        1.60' '0.01user 0.02system' |
		quietly log2tsv --preset osu -m Lat | is 'table|Latency (us)' '1|1.50' '1|1.60'
}

@test "a run that stops before its result is cut" {
	fails 1 'stdin:3: no row follows' log2tsv --preset lammps < <(lines 'Per MPI rank memory allocation' \
		'Loop time of 1 on 1 procs for 5 steps with 9 atoms' 'Per MPI rank memory allocation')
	fails 1 'stdin:2: no row follows' log2tsv --preset stream < <(lines 'Copy: 1 2 3 4' 'Scale: 1 2 3 4')
	fails 1 rejected log2tsv --preset stream < <(lines 'Copy: 1 2[n01] warning' 'Triad: 1 2 3 4')
	fails 1 rejected log2tsv --preset hpl < <(lines 'WR00L2L2 9 4 1 1 0.1 2e+00[n01] warning')
	fails 1 'no line matches' log2tsv --preset gromacs <<<'   Time:  9.0  3.0  300.0'
}

ior() {
	lines 'access bw(MiB/s) IOPS total(s) iter' '------ --------- ---- -------- ----' "$@" | log2tsv --preset ior -m 'access|bw'
}

@test "IOR's rows are told from other lines, and it needs no summary" {
	quietly ior '[E 16:36:34] request was cancelled' '' 'hints returned from opened file {' $'\tlist = 0 11 22 33' '}' \
		'3: stonewalling pairs accessed: 7' 'write 3612.7 1806 301.2 0' '' 'read 2001.29 1000 956.82 0' |
		is 'table|access|bw(MiB/s)' '1|write|3612.7' '1|read|2001.29'
	fails 1 'stdin:4: .*torn' ior 'write task 1 reading /scratch/f' '654.90 2691.03 0.003 0' 'read 13685 57952 0.001 0'
	fails 1 'stdin:4: .*torn' ior 'write 3612.7 1806 301.2 0' 'read 13685'
	fails 1 rejected ior 'WARNING: Incorrect data on read (8 errors found).' 'read 2548.18 10324 0.0008 0'
	fails 1 'input ends before' ior 'Commencing write performance test'
}

thermo() {
	lines "$@" 'Loop time of 1' | log2tsv --preset lammps-thermo
}

@test "LAMMPS's rows are told from what its fixes print" {
	quietly thermo 'Step Temp PotEng Press' '0 300 -5.1 1.0' 'SHAKE stats (type/ave/delta/count) on step 100' '  4 1.111 7.8e-07 9' \
		'Bond:      4   1.111     7.8e-07        9' '100 290 -5.2 1.1' | is 'table|Step|Temp|PotEng|Press' '1|0|300|-5.1|1.0' '1|100|290|-5.2|1.1'
	quietly thermo '   Step     Temp' '    1000    3' '5 2.854' '     4   1.111' '    1010    2.1' '123456789    -2' |
		is 'table|Step|Temp' '1|1000|3' '1|1010|2.1' '1|123456789|-2'
	quietly thermo 'Step 1: heating' 'ERROR: ld.so: object cannot be preloaded: ignored.' 'Step Temp' '0 3' | is 'table|Step|Temp' '1|0|3'
	fails 1 'stdin:3: .*torn' thermo '   Step     Temp' '       0    3' '      10    2.WARNING: lost'
}

@test "LAMMPS's styles multi and yaml are read" {
	quietly thermo '------------ Step 0 ----- CPU = 0.5 (sec) -------------' 'TotEng   = -5.1 Temp     = 300' 'Loop time of 1' \
		'---' "keywords: ['Step', 'Temp', 'c_x[1]', ]" 'data:' '  - [10, 290, -1e-05, ]' '  - [200, 280.5, 0, ]' '...' |
		is 'table|Step|CPU|TotEng|Temp|c_x[1]' '1|0|0.5|-5.1|300|' '2|10|||290|-1e-05' '2|200|||280.5|0'
}

@test "a minimisation by GROMACS is a good run" {
	lines '       Time:        0.559        0.196      285.1' '      (steps/hour)' 'Performance:       256852.2' |
		quietly log2tsv --preset gromacs -m 'sec|per' | sed 1d | is '0.559|0.196||'
	lines 'Using 4 MPI processes' 'Steepest Descents converged to Fmax < 1000 in 566 steps' |
		quietly log2tsv --preset gromacs -m '^sec|proc' | is 'seconds|processes' '|4'
}

@test "nccl reads each version's row, and a wrong result is a failed run" {
	cp "$EXAMPLES/logs/nccl.txt" in
	quietly log2tsv --preset nccl <in | sed -n '3p;$=' |
		is '1|all_reduce_perf|out-of-place|1048576|262144|float|sum|-1|41.94|25.00|37.50|0|40.33|26.00|39.00|0' 4
	lines '#    size   count   type   time' '8 2 float 9.5 0.1 0.2 0e+00 9.6 0.3 0.4 1e-07' '8 2 half sum 12345 0.1 0.5 N/A' \
		'8 2 int8 0 1e+07 0.1 0.6 0e+00 9 0.3 0.7 N/A' '8 2 float sum -1 9.5 0.1 0.8 0 1 2 3 4 9.6 0.3 0.9 0 5 6 7 8 2026-03-01 02:00:00' \
		'# Out of bounds values : 0 OK' | quietly log2tsv --preset nccl -m 'root|^time|busbw' | sed 1d |
		is '1||9.5|0.2|0.4' '1||12345|0.5|' '1|0|1e+07|0.6|0.7' '1|-1|9.5|0.8|0.9'
	for edit in 's/0 OK/3 FAILED/' 's/37.50      0/37.50     12/' 's/39.00      0/39.00  1e+06/'; do
		fails 1 rejected log2tsv --preset nccl < <(sed "$edit" in)
	done
	fails 1 'stdin:9: .*torn' log2tsv --preset nccl < <(sed 's/-1    41.94/-1node07 NCCL INFO\n&/' in)
	fails 1 'stdin:10: .*torn' log2tsv --preset nccl < <(sed 's/37.50      0/&\n/' in)
	fails 1 'input ends before' log2tsv --preset nccl < <(head -n 10 in)
}

@test "imb gives each benchmark's columns, and a row for a size that was skipped" {
	cp "$EXAMPLES/logs/imb.txt" in
	quietly log2tsv --preset imb -m 'version|bench|proc|^bytes|repet|avg|sec$|skip' <in |
		is 'table|version|benchmark|processes|bytes|repetitions|Mbytes/sec|t_avg[usec]|skipped' '1|2021.7|PingPong|2|0|1000|0.00||' \
			'1|2021.7|PingPong|2|1048576|40|10485.76||' '2|2021.7|Alltoall|64|1024|1000||88.20|' \
			'2|2021.7|Alltoall|64|1048576||||time-out' '3|2021.7|Barrier|64||1000||6.30|'
	sed 's/^# #processes = 2/# ( 4 groups of 8 processes each )\n#    MODE: AGGREGATE/' in | log2tsv --preset imb -m 'proc|groups|mode' |
		sed -n '2p;$p' | is '1|8|4|AGGREGATE' '3|64||'
	fails 1 'input ends before' log2tsv --preset imb < <(head -n 19 in)
}

@test "reframe gives a row for each variable in every layout, and no environment" {
	for delimiter in '|' ',' ';'; do
		tr '|' "$delimiter" <"$EXAMPLES/logs/perflog.txt" | quietly log2tsv --preset reframe | sed 3,4d |
			is 'table|result|job_completion_time|environ|name|metric|value|unit|ref|tags' \
				'1|pass|2026-03-01T02:10:07|gnu|stream|copy|181200.5|MB/s||' '1|fail|2026-03-02T02:09:51|gnu|stream|triad|151020.7|MB/s|190000|'
	done
	fails 1 'stdin:3: .*torn' log2tsv --preset reframe < <(sed '3s/|MB.*//' "$EXAMPLES/logs/perflog.txt")
	lines '2020-10-01T16:23:37|reframe 3.2|Stream on hpc:cpu using gnu|jobid=7|triad=19.5|ref=20 (l=-0.1, u=None)|GB/s' \
		'2021-10-01T16:23:37|reframe 3.9|Stream %n=2 @hpc:cpu+gnu|jobid=8|num_tasks=1|copy=18|GB/s|ref=0 (l=None, u=None)|a=1' >old
	quietly log2tsv --preset reframe -m '^[^jv]|value' <old | is 'table|name|system|partition|environ|metric|value|unit|ref|lower_thres|upper_thres' \
		'1|Stream|hpc|cpu|gnu|triad|19.5|GB/s|20|-0.1|' '1|Stream %n=2|hpc|cpu|gnu|copy|18|GB/s|0||'
	fails 1 rejected log2tsv --preset reframe < <(paste -s -d ' ' old)
}

@test "gprof gives the flat profile, which adds up to its last cumulative time" {
	quietly log2tsv --preset gprof <"$EXAMPLES/logs/gprof.txt" |
		is 'table|name|self|calls' '1|Grid::smooth(int, double)|1.40|200' '1|exchange_halo|0.50|' '1|operator new(unsigned long)|0.10|4000000000'
	needs_corpus
	cd "$CORPUS/gprof"
	quietly log2tsv --preset gprof toy.txt toy-brief.txt gnu2.txt darwin.txt | tsvagg -g file -a sum:self | sed 1d |
		is 'toy.txt|2.55' 'toy-brief.txt|2.55' 'gnu2.txt|1.93' 'darwin.txt|1.21'
	log2tsv --preset gprof <darwin.txt | sed -n '2p;$p' | is '1|_moncount|0.38|' '1|_main|0.00|1'
	fails 1 'no line matches' log2tsv --preset gprof embedded.txt
}

@test "the corpus gives the facts that were read off its files" {
	needs_corpus
	cd "$CORPUS/logs"
	quietly log2tsv --preset osu <osu-allreduce.txt | sed -n '10p;$p;$=' |
		is '1|MPI Allreduce Latency||1024|15.07' '1|MPI Allreduce Latency||1048576|3730.69' 20
	quietly log2tsv --preset stream -m 'size|func|mb' <stream.txt | sed -n '2p;$p' | cut -f2- |
		is '134217728|Copy|65965.0610' '134217728|Triad|64010.9863'
	quietly log2tsv --table ^Function -m 'Rate' <stream.txt | sed -n '1p;$p' | is 'table|Rate (MB/s)' '1|64010.9863'
	quietly log2tsv --preset hpl -m '^N$|Time|Gf' <hpl.txt | cut -f2- | is 'N|Time|Gflops' '115584|1235.92|8.3295e+02'
	quietly log2tsv --table '^T/V +N' -m 'Gf' <hpl.txt | is 'table|Gflops' '1|8.3295e+02'
	quietly log2tsv --preset hpcg -m 'gflops|proc' <hpcg.txt | is 'gflops|processes' '2.360854|4'
	quietly log2tsv --preset ior -m 'access|bw|total' <ior.txt | sed -n '2p;$p' | is '1|write|75.82|0.013190' '1|remove||0.001328'
	quietly log2tsv --preset lammps -m seconds <lammps.txt | cut -f2 | is seconds 4.09864 8.26746
	quietly log2tsv --preset lammps-thermo -m 'Step|TotEng' <lammps.txt | sed -n '2p;$=' | is '1|0|-635.80596' 33
	quietly log2tsv --preset gromacs -m '^sec|per' <gromacs-md-tail.txt | sed 1d | is '226.198|7.640|3.141'
	quietly log2tsv --preset time -m 'elapsed|cpu|rss' <time-v.txt | sed 1d | is '2.44|114|924376'
	log2tsv --first -e 'diis +1 +\S+ +(?<delta>\S+)' <nwchem-d-exponents.txt | is delta -8.09e+04
	log2tsv --table '^ +convergence +iter' -m 'iter|DeltaE' <nwchem-d-exponents.txt | sed -n '2p;$=' | is '1|1|-8.09e+04' 5
	warns 'no header' log2tsv --table T/V -m 'Gf' <hpl.txt | is 'table|Gflops' '1|8.3295e+02'
	warns stars log2tsv --table 'band No' <vasp-overflow-stars.txt | sed -n 2p | is '1|1||1.00000'
	log2tsv --ranks --last --optional 'eval_accuracy", "value": (?<a>[\d.]+)' <srun-label-mlperf.txt.gz | sed -n '2p;$p' |
		is '0|0.7203474640846252' '15|'
	log2tsv --preset gromacs -m '^sec|ns_per|proc' scaling/* | sed 1d | sort |
		diff - <(awk -F '\t' '/^scaling/ { v[$1, $2] = $3; f[$1] } END { for (k in f)
			print k "\t" v[k, "Wall t (s)"] "\t" v[k, "ns/day"] "\t" v[k, "MPI processes"] }' facts.tsv | sort)
}
