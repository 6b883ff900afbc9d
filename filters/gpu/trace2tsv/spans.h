/* From a trace's events as they came to spans that nest. */
#ifndef TRACE2TSV_SPANS_H
#define TRACE2TSV_SPANS_H

#include "filters/gpu/trace2tsv/trace.h"

/*
 * Joins each beginning to its end, and sorts the spans: by thread, then by start, the outer first.
 * It warns on `input` of the beginnings and ends that have no other half.
 */
void spans_pair(struct trace *trace, struct input *input);

/* Only these take a thread's time. An asynchronous span runs beside whatever the thread does. */
static inline bool span_nests(const struct span *span)
{
	return span->state == SPAN_WHOLE && span->chain == 0;
}

struct nesting {
	int128 self;    /* the ticks in which no later span of its thread was open */
	uint32_t depth; /* how many spans hold all of it */
};

/* After spans_pair(): one for each span, unset where it does not nest. The caller frees them. */
struct nesting *spans_nest(const struct trace *trace);

#endif
