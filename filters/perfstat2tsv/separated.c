/*
 * perf stat -x: [TIME] [PLACE [CPUS]] VALUE [UNIT] EVENT [CGROUP] [VARIANCE%] [RUNTIME RUNNING
 * NOTE] Nothing is quoted, so a comma may also be a decimal comma or part of an event's name.
 */
#include "filters/perfstat2tsv/line.h"
#include "filters/perfstat2tsv/words.h"

struct fields {
	struct text field; /* the one at hand; empty past the last */
	const char *stop;  /* the separator after it, or `end` */
	const char *end;
	const char *block; /* what the bits of `ahead` count from */
	uint64_t ahead;    /* the separators after `stop` */
	char separator;
};

static inline void load(struct fields *fields, const char *start)
{
	while (fields->ahead == 0 && fields->end - fields->block > SCAN_WIDTH) {
		fields->block += SCAN_WIDTH;
		fields->ahead = scan_byte(fields->block, fields->separator);
	}
	const char *stop = fields->block + scan_first(fields->ahead);

	fields->ahead &= fields->ahead - 1;
	fields->stop = stop < fields->end ? stop : fields->end;
	fields->field = text_between(start, fields->stop);
	if (start < fields->stop && (is_blank(*start) || is_blank(fields->stop[-1])))
		fields->field = text_trim(fields->field);
}

static inline struct fields fields_of(struct text text, char separator)
{
	struct fields fields = {.end = text_end(text),
	                        .block = text.data,
	                        .ahead = scan_byte(text.data, separator),
	                        .separator = separator};

	load(&fields, text.data);
	return fields;
}

static inline bool is_last(const struct fields *fields)
{
	return fields->stop == fields->end;
}

/* Returns the field at hand, and moves to the next. */
static inline struct text take(struct fields *fields)
{
	struct text field = fields->field;

	load(fields, fields->stop + !is_last(fields));
	return field;
}

static struct text peek(struct fields fields)
{
	take(&fields);
	return fields.field;
}

static inline struct text join(struct text first, struct text last)
{
	return text_between(first.data, text_end(last));
}

/* Rejoins a number that its decimal comma has split. No number follows one that may have it. */
static inline struct text take_number(struct fields *fields)
{
	struct text number = take(fields), next = fields->field;

	if (fields->separator == ',' && next.size >= 2 && is_digit(next.data[0]) &&
	    next.data == text_end(number) + 1 && is_digits(number))
		return join(number, take(fields));
	return number;
}

/* Whether a time that has lost digits, in a spreadsheet say, is at hand. */
static bool at_short_time(const struct fields *fields)
{
	if (!is_fraction(fields->field))
		return false;
	struct text next = peek(*fields);
	return starts_value(next) || (place_kind(next) != PLACE_NONE && !is_known_event(next));
}

static void take_time(struct fields *fields, struct line *line)
{
	line->certain = fields->field.size > 0 && time_size(fields->field) == fields->field.size;
	line->summary = text_is(fields->field, "summary");
	if (line->certain || at_short_time(fields))
		line->time = take(fields);
	else if (line->summary)
		take(fields);
}

static void take_place(struct fields *fields, struct line *line)
{
	enum place_kind kind = place_kind(fields->field);

	if (kind != PLACE_NONE)
		line->place = take(fields);
	if (kind == PLACE_GROUP && is_digits(fields->field) &&
	    has_cpu_count(line->place, text_between(fields->stop, fields->end)))
		take(fields);
}

static bool take_value(struct fields *fields, struct line *line)
{
	if (text_starts(fields->field, "<")) {
		struct text words = take(fields);

		if (fields->separator == ' ')
			words = join(words, take(fields));
		return take_no_value(&words) && words.size == 0;
	}
	line->value = take_number(fields);
	return starts_value(line->value);
}

/* Inside pmu/term,term/ a separator is part of the name. So is the colon of cycles:u. */
static struct text take_event(struct fields *fields)
{
	struct text event = take(fields);

	if (starts_value(fields->field))
		return event;
	const char *slash = text_find_byte(event, '/');
	if (slash && !text_find_byte(text_between(slash + 1, text_end(event)), '/')) {
		struct fields after = *fields;

		while (!is_last(&after) && !text_find_byte(after.field, '/'))
			take(&after);
		if (text_find_byte(after.field, '/') &&
		    text_find_byte(join(event, after.field), '=')) {
			event = join(event, take(&after));
			*fields = after;
		}
	}
	while ((fields->separator == ':' || text_starts(fields->field, "[")) &&
	       fields->field.size > 0 && !starts_value(fields->field))
		event = join(event, take(fields));
	return event;
}

/* Before 3.14 there is no field for the unit. */
static void take_names(struct fields *fields, struct line *line)
{
	struct fields before = *fields;

	line->unit = take(fields);
	if (line->unit.size > 0 &&
	    (fields->field.size == 0 || starts_value(fields->field) ||
	     (line->unit.size > strlen("Joules") && is_known_event(line->unit)))) {
		*fields = before;
		line->unit.size = 0;
	} else {
		line->aligned = line->unit.size == 0 || is_known_unit(line->unit);
	}
	line->event = take_event(fields);
	if (!starts_value(fields->field) && !text_ends(fields->field, "%"))
		line->cgroup = take(fields);
}

static void take_variance(struct fields *fields, struct line *line)
{
	bool is_split = fields->separator == ',' && fields->end - fields->stop > 3 &&
	                fields->stop[3] == '%' && is_digits(fields->field);

	if (is_split || text_ends(fields->field, "%")) {
		line->variance = take_number(fields);
		line->variance.size--;
	}
}

static bool has_two_decimals(struct text number)
{
	return number.size >= 4 && number.size <= 6 && is_digit(number.data[0]) &&
	       (number.data[number.size - 3] == '.' || number.data[number.size - 3] == ',');
}

/* False if something else is there. */
static bool take_times(struct fields *fields, struct line *line)
{
	take_variance(fields, line);
	if (fields->field.size == 0)
		return true;
	line->runtime = take(fields);
	line->running = take_number(fields);
	line->note = text_between(fields->field.data, fields->end);
	line->whole = has_two_decimals(line->running);
	return is_digits(line->runtime) && starts_value(line->running);
}

/* Flattened, so that `fields` stays in registers. */
__attribute__((flatten)) enum line_kind separated_parse(struct text text, char separator,
                                                        struct line *line)
{
	struct fields fields = fields_of(text_after(text, span_of(text, ' ', ' ')), separator);

	line_clear(line);
	take_time(&fields, line);
	take_place(&fields, line);
	if (fields.field.size == 0 && !is_known_unit(peek(fields))) /* further metrics */
		return is_last(&fields) ? LINE_FOREIGN : LINE_REMARK;
	bool has_value = take_value(&fields, line);
	if (has_value && text_is(fields.field, "Joules") && is_last(&fields))
		return LINE_FRAGMENT;
	take_names(&fields, line);
	bool has_rest =
		take_times(&fields, line) && line->event.size > 0 && !starts_value(line->event);
	line->certain |= line->whole && line->aligned;
	if (separator == ' ' && !line->whole) /* that is too much like prose */
		return LINE_FOREIGN;
	if (has_value && has_rest)
		return LINE_COUNTER;
	return (has_value || line->whole) && line->aligned && is_known_event(line->event)
	               ? LINE_DAMAGED
	               : LINE_FOREIGN;
}
