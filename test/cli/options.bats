#!/usr/bin/env bats
# The option parser that every filter shares. show_options prints the colour, the level and the
# size, then the flags, the keys and the number of operands.
load ../helpers

@test "options may stand anywhere, and a list keeps every value" {
	quietly show_options a -kx --key=y b --size 9 --level -- --keep | is '- 1 9 x,y,3'
	quietly show_options --level=2 --keep -c '' | is ' 2 0 keep 0'
}

@test "-h is --help, which leaves out an option with no help" {
	show_options -h >help
	show_options --help | cmp - help
	grep -qx '  -c, --colour NAME  *a single value' help
	grep -qF -- '--level[=N]' help
	run -1 grep hidden help
	quietly show_options --hidden | is '- - 0 hidden 0'
}

@test "two different values for one option draw a warning" {
	warns "^show_options: warning: --colour takes one value, so 'blue' replaces 'red'$" \
		show_options --colour red -c blue | is 'blue - 0 0'
	warns "'2' replaces '1'" show_options --size 1 --size 2 | is '- - 2 0'
	quietly show_options -c red --colour red --size 1 --level=3 --keep --keep | is 'red 3 1 keep 0'
}

@test "a name may be shortened while only one option fits it" {
	quietly show_options --co red --lev=2 | is 'red 2 0 0'
	quietly show_options --siz --size 3 | is '- - 3 siz 0'
	fails 2 "'--si' is ambiguous: it may mean --size or --siz" show_options --si 3
}

@test "a usage error names the option that was meant" {
	fails 2 "no argument for '--colour'" show_options --co
	fails 2 "no argument for '--key'" show_options -k
	fails 2 "'--keep' takes no argument" show_options --kee=x
	fails 2 "'--ke=x' is ambiguous: it may mean --key or --keep" show_options --ke=x
	fails 2 "unknown option '--nothing'" show_options --nothing
	fails 2 "unknown option '-x'" show_options --keep -xy
	for size in 0 10 1.5 ''; do
		fails 2 "--size needs a whole number from 1 to 9, not '$size'" show_options --size "$size"
	done
}
