#include "filters/records/log2tsv/reading.h"

#include "common/base/report.h"
#include "common/number/format.h"
#include "common/number/parse.h"
#include "common/number/size_duration.h"
#include "filters/records/log2tsv/fortran.h"

/* Patterns that take only part of a number, as [\d.]+ does of 1.5e-03. */

enum { LONGEST_NUMBER = 64 };

static bool is_one_of(char byte, const char *bytes)
{
	return byte && strchr(bytes, byte);
}

static bool may_be_in_number(char byte)
{
	return is_digit(byte) || (byte != ' ' && is_one_of(byte, ".,+-eEdD"));
}

static bool take_one_of(struct text *rest, const char *bytes)
{
	bool found = rest->size > 0 && is_one_of(rest->data[0], bytes);

	*rest = text_after(*rest, found);
	return found;
}

/* Takes `mark` and the digits after it, if there are from `least` to `most` of them. */
static bool take_group(struct text *rest, const char *mark, size_t least, size_t most)
{
	struct text after = *rest;
	size_t count = text_take(&after, mark) ? text_digits(&after).size : 0;

	if (count < least || count > most)
		return false;
	*rest = after;
	return true;
}

/* The e5 of a hash such as 12e5f is no exponent, and neither is the d3 of 2d3. */
static void take_exponent(struct text *rest, bool has_point)
{
	struct text after = *rest;
	bool is_usual = take_one_of(&after, "eE");

	if (!is_usual && !take_one_of(&after, "dD"))
		return;
	bool is_sure = take_one_of(&after, "+-") || has_point;
	if (text_digits(&after).size > 0 &&
	    (is_sure || (is_usual && !(after.size > 0 && is_one_of(after.data[0], "abcdef")))))
		*rest = after;
}

/* Takes a number, or else a byte or a version such as 1.2.3, for which it returns empty text. */
static struct text take_number(struct text *rest, char before)
{
	struct text start = *rest;
	bool starts_word = is_one_of(before, " \t=:([");

	if (starts_word)
		text_take(rest, "-");
	size_t whole = text_digits(rest).size;
	while (whole > 0 && whole <= 3 && before != ',' && take_group(rest, ",", 3, 3))
		continue;
	bool has_point = (whole > 0 || starts_word) && take_group(rest, ".", 1, SIZE_MAX);
	bool is_version = false;

	while (has_point && take_group(rest, ".", 1, SIZE_MAX))
		is_version = true;
	if (whole == 0 && !has_point) {
		*rest = text_after(start, 1);
		return text_of("");
	}
	if (!has_point && (text_starts(*rest, ".e") || text_starts(*rest, ".E"))) {
		struct text after = text_after(*rest, 1);

		take_exponent(&after, true);
		*rest = after.data > rest->data + 1 ? after : *rest;
	}
	take_exponent(rest, has_point);
	return is_version ? text_of("") : text_between(start.data, rest->data);
}

static bool covers(struct text outer, struct text inner)
{
	return outer.data <= inner.data && text_end(inner) <= text_end(outer);
}

/* A line's start counts as a blank. */
static char byte_before(struct text line, struct text part)
{
	return *(part.data > line.data ? part.data - 1 : " ");
}

static struct text number_around(struct text line, struct text part)
{
	struct text rest = text_between(part.data, text_end(line));

	while (part.data - rest.data < LONGEST_NUMBER && may_be_in_number(byte_before(line, rest)))
		rest = text_between(rest.data - 1, text_end(line));
	while (rest.data <= part.data) {
		struct text number = take_number(&rest, byte_before(line, rest));

		if (number.size > part.size && covers(number, part))
			return number;
	}
	return text_of("");
}

static bool has_other_group(const struct pattern *match, struct text number, struct text capture)
{
	for (size_t i = 1; i <= pattern_capture_count(match); i++) {
		struct text other = pattern_capture(match, i);

		if (other.size > 0 && other.data < text_end(number) &&
		    number.data < text_end(other) && !covers(other, capture))
			return true;
	}
	return false;
}

/*
 * The number in `line` of which the capture is a mere part, or empty text. A pattern may part a
 * number on purpose: another of its groups then takes some of the rest, or it matches the whole
 * number and has no wildcard that could do so by accident.
 */
static struct text number_parted(struct text line, struct text capture, const struct pattern *match,
                                 bool has_wildcard)
{
	bool goes_on = text_end(capture) < text_end(line) && may_be_in_number(*text_end(capture));

	if (!goes_on && !may_be_in_number(byte_before(line, capture)))
		return text_of("");
	struct text number = number_around(line, capture);

	if (number.size == 0 || (!has_wildcard && covers(pattern_capture(match, 0), number)) ||
	    has_other_group(match, number, capture))
		return text_of("");
	return number;
}

/* Values. */

static struct text group_text(const struct pattern *match, size_t group)
{
	struct text value = pattern_group(match, group);

	return value.data ? text_trim(value) : text_of("");
}

struct text reading_clean(struct reading *reading, struct text field, struct text name,
                          struct buffer *scratch)
{
	if (field.size == 0 || parse_find_point(field) > 0) /* a plain decimal */
		return field;
	if (!fortran_overflowed(field))
		return fortran_number(field, scratch);
	if (dictionary_add_new(&reading->overflowed, name))
		input_warn(reading->input,
		           "%s is stars, for a number too wide for its field; such cells are empty",
		           quote(name).string);
	return text_of("");
}

static struct text as_seconds(struct input *input, struct text field, struct buffer *scratch)
{
	struct number seconds = {0};

	if (!duration_parse(field, &seconds))
		input_fail(input, "%s is not a length of time, such as 1:02:03.5",
		           quote(field).string);
	scratch->size = 0;
	char *start = buffer_reserve(scratch, FORMAT_SIZE);
	return text_between(start, format_number(start, seconds));
}

bool reading_check_end(struct input *input, struct text line, struct text value)
{
	if (!input->unterminated || value.size == 0)
		return true;
	struct text rest = text_between(text_end(value), text_end(line));

	while (rest.size > 0 && is_digit(text_end(value)[-1]) && strchr(".eEdD+-", rest.data[0]))
		rest = text_after(rest, 1);
	return rest.size > 0 ||
	       input_fail_cut(input, "the last line has no newline, so %s may be cut",
	                      quote(value).string);
}

static bool check_part(struct input *input, const struct rule *rule, struct text line,
                       const struct pattern *match, size_t group, struct text value)
{
	if (!reading_check_end(input, line, value))
		return false;
	struct text number = number_parted(line, value, match, rule->has_wildcard);
	return number.size == 0 || input_fail(input,
	                                      "the group %s takes only %s of the number %s; use a "
	                                      "pattern such as \\S+ or [-+.\\deE]+",
	                                      pattern_group_name(match, group), quote(value).string,
	                                      quote(number).string);
}

bool reading_take_groups(struct reading *reading, const struct rule *rule, struct text line,
                         const struct pattern *match)
{
	struct cells *groups = &reading->groups;

	groups->count = 0;
	for (size_t group = 0; group < rule->group_count + rule->cells.count; group++) {
		struct text value = group_text(match, group);
		bool is_word = value.size == 0 ||
		               (byte_before(line, value) == ' ' &&
		                text_end(value) < text_end(line) && *text_end(value) == ' ');

		if (!is_word && !check_part(reading->input, rule, line, match, group, value))
			return false;
		cells_add(groups, value);
	}
	return true;
}

struct text reading_value(struct reading *reading, const struct rule *rule, size_t group)
{
	size_t column = rule->columns[group];
	struct text value = reading->groups.items[group];
	struct buffer *scratch = &reading->scratch[column];

	if (value.size == 0)
		return text_of("");
	value = reading_clean(reading, value, dictionary_key(&reading->query->columns, column),
	                      scratch);
	return reading->query->in_seconds[column] ? as_seconds(reading->input, value, scratch)
	                                          : value;
}
