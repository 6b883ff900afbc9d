#include "filters/records/log2tsv/fortran.h"

static struct text take_stars(struct text *rest)
{
	const char *start = rest->data;

	while (rest->size > 0 && rest->data[0] == '*')
		*rest = text_after(*rest, 1);
	return text_between(start, rest->data);
}

static bool take_either(struct text *rest, char one, char other)
{
	bool found = rest->size > 0 && (rest->data[0] == one || rest->data[0] == other);

	*rest = text_after(*rest, found);
	return found;
}

bool fortran_overflowed(struct text field)
{
	return take_stars(&field).size > 1 && field.size == 0;
}

/* False unless the field is a number whose exponent has a D, or no letter at all. */
static bool part_number(struct text field, struct text *mantissa, struct text *exponent)
{
	struct text rest = field;

	take_either(&rest, '+', '-');
	size_t whole = text_digits(&rest).size;
	bool has_point = take_either(&rest, '.', '.');
	size_t decimals = text_digits(&rest).size;

	*mantissa = text_between(field.data, rest.data);
	bool has_letter = take_either(&rest, 'D', has_point ? 'd' : 'D');
	*exponent = rest;
	bool has_sign = take_either(&rest, '+', '-');
	struct text power = text_digits(&rest);

	if (whole + decimals == 0 || power.size == 0 || rest.size > 0)
		return false;
	/* Neither a hash such as 12D45 nor a version such as 4.18-305 is a number. */
	return has_letter ? has_point || has_sign
	                  : whole <= 1 && decimals >= 3 && power.size == 3 && power.data[0] != '0';
}

bool fortran_is_number(struct text field)
{
	struct text mantissa, exponent;

	return fortran_overflowed(field) || part_number(field, &mantissa, &exponent);
}

struct text fortran_number(struct text field, struct buffer *scratch)
{
	struct text mantissa, exponent;

	if (!part_number(field, &mantissa, &exponent))
		return field;
	buffer_set(scratch, mantissa);
	buffer_add_byte(scratch, 'e');
	buffer_add(scratch, exponent);
	return buffer_text(scratch);
}

static bool starts_negative_decimal(struct text text)
{
	if (!text_take(&text, "-"))
		return false;
	text_digits(&text);
	return text_take(&text, ".") && text_digits(&text).size > 0;
}

struct text fortran_take_field(struct text *word)
{
	struct text field = take_stars(word);

	if (field.size > 0)
		return field;
	do
		*word = text_after(*word, 1);
	while (word->size > 0 && word->data[0] != '*' &&
	       !(is_digit(word->data[-1]) && starts_negative_decimal(*word)));
	return text_between(field.data, word->data);
}
