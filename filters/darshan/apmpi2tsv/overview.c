#include "filters/darshan/apmpi2tsv/overview.h"

#include <math.h>
#include <stdlib.h>

#include "filters/darshan/apmpi2tsv/faults.h"

/* In the unit of the profile's times. */
static double one_second(const struct overview *overview)
{
	return overview->reader.profile.in_microseconds ? 1e6 : 1;
}

static void add_tally(struct call_sum *sum, int64_t rank, const struct tally *tally, double second)
{
	sum->count += tally->count;
	sum->bytes += tally->bytes;
	for (size_t bin = 0; bin < BIN_COUNT; bin++)
		sum->bins[bin] += tally->bins[bin];
	sum->time += tally->total_time;
	sum->sync_time += tally->sync_time;
	sum->longest = fmax(sum->longest, tally->total_time);
	rank_times_add(&sum->callers, rank, (tally->total_time + tally->sync_time) / second);
}

/* `sign` is 1 for the greatest times first. Of equal ranks, the earlier stays ahead. */
static void list_rank(struct listed_rank *list, size_t count, const struct listed_rank *rank,
                      int sign)
{
	size_t at = count;

	for (; at > 0 && sign * list[at - 1].time < sign * rank->time; at--)
		if (at < LISTED_RANKS)
			list[at] = list[at - 1];
	if (at < LISTED_RANKS)
		list[at] = *rank;
}

static void consider_rank(struct overview *overview, const struct listed_rank *rank)
{
	list_rank(overview->most, overview->listed, rank, 1);
	list_rank(overview->least, overview->listed, rank, -1);
	overview->listed += overview->listed < LISTED_RANKS;
}

static void add_idle_ranks(struct overview *overview, int64_t end)
{
	const struct profile *profile = &overview->reader.profile;

	if (!profile_is_whole(profile) || profile->ranks == 0)
		return;
	for (int64_t i = 0; i < LISTED_RANKS && overview->ranks + i < end; i++)
		consider_rank(overview, &(struct listed_rank){overview->ranks + i});
	overview->ranks = end;
}

static void add_rank(struct overview *overview, const struct rank *rank)
{
	double second = one_second(overview);
	struct listed_rank listed = {rank->number, .time = rank->totals.time / second};

	memcpy(listed.node, rank->node, sizeof listed.node);
	consider_rank(overview, &listed);
	overview->time += listed.time;
	rank_times_add(&overview->totals, rank->number, listed.time);
	for (size_t i = 0; i < CALL_COUNT && overview->ranks == 0; i++)
		overview->sums[i].first_time = rank->tallies[i].total_time;
	overview->ranks++;
	for (size_t i = 0; i < CALL_COUNT; i++)
		if (rank->tallies[i].count > 0)
			add_tally(&overview->sums[i], rank->number, &rank->tallies[i], second);
}

static int longer_first(const void *first, const void *second)
{
	const struct call_sum *a = first, *b = second;

	if ((a->callers.count > 0) != (b->callers.count > 0))
		return a->callers.count > 0 ? -1 : 1;
	if (a->time != b->time)
		return a->time > b->time ? -1 : 1;
	if (a->first_time != b->first_time)
		return a->first_time > b->first_time ? -1 : 1;
	return a->call < b->call ? -1 : 1;
}

static void finish_calls(struct overview *overview)
{
	for (size_t i = 0; i < CALL_COUNT; i++) {
		struct call_sum *sum = &overview->sums[i];

		sum->call = &calls[i];
		for (size_t bin = 0; bin < BIN_COUNT; bin++)
			overview->bins[bin] += sum->bins[bin];
		if (sum->time > 0)
			sum->imbalance =
				(double)(sum->longest * (long double)overview->ranks / sum->time);
		sum->time /= one_second(overview);
		sum->sync_time /= one_second(overview);
		sum->is_split = split_find(&sum->split, &sum->callers, overview->ranks);
	}
	qsort(overview->sums, CALL_COUNT, sizeof *overview->sums, longer_first);
}

void overview_read(struct overview *overview, struct input *input)
{
	struct reader *reader = &overview->reader;

	reader_start(reader, input);
	while (reader_next(reader)) {
		add_idle_ranks(overview, reader->rank.number);
		add_rank(overview, &reader->rank);
		faults_watch_bytes(reader, NULL);
	}
	faults_require_ranks(reader);
	if (!input->failure) {
		add_idle_ranks(overview, reader->profile.ranks);
		faults_warn(reader, true);
	}
	finish_calls(overview);
}

void overview_free(struct overview *overview)
{
	for (size_t i = 0; i < CALL_COUNT; i++)
		free(overview->sums[i].callers.items);
	free(overview->totals.items);
	reader_free(&overview->reader);
}
