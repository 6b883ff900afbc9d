/* The changes of each series as they are reported, and what the gate makes of each. */
#ifndef TSVSTEPS_FINDINGS_H
#define TSVSTEPS_FINDINGS_H

#include "filters/compare/gate.h"
#include "filters/compare/rhythm.h"
#include "filters/compare/tsvsteps/accepted.h"
#include "filters/compare/tsvsteps/rounding.h"

enum shape { SHAPE_STEP, SHAPE_DRIFT, SHAPE_STOPPED };
extern const char *const shape_names[];

enum status {
	STATUS_PLAIN,
	STATUS_ABOVE,
	STATUS_BELOW,
	STATUS_MISSING,
	STATUS_ACCEPTED,
	STATUS_UNDONE,
	STATUS_HIDDEN, /* within --min-change */
};
extern const char *const status_names[STATUS_HIDDEN];

/* A row of the results: a change, or the end of a series that has stopped running. */
struct event {
	const struct sample *last, *first; /* at the old level, and at the new; or both the last */
	size_t night, rows;                /* the number of the first's night */
	struct number before, after, noise;
	const struct sample *counted_from; /* `last`, unless part of a drift was accepted */
	struct number counted_level;       /* the level there, less any steps since `last` */
	const struct limit *limit;         /* that it is past, or NULL */
	enum shape shape;
	enum status status;
	bool is_recent;
};

static inline bool event_fails(const struct event *event)
{
	return event->status >= STATUS_ABOVE && event->status <= STATUS_MISSING;
}

static inline bool event_is_rise(const struct event *event)
{
	return event->shape != SHAPE_STOPPED && number_compare(event->after, event->before) > 0;
}

struct finding {
	size_t series, nights;
	struct detection detection; /* if it has a night */
	struct event *events;       /* one for each change of the detection, and then any stop */
	size_t count;
	struct number latest, level; /* the last night's value, and its level */
	const struct sample *leap;   /* where a step may have begun too lately to tell, or NULL */
	const struct sample
		*unchecked; /* the last with inf or text that is not accepted, or NULL */
	size_t missed;      /* runs, by its own rhythm */
	bool unchecked_is_recent, only_rises;
};

struct inquiry {
	/* Set these, and zero the rest. Nothing here is freed. */
	struct history history;
	struct gate gate;
	struct limit least;
	long recent;
	bool needs_recency; /* of every change, and not just of those that are past a limit */
	struct accepted accepted;

	struct calendar calendar;
	struct finding *findings; /* one for each series that is measured */
	size_t count;
};

void findings_make(struct inquiry *inquiry);

/* The limit that such a change of the series is past, or NULL. */
const struct limit *limit_passed(const struct inquiry *inquiry, size_t series, struct number before,
                                 struct number after);

/* The level of each night. Those with only hidden changes between them are joined. Free them. */
struct number *finding_levels(const struct finding *finding);

#endif
