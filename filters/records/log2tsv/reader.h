/* Reads a log by a query. A thread keeps one reader for all its inputs. */
#ifndef LOG2TSV_READER_H
#define LOG2TSV_READER_H

#include "filters/records/log2tsv/stream.h"

struct log_reader;

/* With `forgives_cuts`, a line with a NUL is left out, and the rows before a cut are kept. */
struct log_reader *log_reader_new(const struct query *query, bool forgives_cuts);
void log_reader_free(struct log_reader *reader);

/* Gives `take` each row. A pattern that lacks a match is a failure of the input. */
void log_read(struct log_reader *reader, struct input *input,
              void (*take)(void *context, const struct log_row *row), void *context);

#endif
