#!/usr/bin/env bats
load ../helpers

# Nothing here may lean on the checkout's commands, or on the make that runs the tests.
setup() {
	set -o pipefail
	place=$(mktemp -d) # unlike the test's own folder, one that another user can reach
	PATH=$place/tree/bin:${PATH//"$BUILD/bin:"/} BUILT=$BUILD
	unset BUILD CFLAGS
	chmod 755 "$place"
	cd "$place" || return
}

teardown() {
	rm -rf -- "$place"
}

# Unoptimized, since it is the installation that is tried.
build() {
	make -s -j "$(nproc)" STRICT= CFLAGS=-O0 "$@"
}

from_checkout() {
	make -s -C "$ROOT" BUILD="$(realpath --relative-to="$ROOT" "$BUILT")" --old-file=all "$@"
}

unpack_tarball() {
	from_checkout dist
	tar -xzf "$BUILT/perfpipe-$("$BUILT/bin/tsvagg" --version | cut -d ' ' -f 3).tar.gz"
	mv perfpipe-* source
}

# as_user PREFIX SCRIPT: runs it without root, with only that tree on the PATH beside the system's.
as_user() {
	local drop=()
	((EUID != 0)) || drop=(setpriv --reuid=65534 --regid=65534 --clear-groups)
	"${drop[@]}" env -i PATH="$1/bin:/usr/bin:/bin" PREFIX="$1" bash -euo pipefail -c "$2"
}

# works PREFIX: a pipeline, a recipe and a sweep run from there.
# shellcheck disable=SC2016 # for that user's shell to expand
works() {
	mkdir -m 777 work
	cd work || return
	as_user "$1" 'cp -r "$PREFIX"/share/perfpipe/examples/* .'
	as_user "$1" 'gem5stats2tsv -m ipc sweep/runs/*/stats.txt | tsvagg -a mean' | is mean 1.125
	as_user "$1" 'm5stats2streamline gem5/stat_config.ini gem5 out.apc'
	[[ -s out.apc/0000000000 ]]
	as_user "$1" 'make -s -j -C sweep REDUCE="-w metric~ipc -g bench -a max"'
	is 'bench|max' 'fft|1' 'lu|1.5' <sweep/reduced.tsv
	as_user "$1" 'for command in $(perfpipe | cut -d " " -f 1); do
		[[ $(command -v "$command") == "$PREFIX"/* && $(man -w "$command") == "$PREFIX"/* ]]
	done'
	[[ -s $1/share/doc/perfpipe/sweeps.md ]]
	cd ..
}

@test "the tree works after it is moved, and its module file finds it" {
	(umask 077 && from_checkout install PREFIX="$place/first")
	mv first 'moved here'
	works "$place/moved here"
	needs_command modulecmd
	mv 'moved here' again
	eval "$(MODULEPATH=$place/again/share/perfpipe/modulefiles modulecmd bash load perfpipe)"
	command -v tsvagg | is "$place/again/bin/tsvagg"
}

@test "every link and picture of the installed docs leads to a file" {
	from_checkout install PREFIX="$place/tree"
	cd tree/share/doc/perfpipe
	grep -ohP '(]\(|src=")\K[\w./-]+\.\w+(?=[)#"])' ./*.md | sort -u >"$place/targets"
	grep -qx ipc.png "$place/targets"
	xargs ls <"$place/targets"
}

@test "a clone makes a static tarball, whose commands need no library at all" {
	needs_command git
	git -C "$ROOT" rev-parse 2>/dev/null || skip 'not a git checkout'
	git clone -q "file://$ROOT" source
	build -C source static 2>/dev/null
	tar -xzf source/build/perfpipe-*.tar.gz
	rm -rf source
	mv perfpipe-* tree
	mapfile -t binaries < <(grep -IL . tree/bin/*)
	readelf --dynamic "${binaries[@]}" >dynamic
	[[ $(grep -c 'no dynamic section' dynamic) == "${#binaries[@]}" ]]
	works "$place/tree"
	perfpipe --features | tsvagg -w present=no -w library!=isal -a rows | is rows 0
	((EUID == 0)) || skip 'chroot needs root'
	echo '{"a": 1.50}' | zstd | PATH=$PATH:/usr/sbin chroot tree /bin/json2tsv | is a 1.50
}

@test "the package installs with dpkg, names its libraries, and purges cleanly" {
	needs_command dpkg-shlibdeps
	from_checkout deb
	package=$(echo "$BUILT"/perfpipe_*.deb)
	dpkg-deb --field "$package" Depends | grep libcsv | grep -q libpcre2
	apt-get install --simulate --no-install-recommends "$package"

	mkdir -p root/var/lib/dpkg
	private=(dpkg --root="$place/root" --log=/dev/null '--force-not-root,depends' --path-include='*')
	PATH=$PATH:/usr/sbin "${private[@]}" --install "$package"
	works "$place/root/usr"
	PATH=$PATH:/usr/sbin "${private[@]}" --purge perfpipe
	[[ ! -e root/usr ]]
}

@test "clang builds the source tarball with no optional library, and make says what it left out" {
	needs_command clang
	unpack_tarball
	mkdir -p absent/{yajl,isa-l}
	echo '#error not installed' |
		tee absent/{sqlite3,expat,bzlib,csv,yaml,zstd,lzma,yajl/yajl_parse}.h >absent/isa-l/igzip_lib.h
	quietly build -C source install CC=clang CPPFLAGS="-I$place/absent" PREFIX="$place/tree" >said
	rm -r source
	grep -q 'without these libraries: isal zstd lzma bzip2 csv yaml yajl expat sqlite' said
	grep -q 'Left out.* logpyle2tsv.* yaml2tsv' said
	[[ ! -e tree/bin/logpyle2tsv ]]
	run -1 grep -rlE 'lib(sqlite3|bz2|csv|yaml|yajl|zstd|lzma|isal)[-0-9]*\.so' tree/bin
	perfpipe --features | cut -f 2 | uniq | is present no
	works "$place/tree"
	rows a 1 | gzip | tsvagg -a sum:a | tail -n 1 | is 1
	for compressor in zstd xz bzip2; do
		rows a 1 | $compressor | fails 1 "$compressor.*without|without.*$compressor" tsvagg -a rows
	done
	printf 'a,b\r\n"x, ""y""\nz", 2\r\n' | tsvagg -g a -a sum:b | is 'a|b_sum' 'x, "y"\nz|2'
	printf 'a,b\n"x" ,2\n' | fails 1 libcsv tsvagg -a sum:b
	fails 1 yajl omnitrace2tsv "$EXAMPLES/omnitrace/wall_clock.json"
}

@test "libraries from a prefix or a module are linked with their path" {
	mkdir -p prefix/{lib,include}
	from_checkout -n --always-make LIBS_FROM="$place/prefix" BUILD=build/none build/none/bin/tsvagg >by-prefix
	LIBRARY_PATH=$place/prefix/lib from_checkout -n --always-make BUILD=build/none build/none/bin/tsvagg >by-module
	grep -q -- "-isystem $place/prefix/include" by-prefix
	grep -c -- "-rpath,$place/prefix/lib .*bin/tsvagg" by-prefix by-module | is by-prefix:1 by-module:1
}

@test "uninstall removes what install put there, and nothing else" {
	mkdir -p "it's here/usr/bin"
	touch "it's here/usr/bin/other"
	from_checkout install PREFIX=/usr DESTDIR="$place/it's here"
	[[ -x "it's here/usr/bin/tsvagg" ]]
	from_checkout uninstall PREFIX=/usr DESTDIR="$place/it's here"
	find . ! -type d -o -name 'perfpipe*' | is "./it's here/usr/bin/other"
}

@test "bash completes the options of every command" {
	from_checkout install PREFIX="$place/tree"
	for command in $(perfpipe | cut -d ' ' -f 1); do
		# shellcheck source=/dev/null
		source "tree/share/bash-completion/completions/$command"
		complete -p "$command"
	done
	_perfpipe gem5stats2tsv --d
	rows "${COMPREPLY[@]}" | is --definitions --describe --dump --dumps
	_perfpipe perfpipe --s
	rows "${COMPREPLY[@]}" | is --sweep-mk
	_perfpipe tsvagg file
	((${#COMPREPLY[@]} == 0))
}

@test "zsh completes options and files at a real prompt" {
	needs_command zsh
	from_checkout install PREFIX="$place/tree"
	touch stats.txt
	timeout 60 zsh -f >screen <<-'END'
		zmodload zsh/zpty
		zpty shell zsh -f -i
		zpty -w shell "fpath+=($PWD/tree/share/zsh/site-functions); autoload compinit; compinit -uD"
		zpty -w shell $'gem5stats2tsv --path-l\t --allow-t\t sta\t\C-aecho \C-e >typed; exit'
		zpty -r shell
	END
	is 'gem5stats2tsv --path-labels --allow-truncated stats.txt' <typed
}
