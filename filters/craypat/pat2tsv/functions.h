/* A report's table of functions, as a profile. */
#ifndef PAT2TSV_FUNCTIONS_H
#define PAT2TSV_FUNCTIONS_H

#include "common/extract/profile.h"
#include "filters/craypat/pat2tsv/transcript.h"

/*
 * Takes the one table that says most of where the time went, from a transcript that has
 * `keeps_bare_rows` set. It gives the table's time or samples, and with `wants_counts` its calls
 * and counters too. NULL, or why the report gives no profile.
 */
const char *functions_collect(const struct transcript *transcript, bool wants_counts,
                              struct profile *profile);

#endif
