#include "common/number/units.h"

#include <ctype.h>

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

/* Up to three fields, of which the last is in seconds. `count` is how many there were. */
static bool parse_clock(struct text text, struct number *seconds, int *count)
{
	const struct number sixty = number_integer(60);

	*seconds = number_integer(0);
	for (*count = 1; *count <= 3; ++*count) {
		const char *start = text.data;
		struct number field;

		if (text_digits(&text).size == 0 ||
		    (text_take(&text, ".") && (text_digits(&text).size == 0 || text.size > 0)))
			return false;
		if (!parse_number(text_between(start, text.data), '.', &field) ||
		    (*count > 1 && number_compare(field, sixty) >= 0))
			return false;
		*seconds = number_add(number_multiply(*seconds, sixty), field);
		if (!text_take(&text, ":"))
			return text.size == 0;
	}
	return false;
}

bool duration_parse(struct text text, struct number *seconds)
{
	struct text rest = text = text_trim(text);
	uint64_t days;
	int count;

	if (!text_to_unsigned(text_digits(&rest), &days) || !text_take(&rest, "-"))
		return parse_clock(text, seconds, &count) || parse_number(text, '.', seconds);
	if (!parse_clock(rest, seconds, &count))
		return false;
	for (; count < 3; count++)
		*seconds = number_multiply(*seconds, number_integer(60));
	*seconds = number_add(*seconds, number_integer((int128)days * 24 * 60 * 60));
	return true;
}
