/*
 * The last stage: --sort and --head, between finished rows and the output. row_order.h has the
 * order. Rows that tie stay as they came.
 */
#ifndef COMMON_TABLE_RANKING_H
#define COMMON_TABLE_RANKING_H

#include "common/table/row_order.h"
#include "common/table/spill.h"
#include "common/table/writer.h"

struct ranking {
	/* These two may be changed before ranking_begin(). */
	struct row_order order;
	size_t memory; /* past this many bytes, rows wait on disk; at first there is no limit */

	struct output *output;
	uint64_t room;        /* how many more rows may be written */
	size_t width, hidden; /* of a row that comes in; and how many of those cells stay out */
	struct text *cells;   /* of a row that ranking_add() has cut */
	struct sort_buffer held;
	struct spill spill;
	struct buffer cutoff; /* the key from which no row can reach --head; or empty */
	bool has_dropped;     /* rows, for being past the cutoff */
};

/* `head` is -1 for all rows. A faulty list is a usage error, which names --sort. */
void ranking_init(struct ranking *ranking, struct output *output, const struct strings *sort_lists,
                  long head);

/* Writes the header, once it has found the columns to sort by. */
void ranking_begin(struct ranking *ranking, const struct dictionary *names);

/*
 * After ranking_begin(), if there are keys: each row will end in `count` more cells, which the
 * order may use and which are not written. Returns the column of the first.
 */
size_t ranking_hide_cells(struct ranking *ranking, size_t count);

/* Takes any number of whole rows, which must be padded. */
void ranking_add(struct ranking *ranking, struct text rows);

/* Takes one row, as a table's reader gives it. */
void ranking_add_cells(struct ranking *ranking, const struct text *cells);

/* Writes the rows that were held, and frees the ranking. An order that is in doubt ends the
 * program. */
void ranking_end(struct ranking *ranking);

#endif
