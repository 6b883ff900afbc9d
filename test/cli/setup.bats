#!/usr/bin/env bats
load ../helpers

# hide HEADER...: runs setup where those headers do not work and there is no apt.
hide() {
	mkdir -p absent tools
	for header; do echo '#error not installed' >"absent/$header"; done
	ln -sf /usr/bin/{bash,cat,dirname,id} tools
	CC=$(command -vp cc || command -vp clang)
	CC=$CC CPPFLAGS=-Iabsent PATH=$PWD/tools "$ROOT/share/make/setup" demo
}

@test "without apt, setup names just the missing packages for dnf, Spack and conda" {
	fails 1 'dnf install zlib-devel libcsv-devel libyaml-devel' hide zlib.h csv.h yaml.h
	grep -qE 'spack install zlib libyaml( |$)' .stderr
	grep -qE 'conda install -c conda-forge zlib yaml( |$)' .stderr
	grep -qE 'conda has no package for libcsv-dev' .stderr
	grep -qE 'can do without: libcsv-dev libyaml-dev' .stderr
	grep -q LIBS_FROM .stderr
	run -1 grep pcre2 .stderr
}

@test "a missing optional library does not stop setup" {
	warns 'bzip2-devel' hide bzlib.h
}

@test "every line of the package list has all its cells" {
	awk -F '\t' 'NF != 6 || $2 !~ /^(needs|(header|command|python|file) .+)$/' \
		"$ROOT/share/make/packages.tsv" | diff /dev/null -
}

@test "the packages have the commands' version" {
	version=$(perfpipe --version | cut -d ' ' -f 3)
	grep -qx "  version: $version" "$ROOT/share/packaging/conda/meta.yaml"
	grep -qx "    version(\"$version\")" "$ROOT/share/packaging/spack/package.py"
}
