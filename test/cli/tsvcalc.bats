#!/usr/bin/env bats
load ../helpers

# gives EXPR RESULT, on one row with a few kinds of cell.
gives() {
	rows 'two|none|name|na|padded' '2||mcf|NA|1.50' |
		quietly tsvcalc "x=$1" --keep two,x | is 'two|x' "2|$2"
}

@test "adds columns, and a formula can use the one before" {
	rows 'a|b' '1.50|4' | tsvcalc 'sum=a+b' 'twice = 2 * sum' | is 'a|b|sum|twice' '1.50|4|5.5|11'
}

@test "takes odd names in braces, on either side" {
	rows 'l2.misses::total|a, b (s)|x{0}|größe' '1|4|3|2' |
		tsvcalc '{a/b=c}={l2.misses::total}/{a, b (s)}' 'y=l2.misses::total+{x{0}}*größe' \
			--keep '{a/b=c},y' | is 'a/b=c|y' '0.25|7'
}

@test "finds a column in another letter case, but an exact name first" {
	rows 'IPC' '2' | tsvcalc 'ipc=Ipc*2' 'x=IPC+ipc' | is 'IPC|ipc|x' '2|4|6'
}

@test "sums and differences are exact" {
	gives '0.1+0.2' 0.3
	gives '9007199254740993+0.5' 9007199254740993.5
	gives '1e16+1-1e16' 1
	gives '18446744073709551615*3' 55340232221128654845
	gives '9007199254740993>9007199254740992' 1
	gives '010+1' 11
}

@test "divides once, at the end" {
	gives '1/3*3' 1
	gives '100*(2/3)' 66.666666666666667
	gives '1/3+1/6==1/2' 1
	gives 'floor(1-1/3e20)' 0
	gives '(1e600/1e600)*(1e600/1e600)' 1
}

@test "operators bind as in mathematics" {
	gives '1+2*3-4/2' 5
	gives '-2^2' -4
	gives '2^3**2' 512
	gives '2^-2' 0.25
	gives '8/4/2-1-1' -1
	gives '-7%3' 2
	gives '1||0&&0' 1
	gives '!0+1' 2
}

@test "a missing operand, a division by zero or a result with no value gives an empty cell" {
	for formula in none+1 na*0 two/0 0/0 two%0 'none<1' 'min(none,1)' 'if(none,1,2)' 'if(0,1)' \
		'sqrt(-1)' 'log(0)' '0^-1' 'none^0' 'inf-inf' 'round(1,0.5)'; do
		gives "$formula" ''
	done
	gives 'coalesce(none,na,two)' 2
	gives 'missing(none)+missing(name)' 1
}

@test "a nan is missing, and is counted once" {
	rows 'k|a' 'r|nan' >in
	warns 'left out 1 nan value' tsvcalc 'x=a+a' 'y=a*2' in | is 'k|a|x|y' 'r|nan||'
	quietly tsvcalc x=a in | is 'k|a|x' 'r|nan|nan'
}

@test "inf is a number" {
	gives 'inf/-2' -inf
	gives '1/inf' 0
	gives 'min(inf,1/3)' 0.33333333333333333
}

@test "rounds halves away from zero" {
	gives 'round(2.5)' 3
	gives 'round(-2.675,2)' -2.68
	gives 'round(1250,-2)' 1300
	gives 'round(-0.001,2)' 0
}

@test "what goes through floating point shows only digits that are right" {
	gives 'sqrt(2)' 1.4142135623731
	gives 'sqrt(2)*sqrt(2)' 2
	gives 'floor(log10(1000))' 3
	gives 'ceil(log2(2^29))' 29
	gives '2^64' 18446744073709551616
	gives '2^200' 1.60693804425899e+60
}

@test "says when it had to round" {
	rows a 1 >in
	warns 'rounded 1 result' tsvcalc 'x=1e40+a' in | is 'a|x' '1|1e+40'
	warns 'rounded 2 results' tsvcalc 'x=1e999*10' 'y=exp(1e6)' in | is 'a|x|y' '1|inf|inf'
}

@test "compares and chooses text" {
	gives 'name=="mcf"' 1
	gives "if(name!='mcf', name*2, 'a	b')" 'a\tb'
	gives 'name=="gcc" && name>1' 0
	gives 'name==two' 0
	gives 'none==""' 1
	gives '"2026-02-01"<"2026-10-01"' 1
	gives 'padded==1.5' 1
	gives 'padded' 1.50
}

@test "text where a number is needed is an error, after the rows before it" {
	rows 'a|b' '1|2' '1|1,5' >in
	fails 1 "in:3: '1,5' in column 'b' is not a number.*--decimal-comma" tsvcalc 'c=b' 'x=a+c' in
	is 'a|b|c|x' '1|2|2|3' <.stdout
	fails 1 'is not a number' tsvcalc 'x=a<b' in
	fails 1 "'2' is in quotes" tsvcalc 'x=a+"2"' in
	tsvcalc --decimal-comma 'x=a+b' --keep x in | is x 3 2.5
}

@test "--keep chooses and orders, with or without a formula" {
	rows 'a|b|c' '1|2|3' >one
	rows 'c|a' '6|4' >two
	tsvcalc --keep c,a one two | is 'c|a' '3|1' '6|4'
	tsvcalc 'x=a+1' --keep x --keep c one two | is 'x|c' '2|3' '5|6'
	fails 1 "column 'a' twice" tsvcalc --keep a,A one
}

@test "a name that is taken needs --replace" {
	rows 'a|b' '1|2' >in
	fails 1 "column 'a' already.*--replace" tsvcalc 'a=a*10' in
	fails 1 "column 'x' already" tsvcalc x=1 x=2 in
	tsvcalc --replace 'a=a*10' 'c=a+b' in | is 'a|b|c' '10|2|12'
}

@test "an unknown column lists the header, even with no rows" {
	rows 'a|b' >in
	fails 1 "no column 'c'; the header has: a, b" tsvcalc x=c in
	tsvcalc x=a in | is 'a|b|x'
}

@test "a faulty formula says where and why" {
	fails 2 'at the end: expected a number' tsvcalc 'x=1+'
	fails 2 "at 'b': expected an operator" tsvcalc 'x=a b'
	fails 2 'expected an operator or \)' tsvcalc 'x=(1'
	fails 2 'closing brace' tsvcalc 'x={a+1'
	fails 2 'quote is not closed' tsvcalc 'x="a'
	fails 2 'no such function.* sqrt' tsvcalc 'x=sin(1)'
	fails 2 'too many arguments' tsvcalc 'x=abs(1,2)'
	fails 2 'too few arguments' tsvcalc 'x=if(1)'
	fails 2 'do not chain' tsvcalc 'x=1<a<3'
	fails 2 'write == to compare' tsvcalc 'x=a=1'
	fails 2 "at '2nd': not a number" tsvcalc 'x=2nd'
	fails 2 'expected NAME=EXPR' tsvcalc 'a==1'
	fails 2 'give a NAME=EXPR' tsvcalc 'a+b'
	fails 2 'nested too deeply' tsvcalc "x=$(printf '(%.0s' {1..20000})1"
}

@test "a path with an equals sign is a file" {
	rows a 1 >l2=1MB.tsv
	tsvcalc x=a+1 ./l2=1MB.tsv | is 'a|x' '1|2'
}

@test "takes 100,000 columns, and a formula of 10,000 terms" {
	{ seq -s $'\t' -f 'm%g' 100000 && seq -s $'\t' 100000; } >in
	tsvcalc "x=$(seq -s + -f 'm%g' 10000)" in | cut -f 100000- | is 'm100000|x' '100000|50005000'
}

@test "a remainder is exact however large the quotient" {
	gives '1e40%7' 4
	gives '-1e40%7' 3
	gives '1e999%7' 6
	gives '1e40%-7' -3
	gives '1e-999%1e999==1e-999' 1
	gives '(1e40/3)%1' 0.33333333333333333
	gives '7%inf' 7
	gives 'inf%7' ''
}

@test "lost digits draw a warning through whatever follows" {
	rows a 1 >in
	for formula in '1e40+a>1e40' '1/(1e999*10)' '1e999*10*2' 'sqrt(1e40+a-1e40)' 'if(1e-999*1e-9,1,2)' \
		'concat(1e40+a)' 'coalesce(1/(1e-999*1e-9),a)' '!(1e40+a-1e40)'; do
		fails 0 'rounded 1 result' tsvcalc "x=$formula" in
	done
	warns 'rounded 2 results' tsvcalc 'x=(1e40+a)%7' 'y=2^200%7' in | is 'a|x|y' '1||'
	gives 'if(1, 2, 1e40+1)' 2
}

@test "a negative base takes its sign from the exponent's last digit" {
	gives '(-1)^(1e30+1)' -1
	gives '(-1)^1e30' 1
	gives '(-8)^(1e30+0.5)' ''
}

@test "an exponent past the limit is named as such" {
	rows a 1e1000 | fails 1 "'1e1000'.*exponent" tsvcalc x=a+1
	fails 2 "'1e1000'.*limit of exponents" tsvcalc x=1e1000
}

@test "concat joins cells as they are written, and results as they would be" {
	gives 'concat(name, "-", padded, none, " ", 1/4)' 'mcf-1.50 0.25'
	gives 'concat(concat(name, " "), two)' 'mcf 2'
	gives 'concat(two, "0")+1' 21
	gives 'concat("a\", "t")' 'a\\t'
	gives 'concat(name, "")=="mcf"' 1
	rows 'a|b' ' x |y\tz' | tsvcalc 'c=concat(a, b)' 'd=concat(c, c)' --keep d | is d 'xy\tzxy\tz'
}

# shellcheck disable=SC2016 # groups of a pattern
@test "sub replaces the first match, and gsub every one" {
	gives 'sub("a.b.c", "\.", "_")' a_b.c
	gives 'gsub("a.b.c", "\.", "_")' a_b_c
	gives 'sub(name, "(m)(?<rest>.*)", "${rest}$1\1$$")' 'cfmm$'
	gives 'sub(name, "x", "y")' mcf
	gives 'sub("cpu12", "\D+", "")*2' 24
	rows 'a|b' 'x\ty|$1' | tsvcalc 'c=sub(a, "\t", b)' --keep c | is c 'x$1y'
}

@test "match gives its group, and as a condition says whether it matched" {
	gives 'match("run_16n", "(\d+)n")/2' 8
	gives 'match(name, "c.")' cf
	gives 'match(name, "(x)|(f)")' f
	gives 'match(name, "x")' ''
	gives 'if(match("r0", "\d"), "yes", "no")' yes
	gives 'if(match(name, "x"), "yes", "no")' no
	gives '!match(name, "x") && match(name, "^")' 1
	gives 'coalesce(match(name, "x"), "none")' none
}

@test "a pattern is second, in quotes, and sound" {
	fails 2 'the text first' tsvcalc 'x=match("\d", a)'
	fails 2 'the text first' tsvcalc 'x=sub("\d", "", a)'
	fails 2 "match.*'\('" tsvcalc 'x=match(a, "(")'
}

@test "fixed keeps its zeros, and rounds the exact value" {
	gives 'fixed(two, 2)' 2.00
	gives 'fixed(-2.675, 2)' -2.68
	gives 'fixed(-0.001, 2)' 0.00
	gives 'fixed(2/3, 20)' 0.66666666666666666667
	gives 'fixed(99.5, 0)' 100
	gives 'fixed(none, 1)' ''
	rows a 1 | fails 1 "'-1' is not a count of places" tsvcalc 'x=fixed(a, -1)'
}

@test "bytes and seconds read sizes and durations, and refuse other text" {
	gives 'bytes("32kB")' 32768
	gives 'bytes("32kB", 1000)' 32000
	gives 'bytes(concat(two, "MiB"), 1000)' 2097152
	gives 'bytes(none)' ''
	gives 'seconds("1-02:03:04")' 93784
	gives 'seconds("1m2.5s")+seconds(two)' 64.5
	gives 'if(name=="mcf", 1, seconds(name))' 1
	rows a UNLIMITED >in
	fails 1 "in:2: 'UNLIMITED' in column 'a' is not a duration" tsvcalc 'x=seconds(a)+1' in
	fails 1 "'UNLIMITED' in column 'a' is not a size" tsvcalc 'x=concat(bytes(a))' in
	fails 1 "'10' is neither 1000 nor 1024" tsvcalc 'x=bytes("1k", 10)' in
	fails 1 "'UNLIMITEDx' is not a number" tsvcalc 'x=concat(a, "x")+1' in
}

@test "one row's rounding is not counted against the next" {
	rows a 1e40 1 | warns 'rounded 1 result ' tsvcalc 'x=(a+1)%7' | is 'a|x' '1e40|' '1|2'
}

@test "a later formula sees the text of a match, and not whether there was one" {
	rows a r0 | tsvcalc 'm=match(a, "\d")' 'now=if(match(a, "\d"), 1, 2)' 'later=if(m, 1, 2)' |
		is 'a|m|now|later' 'r0|0|1|2'
}

@test "-w, --if and --drop need no formula" {
	rows 'k|a|b' 'x|1|2' 'y|5|3' 'z||1' >in
	quietly tsvcalc -w 'a>2' in | is 'k|a|b' 'y|5|3'
	quietly tsvcalc --if 'a < b || k == "y"' --drop b,a in | is k x y
	tsvcalc --if 'a > 0' --if 'match(k, "[xz]")' --keep k in | is k x
	fails 1 "no column 'c'" tsvcalc --drop c in
	fails 1 'leaves no column' tsvcalc --drop k,a,b in
	fails 1 "'x' in column 'k' is not a number" tsvcalc --if k in
	fails 2 'write == to compare' tsvcalc --if 'a=1' in
}

@test "--if sees new columns, and keeps rows from the formulas that it does not need" {
	rows 'k|a' 'x|FAILED' 'y|5' 'z|1' | quietly tsvcalc b=2*a c=b+1 --if 'a != "FAILED"' --if 'b > 2' --drop a |
		is 'k|b|c' 'y|10|11'
}

@test "date() and epoch() convert times, in UTC" {
	# 2026-03-01 is 20513 days after 1970-01-01.
	rows 't|d' '1772323200.5|2026-03-01T01:00+01:00' '|' '-1|1 Jan 1970' >in
	TZ=Asia/Tokyo tsvcalc --strict 'a=date(t)' 'b=date(t, "%d.%m.%Y")' 'c=epoch(d)' --keep a,b,c in 2>/dev/null |
		is 'a|b|c' '2026-03-01T00:00:00Z|01.03.2026|1772323200' '||' '1969-12-31T23:59:59Z|31.12.1969|0'
	rows t 1772323200 1772323200500 1772323200000000000 | tsvcalc 's=epoch(t, "%s")' --keep s |
		is s 1772323200 1772323200.5 1772323200
	rows d 01/03/2026 >in
	tsvcalc 't=epoch(d, "%d/%m/%Y")' --keep t in | is t 1772323200
	fails 1 "'01/03/2026' in column 'd' .*give epoch\(\) its format" tsvcalc 't=epoch(d)' in
	fails 1 'does not fit the format' tsvcalc 't=epoch(d, "%Y")' in
	fails 1 'year from 1 to 9999' tsvcalc 't=date(1e15)' in
}

@test "a formula gets each metric's values in one scale, unless it reads their unit" {
	rows 'metric|value|unit' 't|900|ms' 't|1.2|s' 'u|2|s' 'e|5|J' >in
	quietly tsvcalc x=2*value in | is 'metric|value|unit|x' 't|900|ms|1800' 't|1200|ms|2400' 'u|2|s|4' 'e|5|J|10'
	tsvcalc 'x=if(unit == "s", 1000 * value, value)' --keep x in | is x 900 1200 2000 5
	tsvcalc -w 'unit!=J' --keep value in | is value 900 1200 2000
	tsvcalc -w metric=t in | is 'metric|value|unit' 't|900|ms' 't|1.2|s'
	sed 's/1.2/1,2/' in | fails 1 "'1,2'.*--decimal-comma" tsvcalc --keep metric,value
	fails 1 "'ms' and 'J' are units of different kinds" tsvcalc --keep value in
}

@test "a percent is a number" {
	rows hit 89.79% | tsvcalc 'miss=100-hit' | is 'hit|miss' '89.79%|10.21'
}

@test "against quoted text, < and > go by the one order" {
	rows t 900ms 1.2s 50us | tsvcalc --if 't > "1s"' | is t 1.2s
	rows v 1.8.5 1.10.0 1.10 | tsvcalc --if 'v >= "1.9.0"' | is v 1.10.0 1.10
	rows d '5 Jan 2026' 2026-02-03 | tsvcalc --if 'd > "2026-02-01"' | is d 2026-02-03
	rows t 9kB | fails 1 "'9kB' in column 't' has no sure order" tsvcalc --if 't > "1s"'
	rows d 03/04/2026 | fails 1 'no sure order' tsvcalc --if 'd > "2026-03-15"'
}
