#!/usr/bin/env bats
load ../helpers
load ../logpyle

FIGURES=('time_startup: 31.0' 'time_first_step: 121.0' 'time_first_10: 128.2' 'time_second_10: 8.01'
	'max_python_mem_usage: 2083.0' 'max_gpu_mem_usage: 7020.5')
DEVICE="cl_device: \"<pyopencl.Device 'Example GPU' at 0x1000>\""

timing() {
	get_timing_data_from_log "$@"
}

@test "it writes the record and the summary under the script's names, and says so" {
	timing nozzle-rank1.sqlite nozzle-rank0.sqlite 2>said | diff /dev/null -
	is "$DEVICE" "${FIGURES[@]}" --- <nozzle-timing-data.yaml
	sqlite3 nozzle-timing-data.sqlite 'SELECT count(*) FROM t_step' | is 40
	cut -d ' ' -f 2- said | is 'wrote ./nozzle-timing-data.sqlite' 'wrote ./nozzle-timing-data.yaml'
}

@test "options stand anywhere, and paths may have spaces" {
	mkdir 'my logs'
	mv nozzle-rank0.sqlite 'my logs/a [b]*-rank0.sqlite'
	mv nozzle-rank1.sqlite 'my logs/-rank1'
	timing -y 'the record' 'my logs'/* --output='new folder/x' '-sthe summary'
	printf '%s\n' 'new folder'/x/* | is 'new folder/x/the record' 'new folder/x/the summary.sqlite'
	timing -- 'my logs'/*
	cmp 'a [b]*-timing-data.yaml' 'new folder/x/the record'
}

@test "a gathered input of either layout is copied as the summary" {
	logpyle-gather old nozzle*
	make_new_summary new.sqlite
	for summary in old new.sqlite; do
		timing -s copy -y record $summary
		cmp $summary copy.sqlite
		is "$DEVICE" "${FIGURES[@]}" --- <record
	done
	timing -s new new.sqlite
	cmp new.sqlite copy.sqlite
}

@test "logpyle2tsv --timings gives the figures as a row, and needs a run in one file" {
	logpyle-gather summary nozzle*
	quietly logpyle2tsv --timings summary | cut -f 1,3,6 |
		is 'file|time_startup|time_second_10' 'summary|31.0|8.01'
	fails 1 'join them with logpyle-gather' logpyle2tsv --timings nozzle*
	make_logs other
	logpyle-gather both nozzle* other*
	fails 1 'needs one run in a summary, not 2' logpyle2tsv --timings both
}

@test "--timings refuses a second rank that is read before the first" {
	fails 1 'join them with logpyle-gather' \
		logpyle2tsv --timings -j 2 <(sleep 0.3 && cat nozzle-rank0.sqlite) nozzle-rank1.sqlite
}

@test "missing ranks are warned of once" {
	timing nozzle-rank0.sqlite 2>&1 | grep -c 'missing: 1$' | is 1
}

@test "slices count t_step's own rows" {
	make_logs --steps 21 a
	sqlite3 a-rank0.sqlite 'DELETE FROM t_step WHERE step = 4'
	timing a-rank0.sqlite
	# 120 + (0.76 + ... + 0.85) - 0.79, and 0.86 + ... + 0.94
	grep _10 a-timing-data.yaml | is 'time_first_10: 127.26' 'time_second_10: 8.1'
}

@test "a key that cannot be computed is left out, with a warning" {
	make_logs --steps 18 a
	sqlite3 a-rank0.sqlite "UPDATE t_step SET value = NULL WHERE step = 9; DELETE FROM t_init;
		UPDATE memory_usage_python SET value = NULL WHERE step = 17;
		DELETE FROM quantities WHERE name LIKE '%gpu'; DELETE FROM constants WHERE name LIKE 'cl%'"
	timing a-rank0.sqlite 2>said
	is 'time_first_step: 120.0' 'max_python_mem_usage: 2016.0' --- <a-timing-data.yaml
	sed -n 's/.*warning: .*rank0.sqlite: left out \([a-z_0-9]*\):.*/\1/p' said |
		is cl_device time_startup time_first_10 time_second_10 max_gpu_mem_usage
}

@test "no steps, several runs or a bad log is exit 1, and no file is written or removed" {
	make_logs --steps 0 none
	make_logs other
	mkdir out
	echo old | tee out/r out/s.sqlite >out/history
	for folder in out new; do
		options=(-o "$folder" -s s -y r --append "$folder/history")
		fails 1 'no step was timed' timing "${options[@]}" none-rank0.sqlite
		fails 1 'another run' timing "${options[@]}" nozzle* other*
		fails 1 'cannot open' timing "${options[@]}" absent
	done
	fails 1 'cannot write' timing -o out -s s -y r --append absent/history nozzle*
	find out -type f -exec cat {} + | is old old old
	[[ ! -e new ]]
}

@test "it replaces neither a log nor the history" {
	fails 1 'would be replaced' timing -s nozzle-rank0 nozzle*
	fails 1 'would be replaced' timing -y nozzle-rank1.sqlite nozzle*
	fails 1 'not a YAML history' timing --append nozzle-rank1.sqlite nozzle*
	fails 2 'would replace the history' timing --append nozzle-timing-data.yaml nozzle*
	cat nozzle* | cmp - <(cat "$EXAMPLES"/logpyle/nozzle*)
}

# shellcheck disable=SC2016 # the text is meant as it is
@test "--set adds keys, and their text stays text" {
	note=$'a: #b\t\\n\\\\ "$(x)" & \n---\n'
	warns 'left out md5' timing nozzle* --set 'run_date=2024-05-03 06:00' --set np=2 --set md5= \
		--set "note=$note" --set 'a]$(x)=b=no' --set version=1.10 --string version
	python -c 'import sys, yaml
record, _ = yaml.safe_load_all(open("nozzle-timing-data.yaml"))
assert list(record.items())[:5] == [("run_date", "2024-05-03 06:00"), ("np", 2),
    ("note", sys.argv[1]), ("a]$(x)", "b=no"), ("version", "1.10")], record' "$note"
	fails 2 'needs KEY=VALUE' timing nozzle-rank0.sqlite --set run_date
	fails 2 "two columns would be called 'time_startup'" timing nozzle-rank0.sqlite --set time_startup=1
	fails 2 'no argument' timing nozzle-rank0.sqlite -o
	fails 2 'unknown option' timing nozzle-rank0.sqlite --sett a=b
	fails 2 'no log' timing
}

@test "--append closes an open record, and keeps the history's link and mode" {
	printf 'time_startup: 1\n# by hand' >real
	chmod 640 real
	ln -s real history
	timing nozzle-rank?.sqlite --append history
	timing nozzle-rank?.sqlite --append history
	is 'time_startup: 1' '# by hand' --- "$DEVICE" "${FIGURES[@]}" --- "$DEVICE" "${FIGURES[@]}" --- <real
	stat -c %a real | is 640
}

@test "an append that runs out of room leaves the history as it was" {
	yes $'a: 1\n---' | head -n 100000 >history || true
	cp history before
	fails 1 . bash -c 'trap "" XFSZ; ulimit -f 200; get_timing_data_from_log nozzle* --append history'
	cmp before history
	find . -name '.perfpipe*' -o -name '*timing-data*' | diff /dev/null -
}

@test "jobs that append at once lose no record" {
	seq 12 | xargs -P 12 -I {} get_timing_data_from_log nozzle-rank?.sqlite -o {} --set job={} --append history
	yaml2tsv -m 'job|second' <history | sed 1d | sort -n | diff - <(seq 12 | sed 's/$/\t8.01/')
}

@test "real logs give the script's values, but for its faults" {
	needs_corpus
	cp "$CORPUS"/logpyle/*.sqlite .
	timing -y combustle-n2-both-ranks.yaml -s summary combustle*
	for log in "$CORPUS"/logpyle/*.sqlite; do
		case ${log##*/} in
		nosteps* | combozzle*) fails 1 'no step was timed' timing "$log" ;;
		*) timing -y "$(basename "$log" .sqlite).yaml" -s summary "$log" ;;
		esac
	done
	python - "$CORPUS"/logpyle/expected/*.yaml <<-'EOF'
		import math, os, sys, yaml
		mended = {"short-v3-rank0.yaml": {"time_first_10": None, "time_second_10": None},
		          "nan-v3-rank0.yaml": {"max_gpu_mem_usage": 7024.5},
		          "two-v4-gathered.yaml": {"cl_device": "<pyopencl.Device 'Made GPU' on 'Portable Computing Language' at 0x1000>"}}
		for path in (path for path in sys.argv[1:] if "nosteps" not in path):
		    name = os.path.basename(path)
		    (theirs, _), (ours, _) = (yaml.safe_load_all(open(file)) for file in (path, name))
		    theirs = {key: value for key, value in {**theirs, **mended.get(name, {})}.items() if value is not None}
		    assert list(ours) == list(theirs), name
		    assert ours.pop("cl_device", None) == theirs.pop("cl_device", None), name
		    assert all(math.isclose(ours[key], float(theirs[key]), rel_tol=1e-12) for key in theirs), name
	EOF
}
