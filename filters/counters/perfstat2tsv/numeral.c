#include "filters/counters/perfstat2tsv/numeral.h"

#include "common/base/memory.h"
#include "filters/counters/perfstat2tsv/words.h"

/* What only ever stands between groups: apostrophes, and spaces in UTF-8 and Latin-1. */
static const char *const group_marks[] = {"\u202f", "\u2019", "\u00a0", "\u2009",
                                          "\u066c", " ",      "'",      "\xa0"};

enum { OTHER_MARK = ' ' };

/* Takes the mark before the next digits: a dot, a comma, OTHER_MARK, or 0 for none. */
static char take_mark(struct text *rest)
{
	if (rest->data[0] == '.' || rest->data[0] == ',')
		return take_bytes(rest, 1).data[0];
	for (size_t i = 0; i < COUNT_OF(group_marks); i++)
		if (text_take(rest, group_marks[i]))
			return OTHER_MARK;
	return 0;
}

struct shape {
	size_t marks, digits;
	size_t first_size, last_size; /* of the runs of digits */
	char first_mark, last_mark;
};

/* Copies the digits. False unless all marks but the last are alike and stand between groups. */
static bool measure(struct text rest, struct shape *shape, char *digits)
{
	for (*shape = (struct shape){0};; shape->marks++) {
		size_t size = 0;

		for (; size < rest.size && is_digit(rest.data[size]); size++)
			digits[shape->digits++] = rest.data[size];
		take_bytes(&rest, size);
		shape->last_size = size;
		if (shape->marks == 0)
			shape->first_size = size;
		if (size == 0 || rest.size == 0)
			return size > 0;
		if (shape->marks > 0 &&
		    (size < 2 || size > 4 || shape->last_mark != shape->first_mark))
			return false;
		shape->last_mark = take_mark(&rest);
		if (shape->marks == 0)
			shape->first_mark = shape->last_mark;
	}
}

/*
 * One mark before three digits may be either kind. perf prints a value with 0, 2 or 6 decimals, so
 * 8,277 is 8277 both by that and by custom. For 8.277 the two disagree.
 */
static bool could_be_either(const struct shape *shape, const char *digits)
{
	return shape->marks == 1 && shape->last_mark != OTHER_MARK && shape->last_size == 3 &&
	       shape->first_size <= 3 && digits[0] != '0';
}

static char other_than(char mark)
{
	return mark == '.' ? ',' : '.';
}

static enum numeral_verdict rewrite(struct text *number, char *mark, char *digits)
{
	struct shape shape;
	bool has_fraction;

	if (number->size > NUMERAL_MOST || !measure(*number, &shape, digits))
		return NUMERAL_INVALID;
	if (could_be_either(&shape, digits)) {
		if (!*mark && shape.last_mark == '.')
			return NUMERAL_AMBIGUOUS;
		has_fraction = shape.last_mark == *mark;
	} else if (shape.last_mark == OTHER_MARK) {
		has_fraction = false;
	} else {
		has_fraction = shape.marks == 1 || shape.last_mark != shape.first_mark;
		if (!*mark && has_fraction)
			*mark = shape.last_mark;
		else if (!*mark)
			*mark = other_than(shape.last_mark);
	}
	if (!has_fraction && (shape.last_size < 3 || shape.last_size > 4))
		return NUMERAL_INVALID;
	if (has_fraction) {
		char *fraction = digits + shape.digits++ - shape.last_size;

		memmove(fraction + 1, fraction, shape.last_size);
		*fraction = '.';
	}
	*number = (struct text){digits, shape.digits};
	return NUMERAL_SOUND;
}

enum numeral_verdict numeral_clean(struct text *number, char *mark, struct numeral *room)
{
	if (number->size >= NUMERAL_MOST)
		return NUMERAL_INVALID;
	uint64_t others = ~scan_range(number->data, '0', '9') & ((UINT64_C(1) << number->size) - 1);
	size_t whole = scan_first(others);

	if (others == 0)
		return NUMERAL_SOUND;
	if (*mark == '.' && (others & (others - 1)) == 0 && number->data[whole] == '.' &&
	    whole > 0 && whole + 1 < number->size)
		return NUMERAL_SOUND;
	return rewrite(number, mark, room->digits);
}

char numeral_mark_in(struct text text)
{
	for (size_t i = 1; i + 1 < text.size; i++)
		if ((text.data[i] == '.' || text.data[i] == ',') && is_digit(text.data[i - 1]) &&
		    is_digit(text.data[i + 1]))
			return text.data[i];
	return 0;
}
