#!/usr/bin/env bats
# tsvagg --head N --other, and the order of its rows.
load ../helpers

calls() {
	rows 'name|rank|value' 'c|0|1' 'a|0|50' 'd|1|9' 'b|1|20' 'c|1|9' 'd|0|2' 'c|0|4' 'a|1|10'
}

@test "the row other is computed from all the rows of the remaining groups" {
	calls | quietly tsvagg -g name -a sum,rows,mean,median,distinct --sort sum:desc --head 2 --other |
		is 'name|sum|rows|mean|median|distinct' 'a|60|2|30|30|2' 'b|20|1|20|20|1' 'other|25|5|5|4|4'
	calls | tsvagg -g name,rank -a sum --head 1 --other | is 'name|rank|sum' 'c|0|5' 'other|other|100'
	calls | tsvagg -g name -a sum --head 0 --other | is 'name|sum' 'other|105'
	calls | tsvagg -g name --head 1 --other | is name c other
	calls | tsvagg -g name -a sum --partial | tsvagg -g name -a sum --combine --sort name --head 1 --other |
		is 'name|sum' 'a|60' 'other|45'
}

@test "those rows keep their order, whatever their groups" {
	calls | tsvagg -g name -a sum,first,last,argmax:value:name --sort sum:desc --head 2 --other | tail -n 1 |
		is 'other|25|1|4|d'
}

@test "there is no such row if no group remains, and it never takes a kept group's name" {
	calls | tsvagg -g rank -a sum --head 2 --other | is 'rank|sum' '0|57' '1|48'
	rows 'k|value' 'other|5' 'x|1' | tsvagg -g k -a sum --head 1 --other | is 'k|sum' 'other|5' '(other)|1'
}

@test "a pivot gets the row too" {
	calls | tsvagg -g name --pivot rank -a sum --sort 1:desc --head 1 --other --fill 0 |
		is 'name|0|1' 'b|0|20' 'other|57|28'
}

@test "the remaining groups' units are converted, or refused" {
	rows 'metric|value|unit' 'a|7|ms' 'b|900|ms' 'c|1.2|s' >table
	tsvagg -g metric -a sum,first --head 1 --other table | is 'metric|sum|first|unit' 'a|7|7|ms' 'other|2.1|0.9|s'
	tsvagg -g metric -a sum,first --sort sum --head 1 --other table |
		is 'metric|sum|first|unit' 'a|0.007|0.007|s' 'other|2.1|0.9|s'
	rows 'd|5|J' >>table
	fails 1 'different kinds' tsvagg -g metric -a sum --head 1 --other table
}

@test "what --other cannot work out is wrong usage" {
	fails 2 'goes with -g and --head' tsvagg -g k --other
	fails 2 'goes with -g and --head' tsvagg -a sum --head 1 --other
	fails 2 'needs -a' tsvagg -g k --pivot m --head 1 --other
	fails 2 slice tsvagg -g k -a 'sum[1:]' --head 1 --other
	fails 2 'cannot find last from states' tsvagg -g k -a last --head 1 --other --combine
}

@test "--sort goes by the one order, and so does a key with a suffix" {
	rows k r10 r9 r10 | tsvagg -g k --sort k | is k r9 r10
	rows k 1.10 1.9 | tsvagg -g k --sort k:version | is k 1.9 1.10
	rows 'k|n' '1M|1' '4K|2' '8K|1' | tsvagg -g k:size | is k 4K 8K 1M
	rows 'k|n' '1M|1' '4K|2' '8K|1' | tsvagg -g k:size -a n=sum:n --sort n | is 'k|n' '8K|1' '1M|1' '4K|2'
	rows d 01/03/2026 02/01/2026 | tsvagg -g 'd:date=%d/%m/%Y' | is d 02/01/2026 01/03/2026
	rows k:size 1M 4K | tsvagg -g k:size | is k:size 1M 4K
}
