/*
 * The tables of one input, held until its end, because they repeat each other: a trace, a summary
 * of its kernels, and a summary of kernels and copies all hold the same launches. Yet tables of one
 * type do not, where each MPI rank prints its own.
 */
#ifndef NSYS2TSV_TABLES_H
#define NSYS2TSV_TABLES_H

#include "filters/gpu/nsys2tsv/layout.h"
#include "filters/gpu/nsys2tsv/reader.h"
#include "filters/gpu/queue.h"

struct held_table {
	enum table_type type;
	size_t run;      /* counts the places where one run of nsys has ended */
	bool is_of_file; /* nsys stats has named the file that it is made from */
	size_t line;     /* of its heads */
	bool is_partial; /* rows are missing */
	size_t source;   /* for the sink */

	size_t row_count;
	struct total {
		uint64_t calls;
		struct number amount; /* seconds, or bytes in a table of sizes */
		bool is_repeat;
	} totals[GPU_KINDS];
};

/* Zeroed, it is empty and ready. */
struct tables {
	struct held_table *items;
	size_t count, capacity;
	struct work_queue rows;

	struct dictionary cut_names; /* of the last table */
	struct buffer name;

	struct copy_size *sizes;
	size_t size_count, size_capacity;
};

/* The result lasts until the next table is started. */
struct held_table *tables_start(struct tables *tables, struct held_table table);

/* Adds a row to the last table. */
void tables_add(struct tables *tables, struct gpu_work work);

/* Gives the sink each piece of work once. */
void tables_write(struct tables *tables, const struct nsys_sink *sink);

/* The input is cut if a table from `first` on is partial, unless it was passed over in writing. */
void tables_check_whole(const struct tables *tables, size_t first, struct input *input);

void tables_free(struct tables *tables);

#endif
