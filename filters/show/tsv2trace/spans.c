#include "filters/show/tsv2trace/spans.h"

#include <inttypes.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/spool.h"
#include "common/table/names.h"

enum { MOST_TRIES = 64, EXACT_DIGITS = 15 };

struct span {
	int64_t start, end; /* nanoseconds */
	uint64_t offset;    /* in the spool */
	uint32_t size, lane;
};

/* What a column is for. */
enum use { DETAIL, GROUP, LANE, NAME, TIME };

struct reading {
	struct table *table;
	enum use *uses;
	size_t start, end, name;
	struct buffer lane, scratch;
};

bool spans_fit(struct table *table)
{
	const struct dictionary *names = &table->names;

	return names_find(names, "start") != DICTIONARY_ABSENT &&
	       names_find(names, "end") != DICTIONARY_ABSENT &&
	       (names_find(names, "metric") == DICTIONARY_ABSENT ||
	        names_find(names, "value") == DICTIONARY_ABSENT);
}

static size_t assign(struct reading *reading, size_t column, enum use use)
{
	if (column != TABLE_ABSENT)
		reading->uses[column] = use;
	return column;
}

/* What stands before `rank` is the labels and the module. */
static void assign_columns(struct reading *reading, const struct strings *lane_lists)
{
	static struct strings lanes;
	struct table *table = reading->table;
	size_t rank = table_find(table, "rank"), name = table_find(table, "op");

	lanes = names_split("--group", lane_lists);
	for (size_t column = 0; rank != TABLE_ABSENT && column < rank; column++)
		assign(reading, column, GROUP);
	reading->name =
		assign(reading, name != TABLE_ABSENT ? name : table_find(table, "name"), NAME);
	if (lanes.count == 0) {
		assign(reading, rank, LANE);
		assign(reading, table_find(table, "thread"), LANE);
	}
	for (size_t i = 0; i < lanes.count; i++)
		assign(reading, table_column(table, lanes.items[i]), LANE);
	reading->start = assign(reading, table_column(table, "start"), TIME);
	reading->end = assign(reading, table_column(table, "end"), TIME);
}

/* Such as "DXT_POSIX" for a group, and "rank 3" for a lane. */
static void spell(struct reading *reading, enum use use)
{
	const struct table *table = reading->table;
	struct buffer *out = &reading->lane;
	size_t before = out->size;

	for (size_t column = 0; column < table->width; column++) {
		if (reading->uses[column] != use || table_key(table, column).size == 0)
			continue;
		if (out->size > before)
			buffer_add_byte(out, ' ');
		if (use == LANE) {
			buffer_add(out, table_name(table, column));
			buffer_add_byte(out, ' ');
		}
		buffer_add(out, table_key(table, column));
	}
	if (out->size == before)
		buffer_add_string(out, "spans");
}

static uint32_t find_lane(struct spans *spans, struct reading *reading)
{
	reading->lane.size = 0;
	spell(reading, GROUP);
	buffer_add_byte(&reading->lane, '\t');
	spell(reading, LANE);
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
		json_string(out, text);
}

static void add_details(struct buffer *out, struct reading *reading)
{
	const struct table *table = reading->table;
	const char *comma = "";

	json_string(out, reading->name == TABLE_ABSENT
	                         ? text_of("span")
	                         : cell_unescape(table->cells[reading->name], &reading->scratch));
	buffer_add_string(out, ",\"args\":{");
	for (size_t column = 0; column < table->width; column++) {
		if (reading->uses[column] != DETAIL || table->cells[column].size == 0)
			continue;
		buffer_add_string(out, comma);
		json_string(out, cell_unescape(table_name(table, column), &reading->scratch));
		buffer_add_byte(out, ':');
		add_value(out, cell_unescape(table->cells[column], &reading->scratch));
		comma = ",";
	}
	buffer_add_string(out, "}}");
}

static bool read_time(struct table *table, size_t column, int64_t *nanoseconds)
{
	struct number time = table_number(table, column);
	uint64_t whole = 0;
	bool good = time.kind == NUMBER_FINITE && number_sign(time) >= 0 &&
	            number_to_unsigned(time, 9, &whole);

	*nanoseconds = (int64_t)whole;
	return good && whole <= INT64_MAX;
}

static bool read_span(struct spans *spans, struct reading *reading, uint64_t *offset)
{
	struct buffer *details = &spans->details.buffer;
	struct span span = {.offset = *offset};
	size_t before = details->size;

	if (!read_time(reading->table, reading->start, &span.start) ||
	    !read_time(reading->table, reading->end, &span.end) || span.end < span.start)
		return false;
	span.lane = find_lane(spans, reading);
	add_details(details, reading);
	span.size = (uint32_t)(details->size - before);
	*offset += span.size;
	output_advance(&spans->details);
	spans->items = grow(spans->items, &spans->capacity, spans->count + 1, sizeof span);
	spans->items[spans->count++] = span;
	return true;
}

void spans_read(struct spans *spans, struct table *table, const struct strings *lane_lists)
{
	struct reading reading = {table, allocate(table->width, sizeof *reading.uses)};
	uint64_t offset = 0, left_out = 0;

	assign_columns(&reading, lane_lists);
	spans->details = spool_create();
	while (table_next(table))
		left_out += !read_span(spans, &reading, &offset);
	table_close(table);
	if (left_out > 0)
		warn("left out %" PRIu64 " row%s whose start or end is missing or negative, or "
		     "whose end comes before its start",
		     left_out, left_out == 1 ? "" : "s");
	if (spans->count == 0)
		die("the table has no rows, so there is nothing to draw");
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

/* Returns the lanes in the order of their names, which the spans then count by. */
static size_t *sort_spans(struct spans *spans)
{
	size_t *order = dictionary_order(&spans->lanes);
	uint32_t *places = allocate(spans->lanes.count, sizeof *places);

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
	json_time(out, span->start);
	buffer_add_string(out, ",\"dur\":");
	json_time(out, span->end - span->start);
	buffer_add_string(out, ",\"name\":");
	size_t size = spool_read(&spans->details, span->offset, buffer_reserve(out, span->size),
	                         span->size);
	out->size += size;
}

void spans_write(struct spans *spans, struct events *events)
{
	size_t *order = sort_spans(spans);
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
	output_close(&spans->details);
}
