/* What a metric's name stands for. */
#ifndef TSVENERGY_MEANING_H
#define TSVENERGY_MEANING_H

#include "filters/counters/event.h"
#include "filters/counters/tsvenergy/reading.h"

struct meaning {
	enum { OTHER, METER, ELAPSED, DURATION, RUNTIME } kind;
	struct energy_event event;
	int preference; /* see struct view */
};

/* Of the table's current row. It warns of joules or watts whose meter it does not know. */
struct meaning meaning_of_row(struct table *table, const struct columns *columns,
                              const struct units *units);

#endif
