#!/usr/bin/env bats
load ../helpers

# of FUNCTIONS VALUE...: their results, with | between.
of() {
	rows value "${@:2}" | tsvagg -a "$1" | tail -n +2
}

sweep() {
	rows 'run|metric|value' 'b|x|1.50' 'b|y|2' 'a|y|' 'a|z|4'
}

@test "sums, minima and maxima are exact" {
	of sum 18446744073709551615{,,} | is 55340232221128654845
	of sum 9007199254740993 0.5 | is 9007199254740993.5
	of sum 1e16 1 -1e16 | is 1
	of sum 0.1 0.2 | is 0.3
	{ echo value && seq 100000 | sed 's/.*/1/' && echo 0.5; } | tsvagg -a sum | is sum 100000.5
	of min,max 9007199254740992 9007199254740993 | is '9007199254740992|9007199254740993'
	of min,max 0.5 1e30 0.7 | is '0.5|1000000000000000000000000000000'
	of sum,min,max,mean 4.0 4.00 | is '8|4|4|4'
}

@test "terms that cancel leave an exact sum, however far apart they are" {
	rows value 1e300 1e-300 -1e300 | quietly tsvagg -a sum | is sum 1e-300
}

@test "past 38 digits there is one warning" {
	local nines=99999999999999999999999999999999999999
	rows value $nines -1 1 | quietly tsvagg -a sum | is sum $nines
	rows 'k|value' a\|$nines{,} b\|1e40 b\|1 | tsvagg -g k -a sum 2>warnings | is 'k|sum' 'a|2e+38' 'b|1e+40'
	[ "$(grep -c '38 digits' warnings)" = 1 ]
}

@test "an offset does not change the variance" {
	for offset in 1000000 1{,0000000000}000000000000000000; do
		of var "$offset"{004,007,013,016} | is 30
	done
}

@test "a quote in a key is an ordinary byte" {
	rows 'k|value' '"a|1' 'b|2' 'c"|3' | tsvagg -g k -a sum | is 'k|sum' '"a|1' 'b|2' 'c"|3'
}

@test "functions give their textbook values" {
	of geomean,hmean,imbalance,median,p25,p0,p100 2 8 | is '4|3.2|1.6|5|3.5|2|8'
	of stdev,distinct,first,last 1 3 5 '' | is '2|3|1|5'
	of ci95 1 3 | cut -c 1-12 | is 12.706204736 # t for one degree of freedom is tan(0.475 pi)
	of geomean,hmean 0 4 | is '0|0'
	rows value -1 4 | warns negative tsvagg -a geomean,hmean | is 'geomean|hmean' '|'
	of sum,min,max,median inf 1 -inf | is 'nan|-inf|inf|1'
	rows 'value|w|k' '1|3|a' '5|1|b' '5||c' | tsvagg -a wmean:value:w,argmax:value:k,argmin:w:k |
		is 'wmean|argmax|w_argmin' '2|b|b'
}

@test "infinities come in any order, and a spread may pass the range of its square" {
	of min,max inf -inf 5 | is '-inf|inf'
	of min,max,argmin:value:value,argmax:value:value -inf inf 5 | is '-inf|inf|-inf|inf'
	rows value 1e600 2e600 3e600 | quietly tsvagg -a stdev | is stdev 1e+600
	rows value 1e600 2e600 3e600 | warns 'exponent of 999' tsvagg -a var | is var inf
	of geomean,hmean 9e999 9e999 | is '9e+999|9e+999'
}

@test "slope and corr use the rows that have both columns" {
	rows 'k|x|y' 'a|1|1' 'a|2|3' 'a||9' 'a|9|' 'a|3|2' 'down|1|7' 'down|3|1' 'flat|1|5' 'flat|2|5' \
		'upright|1|1' 'upright|1|2' 'one|1|1' | quietly tsvagg -g k -a slope:y:x,corr:y:x |
		is 'k|y_slope|y_corr' 'a|0.5|0.5' 'down|-3|-1' 'flat|0|' 'upright||' 'one||'
	rows 'x|y' 1000000000000000000000{1\|2,2\|4,3\|6} | tsvagg -a slope:y:x,corr:x:y | is 'y_slope|x_corr' '2|1'
	rows 'x|y' '0|9' '1|1' '2|3' | tsvagg -a 'slope:y:x[1:]' | is y_slope 2
	awk 'BEGIN { print "x\ty"; for (x = 0; x < 250000; x++) print x "\t" 7 - 3 * x }' >line
	tsvagg -j 3 -a slope:y:x,corr:y:x line | is 'y_slope|y_corr' '-3|-1'
}

@test "a group with no values is empty, but for the counts" {
	rows 'k|value' 'a|' | tsvagg -g k -a rows,count,distinct,sum,mean,min,median,var,geomean,first |
		tail -n 1 | is 'a|1|0|0|||||||'
	rows value | tsvagg -a rows,sum | is 'rows|sum' '0|'
	rows 'k|value' | tsvagg -g k -a sum | is 'k|sum'
}

@test "results are named by function and column, once each" {
	rows 'value|a::b' '1|2' >table
	tsvagg -a sum,max:a::b -a n=p99.9 table | is 'sum|a::b_max|n' '1|2|1'
	fails 2 "two columns would be called 'sum'" tsvagg -a sum,sum table
	fails 2 "'avg' is not a function" tsvagg -a avg table
	fails 2 "'p101' is not a function" tsvagg -a p101 table
	fails 2 'needs two columns' tsvagg -a wmean:value table
}

@test "--sort orders numbers as numbers, with missing values last, and --head cuts" {
	rows 'k|value' '10|1' '9|' 'x|1' '-1e3|2' >table
	tsvagg -g k --sort k table | is k -1e3 9 10 x
	tsvagg -g k -a sum --sort sum:desc table | cut -f 1 | is k -1e3 10 x 9
	tsvagg -g k -a sum --sort sum,k:desc --head 2 table | cut -f 1 | is k x 10
	tsvagg -g k --head 0 table | is k
	fails 1 "no column 'y' to sort by" tsvagg -g k --sort y table
}

@test "--sort with :size orders sizes by their bytes" {
	rows k 1MB 32kB 1GiB 512 2MiB >table
	quietly tsvagg -g k --sort k:size table | is k 512 32kB 1MB 2MiB 1GiB
	quietly tsvagg -g k --sort k:desc:size --head 2 table | is k 1GiB 2MiB
}

@test "keys that differ only in a late byte, or only in length, stay apart" {
	for size in 1 31 32 33 63 64 65 130; do
		key=$(printf "%0${size}d" 0)
		rows k "$key"{,,,} "${key%0}1" "$key"{,,} "${key}0" "$key" | tsvagg -g k -a rows | cut -f 2 | is rows 8 1 1
		# A key that repeats across batches of rows.
		for other in "${key%0}1" "${key}0"; do
			{ echo k && seq 300 | sed "s/.*/$key/" && echo "$other"; } | tsvagg -g k -a rows | cut -f 2 | is rows 300 1
		done
	done
}

@test "what only looks like a number is refused, in any row" {
	for cell in 1.2.3 1..2 1:2 1/2 '1 2' . -; do
		rows 'k|value' 'a|1' 'a|2.5' "a|$cell" | fails 1 "stdin:4: '.*' in column 'value' is not a number" tsvagg -a sum
	done
	of sum,min,max 5. .5 0.000000000000001 9999999999999999 | is '10000000000000004.500000000000001|0.000000000000001|9999999999999999'
}

@test "a mean is exact where it ends, and extremes may differ in scale" {
	of mean 1 2 2 2 | is 1.75
	of mean 1 0 0 0 0 0 0 0 | is 0.125
	of mean -1 0 0 | is -0.33333333333333333
	of mean 9000000000000000001 | is 9000000000000000001
	of min,max 1 2.5 3 | is '1|3'
	of min,max 2 1.5 1 | is '1|2'
}

@test "whole numbers of any length, and an empty cell among them, add up exactly" {
	rows value 1 22 12345678 7 9 | tsvagg -a sum | is sum 12345717
	rows value 1 22 123456789 7 9 | tsvagg -a sum | is sum 123456828
	rows 'k|value' 'a|1' 'a|' 'a|3' | tsvagg -a mean | is mean 2
	rows value 9000000000000000000{,,} | tsvagg -a sum | is sum 27000000000000000000
}

@test "200,000 groups keep their own states, with threads too" {
	awk 'BEGIN { print "a\tb\tvalue"; for (n = 0; n < 2; n++) for (i = 0; i < 200000; i++) print int(i / 500) "\t" i % 500 "\t" i + n }' >table
	awk 'BEGIN { print "a\tb\tsum\tmax"; for (i = 0; i < 200000; i++) print int(i / 500) "\t" i % 500 "\t" 2 * i + 1 "\t" i + 1 }' >expected
	for jobs in 1 3; do
		tsvagg -j $jobs -g a,b -a sum,max table | cmp expected -
	done
}

@test "a NUL hole is an error that gives its place, whichever thread meets it" {
	seq -f $'key\t%.0f' 1000000 1299999 | sed $'1i kk\tvalue' >table # 9 bytes, then 12 a row
	for row in 0 5000 150000 250000 299999; do
		cp table holed
		dd if=/dev/zero of=holed bs=1 seek=$((9 + 12 * row + 5)) count=6 conv=notrunc status=none
		for jobs in 1 3; do
			fails 1 "holed:$((row + 2)): a NUL byte at offset $((9 + 12 * row + 5)):" tsvagg -j $jobs -a sum holed
		done
	done
}

@test "--pivot keeps values as they are, and fills only cells with no row" {
	sweep | tsvagg -g run --pivot metric | is 'run|x|y|z' 'b|1.50|2|' 'a|||4'
	sweep | tsvagg -g run --pivot metric --fill 0 --sort z:desc | is 'run|x|y|z' 'a|0||4' 'b|1.50|2|0'
	sweep | tsvagg --pivot metric -a sum | is 'x|y|z' '1.5|2|4'
	sweep | tsvagg --pivot run -a min,max | is 'b_min|b_max|a_min|a_max' '1.5|2|4|4'
}

@test "a pivot refuses two values for a cell, and names that cannot be columns" {
	sweep >table
	rows 'b|x|7' | cat table - | fails 1 "two values for the cell run='b', metric='x'" tsvagg -g run --pivot metric
	rows 'b|run|7' | cat table - | fails 1 "two columns called 'run'" tsvagg -g run --pivot metric
	rows 'b||7' | cat table - | fails 1 'an empty metric' tsvagg -g run --pivot metric
}

@test "slices count each group's rows, and give no partial result" {
	of 'a=sum[1:3],b=sum[:2],c=sum[2:],d=sum[:],e=first[3:4]' 1 2 4 8 | is '6|3|12|15|8'
	of 'a=sum[1:5],b=count[4:],c=rows[0:5]' 1 2 4 8 | is '||'
	of 'a=sum[0:2],b=sum[1:],c=sum[2:4]' 1 NA 4 8 | is '||12'
	fails 2 'no slice' tsvagg -a 'sum[3:3]'
	fails 2 'write \{NAME\}' tsvagg -a 'sum:x[0]'
}

@test "--grouped writes a group when the next begins" {
	mkfifo in out
	tsvagg -g k -a sum --grouped <in >out &
	exec 7>in 8<out
	rows 'k|value' 'a|1' 'a|2' 'b|5' >&7
	for expected in $'k\tsum' $'a\t3'; do
		read -r -t 20 line <&8
		[ "$line" = "$expected" ]
	done
	exec 7>&-
	is 'b|5' <&8
	rows k a b a | warns "stdin:4: the group 'a' comes again" tsvagg -g k -a rows --grouped >/dev/null
}

@test "a state of another query or version, a changed one and a cut one are errors" {
	sweep | tsvagg -g run -a median --partial >state
	fails 1 'another query' tsvagg -g run -a mean --combine state
	fails 1 'another query' tsvagg -g run -a median -w run=a --combine state
	sed '1s/2$/3/' state | fails 1 'has version 3' tsvagg -g run -a median --combine
	sed 's/1\.5/1.6/' state | fails 1 'checksum' tsvagg -g run -a median --combine
	sweep | fails 1 'expected a state' tsvagg -g run -a median --combine
	for ((size = 1; size < $(wc -c <state); size++)); do
		head -c "$size" state | fails 1 'cut short' tsvagg -g run -a median --combine
	done
}

@test "a state of version 1 opens" {
	local query='rows,sum,min,median,var,geomean,hmean,first,last,distinct,wmean:value:w,argmin:value:w,argmax:value:w,s=sum[1:],t=sum[0:1]'
	# Made from k/value/w: a/2/1, a/8/3.
	tsvagg -g k -a "$query" --combine "$ROOT/test/fuzz/reshape/tsvagg/partial/version-1.state" | tail -n 1 |
		is 'a|2|10|2|5|18|4|3.2|2|8|2|6.5|1|3|8|2'
}

@test "a group's state may be longer than a line may be" {
	{ echo value && seq 1000000000 1001700000; } | tsvagg -a median --partial | tsvagg -a median --combine |
		is median 1000850000
}
