#!/usr/bin/env bats
load ../helpers

# COMMAND | is_csv RECORD...
is_csv() {
	cmp - <(printf '%s\r\n' "$@")
}

@test "writes RFC 4180, and quotes only what needs it" {
	rows 'a|b,c|d' '1.50|say "hi"|' 'x\ny| lead|C:\\dir\x' 'a;=b|t\tb|é' | tsv2csv |
		is_csv 'a,"b,c",d' '1.50,"say ""hi""",' $'"x\ny"," lead",C:\\dir\\x' $'"a;=b","t\tb",é'
}

@test "guards what a spreadsheet would run, in the header too" {
	rows '=a|b' '=1+1|+A1' '-2+3|@SUM(A1)' '  =1|＝1' '\t1|\r=1' '--|-O3,-g' | tsv2csv |
		is_csv "'=a,b" "'=1+1,'+A1" "'-2+3,'@SUM(A1)" "'  =1,'＝1" \
			"$(printf '"%s\t1","%s\r=1"' "'" "'")" "'--,\"'-O3,-g\""
}

@test "a lone empty cell is quoted, so that it is no blank line" {
	rows a 1 '' | tsv2csv --strict | is_csv a 1 '""'
}

@test "numbers stay numbers" {
	rows 'a|b|c' '-1|-1.5e-3|+2' '-.5|-inf|a=b' | tsv2csv | is_csv a,b,c -1,-1.5e-3,+2 -.5,-inf,a=b
}

@test "--raw guards nothing, and --bom marks the start" {
	rows '=a|b' '-O3|@x,y' | tsv2csv --raw --bom | is_csv $'\xef\xbb\xbf=a,b' '-O3,"@x,y"'
}

@test "an independent reader gets every cell back" {
	python - <<-'EOF'
		import csv, io, random, subprocess
		random.seed(1)
		rows = [["key", "a", "b"]] + [
		    ["k"] + ["".join(random.choices('a1 ,;"\\\t\r\n=-é', k=random.randrange(90)))
		             for _ in "ab"] for _ in range(500)]
		escapes = str.maketrans({"\\": r"\\", "\t": r"\t", "\r": r"\r", "\n": r"\n"})
		table = "".join("\t".join(cell.translate(escapes) for cell in row) + "\n" for row in rows)
		out = subprocess.check_output(["tsv2csv", "--raw"], input=table.encode()).decode()
		assert list(csv.reader(io.StringIO(out, newline=""), strict=True)) == rows
	EOF
}

@test "takes 100,000 columns" {
	{ seq -s $'\t' -f 'm%g' 100000 && seq -s $'\t' 100000; } | tsv2csv |
		is_csv "$(seq -s , -f 'm%g' 100000)" "$(seq -s , 100000)"
}
