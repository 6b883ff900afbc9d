/*
 * One launch of a kernel with its metrics, whichever page of ncu it comes from. A reader describes
 * it, adds its metrics as they are spelt, and finishes it. The sink then gets numbers in base
 * units.
 */
#ifndef NCU2TSV_LAUNCH_H
#define NCU2TSV_LAUNCH_H

#include "common/io/input.h"
#include "common/number/unit.h"

enum statistic { STATISTIC_MINIMUM, STATISTIC_MAXIMUM, STATISTIC_AVERAGE, STATISTICS };

enum { MOST_INVOCATIONS = 1000000 };

struct metric {
	size_t key;              /* see metric_cells() */
	const struct unit *unit; /* a base, or NULL */
	struct number value;     /* missing if it is text, or if ncu has none */
	bool is_text;
	size_t offset, size; /* see metric_text() */
};

struct launch {
	struct buffer kernel;
	struct number id; /* missing in a summary */
	struct number pid, device, stream;
	uint64_t grid[3], block[3];
	uint64_t invocations; /* 1, but for a line of a summary */
	bool starts_run;

	struct metric *metrics;
	size_t count;

	struct input *input;
	const struct ncu_sink *sink;
	bool is_open, has_warned;
	size_t capacity;
	struct buffer values, scratch;
	struct dictionary keys;
	struct key_use *uses; /* for each key */
	size_t use_capacity, serial, line;
	struct unit_cache units;
	int64_t dot_lead; /* how many more values have shown a decimal point than a decimal comma */
};

struct ncu_sink {
	enum statistic statistic; /* which value of a summary to take */
	void (*take)(void *context, const struct launch *launch);
	void *context;
};

/* Finishes the last launch, and clears the description. */
void launch_start(struct launch *launch);

void launch_add(struct launch *launch, struct text section, struct text name, struct text unit,
                struct text value);

/* Gives an open launch to the sink, unless the input has failed. */
void launch_finish(struct launch *launch);
void launch_free(struct launch *launch);

/* Reads "(X, Y, Z)" off the front of `text`. */
bool launch_take_size(struct text *text, uint64_t size[3]);

/* Fails the input unless `text` is a count of invocations. */
void launch_set_invocations(struct launch *launch, struct text text);

/* The section and the name, as two cells with a tab between them. */
static inline struct text metric_cells(const struct launch *launch, const struct metric *metric)
{
	return dictionary_key(&launch->keys, metric->key);
}

static inline struct text metric_name(const struct launch *launch, const struct metric *metric)
{
	struct text cells = metric_cells(launch, metric);

	text_cut(&cells, '\t');
	return cells;
}

static inline struct text metric_text(const struct launch *launch, const struct metric *metric)
{
	return (struct text){buffer_text(&launch->values).data + metric->offset, metric->size};
}

/* The first metric of that name, in any section, or NULL. */
const struct metric *launch_find(const struct launch *launch, const char *name);

/* The duration of one invocation. False if it was not collected; a failed launch has it missing. */
bool launch_seconds(const struct launch *launch, struct number *seconds);

#endif
