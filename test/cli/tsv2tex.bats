#!/usr/bin/env bats
load ../helpers

# The text that pdflatex sets for the table on standard input.
typeset_table() {
	cat >table.tex
	printf '%s\n' '\documentclass{article}\usepackage{booktabs}\pagestyle{empty}' \
		'\begin{document}\input{table}\end{document}' >paper.tex
	pdflatex -halt-on-error -no-shell-escape paper.tex </dev/null >&2 && pdftotext -layout paper.pdf -
}

needs_latex() {
	needs_command pdflatex
	needs_command pdftotext
	kpsewhich booktabs.sty >/dev/null || skip 'no booktabs'
}

@test "writes booktabs rules, with numbers to the right, rounded and in bold" {
	rows 'bench|gain|n' 'a|-1.005|1' 'b|-2|' | quietly tsv2tex --digits 2 --best gain:max >table.tex
	diff table.tex - <<-'EOF'
		\begin{tabular}{lrr}
		\toprule
		bench & gain & n \\
		\midrule
		a & \textbf{$-$1.01} & 1 \\
		b & $-$2.00 &  \\
		\bottomrule
		\end{tabular}
	EOF
}

# shellcheck disable=SC2016 # TeX's mathematics
@test "shows what has no glyph, and warns of what pdflatex may lack" {
	# shellcheck disable=SC1003 # LaTeX's own backslashes
	printf 'v\na\\nb\033\377_\nΔμs\n' | quietly tsv2tex | sed -n 5,6p |
		is 'a b\textbackslash{}x1b\textbackslash{}xff\_ \\' '$\Delta$$\mu$s \\'
	rows v 日本 | fails 0 "may not know the character '日'" tsv2tex
	grep -q 日本 .stdout
}

# shellcheck disable=SC2016 # TeX's mathematics
@test "pdflatex sets every special character as itself" {
	needs_latex
	cells=('[x]' '*y' '[1pt]' 'a&b' '50%z' '#1' '$x$' '{a}}' '<a>' '--x---' '"q"' '\input{x}' '^^5c' 'a~b' 'a,,b')
	printf '%s\n' "${cells[@]}" 'a|b' | tsv2tex | typeset_table | tr -d ' \f' | sed 's/ˆ/^/g; s/˜/~/g' | grep . |
		diff - <(printf '%s\n' "${cells[@]}" 'a|b')
}

@test "pdflatex knows the characters that draw no warning" {
	needs_latex
	# shellcheck disable=SC1112 # curly quotes are among them
	rows v 'äÉñçßøÅłŐšžœ¿§©¼' '–—‘’“”…•€' 'αβγδεζηθικλμνξπρστυφχψω' 'ΓΔΘΛΞΠΣΦΨΩ' 'µ±×÷·°²³−≤≥≠≈∞√←→↑↓' "_\`!\`?\`''" |
		quietly tsv2tex | typeset_table | grep -F '≤≥'
}

@test "a row's first [ or * is not taken for a part of the line break before it" {
	# shellcheck disable=SC1003 # LaTeX's own backslashes
	rows v '[a]' '*b' | tsv2tex | sed -n 5,6p | is '{[}a] \\' '{*}b \\'
}
