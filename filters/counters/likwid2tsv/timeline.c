#include "filters/counters/likwid2tsv/timeline.h"

#include "common/base/report.h"
#include "common/number/parse.h"
#include "filters/counters/likwid2tsv/split.h"
#include "filters/counters/likwid2tsv/titles.h"

enum { GROUP, SERIES, THREADS, TIME, LEADING_FIELDS };
enum { MOST_GROUPS = 999, GROUP_DIGITS = 3 };

/* The first three fields of a row. */
struct shape {
	uint64_t group, series, threads;
	char separator;
};

/* Headers. */

static void add_place(struct timeline *timeline, const char *prefix, uint64_t number)
{
	struct buffer place = {0};

	buffer_printf(&place, "%s%llu", prefix, (unsigned long long)number);
	while (!dictionary_add_new(&timeline->places, buffer_text(&place)))
		buffer_printf(&place, " #%zu", timeline->places.count + 1);
	buffer_free(&place);
}

static bool take_threads(struct timeline *timeline, struct text rest)
{
	if (!text_take(&rest, "HWThreads") && !text_take(&rest, "Cores") &&
	    !text_take(&rest, "CORES"))
		return false;
	struct text list = text_trim(text_after(rest, rest.size > 0));
	if (list.size == 0 || !is_digit(list.data[0]))
		return false;
	timeline_free(timeline);
	for (uint64_t cpu; text_to_unsigned(text_digits(&list), &cpu);
	     list = text_after(list, list.size > 0))
		add_place(timeline, "CPU", cpu);
	return true;
}

static struct timeline_group *add_group(struct timeline *timeline, size_t index)
{
	timeline->groups = grow(timeline->groups, &timeline->group_capacity, index + 1,
	                        sizeof *timeline->groups);
	if (timeline->group_count <= index)
		timeline->group_count = index + 1;
	return &timeline->groups[index];
}

static bool take_names(struct timeline *timeline, struct text rest)
{
	static const char last_key[] = "Total runtime [s]";
	const char *key = text_starts(rest, "GID") ? text_find(rest, last_key) : NULL;

	if (!key)
		return false;
	struct text names = text_between(key + strlen(last_key), text_end(rest));
	struct timeline_group *group = add_group(timeline, timeline->group_count);

	group->kind = text_find(rest, "EventCount") ? KIND_EVENT : KIND_METRIC;
	if (key[-1] == ' ') {
		buffer_set(&group->words, names);
		return true;
	}
	titles_split(text_after(names, names.size > 0), key[-1], &timeline->fields);
	series_name(&group->series, timeline->fields.items, NULL, timeline->fields.count);
	return true;
}

enum timeline_line timeline_take_header(struct timeline *timeline, struct text line)
{
	struct text rest = text_trim(text_after(line, 1));

	if (take_threads(timeline, rest))
		return TIMELINE_THREADS;
	return take_names(timeline, rest) ? TIMELINE_NAMES : TIMELINE_FOREIGN;
}

/* Rows. */

static bool take_count(struct text *rest, char separator, uint64_t *count)
{
	if (!text_to_unsigned(text_digits(rest), count) || *count == 0 || *count > UINT32_MAX ||
	    rest->size == 0 || rest->data[0] != separator)
		return false;
	*rest = text_after(*rest, 1);
	return true;
}

/* Also checks that a time with a fraction follows. */
static bool parse_shape(struct text rest, struct shape *shape)
{
	struct text after = rest;

	text_digits(&after);
	if (after.size == 0 || !memchr(" ,;\t", after.data[0], 4))
		return false;
	shape->separator = after.data[0];
	return take_count(&rest, shape->separator, &shape->group) && shape->group <= MOST_GROUPS &&
	       take_count(&rest, shape->separator, &shape->series) &&
	       take_count(&rest, shape->separator, &shape->threads) &&
	       text_digits(&rest).size > 0 && text_starts(rest, ".");
}

static bool is_named(const struct timeline *timeline, struct shape shape)
{
	return shape.group <= timeline->group_count && shape.threads == timeline->places.count &&
	       shape.series == timeline->groups[shape.group - 1].series.count;
}

/* A row may follow what the program printed with no newline, even if that ends in digits. */
static bool find_named_row(const struct timeline *timeline, struct text *line, struct shape *shape)
{
	for (struct text rest = *line; rest.size > 0 && timeline->group_count > 0;) {
		struct text digits = text_digits(&rest);

		for (size_t size = digits.size < GROUP_DIGITS ? digits.size : GROUP_DIGITS;
		     size > 0; size--) {
			struct text row = text_between(rest.data - size, text_end(rest));

			if (parse_shape(row, shape) && is_named(timeline, *shape)) {
				*line = row;
				return true;
			}
		}
		rest = text_after(rest, rest.size > 0);
	}
	return false;
}

static void split_row(struct text line, char separator, struct cells *fields)
{
	const char *start = line.data, *end = text_end(line);

	fields->count = 0;
	for (const char *block = start; block < end; block += SCAN_WIDTH)
		for (uint64_t stops = scan_byte(block, separator);
		     stops && block + scan_first(stops) < end; stops &= stops - 1) {
			cells_add(fields, text_between(start, block + scan_first(stops)));
			start = block + scan_first(stops) + 1;
		}
	if (start < end)
		cells_add(fields, text_between(start, end));
}

/* Without headers, only its length and its many decimals tell a row from a program's numbers. */
static bool is_nameless_row(struct timeline *timeline, struct text line, struct shape *shape)
{
	enum { LEAST_TIME_SIZE = 8 };

	if (!parse_shape(line, shape))
		return false;
	split_row(line, shape->separator, &timeline->fields);
	return timeline->fields.count == LEADING_FIELDS + shape->series * shape->threads &&
	       timeline->fields.items[TIME].size >= LEAST_TIME_SIZE;
}

static void number_series(struct timeline *timeline, struct timeline_group *group, uint64_t count)
{
	struct buffer names = {0};

	for (uint64_t i = 1; i <= count; i++)
		buffer_printf(&names, "metric%llu,", (unsigned long long)i);
	split_fields(buffer_text(&names), ',', &timeline->fields);
	series_name(&group->series, timeline->fields.items, NULL, timeline->fields.count);
	buffer_free(&names);
}

/* The first row of a group settles its titles, if blanks part them. */
static void settle_words(struct timeline *timeline, struct text line, struct input *input)
{
	struct shape shape;

	if (!parse_shape(line, &shape) || shape.group > timeline->group_count ||
	    shape.threads != timeline->places.count)
		return;
	struct timeline_group *group = &timeline->groups[shape.group - 1];
	if (group->words.size == 0 || shape.series > group->words.size)
		return;
	if (titles_split_words(buffer_text(&group->words), shape.series, &timeline->fields)) {
		series_name(&group->series, timeline->fields.items, NULL, timeline->fields.count);
	} else {
		input_warn(input,
		           "cannot tell where the names of group %llu end, so its metrics are only "
		           "numbered; with -O, likwid puts commas between them",
		           (unsigned long long)shape.group);
		number_series(timeline, group, shape.series);
	}
	buffer_free(&group->words);
}

static void make_up_names(struct timeline *timeline, struct shape shape, struct input *input)
{
	struct timeline_group *group = add_group(timeline, shape.group - 1);

	if (!timeline->is_nameless)
		input_warn(input, "the timeline has no headers, so its metrics and threads are "
		                  "only numbered; likwid prints the headers to standard output: "
		                  "cat OUT ERR | likwid2tsv");
	for (uint64_t i = timeline->places.count + 1; !timeline->is_nameless && i <= shape.threads;
	     i++)
		add_place(timeline, "thread", i);
	timeline->is_nameless = true;
	number_series(timeline, group, shape.series);
	group->kind = KIND_METRIC;
}

static bool lacks_names(const struct timeline *timeline, struct shape shape)
{
	return timeline->group_count == 0 ||
	       (timeline->is_nameless && (shape.group > timeline->group_count ||
	                                  timeline->groups[shape.group - 1].series.count == 0));
}

static bool check_row(struct timeline *timeline, struct shape shape, struct input *input)
{
	struct cells *fields = &timeline->fields;

	if (input->unterminated)
		return input_fail_cut(input, "the input ends in the middle of a timeline's row");
	if (!is_named(timeline, shape))
		return input_fail(input,
		                  "the timeline's headers have no group %llu with %llu metrics of "
		                  "%llu threads, as this row has",
		                  (unsigned long long)shape.group, (unsigned long long)shape.series,
		                  (unsigned long long)shape.threads);
	if (fields->count != LEADING_FIELDS + shape.series * shape.threads)
		return input_fail(input,
		                  "the timeline's row has %zu values, not %llu; if other output is "
		                  "mixed into it, give likwid a file of its own with -o",
		                  fields->count - LEADING_FIELDS,
		                  (unsigned long long)shape.series * shape.threads);
	for (size_t i = TIME; i < fields->count; i++)
		if (!value_clean(&fields->items[i]))
			return input_fail(input, "%s in the timeline %s",
			                  quote(fields->items[i]).string,
			                  parse_fault(fields->items[i]));
	return true;
}

static enum timeline_line advance(struct timeline *timeline, struct text time)
{
	struct number seconds;
	double before = timeline->seconds;

	parse_number(time, '.', &seconds);
	timeline->seconds = number_to_double(seconds);
	return timeline->row_count++ > 0 && timeline->seconds <= before ? TIMELINE_RESTART
	                                                                : TIMELINE_ROW;
}

enum timeline_line timeline_take_row(struct timeline *timeline, struct text line,
                                     bool may_be_nameless, struct input *input, struct sheet *sheet,
                                     struct text *group)
{
	struct shape shape;

	if (timeline->group_count > 0)
		settle_words(timeline, line, input);
	if (!find_named_row(timeline, &line, &shape) &&
	    !((timeline->group_count > 0 || may_be_nameless) &&
	      is_nameless_row(timeline, line, &shape)))
		return TIMELINE_FOREIGN;
	if (lacks_names(timeline, shape))
		make_up_names(timeline, shape, input);
	split_row(line, shape.separator, &timeline->fields);
	if (!check_row(timeline, shape, input))
		return TIMELINE_FOREIGN;

	const struct timeline_group *named = &timeline->groups[shape.group - 1];
	const struct text *fields = timeline->fields.items;
	*group = fields[GROUP];
	*sheet = (struct sheet){named->kind,
	                        fields[TIME],
	                        &timeline->places,
	                        named->series.items,
	                        fields + LEADING_FIELDS,
	                        timeline->places.count,
	                        named->series.count};
	return advance(timeline, fields[TIME]);
}

void timeline_free(struct timeline *timeline)
{
	for (size_t i = 0; i < timeline->group_count; i++) {
		series_free(&timeline->groups[i].series);
		buffer_free(&timeline->groups[i].words);
	}
	free(timeline->groups);
	free(timeline->fields.items);
	dictionary_free(&timeline->places);
	*timeline = (struct timeline){0};
}
