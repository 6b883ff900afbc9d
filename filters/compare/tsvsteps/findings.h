/* The levels of each series as they are reported, and what the gate makes of each step. */
#ifndef TSVSTEPS_FINDINGS_H
#define TSVSTEPS_FINDINGS_H

#include "filters/compare/tsvsteps/accepted.h"

struct gate {
	struct number above, below, least; /* in percent, or missing */
	long recent;
	struct accepted accepted;
};

static inline bool gate_is_set(const struct gate *gate)
{
	return number_present(gate->above) || number_present(gate->below);
}

enum status {
	STATUS_PLAIN,
	STATUS_ABOVE,
	STATUS_BELOW,
	STATUS_ACCEPTED,
	STATUS_UNDONE,
	STATUS_HIDDEN, /* no step to show: the first level, or one within --min-change */
};
extern const char *const status_names[STATUS_HIDDEN];

/* A level, and the step that leads to it. */
struct level {
	const struct sample *first; /* the samples are in order */
	size_t night, rows;         /* the number of its first night; its rows that have a value */
	struct number value, noise;
	struct number drawn; /* the value, unless hidden steps join it to other levels */
	bool drifted, is_recent;
	enum status status;
};

static inline bool level_fails(const struct level *level)
{
	return level->status == STATUS_ABOVE || level->status == STATUS_BELOW;
}

struct finding {
	const struct series *series;
	struct level *levels; /* none if the series has no value, or is a counter */
	bool is_counter;
	bool is_mixed; /* the rows of a night seem to measure different things */
	size_t count, nights;
	struct number latest;      /* the last night's value */
	const struct sample *leap; /* where a step may have begun too lately to tell, or NULL */
	size_t leap_nights;
};

/* One for each series of the history, whose samples it sorts. They are never freed. */
struct finding *findings_make(struct history *history, struct gate *gate);

/* after / before, with four digits of the change. Missing from 0. */
struct number ratio_between(struct number before, struct number after);

/* The change as a percentage of |before|, to three digits. Missing from 0. */
struct number percent_between(struct number before, struct number after);

/* "+8.6%", or "from 0". */
struct change_text {
	char string[FORMAT_SIZE + 4];
};
struct change_text change_between(struct number before, struct number after);

#endif
