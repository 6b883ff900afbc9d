#!/usr/bin/env bats
load ../helpers
load ../profile

setup() {
	start_test
	needs_library expat
}

# A tree whose inclusive rows are in neither document nor breadth-first order, and a second root.
cube() {
	made 'costs = split({"m": [1, 2, 0], "m;a": [4, 8, 16], "m;a;x": [32, 0, 0], "m;a;x;y": [64, 0, 128],
               "m;b": [256, 0, 0], "m;b;z<&>": [0, 512, 0], "t": [0, 0, 1024], "t;u": [2048, 0, 0]})
threads = [(0, 0), (0, 1), (10, 0)]
usual = [("time", "INCLUSIVE", "DOUBLE", "sec", costs), ("visits", "EXCLUSIVE", "UINT64", "occ", costs)]
def edited(name, edit, packed=False):
    members = cubex_members(usual, threads, packed=packed)
    members[name] = edit(members[name])
    return tar({name: content for name, content in members.items() if content})'
}

COSTS=('m|3' 'm;a|28' 'm;a;x|32' 'm;a;x;y|192' 'm;b|256' 'm;b;z<&>|512' 't|1024' 't;u|2048')

@test "inclusive and exclusive metrics give the same exclusive values, in every form of the file" {
	cube <<<'tar(cubex_members(usual, threads))' >plain
	cube <<<'tar(cubex_members(usual, threads, ">"))' >big-endian
	cube <<<'tar(cubex_members(usual, threads, ">", packed=True))' >packed
	cube <<<'tar(cubex_members(usual, threads), checksum_error=-32)' >wrong-checksums
	gzip -k wrong-checksums
	quietly cube2tsv <plain >expected
	for metric in time visits; do
		grep -F "	$metric	" expected | cut -f 4,6 | is "${COSTS[@]}"
	done
	sed -n 2,3p expected | cut -f 5,7 | is 'time|s' 'visits|occ'
	for file in big-endian packed wrong-checksums wrong-checksums.gz; do
		quietly cube2tsv <"$file" | cmp - expected
		# shellcheck disable=SC2002 # a pipe cannot be read twice
		cat "$file" | cube2tsv | cmp - expected
	done
}

@test "--per-rank puts each value at the location of its Id, with zeros" {
	cube <<<'tar(cubex_members(usual, threads))' | cube2tsv --per-rank -m time >table
	[[ $(wc -l <table) == $((1 + 3 * 8)) ]]
	grep -E 'm;a	|;y	' table | cut -f 2-4,6 |
		is '0|0|m;a|4' '0|0|m;a;x;y|64' '0|1|m;a|8' '0|1|m;a;x;y|0' '10|0|m;a|16' '10|0|m;a;x;y|128'
}

@test "regions of one name are added, and rows that are not stored are 0" {
	cube <<<'tar(cubex_members([("sent", "EXCLUSIVE", "UINT64", "bytes", split({"m;f@@1": [3], "m;f@@2": [4]}))], [(0, 0)]))' |
		cube2tsv | values | is 'm|sent|0|B' 'm;f|sent|7|B'
}

@test "counts stay exact and may be negative, and a difference of doubles has no stray digits" {
	cube <<<'tar(cubex_members([
    ("big", "EXCLUSIVE", "UINT64", "", split({"m": [2**62 + 1] * 5})),
    ("backwards", "EXCLUSIVE", "UINT64", "", split({"m": [2**64 - 6, 2, 0, 0, 0]})),
    ("narrow", "INCLUSIVE", "INT16", "", split({"m": [-7, 0, 0, 0, 0], "m;a": [5, 0, 0, 0, 0]})),
    ("byte", "EXCLUSIVE", "UINT8", "", split({"m": [200, 200, 0, 0, 0]})),
    ("time", "INCLUSIVE", "DOUBLE", "sec", split({"m;a": [0.1, 0, 0, 0, 0], "m;b": [0.2, 0, 0, 0, 0]})),
    ("other", "INCLUSIVE", "FLOAT", "sec", split({"m": [0.001, 0, 0, 0, 0], "m;a": [1000.1, 0, 0, 0, 0]}))],
    [(rank, 0) for rank in range(5)]))' | cube2tsv | values | grep '^m	' | cut -f 2,3 |
		is 'big|23058430092136939525' 'backwards|-4' 'narrow|-7' 'byte|400' 'time|0' 'other|0.001'
}

@test "extremes, formulas and unmeasured metrics are left out, and compound types are named" {
	cube <<<'tar(cubex_members(usual + [("min_time", "EXCLUSIVE", "FLOAT", "sec", costs),
    ("least", "EXCLUSIVE", "MINDOUBLE", "sec", costs), ("rate", "POSTDERIVED", "DOUBLE", "", costs),
    ("unmeasured", "EXCLUSIVE", "UINT64", "", None), ("spread", "EXCLUSIVE", "TAU_ATOMIC", "", costs)], threads))' >file
	warns "not plain numbers: 'spread'$" cube2tsv <file | totals | is 'time|4095|s' 'visits|4095|occ'
	quietly cube2tsv -m time <file | totals | is 'time|4095|s'
}

@test "a dense index has every row" {
	cube <<<'edited("0.index", lambda old: old[:17] + b"\0")' | cube2tsv -m time | values | cut -f 1,3 | is "${COSTS[@]}"
}

@test "profiles are found in folders and in archives of them" {
	mkdir -p runs/np{1,2}
	cube <<<'tar(cubex_members(usual, threads))' >runs/np1/profile.cubex
	cube <<<'tar(cubex_members(usual, threads), -32)' >runs/np2/profile.cubex
	tar -czf runs.tgz runs/np1 runs/np2
	for input in runs runs.tgz; do
		cube2tsv -m time -p 'np(?<ranks>\d)' "$input" | tsvagg -g ranks,run -a sum | is 'ranks|run|sum' '1|1|4095' '2|2|4095'
	done
}

@test "a damaged file is an error that names its part" {
	while IFS='|' read -r edit message; do
		cube <<<"edited($edit)" >file
		fails 1 "^cube2tsv: file: .*$message" cube2tsv file
		[[ ! -s .stdout ]]
	done <<-'END'
		"0.data", lambda old: old[:-1]|0.data: it does not hold the 8 rows of 24 bytes
		"0.data", lambda old: old + b"x"|0.data: it does not hold
		"0.data", lambda old: old[:-3] + b"xyz", True|0.data: the compressed row 7 is damaged
		"0.index", lambda old: old[:-4] + old[-8:-4]|0.index: row 6 comes twice
		"0.index", lambda old: old[:-4] + b"\10\0\0\0"|row 8 .* past the 8 call paths
		"0.index", lambda old: old[:-4]|its size does not fit
		"1.index", lambda old: None|1.index, of the metric 'visits', is missing
		"anchor.xml", lambda old: None|has no anchor.xml
		"anchor.xml", lambda old: old[:-9]|anchor.xml:[0-9]+: the XML is faulty
		"anchor.xml", lambda old: old.replace(b'calleeId="2"', b'calleeId="99"')|region '99'
		"anchor.xml", lambda old: old.replace(b'location Id="2"', b'location Id="1"')|Id 1 comes twice
		"anchor.xml", lambda old: old.replace(b"<cube ", b'<!DOCTYPE c [<!ENTITY a "b">]><cube ')|DOCTYPE
	END
}

@test "a cut file gives no row, and another kind of file says what to do" {
	head -c 5000 "$EXAMPLES/profile/heat.cubex" >short
	fails 1 'cut short' cube2tsv short
	warns 'cut short' cube2tsv --allow-truncated short | is 'file|run|rank|thread|path|metric|value|unit'
	printf '<?xml version="1.0"?>\n<cube version="3.0">\n' | fails 1 cube3to4 cube2tsv
}

@test "--per-rank refuses more values than its limit, at once" {
	cube <<<'tar({"anchor.xml": anchor([(str(i),) for i in range(7100)], [], [(i, 0) for i in range(7100)])})' |
		fails 1 'limit of 50000000' cube2tsv --per-rank
}

@test "the corpus has its known totals" {
	needs_corpus
	cd "$CORPUS/cubex"
	for known in blast-p64=2869.106132 bt-mz-bad-checksum=400.532390 call-tree=74.050535 time-p4=3.384151; do
		quietly cube2tsv -m '^time$' "${known%=*}.cubex" | totals | is "time|${known#*=}|s"
	done
	cube2tsv -m '^time$' <blast-p64.cubex | tsvtree | awk -F '\t' 'NR == 2 { printf "%s\t%.6f\t%.6f\n", $3, $4, $5 }' |
		is 'ComputeCornerForces|1120.660281|1125.934173'
	quietly cube2tsv mm/*.cubex | tsvagg -g metric -a rows >/dev/null
}

@test "every exclusive value of the corpus is that of Cube's own dump" {
	needs_corpus
	for name in blast-p64 call-tree time-p4; do
		cube2tsv --per-rank <"$CORPUS/cubex/$name.cubex" | python "$ROOT/test/cli/cube2tsv_corpus.py" "$CORPUS/cubex/$name"
	done
}
