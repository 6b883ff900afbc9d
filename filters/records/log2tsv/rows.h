/* The rows of logs as one table: the labels, rank, line or table, the groups, a table's columns. */
#ifndef LOG2TSV_ROWS_H
#define LOG2TSV_ROWS_H

#include "common/extract/extract.h"
#include "filters/records/log2tsv/query.h"

/* Reads the files, writes the table, and returns the exit status. */
int rows_extract(const struct query *query, const struct extract_options *options,
                 struct strings files);

#endif
