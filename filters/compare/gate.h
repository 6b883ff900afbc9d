/* The options that make a command a gate, and its verdict. share/doc/nightly.md has the rules. */
#ifndef COMPARE_GATE_H
#define COMPARE_GATE_H

#include "filters/compare/series.h"

enum { EXIT_GATE = 3 };

struct limit {
	const char *option, *argument; /* the argument is NULL if the option was not given */
	struct number percent;
};

struct gate {
	struct limit above, below, worse;
	bool allows_missing;

	size_t failures, listed;
	struct buffer said; /* a row for each message: FAILS or warning, and its text */
};

/* Adds the --fail options and --allow-missing, and --higher and --lower for `set`. */
void gate_add_options(struct command *command, struct gate *gate, struct series_set *set);
void gate_settle_options(struct gate *gate, const struct series_set *set);

static inline bool gate_is_set(const struct gate *gate)
{
	return gate->above.argument || gate->below.argument || gate->worse.argument;
}

/* The strictest limit on a rise, or on a fall, of the series; or NULL. */
const struct limit *gate_limit(const struct gate *gate, const struct series *series, bool is_rise);

/* What to add to a message on a series that is past the limit. It is mostly empty. */
const char *gate_advice(const struct gate *gate, const struct series *series,
                        const struct limit *limit);

/* Reads an argument such as 5 or 5%, which `sign` may precede. Anything else is wrong usage. */
void limit_parse(struct limit *limit, const char *sign);

/* Orders the size of `change` and the limit's share of `base`, like strcmp, with no rounding. */
int limit_compare(const struct limit *limit, struct number change, struct number base);

/* A message of the verdict: a reason to fail, or else a warning. */
__attribute__((format(printf, 3, 4))) void gate_say(struct gate *gate, bool fails,
                                                    const char *format, ...);

/* The same for one of many that are alike. Only the first few go to standard error. */
__attribute__((format(printf, 3, 4))) void gate_list(struct gate *gate, bool fails,
                                                     const char *format, ...);
void gate_end_list(struct gate *gate, bool fails);

/* Some series, of which a message names the first. */
struct tally {
	size_t count, first;
};

static inline void tally_add(struct tally *tally, size_t series)
{
	if (tally->count++ == 0)
		tally->first = series;
}

/* Says "2 series WHAT, such as 'a'ADVICE", unless there are none. */
void gate_say_tally(struct gate *gate, bool fails, const struct series_set *set, struct tally tally,
                    const char *what, const char *advice);

static inline int gate_status(const struct gate *gate)
{
	return gate->failures > 0 ? EXIT_GATE : 0;
}

#endif
