/* The lines of sacct's output, aligned or from -p or -P, amid other text. */
#ifndef SACCT2TSV_READER_H
#define SACCT2TSV_READER_H

#include "common/extract/flatten.h"
#include "filters/records/sacct2tsv/job_id.h"
#include "filters/records/sacct2tsv/layout.h"

/* Set `input` and `forgives_cuts`, and zero the rest. For output with no header, name `layout`. */
struct sacct_reader {
	struct input *input;
	bool forgives_cuts; /* a last line that may be cut is then always left out */
	struct layout layout;

	struct job_id id; /* empty if the line has none */
	struct flat_record record;

	struct column *id_column, *name_column;
	struct column *job_column; /* one that is empty on the lines of steps, or NULL */
	size_t outputs;            /* it changes at each header */
	struct buffer last_allocation, mended_id;
	size_t rows, other_lines;
	size_t stray_line; /* the first that looks like a row, and has no header above it */
};

/* Sets `id` and `record`, until the next call. False at the end or on failure. */
bool sacct_next(struct sacct_reader *reader);
void sacct_free(struct sacct_reader *reader);

#endif
