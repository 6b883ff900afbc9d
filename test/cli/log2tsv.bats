#!/usr/bin/env bats
load ../helpers

lines() {
	printf '%s\n' "$@"
}

@test "-e gives a row for each input, with its labels" {
	lines 'start' 'size 8, time 1.50' 'done' >4nodes.log
	lines 'size 8, time 0.8' 'peak 7' 'done' | gzip >8nodes.log
	quietly log2tsv -p '(?<nodes>\d+)nodes' -e 'size (?<size>\d+), time (?<t>\S+)' -e '^done' \
		--optional 'peak (?<peak>\d+)' ./*.log | is 'nodes|size|t|peak' '4|8|1.50|' '8|8|0.8|7'
	log2tsv -e 'size (?<size>\d+), time (?<t>\S+)' -m '^t' <4nodes.log | is t 1.50
}

@test "a pattern with no match is an error that names the run" {
	lines 'time 1' 'done' >good
	lines 'time 2' 'Killed' >bad
	fails 1 "bad: no line matches -e '.done'.*--optional" log2tsv -k -e 'time (?<t>\S+)' -e '^done' bad good
	is 'file|t' 'good|1' <.stdout
	fails 1 "good: no line matches --each" log2tsv --each 'step (?<s>\d+)' good
	fails 1 "good: no line matches --table" log2tsv --table Step good
	fails 1 "bad: no line matches -e" log2tsv --each 'time (?<t>\d+)' -e '^done' bad
	fails 1 "bad:2: the run is rejected for 'Killed'" log2tsv -e 'time (?<t>\d+)' --reject Kill bad
	warns 'no pattern matches' log2tsv --optional 'x(?<x>\d)' good | is 'file|x' 'good|'
}

@test "matches must agree, unless --first or --last chooses" {
	lines 't=1.0' 't=1.00' | quietly log2tsv -e 't=(?<t>\S+)' | is t 1.0
	lines 't=1' 'other' 't=2 t=3' >in
	fails 1 "in:3: t is '2' here, but '1' on line 1.*--first or --last" log2tsv -e 't=(?<t>\S+)' in
	[[ ! -s .stdout ]]
	log2tsv --first -e 't=(?<t>\S+)' <in | is t 1
	log2tsv --last -e 't=(?<t>\S+)' <in | is t 3
	fails 1 "is '3' here" log2tsv -e 't=(?<t>\S+)' <<<'t=2 t=3'
	log2tsv -e '(?<all>.*)' <<<'one line' | is all 'one line'
}

@test "optional patterns may share a group" {
	lines 'b 2' 'a 1' 'b 2' 'row' >in
	log2tsv --optional 'a (?<v>\d)' --optional 'b (?<v>\d)' <in | is v 1
	log2tsv --optional 'a (?<v>\d)' --optional 'b (?<v>\d)' --each '(?<r>row)' <in | is 'line|v|r' '4|2|row'
}

@test "--each gives a row for each line, with the latest values above it" {
	lines 'i 0' 'level 1 fine' 'i 1' 'j 2' 'level 2' 'i 3 j 4' >in
	patterns=(-e 'level (?<level>\d+)(?: (?<tag>\w+))?' --each 'i (?<i>\d+)' --each 'j (?<j>\d+)')
	quietly log2tsv "${patterns[@]}" <in | is 'line|level|tag|i|j' '1|||0|' '3|1|fine|1|' '4|1|fine||2' '6|2||3|'
	log2tsv --first "${patterns[@]}" <in | tail -n 1 | is '6|1|fine|3|'
}

@test "a pattern sees one line at a time, as grep's does" {
	seq 20000 | awk '{ print ($1 % 7 ? "t" : $1 % 2 ? "t " $1 : "") ($1 % 11 ? "" : " x"); if ($1 % 5 == 0) print $1 }' >in
	for pattern in 't\s+(?<v>\d+)' '^(?<v>\d+)$' '\A(?<v>t) x\z' '(?<v>\d+)(?!\s)$' '(?<v>t)\s*+$' '(?<v>[^t]+)x' '^(?<v>)$'; do
		grep -nP "$pattern" in | cut -d: -f1 >expected
		log2tsv --each "$pattern" <in | sed 1d | cut -f1 | cmp expected -
	done
}

@test "Fortran's exponents become numbers, and its stars missing values" {
	lines 'v 1.5D+03' 'v -.25d0' 'v 1D-3' 'v 0.150-100' 'v 12D45' 'v 4.18-305' 'v *' 'v ****' 'v ******' >in
	warns "stdin:8: 'v' is stars" log2tsv --each 'v (?<v>\S+)' <in | cut -f2 |
		is v 1.5e+03 -.25e0 1e-3 0.150e-100 12D45 4.18-305 '*' '' ''
	[[ $(wc -l <.stderr) == 1 ]]
}

@test "--seconds converts lengths of time" {
	log2tsv -e '(?<a>\S+) (?<b>\S+)' --seconds a <<<'1-00:01:02.5 1:02' | is 'a|b' '86462.5|1:02'
	fails 1 "'soon' is not a length of time" log2tsv -e '(?<a>\S+)' --seconds a <<<soon
}

@test "colours, progress bars and CRLF do no harm" {
	printf '\e]0;title\a\e[1;32mtime\e[0m \e(B5\e[K\r\n 10%%\r 60%%\r100%%\nsize 7\rwait\r\n' >in
	quietly log2tsv -e '^time (?<t>\d+)$' -e '(?<done>\d+)%' -e '^size (?<s>\S+)$' <in | is 't|done|s' '5|100|7'
	printf 'a b\r\n1 2\r\n\e[31m3\e[0m 4\r\n' | quietly log2tsv --table '^a' | is 'table|a|b' '1|1|2' '1|3|4'
}

@test "a last line with no newline may be cut" {
	printf 't 1\nt 2' >in
	warns 'stdin:2: .*may be cut' log2tsv --each 't (?<t>\d+)' <in | is 'line|t' '1|1' '2|2'
	warns 'kept the complete' log2tsv --allow-truncated --last -e 't (?<t>\d+)' <in | is t 1
	printf 'a b c\n1 2 3\n4 5' >in
	fails 1 'in:3: .*middle of a row' log2tsv --table ^a in
}

@test "NUL bytes draw a warning, and are an error inside a table" {
	printf 't 1\nt 2\0\0\0 9\nt 3\n' >in
	warns 'stdin:2: .*NUL' log2tsv --each 't (?<t>\d+)' <in | is 'line|t' '1|1' '3|3'
	printf 'a b\n1 2\n3\0\0\0 8\n' >in
	fails 1 'in:3: .*NUL' log2tsv --table ^a in
}

@test "a table's names may hold spaces" {
	lines '# Size   Avg Latency(us)   Max (us)' '------   ---' '4   5.47   -' | quietly log2tsv --table Size |
		is 'table|Size|Avg Latency(us)|Max (us)' '1|4|5.47|'
	lines '  step wall time rate (MB/s)' '     1      2.50        17.5' | quietly log2tsv --table step |
		is 'table|step|wall time|rate (MB/s)' '1|1|2.50|17.5'
	lines 'part  time' 'Domain decomp.   1.5' 'Force   2' | log2tsv --table part |
		is 'table|part|time' '1|Domain decomp.|1.5' '1|Force|2'
	lines 'part | min time |%' 'Pair | 1 | 2' 'Other |  | 3' | log2tsv --table part |
		is 'table|part|min time|%' '1|Pair|1|2' '1|Other||3'
	lines 't t table' '1 2 3' | log2tsv --table ^t | is 'table|t|t_2|table_2' '1|1|2|3'
}

@test "a name of two words never becomes two names, to make up the count" {
	lines ' Activity:   Ranks    Wall time         Giga-Cycles' ' Force         384       61.812      99690.524  20.5' >in
	fails 1 'do not fit the header.*give --names' log2tsv --table Activity in
	lines 'access    bw(MiB/s)  block(KiB) xfer(KiB)  open(s)' 'write     75.82      1024.00    256.00     0.0011' |
		quietly log2tsv --table ^access | head -n 1 | is 'table|access|bw(MiB/s)|block(KiB)|xfer(KiB)|open(s)'
}

@test "labels to the left of the header get a column, and labels may hold figures" {
	lines '         Avg time    Max' 'Force         1.5    2.5' 'Comm          0.5    0.7' | quietly log2tsv --table Max |
		is 'table|name|Avg time|Max' '1|Force|1.5|2.5' '1|Comm|0.5|0.7'
	fails 1 'do not fit the header' log2tsv --table rms < <(lines '       N      E     rms' 'DAV:   1    0.4')
	lines '      Part   Time   Calls' 'pair          1.5      20' | quietly log2tsv --table Part | is 'table|Part|Time|Calls' '1|pair|1.5|20'
	lines 'method   iter   energy    delta' 'd= 0,ls     1  -9134.7 -8.09D+04' | quietly log2tsv --table ^method |
		is 'table|method|iter|energy|delta' '1|d= 0,ls|1|-9134.7|-8.09e+04'
}

@test "a line that explains a name is no header" {
	lines 'T/V    : Wall time / encoded variant.' 'N      :  115584' '' 'T/V     N' 'WR11    9' |
		warns 'stdin:1: .*is no header' log2tsv --table T/V | is 'table|T/V|N' '1|WR11|9'
}

@test "a message that is printed behind a row does not become part of a cell" {
	lines 'a  b' '1  2' '3  4 WARNING: hot' '5  6' | warns 'stdin:3: .*left out' log2tsv --table ^a | is 'table|a|b' '1|1|2' '1|5|6'
	lines 'a  b' '1  2 KiB' '3  4 MiB' | quietly log2tsv --table ^a | is 'table|a|b' '1|1|2 KiB' '1|3|4 MiB'
}

@test "names that do not fit the rows are an error, which --names mends" {
	lines 'point 7' '1 2 3' >in
	fails 1 'in:2: .*give --names' log2tsv --table point in
	fails 1 'gives 2 names.* has 3 cells' log2tsv --table point --names a,b in
	log2tsv --table 'point (?<k>\d)' --names a,b --names c <in | is 'table|k|a|b|c' '1|7|1|2|3'
}

@test "tables with other columns make one table" {
	lines 'run A' 'Step x' '1 2' 'run B' 'Step y x' '3 4 5' | quietly log2tsv --table ^Step -e 'run (?<run>\w)' |
		is 'table|run|Step|x|y' '1|A|1|2|' '2|B|3|5|4'
}

@test "fields that touch are parted, and stars may cover several" {
	lines 'a b c d' '1 2.5-3.5 4' '5******** 7 8' '9 **************** 1.0D0' | warns stars log2tsv --table ^a |
		is 'table|a|b|c|d' '1|1|2.5|-3.5|4' '1|5||7|8' '1|9|||1.0e0'
}

@test "text inside a table draws a warning, and the table goes on" {
	for intruder in 'WARNING: 3 lost' 'reducing the step' $'\n*** Warning: slow\n' '# checkpoint'; do
		lines 'a b c' '1 2 3' "$intruder" '4 5 6' 'The end' >in
		warns 'interrupts the table' log2tsv --table '^a b' <in | is 'table|a|b|c' '1|1|2|3' '1|4|5|6'
	done
	lines 'a b c' 'WARNING: 3 lost' '1 2 3' | warns 'stdin:2: .*interrupts' log2tsv --table '^a b' | is 'table|a|b|c' '1|1|2|3'
	lines 'a b c' '1 2 3' '4 5WARNING: too hot now' | warns 'stdin:3: .*left out' log2tsv --table '^a b' | is 'table|a|b|c' '1|1|2|3'
	lines 'a b' '1 2' 'saving' '3 4' | quietly log2tsv --table '^a b' --skip saving | is 'table|a|b' '1|1|2' '1|3|4'
}

@test "a table ends at an empty line or at another's header" {
	lines 'a b' '1 2' '' '3 4' >in
	warns 'stdin:4: .*--until' log2tsv --table ^a <in | is 'table|a|b' '1|1|2'
	for header in $'\nc d' '# c d' 'c    d'; do
		lines 'a b' '1 2' "$header" '3 4' | quietly log2tsv --table ^a | is 'table|a|b' '1|1|2'
	done
	fails 1 'no table has a row' log2tsv --table ^a < <(lines 'a b' 'none')
}

@test "with --until a table goes on to its last line, which must come" {
	lines 'a b' '1 2' '' '3 4' 'end' '5 6' >in
	quietly log2tsv --table ^a --until end <in | is 'table|a|b' '1|1|2' '1|3|4'
	fails 1 'stdin:1: the input ends before this table' log2tsv --table ^a --until end < <(head -n 4 in)
}

@test "--ranks reads each rank's lines as a log of their own" {
	lines 'script' '10: n 1' ' 2: n 2' '10: t 5' ' 2: t 6' ' 3: idle' >in
	warns '1 of 3 ranks have no match.*: 3$' log2tsv --ranks -e '^n (?<n>\d)' -e '^t (?<t>\d)' <in |
		is 'rank|n|t' '2|2|6' '10|1|5'
	log2tsv --ranks -e '^n (?<n>\d)' --each '^t (?<t>\d)' <in | is 'rank|line|n|t' '10|4|1|5' '2|5|2|6'
	fails 1 'no line of rank 2 matches' log2tsv --ranks -e '^n (?<n>\d)' -e '^t (?<t>\d)' < <(head -n 4 in)
	lines '[1,0]<stdout>:a b' '[1,1]<stdout>:a b' '[1,1]<stdout>:3 [1,0]<stdout>:1 2' '[1,1]<stdout>:4' |
		quietly log2tsv --ranks --table ^a | is 'rank|table|a|b' '0|1|1|2' '1|1|3|4'
	warns "no line has a rank's prefix" log2tsv --ranks -e 't (?<t>\d)' <<<'t 1' | is 'rank|t' '|1'
}

@test "a user's preset is a file of options" {
	printf '# mine\r\n\r\n-e t (?<t>\\S+)\r\n  --last\r\noptional  x(?<x>.)\r\n' >mine
	lines 't 1' 't 2' >in
	log2tsv --preset mine <in | is 't|x' '2|'
	log2tsv --preset ./mine --first <in | is 't|x' '1|'
	lines 'last' 'match x' >faulty
	fails 2 "faulty:2: 'match' is not an option" log2tsv --preset faulty in
	fails 2 'none of these: gromacs, hpcg' log2tsv --preset absent in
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

@test "wrong usage is refused" {
	fails 2 'say what to read' log2tsv
	fails 2 'no named group' log2tsv -e 'time (\d+)'
	fails 2 'not both' log2tsv --each '(?<a>.)' --table x
	fails 2 'not both' log2tsv -e '(?<a>.)' --first --last
	fails 2 'need --table' log2tsv -e '(?<a>.)' --names x
	fails 2 "two columns would be called 'a'" log2tsv -e '(?<a>.)' -e 'x(?<a>.)'
	fails 2 "two columns would be called 'line'" log2tsv --each '(?<line>.)'
	fails 2 'chooses none' log2tsv -e '(?<a>.)' -m b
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
	log2tsv --table '^ +convergence +iter' -m 'iter|DeltaE' <nwchem-d-exponents.txt | sed -n 2p | is '1|1|-8.09e+04'
	warns 'no header' log2tsv --table T/V -m 'Gf' <hpl.txt | is 'table|Gflops' '1|8.3295e+02'
	warns stars log2tsv --table 'band No' <vasp-overflow-stars.txt | sed -n 2p | is '1|1||1.00000'
	warns '15 of 16' log2tsv --ranks --last -e 'eval_accuracy", "value": (?<a>[\d.]+)' <srun-label-mlperf.txt.gz |
		is 'rank|a' '0|0.7203474640846252'
	log2tsv --preset gromacs -m '^sec|ns_per|proc' scaling/* | sed 1d | sort |
		diff - <(awk -F '\t' '/^scaling/ { v[$1, $2] = $3; f[$1] } END { for (k in f)
			print k "\t" v[k, "Wall t (s)"] "\t" v[k, "ns/day"] "\t" v[k, "MPI processes"] }' facts.tsv | sort)
}
