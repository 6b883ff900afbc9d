#include "common/number/size_duration.h"

#include <ctype.h>

#include "common/base/memory.h"
#include "common/number/parse.h"

/* Takes a last letter off `text`, in either case. */
static bool take_last(struct text *text, char lower)
{
	bool found = text->size > 1 && tolower((unsigned char)text_end(*text)[-1]) == lower;

	text->size -= found;
	return found;
}

bool size_parse(struct text text, int thousand, struct number *bytes)
{
	static const char prefixes[] = "kmgtpe";
	size_t power = sizeof prefixes - 1;

	if (parse_number(text, '.', bytes))
		return true;
	text = text_trim(text);
	take_last(&text, 'b');
	bool is_binary = take_last(&text, 'i');
	while (power > 0 && !take_last(&text, prefixes[power - 1]))
		power--;
	if ((is_binary && power == 0) || !parse_number(text, '.', bytes) ||
	    bytes->kind != NUMBER_FINITE)
		return false;
	for (; power > 0; power--)
		*bytes = number_multiply(*bytes, number_integer(is_binary ? 1024 : thousand));
	return true;
}

/* Takes DIGITS[.DIGITS] off `text`. */
static bool take_decimal(struct text *text, struct number *number)
{
	const char *start = text->data;

	return text_digits(text).size > 0 &&
	       (!text_take(text, ".") || text_digits(text).size > 0) &&
	       parse_number(text_between(start, text->data), '.', number);
}

/* Up to three fields, of which the last is in seconds. `count` is how many there were. */
static bool parse_clock(struct text text, struct number *seconds, int *count)
{
	const struct number sixty = number_integer(60);

	*seconds = number_integer(0);
	for (*count = 1; *count <= 3; ++*count) {
		struct number field;

		if (!take_decimal(&text, &field) || (field.exponent < 0 && text.size > 0) ||
		    (*count > 1 && number_compare(field, sixty) >= 0))
			return false;
		*seconds = number_add(number_multiply(*seconds, sixty), field);
		if (!text_take(&text, ":"))
			return text.size == 0;
	}
	return false;
}

/* A longer name comes before its own start. */
static const struct time_unit {
	const char *name;
	int digits, exponent; /* in seconds */
} time_units[] = {{"d", 86400},       {"h", 3600},   {"min", 60},   {"ms", 1, -3},
                  {"m", 60},          {"s", 1},      {"us", 1, -6}, {"\u00b5s", 1, -6},
                  {"\u03bcs", 1, -6}, {"ns", 1, -9}, {"ps", 1, -12}};

static bool take_time_unit(struct text *text, struct number *unit)
{
	for (size_t i = 0; i < COUNT_OF(time_units); i++)
		if (text_take(text, time_units[i].name)) {
			*unit = number_finite(time_units[i].digits, time_units[i].exponent);
			return true;
		}
	return false;
}

static bool parse_with_units(struct text text, struct number *seconds)
{
	struct number count, unit, larger = {.digits = 1, .kind = NUMBER_INFINITE};

	for (*seconds = number_integer(0); text.size > 0; larger = unit) {
		if (!take_decimal(&text, &count))
			return false;
		text = text_trim(text);
		if (!take_time_unit(&text, &unit) || number_compare(unit, larger) >= 0)
			return false;
		*seconds = number_add(*seconds, number_multiply(count, unit));
		text = text_trim(text);
	}
	return true;
}

bool duration_parse(struct text text, struct number *seconds)
{
	struct text rest = text = text_trim(text);
	uint64_t days;
	int count;

	if (!text_to_unsigned(text_digits(&rest), &days) || !text_take(&rest, "-"))
		return parse_clock(text, seconds, &count) || parse_number(text, '.', seconds) ||
		       parse_with_units(text, seconds);
	/* Only seconds have a fraction, so 1-2.5 is more likely a range. */
	if (!parse_clock(rest, seconds, &count) || (count < 3 && text_find_byte(rest, '.')))
		return false;
	for (; count < 3; count++)
		*seconds = number_multiply(*seconds, number_integer(60));
	*seconds = number_add(*seconds, number_integer((int128)days * 24 * 60 * 60));
	return true;
}
