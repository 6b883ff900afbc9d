/* All that is known of a stretch of the input: its groups, and their states or pivot cells. */
#ifndef TSVAGG_TALLY_H
#define TSVAGG_TALLY_H

#include "filters/reshape/tsvagg/batch.h"
#include "filters/reshape/tsvagg/pivot.h"
#include "filters/reshape/tsvagg/query.h"

struct tally {
	const struct query *query;
	struct groups groups;
	char **pages; /* of states, so that growth copies few, and a merge can free as it goes */
	char *spare;  /* a page that a merge has emptied, or NULL */
	size_t state_count;
	int page_bits;      /* a page has 2^page_bits states */
	struct pivot pivot; /* if the query takes cells as they are */
	struct batch *batch;
};

void tally_init(struct tally *tally, const struct query *query);
void tally_free(struct tally *tally);

void tally_add_state(struct tally *tally);

/* A new group's number must be the next one, and adding it may move the other states. */
static inline char *tally_state(struct tally *tally, size_t group)
{
	size_t page = group >> tally->page_bits;

	if (group == tally->state_count)
		tally_add_state(tally);
	return tally->pages[page] + (group - (page << tally->page_bits)) * tally->query->state_size;
}

/* Adds the batch's values to its states. */
void tally_add(struct tally *tally);

/* Adds the rest of the table's current file, or stops where it fails. */
void tally_read(struct tally *tally, struct table *table);

/* The same for a file whose header has just been read, with threads where they help. */
void tally_read_in_threads(struct tally *tally, struct table *table);

/* Absorbs and frees the tally of the next stretch. */
void tally_merge(struct tally *tally, struct tally *later);

/* Absorbs a later state of the same group, and leaves that one zeroed. */
void state_merge(const struct query *query, char *state, char *later);

/* Frees what a state holds, and zeroes it. */
void state_clear(const struct query *query, char *state);

#endif
