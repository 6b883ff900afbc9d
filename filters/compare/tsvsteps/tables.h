/* The two tables that go to standard output. */
#ifndef TSVSTEPS_TABLES_H
#define TSVSTEPS_TABLES_H

#include "filters/compare/tsvsteps/findings.h"

void write_events(const struct inquiry *inquiry, struct output *output);

/* The history must have kept its rows. */
void write_levels(const struct inquiry *inquiry, struct output *output);

/* Adds the names of a list that ends in NULL. */
void header_add_all(struct dictionary *header, const char *const *names);

/* COL_before and COL_after for each of --carry, and their cells. `first` may be NULL. */
void header_add_carried(struct dictionary *header, const struct history *history);
void add_carried(struct buffer *row, const struct history *history, const struct sample *last,
                 const struct sample *first);

/* These end a header, which is then freed, and a row: with the unit, if values were converted. */
void end_header(struct dictionary *header, const struct series_set *set, struct output *output);
void end_row(const struct series_set *set, size_t series, struct output *output);

#endif
