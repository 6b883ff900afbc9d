#include "filters/darshan/apmpi2tsv/rows.h"

#include <math.h>

enum { KEY_COUNT = 3, METRIC_COUNT = 12, MICROSECONDS = 1000000 };

const char *const wide_columns[KEY_COUNT + METRIC_COUNT + 1] = {
	"rank",         "node",         "call",        "total_time", "count",
	"total_bytes",  "size_0_256",   "size_256_1k", "size_1k_8k", "size_8k_256k",
	"size_256k_1m", "size_1m_plus", "min_time",    "max_time",   "total_sync_time"};
static const char *const units[METRIC_COUNT] = {
	"s", "calls", "bytes", "calls", "calls", "calls", "calls", "calls", "calls", "s", "s", "s"};

const char *const long_columns[] = {"rank", "node", "call", "metric", "value", "unit", NULL};
const char *const rank_columns[] = {"rank", "node", "total_comm_time", "total_comm_sync_time",
                                    NULL};

/* The fewest digits for a double, and the six decimals that text had. */
static char *format_time(char *out, const struct profile *profile, double time)
{
	if (!profile->in_microseconds)
		return format_double(out, time);
	uint64_t microseconds = (uint64_t)fabs(time);
	*out = '-';
	char *point = format_unsigned(out + (time < 0), microseconds / MICROSECONDS);
	char *end = format_unsigned(point, MICROSECONDS + microseconds % MICROSECONDS);
	*point = '.'; /* over the 1 that kept the zeros in front */
	return end;
}

static void add_time(const struct rows *rows, struct buffer *row, bool known, double time)
{
	char *out = buffer_reserve(row, FORMAT_SIZE);

	row_close_cell(row, known ? format_time(out, rows->profile, time) : out);
}

static inline void add_count(struct buffer *row, bool known, uint64_t count)
{
	char *out = buffer_reserve(row, FORMAT_SIZE);

	row_close_cell(row, known ? format_unsigned(out, count) : out);
}

static void add_metrics(const struct rows *rows, struct buffer *row, const struct call *call,
                        const struct tally *tally)
{
	add_time(rows, row, true, tally->total_time);
	add_count(row, true, tally->count);
	add_count(row, call->sized, tally->bytes);
	for (size_t i = 0; i < BIN_COUNT; i++)
		add_count(row, call->sized, tally->bins[i]);
	add_time(rows, row, tally->count > 0, tally->min_time);
	add_time(rows, row, tally->count > 0, tally->max_time);
	add_time(rows, row, call->synced && rows->profile->sync, tally->sync_time);
}

/* The calls that get a row: those made, slowest first, then any others. Ties keep their order. */
static size_t order_calls(const struct rows *rows, const struct tally *tallies,
                          size_t order[CALL_COUNT])
{
	size_t count = 0;

	for (size_t call = 0; call < CALL_COUNT; call++) {
		if (tallies[call].count == 0 || !rows->chosen[call])
			continue;
		size_t at = count++;
		for (; at > 0 && tallies[order[at - 1]].total_time < tallies[call].total_time; at--)
			order[at] = order[at - 1];
		order[at] = call;
	}
	for (size_t call = 0; call < CALL_COUNT; call++)
		if (tallies[call].count == 0 && rows->chosen[call] && rows->filled[call])
			order[count++] = call;
	return count;
}

static void set_prefix(struct rows *rows, const struct rank *rank)
{
	buffer_set(&rows->prefix, buffer_text(&rows->job->labels));
	row_integer(&rows->prefix, rank->number);
	row_string(&rows->prefix, rank->node);
}

static struct buffer *begin_row(struct rows *rows, const struct call *call)
{
	struct buffer *row = &rows->job->rows;

	buffer_add(row, buffer_text(&rows->prefix));
	row_cell(row, text_of(call->name));
	return row;
}

void rows_wide(struct rows *rows, const struct rank *rank)
{
	size_t order[CALL_COUNT], count = order_calls(rows, rank->tallies, order);

	set_prefix(rows, rank);
	for (size_t i = 0; i < count; i++) {
		struct buffer *row = begin_row(rows, &calls[order[i]]);

		add_metrics(rows, row, &calls[order[i]], &rank->tallies[order[i]]);
		row_end(row);
	}
}

/* A row for each cell of the wide table that is not empty. */
static void add_long_rows(struct rows *rows, const struct call *call, const struct tally *tally)
{
	rows->cells.size = 0;
	add_metrics(rows, &rows->cells, call, tally);

	struct text cells = buffer_text(&rows->cells);
	for (size_t metric = 0; metric < METRIC_COUNT; metric++) {
		struct text value = text_cut(&cells, '\t');

		if (value.size == 0)
			continue;
		struct buffer *row = begin_row(rows, call);
		row_cell(row, text_of(wide_columns[KEY_COUNT + metric]));
		row_padded_cell(row, value);
		row_cell(row, text_of(units[metric]));
		row_end(row);
	}
}

void rows_long(struct rows *rows, const struct rank *rank)
{
	size_t order[CALL_COUNT], count = order_calls(rows, rank->tallies, order);

	set_prefix(rows, rank);
	for (size_t i = 0; i < count; i++)
		add_long_rows(rows, &calls[order[i]], &rank->tallies[order[i]]);
}

void rows_totals(struct rows *rows, const struct rank *rank)
{
	bool some_left_out = memchr(rows->chosen, false, sizeof rows->chosen);
	struct totals totals = some_left_out ? rank_add_up(rank, rows->chosen) : rank->totals;
	struct buffer *row = extract_row(rows->job);

	row_integer(row, rank->number);
	row_string(row, rank->node);
	add_time(rows, row, true, totals.time);
	add_time(rows, row, true, totals.sync_time);
	row_end(row);
}

void rows_free(struct rows *rows)
{
	buffer_free(&rows->prefix);
	buffer_free(&rows->cells);
}
