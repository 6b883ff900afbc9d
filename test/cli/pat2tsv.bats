#!/usr/bin/env bats
load ../helpers

REPORT=$EXAMPLES/craypat/report.txt

# blocks NUMBER TITLE SCOPE LINES [SCOPE LINES]...: a table of blocks.
blocks() {
	printf 'Table %s:  %s\n\nPE=HIDE\n\n' "$1" "$2"
	shift 2
	printf '==========\n  %s\n----------\n%b\n' "$@"
	printf '==========\n\n'
}

wall_clock() {
	printf '%s\n' "Table $1:  Wall Clock Time" '' ' Process | Total' '    Time |' '' " $2 | Total" ''
}

@test "the columns are the labels, the keys, then metric, value and unit" {
	pat2tsv -l day=1 -m HiMem --scope Total <"$REPORT" | is \
		'day|report|table|title|scope|kind|metric|value|unit' \
		'1|1|3|Wall Clock Time, Memory High Water Mark|Total|derived|Process HiMem (MiBytes)|310.5|MiBytes'
}

@test "a scope is its path without the root, and -- is empty" {
	quietly pat2tsv --strict -m '^Imb. Samp$' <"$REPORT" | cut -f 4,7 | is 'scope|value' 'Total|' \
		'USER|' 'USER / relax|' 'USER / relax / heat/relax.c / line.41|50.0' \
		'USER / relax / heat/relax.c / line.42|20.0' 'MPI|' 'MPI / MPI_Waitall|90.0'
}

@test "the kind follows the name and the unit" {
	blocks 1 T Total '  Time  1 secs\n  Imb. Time  2 secs\n  PM_ENERGY:NODE  3 W  4 J
  CPU_CLK  2.5GHz\n  A_RATE  5M/sec\n  A_POWER  6 W\n  perf::x  7\n  MIPS  8' |
		pat2tsv | cut -f 5-7 | is 'kind|metric|value' 'time|Time|1' 'derived|Imb. Time|2' \
		'counter|PM_ENERGY:NODE|4' 'derived|PM_ENERGY:NODE [W]|3' 'derived|CPU_CLK|2.5' \
		'derived|A_RATE|5' 'derived|A_POWER|6' 'counter|perf::x|7' 'derived|MIPS|8'
}

@test "table 0 has the header's facts and the run's PAT_RT_PERFCTR, and no other variable" {
	{
		echo PAT_RT_PERFCTR=of_the_job_script
		sed 's/^Runtime env/    -Drtenv=PAT_RT_PERFCTR=of_the_build\n&/; s/PERFCTR=PAPI.*/PERFCTR=a,b/' "$REPORT"
		printf 'Report time environment variables:\n  PAT_RT_PERFCTR=of_the_login\n'
	} | pat2tsv >all
	awk -F '\t' '$2 == 0' all | cut -f 5-7 | is \
		'info|CrayPat/X|Version 23.09.0 Revision 000000000  08/01/23 12:00:00' \
		'info|Number of PEs (MPI ranks)|1024' 'info|Numbers of PEs per Node|128' \
		'info|Execution start time|Mon Mar  4 09:00:00 2024' \
		'info|CPU|AMD   Milan                CPU  Family: 25  Model:  1  Stepping:  1' \
		'info|Current path to data file|/scratch/heat/heat+pat+1234-56s   (RTS, 8 data files)' \
		'info|PAT_RT_PERFCTR|a,b'
	run ! grep -E 'SECRET|OMP_|nvml|of_the' all
}

@test "the PAT_RT_PERFCTR of the reporting shell does not stand in for the run's" {
	{
		grep -v PAT_RT_PERFCTR= "$REPORT"
		printf 'Report time environment variables:\n  PAT_RT_PERFCTR=of_the_login\n'
	} | pat2tsv -m PERFCTR | cut -f 6 | is metric
}

@test "--title and --scope choose tables and rows" {
	pat2tsv --title '^Wall' --title HW --scope '^pe\.0$' --scope Total -m 'Time$' <"$REPORT" |
		cut -f 2,4,7 | is 'table|scope|value' '2|Total|20.000000' '3|Total|20.250000' '3|pe.0|20.260000'
	fails 2 scope pat2tsv --scope '(' "$REPORT"
}

@test "--hwpc gives each counter once, from the table of -O hwpc if there is one" {
	{
		blocks 1 Profile Total '  Time  9 secs\n  A_B  90\n  ACC_C  5' 'USER / f' '  Time  1 secs\n  A_B  10'
		blocks 2 'Program HW Performance Counter Data' Total '  Thread Time  8 secs\n  A_B  2G/sec  80'
		wall_clock 3 7
	} | pat2tsv --hwpc | cut -f 2,6,7 | is 'table|metric|value' '2|Thread Time|8' '2|A_B|80' '1|ACC_C|5'
}

@test "--hwpc takes Process Time only if the counters' table has no time" {
	{
		blocks 1 Bandwidth Total '  Thread Time  9 secs'
		blocks 2 Counters 'Avg of PE values' '  A_B  80'
		wall_clock 3 7
	} | pat2tsv --hwpc | cut -f 6,7 | is 'metric|value' 'Process Time|7' 'A_B|80'
	blocks 1 Counters Total '  A_B  80' | pat2tsv --hwpc | cut -f 6,7 | is 'metric|value' 'A_B|80'
}

@test "--hwpc reads counters that are printed as columns" {
	printf '%s\n' 'Table 1:  T' ' A_B | C_D |Group' '' ' 1,000 | 2 |Total' '|---' '| 3 | 1 |Total' '|===' |
		pat2tsv --hwpc | cut -f 6,7 | is 'metric|value' 'A_B|1000' 'C_D|2'
}

@test "a function's block never stands in for the program" {
	blocks 1 T 'USER / f' '  A_B  1' Total '  A_B  2' >functions
	fails 1 'no counters for the whole program' pat2tsv --hwpc functions
	wall_clock 1 7 >none
	fails 1 'none:.*no counters' pat2tsv --hwpc none
}

@test "reports count across logs and files, and a bare version line is none" {
	{
		head -n 1 "$REPORT"
		printf '%s\n' 'Time: 3' ' a | b' 'Table 1: my results' 'x = 1'
		cat "$REPORT"
		head -n 1 "$REPORT"
		echo 'step: 1'
		cat "$REPORT"
	} >log
	{ wall_clock 1 5 && wall_clock 1 6; } >bare
	quietly pat2tsv --strict -m '^(Process Time|Time|step)$' --scope '^(Total)?$' log bare |
		cut -f 1,2,8 | is 'file|report|value' 'log|1|20.250000' 'log|2|20.250000' 'bare|3|5' 'bare|4|6'
}

@test "pasted and saved copies give the same table" {
	pat2tsv <"$REPORT" >clean
	for edit in 's/^/    /' 's/^/\t/' G 's/$/\r/' 's/$/   /' '/^$/d' 's/^ \([^ ]\)/\1/' \
		'1s/^/\xef\xbb\xbf/' 's/$/\n\rProcessing step 2 of 13\rProcessing step 3 of 13/' \
		's/^/Processing step 2 of 13\r/'; do
		echo "$edit"
		sed "$edit" "$REPORT" | quietly pat2tsv --strict | cmp - clean
	done
	gzip <"$REPORT" | pat2tsv | cmp - clean
}

@test "lines that are not understood are counted, or with --strict refused" {
	sed '/line.41/s/^/srun: a message\n/; /^  PAPI_TOT_CYC/s/^/elapsed 12 secs\n/' "$REPORT" >noisy
	warns "stdin:34: left out 2 lines that are not understood.*'srun: a message'" pat2tsv <noisy |
		cmp - <(pat2tsv <"$REPORT")
	fails 1 "noisy:34: .*not understood: 'srun: a message'" pat2tsv --strict noisy
}

@test "a row that foreign text has torn is an error, in each layout" {
	sed '/line.41/s/1,000.0/1,0step 3\n00.0/' "$REPORT" | fails 1 'stdin:34: .*may be a torn row' pat2tsv
	sed '/^  PAPI_TOT_CYC/s/50,000/50,0step 3\n00/' "$REPORT" >torn
	fails 1 'may be a torn row.*PAPI_TOT_CYC' pat2tsv --hwpc torn
	[[ ! -s .stdout ]]
	warns 'left out 2 lines' pat2tsv --hwpc --allow-truncated -m PAPI <torn | cut -f 6 | is metric PAPI_L2_DCM
	printf '%s\n' 'Table 1:  T' 'Samp | Group' '5 | Total' '|---' '| 1step 3' '2 | USER' '|===' | fails 1 'torn row' pat2tsv
	printf '%s\n' 'Table 1:  T' Level,Samp,Group 0,5,Total '1,step 3' 4,USER '' | fails 1 'torn row' pat2tsv
}

@test "the MBytes of old versions are written as the MiBytes that they are" {
	blocks 1 T Total '  Read  3 MBytes\n  Rate  2 MBytes/sec\n  Traffic  1 GBytes' | pat2tsv | cut -f 8 |
		is unit MiBytes MiBytes/sec GBytes
}

@test "foreign text where a table could have ended loses no rows" {
	blocks 1 T Total '  A  1' USER '  A  2' | sed 's/^  USER/noise\n&/' >between
	warns 'left out 1 line' pat2tsv <between | cut -f 4,7 | is 'scope|value' 'Total|1' 'USER|2'
	sed '/100.0%/s/$/\nnoise/' "$REPORT" >after_root
	warns 'left out 1 line' pat2tsv <after_root | cmp - <(pat2tsv <"$REPORT")
}

@test "a report that is cut short gives no rows, or with --allow-truncated its whole lines" {
	sed '/PAPI_L2_DCM  /q' "$REPORT" | head -c -12 >short
	fails 1 'cut short: the input ends inside table 2' pat2tsv --hwpc short
	[[ ! -s .stdout ]]
	warns 'inside table 2' pat2tsv --hwpc --allow-truncated <short | cut -f 6 |
		is metric 'Thread Time' PAPI_TOT_CYC
}

@test "a report that the next one interrupts is cut short too" {
	sed '/PAPI_TOT_CYC  /q' "$REPORT" | cat - "$REPORT" >log
	fails 1 'cut short: another starts inside table 2' pat2tsv --hwpc log
	warns 'no closing rule' pat2tsv --hwpc --allow-truncated -m PAPI <log | cut -f 1,6 |
		is 'report|metric' '1|PAPI_TOT_CYC' '2|PAPI_TOT_CYC' '2|PAPI_L2_DCM'
}

@test "a subtree's closing rule does not end a table" {
	sed '/^||=/q' "$REPORT" | fails 1 'inside table 1' pat2tsv
}

@test "a table that the next part interrupts may have lost rows" {
	sed '0,/^|=/{/^|=/d}' "$REPORT" >open
	fails 1 'table 1 has no closing rule' pat2tsv <open
	warns 'table 1 has no closing rule' pat2tsv --allow-truncated <open | cmp - <(pat2tsv <"$REPORT")
	fails 1 'table 1 has no closing rule' pat2tsv --strict open
}

@test "an input that ends after a table's notes is cut" {
	{ wall_clock 1 5 && echo 'Notes for table 2:'; } >short
	fails 1 'where a table should follow' pat2tsv short
	warns 'cut short' pat2tsv --allow-truncated <short | cut -f 7 | is value 5
}

@test "CSV that stops after a row is cut only if the report has its header" {
	printf '%s\n' 'Table 1:  T' Level,Samp,Group 0,5,Total >table
	quietly pat2tsv <table | cut -f 7 | is value 5
	head -n 4 "$REPORT" | cat - table | fails 1 'inside table 1' pat2tsv
	head -c -1 table | fails 1 'inside table 1' pat2tsv
}

@test "an experiment's data gets the pat_report command to run" {
	mkdir 'my app+pat+1-2s'
	touch run.ap2 run.xf
	fails 1 'pat_report my\\ app\+pat\+1-2s$' pat2tsv 'my app+pat+1-2s'
	fails 1 'pat_report -O hwpc run.ap2$' pat2tsv --hwpc run.ap2
	fails 1 'pat_report run.xf$' pat2tsv run.xf
}

@test "input with no table is an error that says why" {
	fails 1 'empty' pat2tsv </dev/null
	fails 1 'not a CrayPat report' pat2tsv "$EXAMPLES/gem5/stats.txt"
	printf 'Table 1: Results\n\n| a | b |\n|---|---|\n| 1 | 2 |\n' | fails 1 'not a CrayPat report' pat2tsv
	tr '\n' '\r' <"$REPORT" | fails 1 'carriage return alone' pat2tsv
	head -n 12 "$REPORT" | fails 1 'there is no table' pat2tsv
}

@test "a table with too many columns is refused" {
	{ echo 'Table 1:  T' && printf 'a |%.0s' {1..4097}; } | fails 1 'limit of 4096' pat2tsv
}

@test "every known fact of the corpus comes out" {
	needs_corpus
	cd "$CORPUS/craypat"
	tail -n +2 expected.tsv | cut -f 1 | sort -u | pat2tsv --strict --files-from - | awk -F '\t' '
		NR == FNR { found[$1, $3, $5, $7, $8, $9]; next }
		FNR > 1 && !(($1, $2, $3, $4, $5, $6) in found || ($1, $2, $3, $4 " [" $6 "]", $5, $6) in found) {
			print "missing: " $0; bad = 1
		}
		END { exit bad || FNR < 2 }' - expected.tsv
}

@test "every whole report of the corpus passes --strict, and the others say why not" {
	needs_corpus
	for file in "$CORPUS"/craypat/*.txt; do
		echo "$file"
		case ${file##*/} in
		v2302* | v2503* | v643-daint-joblog* | vunknown-archer2*)
			fails 1 "'Table N:'" pat2tsv --strict "$file"
			;;
		v2303* | vunknown-lumi*) fails 1 'cut short' pat2tsv --strict "$file" ;;
		*add-unroll4*) warns 'no newline' pat2tsv --strict "$file" | cut -f 2 | uniq | is report 1 ;;
		*) quietly pat2tsv --strict "$file" | cut -f 2 | uniq | is report 1 ;;
		esac
	done
}

@test "each filled cell of the corpus's columns gives one row" {
	needs_corpus
	for file in "$CORPUS"/craypat/{v2109-archer2-*,v2109-calltree*,v621*,v631*trace,v643*cols*}.txt; do
		echo "$file"
		cells=$(sed -n '/Table 1:/,$p' "$file" |
			awk -F '|' '{ for (i = 1; i < NF; i++) n += $i ~ /^ +([0-9][0-9,.]*%?|--) $/ } END { print n }')
		rows=$(pat2tsv <"$file" | awk -F '\t' 'NR > 1 && $2 > 0 && $6 != "OST list"' | wc -l)
		((cells == rows))
	done
}

@test "reports behind the prefixes of ranks are read, each apart" {
	paste -d '\n' <(sed 's/^/ 0: /' "$REPORT") <(sed 's/^/12: /; s/50,000,000,000/60,000,000,000/' "$REPORT") |
		quietly pat2tsv --strict | diff - <(sed 's/50,000,000,000/60,000,000,000/' "$REPORT" | cat "$REPORT" - | pat2tsv)
}

@test "a last line with no newline is an error inside a report, and a warning after it" {
	sed '/^Table 3/q' "$REPORT" | head -c -45 | fails 1 'no newline' pat2tsv
	printf 'job do' | cat "$REPORT" - | warns 'no newline' pat2tsv | cmp - <(pat2tsv <"$REPORT")
}

@test "a block whose closing rule is cut is not whole" {
	blocks 1 T Total '  A_B  1' | sed '/A_B/q' | cat - <(printf '===') | fails 1 'cut short' pat2tsv
}

@test "a hole is an error inside a report, and a warning in the job's own output" {
	printf 'step\0\0\n' >hole
	cat hole "$REPORT" hole | warns NUL pat2tsv | cmp - <(pat2tsv <"$REPORT")
	sed 's/^Table 2/\x00\x00/' "$REPORT" | fails 1 NUL pat2tsv
	blocks 1 T Total '  A_B  1\n  C_D  2' | sed 's/C_D/\x00/' | fails 1 NUL pat2tsv
}
