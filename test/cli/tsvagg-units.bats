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

scales() {
	rows 'k|value|unit' 'a|900|ms' 'b|2|s' 'c|5000|us' 'd|1|s' 'e||ms'
}

@test "the row of --other converts a unit that is a key, and names the unit that it is in" {
	scales >table
	top=(--sort sum:desc --head 1 --other)
	tsvagg -g k,unit -a sum "${top[@]}" table | is 'k|unit|sum' 'b|s|2' 'other|s|1.905'
	tsvagg -g k,unit -a sum --partial table | tsvagg -g k,unit -a sum --combine "${top[@]}" |
		is 'k|unit|sum' 'b|s|2' 'other|s|1.905'
	tsvagg -g k,unit -a sum,min,median,var,first,argmax:value:k "${top[@]}" table | tail -n 1 |
		is 'other|s|1.905|0.005|0.9|0.300175|0.9|d'
	all=(-a 'sum,max,geomean,hmean,stdev,last,wmean:value:value,corr:value:value,argmin:value:value')
	diff <(tsvagg -g k,unit "${all[@]}" "${top[@]}" table | tail -n 1 | cut -f 3-) \
		<(tsvagg "${all[@]}" -w 'k!=b' table | tail -n 1 | cut -f 1-9)
	rows 'k|value|unit' 'a|2|s' 'b|3|ms' 'c|4|msec' | tsvagg -g k,unit -a sum "${top[@]}" | is 'k|unit|sum' 'a|s|2' 'other|ms|7'
	rows 'k|value|unit' 'other|2|s' 'b|3|ms' 'c|1|s' | tsvagg -g k,unit -a sum "${top[@]}" |
		is 'k|unit|sum' 'other|s|2' '(other)|s|1.003'
	fails 2 'besides the unit' tsvagg -g unit -a sum "${top[@]}" table
}

@test "--other converts weights, pairs and a pivot's cells whose unit is a key" {
	rows 'k|p|value|w|w_unit' 'a|x|9|1|s' 'b|x|1|500|ms' 'c|y|4|1|s' >table
	tsvagg -g k,w_unit -a wmean:value:w,slope:value:w,corr:value:w --head 1 --other table | tail -n 1 | is 'other|s|3|6|1'
	tsvagg -g k,w_unit --pivot p -a sum:w --head 1 --other table | is 'k|w_unit|x|y' 'a|s|1|' 'other|s|0.5|1'
}

@test "--other refuses to join different kinds" {
	rows 'metric|value|unit' 'time|1|s' 'energy|2|J' 'memory|5|GiB' >table
	for keys in metric metric,unit; do
		fails 1 "other cannot join 'J' and 'GiB'" tsvagg -g $keys -a sum --head 1 --other table
		[[ ! -s .stdout ]]
	done
	tsvagg -g metric -a rows --head 1 --other table | is 'metric|rows' 'time|1' 'other|2'
}

@test "--sort refuses results of different kinds, unless an earlier key parts them" {
	rows 'host|run|metric|value|unit' 'p|a|time|3|s' 'p|b|time|1|s' 'q|a|energy|2|J' >table
	for how in -gmetric -gmetric,unit -gunit '-gmetric --grouped' '-gmetric,unit --grouped'; do
		# shellcheck disable=SC2086
		fails 1 "cannot sort by column 't': 's' and 'J'" tsvagg $how -a t=sum --sort t table
	done
	for a in '' -asum; do
		fails 1 "cannot sort by column 'a': 's' and 'J'" tsvagg -g metric --pivot run $a --sort a table
		tsvagg -g metric --pivot run $a --sort b table | is 'metric|a|b' 'time|3|1' 'energy|2|'
	done
	tsvagg -g host,metric,run -a sum --sort host,sum table | cut -f 4 | is sum 1 3 2
	tsvagg -g metric -a sum,rows --sort rows table | is 'metric|sum|rows' 'energy|2|1' 'time|4|2'
}

@test "--sort minds the scale of each row, whatever its result is called" {
	rows 'metric|p|value|unit' 'b|x|2|s' 'a|x|900|ms' 'a|x|50|ms' >table
	tsvagg -g metric,unit -a t=max --sort t table | is 'metric|unit|t' 'a|ms|900' 'b|s|2'
	tsvagg -g metric -a max --sort max --grouped table | is 'metric|max' 'a|900' 'b|2'
	tsvagg -g metric,unit --pivot p -a max --sort x table | is 'metric|unit|x' 'a|ms|900' 'b|s|2'
	head -n 3 table | tsvagg -g metric,unit --pivot p --sort x | is 'metric|unit|x' 'a|ms|900' 'b|s|2'
	tsvagg -g metric,unit -a total=rows --sort total table | is 'metric|unit|total' 'b|s|1' 'a|ms|2'
}

@test "argmin and argmax take a value with no unit as min and max do" {
	query=(-a 'max,argmax:value:k,min,argmin:value:k')
	rows 'k|value|unit' 'a|900|ms' 'b|5|' >one
	rows 'k|value|unit' 'c|2|s' >two
	tsvagg "${query[@]}" one | tail -n 1 | is '900|a|5|b'
	tsvagg "${query[@]}" one two | tail -n 1 | is '5|b|0.9|a|s'
	for file in one two; do tsvagg "${query[@]}" --partial $file; done |
		tsvagg "${query[@]}" --combine | tail -n 1 | is '5|b|0.9|a|s'
}

@test "--combine without the query says to repeat it" {
	times | tsvagg -a sum --partial >state
	fails 2 'needs the query again: repeat the -g, -a' tsvagg --combine state
}
