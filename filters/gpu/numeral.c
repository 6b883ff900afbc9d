#include "filters/gpu/numeral.h"

#include "common/number/parse.h"

/* A numeral is runs of digits with a mark between each two. */
struct shape {
	char digits[NUMBER_DIGITS];
	size_t digit_count, mark_count;
	char first_mark, last_mark;
	size_t last_run;
	bool is_grouped;       /* it could be a whole number */
	bool is_start_grouped; /* so could all but its last run */
};

/* Every kind of space and apostrophe comes as a space. 0 if there is no mark. */
static char take_mark(struct text *rest)
{
	if (text_take(rest, "."))
		return '.';
	if (text_take(rest, ","))
		return ',';
	bool is_space = text_take(rest, " ") || text_take(rest, "\u202f") ||
	                text_take(rest, "\u00a0") || text_take(rest, "'") ||
	                text_take(rest, "\u2019");
	return is_space ? ' ' : 0;
}

static bool find_shape(struct text rest, struct shape *shape)
{
	bool may_group = true;

	*shape = (struct shape){0};
	for (;;) {
		struct text run = text_digits(&rest);

		if (run.size == 0 || shape->digit_count + run.size > NUMBER_DIGITS)
			return false;
		memcpy(shape->digits + shape->digit_count, run.data, run.size);
		shape->digit_count += run.size;
		shape->last_run = run.size;
		may_group &= shape->mark_count == 0 ? run.size <= 3 && run.data[0] != '0'
		                                    : run.size >= 2 && run.size <= 3 &&
		                                              shape->last_mark == shape->first_mark;
		shape->is_start_grouped = shape->is_grouped;
		shape->is_grouped = shape->mark_count == 0 || (may_group && run.size == 3);
		if (rest.size == 0)
			return true;
		if (!(shape->last_mark = take_mark(&rest)))
			return false;
		if (shape->mark_count++ == 0)
			shape->first_mark = shape->last_mark;
	}
}

static bool may_have_fraction(const struct shape *shape)
{
	return shape->is_start_grouped && shape->last_mark != ' ' &&
	       (shape->mark_count == 1 || shape->last_mark != shape->first_mark);
}

char numeral_point(struct text text)
{
	struct shape shape;

	text_take(&text, "-");
	if (!find_shape(text, &shape) || !may_have_fraction(&shape) || shape.is_grouped)
		return 0;
	return shape.last_mark;
}

bool numeral_read(struct text text, char point, struct number *number)
{
	struct text unsigned_text = text;
	bool is_negative = text_take(&unsigned_text, "-");
	struct shape shape;
	int128 digits = 0;

	if (!find_shape(unsigned_text, &shape))
		return parse_number(text, '.', number) || parse_number(text, ',', number);
	bool has_fraction =
		may_have_fraction(&shape) && (!shape.is_grouped || shape.last_mark == point);
	if (!has_fraction && !shape.is_grouped)
		return false;
	for (size_t i = 0; i < shape.digit_count; i++)
		digits = digits * 10 + (shape.digits[i] - '0');
	*number = number_finite(is_negative ? -digits : digits,
	                        has_fraction ? -(int)shape.last_run : 0);
	return true;
}
