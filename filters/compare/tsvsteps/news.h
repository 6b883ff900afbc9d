/* Steps in the order that a team should hear of them. */
#ifndef TSVSTEPS_NEWS_H
#define TSVSTEPS_NEWS_H

#include "filters/compare/tsvsteps/findings.h"

enum urgency { NEWS_FAILS, NEWS_WORSE, NEWS_UNCONFIRMED, NEWS_RECENT, NEWS_EARLIER, URGENCIES };

/* A step, or a leap that is too young to be one. */
struct story {
	const struct finding *finding;
	const struct sample *first;
	const struct level *step; /* NULL for a leap */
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
struct news news_gather(const struct finding *findings, size_t count, const struct gate *gate);

#endif
