/* Reading the top of one of a table's files. Only the table reader uses this. */
#ifndef COMMON_TABLE_TABLE_HEADER_H
#define COMMON_TABLE_TABLE_HEADER_H

#include "common/table/table.h"

/* Takes titles and header, and sets `csv`, `file_names` and `file_width`. False on failure. */
bool table_read_header(struct table *table, struct strings wanted);

#endif
