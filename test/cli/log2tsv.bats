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
	quietly log2tsv "${patterns[@]}" <in | is 'line|level|tag|i|j' '1|||0|' '3|1|fine|1|' '4|1|fine||2' '6|2||3|' '6|2|||4'
	log2tsv --first "${patterns[@]}" <in | tail -n 1 | is '6|1|fine||4'
}

@test "--each takes every match of a line, and each value once" {
	for pattern in 't=(?<t>\d+)' 't=(?<t>\d++)' 't=(?<t>\d+)\s*'; do
		lines 't=1 t=2' 'x' 't=3 t=4 t=5' | quietly log2tsv --each "$pattern" | is 'line|t' '1|1' '1|2' '3|3' '3|4' '3|5'
	done
	lines 'time 5 s' 'time 6' | log2tsv --each 'time (?<t>\d+) s' --each 'time (?<t>\d+)' | is 'line|t' '1|5' '2|6'
	lines '7 a=1 b=2' | log2tsv --each '^(?<n>\d) a=(?<a>\d)' --each '^(?<n>\d).*b=(?<b>\d)' | is 'line|n|a|b' '1|7|1|' '1|7||2'
}

@test "a group that takes part of a number is an error, unless that is on purpose" {
	for case in 'r (?<r>[\d.]+)|r 1.5e-03' 'r (?<r>\d+)|r 1.5' '(?<r>[\d.]+) s|1.5E+03 s' '(?<r>\d+) s|1.5 s' 'r (?<r>\d+)|r 1,234' \
		'r.*(?<r>\d+)|r 81' '(?<r>[\d.]+) kJ|E = -5 kJ' 'r (?<r>[\d.]+).*ok|r 2D+03 ok' 'r (?<r>\d+)|r 1.e5' '(?<r>\d+) s|t .5 s'; do
		fails 1 'stdin:1: the group r takes only' log2tsv -e "${case%|*}" <<<"${case#*|}"
		fails 1 'takes only' log2tsv --each "${case%|*}" <<<"${case#*|}"
	done
	for case in 'r (?<r>\d+)|r 15.' 'r (?<r>\d+)|r 15,2' '(?<r>\d+)\.\d+ s|15.5 s' 'v(?<r>\d+)|v15.2.1' '(?<r>\d+) x|run-15 x' \
		'.*r (?<r>\d+)(\.\d+)|r 15.5' '-(?<r>\d+)-|2024-15-01' 'r (?<r>\d+)|r 15e4f' '(?<r>\d+) s|done...15 s' 'r (?<r>\d+)|r 15edges'; do
		quietly log2tsv -e "${case%|*}" <<<"${case#*|}" | is r 15
	done
}

@test "a byte order mark hides no line" {
	printf 't 1\n\xef\xbb\xbft 2\n' | quietly log2tsv --each '^t (?<t>\d)' | is 'line|t' '1|1' '2|2'
}

@test "--expect wants a row after its last match" {
	lines 'start' 't 1' 'start' >in
	fails 1 'in:3: no row follows' log2tsv --each 't (?<t>\d)' --expect start in
	head -n 2 in | quietly log2tsv --each 't (?<t>\d)' --expect start | is 'line|t' '2|1'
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

@test "a value that ends a last line with no newline may be cut" {
	printf 't 1\nt 2' >in
	fails 1 "in:2: .*'2' may be cut" log2tsv --each 't (?<t>\d+)' in
	warns 'kept the complete' log2tsv --allow-truncated --last -e 't (?<t>\d+)' <in | is t 1
	fails 1 "'2' may be cut" log2tsv -e 't (?<t>\d+)' < <(printf 't 2e-')
	printf 't 2 s' | warns 'log may be cut' log2tsv -e 't (?<t>\d+)' | is t 2
	fails 1 'stdin:3: .*middle of a row' log2tsv --table ^a < <(printf 'a b c\n1 2 3\n4 5')
	printf 'a b\n1 2\n3 4' | warns "'4' may be cut.*kept" log2tsv --table ^a --allow-truncated | is 'table|a|b' '1|1|2'
}

@test "NUL bytes are an error, and endless ones are refused" {
	printf 't 1\nt 2\0\0\0 9\nt 3\n' >in
	fails 1 'in:2: .*NUL' log2tsv --each 't (?<t>\d+)' in
	warns 'stdin:2: .*NUL' log2tsv --allow-truncated --each 't (?<t>\d+)' <in | is 'line|t' '1|1' '3|3'
	fails 1 'limit of 16 MiB' log2tsv --allow-truncated --each 't (?<t>\d+)' </dev/zero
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
	for torn in '3  4 WARNING: hot' '3  4WARNING' '3' 'Note: hot3  4  5' 'too hot 3  4'; do
		fails 1 'stdin:3: .*torn row' log2tsv --table ^a < <(lines 'a  b' '1  2' "$torn" '5  6')
	done
	fails 1 'stdin:4: .*torn row' log2tsv --table ^a < <(lines 'a  b' '1  2' 'saving' '3  lost' '5  6')
	lines 'a  b' '512  59.5' '1KiB  1:02.5' 'Done' '2 files written' | quietly log2tsv --table ^a | is 'table|a|b' '1|512|59.5' '1|1KiB|1:02.5'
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
	lines 'a b' '1 2' 'saving' '3 4' | quietly log2tsv --table '^a b' --skip saving | is 'table|a|b' '1|1|2' '1|3|4'
}

@test "a table ends at an empty line or at another's header" {
	lines 'a b' '1 2' '' '3 4' >in
	fails 1 'in:4: .*--until' log2tsv --table ^a in
	quietly log2tsv --table ^a --end never <in | is 'table|a|b' '1|1|2' '1|3|4'
	for header in $'\nc d' '# c d' 'c    d'; do
		lines 'a b' '1 2' "$header" '3 4' | quietly log2tsv --table ^a | is 'table|a|b' '1|1|2'
	done
	fails 1 'no table has a row' log2tsv --table ^a < <(lines 'a b' 'none')
}

@test "with --until a table goes on to its last line, which must come" {
	lines 'a b' '1 2' '' '3 4' 'end' '5 6' >in
	quietly log2tsv --table ^a --until end <in | is 'table|a|b' '1|1|2' '1|3|4'
	fails 1 'stdin:1: the input ends before this table' log2tsv --table ^a --until end < <(head -n 4 in)
	fails 1 'stdin:3: a table starts before' log2tsv --table ^a --until end < <(head -n 2 in && cat in)
	{ head -n 2 in && cat in; } | quietly log2tsv --table ^a --until end --end ^a | is 'table|a|b' '1|1|2' '2|1|2' '2|3|4'
}

@test "a line that cannot be told from a row is an error, which --row or --aligned mends" {
	lines 'op bw count' 'job 16:36 cancelled' 'read 5 7' >in
	fails 1 'in:3: .*line 2 has words.*--row' log2tsv --table ^op in
	quietly log2tsv --table ^op --row '^read' <in | is 'table|op|bw|count' '1|read|5|7'
	lines '  step   t' '    10   2.5' '15 3.5' '    20   4.5' >in
	fails 1 'in:3: .*not in line.*--aligned' log2tsv --table step in
	quietly log2tsv --table step --aligned <in | is 'table|step|t' '1|10|2.5' '1|20|4.5'
	fails 1 'stdin:3: .*not in line' log2tsv --table step < <(lines 'step     t' '1        2.5' '2 3')
	fails 1 'stdin:4: .*torn' log2tsv --table ^a < <(lines 'a b' '1 -' '2 3' '4 x')
}

@test "the groups of --row are a row's cells" {
	lines 'size 1' 'results' '5 ms in one part' 'note' '6 ms in two' >in
	quietly log2tsv --table results --row '^(?<ms>\d+) ms in (?<part>.+)' <in | is 'table|ms|part' '1|5|one part' '1|6|two'
	fails 1 'in:5: .*torn' log2tsv --table results --end never --row '^(?<ms>\d+) ms in (?<part>one.+)' in
	fails 1 'in:2: the input ends before' log2tsv --table results --row '^x(?<x>.)' --skip ms in
}

@test "--record gathers pairs, which must be the same in each record" {
	lines 'step 1' 'a = 1 b = 2' 'saving' 'c = 3' 'step 2' 'a = 4 b = 5' 'c = 6' 'end' 'step 3' 'd = 7' 'end' >in
	set -- --record 'step (?<step>\d)' --until end
	quietly log2tsv "$@" <in | is 'table|step|a|b|c|d' '1|1|1|2|3|' '1|2|4|5|6|' '2|3||||7'
	fails 1 "stdin:7: the record at line 5 lacks 'c'" log2tsv "$@" < <(sed 7d in)
	fails 1 "stdin:6: 'c' is out of place" log2tsv "$@" < <(sed 6d in)
	head -n 6 in | warns 'kept the complete' log2tsv --allow-truncated "$@" | is 'table|step|a|b|c' '1|1|1|2|3'
}

@test "commas or bars may part the cells, and --melt gives a row for each metric" {
	lines 'n,x_min,x_max,y_min,y_max,note' '1,2,3,4,none,' >in
	quietly log2tsv --table ^n <in | is 'table|n|x_min|x_max|y_min|y_max|note' '1|1|2|3|4|none|'
	tr , '|' <in | quietly log2tsv --table ^n --melt '(.)_(...)' --missing none --drop note |
		is 'table|n|metric|min|max' '1|1|x|2|3' '1|1|y|4|'
	fails 1 "second column called 'n'" log2tsv --table ^n --melt '(.)_mi(n)' in
	fails 2 'needs two groups' log2tsv --table ^n --melt '(.)_min' in
}

@test "--ranks reads each rank's lines as a log of their own" {
	lines 'script' '10: n 1' ' 2: n 2' '10: t 5' ' 2: t 6' ' 3: idle' >in
	fails 1 'no line of rank 3 matches.*--optional' log2tsv --ranks -e '^n (?<n>\d)' -e '^t (?<t>\d)' in
	quietly log2tsv --ranks --optional '^n (?<n>\d)' --optional '^t (?<t>\d)' <in | is 'rank|n|t' '2|2|6' '3||' '10|1|5'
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
	fails 2 'none of these: .*gromacs, hpcg' log2tsv --preset absent in
	printf '%s\n' "each t \\" '   (?<t>\d)' 'preset ./own' >own
	log2tsv --preset ./own <in | is 'line|t' '1|1' '2|2'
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
