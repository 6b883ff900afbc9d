/* The reports of ncu, as text or CSV, amid a program's output. */
#ifndef NCU2TSV_READER_H
#define NCU2TSV_READER_H

#include "common/table/csv_cells.h"
#include "filters/gpu/ncu2tsv/launch.h"
#include "filters/gpu/ruled.h"

void ncu_read(struct input *input, const struct ncu_sink *sink);

/* The two forms. Each starts zeroed, and is offered every line that the other has not taken. */

enum csv_column {
	CSV_ID,
	CSV_PID,
	CSV_KERNEL,
	CSV_STREAM,
	CSV_BLOCK,
	CSV_GRID,
	CSV_DEVICE,
	CSV_INVOCATIONS,
	CSV_SECTION, /* this and the rest describe a metric, not its launch */
	CSV_NAME,
	CSV_UNIT,
	CSV_VALUE,
	CSV_COLUMNS
};

struct csv_form {
	char separator; /* 0 before the first header */
	size_t column[CSV_COLUMNS], width;
	bool starts_with_number; /* as ncu writes it */
	size_t inset_width; /* of a table amid the rows, such as that of the GPUs' NUMA nodes */
	struct csv_cells cells;
	struct buffer record;   /* one that spans lines */
	struct buffer identity; /* the cells that describe the open launch */

	/* The raw page has a column for each metric. */
	char **names, **units; /* NULL for any other column */
	bool has_units;
};

bool csv_form_read(struct csv_form *form, struct launch *launch, struct text line);
void csv_form_free(struct csv_form *form);

struct text_form {
	struct number pid, device;
	uint64_t launch_count;
	bool run_has_ended;
	struct dictionary sections; /* of the open launch */
	struct buffer section;

	enum { TEXT_OUTSIDE, TEXT_AFTER_RULE, TEXT_AFTER_HEADS, TEXT_IN_ROWS } place;
	struct rule rule;
	bool is_framed, is_headless;
	struct buffer row[3]; /* name, unit and value; the next line may continue them */
};

void text_form_read(struct text_form *form, struct launch *launch, struct text line);
void text_form_end(struct text_form *form, struct launch *launch);
void text_form_free(struct text_form *form);

#endif
