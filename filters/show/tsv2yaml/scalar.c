#include "filters/show/tsv2yaml/scalar.h"

#include <ctype.h>
#include <math.h>

#include "common/base/memory.h"
#include "common/number/parse.h"

/* Other spellings, such as Nan and Infinity, are more likely names. */
static bool spell_word(struct text word, struct buffer *spelling)
{
	if (text_is(word, "nan") || text_is(word, "NaN") || text_is(word, "NAN"))
		buffer_set(spelling, text_of(".nan"));
	else if (text_is(word, "inf") || text_is(word, "Inf") || text_is(word, "INF"))
		buffer_add_string(spelling, ".inf");
	else
		return false;
	return true;
}

/* A commit such as 12e4567 would load as infinity. */
static bool fits_double(struct text text)
{
	struct number number;

	if (!parse_number(text, '.', &number) || number.kind != NUMBER_FINITE)
		return false;
	double value = number_to_double(number);
	return isfinite(value) && (value != 0 || number.digits == 0);
}

bool scalar_spell_number(struct text text, struct buffer *spelling)
{
	struct text rest = text_trim(text);

	spelling->size = 0;
	if (text_take(&rest, "-"))
		buffer_add_byte(spelling, '-');
	else
		text_take(&rest, "+");
	struct text whole = text_digits(&rest);
	if (whole.size == 0 && !text_starts(rest, "."))
		return spell_word(rest, spelling);
	if (whole.size > 1 && whole.data[0] == '0')
		return false; /* 007 is a label, and octal to YAML 1.1 */
	buffer_add(spelling, whole.size > 0 ? whole : text_of("0"));
	if (rest.size == 0)
		return true;
	if (!fits_double(text))
		return false;

	/* YAML 1.1 wants a point, and a sign on the exponent. */
	text_take(&rest, ".");
	struct text fraction = text_digits(&rest);
	buffer_add_byte(spelling, '.');
	buffer_add(spelling, fraction.size > 0 ? fraction : text_of("0"));
	if (rest.size > 0) {
		buffer_add_string(spelling, is_digit(rest.data[1]) ? "e+" : "e");
		buffer_add(spelling, text_after(rest, 1));
	}
	return true;
}

/* The syntax of plain scalars is libyaml's to check. What is left is their meaning. */
bool scalar_needs_quotes(struct text text)
{
	static const char *const words[] = {"y",    "n",     "yes",  "no",  "on", "off",
	                                    "true", "false", "null", "nan", "inf"};

	if (text.size == 0 || !(isalpha((unsigned char)text.data[0]) || text.data[0] == '/' ||
	                        (unsigned char)text.data[0] >= 0x80))
		return true;
	for (size_t i = 0; i < COUNT_OF(words); i++)
		if (text_equal_folded(text, text_of(words[i])))
			return true;
	for (size_t i = 0; i < text.size; i++)
		if ((unsigned char)text.data[i] < ' ')
			return true;
	/* Line breaks to YAML 1.1 alone: NEL, LS and PS. */
	return text_find(text, "\xc2\x85") || text_find(text, "\xe2\x80\xa8") ||
	       text_find(text, "\xe2\x80\xa9");
}
