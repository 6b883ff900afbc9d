/* A table's header line, whose names are told apart with the help of its first row. */
#ifndef LOG2TSV_HEADER_H
#define LOG2TSV_HEADER_H

#include "filters/records/log2tsv/cells.h"
#include "filters/records/log2tsv/query.h"

/* A zeroed one is ready. */
struct header {
	struct buffer text;
	enum delimiter delimiter;
	bool marks_names; /* they have a # each, as in "#bytes #repetitions" */

	struct dictionary names; /* none until a row has fitted, and none of the query's */
};

/* False for a line that only explains a name, as HPL's "T/V    : Wall time" does. */
bool header_is_one(struct text line);

void header_set(struct header *header, struct text line);

/* Splits the first row, and names its cells. False if they do not fit. */
bool header_name_cells(struct header *header, const struct query *query, struct cells *row,
                       struct text line);

/* Splits a later row into a cell for each name, if there is a way. */
bool header_fit_row(const struct header *header, struct cells *row, struct text line);

void header_free(struct header *header);

#endif
