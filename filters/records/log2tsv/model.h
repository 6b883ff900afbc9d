/* What a table's first row shows of its other rows: what their cells hold, and where they stand. */
#ifndef LOG2TSV_MODEL_H
#define LOG2TSV_MODEL_H

#include "common/base/buffer.h"
#include "filters/records/log2tsv/cells.h"

/* The words of a line. */
struct outline {
	size_t words, numbers, figures;
	size_t last_numbers; /* how many end the line */
	size_t first_start, first_end, last_start,
		last_end; /* of the first and last word, less signs */
	bool starts_with_number;
	bool is_padded; /* it has a tab, or two spaces in a row */
};

struct outline outline_of(struct text line);

/* Prose has single spaces, and more words than figures. */
bool outline_is_prose(const struct outline *outline);

/* Set `is_strict` and zero the rest. Free `contents`. */
struct model {
	bool is_strict; /* rows start or end where the first does; mere overlap is not enough */
	struct outline outline;
	struct buffer contents; /* a byte for each column */
};

void model_learn(struct model *model, struct text line, const struct cells *row);

/* Whether no column of figures has text. A column that has been blank so far learns its kind. */
bool model_fits(struct model *model, const struct cells *row);

/* Whether a column of text has a figure. */
bool model_is_contradicted(const struct model *model, const struct cells *row);

/* Whether the line may have been printed with the first row's format, to judge by its blanks. */
bool model_is_in_line(const struct model *model, struct text line);

/* A stricter test: in a padded table, the last word too starts or ends in the usual place. */
bool model_is_twin(const struct model *model, struct text line);

/* Whether a line that is no row may start with the head of one, or end in a whole one. */
bool model_starts_line(const struct model *model, const struct outline *line);
bool model_ends_line(const struct model *model, const struct outline *line);

#endif
