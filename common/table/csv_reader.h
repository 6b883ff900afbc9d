/*
 * CSV as lines of tab-separated, escaped cells, which the table's reader cuts like any others. The
 * scanner of csv_scanner.h takes the ordinary records, and libcsv the rest: in a build without
 * libcsv, those are failures.
 */
#ifndef COMMON_TABLE_CSV_READER_H
#define COMMON_TABLE_CSV_READER_H

#include "common/io/input.h"

struct csv_reader;

/*
 * A record may go on past the part of a file that input_select() chose. With `may_overrun` the
 * reader then selects all the rest of the file; without, that is a failure.
 */
struct csv_reader *csv_reader_new(char separator, bool may_overrun);
void csv_reader_free(struct csv_reader *reader);

char csv_reader_separator(const struct csv_reader *reader);

/* As input_line(), for a record, which may span lines. */
bool csv_reader_next(struct csv_reader *reader, struct input *input, struct text *record);

/* As input_block(): the caller counts a line for each row, and this counts any others. */
bool csv_reader_block(struct csv_reader *reader, struct input *input, struct text *rows);

/*
 * Replaces `cells` with those of one padded record, making the best of any stray quotes. False if
 * a quote is left open, which then ends with the record.
 */
bool csv_convert_line(char separator, struct text line, struct buffer *cells);

/* Whether the next line of a record that is inside quotes ends outside them. */
bool csv_closes_quote(struct text line);

#endif
