/*
 * Who waits for whom. Time in MPI is mostly spent waiting, so the ranks that hold a job up are
 * those with the least of it.
 */
#include "filters/darshan/apmpi2tsv/summary.h"

#include <inttypes.h>
#include <math.h>

#include "common/base/memory.h"

/* A difference between ranks matters from this share of a rank's mean time in MPI. */
static const double least_difference = 0.1;

/* Ranks are named with the one of least time up to this share of the way from it to the mean. */
static const double nearness = 0.25;

struct finder {
	const struct overview *overview;
	const struct summary *summary;
	struct buffer rows;
};

/* Lists the ranks whose time is from `low` to below `high`, and returns their number. */
static size_t list_ranks(struct buffer *out, const struct summary *summary,
                         const struct rank_times *times, double low, double high)
{
	int64_t *ranks = allocate(times->count, sizeof *ranks);
	size_t count = 0;

	for (size_t i = 0; i < times->count; i++)
		if (times->items[i].seconds >= low && times->items[i].seconds < high)
			ranks[count++] = times->items[i].rank;
	summary_list_ranks(summary, out, ranks, count);
	free(ranks);
	return count;
}

static bool splits_widely(const struct overview *overview, const struct call_sum *sum)
{
	return sum->is_split && sum->split.longer.mean - sum->split.shorter.mean >=
	                                least_difference * overview_mean_time(overview);
}

/* In a blocking collective of all ranks, those that come last leave soonest. */
static const struct call_sum *find_split_collective(const struct overview *overview)
{
	const struct call_sum *found = NULL;

	for (const struct call_sum *sum = overview->sums; sum < overview->sums + CALL_COUNT; sum++)
		if (splits_widely(overview, sum) && sum->call->waits_for_all &&
		    (int64_t)sum->callers.count == overview->ranks &&
		    (!found || sum->time + sum->sync_time > found->time + found->sync_time))
			found = sum;
	return found;
}

static void add_waited_for(struct finder *finder, const struct rank_times *times, double limit,
                           const struct call *call)
{
	struct buffer list = {0};
	size_t count = list_ranks(&list, finder->summary, times, -HUGE_VAL, limit);
	double below = 0, above = 0;

	for (size_t i = 0; i < times->count; i++)
		*(times->items[i].seconds < limit ? &below : &above) += times->items[i].seconds;
	buffer_printf(&finder->rows, "The others %swait for ", call ? "" : "probably ");
	if (count == 1)
		buffer_printf(&finder->rows, "rank %s\t\t", buffer_string(&list));
	else
		buffer_printf(&finder->rows, "%zu ranks\t%s\t", count, buffer_string(&list));
	buffer_printf(&finder->rows, "%s %s s in %s, and the others %s s on average\t\t\n",
	              count == 1 ? "it spends" : "they spend",
	              show_seconds(below / (double)count).string, call ? call->name : "MPI",
	              show_seconds(above / (double)(times->count - count)).string);
	buffer_free(&list);
}

/* Among the ranks that made any call. False if none stands out. */
static bool add_least_in_mpi(struct finder *finder)
{
	const struct rank_times *totals = &finder->overview->totals;
	double least = HUGE_VAL, mean = (double)finder->overview->time / (double)totals->count;

	for (size_t i = 0; i < totals->count; i++)
		least = fmin(least, totals->items[i].seconds);
	if (!(mean - least > least_difference * fabs(mean)))
		return false;
	add_waited_for(finder, totals, least + nearness * (mean - least), NULL);
	return true;
}

static void add_group(struct finder *finder, const struct call_sum *sum, struct group group,
                      double low, double high)
{
	struct buffer *rows = &finder->rows;

	buffer_printf(rows, "\t%" PRId64 " %s %s s%s: ", group.ranks,
	              group.ranks == 1 ? "rank spends" : "ranks spend",
	              show_seconds(group.mean).string, group.ranks == 1 ? "" : " each");
	size_t listed = list_ranks(rows, finder->summary, &sum->callers, low, high);
	if ((int64_t)listed < group.ranks)
		buffer_add_string(rows, listed > 0 ? ", and those that never call it"
		                                   : "those that never call it");
}

void summary_add_waiting(struct summary *summary, const struct overview *overview)
{
	struct finder finder = {overview, summary};
	const struct call_sum *collective = find_split_collective(overview);

	buffer_add_string(&finder.rows, "finding\tranks\tevidence\tlonger\tshorter\n");
	if (collective)
		add_waited_for(&finder, &collective->callers, collective->split.edge,
		               collective->call);
	else if (!add_least_in_mpi(&finder) && overview->totals.count > 1)
		buffer_add_string(
			&finder.rows,
			"No rank holds the others up throughout\t\tnone spends much less time in "
			"MPI than the mean\t\t\n");
	for (const struct call_sum *sum = overview->sums; sum < overview->sums + CALL_COUNT;
	     sum++) {
		if (!splits_widely(overview, sum))
			continue;
		buffer_printf(&finder.rows, "%s splits the ranks into two groups\t\t",
		              sum->call->name);
		add_group(&finder, sum, sum->split.longer, sum->split.edge, HUGE_VAL);
		add_group(&finder, sum, sum->split.shorter, -HUGE_VAL, sum->split.edge);
		buffer_add_byte(&finder.rows, '\n');
	}
	summary_add_findings(summary, &finder.rows);
}
