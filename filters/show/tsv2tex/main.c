#include <ctype.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/format/escape.h"
#include "common/table/display.h"

static struct table_options reading;
static struct display_options showing;
static struct display display;
static struct output output;

/* Characters of units and formulas, which pdflatex has only in mathematics. */
static const struct symbol {
	const char *character, *command;
} symbols[] = {
	{"α", "\\alpha"},     {"β", "\\beta"},       {"γ", "\\gamma"},
	{"δ", "\\delta"},     {"ε", "\\varepsilon"}, {"ζ", "\\zeta"},
	{"η", "\\eta"},       {"θ", "\\theta"},      {"ι", "\\iota"},
	{"κ", "\\kappa"},     {"λ", "\\lambda"},     {"μ", "\\mu"},
	{"ν", "\\nu"},        {"ξ", "\\xi"},         {"π", "\\pi"},
	{"ρ", "\\rho"},       {"σ", "\\sigma"},      {"τ", "\\tau"},
	{"υ", "\\upsilon"},   {"φ", "\\varphi"},     {"χ", "\\chi"},
	{"ψ", "\\psi"},       {"ω", "\\omega"},      {"Γ", "\\Gamma"},
	{"Δ", "\\Delta"},     {"Θ", "\\Theta"},      {"Λ", "\\Lambda"},
	{"Ξ", "\\Xi"},        {"Π", "\\Pi"},         {"Σ", "\\Sigma"},
	{"Φ", "\\Phi"},       {"Ψ", "\\Psi"},        {"Ω", "\\Omega"},
	{"\u00b5", "\\mu"},   {"±", "\\pm"},         {"×", "\\times"},
	{"÷", "\\div"},       {"·", "\\cdot"},       {"°", "^\\circ"},
	{"²", "^2"},          {"³", "^3"},           {"−", "-"},
	{"≤", "\\leq"},       {"≥", "\\geq"},        {"≠", "\\neq"},
	{"≈", "\\approx"},    {"∞", "\\infty"},      {"√", "\\surd"},
	{"←", "\\leftarrow"}, {"→", "\\rightarrow"}, {"↑", "\\uparrow"},
	{"↓", "\\downarrow"},
};

/* Latin letters and punctuation, less those that LaTeX's default font encoding lacks. */
static bool is_known(struct text character)
{
	static const char lacking[] = "«»ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ", punctuation[] = "–—‘’“”…•€";
	const char *list = character.size == 2 ? lacking : punctuation;
	bool is_listed = memmem(list, strlen(list), character.data, character.size) != NULL;

	if (character.size > 2)
		return is_listed;
	return !is_listed && text_compare(character, text_of("\u00a0")) >= 0 &&
	       text_compare(character, text_of("ž")) <= 0;
}

static void write_beyond_ascii(struct buffer *out, struct character character)
{
	static bool has_warned;

	for (size_t i = 0; i < COUNT_OF(symbols); i++)
		if (text_is(character.bytes, symbols[i].character)) {
			buffer_printf(out, "$%s$", symbols[i].command);
			return;
		}
	buffer_add(out, character.bytes);
	if (has_warned || is_known(character.bytes))
		return;
	has_warned = true;
	warn("pdflatex may not know the character %s in %s; lualatex and xelatex do, with a font "
	     "that has it",
	     quote(character.bytes).string,
	     quote(text_between(character.before.data, text_end(character.after))).string);
}

static void write_character(struct buffer *out, struct character character)
{
	char byte = character.bytes.data[0];

	if (character.bytes.size > 1)
		write_beyond_ascii(out, character);
	else if (!isprint((unsigned char)byte))
		buffer_printf(out, "\\textbackslash{}x%02x", (unsigned char)byte);
	else
		buffer_add_byte(out, byte);
	/* Two of these would be set as one dash or quotation mark. */
	if ((byte == '-' || byte == '\'' || byte == ',') && character.after.size > 0 &&
	    character.after.data[0] == byte)
		buffer_add_string(out, "{}");
}

/*
 * Text is set as itself, with no package for fonts or encodings. At the start of a row, [ and *
 * would belong to the command before.
 */
static const struct escape_rules rules = {.write_other = write_character,
                                          .ascii = {
						  ['#'] = "\\#",
						  ['$'] = "\\$",
						  ['%'] = "\\%",
						  ['&'] = "\\&",
						  ['_'] = "\\_",
						  ['{'] = "\\{",
						  ['}'] = "\\}",
						  ['\\'] = "\\textbackslash{}",
						  ['~'] = "\\textasciitilde{}",
						  ['^'] = "\\textasciicircum{}",
						  ['<'] = "\\textless{}",
						  ['>'] = "\\textgreater{}",
						  ['|'] = "\\textbar{}",
						  ['"'] = "\\texttt{\\char34}",
						  ['`'] = "\\`{}",
						  ['['] = "{[}",
						  ['*'] = "{*}",
						  ['\t'] = " ",
						  ['\n'] = " ",
						  ['\r'] = " ",
					  }};

static void write_cell(struct display_cell cell)
{
	if (cell.is_best)
		buffer_add_string(&output.buffer, "\\textbf{");
	if (number_present(cell.number) && text_take(&cell.text, "-"))
		buffer_add_string(&output.buffer, "$-$");
	escape(&output.buffer, cell.text, &rules);
	if (cell.is_best)
		buffer_add_byte(&output.buffer, '}');
}

static void write_row(size_t row)
{
	for (size_t column = 0; column < display.width; column++) {
		if (column > 0)
			buffer_add_string(&output.buffer, " & ");
		write_cell(display_cell(&display, row, column));
	}
	buffer_add_string(&output.buffer, " \\\\\n");
	output_advance(&output);
}

static void write_table(void)
{
	buffer_add_string(&output.buffer, "\\begin{tabular}{");
	for (size_t column = 0; column < display.width; column++)
		buffer_add_byte(&output.buffer, display_is_numeric(&display, column) ? 'r' : 'l');
	buffer_add_string(&output.buffer, "}\n\\toprule\n");
	write_row(0);
	buffer_add_string(&output.buffer, "\\midrule\n");
	for (size_t row = 1; row <= display.row_count; row++)
		write_row(row);
	buffer_add_string(&output.buffer, "\\bottomrule\n\\end{tabular}\n");
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Write a table as a LaTeX tabular, for a document with "
			   "\\usepackage{booktabs}.",
		.example = "tsv2tex --digits 1 --best latency:min tables/caches.tsv > caches.tex"};

	display_add_options(&command, &showing);
	table_add_options(&command, &reading);
	display_open(&display, &showing, &reading, options_parse(&command, argc, argv));

	output = output_standard();
	write_table();
	display_free(&display);
	output_close(&output);
	return EXIT_SUCCESS;
}
