#!/usr/bin/env bats
# How every table reader reads, shown on tsvagg and tsv2yaml.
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
	rows note 'a, b' c | quietly tsv2yaml | is '- note: a, b' '- note: c'
}

@test "a decimal comma needs its option, which refuses thousands" {
	refused "table:2: '1,5' .*--decimal-comma" 'k;value\na;1,5\n'
	sums 'k;value\na;1,5\nb;2\na;3,0\n' --decimal-comma
	refused "'1.234' may mark thousands" 'k;value\na;1.234\n' --decimal-comma
	refused 'thousands separators' 'k\tvalue\na\t1,234,567\n'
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
	fails 1 "two:1: the first file has no column 'extra'" tsv2yaml one two
	rows 'k|other' 'a|1' >three
	fails 1 "three:1: no column 'value'; the header has: k, other" tsvagg -a sum one three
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
	tsv2yaml wide | tail -n 1 | is '  c100000: 100000'
}
