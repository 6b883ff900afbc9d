/* Writes each row of a table with its figures against the baseline of its group. */
#ifndef TSVNORM_NORM_H
#define TSVNORM_NORM_H

#include "common/table/table.h"
#include "common/table/where.h"
#include "filters/compare/tsvnorm/figures.h"

struct plan {
	struct strings groups, values, geomeans; /* names of columns */
	const char *nodes;                       /* one more, or NULL */

	enum { BASE_NONE, BASE_BY_CONDITIONS, BASE_FIRST, BASE_PREVIOUS } base;
	struct condition *conditions;
	size_t condition_count;
	bool keeps_baseless, drops_baseless; /* the rows of a group in which none meets them */

	bool wanted[FIGURE_COUNT];
	struct scaling scaling;
};

/* Reads the rest of an open table. Bad input ends the program. */
void norm_write(const struct plan *plan, struct table *table, struct output *output);

#endif
