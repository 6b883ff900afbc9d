#include "filters/compare/tsvsteps/verdict.h"

#include "common/base/report.h"
#include "filters/compare/tsvsteps/model.h"

enum { STEP_NIGHTS = 2 * LEAST_NIGHTS };

static void say_failure(struct inquiry *inquiry, const struct finding *finding,
                        const struct event *event)
{
	const struct history *history = &inquiry->history;
	struct quoted name = quote(series_name(&history->set, finding->series));
	struct quoted night = quote(history_night(history, event->first));

	if (event->shape == SHAPE_STOPPED) {
		gate_list(&inquiry->gate, true,
		          "%s has stopped running: it has no value %s %s; accept that, or give "
		          "--allow-missing",
		          name.string, finding->nights > 0 ? "after" : "up to", night.string);
		return;
	}
	struct change_text change = change_between(event->counted_level, event->after);
	const char *advice =
		gate_advice(&inquiry->gate, &history->set.series[finding->series], event->limit);
	if (history->set.is_guessed && finding->only_rises)
		advice = "; if it is a clock or a count, name the other columns with -v";
	if (event->shape == SHAPE_STEP)
		gate_list(&inquiry->gate, true, "%s %s at %s (%s), past %s%s", name.string,
		          event_is_rise(event) ? "rose" : "fell", night.string, change.string,
		          event->limit->option, advice);
	else
		gate_list(&inquiry->gate, true, "%s drifted %s from %s to %s (%s), past %s%s",
		          name.string, event_is_rise(event) ? "up" : "down",
		          quote(history_night(history, event->counted_from)).string, night.string,
		          change.string, event->limit->option, advice);
}

static void say_failures(struct inquiry *inquiry)
{
	for (const struct finding *it = inquiry->findings; it < inquiry->findings + inquiry->count;
	     it++)
		for (size_t i = 0; i < it->count; i++)
			if (event_fails(&it->events[i]))
				say_failure(inquiry, it, &it->events[i]);
	gate_end_list(&inquiry->gate, true);
}

static void say_leaps(struct inquiry *inquiry)
{
	const struct history *history = &inquiry->history;

	for (const struct finding *it = inquiry->findings; it < inquiry->findings + inquiry->count;
	     it++)
		if (it->leap)
			gate_list(&inquiry->gate, false,
			          "%s is far outside its earlier noise since %s (%s); three such "
			          "nights make a step",
			          quote(series_name(&history->set, it->series)).string,
			          quote(history_night(history, it->leap)).string,
			          change_between(it->level, it->latest).string);
	gate_end_list(&inquiry->gate, false);
}

/* Those that fail the gate, or else the others. */
static void say_unchecked(struct inquiry *inquiry, bool fails)
{
	const struct history *history = &inquiry->history;

	for (const struct finding *it = inquiry->findings; it < inquiry->findings + inquiry->count;
	     it++)
		if (it->unchecked &&
		    fails == (it->unchecked_is_recent && gate_is_set(&inquiry->gate)))
			gate_list(&inquiry->gate, fails,
			          "%s has %s at %s, which %s; -v names the columns to search%s",
			          quote(series_name(&history->set, it->series)).string,
			          history->set.series[it->series].has_text
			                  ? "text among its numbers"
			                  : "an infinite value",
			          quote(history_night(history, it->unchecked)).string,
			          fails ? "cannot be checked" : "is left out",
			          fails ? ", and --accept passes a night" : "");
	gate_end_list(&inquiry->gate, fails);
}

/* The rows of a first night may each have a time of their own. */
static bool spans_nights(const struct axis *axis)
{
	enum { DAY = 86400 };

	if (axis->rank_count < STEP_NIGHTS || axis->scale != AXIS_OF_DATES)
		return axis->rank_count >= STEP_NIGHTS;
	return number_to_double(number_subtract(axis->values[axis->sorted[axis->cells.count - 1]],
	                                        axis->values[axis->sorted[0]])) > DAY;
}

/* A gate that had nothing to look at must not pass for one that found nothing wrong. */
static void check_coverage(struct inquiry *inquiry)
{
	struct tally young = {0};
	size_t longest = 0;

	for (const struct finding *it = inquiry->findings; it < inquiry->findings + inquiry->count;
	     it++) {
		longest = it->nights > longest ? it->nights : longest;
		if (it->nights < STEP_NIGHTS && it->missed == 0)
			tally_add(&young, it->series);
	}
	if (longest == 0)
		die("the history has no value, so nothing was checked");
	if (longest == 1 && spans_nights(&inquiry->history.axis))
		gate_say(&inquiry->gate, true,
		         "no series has a second night, so nothing was checked; see that -g has no "
		         "column that changes each night");
	else if (longest < STEP_NIGHTS)
		gate_say(&inquiry->gate, false,
		         "no series has the %d nights that a step needs, so nothing was checked",
		         STEP_NIGHTS);
	else
		gate_say_tally(&inquiry->gate, false, &inquiry->history.set, young,
		               "had too few nights yet to show a step", "");
}

void verdict_say(struct inquiry *inquiry)
{
	say_failures(inquiry);
	say_unchecked(inquiry, true);
	say_unchecked(inquiry, false);
	say_leaps(inquiry);
	/* An entry that fits nothing is more likely mistyped than spare. */
	for (size_t i = 0; i < inquiry->accepted.count; i++) {
		const struct acceptance *entry = &inquiry->accepted.entries[i];

		if (!entry->was_used)
			gate_say(&inquiry->gate, false,
			         "%s:%zu: there is no such step at %s to accept", entry->file,
			         entry->line, quote(text_of(entry->x)).string);
	}
	if (gate_is_set(&inquiry->gate))
		check_coverage(inquiry);
}
