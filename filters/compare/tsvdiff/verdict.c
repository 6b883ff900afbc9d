#include "filters/compare/tsvdiff/verdict.h"

#include <stdlib.h>

#include "common/base/report.h"
#include "common/number/percent.h"

/* Returns whether there are such keys, and they fail the check. */
static bool mention(bool fails, struct tally tally, const struct dictionary *keys, const char *what)
{
	if (tally.count > 0)
		(fails ? report : warn)("%zu key%s %s%s %s", tally.count,
		                        tally.count == 1 ? "" : "s", what,
		                        tally.count == 1 ? ":" : ", such as",
		                        quote(text_trim(dictionary_key(keys, tally.first))).string);
	return fails && tally.count > 0;
}

/* Text in place of a number, such as FAILED, is a broken run and must not pass a check. */
static void mention_text(const struct repeats *repeats, bool is_check)
{
	struct tally plain = {0}, mixed = {0};

	for (size_t i = 0; i < repeats->text_keys.count; i++) {
		struct text key = dictionary_key(&repeats->text_keys, i);

		tally_add(dictionary_find(&repeats->keys, key) == DICTIONARY_ABSENT ? &plain
		                                                                    : &mixed,
		          i);
	}
	mention(false, plain, &repeats->text_keys, "had text for a value, which is left out");
	if (mention(is_check, mixed, &repeats->text_keys,
	            is_check ? "had text among the numbers, and cannot be checked"
	                     : "had text among the numbers, which is left out"))
		exit(EXIT_FAILURE);
}

/* A check that had nothing to look at must not pass for one that found nothing wrong. */
static void check_coverage(const struct checks *checks, const struct tally *tallies)
{
	if (tallies[STATUS_PLAIN].count + tallies[STATUS_NOISE].count +
	            tallies[STATUS_UNSURE].count >
	    0)
		return;
	if (!checks->is_history || tallies[STATUS_ONLY_BASE].count > 0 ||
	    tallies[STATUS_ONLY_NEW].count == 0)
		die("no key has a value on both sides, so nothing was checked");
	warn("the history has no earlier values yet, so nothing was checked");
}

int verdict(const struct checks *checks, const struct comparison *comparison,
            const struct repeats *repeats)
{
	const struct tally *tallies = comparison->tallies;
	const struct dictionary *keys = &repeats->keys;

	if (comparison->rounded)
		warn("some results needed over %d digits, and are rounded", NUMBER_DIGITS);
	if (repeats->lacks_runs && !checks->is_history && comparison->has_lone_run)
		warn("perf's +- figure goes unused without the count of runs; give --repeats N "
		     "here, "
		     "or --repeats to perfstat2tsv");
	mention_text(repeats, has_checks(checks, comparison));
	if (!has_checks(checks, comparison))
		return EXIT_SUCCESS;
	bool fails = mention(true, tallies[STATUS_ABOVE], keys, "rose past --fail-above");
	fails |= mention(true, tallies[STATUS_BELOW], keys, "fell past --fail-below");
	if (!checks->is_history)
		fails |= mention(
			checks->fail_unsure, tallies[STATUS_UNSURE], keys,
			"changed past the limit, but the repeats cannot tell that from noise "
			"(--fail-unsure)");
	else if (checks->fail_unsure)
		fails |= mention(true, tallies[STATUS_UNSURE], keys,
		                 "changed past the limit, though within the history's noise");
	fails |= mention(checks->fail_missing, tallies[STATUS_ONLY_BASE], keys, "had no new value");
	mention(false, comparison->stale, keys, "had no row on the last night");
	if (fails)
		return EXIT_GATE;
	check_coverage(checks, tallies);
	return EXIT_SUCCESS;
}
