/* The last stage: --sort and --head, between finished rows and the output. */
#ifndef COMMON_TABLE_RANKING_H
#define COMMON_TABLE_RANKING_H

#include "common/base/options.h"
#include "common/table/writer.h"

struct sort_key {
	const char *name;
	bool descending;
	size_t column;
};

struct ranking {
	struct output *output;
	struct sort_key *keys;
	size_t key_count;
	uint64_t room;      /* how many more rows may be written */
	struct buffer held; /* the rows, if they must be sorted */
};

/* `head` is -1 for all rows. A faulty list is a usage error. */
void ranking_init(struct ranking *ranking, struct output *output, const struct strings *sort_lists,
                  long head);

/* Writes the header, once it has found the columns to sort by. */
void ranking_begin(struct ranking *ranking, const struct dictionary *names);

/* Takes any number of whole rows. */
void ranking_add(struct ranking *ranking, struct text rows);

void ranking_end(struct ranking *ranking);

#endif
