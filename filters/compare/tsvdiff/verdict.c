#include "filters/compare/tsvdiff/verdict.h"

#include <stdlib.h>

#include "common/base/report.h"

static void say(struct comparison *comparison, bool fails, enum status status, const char *what,
                const char *advice)
{
	gate_say_tally(&comparison->gate, fails, comparison->set, comparison->tallies[status], what,
	               advice);
}

/* Text in the place of a number, such as FAILED, is a broken run. Returns whether there is any. */
static bool say_text(struct comparison *comparison, bool is_gate)
{
	const struct series_set *set = comparison->set;
	struct tally plain = {0}, mixed = {0}, old = {0};

	for (size_t i = 0; i < set->keys.count; i++)
		if (set->series[i].has_text && series_is_measured(set, i))
			tally_add(!set->series[i].has_number && !set->is_guessed ? &plain
			          : comparison->baselines && !comparison->baselines[i].has_text
			                  ? &old
			                  : &mixed,
			          i);
	gate_say_tally(&comparison->gate, false, set, old,
	               "had text among the numbers of earlier nights", "");
	gate_say_tally(&comparison->gate, false, set, plain,
	               "had text for a value, which is left out", "");
	gate_say_tally(&comparison->gate, is_gate, set, mixed,
	               is_gate ? "had text among the numbers, and cannot be checked"
	                       : "had text among the numbers, which is left out",
	               is_gate ? "; -v names the columns to compare" : "");
	return mixed.count > 0;
}

/* A column that was only guessed to hold numbers may hold something else. */
static void refuse_mixed_columns(const struct series_set *set)
{
	for (size_t i = 0; set->is_guessed && i < set->column_names.count; i++)
		if (set->columns[i].first_text && !column_holds_names(set, i))
			die("%s gives column %s both text and numbers; name the columns to compare "
			    "with -v or --value",
			    set->columns[i].first_text,
			    quote(dictionary_key(&set->column_names, i)).string);
}

/* A gate that had nothing to look at must not pass for one that found nothing wrong. */
static void check_coverage(const struct comparison *comparison)
{
	const struct tally *tallies = comparison->tallies;

	for (enum status status = 0; status < STATUS_ONLY_BASE; status++)
		if (tallies[status].count > 0)
			return;
	if (!comparison->baselines || tallies[STATUS_ONLY_BASE].count > 0 ||
	    tallies[STATUS_ONLY_NEW].count == 0)
		die("no key has a value on both sides, so nothing was checked");
	warn("the history has no earlier values yet, so nothing was checked");
}

static void say_worse(struct comparison *comparison, enum status status, const char *what)
{
	const struct gate *gate = &comparison->gate;
	struct tally tally = comparison->tallies[status];

	if (tally.count > 0)
		say(comparison, true, status, what,
		    gate_advice(gate, &comparison->set->series[tally.first], &gate->worse));
}

static void say_changes(struct comparison *comparison, const struct checks *checks)
{
	say(comparison, true, STATUS_ABOVE, "rose past --fail-above", "");
	say(comparison, true, STATUS_BELOW, "fell past --fail-below", "");
	say_worse(comparison, STATUS_WORSE_ABOVE, "rose past --fail-worse");
	say_worse(comparison, STATUS_WORSE_BELOW, "fell past --fail-worse");
	if (!comparison->baselines)
		say(comparison, checks->fail_unsure, STATUS_UNSURE,
		    "changed past the limit, but the repeats cannot tell that from noise "
		    "(--fail-unsure)",
		    "");
	else if (checks->fail_unsure)
		say(comparison, true, STATUS_UNSURE,
		    "changed past the limit, though within the history's noise", "");
}

int verdict_say(struct comparison *comparison, const struct checks *checks)
{
	struct gate *gate = &comparison->gate;
	bool is_gate = gate_is_set(gate) || checks->fail_missing;

	if (comparison->rounded)
		warn("some results needed over %d digits, and are rounded", NUMBER_DIGITS);
	if (comparison->lacks_runs && comparison->has_lone_run)
		warn("perf's +- figure goes unused without the count of runs; give --repeats N "
		     "here, or --repeats to perfstat2tsv");
	say_changes(comparison, checks);
	if (!comparison->baselines)
		refuse_mixed_columns(comparison->set);
	if (say_text(comparison, is_gate) && is_gate)
		return EXIT_FAILURE;
	if (!is_gate)
		return EXIT_SUCCESS;
	if (gate->failures == 0 && !checks->fail_missing)
		check_coverage(comparison);
	say(comparison, !gate->allows_missing, STATUS_ONLY_BASE, "had no new value",
	    gate->allows_missing || checks->fail_missing ? "" : "; --allow-missing passes that");
	if (gate->failures == 0 && checks->fail_missing)
		check_coverage(comparison);
	if (checks->cannot_tell_nights && !gate->allows_missing)
		warn("no column tells the nights apart, so a key that has stopped goes unseen; "
		     "give -x");
	return gate_status(gate);
}
