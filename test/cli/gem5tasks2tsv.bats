#!/usr/bin/env bats
load ../helpers

switch_to() {
	printf 'tick=%s 0 cpu_id=1 next_pid=%s next_tgid=%s next_task=%s\n' "$@"
}

@test "a row for each switch; a name may hold spaces, a tab or nothing" {
	switch_to 18446744073709551615 -1 -1 kernel 7 9 8 'omp worker  1 ' 8 5 5 '' 9 6 6 $'a\tb\\' |
		quietly gem5tasks2tsv |
		is 'tick|cpu|pid|tgid|task' '18446744073709551615|1|-1|-1|kernel' \
			'7|1|9|8|omp worker  1 ' '8|1|5|5|' $'9|1|6|6|a\\tb\\\\'
}

@test "CRLF, a byte order mark, empty lines and gzip make no difference" {
	{ printf '\xef\xbb\xbf' && sed 's/$/\r\n/' "$EXAMPLES/gem5/system.tasks.txt"; } | gzip |
		gem5tasks2tsv | diff - <(gem5tasks2tsv <"$EXAMPLES/gem5/system.tasks.txt")
}

@test "--match picks tasks by name" {
	switch_to 1 1 1 init 2 7 7 bash | gem5tasks2tsv -m sh | is 'tick|cpu|pid|tgid|task' '2|1|7|7|bash'
}

@test "a cut last line is an error, or left out with --allow-truncated" {
	switch_to 1 1 1 init 2 7 7 bash | head -c -3 >cut.txt
	fails 1 'cut.txt:2: .*--allow-truncated' gem5tasks2tsv cut.txt
	warns 'may be cut' gem5tasks2tsv --allow-truncated <cut.txt | is 'tick|cpu|pid|tgid|task' '1|1|1|1|init'
}

@test "an empty file, another kind of file and a damaged line are errors" {
	fails 1 'is empty' gem5tasks2tsv </dev/null
	fails 1 'not a gem5 task trace' gem5tasks2tsv "$EXAMPLES/gem5/stats.txt"
	switch_to 1 1 1 init 2 x 7 bash | fails 1 ':2: expected .*next_pid=x' gem5tasks2tsv
}
