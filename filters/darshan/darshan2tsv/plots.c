#include "filters/darshan/darshan2tsv/summary.h"

#include <inttypes.h>

#include "common/base/memory.h"

static void add_layer_times(struct summary *summary, const struct totals *totals)
{
	struct buffer rows = {0};

	buffer_add_string(&rows, "layer\tread\twrite\tmetadata\n");
	for (enum module_id module = 0; module < MODULE_COUNT; module++) {
		const struct sums *sums = &totals->layers[module].sums;

		if (totals->layers[module].records > 0)
			buffer_printf(&rows, "%s\t%g\t%g\t%g\n", modules[module].name,
			              sums->of[READ_TIME].real, sums->of[WRITE_TIME].real,
			              sums->of[META_TIME].real);
	}
	summary_add_table(summary, "layer-times", &rows, "lr");
}

static void add_size_counts(struct summary *summary, const struct totals *totals)
{
	struct buffer rows = {0};

	buffer_add_string(&rows, "layer\tsize\tread\twrite\n");
	for (enum module_id module = 0; module < MODULE_COUNT; module++) {
		const struct layer *layer = &totals->layers[module];

		if (!layer->has_sizes || sums_operations(&layer->sums) == 0)
			continue;
		for (size_t bin = 0; bin < BIN_COUNT; bin++)
			buffer_printf(&rows, "%s\t%s\t%" PRId64 "\t%" PRId64 "\n",
			              modules[module].name, bin_titles[bin],
			              layer->sums.of[READ_SIZES + bin].integer,
			              layer->sums.of[WRITE_SIZES + bin].integer);
	}
	summary_add_table(summary, "size-counts", &rows, "llr");
}

/* A column's middle, or where they are too few to make an axis, its span. */
static void add_time(struct buffer *rows, const struct activity *activity, size_t column)
{
	enum { FEWEST_ON_AXIS = 6 };
	double width = activity->column_seconds, start = (double)column * width;

	if (activity->columns < FEWEST_ON_AXIS)
		buffer_printf(rows, "\t%.12g to %.12g\t", start, start + width);
	else
		buffer_printf(rows, "\t%.12g\t", start + width / 2);
}

static double rate_of_all(const struct activity *activity, size_t column, enum direction way)
{
	double bytes = 0;

	for (size_t row = 0; row < activity->rows; row++)
		bytes += activity->bytes[row][column][way];
	return bytes / activity->column_seconds;
}

/* Two points for each column, which draw it as a step. */
static void add_rates(struct summary *summary, const struct activity *activity)
{
	struct buffer rows = {0};

	buffer_add_string(&rows, "time\tread\twrite\n");
	for (size_t column = 0; column < activity->columns; column++)
		for (size_t edge = column; edge <= column + 1; edge++)
			buffer_printf(&rows, "%.12g\t%.9g\t%.9g\n",
			              (double)edge * activity->column_seconds,
			              rate_of_all(activity, column, READING),
			              rate_of_all(activity, column, WRITING));
	summary_add_table(summary, "rates", &rows, "r");
}

static int lower_first(const void *first, const void *second)
{
	int64_t a = *(const int64_t *)first, b = *(const int64_t *)second;

	return (a > b) - (a < b);
}

/* A map cannot name each of many ranks. This does, for those with 1% of the busiest one's bytes. */
static void name_ranks(struct summary *summary, const struct totals *totals, enum direction way)
{
	const struct tally *bytes = &totals->activity.of_rank[way];
	double least = tally_greatest(bytes) / 100, listed = 0, all = 0;
	size_t count = 0;

	if (bytes->keys.count == 0 || totals->reader.log.job.ranks == 1)
		return;
	int64_t *ranks = allocate(bytes->keys.count, sizeof *ranks);
	for (size_t i = 0; i < bytes->keys.count; i++) {
		all += bytes->values[i];
		if (bytes->values[i] >= least) {
			listed += bytes->values[i];
			ranks[count++] = (int64_t)tally_key(bytes, i);
		}
	}
	qsort(ranks, count, sizeof *ranks, lower_first);

	struct buffer *line = summary_start_note(summary, way == READING ? "readers" : "writers");
	buffer_printf(line, "%zu of %" PRId64 " ranks, with %s of the map's bytes: ", count,
	              totals->reader.log.job.ranks, show_share(listed, all).string);
	summary_list_ranks(summary, line, ranks, count);
	buffer_add_byte(line, '\n');
	free(ranks);
}

/* A cell in which nothing moved has an empty rate, and a map of such cells is left out. */
static void add_map(struct summary *summary, const char *name, const struct totals *totals,
                    enum direction way)
{
	const struct activity *activity = &totals->activity;
	int64_t ranks = totals->reader.log.job.ranks, step = activity->ranks_in_row;
	struct buffer rows = {0};
	bool any = false;

	buffer_add_string(&rows, "ranks\ttime\trate\n");
	for (size_t row = 0; row < activity->rows; row++)
		for (size_t column = 0; column < activity->columns; column++) {
			int64_t first = (int64_t)row * step;
			int64_t last = (first + step < ranks ? first + step : ranks) - 1;
			double bytes = activity->bytes[row][column][way];

			buffer_printf(&rows, "%" PRId64, first);
			if (last > first)
				buffer_printf(&rows, "-%" PRId64, last);
			add_time(&rows, activity, column);
			if (bytes > 0)
				buffer_printf(&rows, "%.9g", bytes / activity->column_seconds);
			buffer_add_byte(&rows, '\n');
			any |= bytes > 0;
		}
	rows.size = any ? rows.size : 0;
	summary_add_table(summary, name, &rows, "r");
}

void summary_add_plots(struct summary *summary, const struct totals *totals)
{
	add_layer_times(summary, totals);
	add_size_counts(summary, totals);
	add_rates(summary, &totals->activity);
	add_map(summary, "read-map", totals, READING);
	add_map(summary, "write-map", totals, WRITING);
	name_ranks(summary, totals, WRITING);
	name_ranks(summary, totals, READING);
	if (totals->activity.columns == 0)
		buffer_add_string(
			summary_start_note(summary, NULL),
			"The log does not tell when each rank read or wrote: that takes the heat "
			"map of Darshan 3.4.0 or later, or DXT_ENABLE_IO_TRACE=1 in the job.\n");
}
