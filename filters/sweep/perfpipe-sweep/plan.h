/*
 * What one make is to produce: the settings, and the runs as they were when it started. Every later
 * step reads it from the cache, on whichever node, so all of them agree.
 */
#ifndef PERFPIPE_SWEEP_PLAN_H
#define PERFPIPE_SWEEP_PLAN_H

#include "common/io/input.h"
#include "filters/sweep/perfpipe-sweep/cache.h"

struct run {
	char *path;
	struct key part; /* of its table, which follows from EXTRACT and the state of its files */
	uint64_t file;   /* if several paths lead to its file, a number from 1 that they share */
};

/* Some neighbouring runs. */
struct runs {
	struct run *items;
	size_t count;
};

enum setting {
	PLAN_EXTRACT,
	PLAN_REDUCE,
	PLAN_JOINED,
	PLAN_REDUCED,
	PLAN_WATCH,
	PLAN_EXPECT,
	PLAN_SETTINGS,
};

struct plan {
	const char *cache;
	struct key key; /* of the plan's own file */
	char *settings[PLAN_SETTINGS];
	struct runs runs;
	size_t capacity;
	uint64_t size; /* of all the runs' files, in bytes */
};

/* Copies the path. The result is valid until the next call. */
struct run *plan_add_run(struct plan *plan, struct text path, struct key part);

void plan_format(const struct plan *plan, struct buffer *text);
bool plan_parse(struct plan *plan, struct input *input);

/* Sets `key`, and writes the plan to the cache. */
void plan_save(struct plan *plan);
void plan_load(struct plan *plan, const char *cache, struct key key);
void plan_free(struct plan *plan);

static inline bool plan_reduces(const struct plan *plan)
{
	return *plan->settings[PLAN_REDUCE] != '\0';
}

/* Whether several of the runs are one file. */
bool plan_has_repeats(const struct plan *plan);

/* What the join of these runs follows from. */
struct key runs_key(struct runs runs);

#endif
