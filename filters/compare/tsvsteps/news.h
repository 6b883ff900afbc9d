/* Events in the order that a team should hear of them. */
#ifndef TSVSTEPS_NEWS_H
#define TSVSTEPS_NEWS_H

#include "filters/compare/tsvsteps/findings.h"

enum urgency { NEWS_FAILS, NEWS_WORSE, NEWS_UNCONFIRMED, NEWS_RECENT, NEWS_EARLIER, URGENCIES };

/* An event, or a leap that is too young to be one. */
struct story {
	const struct finding *finding;
	const struct event *event; /* NULL for a leap */
	const struct sample *last, *first;
	struct number before, after;
	size_t age; /* in nights */
	enum urgency urgency;
};

struct news {
	struct story *stories; /* the caller frees them */
	size_t count, capacity;
	size_t counts[URGENCIES];
};

/* By urgency; then the largest change first, or of earlier steps the latest. */
struct news news_gather(const struct inquiry *inquiry);

/* By the gate's limits; without a gate, a rise unless the series' direction says otherwise. */
bool event_is_worse(const struct inquiry *inquiry, const struct finding *finding,
                    const struct event *event);

#endif
