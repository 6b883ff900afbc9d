#include "filters/compare/tsvsteps/verdict.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/percent.h"
#include "filters/compare/tsvsteps/model.h"

enum { MESSAGES = 10 }; /* of each kind */

static size_t report_failures(const struct history *history, const struct finding *findings)
{
	size_t count = 0;

	for (const struct finding *it = findings; it < findings + history->count; it++)
		for (size_t i = 1; i < it->count; i++) {
			const struct level *step = &it->levels[i];

			if (level_fails(step) && count++ < MESSAGES)
				report("%s %s at %s (%s), past --fail-%s",
				       quote(history_series_name(history, it->series)).string,
				       step->status == STATUS_ABOVE ? "rose" : "fell",
				       quote(history_x(history, step->first)).string,
				       change_between(step[-1].value, step->value).string,
				       status_names[step->status]);
		}
	if (count > MESSAGES)
		report("and %zu more", count - MESSAGES);
	return count;
}

static void warn_of_leaps(const struct history *history, const struct finding *findings)
{
	size_t count = 0;

	for (const struct finding *it = findings; it < findings + history->count; it++)
		if (it->leap && count++ < MESSAGES)
			warn("%s is far outside its earlier noise since %s (%s); three such nights "
			     "make a step",
			     quote(history_series_name(history, it->series)).string,
			     quote(history_x(history, it->leap)).string,
			     change_between(it->levels[it->count - 1].value, it->latest).string);
	if (count > MESSAGES)
		warn("and %zu more", count - MESSAGES);
}

/* Some series, of which a message names the first. */
struct tally {
	size_t count;
	const struct series *first;
};

static void tally_add(struct tally *tally, const struct finding *finding)
{
	if (tally->count++ == 0)
		tally->first = finding->series;
}

static void mention(const struct history *history, struct tally tally, const char *what,
                    const char *advice)
{
	if (tally.count > 0)
		warn("%zu series %s%s %s%s", tally.count, what,
		     tally.count == 1 ? ":" : ", such as",
		     quote(history_series_name(history, tally.first)).string, advice);
}

static void warn_of_odd_series(const struct history *history, const struct finding *findings)
{
	struct tally counters = {0}, mixed = {0};

	for (const struct finding *it = findings; it < findings + history->count; it++) {
		if (it->is_counter)
			tally_add(&counters, it);
		if (it->is_mixed)
			tally_add(&mixed, it);
	}
	mention(history, counters, "rose on every night, as a clock does, and went unsearched",
	        "; -v names the columns to search");
	mention(history, mixed, "had rows of one night that differ too much to be repeats",
	        "; add to -g what tells them apart");
}

/* For each cell of the axis, the most nights that any series has after it. */
static uint32_t *count_later_nights(const struct history *history)
{
	uint32_t *later = allocate(history->axis.cells.count, sizeof *later);

	for (const struct series *it = history->series; it < history->series + history->count; it++)
		for (size_t i = it->count, nights = 0; i-- > 1;) {
			uint32_t x = it->samples[i - 1].x;

			nights += x != it->samples[i].x;
			later[x] = nights > later[x] ? (uint32_t)nights : later[x];
		}
	return later;
}

static bool ends_in_empty_cells(const struct series *series)
{
	const struct sample *last = &series->samples[series->count - 1], *sample = last;

	while (isnan(sample->value) && sample > series->samples && sample[-1].x == last->x)
		sample--;
	return isnan(sample->value);
}

/* A gate that had nothing to look at must not pass for one that found nothing wrong. */
static void check_coverage(const struct history *history, const struct finding *findings,
                           const struct gate *gate)
{
	uint32_t *later = count_later_nights(history);
	struct tally lost = {0};
	size_t longest = 0;

	for (const struct finding *it = findings; it < findings + history->count; it++) {
		/* A series that has been gone for longer than `recent` was retired. */
		uint32_t missed = later[it->series->samples[it->series->count - 1].x];

		longest = it->nights > longest ? it->nights : longest;
		if (it->nights > 0 && missed <= gate->recent &&
		    (missed > 0 || ends_in_empty_cells(it->series)))
			tally_add(&lost, it);
	}
	free(later);
	if (longest == 0)
		die("the history has no value, so nothing was checked");
	if (longest < 2 * (size_t)LEAST_NIGHTS)
		warn("no series has the %d nights that a step needs, so nothing was checked",
		     2 * LEAST_NIGHTS);
	mention(history, lost, "had no value on the last night", "");
}

int verdict(const struct history *history, const struct finding *findings, const struct gate *gate)
{
	size_t failures = report_failures(history, findings);

	warn_of_leaps(history, findings);
	warn_of_odd_series(history, findings);
	accepted_warn_of_unused(&gate->accepted);
	if (gate_is_set(gate))
		check_coverage(history, findings, gate);
	return failures > 0 ? EXIT_GATE : EXIT_SUCCESS;
}
