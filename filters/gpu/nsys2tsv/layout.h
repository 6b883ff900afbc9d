/*
 * The tables of nsys stats. One is known by its heads alone, since the title above it may be
 * missing, or may be that of another rank's table.
 */
#ifndef NSYS2TSV_LAYOUT_H
#define NSYS2TSV_LAYOUT_H

#include "common/extract/gpu.h"
#include "common/number/unit.h"

/* Where two tables hold the same work, the one that comes first here says more about it. */
enum table_type {
	TABLE_GPU_TRACE,
	TABLE_CALL_TRACE,
	TABLE_RANGE_TRACE,
	TABLE_KERNELS_BY_GRID,
	TABLE_KERNELS,
	TABLE_COPIES,
	TABLE_CALLS,
	TABLE_STYLED_RANGES,
	TABLE_RANGES,
	TABLE_MIXED,
	TABLE_SIZES, /* the bytes of the copies, without their times */
	TABLE_TYPES
};

enum field {
	FIELD_SHARE,
	FIELD_START,
	FIELD_SECONDS,
	FIELD_CALLS,
	FIELD_BYTES,
	FIELD_PID,
	FIELD_STREAM,
	FIELD_GRID_X, /* then Y and Z, and the same for the block */
	FIELD_NUMBERS = FIELD_GRID_X + 6,

	FIELD_GRID = FIELD_NUMBERS,
	FIELD_BLOCK,
	FIELD_DEVICE,
	FIELD_CATEGORY,
	FIELD_NAME,
	FIELDS
};

struct layout {
	enum table_type type;
	size_t width;
	bool has[FIELDS];
	size_t column[FIELDS];
	const struct unit *unit[FIELD_NUMBERS];

	bool is_csv; /* for the caller to set: its digits follow no locale */
};

/* False if these are not the heads of a table that we read. */
bool layout_find(struct layout *layout, const struct text *heads, size_t count);

struct table_row {
	struct gpu_work work; /* its name points into the cells */
	bool is_work;         /* and not a call to the system, say */
	struct number share;  /* of its table, in percent */
	bool lost_fractions;  /* nsys drops those of times and shares where the point is a comma */
};

/* False if the cells, of which there are `layout->width`, do not fit their columns. */
bool layout_read_row(const struct layout *layout, const struct text *cells, struct table_row *row);

#endif
