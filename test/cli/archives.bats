#!/usr/bin/env bats
# Compressed files, tar archives and folders as inputs.
load ../helpers
load ../study

LONG=$(printf 'long-%.0s' {1..18})

tree() {
	add_run a 1 && add_run a-b/m5out 2 && add_run "$LONG/$LONG/größe 1" 3 && add_run z 4
	gzip runs/z/stats.txt
	echo noise >runs/a/simout
	printf '\0\5' >runs/a/._stats.txt
}

ipc() {
	gem5stats2tsv -m ipc --members 'stats.txt*' "$@"
}

# every_way ARCHIVE COMMAND...: runs it on the file, compressed, and from a pipe, each to out.WAY.
every_way() {
	gzip -1 <"$1" >"$1.gz"
	"${@:2}" "$1" >out.file
	"${@:2}" "$1.gz" >out.compressed
	"${@:2}" - < <(cat "$1") >out.piped
	cmp out.file out.compressed && cmp out.file out.piped && cat out.file
}

@test "each compression is known by its bytes, in several streams, and never passes when cut" {
	rows value 1 2 >first && rows 3 >second
	for pair in zlib:gzip 'bzip2:bzip2 -1' lzma:xz zstd:zstd; do
		read -ra packer <<<"${pair#*:}"
		if ! command -v "${packer[0]}" || ! grep -qi "HAVE_${pair%:*}" "$BUILD/flags"; then continue; fi
		{ "${packer[@]}" <first && "${packer[@]}" </dev/null && "${packer[@]}" <second; } >packed
		quietly tsvagg -a sum packed | is sum 6
		{ head -c 1 packed && sleep 0.05 && tail -c +2 packed; } | tsvagg -a sum | is sum 6
		head -c -3 packed >short
		fails 1 "${packer[0]} data is cut short" tsvagg -a sum short
		echo 'some junk at the end' >>packed
		fails 1 "${packer[0]} data is damaged" tsvagg -a sum packed
	done
}

@test "zeros may end a gzip file, but between its streams they are a hole" {
	rows value 1 | gzip >packed && head -c 24 /dev/zero >>packed
	quietly tsvagg -a sum packed | is sum 1
	rows 3 | gzip >>packed
	fails 1 'gzip data is damaged' tsvagg -a sum packed
}

@test "a folder is walked in the order of its paths' bytes" {
	tree
	quietly gem5stats2tsv -m ipc runs | cut -f 1,5 | is 'file|value' 'runs/a-b/m5out/stats.txt|2' \
		'runs/a/stats.txt|1' "runs/$LONG/$LONG/größe 1/stats.txt|3" 'runs/z/stats.txt.gz|4'
	gem5stats2tsv -m ipc --members 'm5out/*.txt' runs/ | cut -f 1 | is file runs/a-b/m5out/stats.txt
	fails 1 "runs: no file in this folder matches 'x'" gem5stats2tsv --members x runs
	fails 1 'runs: .*folder.*--members' perfstat2tsv runs
	warns "members 'stat.txt' matches no file" gem5stats2tsv -m ipc --members stat.txt --members '*.gz' runs |
		cut -f 1 | is file runs/z/stats.txt.gz
}

@test "a walk follows a link out of its folder, once, and fails on a link to nothing" {
	add_run a 1 && add_run b 2
	mv runs/b scratch && ln -s ../scratch runs/b && ln -s a runs/0-latest && ln -s .. runs/a/loop
	quietly ipc runs | cut -f 1,5 | is 'file|value' 'runs/a/stats.txt|1' 'runs/b/stats.txt|2'
	ln -s purged runs/c
	fails 1 'runs/c: this is a link to nothing' ipc runs
}

@test "an archive of each format gives the rows of the unpacked tree" {
	tree
	ipc runs | sort >expected
	for format in gnu oldgnu pax; do
		tar --format="$format" -cf runs.tar runs
		every_way runs.tar quietly gem5stats2tsv -m ipc | sort | diff expected -
	done
	add_run "$LONG/deep" 5
	tar --format=ustar -cf runs.tar "runs/$LONG/deep" && tar --format=v7 -cf old.tar runs/a
	ipc -p '(?<run>[^/]+)/stats' runs.tar old.tar | cut -f 1,5 | is 'run|value' 'deep|5' 'a|1'
	ipc runs.tar | cut -f 1 | is file "runs/$LONG/deep/stats.txt"
}

@test "links in an archive lead where they would on disk, forward or back" {
	add_run b 2 && add_run y 7
	mkdir runs/{a,c,d} && mv runs/b/stats.txt runs/b/final.out && ln -s y runs/last
	ln -s ../last/stats.txt runs/a/stats.txt
	ln runs/b/final.out runs/c/stats.txt
	ln -s ../b/./final.out runs/d/stats.txt
	tar --sort=name -cf runs.tar runs
	every_way runs.tar warns 'runs/y/stats.txt: the same file as .*runs/a/stats.txt' ipc | cut -f 1,5 |
		is 'file|value' 'runs/a/stats.txt|7' 'runs/c/stats.txt|2'
	every_way runs.tar quietly ipc -p 'runs/(?<run>.)/' | cut -f 1,5 | is 'run|value' 'a|7' 'c|2' 'd|2' 'y|7'
	tar -cf part.tar runs/d
	fails 1 'part.tar: runs/d/stats.txt: it links to .*not in the archive' ipc part.tar
}

@test "a link's target may be longer than a header holds" {
	add_run "$LONG/$LONG" 1 && mkdir runs/a
	ln -s "../$LONG/$LONG/stats.txt" runs/a
	for format in gnu pax; do
		tar --format="$format" -cf runs.tar runs
		quietly gem5stats2tsv -m ipc --members 'a/*' runs.tar | cut -f 1,5 | is 'file|value' 'runs/a/stats.txt|1'
	done
}

@test "a link back to a large file needs the archive by name" {
	add_run a 1 && mkdir runs/b
	printf '%16999s\n' ''{,,,,,,,,,}{,,,,,,,,,}{,,,,,,,,,} >>runs/a/stats.txt
	ln runs/a/stats.txt runs/b
	tar --sort=name -cf - runs | gzip -1 >runs.tgz
	ipc -p 'runs/(?<run>.)/' runs.tgz | cut -f 5 | is value 1 1
	fails 1 'gone by in the pipe' ipc - < <(cat runs.tgz)
}

@test "the file beside an input is found in an archive, whichever comes first" {
	for run in 1 2 3; do
		add_run "$run" "$run"
		printf '[system.l2]\nsize=%s\n' "$run" >"runs/$run/config.ini"
	done
	printf '%16999s\n' ''{,,,,,,,,,}{,,,,,,,,,}{,,,,,,,,,} >>runs/1/stats.txt
	gzip runs/3/config.ini
	tar -cf runs.tar runs/{3/config.ini.gz,1/stats.txt,2/stats.txt,3/stats.txt,2/config.ini,1/config.ini}
	every_way runs.tar quietly ipc --param l2=system.l2.size | cut -f 2,6 | is 'l2|value' '1|1' '2|2' '3|3'
	ipc --param l2=system.l2.size runs | cmp - out.file
}

@test "an archive that is cut anywhere is an error" {
	add_run a 1 && add_run b 2
	tar -cf runs.tar runs/a/stats.txt runs/b/stats.txt
	for size in 512 600 1000 1024 1300 1536 1600 2048 2100; do
		head -c "$size" runs.tar >short
		fails 1 'tar archive is cut short' ipc short
		fails 1 'tar archive is cut short' ipc < <(cat short)
	done
	head -c 1600 runs.tar | warns 'cut short' ipc --allow-truncated | cut -f 5 | is value 1
	gzip <runs.tar | head -c -4 | fails 1 'gzip data is cut short' ipc
}

@test "damage in an archive hides no file" {
	add_run a 1 && add_run b 2 && add_run c 3
	tar -cf runs.tar runs/{a,b,c}/stats.txt
	cp runs.tar holed && dd if=/dev/zero of=holed bs=512 seek=2 count=2 conv=notrunc status=none
	fails 1 '1024 zeros from offset 1024, where a file may be lost' ipc holed
	sed -i 's|runs/b/|runs/B/|' runs.tar
	fails 1 'tar archive is damaged' ipc runs.tar
	truncate -s 1M runs/a/stats.txt
	for format in gnu pax; do
		tar --format="$format" --sparse -cf sparse.tar runs/a runs/b
		fails 1 'runs/a/stats.txt:.*(sparse|NUL)' ipc -k sparse.tar
		cut -f 1 .stdout | tail -n 1 | is runs/b/stats.txt
	done
}

@test "a path that an archive holds twice counts once, or is an error" {
	add_run a 1
	tar -cf runs.tar runs runs/a
	every_way runs.tar quietly ipc | cut -f 5 | is value 1
	add_run a 2
	tar -rf runs.tar runs/a
	ipc runs.tar | cut -f 5 | is value 2
	gzip <runs.tar | fails 1 'comes again' ipc
}

@test "an archive is never read as text" {
	mkdir logs && cp "$EXAMPLES/perf/stat.txt" logs/perf.txt
	tar -cf logs.tar logs
	fails 1 'this is a tar archive; pick its files with --members' perfstat2tsv logs.tar
	fails 1 "no file in this tar archive matches 'stats.txt'" gem5stats2tsv logs.tar
	gzip <logs.tar | fails 1 'this is a tar archive' tsvagg -a rows
	perfstat2tsv --members '*.txt' logs.tar | cmp - <(perfstat2tsv logs/perf.txt)
}

@test "a link that leads out of an archive is an error, and one to a folder in it is not" {
	add_run a 1 && mkdir runs/empty && ln -s a runs/latest && ln -s latest runs/newest && ln -s empty runs/next
	tar -cf runs.tar runs
	every_way runs.tar quietly ipc | cut -f 5 | is value 1
	ln -s /scratch/b runs/b && tar -czf runs.tar runs
	fails 1 'runs/b links to /scratch/b, which is not in the archive' ipc runs.tar
}

@test "a last member that has become zeros is an error, and a large record is not" {
	add_run a 1 && add_run b 2 && printf '%20000s' '' >runs/b/stats.txt
	tar -cf runs.tar runs/a/stats.txt runs/b/stats.txt
	dd if=/dev/zero of=runs.tar bs=512 seek=2 count=41 conv=notrunc status=none
	fails 1 'where a file may be lost' ipc runs.tar
	for blocks in 1 128 2048; do
		tar -b $blocks -cf runs.tar runs/a
		quietly ipc runs.tar | cut -f 5 | is value 1
	done
}

@test "a run that is packed in a way that is not read is named" {
	add_run a 1 && mkdir runs/b && printf '\4\42\115\30 and so on' >runs/b/stats.txt.lz4
	fails 1 'runs/b/stats.txt.lz4: .*lz4 -dc' ipc runs
	rm -r runs/b && tar -czf b.tgz runs && mv b.tgz runs && tar -cf all.tar runs
	warns 'runs/b.tgz is an archive, and is not read' ipc runs | cut -f 5 | is value 1
	warns 'runs/b.tgz is an archive in an archive' ipc all.tar | cut -f 5 | is value 1
}

@test "--members picks compressed copies too" {
	add_run a 1 && add_run b 2 && gzip runs/b/stats.txt
	quietly ipc --members '*.txt' runs | cut -f 5 | is value 1 2
}

@test "bzip2 may end in zeros, and zstd may start with any skippable frame" {
	needs_library bzip2 && needs_library zstd
	{ rows value 1 | bzip2 && head -c 99 /dev/zero; } | quietly tsvagg -a sum | is sum 1
	for first in P W _; do
		{ printf '%s*M\30\2\0\0\0ab' $first && rows value 1 | zstd; } | quietly tsvagg -a sum | is sum 1
	done
}
