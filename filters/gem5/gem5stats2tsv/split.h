/* --split: cuts the named groups of patterns out of a stat's name, into cells of their own. */
#ifndef GEM5STATS2TSV_SPLIT_H
#define GEM5STATS2TSV_SPLIT_H

#include "common/base/options.h"

struct splitter;

struct split {
	struct text cells; /* one for each group, each followed by its tab */
	struct text name;  /* what is left; padded */
};

struct splitter *splitter_new(const struct strings *expressions);
void splitter_free(void *argument);

/* Appends the groups' names, which live as long as the splitter. */
void splitter_columns(const struct splitter *splitter, struct strings *columns);

/* Valid until the next call. */
struct split splitter_apply(struct splitter *splitter, struct text name);

#endif
