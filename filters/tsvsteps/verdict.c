#include "filters/tsvsteps/verdict.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/report.h"
#include "common/number/percent.h"
#include "filters/tsvsteps/model.h"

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

static void warn_of_counters(const struct history *history, const struct finding *findings)
{
	const struct series *example = NULL;
	size_t count = 0;

	for (const struct finding *it = findings; it < findings + history->count; it++)
		if (it->is_counter && count++ == 0)
			example = it->series;
	if (example)
		warn("left out %zu series that rose on every night, as a clock does%s %s; -v names "
		     "the columns to search",
		     count, count == 1 ? ":" : ", such as",
		     quote(history_series_name(history, example)).string);
}

static bool has_lost_its_value(const struct history *history, const struct series *series)
{
	const struct sample *last = &series->samples[series->count - 1], *sample = last;

	while (isnan(sample->value) && sample > series->samples &&
	       text_equal(history_x(history, sample - 1), history_x(history, last)))
		sample--;
	return isnan(sample->value);
}

/* A gate that had nothing to look at must not pass for one that found nothing wrong. */
static void check_coverage(const struct history *history, const struct finding *findings)
{
	const struct series *example = NULL;
	size_t longest = 0, lost = 0;

	for (const struct finding *it = findings; it < findings + history->count; it++) {
		longest = it->nights > longest ? it->nights : longest;
		if (it->nights > 0 && has_lost_its_value(history, it->series) && lost++ == 0)
			example = it->series;
	}
	if (longest == 0)
		die("the history has no value, so nothing was checked");
	if (longest < 2 * (size_t)LEAST_NIGHTS)
		warn("no series has the %d nights that a step needs, so nothing was checked",
		     2 * LEAST_NIGHTS);
	if (example)
		warn("%zu series had no value on the last night%s %s", lost,
		     lost == 1 ? ":" : ", such as",
		     quote(history_series_name(history, example)).string);
}

int verdict(const struct history *history, const struct finding *findings, const struct gate *gate)
{
	size_t failures = report_failures(history, findings);

	warn_of_leaps(history, findings);
	warn_of_counters(history, findings);
	accepted_warn_of_unused(&gate->accepted);
	if (gate_is_set(gate))
		check_coverage(history, findings);
	return failures > 0 ? EXIT_GATE : EXIT_SUCCESS;
}
