#include "filters/craypat/pat2tsv/values.h"

#include "common/base/memory.h"

/* Brackets alone do not make a unit: there is "Time (Loop Adj.)" and "MFLOPS (aggregate)". */
static const char *const units_in_names[] = {
	"J",          "W",           "secs",        "KBytes",       "MBytes",
	"GBytes",     "KiBytes",     "MiBytes",     "GiBytes",      "MBytes/sec",
	"GBytes/sec", "MiBytes/sec", "GiBytes/sec", "GBytes / Sec", "GiBytes / Sec",
};

/* Each skip_ function returns where its part of a number ends, which is `at` if there is none. */

static const char *skip_digits(const char *at, const char *end)
{
	while (at < end && is_digit(*at))
		at++;
	return at;
}

static const char *skip_sign(const char *at, const char *end)
{
	return at + (at < end && (*at == '-' || *at == '+'));
}

/* Only whole groups of three, so that a decimal comma never passes for a separator. */
static const char *skip_whole_part(const char *start, const char *end)
{
	const char *at = skip_digits(start, end);

	if (at == start || at - start > 3 || *start == '0')
		return at;
	while (at < end && *at == ',' && skip_digits(at + 1, end) - at == 4)
		at += 4;
	return at;
}

static const char *skip_exponent(const char *at, const char *end)
{
	if (at == end || (*at != 'e' && *at != 'E'))
		return at;
	const char *digits = skip_sign(at + 1, end), *after = skip_digits(digits, end);
	return after > digits ? after : at;
}

static const char *skip_number(const char *start, const char *end)
{
	const char *digits = skip_sign(start, end), *at = skip_whole_part(digits, end);

	if (at == digits) {
		struct text word = text_between(digits, end);

		if (word.size > 0 && word.data[word.size - 1] == '%')
			word.size--;
		return text_is(word, "nan") || text_is(word, "inf") ? digits + 3 : start;
	}
	if (at < end && *at == '.')
		at = skip_digits(at + 1, end);
	return skip_exponent(at, end);
}

/* Splits a word into its number and whatever is joined to it. False if it starts with none. */
static bool split_word(struct text word, struct value *value)
{
	const char *end = text_end(word), *after = skip_number(word.data, end);

	*value = (struct value){text_between(word.data, after), text_between(after, end)};
	if (!text_is(word, "--"))
		return after > word.data;
	value->unit = text_between(end, end);
	return true;
}

bool value_read_cell(struct text cell, struct value *value)
{
	return split_word(cell, value) && (value->unit.size == 0 || text_is(value->unit, "%"));
}

/* Anything else that touches a number is foreign text, and may have cut the number short. */
static bool may_touch_number(struct text unit)
{
	return unit.size == 0 || unit.data[0] == '%' ||
	       (unit.data[0] >= '/' && (text_ends(unit, "/sec") || text_ends(unit, "Hz")));
}

bool values_read(struct text text, struct values *values)
{
	values->count = 0;
	for (struct text word; (word = text_word(&text)).size > 0;) {
		struct value value;

		if (split_word(word, &value)) {
			if (values->count == MOST_VALUES || !may_touch_number(value.unit))
				return false;
			values->items[values->count++] = value;
		} else if (values->count > 0) {
			struct text *unit = &values->items[values->count - 1].unit;

			*unit = text_between(unit->size > 0 ? unit->data : word.data,
			                     text_end(word));
		} else {
			return false;
		}
	}
	return values->count > 0;
}

bool unit_is_rate(struct text unit)
{
	return text_is(unit, "W") || text_find(unit, "/sec");
}

size_t values_main(const struct values *values)
{
	for (size_t i = 0; i < values->count; i++)
		if (!unit_is_rate(values->items[i].unit))
			return i;
	return 0;
}

struct text unit_in_heading(struct text name)
{
	char before = ' ';

	if (text_ends(name, "%"))
		return text_of("%");
	if (text_ends(name, ")")) {
		before = '(';
		name.size--;
	}
	for (size_t i = 0; i < COUNT_OF(units_in_names); i++) {
		struct text unit = text_of(units_in_names[i]);

		if (name.size > unit.size && name.data[name.size - unit.size - 1] == before &&
		    text_ends(name, units_in_names[i]))
			return unit;
	}
	return text_of("");
}
