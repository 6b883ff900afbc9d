/* The lines of a log, as headers and rows of cells. Faults are left in the input. */
#ifndef NVSMI2TSV_LINES_H
#define NVSMI2TSV_LINES_H

#include "common/io/input.h"
#include "common/number/number.h"
#include "filters/gpu/nvsmi2tsv/header.h"

/* Set `input`, and `header` if the log may lack one. Zero the rest. */
struct lines {
	struct input *input;
	struct header header;

	struct text cells[MOST_FIELDS]; /* of the current row */
	bool follows_header;
	uint64_t rows;
	struct number
		date_line;  /* the latest line that is only a time, as of date(1); or missing */
	bool dates_samples; /* such a line has come between rows, so it is no mere title */

	size_t last_ending; /* of the last row; see length_of_ending() */
	bool warned_of_stranger;
};

/* Moves to the next row, whose cells are as many as the header's fields. */
bool lines_next(struct lines *lines);

/* The cell of the first field of that role, or none. */
static inline struct text lines_cell(const struct lines *lines, enum role role)
{
	return header_has(&lines->header, role) ? lines->cells[lines->header.first[role]]
	                                        : text_of("");
}

struct reading {
	struct text digits; /* empty if the reading failed; their point may be a comma */
	struct text unit;
	struct number value;
};

/* The current row's cell of a metric. False for text, which in a field with a unit is a fault. */
bool lines_read_metric(struct lines *lines, size_t field, struct reading *reading);

#endif
