/* The two tables that go to standard output. `findings` has one for each series of the history. */
#ifndef TSVSTEPS_TABLES_H
#define TSVSTEPS_TABLES_H

#include "filters/compare/tsvsteps/findings.h"

void write_steps(const struct history *history, const struct finding *findings,
                 struct output *output);

/* The history must have kept its rows. */
void write_levels(const struct history *history, const struct finding *findings,
                  struct output *output);

/* The keys, -x, a list that ends in NULL, and COL_before and COL_after for each of --carry. */
void add_step_names(const struct history *history, const char *const *measures,
                    struct dictionary *header);

/* The cells of --carry on both sides of the first sample of a step. */
void add_carried(const struct history *history, const struct sample *first, struct buffer *row);

/* Adds the names of a list that ends in NULL, writes the header and frees it. */
void finish_header(struct dictionary *header, const char *const *names, struct output *output);

/* The level in force at a sample, given that at the one before, or the first. */
static inline const struct level *level_at(const struct finding *finding, const struct level *level,
                                           const struct sample *sample)
{
	return level + (level + 1 < finding->levels + finding->count && level[1].first == sample);
}

#endif
