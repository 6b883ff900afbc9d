#!/usr/bin/env bats
# tsvagg on values with units.
load ../helpers

times() {
	rows 'run|value|unit' 'a|900|ms' 'a|1.2|s' 'b|500|msec'
}

metrics() {
	rows 'run|metric|value|unit' 'a|time|900|ms' 'a|energy|2|kJ' 'b|time|1.2|s' 'b|energy|3|kJ'
}

@test "one unit, however it is spelt, gives what no unit column would" {
	rows 'value|unit' '900|ms' '300| msec' '50|' '|J' 'nan|J' >table
	tsvagg -a sum,max,first table 2>/dev/null | is 'sum|max|first' '1250|900|900'
}

@test "values of different scales go to the base, and a last column says so" {
	times | quietly tsvagg -a sum,min,median,first,rows | is 'sum|min|median|first|rows|unit' '2.6|0.5|0.9|0.9|3|s'
	times | tsvagg -g run -a sum | is 'run|sum|unit' 'a|2.1|s' 'b|0.5|s'
	times | tsvagg -g run -a sum,unit=last:unit | is 'run|sum|unit' 'a|2.1|s' 'b|0.5|s'
	rows 'value|unit' '1|KiB' '1|kB' '1|' | tsvagg -a sum | is 'sum|unit' '2025|B'
	times | tsvagg -g run -a t=sum | tsvagg -a max:t | is t_max 2.1
	times | tsvagg -g run -a sum | tsvagg -a max:sum | is sum_max 2.1
}

@test "a result that has no unit gets no column for one" {
	times | tsvagg -a argmax:value:unit,argmin:value:run | cut -f 2 | is argmin b
	rows 'k|value|unit' 'a|900|ms' 'b|2.7|s' | tsvagg -a argmax:value:k,imbalance | is 'argmax|imbalance' 'b|1.5'
}

@test "different kinds are an error, except to count or to pick by position" {
	rows 'k|value|unit' 'a|12|s' 'b|1500|J' >table
	fails 1 "'s' and 'J' are units of different kinds.*-g metric" tsvagg -a sum table
	[[ ! -s .stdout ]]
	fails 1 "'s' and 'J'" tsvagg -g k -a max table
	fails 1 "'s' and 'J'" tsvagg -a argmax:value:k table
	fails 1 "table:3: .*'s' and 'J'" tsvagg -g k -a sum --grouped table
	tsvagg -a rows,count,distinct,first,last table | is 'rows|count|distinct|first|last' '2|2|2|12|1500'
	tsvagg -g unit -a sum table | is 'unit|sum' 's|12' 'J|1500'
	tsvagg -a 'sum[1:]' table | is sum 1500
	tsvagg -a sum -w unit=J table | is sum 1500
	rows 'metric|value|unit' 'a|12|s' 'a|1500|J' | fails 1 "'s' and 'J'" tsvagg -g metric -a sum
}

@test "where rows name their metric, each metric has its own unit" {
	metrics | tsvagg -g metric -a sum | is 'metric|sum|unit' 'time|2.1|s' 'energy|5|kJ'
	metrics | tsvagg -g run,metric -a max | is 'run|metric|max|unit' 'a|time|0.9|s' 'a|energy|2|kJ' 'b|time|1.2|s' 'b|energy|3|kJ'
	rows 'metric|value|unit' 'x|900|ms' 'y|1.2|s' 'z|1|' >table
	tsvagg -g metric -a sum --sort metric,sum table | is 'metric|sum' 'x|900' 'y|1.2' 'z|1'
	tsvagg -g metric -a sum --sort sum table | is 'metric|sum|unit' 'x|0.9|s' 'z|1|' 'y|1.2|s'
}

@test "a pivot names the unit of each row, or else of each converted column" {
	for a in '' -asum; do
		metrics | tsvagg -g metric --pivot run $a | is 'metric|a|b|unit' 'time|0.9|1.2|s' 'energy|2|3|kJ'
		metrics | tsvagg -g run --pivot metric $a | is 'run|time|energy|time_unit' 'a|0.9|2|s' 'b|1.2|3|s'
		metrics | tsvagg --pivot run -w metric=time $a | is 'a|b|unit' '0.9|1.2|s'
		metrics | tsvagg -g run --pivot metric -w run=a $a | is 'run|time|energy' 'a|900|2'
		metrics | sed 1s/metric/what/ | fails 1 "'ms' and 'kJ'" tsvagg -g what --pivot run $a
	done
}

@test "--grouped converts to the first unit that it met, and says so" {
	times | warns "stdin:3: .* 's' to 'ms'" tsvagg -g run -a sum,last --grouped | is 'run|sum|last' 'a|2100|1200' 'b|500|500'
	metrics | tsvagg -g run,metric -a sum --grouped 2>/dev/null | cut -f 3 | is sum 900 2 1200 3
}

@test "other columns have units too" {
	rows 'real_time|cpu_time|time_unit|n' '900|800|ms|1' '1.2|1|s|3' >table
	tsvagg -a sum:real_time,max:cpu_time,sum:n table | is 'real_time_sum|cpu_time_max|n_sum|time_unit' '2.1|1|4|s'
	tsvagg -a s=slope:n:cpu_time,w=wmean:n:cpu_time table | is 's|w|time_unit' '10|2.1111111111111111|s'
}

@test "a state of version 1 combines with today's, and its values are never converted" {
	query=(-a 'sum,s=sum[1:3],last')
	rows tsvagg-state\|1 '-a sum|-a s=sum[1:3]|-a last' 'columns|value' \
		'group|2|0|0|1|12|0|7|0|0|0|0|2|0|5||7|' 'end|0|1616503899' >old # of 5 and 7, by release 0.2.0
	rows 'value|unit' '500|ms' '2|s' | tsvagg "${query[@]}" --partial >new
	tsvagg "${query[@]}" --combine old | is 'sum|s|last' '12||7'
	tsvagg "${query[@]}" --combine old new | is 'sum|s|last|unit' '14.5|7.5|2|s'
	tsvagg "${query[@]}" --combine --partial old new | tsvagg "${query[@]}" --combine | is 'sum|s|last|unit' '14.5|7.5|2|s'
}

@test "weights are converted too" {
	rows 'value|w|w_unit' '1|500|ms' '4|1|s' | tsvagg -a wmean:value:w | is wmean 3
}

@test "files and states may each have a unit column or lack one" {
	rows value 5 >bare
	rows 'unit|value' 'ms|900' >one
	rows 'Value|Unit' '1.2|s' >two
	tsvagg -a sum bare one two | is 'sum|unit' '7.1|s'
	tsvagg -a sum two bare one | is 'sum|Unit' '7.1|s'
	for file in bare one two; do tsvagg -a sum --partial $file; done | tsvagg -a sum --combine | is 'sum|unit' '7.1|s'
}
