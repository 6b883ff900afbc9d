/*
 * The bytes that reached the storage, by rank and time, on a grid whose size does not grow with the
 * job. They come from the log's heat map, or if it has none from its POSIX trace.
 */
#ifndef DARSHAN2TSV_ACTIVITY_H
#define DARSHAN2TSV_ACTIVITY_H

#include "filters/darshan/darshan2tsv/reader.h"
#include "filters/darshan/darshan2tsv/tally.h"

enum { ACTIVITY_MODULES = 1 << HEATMAP | 1 << DXT_POSIX, GRID_ROWS = 64, GRID_COLUMNS = 128 };

enum direction { READING, WRITING, DIRECTIONS };

/* A zeroed one is empty. */
struct activity {
	int64_t ranks_in_row; /* consecutive ones */
	double column_seconds;
	size_t rows, columns;                      /* in use */
	double (*bytes)[GRID_COLUMNS][DIRECTIONS]; /* for each row */
	struct tally of_rank[DIRECTIONS];          /* the bytes of each rank that moved any */
};

/* Call it at the start of each module in ACTIVITY_MODULES. */
void activity_read(struct activity *activity, struct reader *reader);

void activity_free(struct activity *activity);

#endif
