/*
 * perf stat -x: [TIME] [PLACE [CPUS]] VALUE [UNIT] EVENT [CGROUP] [VARIANCE%] [RUNTIME RUNNING
 * NOTE] Nothing is quoted, so a comma may also be a decimal comma or part of an event's name.
 */
#include "filters/counters/perfstat2tsv/line.h"
#include "filters/counters/perfstat2tsv/words.h"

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
	line->traits.certain =
		fields->field.size > 0 && time_size(fields->field) == fields->field.size;
	line->traits.summary = text_is(fields->field, "summary");
	if (line->traits.certain || at_short_time(fields))
		line->time = take(fields);
	else if (line->traits.summary)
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

/* Inside pmu/term,term/ a separator is part of the name. No term is a number or starts a path. */
static struct text take_terms(struct fields *fields, struct text event)
{
	const char *slash = text_find_byte(event, '/');
	struct fields after = *fields;

	if (!slash || text_find_byte(text_between(slash + 1, text_end(event)), '/'))
		return event;
	while (!is_last(&after) && !text_find_byte(after.field, '/') && !is_value(after.field))
		take(&after);
	if (!text_find_byte(after.field, '/') || text_starts(after.field, "/"))
		return event;
	event = join(event, take(&after));
	*fields = after;
	return event;
}

static bool is_modifiers(struct text word)
{
	for (size_t i = 0; i < word.size; i++)
		if (!memchr("ukhIGHpPSDWebR", word.data[i], strlen("ukhIGHpPSDWebR")))
			return false;
	return true;
}

/* Under -x: the colons of sched:sched_switch:u are part of the name, which its modifiers end. */
static struct text take_colons(struct fields *fields, struct text event)
{
	for (bool ended = false; !ended && fields->field.size > 0 && !is_value(fields->field) &&
	                         fields->field.data[0] != '/';) {
		ended = is_modifiers(fields->field);
		event = join(event, take(fields));
	}
	return event;
}

static struct text take_event(struct fields *fields)
{
	struct text event = take(fields);

	if (is_digits(fields->field))
		return event;
	event = take_terms(fields, event);
	if (fields->separator == ':')
		event = take_colons(fields, event);
	return text_starts(fields->field, "[") ? join(event, take(fields)) : event;
}

static bool has_two_decimals(struct text number)
{
	return number.size >= 4 && number.size <= 6 && is_digit(number.data[0]) &&
	       (number.data[number.size - 3] == '.' || number.data[number.size - 3] == ',');
}

/* One whose name is a number, as a job's may be, shows by the place of the fields after it. */
static bool at_cgroup(struct fields fields)
{
	if (!is_value(fields.field))
		return !text_ends(fields.field, "%");
	if (!is_digits(take(&fields)))
		return false;
	if (text_ends(fields.field, "%"))
		return fields.field.size > strlen("00%");
	return is_digits(take(&fields)) && has_two_decimals(fields.field);
}

/* Before 3.14 there is no field for the unit. */
static void take_names(struct fields *fields, struct line *line)
{
	struct fields before = *fields;

	line->unit = take(fields);
	if (line->unit.size > 0 && (fields->field.size == 0 || is_value(fields->field) ||
	                            (!is_known_unit(line->unit) && is_known_event(line->unit)))) {
		*fields = before;
		line->unit.size = 0;
	} else {
		line->traits.aligned = line->unit.size == 0 || is_known_unit(line->unit);
	}
	line->event = take_event(fields);
	if (at_cgroup(*fields))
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

/* False if something else is there. */
static bool take_times(struct fields *fields, struct line *line)
{
	take_variance(fields, line);
	if (fields->field.size == 0)
		return true;
	line->runtime = take(fields);
	line->running = take_number(fields);
	line->note = text_between(fields->field.data, fields->end);
	line->traits.whole = has_two_decimals(line->running);
	return is_digits(line->runtime) && starts_value(line->running);
}

/* A name of digits alone is believed only in a line that is perf's in every other way. */
static bool has_event(const struct line *line)
{
	return line->event.size > 0 &&
	       (!is_value(line->event) ||
	        (line->traits.aligned && text_starts(line->running, "100")));
}

/* What follows the time and the place. Flattened, so that `fields` stays in registers. */
__attribute__((flatten)) static enum line_kind read_count(struct fields fields, struct line *line)
{
	if (fields.field.size == 0 && !is_known_unit(peek(fields))) /* further metrics */
		return is_last(&fields) ? LINE_FOREIGN : LINE_REMARK;
	bool has_value = take_value(&fields, line);
	if (has_value && text_is(fields.field, "Joules") && is_last(&fields))
		return LINE_FRAGMENT;
	take_names(&fields, line);
	bool has_rest = take_times(&fields, line) && has_event(line);
	line->traits.certain |= line->traits.whole && line->traits.aligned;
	if (fields.separator == ' ' && !line->traits.whole) /* that is too much like prose */
		return LINE_FOREIGN;
	if (has_value && has_rest)
		return LINE_COUNTER;
	return (has_value || line->traits.whole) && line->traits.aligned &&
	                       is_known_event(line->event)
	               ? LINE_DAMAGED
	               : LINE_FOREIGN;
}

/* For a thread whose name holds the separator. `kind` and `line` stay if there is none. */
static enum line_kind read_as_thread(struct text rest, char separator, enum line_kind kind,
                                     struct line *line)
{
	size_t size = thread_size(rest, separator, THREAD_NAME_MOST);

	if (size == 0)
		return kind;
	struct line other = {line->time, {rest.data, size}, .traits.summary = line->traits.summary};
	enum line_kind found = read_count(fields_of(text_after(rest, size + 1), separator), &other);
	if (found == LINE_COUNTER && other.traits.whole) {
		*line = other;
		return found;
	}
	return found == LINE_REMARK && kind == LINE_FOREIGN ? found : kind;
}

enum line_kind separated_parse(struct text text, char separator, struct line *line)
{
	struct fields fields = fields_of(text_after(text, span_of(text, ' ', ' ')), separator);

	line_clear(line);
	take_time(&fields, line);
	struct text rest = text_between(fields.field.data, fields.end);
	take_place(&fields, line);
	enum line_kind kind = read_count(fields, line);
	if (kind == LINE_COUNTER && line->traits.whole && line->traits.aligned)
		return kind;
	return read_as_thread(rest, separator, kind, line);
}
