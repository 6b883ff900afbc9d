#!/usr/bin/env bats
# How every table reader reads, shown on tsvagg and tsv2csv.
load ../helpers

# sums PRINTF_FORMAT [OPTION]...: it reads like k/value, a/1.5, b/2, a/3.
sums() {
	# shellcheck disable=SC2059
	printf "$1" | quietly tsvagg -g k -a sum "${@:2}" | tail -n +2 | is 'a|4.5' 'b|2'
}

# refused REGEX PRINTF_FORMAT [OPTION]...
refused() {
	# shellcheck disable=SC2059
	printf "$2" >table
	fails 1 "$1" tsvagg -g k -a sum "${@:3}" table
}

# reads PRINTF_FORMAT [OPTION]...: the table as a filter that wants no column sees it.
reads() {
	# shellcheck disable=SC2059
	printf "$1" | quietly tsv2csv --raw "${@:2}" | tr -d '\r'
}

@test "CRLF, a byte order mark, empty rows and spaces make no difference" {
	sums '\xef\xbb\xbf\r\n k \t value \r\n\r\na\t 1.5 \r\n \t\r\nb\t2\r\n a\t3\r\n\n'
}

@test "titles, other letter case and nameless columns at the right make no difference" {
	sums 'Results, final\t\t\n\nof 3 May\nK\tVALUE\t\na\t1.5\t\nb\t2\t\na\t3\t\n'
	refused "table:2: 'x' stands in column 3" 'k\tvalue\t\na\t1\tx\n'
}

@test "commas and semicolons are found by the columns asked for" {
	sums 'k,value\n"a",1.5\nb, 2\n,\na,"3"\n'
	sums 'sep=;\nnote, long;k;value\n"x;\n""y""";a;1.5\n;b;2\n;a;3\n'
	sums '"k"\t"value"\n"a"\t"1.5"\n"b"\t2\n"a"\t3\n'
	sums 'k|value\na|1.5\nb|2\na|3\n' --csv='|'
	sums 'two\tcells\nk\tvalue\na\t1.5\nb\t2\na\t3\n' --skip 1
}

@test "a column of its own is not mistaken for CSV" {
	rows 'hit,miss' 1 2 | tsvagg -a 's=sum:{hit,miss}' | is s 3
	reads 'note\na, b\nc\n' | is note '"a, b"' c
	reads 'note\na, b\nc, d\ne\n' | is note '"a, b"' '"c, d"' e
	reads 'a,b\n1\n2\n' | is '"a,b"' 1 2
	rows a,b 1 2,3 | warns 'read as one column' tsv2csv | tr -d '\r' | is '"a,b"' 1 '"2,3"'
}

@test "with no column asked for, a file is CSV if its rows agree" {
	reads 'a;b,c,d\n1;2\n' | is 'a,"b,c,d"' 1,2
	reads 'a,b;c;d\n1,2;3;4\n' | is '"a,b",c,d' '"1,2",3,4'
	reads 'a,b\n"x\ny",2\n' | is a,b '"x' 'y",2'
	reads 'a,b\n1,2\n"x\ty",3\n' | is a,b 1,2 '"x|y",3'
	rows Title a,b 1,2 | warns 'title ends here' tsv2csv | tr -d '\r' | is a,b 1,2
	rows a,b 1,2 3 | fails 1 'stdin:3: .* this row has 1.*--strict' tsv2csv
}

@test "padding after a quote needs libcsv, and without it is an error that names it" {
	if [[ $(perfpipe --features) == *$'csv\tyes'* ]]; then
		sums 'k,value\n"a" ,4.5\nb,\t2\n'
	else
		refused 'table:2: this build has no libcsv' 'k,value\n"a" ,4.5\n'
	fi
}

@test "a header whose first name is empty is a header, and {} names that column" {
	reads '\tvalue\n0\t1\n1\t2\n' | is ,value 0,1 1,2
	reads 'Title\n\tvalue\t\n0\t1\t\n' | is ,value 0,1
	rows '|value' 'a|1' 'a|2' | quietly tsvagg -g '{}' -a 'sum,n=count:{}' | is '|sum|n' 'a|3|2'
	rows '|value' 'a|1' | fails 1 "no column 'k'; the header has: \{\}, value" tsvagg -g k
}

@test "a title may stand further right, where it cannot be the header" {
	sums '\tResults\nk\tvalue\na\t4.5\nb\t2\n'
	reads '\tResults\t\na\tb\tc\n1\t2\t3\n' | is a,b,c 1,2,3
	reads '\tResults\na\tb\t\n1\t2\t\n' | is a,b 1,2
	reads '\t\tResults\na\tb\n1\t2\n' | is a,b 1,2
}

@test "there may be ten titles" {
	sums "$(seq -s '\n' 10)"'\nk\tvalue\na\t4.5\nb\t2\n'
	refused "no column 'k'" "$(seq -s '\n' 11)"'\nk\tvalue\na\t4.5\n'
}

@test "R's row names are a first column" {
	reads 'a\tb\nr1\t1\t2\nr2\t3\tNA\n' | is ,a,b r1,1,2 r2,3,NA
	rows value 'r1|5' 'r2|6' | quietly tsvagg -a sum | is sum 11
	rows value 'r1|5' 'r2|6' | warns 'give --skip 0' tsv2csv >/dev/null
	reads 'value\nr1\t5\n' --skip 0 | is ,value r1,5
	awk 'BEGIN { print "k\tvalue"; for (i = 0; i < 250000; i++) print i "\ta\t2" }' >large
	tsvagg -j 2 -g k -a sum large | is 'k|sum' 'a|500000'
}

@test "R's write.table is read with its quotes, at any usual separator" {
	for s in '\t' ' ' ',' ';'; do
		reads '"k"'"$s"'"v"\n"1"'"$s"'"a b"'"$s"'2\n' | is ,k,v '1,a b,2'
		reads '"v"\n"1"'"$s"'5\n"2"'"$s"'6\n' | is ,v 1,5 2,6
	done
	reads '"Title"\n"k"\t"v"\n"a"\t1\n' | is k,v a,1
	rows '"value"' 1 2 | tsvagg -a sum | is sum 3
}

@test "a surplus cell does not pass for a row name" {
	refused 'table:2: the header has 2 cells but this row has 3' 'k\tvalue\na\t1\t\nb\t2\t\n'
	refused 'table:2: the header has 2 cells' 'k\tvalue\na\t1\t5\na\t2\t6\n'
	refused 'table:2: the header has 2 cells' 'k\tvalue\na\t1\t5\nb\t2\n'
	refused 'table:2: the header has 2 cells' 'k\tvalue\na\t1\t5\n' --strict
	rows 'Night|of May' 'k|a|b' 'x|1|2' | fails 1 'stdin:2: the header has 2 cells' tsv2csv
}

@test "--strict takes the first line as the header, and every later one as a row" {
	reads 'k\tv\n\t\nk\tv\nv\tk\n' --strict | is k,v , k,v v,k
	reads 'k\t\na\t1\n' --strict | is k, a,1
	reads 'k\tv\t\t\na\t1\t2\t\n' --strict | is k,v, a,1,2
	reads '\n1\n' --strict | is '""' 1
	reads '"a"\t"b"\n1\t2\n' --strict | is '"""a""","""b"""' 1,2
	reads '#!a\tb\n1\t2\n' --strict | is '#!a,b' 1,2
	reads 'Title\na,b\n1,2\n' --strict --skip 1 | is '"a,b"' '"1,2"'
	rows 'c|d' 'd|c' | fails 1 'another order.*--strict' tsvagg -a rows
}

@test "a filter that writes what only --strict reads back says so, once" {
	rows 'k|v' 'a|1' 'b|' 'c|' | warns 'only empty cells.*--strict' tsvcalc x=v --keep x >written
	[ "$(wc -l <.stderr)" = 1 ]
	tsvagg --strict -a rows written | is rows 3
	rows 'k|m|value' 'k|1|1' | warns "own names.*--strict" tsvagg -g k --pivot m | tsvagg --strict -a rows | is rows 1
	rows '|k' '1|a' | warns 'last column has no name' tsvagg -g 'k,{}' >/dev/null
	rows 'a|---' '1|2' | warns 'does not look like one' tsvagg -g --- >/dev/null
	rows 'a|b,c' '1|2,3' | warns 'looks like CSV' tsvagg -g '{b,c}' >/dev/null
	rows 'a|b,c' '1|2' | quietly tsvagg -g '{b,c}' | is b,c 2
	{ rows 'k|v' && seq -f $'k%.0f\tv' 30000 && rows ' v|k'; } | warns 'own names' tsvcalc --strict --keep k,v >/dev/null
}

@test "empty standard input points to the command before" {
	true | fails 1 'stdin: the input is empty: if an earlier command failed' tsvagg -a rows
	refused 'table: the input is empty: expected a table' ''
}

@test "a decimal comma needs its option, which refuses thousands" {
	refused "table:2: '1,5' .*--decimal-comma" 'k;value\na;1,5\n'
	sums 'k;value\na;1,5\nb;2\na;3,0\n' --decimal-comma
	refused "'1.234' may mark thousands" 'k;value\na;1.234\n' --decimal-comma
	refused 'thousands separators' 'k\tvalue\na\t1,234,567\n'
}

@test "text that is nearly a number gets the way to make it one" {
	refused "'1,200' .*marks thousands.*--decimal-comma" 'k\tvalue\na\t1,200\n'
	refused "'900ms' .*tsvcalc's seconds" 'k\tvalue\na\t900ms\n'
	refused "'32kB' .*tsvcalc's bytes" 'k\tvalue\na\t32kB\n'
	refused "'fast' in column 'value' is not a number$" 'k\tvalue\na\tfast\n'
}

@test "a repeated header is skipped, but not in another order" {
	sums 'k\tvalue\na\t1.5\n\xef\xbb\xbfk\tvalue\r\nb\t2\nk\tvalue\na\t3\n'
	refused 'table:3: the header comes again in another order' 'k\tvalue\na\t1\nvalue\tk\n2\tb\n'
	rows 'k|value' 'k|k' | tsvagg -a rows | is rows 1
}

@test "files are matched by column name" {
	rows 'k|value' 'a|1' >one
	printf 'Value,extra,k\n2,x,a\n' | gzip >two
	tsvagg -g k -a sum one two | is 'k|sum' 'a|3'
	fails 1 "two:1: the first file has no column 'extra'" tsv2csv one two
	rows 'k|other' 'a|1' >three
	fails 1 "three:1: no column 'value'; the header has: k, other" tsvagg -a sum one three
}

@test "a file that is reached twice is read once, and a compressed copy is an error" {
	rows value 1 | tee one >other
	ln -s one latest
	gzip -k one
	ln one hard
	quietly tsvagg -a sum one other | is sum 2
	warns 'latest: the same file as one, so it is read once' tsvagg -a sum one latest hard other one | is sum 2
	warns 'one: the same file as stdin' tsvcalc x=value - one <hard | is 'value|x' '1|1'
	fails 1 'one.gz: this seems to be a copy of one;' tsv2csv one one.gz
	tsvagg -a sum --partial one >state
	warns './state: the same file as state' tsvagg -a sum --combine state ./state | is sum 1
}

@test "--names reads a table with no header, at any usual separator" {
	sums 'a\t1.5\nb\t2\na\t3\n' --names k,value
	sums '\na,1.5\r\n"b",2\r\na,3\r\n' --names k --names value
	sums 'a;1,5\nb;2\na;3\n' --names k,value --decimal-comma
	sums 'a 1.5\nb 2\na 3\n' --names k,value
	sums 'a|1.5\nb|2\na|3\n' --names k,value --csv='|'
	sums '"a"\t"1.5"\n"b"\t"2"\n"a"\t"3"\n' --names k,value
	sums 'key\tseconds\na\t4.5\nb\t2\n' --names k,value --skip 1
	sums 'k\tvalue\na\t4.5\nb\t2\n' --names k,value
	reads 'x\t\n1\t2\n' --names '{a,b},c' | is '"a,b",c' x, 1,2
	reads '1,5\n2\n' --names a | is a '"1,5"' 2
	seq 3 >one
	seq 400000 >two
	tsvagg --names value -a sum,rows -j 2 one two | is 'sum|rows' '80000200006|400003'
	refused 'table:1: --names has 2 names but this row has 3' 'a\t1\t2\n' --names k,value
	refused 'table: the input is empty' '' --names k,value
	fails 2 "--names has the column 'k' twice" tsvagg --names k,k -a rows one
	fails 2 'a column name is missing' tsvagg --names k, -a rows one
}

@test "a cell such as 89.79% is its number" {
	sums 'k\tvalue\na\t1.5%%\nb\t2 %%\na\t+3e0%%\n'
	sums 'k;value\na;1,5%%\nb;2%%\na;3%%\n' --decimal-comma
	rows value 10% 89.79% -0.5% | tsvagg -a 'max,min,s=sum[1:],first' | is 'max|min|s|first' '89.79|-0.5|89.29|10%'
	refused "'%' in column 'value' is not a number" 'k\tvalue\na\t%%\n'
	refused "'5%%' in column 'value' is not a number" 'k\tvalue\na\t5%%%%\n'
	refused "'1,5%' .*--decimal-comma" 'k\tvalue\na\t1,5%%\n'
}

@test "threads read CSV as one does, even where its quoted text looks like rows" {
	awk 'BEGIN { print "k,value"; for (i = 0; i < 2500; i++) { printf "a,1\n\"b\n"; for (j = 0; j < 400; j++) print "c,100"; print "\",2" } }' >table
	for jobs in 1 2 5; do
		quietly tsvagg -j $jobs -a sum,rows table | is 'sum|rows' '7500|5000'
	done
	seq -f 'a,%.0f' 500000 | sed '1s/.*/k,value/; 400000s/,/,x/' >table
	fails 1 "table:400000: 'x400000'" tsvagg -j 3 -a sum table
}

@test "a fault in CSV has the number of its line, after records of several" {
	refused "table:5: 'x' in column" 'k,value\n"a\n\nb",1\nc,x\n'
	refused 'table:4: .*in the CSV line' 'k,value\n"a\nb",1\n5" disk,2\n'
	refused 'the quote that opens on line 3 is never closed' 'k,value\na,1\n"b,2\nc,3\n'
	printf 'k,value\n"a",1' | warns 'stdin:2: the last line has no newline' tsvagg -a sum | is sum 1
}

@test "a row of the wrong width is found even where the cells add up" {
	refused 'table:3: the header has 2 cells but this row has 1' 'k\tvalue\na\t1\nb\n2\t3\t4\n'
	refused 'table:3: the header has 2 cells but this row has 1' 'k\tvalue\na\t1\nb\n2\n'
}

@test "a name is exact, else the only one of another case" {
	rows 'T|t|Ab|AB' '1|2|3|4' >table
	tsvagg -a sum:T,sum:t table | is 'T_sum|t_sum' '1|2'
	fails 1 "no column 'ab'; the header has: T, t, Ab, AB" tsvagg -a sum:ab table
}

@test "braces quote a name in every option" {
	rows 'a,b|x=<y>[0]:z' 'p|1' 'q|2' 'r|3' |
		tsvagg -g '{a,b}' -w '{x=<y>[0]:z}>1' -a '{n=1}=max:{x=<y>[0]:z}[0:1]' --sort '{n=1}:desc' |
		is 'a,b|n=1' 'r|3' 'q|2'
}

@test "--where has every comparison" {
	rows 'k|value' 'a|1' 'b|2.0' 'c|10' 'd|' 'e\tf|010' >table
	kept() { tsvagg -g k -w "$1" table | tail -n +2 | paste -sd ' '; }
	kept 'value<2' | is a
	kept 'value<=2' | is 'a b'
	kept 'value > 2' | is 'c e\tf'
	kept 'value>=1e1' | is 'c e\tf'
	kept 'value=' | is d
	kept 'k!=a' | is 'b c d e\tf'
	kept 'k~\t' | is 'e\tf'
	kept 'k!~^[a-c]' | is 'd e\tf'
	fails 2 "'x' is not a number" tsvagg -g k -w 'value<x' table
	fails 2 'expected COL' tsvagg -g k -w value table
}

@test "NA, -- and nan are missing, and nan is counted in one warning" {
	rows value 1 NA -- nan -NaN 010 >table
	warns '^tsvagg: warning: left out 2 nan values$' tsvagg -a count,sum,median table | is 'count|sum|median' '2|11|5.5'
}

@test "a last line with no newline is read, with a warning" {
	printf 'value\n1\n2' | warns 'stdin:3: .*may be cut' tsvagg -a sum | is sum 3
}

@test "faults name their line and cause" {
	refused 'table:3: the header has 2 cells but this row has 3' 'k\tvalue\na\t1\nb\t2\t3\n'
	refused 'table:2: the header has 2 cells but this row has 1' 'k\tvalue\na\nb\t2\n'
	refused "table:2: '12 ms' in column 'value' is not a number" 'k\tvalue\na\t12 ms\n'
	refused "table:2: '1e1000' in column 'value' is past the limit" 'k\tvalue\na\t1e1000\n'
	refused "'-2.5E-1234567' in column 'value' is past the limit" 'k\tvalue\na\t-2.5E-1234567\n'
	refused "'e1000' in column 'value' is not a number" 'k\tvalue\na\te1000\n'
	refused "has the column 'k' twice" 'k\tvalue\tk\n'
	refused 'quote that opens on line 2 is never closed' 'k,value\n"a,1\nb,2\n'
	refused 'carriage return alone' 'k\tvalue\ra\t1\r'
	refused 'carriage return alone' 'k\tvalue\ra\t1\n'
	refused 'iconv -f UTF-16 ' '\xff\xfek\0\t\0'
	refused 'iconv -f UTF-16LE' 'k\0\t\0v\0'
}

@test "100,000 columns are read" {
	{ seq -f 'c%g' -s $'\t' 100000 && seq -s $'\t' 100000; } >wide
	tsvagg -a sum:c99999 wide | is c99999_sum 99999
	sed '1s/c/C/g; 1s/C5/other/g' wide >other
	tsvagg -a sum:c99999 wide other | is c99999_sum 199998
}
