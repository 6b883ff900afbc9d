#include "filters/darshan/apmpi2tsv/summary.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_BARS = 10, MOST_SERIES = 3, MOST_STRETCHES = 512 };

static double cost_of(const struct call_sum *sum)
{
	return (double)(sum->time + sum->sync_time);
}

static int costlier_first(const void *first, const void *second)
{
	const struct call_sum *a = *(const struct call_sum *const *)first;
	const struct call_sum *b = *(const struct call_sum *const *)second;

	return cost_of(a) != cost_of(b) ? (cost_of(a) < cost_of(b) ? 1 : -1) : (a > b) - (a < b);
}

static void add_point(struct buffer *rows, const char *name, struct rank_time point)
{
	buffer_printf(rows, "%s\t%" PRId64 "\t%g\n", name, point.rank, point.seconds);
}

/* Each stretch of consecutive ranks gives its least and greatest time, so no outlier is lost. */
static void add_series(struct buffer *rows, const char *name, const struct overview *overview,
                       const struct rank_times *times)
{
	const struct rank_times *ranks = &overview->totals;
	size_t stretch = ranks->count / (MOST_STRETCHES + 1) + 1, next = 0;
	struct rank_time least = {0}, most = {0};

	for (size_t i = 0; i < ranks->count; i++) {
		struct rank_time point = {ranks->items[i].rank, 0};

		if (next < times->count && times->items[next].rank == point.rank)
			point = times->items[next++];
		least = i % stretch == 0 || point.seconds < least.seconds ? point : least;
		most = i % stretch == 0 || point.seconds > most.seconds ? point : most;
		if ((i + 1) % stretch > 0 && i + 1 < ranks->count)
			continue;
		add_point(rows, name, least);
		if (most.rank != least.rank)
			add_point(rows, name, most);
	}
}

void summary_add_plots(struct summary *summary, const struct overview *overview)
{
	const struct call_sum *costliest[CALL_COUNT];
	struct buffer rows = {0};
	size_t made = 0;

	for (; made < CALL_COUNT && overview->sums[made].callers.count > 0; made++)
		costliest[made] = &overview->sums[made];
	qsort(costliest, made, sizeof(struct call_sum *), costlier_first);

	buffer_add_string(&rows, "call\tseconds\n");
	for (size_t i = 0; i < made && i < MOST_BARS; i++)
		buffer_printf(&rows, "%s\t%g\n", costliest[i]->call->name, cost_of(costliest[i]));
	summary_add_table(summary, "call-times", &rows, "lr");

	buffer_add_string(&rows, "size\tcalls\n");
	for (size_t bin = 0; bin < BIN_COUNT; bin++)
		buffer_printf(&rows, "%s\t%.0f\n", bin_titles[bin], (double)overview->bins[bin]);
	summary_add_table(summary, "size-counts", &rows, "lr");

	buffer_add_string(&rows, "call\trank\tseconds\n");
	add_series(&rows, "all", overview, &overview->totals);
	summary_add_table(summary, "rank-times", &rows, "lr");

	buffer_add_string(&rows, "call\trank\tseconds\n");
	for (size_t i = 0; i < made && i < MOST_SERIES; i++)
		add_series(&rows, costliest[i]->call->name, overview, &costliest[i]->callers);
	summary_add_table(summary, "rank-calls", &rows, "lr");
}
