#include "filters/show/tsv2tex/latex.h"

#include <ctype.h>

#include "common/base/memory.h"

/* At the start of a row, [ and * would belong to the command before. */
static const char *const ascii_commands[128] = {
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
};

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

/* False if it was left as it is, and pdflatex may not know it. */
static bool add_character(struct buffer *out, struct text character)
{
	for (size_t i = 0; i < COUNT_OF(symbols); i++)
		if (text_is(character, symbols[i].character)) {
			buffer_printf(out, "$%s$", symbols[i].command);
			return true;
		}
	buffer_add(out, character);
	return is_known(character);
}

static void add_first_byte(struct buffer *out, struct text text)
{
	unsigned char byte = (unsigned char)text.data[0];

	if (byte < COUNT_OF(ascii_commands) && ascii_commands[byte])
		buffer_add_string(out, ascii_commands[byte]);
	else if (!isprint(byte))
		buffer_printf(out, "\\textbackslash{}x%02x", byte);
	else
		buffer_add_byte(out, (char)byte);
	/* Two of these would be set as one dash or quotation mark. */
	if (text_starts(text, "--") || text_starts(text, "''") || text_starts(text, ",,"))
		buffer_add_string(out, "{}");
}

struct text latex_escape(struct buffer *out, struct text text)
{
	struct text unknown = {text.data, 0};

	while (text.size > 0) {
		struct text character = {text.data, text_utf8_step(text)};

		if (character.size <= 1)
			add_first_byte(out, text);
		else if (!add_character(out, character) && unknown.size == 0)
			unknown = character;
		text = text_after(text, character.size > 1 ? character.size : 1);
	}
	return unknown;
}
