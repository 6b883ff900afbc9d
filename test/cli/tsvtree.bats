#!/usr/bin/env bats
load ../helpers
load ../profile

usual() {
	profile '|1' 'main|1' 'main;a;k|6' 'main;b|2' 'main;b;k|4' 'main;r|1' 'main;r;r|2' 'main;r;r;k|3'
}

@test "a function's self adds up, and its total counts recursion once" {
	usual | quietly tsvtree | is 'run|metric|name|self|total|self_share|total_share|unit' '1|time|k|13|13|0.65|0.65|s' \
		'1|time|r|3|6|0.15|0.3|s' '1|time|b|2|6|0.1|0.3|s' '1|time|main|1|19|0.05|0.95|s' '1|time||1|1|0.05|0.05|s' '1|time|a|0|6|0|0.3|s'
	usual | tsvtree --total --head 3 | cut -f 3 | is name main k r
	usual | tsvtree --sort name:desc --head 1 | cut -f 3 | is name r
}

@test "--paths has every path, those between included" {
	profile 'm;a;k|6' 'm;ab|2' 'm;a;k|1' '|1' | tsvtree --paths | cut -f 3-5 | is 'path|self|total' 'm;a;k|7|7' 'm;ab|2|2' '|1|1' 'm|0|9' 'm;a|0|7'
}

@test "--callers and --callees say where the time comes from and goes" {
	usual | tsvtree --callers k | cut -f 3-5 | is 'name|self|total' 'a|6|6' 'b|4|4' 'r|3|3'
	usual | tsvtree --callers r | cut -f 3-5 | is 'name|self|total' 'r|2|5' 'main|1|6'
	usual | tsvtree --callers main | cut -f 3-5 | is 'name|self|total' '|1|19'
	usual | tsvtree --callees main | cut -f 3-5 | is 'name|self|total' 'b|2|6' 'r|1|6' '[self]|1|1' 'a|0|6'
	profile 'm;a:b\\c;k|1' | tsvtree --callees 'a;b\c' | cut -f 3 | is name k '[self]'
	usual | fails 1 "no function is called 'mian'; the nearest names are main" tsvtree --callers mian
}

@test "--text is cut at a share, and says what it left out" {
	usual | tsvtree --text --min-share 30% | diff - <(printf '%s\n' 'run=1, time: 20 s' 'share  total  self  name' \
		'95.0%     19     1  main' '30.0%      6     0    a' '30.0%      6     6      k' '30.0%      6     2    b' \
		'30.0%      6     1    r' ' 5.0%      1     1  (outside all names)' '3 paths under 30% not shown')
	cmp <(usual | tsvtree --text --min-share 0.3) <(usual | tsvtree --text --min-share 30)
	profile $'a\033[2Jb|1' | tsvtree --text | grep -F 'a?[2Jb'
	fails 2 'needs a share' tsvtree --text --min-share x </dev/null
	fails 2 'only one of' tsvtree --text --paths </dev/null
}

two_runs() {
	rows 'case|run|path|metric|value|unit|added' 'x|2|m|visits|7||1' 'x|2|m|time|1|s|2' 'y|1|m|time|500|ms|3' 'y|1|m;f|time|250|ms|4'
}

@test "runs and metrics stay apart, in the order of their numbers and in one scale, unless -g joins them" {
	two_runs | tsvtree | cut -f 1-6,9 | is 'case|run|metric|name|self|total|unit' 'y|1|time|m|0.5|0.75|s' \
		'y|1|time|f|0.25|0.25|s' 'x|2|time|m|1|1|s' 'x|2|visits|m|7|7|'
	two_runs | tsvtree -g metric -m time | cut -f 1-4 | is 'metric|name|self|total' 'time|m|1.5|1.75' 'time|f|0.25|0.25'
	two_runs | tsvtree -w case=y --top 1 | cut -f 5,9 | is 'self|unit' '500|ms'
	two_runs | fails 1 "no metric 'tim'; it has: visits, time" tsvtree -m tim
	rows 'path|cost|n' 'a|1|10' 'a|2|9' | tsvtree -v cost | cut -f 1-4 | is 'n|metric|name|self' '9|cost|a|2' '10|cost|a|1'
}

@test "what would give a wrong sum is an error" {
	rows 'path|value|unit' 'a|1|s' 'b|2|J' | fails 1 "stdin:3: .*'s'.*'J'" tsvtree
	rows 'path|value' 'a|inf' | fails 1 'infinite' tsvtree
	rows 'name|path|value' 'x|a|1' | fails 1 "two columns would be called 'name'" tsvtree
	usual | fails 2 'one column' tsvtree -v value,run
	usual | tee one >two
	fails 1 'two:2: an earlier table has a run with these labels' tsvtree one two
	tsvtree -g metric --head 1 one two | cut -f 3 | is self 26
}

ranks() {
	rows 'run|rank|thread|path|value' '1|10|0|m;f|6' '1|10|1|m;f|3' '1|9|0|m;f|0' '1|9|0|m|2' '1|2|0|m;f|3' '1|2|0|m|2'
}

@test "ranks are compared with their threads added up, and a rank with no row counts as 0" {
	ranks | tsvtree | cut -f 3,4,9- | is 'name|self|mean|max|slowest_rank|imbalance' 'f|12|4|9|10|2.25' 'm|4|1.3333333333333333|2|2|1.5'
	ranks | tsvtree --total --head 1 | cut -f 3,10,11 | is 'name|max|slowest_rank' 'm|9|10'
	ranks | tsvtree --threads --head 1 | cut -f 9- | is 'mean|max|slowest_rank|imbalance' '3|6|10/0|2'
	ranks | cut -f 1,3- | tsvtree --head 1 | cut -f 9- | is 'mean|max|slowest_rank|imbalance' '6|9|0|1.5'
	ranks | tsvtree -g rank --top 1 | cut -f 1,3,4 | is 'rank|name|self' '2|f|3' '9|m|2' '10|f|9'
}

@test "--diff ranks by the size of the change, across scales, with what came and went" {
	rows 'file|run|path|metric|value|unit' 'b|1|m;a;k|time|1000|ms' 'b|1|m;b;k|time|2000|ms' 'b|1|m;old|time|4000|ms' >base
	profile 'm;a;k|4' 'm;b;k|2' 'm;fresh|0.5' >new
	quietly tsvtree --diff base new | is \
		'run|metric|name|self_base|self_new|self_difference|total_base|total_new|total_difference|status|unit' \
		'1|time|old|4|0|-4|4|0|-4|gone|s' '1|time|k|3|6|3|3|6|3||s' '1|time|fresh|0|0.5|0.5|0|0.5|0.5|new|s' \
		'1|time|a|0|0|0|1|4|3||s' '1|time|m|0|0|0|7|6.5|-0.5||s' '1|time|b|0|0|0|2|2|0||s'
	tsvtree --diff base --callers k new | cut -f 3,9 | is 'name|total_difference' 'a|3' 'b|0'
	sed 's/ms$/J/' base >joules
	fails 1 "is in 's', but in 'J' in joules" tsvtree --diff joules new
	sed 's/time/cycles/' base >other
	fails 1 'no run and metric in common' tsvtree --diff other new
}

@test "several runs of a base are matched by their labels, and never by a guess" {
	rows 'file|case|run|path|value' 'a|x|1|m|1' 'b|y|2|m|10' >base
	rows 'file|case|run|path|value' 'c|y|1|m|12' 'd|x|2|m|4' 'e|z|3|m|5' >new
	warns "base has nothing to compare with .* case=z" tsvtree --diff base new | cut -f 2,8 | is 'case|self_difference' 'y|2' 'x|3'
	cut -f 1,3- base >unlabelled
	fails 1 'no label says which is the base' tsvtree --diff unlabelled new
	tsvtree --diff unlabelled -g metric new | cut -f 5 | is self_difference 10
}

@test "a path may be 100,000 names deep" {
	profile "$(yes 'a;b' | head -n 50000 | paste -sd ';')|2" | tsvtree | cut -f 3-5 | is 'name|self|total' 'b|2|2' 'a|0|2'
}

@test "the slower toy of the corpus has a kernel that grew under cheap_caller, and no outer" {
	needs_corpus
	stacks2tsv "$CORPUS/perf-script/toy-fp.txt" >base
	stacks2tsv "$CORPUS/perf-script/toy-fp-slow.txt" >new
	tsvtree --diff base --head 2 new | cut -f 4-6,11 | is 'name|self_base|self_new|status' 'kernel|0.192192192|0.257257257|' 'outer|0.044044044|0|gone'
	tsvtree --diff base --callers kernel --head 1 new | cut -f 4 | is name cheap_caller
}
