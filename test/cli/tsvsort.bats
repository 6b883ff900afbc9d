#!/usr/bin/env bats
load ../helpers

@test "numbers go by value, then text with its digits by value, then missing values" {
	rows 'k|v' '1|r10' '2|' '3|10' '4|r9' '5|-inf' '6|9.50' '7|1e-3' '8|NA' '9|-2' >in
	quietly tsvsort -k v in | cut -f 2 | is v -inf -2 1e-3 9.50 10 r9 r10 '' NA
	tsvsort -k v:desc in | cut -f 2 | is v r10 r9 10 9.50 1e-3 -2 -inf '' NA
}

@test "tells apart numbers that a double cannot" {
	rows v 9007199254740993 9007199254740992 0.10000000000000000001 0.1 | tsvsort -k v |
		is v 0.1 0.10000000000000000001 9007199254740992 9007199254740993
}

@test "equal keys keep their order, in either direction" {
	rows 'v|row' '1.0|a' '2|b' ' 1 |c' '1e0|d' >in
	tsvsort -k v in | is 'v|row' '1.0|a' ' 1 |c' '1e0|d' '2|b'
	tsvsort --sort v:desc in | cut -f 2 | is row b a c d
}

@test ":size goes by bytes, before or after :desc" {
	rows l2 1MB 32kB 1048575 '2 GiB' 512K >in
	quietly tsvsort -k l2:size in | is l2 32kB 512K 1048575 1MB '2 GiB'
	tsvsort -k l2:size:desc --head 2 in | is l2 '2 GiB' 1MB
	tsvsort -k '{l2}:desc:size' --head 2 in | is l2 '2 GiB' 1MB
	rows l2 none 1MB | warns "'none' in column 'l2' is not a size" tsvsort -k l2:size | is l2 1MB none
}

@test "a column's name may hold colons, and end in :size" {
	rows 'l2::total|l2:size|l2' '2|1MB|1' '1|32kB|2' >in
	tsvsort -k l2::total in | cut -f 3 | is l2 2 1
	tsvsort -k l2:size:desc in | cut -f 2 | is l2:size 1MB 32kB
	tsvsort -k l2:size:size in | cut -f 2 | is l2:size 32kB 1MB
}

@test "{} is the column with no name, as pandas writes it" {
	rows '|v' '1|a' '0|b' '2|c' | tsvsort -k '{}:desc' -w '{}<2' | cut -f 2 | is v a b
}

@test "--order puts the listed values first, and names one that no row has" {
	rows 'k|cpu' 'b|o3' 'a|minor' 'a|kvm' 'a|o3' 'b|atomic' >in
	quietly tsvsort --order cpu=o3,minor in | cut -f 2 | is cpu o3 o3 minor atomic kvm
	tsvsort -k k --order cpu=o3,minor in | is 'k|cpu' 'a|o3' 'a|minor' 'a|kvm' 'b|o3' 'b|atomic'
	tsvsort -k cpu:desc,k --order cpu=o3,minor in | is 'k|cpu' 'a|minor' 'a|o3' 'b|o3' 'a|kvm' 'b|atomic'
	fails 0 "no row has 'O3' in column 'cpu'" tsvsort --order cpu=O3,kvm in
	fails 2 "value 'a' twice" tsvsort --order cpu=a,a in
}

@test "--head needs no key, and may be 0" {
	rows v 3 1 2 >in
	tsvsort --head 2 in | is v 3 1
	tsvsort -k v --head 0 in | is v
	tsvsort -k v --head 9 in | is v 1 2 3
}

@test "spills to TMPDIR only past --memory, and leaves nothing there" {
	{ echo v && seq 20000 -1 1; } >in
	mkdir spool
	TMPDIR=spool tsvsort -k v --memory 4k in | cmp - <(echo v && seq 20000)
	rmdir spool
	TMPDIR=spool fails 1 'set TMPDIR' tsvsort -k v --memory 4k in
	TMPDIR=spool tsvsort -k v --memory 100k --head 2 in | is v 1 2
}

@test "rows longer than a read come back from disk whole" {
	long=$(head -c 200000 /dev/zero | tr '\0' x)
	rows 'k|v' "3|$long" "1|$long" '2|' | tsvsort -k k --memory 1 | is 'k|v' "1|$long" '2|' "3|$long"
}

@test "reads several files, CSV and decimal commas" {
	needs_library csv
	printf 'k;v\r\na;1,5\r\nb;1,25\r\n' >one
	printf 'v;k\n0,5;c\n' >two
	tsvsort -k V --decimal-comma one two | is 'k|v' 'c|0.5' 'b|1.25' 'a|1.5'
	fails 1 "'1,5'.*--decimal-comma" tsvsort -k v one
}

@test "wrong usage and bad input write no row" {
	rows 'a|b' '1|2' 3 >in
	fails 2 'give --key' tsvsort in
	fails 2 'needs COL' tsvsort -k '{a}:up' in
	fails 2 'needs a size' tsvsort -k a --memory lots in
	fails 2 'needs COL=VALUE' tsvsort --order a in
	fails 1 "no column 'c'.*a, b" tsvsort -k c in
	fails 1 'in:3' tsvsort -k a in
	[[ ! -s .stdout ]]
}

@test "tsvagg --sort has the same order and suffixes" {
	rows 'run|l2' 'r9|1MB' 'r10|32kB' >in
	tsvagg -g l2 --sort l2:size in | is l2 32kB 1MB
	tsvagg -g run --sort run in | is run r9 r10
	tsvagg -g run --sort run:text in | is run r10 r9
}

@test "a column that can be sorted in two ways is an error that says how to choose" {
	rows a 5 -1e1000 | fails 1 "'-1e1000' in column 'a' is past the limit" tsvsort -k a
	rows d 03/04/2026 04/03/2026 >in
	fails 1 'the day or the month first.*:date=%d/%m/%Y' tsvsort -k d in
	[[ ! -s .stdout ]]
	tsvsort -k d:date=%d/%m/%Y in | is d 04/03/2026 03/04/2026
	tsvsort -k d:date=%m/%d/%Y:desc in | is d 04/03/2026 03/04/2026
	rows 'd|k' '4 3, 2026|a' '3 4, 2026|b' | tsvsort -k 'd:date=%m %d, %Y,k' | cut -f 2 | is k b a
}

@test "quantities go by size, decimals in names by value, and times by their instant" {
	rows t 1.5s 900ms 1.25s | quietly tsvsort -k t | is t 900ms 1.25s 1.5s
	rows l2 1MB 256kB | tsvsort -k l2 | is l2 256kB 1MB
	rows k dt0.5 dt0.25 | tsvsort -k k | is k dt0.25 dt0.5
	rows d 2026-03-01T00:00Z 2026-03-01T00:30+01:00 | tsvsort -k d | is d 2026-03-01T00:30+01:00 2026-03-01T00:00Z
	rows 'k|v' 'b|2' 'a|1' 'b|1' | tsvsort -k k:given,v | is 'k|v' 'b|1' 'b|2' 'a|1'
}

@test "a late row can change how the whole column is read, also of rows on disk" {
	{ echo 'v|row' && seq -f '1.%g|a' 1500 && echo '1.9|b' && echo '1.9.2|c'; } | tr '|' '\t' >in
	for memory in 1G 2k; do
		tsvsort -k v --memory $memory in | sed -n 9,13p | is '1.8|a' '1.9|a' '1.9|b' '1.9.2|c' '1.10|a'
	done
	fails 1 "late row changes the order of column 'v'.*:version" tsvsort -k v --head 1 in
}

@test "a value goes by its unit, and is never ordered against one of another kind" {
	rows 'metric|value|unit' 'time|1.2|s' 'time|900|ms' 'energy|1500|J' 'energy|2|kJ' >in
	quietly tsvsort -w metric=time -k value in | cut -f 2 | is value 900 1.2
	tsvsort -k metric,value in | cut -f 2 | is value 1500 2 900 1.2
	tsvsort -k value:number in | cut -f 2 | is value 1.2 2 900 1500
	fails 1 "'s' and 'J' are units of different kinds" tsvsort -k value in
	sed 's/energy/time/' in | fails 1 'different kinds' tsvsort -k metric,value
	rows 'LAG|LAG_UNIT' '2|us' '30|ns' | tsvsort -k lag | cut -f 1 | is LAG 30 2
	rows 'real_time|time_unit' '2|us' '30|ns' | tsvsort -k real_time | cut -f 1 | is real_time 30 2
}

@test "runs of hundreds of digits go by their value too" {
	nines=$(printf '9%.0s' {1..255})
	rows run "r1$nines" "r$nines" "r${nines:1}" | tsvsort -k run | is run "r${nines:1}" "r$nines" "r1$nines"
}

@test "--order knows a value with blanks around it" {
	rows k a ' b ' | quietly tsvsort --order k=b,a | is k ' b ' a
}
