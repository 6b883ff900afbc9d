#include "filters/darshan/darshan2tsv/activity.h"

#include <math.h>

#include "common/base/memory.h"
#include "filters/darshan/darshan2tsv/heatmap.h"

/* In seconds. No job runs for 31 years, and a trace's columns double from a tenth of 1 ms. */
static const double latest_time = 1e9, finest_trace = 1e-4;

/* Rounding must not carry the end of a bin into the next column. */
static const double slack = 1e-6;

static void double_the_columns(struct activity *activity)
{
	for (size_t row = 0; row < activity->rows; row++)
		for (size_t column = 1; column < activity->columns; column++)
			for (enum direction way = 0; way < DIRECTIONS; way++) {
				activity->bytes[row][column / 2][way] +=
					activity->bytes[row][column][way];
				activity->bytes[row][column][way] = 0;
			}
	activity->columns = (activity->columns + 1) / 2;
	activity->column_seconds *= 2;
}

/* Spreads the bytes evenly over the time. What is impossible is left out. */
static void add(struct activity *activity, int64_t rank, enum direction way, double start,
                double end, int64_t bytes)
{
	size_t row = (size_t)(rank / activity->ranks_in_row);

	if (rank < 0 || row >= activity->rows || bytes < 0 ||
	    !(0 <= start && start <= end && end < latest_time))
		return;
	if (bytes > 0)
		*tally_at(&activity->of_rank[way], (uint64_t)rank) += (double)bytes;
	while (end > (GRID_COLUMNS + slack / 2) * activity->column_seconds)
		double_the_columns(activity);

	double from = start / activity->column_seconds, to = end / activity->column_seconds;
	size_t last = (size_t)fmax(0, to - slack), first = (size_t)fmin((double)last, from + slack);
	for (size_t column = first; column <= last; column++) {
		double inside = fmin(to, (double)column + 1) - fmax(from, (double)column);

		activity->bytes[row][column][way] +=
			(double)bytes * (first == last ? 1 : inside / (to - from));
	}
	activity->columns = last >= activity->columns ? last + 1 : activity->columns;
}

static void add_heatmap(struct activity *activity, const struct record *record)
{
	double width = heatmap_bin_width(record);

	if (activity->columns == 0 && width > finest_trace && width < latest_time)
		activity->column_seconds = width;
	for (size_t bin = 0; bin < heatmap_bin_count(record); bin++) {
		double start = (double)bin * width, end = (double)(bin + 1) * width;

		add(activity, record->rank, READING, start, end, heatmap_read(record, bin));
		add(activity, record->rank, WRITING, start, end, heatmap_written(record, bin));
	}
}

static void add_trace(struct activity *activity, struct reader *reader)
{
	for (struct segment one; reader_next_segment(reader, &one);)
		add(activity, reader->record.rank, one.is_write ? WRITING : READING, one.start,
		    one.end, one.length);
}

void activity_read(struct activity *activity, struct reader *reader)
{
	const struct record *record = &reader->record;
	int64_t ranks = reader->log.job.ranks;

	if (ranks < 1 || ranks > MOST_RANKS ||
	    (record->module != HEATMAP && modules_have(reader->present, HEATMAP)))
		return;
	activity->ranks_in_row = (ranks - 1) / GRID_ROWS + 1;
	activity->rows = (size_t)((ranks - 1) / activity->ranks_in_row + 1);
	activity->column_seconds = finest_trace;
	activity->bytes = allocate(activity->rows, sizeof *activity->bytes);
	while (reader_next(reader))
		if (record->module != HEATMAP)
			add_trace(activity, reader);
		else if (!modules_have(modules_above(reader->present), heatmap_layer(record)))
			add_heatmap(activity, record);
}

void activity_free(struct activity *activity)
{
	free(activity->bytes);
	tally_free(&activity->of_rank[READING]);
	tally_free(&activity->of_rank[WRITING]);
}
