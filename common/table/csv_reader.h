/* CSV records through libcsv, each given as a line of tab-separated, escaped cells. */
#ifndef COMMON_TABLE_CSV_READER_H
#define COMMON_TABLE_CSV_READER_H

#include "common/io/input.h"

struct csv_reader;

struct csv_reader *csv_reader_new(char separator);
void csv_reader_free(struct csv_reader *reader);

/* The next record, which may span lines. It is padded, and valid until the next call. */
bool csv_reader_next(struct csv_reader *reader, struct input *input, struct text *record);

/*
 * Replaces `cells` with those of one line, making the best of any stray quotes. False if a quote is
 * left open. This needs no libcsv; without it, csv_reader_next() fails.
 */
bool csv_convert_line(char separator, struct text line, struct buffer *cells);

#endif
