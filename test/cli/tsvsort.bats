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
	tsvsort -k l2:size:desc in | cut -f 2 | is l2:size 32kB 1MB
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
	fails 0 "'1,5'.*--decimal-comma" tsvsort -k v one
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

@test "tsvagg --sort takes :size too, and orders text by its bytes" {
	rows 'run|l2' 'r9|1MB' 'r10|32kB' >in
	tsvagg -g l2 --sort l2:size in | is l2 32kB 1MB
	tsvagg -g run --sort run in | is run r10 r9
}

@test "a number past the range sorts as text, and says so" {
	rows a 5 -1e1000 | warns "'-1e1000' in column 'a' sorts as text, since exponents" tsvsort -k a | is a 5 -1e1000
}

@test "runs of hundreds of digits go by their value too" {
	nines=$(printf '9%.0s' {1..255})
	rows run "r1$nines" "r$nines" "r${nines:1}" | tsvsort -k run | is run "r${nines:1}" "r$nines" "r1$nines"
}

@test "--order knows a value with blanks around it" {
	rows k a ' b ' | quietly tsvsort --order k=b,a | is k ' b ' a
}
