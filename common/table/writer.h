/*
 * Standard output for a table. A reader passes over a row of empty cells, and a row of the header's
 * own names, as it must in files that people saved or joined, and it takes some headers for a title
 * or for CSV. Whoever writes such a table warns once, and names the --strict that reads it.
 */
#ifndef COMMON_TABLE_WRITER_H
#define COMMON_TABLE_WRITER_H

#include "common/table/row.h"

/* A program writes one table. Its header comes first, and every write is of whole lines. */
struct output table_output(void);

#endif
