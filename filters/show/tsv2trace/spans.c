#include "filters/show/tsv2trace/spans.h"

#include <inttypes.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/order.h"
#include "common/table/names.h"
#include "common/timeline/clock_column.h"

enum { MOST_TRIES = 64, EXACT_DIGITS = 15 };

struct span {
	int64_t start, end; /* nanoseconds */
	uint64_t offset;    /* in the details */
	uint32_t size, lane;
};

/* What a column is for. A DEVICE is a GROUP whose cells are shown with its name. */
enum use { DETAIL, GROUP, DEVICE, LANE, NAME, TIME };

struct reading {
	struct table *table;
	enum use *uses;
	struct clock_column start, end;
	bool is_duration; /* `end` counts from the start */
	size_t name, kind;
	struct buffer lane, scratch;
};

static bool has(const struct table *table, const char *column)
{
	return names_find(&table->names, column) != DICTIONARY_ABSENT;
}

/* The column that says when a span ends, or NULL. */
static const char *end_column(const struct table *table)
{
	static const char *const names[] = {"end", "seconds", "duration"};

	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (has(table, names[i]))
			return names[i];
	return NULL;
}

bool spans_fit(struct table *table)
{
	return has(table, "start") && end_column(table) &&
	       !(has(table, "metric") && has(table, "value"));
}

static size_t assign(struct reading *reading, size_t column, enum use use)
{
	if (column != TABLE_ABSENT)
		reading->uses[column] = use;
	return column;
}

static struct clock_column assign_clock(struct reading *reading, const char *name)
{
	struct clock_column clock =
		clock_column_of(reading->table, table_column(reading->table, name));

	assign(reading, clock.column, TIME);
	assign(reading, clock.unit_column, TIME);
	return clock;
}

/*
 * A lane is a rank, a GPU's stream, or else a thread. What stands before the first of those is the
 * labels, and then a module, or a run with its process and device.
 */
static void assign_lanes(struct reading *reading, const struct strings *chosen)
{
	struct table *table = reading->table;
	size_t run = table_find(table, "run"), first = table_find(table, "rank");

	if (first == TABLE_ABSENT && run != TABLE_ABSENT)
		first = table_find(table, has(table, "stream") ? "stream" : "thread");
	else
		run = TABLE_ABSENT;
	for (size_t column = 0; first != TABLE_ABSENT && column < first; column++)
		assign(reading, column, run != TABLE_ABSENT && column >= run ? DEVICE : GROUP);
	if (chosen->count == 0) {
		assign(reading, first, LANE);
		assign(reading, table_find(table, "stream"), LANE);
		assign(reading, table_find(table, "thread"), LANE);
	}
	for (size_t i = 0; i < chosen->count; i++)
		assign(reading, table_column(table, chosen->items[i]), LANE);
}

static void assign_columns(struct reading *reading, const struct strings *lane_lists)
{
	static struct strings lanes;
	struct table *table = reading->table;

	lanes = names_split("--group", lane_lists);
	assign_lanes(reading, &lanes);
	reading->name = table_find(table, has(table, "op") ? "op" : "name");
	if (reading->name != TABLE_ABSENT && reading->uses[reading->name] != LANE)
		assign(reading, reading->name, NAME);
	reading->kind = has(table, "stream") ? table_find(table, "kind") : TABLE_ABSENT;
	reading->start = assign_clock(reading, "start");
	reading->end = assign_clock(reading, end_column(table));
	reading->is_duration = !has(table, "end");
}

/* Such as "DXT_POSIX" or "run 1 device 0" for a group, and "rank 3" for a lane. */
static void spell(struct reading *reading, bool is_lane)
{
	const struct table *table = reading->table;
	struct buffer *out = &reading->lane;
	size_t before = out->size;

	for (size_t column = 0; column < table->width; column++) {
		enum use use = reading->uses[column];

		if (!(is_lane ? use == LANE : use == GROUP || use == DEVICE) ||
		    table_key(table, column).size == 0)
			continue;
		if (out->size > before)
			buffer_add_byte(out, ' ');
		if (use != GROUP) {
			buffer_add(out, table_name(table, column));
			buffer_add_byte(out, ' ');
		}
		buffer_add(out, table_key(table, column));
	}
	if (out->size == before && is_lane && reading->kind != TABLE_ABSENT)
		buffer_add(out,
		           table_key(table, reading->kind)); /* the host's work has no stream */
	if (out->size == before)
		buffer_add_string(out, "spans");
}

static uint32_t find_lane(struct spans *spans, struct reading *reading)
{
	reading->lane.size = 0;
	spell(reading, false);
	buffer_add_byte(&reading->lane, '\t');
	spell(reading, true);
	return (uint32_t)dictionary_add_next(&spans->lanes, buffer_text(&reading->lane));
}

/* A viewer reads numbers as doubles, so a long id stays text. So does a name like 007. */
static void add_value(struct buffer *out, struct text text)
{
	char digits[FORMAT_SIZE];
	struct number number;

	if (text.size <= EXACT_DIGITS && parse_number(text, '.', &number) &&
	    number.kind == NUMBER_FINITE &&
	    text_equal(text, text_between(digits, format_number(digits, number))))
		buffer_add(out, text);
	else
		escape_json(out, text);
}

static void add_details(struct buffer *out, struct reading *reading)
{
	const struct table *table = reading->table;
	const char *comma = "";

	escape_json(out, reading->name == TABLE_ABSENT
	                         ? text_of("span")
	                         : cell_unescape(table->cells[reading->name], &reading->scratch));
	buffer_add_string(out, ",\"args\":{");
	for (size_t column = 0; column < table->width; column++) {
		if (reading->uses[column] != DETAIL || table->cells[column].size == 0)
			continue;
		buffer_add_string(out, comma);
		escape_json(out, cell_unescape(table_name(table, column), &reading->scratch));
		buffer_add_byte(out, ':');
		add_value(out, cell_unescape(table->cells[column], &reading->scratch));
		comma = ",";
	}
	buffer_add_string(out, "}}");
}

/* In whole nanoseconds, towards zero. */
static bool to_nanoseconds(struct number seconds, int64_t *nanoseconds)
{
	int sign = seconds.kind == NUMBER_FINITE ? number_sign(seconds) : 0;
	uint64_t whole = 0;

	seconds.digits *= sign;
	if (!number_to_unsigned(seconds, 9, &whole) || whole > INT64_MAX)
		return false;
	*nanoseconds = sign * (int64_t)whole;
	return true;
}

static bool read_times(struct reading *reading, struct span *span)
{
	struct number start, end;
	int64_t duration;

	if (!clock_column_read(&reading->start, reading->table, &start) ||
	    !clock_column_read(&reading->end, reading->table, &end))
		return false;
	return to_nanoseconds(start, &span->start) &&
	       to_nanoseconds(reading->is_duration ? number_add(start, end) : end, &span->end) &&
	       !__builtin_sub_overflow(span->end, span->start, &duration) && duration >= 0;
}

static bool read_span(struct spans *spans, struct reading *reading)
{
	struct buffer *details = &spans->details.tail;
	struct span span = {.offset = spill_buffer_size(&spans->details)};
	size_t before = details->size;

	if (!read_times(reading, &span))
		return false;
	if (spans->count == 0 || span.start < spans->earliest)
		spans->earliest = span.start;
	span.lane = find_lane(spans, reading);
	add_details(details, reading);
	span.size = (uint32_t)(details->size - before);
	spill_buffer_advance(&spans->details);
	spans->items = grow(spans->items, &spans->capacity, spans->count + 1, sizeof span);
	spans->items[spans->count++] = span;
	return true;
}

void spans_read(struct spans *spans, struct table *table, const struct strings *lane_lists)
{
	struct reading reading = {table, allocate(table->width, sizeof *reading.uses)};
	uint64_t left_out = 0;

	assign_columns(&reading, lane_lists);
	while (table_next(table))
		left_out += !read_span(spans, &reading);
	table_close(table);
	if (spans->count == 0)
		die(left_out > 0 ? "no row has a start and an end, so there is nothing to draw; a "
		                   "tool's summary has no times, so export its trace"
		                 : "the table has no rows, so there is nothing to draw");
	if (left_out > 0)
		warn("left out %" PRIu64 " row%s whose start or end is missing, or whose end comes "
		     "before its start",
		     left_out, left_out == 1 ? "" : "s");
	unit_cache_free(&reading.start.units);
	unit_cache_free(&reading.end.units);
	free(reading.uses);
	buffer_free(&reading.lane);
	buffer_free(&reading.scratch);
}

/* Writing. Viewers drop a slice that overlaps another, so a lane takes as many rows as it needs. */

struct lane {
	size_t group;
	unsigned first_row; /* its tid */
	struct text name;
	int64_t *ends; /* of the last slice in each row */
	size_t rows, capacity;
};

static int by_lane_and_time(const void *first, const void *second)
{
	const struct span *a = first, *b = second;

	if (a->lane != b->lane)
		return a->lane < b->lane ? -1 : 1;
	if (a->start != b->start)
		return a->start < b->start ? -1 : 1;
	return a->offset < b->offset ? -1 : 1;
}

static int by_name(const void *a, const void *b, void *lanes)
{
	struct text first = dictionary_key(lanes, *(const uint32_t *)a);
	struct text second = dictionary_key(lanes, *(const uint32_t *)b);
	int order = order_compare_names(text_cut(&first, '\t'), text_cut(&second, '\t'));

	return order != 0 ? order : order_compare_names(first, second);
}

/* Returns the lanes in the order of their names, which the spans then count by. */
static uint32_t *sort_spans(struct spans *spans)
{
	uint32_t *order = allocate(spans->lanes.count, sizeof *order);
	uint32_t *places = allocate(spans->lanes.count, sizeof *places);

	for (uint32_t i = 0; i < spans->lanes.count; i++)
		order[i] = i;
	qsort_r(order, spans->lanes.count, sizeof *order, by_name, &spans->lanes);
	for (size_t i = 0; i < spans->lanes.count; i++)
		places[order[i]] = (uint32_t)i;
	for (size_t i = 0; i < spans->count; i++)
		spans->items[i].lane = places[spans->items[i].lane];
	qsort(spans->items, spans->count, sizeof *spans->items, by_lane_and_time);
	free(places);
	return order;
}

static unsigned find_row(struct lane *lane, struct events *events, const struct span *span)
{
	size_t row = 0;

	while (row < lane->rows && row < MOST_TRIES && lane->ends[row] > span->start)
		row++;
	if (row == lane->rows || row == MOST_TRIES) {
		row = lane->rows++;
		lane->ends = grow(lane->ends, &lane->capacity, lane->rows, sizeof *lane->ends);
		events_name_lane(events, lane->group, lane->first_row + (unsigned)row, lane->name);
	}
	lane->ends[row] = span->end;
	return lane->first_row + (unsigned)row;
}

static void write_span(struct spans *spans, struct events *events, struct lane *lane,
                       const struct span *span)
{
	unsigned row = find_row(lane, events, span);
	struct buffer *out = events_next(events);

	buffer_printf(out, "{\"ph\":\"X\",\"pid\":%zu,\"tid\":%u,\"ts\":", lane->group, row);
	events_time(events, span->start);
	buffer_add_string(out, ",\"dur\":");
	json_duration(out, span->end - span->start);
	buffer_add_string(out, ",\"name\":");
	spill_buffer_read(&spans->details, span->offset, buffer_reserve(out, span->size),
	                  span->size);
	out->size += span->size;
}

void spans_write(struct spans *spans, struct events *events)
{
	uint32_t *order = sort_spans(spans);
	struct lane lane = {.first_row = 1};
	struct text group = {0};

	for (size_t i = 0; i < spans->count; i++) {
		const struct span *span = &spans->items[i];

		if (i == 0 || span->lane != span[-1].lane) {
			lane.name = dictionary_key(&spans->lanes, order[span->lane]);
			struct text its_group = text_cut(&lane.name, '\t');
			if (!text_equal(its_group, group))
				lane.group = events_add_group(events, its_group);
			group = its_group;
			lane.first_row += (unsigned)lane.rows;
			lane.rows = 0;
		}
		write_span(spans, events, &lane, span);
	}
	free(lane.ends);
	free(order);
	free(spans->items);
	dictionary_free(&spans->lanes);
	spill_buffer_free(&spans->details);
}
