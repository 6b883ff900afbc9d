/*
 * The spans of one trace. Events come in any order, and the names of processes and the origin of
 * time anywhere among them, so a trace is held whole. Texts are held once each.
 */
#ifndef TRACE2TSV_TRACE_H
#define TRACE2TSV_TRACE_H

#include "common/base/dictionary.h"
#include "common/io/input.h"
#include "common/number/number.h"

enum __attribute__((packed)) span_state {
	SPAN_WHOLE,
	SPAN_UNFINISHED, /* it has no end */
	SPAN_BEGUN,      /* this and the next are halves, until spans_pair() */
	SPAN_END,
};

struct span {
	int128 start, end; /* in ticks of the trace */
	uint32_t thread, name, category;
	uint32_t number; /* in order of reading */
	uint32_t chain;  /* an asynchronous span's category and id, from 1; else 0 */
	uint32_t launch; /* see trace_launch() */
	enum span_state state;
	bool is_annotation;
};

/* What a span's arguments say of work on a GPU. */
struct launch {
	int64_t owner, device, stream, queue, bytes; /* -1 if unknown */
	uint64_t grid[3], block[3];                  /* 0 if unknown */
};

struct process {
	uint32_t name, labels;
};

struct thread {
	uint32_t process, tid, name;
};

struct trace {
	struct span *spans;
	size_t count, capacity;
	int exponent;       /* a tick is ten to this power seconds, and shrinks to fit the digits */
	struct number base; /* the seconds that times count from */
	uint32_t rank;

	/* Names, tids and ranks are numbers in `texts`, where 0 is the empty one. */
	struct dictionary texts, categories, chains, launches;
	struct dictionary pids, thread_keys;
	struct process *processes; /* for each of `pids` */
	struct thread *threads;    /* for each of `thread_keys` */
	size_t process_capacity, thread_capacity;
};

struct trace_sink {
	void (*take)(void *context, struct trace *trace);
	void *context;
	bool wants_launches;
};

/*
 * Gives the sink each trace of the input, with its spans as they came. Where the input is cut, the
 * sink then gets the events so far, and finds the failure in the input.
 */
void traces_read(struct input *input, const struct trace_sink *sink);

static inline struct text trace_text(const struct trace *trace, uint32_t number)
{
	return dictionary_key(&trace->texts, number);
}

static inline struct number trace_seconds(const struct trace *trace, int128 ticks)
{
	return number_finite(ticks, trace->exponent);
}

static inline struct number trace_start(const struct trace *trace, const struct span *span)
{
	return number_add(trace->base, trace_seconds(trace, span->start));
}

/* Missing if the span has no end. */
static inline struct number trace_duration(const struct trace *trace, const struct span *span)
{
	return span->state == SPAN_WHOLE ? trace_seconds(trace, span->end - span->start)
	                                 : (struct number){0};
}

/* Only with `wants_launches`. */
struct launch trace_launch(const struct trace *trace, const struct span *span);

#endif
