/* Table 0: the "Key:  value" lines of a report's header, and the choice of counters. */
#ifndef PAT2TSV_FACTS_H
#define PAT2TSV_FACTS_H

#include "filters/craypat/pat2tsv/lines.h"
#include "filters/craypat/pat2tsv/transcript.h"

/* Whether a line that follows the version opens a header. Programs print the version too. */
bool facts_begin_with(struct text line);

/* Adds the fact on a line, if it has one. */
void facts_add(struct transcript *transcript, struct text line);

/* Reads a header from the next line up to a landmark. */
void facts_read_header(struct lines *lines, struct transcript *transcript);

/*
 * Reads the list of environment variables, and keeps only PAT_RT_PERFCTR: it can hold secrets.
 * False if the input ends first.
 */
bool facts_read_environment(struct lines *lines, struct transcript *transcript);

#endif
