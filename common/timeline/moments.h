/* Reads spooled samples back a moment at a time: a dump, or the rows of one time. */
#ifndef COMMON_TIMELINE_MOMENTS_H
#define COMMON_TIMELINE_MOMENTS_H

#include "common/timeline/counters.h"

/* What a moment holds for one series. */
struct reading {
	const struct series *series;
	struct number value;
	bool absent;    /* from its dump, and then the value is 0 */
	uint64_t start; /* of its interval: the later of the reading before and the last reset */

	/* What had piled up by the series' previous reading, unless a reset came between. */
	bool continues;
	bool surely; /* simTicks shows that it continues; without that row, it is taken to */
	struct number before;
};

struct moments {
	uint64_t time;
	struct reading *readings; /* in the order of their series */
	size_t count;
	uint32_t repeated; /* a metric that some moment has had twice, or NO_METRIC */

	struct samples *samples;
	const struct counters *counters;
	struct sample *batch;
	size_t next, batch_size;
	uint64_t fetched, serial;
	struct metric_state *metrics;
	struct series_state *series;
	struct owner *owners;
	uint32_t any_span;
};

struct moments moments_open(struct samples *samples, const struct counters *counters);

/* Of two samples of one metric, the first counts. False at the end. */
bool moments_next(struct moments *moments);

void moments_close(struct moments *moments);

#endif
