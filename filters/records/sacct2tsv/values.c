#include "filters/records/sacct2tsv/values.h"

#include "common/base/memory.h"
#include "common/number/size_duration.h"

/* AveCPUFreq is in kHz or in Hz, with no sign of which. No CPU runs below 100 MHz or this fast. */
enum { FASTEST_KHZ = 100 * 1000 * 1000 };

static const struct word {
	const char *spelling, *value;
} words[] = {{"UNLIMITED", "inf"}, {"Partition_Limit", ""},
             {"INVALID", ""},      {"Unknown", ""},
             {"None", ""},         {"N/A", ""}};

/* A word that stands for a number or a date. It may be cut, as Partition+ is. */
static const struct word *word_of(struct text cell)
{
	bool is_cut = cell.size > 1 && text_ends(cell, "+");

	cell.size -= is_cut;
	for (size_t i = 0; cell.size > 0 && !is_digit(cell.data[0]) && i < COUNT_OF(words); i++) {
		struct text word = text_of(words[i].spelling);

		word.size = is_cut && cell.size < word.size ? cell.size : word.size;
		if (text_equal_folded(cell, word))
			return &words[i];
	}
	return NULL;
}

static bool is_figure(enum field_kind kind)
{
	return kind > FIELD_DATE;
}

/*
 * 2^64 seconds, or as many milliseconds or microseconds, start so when written in days; 2^32
 * seconds are 49710 days.
 */
static bool is_overflowed_time(enum field_kind kind, struct text cell)
{
	return kind == FIELD_DURATION && cell.size > strlen("HH:MM:SS") &&
	       (text_starts(cell, "213503982") || text_starts(cell, "49710-06:28:1"));
}

bool values_is_cut(enum field_kind kind, struct text cell)
{
	return is_figure(kind) && text_ends(cell, "+") && !word_of(cell) &&
	       !is_overflowed_time(kind, cell);
}

static size_t count_colons(struct text text)
{
	size_t count = 0;

	for (size_t i = 0; i < text.size; i++)
		count += text.data[i] == ':';
	return count;
}

bool values_may_go_on(enum field_kind kind, struct text cell)
{
	if (!is_figure(kind) || cell.size == 0 || word_of(cell))
		return false;
	if (kind == FIELD_DURATION) /* a whole one ends in :MM:SS or in milliseconds */
		return !(cell.size > 4 && (count_colons(cell) == 2 ? text_end(cell)[-3] == ':'
		                                                   : text_end(cell)[-4] == '.'));
	return kind >= FIELD_REQUESTED_MEMORY || !strchr("KMGTP", text_end(cell)[-1]);
}

/* HH:MM:SS and a whole number of K are most of sacct's figures, and need no decimal arithmetic. */
static bool parse_usual(enum field_kind kind, struct text cell, uint64_t *value)
{
	uint64_t part;

	if (cell.size > 16 || !text_to_unsigned(text_digits(&cell), value))
		return false;
	if (kind == FIELD_BINARY) {
		*value *= 1024;
		return text_is(cell, "K");
	}
	if (kind != FIELD_DURATION || cell.size != strlen(":MM:SS"))
		return false;
	for (; cell.size > 0; cell = text_after(cell, 3)) {
		if (cell.data[0] != ':' ||
		    !text_to_unsigned((struct text){cell.data + 1, 2}, &part) || part >= 60)
			return false;
		*value = 60 * *value + part;
	}
	return true;
}

static bool parse_figure(enum field_kind kind, struct text cell, struct number *number)
{
	if (!is_digit(cell.data[0]))
		return false;
	if (kind == FIELD_DURATION)
		return text_find_byte(cell, ':') && duration_parse(cell, number);
	if (!size_parse(cell, kind == FIELD_METRIC || kind == FIELD_FREQUENCY ? 1000 : 1024,
	                number))
		return false;
	if (kind == FIELD_FREQUENCY && number_compare(*number, number_integer(FASTEST_KHZ)) > 0)
		number->exponent -= 3;
	if (kind == FIELD_MINUTES)
		*number = number_multiply(*number, number_integer(60));
	return true;
}

static bool is_whole_number(struct text cell)
{
	text_digits(&cell);
	return cell.size == 0;
}

/* Slurm keeps "no value", and what has wrapped below zero, as unsigned numbers close to 2^64. */
static bool is_no_value(struct number number)
{
	return number_compare(number, number_finite(18, 18)) > 0;
}

static bool add_scalar(struct flat_record *record, enum field_kind kind, struct text cell)
{
	const struct word *word = kind == FIELD_DATE || is_figure(kind) ? word_of(cell) : NULL;
	char digits[FORMAT_SIZE];
	struct number number;
	uint64_t whole;

	if (word)
		return flat_value(record, text_of(word->value));
	if (!is_figure(kind) || cell.size == 0)
		return flat_value(record, cell);
	if (is_overflowed_time(kind, cell) ||
	    text_ends(cell, "?")) /* the latter is a size with no unit */
		return flat_value(record, text_of(""));
	if (kind == FIELD_BINARY && cell.size < strlen("18446744073709551614") &&
	    is_whole_number(cell))
		return flat_value(record, cell);
	if (parse_usual(kind, cell, &whole))
		return flat_value(record, text_between(digits, format_unsigned(digits, whole)));
	if (!parse_figure(kind, cell, &number))
		return false;
	return flat_value(
		record,
		text_between(digits, is_no_value(number) ? digits : format_number(digits, number)));
}

static bool add_requested_memory(struct flat_record *record, struct text cell)
{
	const char *per = word_of(cell)          ? NULL
	                  : text_ends(cell, "n") ? "node"
	                  : text_ends(cell, "c") ? "cpu"
	                                         : NULL;

	cell.size -= per != NULL;
	if (!add_scalar(record, FIELD_BINARY, cell))
		return false;
	if (!per)
		return true;
	struct flat_scope scope = flat_enter(record);
	return flat_key(record, &scope, text_of("per")) && flat_value(record, text_of(per));
}

static enum field_kind kind_in_list(enum field_kind list, struct text resource)
{
	if (list == FIELD_NAME_LIST)
		return FIELD_TEXT;
	if (list == FIELD_USAGE_LIST && text_is(resource, "cpu"))
		return FIELD_DURATION;
	return FIELD_BINARY; /* energy too, unlike ConsumedEnergy */
}

static bool add_list(struct flat_record *record, enum field_kind list, struct text cell)
{
	struct flat_scope scope = flat_enter(record);

	while (cell.size > 0) {
		struct text value = text_cut(&cell, ','), resource = text_cut(&value, '=');

		if (value.size == 0 || !flat_key(record, &scope, resource) ||
		    !add_scalar(record, kind_in_list(list, resource), value))
			return false;
	}
	return true;
}

bool values_add(struct flat_record *record, enum field_kind kind, struct text cell)
{
	if (kind == FIELD_REQUESTED_MEMORY)
		return add_requested_memory(record, cell);
	return kind >= FIELD_TRES_LIST ? add_list(record, kind, cell)
	                               : add_scalar(record, kind, cell);
}
