/* What tsvtree writes: a table of a view's rows, or the tree as indented text. */
#ifndef TSVTREE_LISTING_H
#define TSVTREE_LISTING_H

#include "common/table/ranking.h"
#include "filters/profile/runs.h"
#include "filters/profile/tsvtree/view.h"

struct listing {
	enum view_kind kind;
	const char *subject;
	bool is_diff;
	bool by_total; /* order the rows, and compare the ranks, by total and not by self */
	long top;      /* rows for each run and metric; -1 for all */
};

/* Gives the ranking its header and all rows. */
void listing_write_table(const struct listing *listing, const struct runs *runs,
                         struct ranking *ranking);

void listing_write_text(const struct runs *runs, double least_share);

#endif
