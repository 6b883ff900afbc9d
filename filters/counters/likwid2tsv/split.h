/* Cuts the lines of likwid's tables into cells. likwid neither quotes nor escapes anything. */
#ifndef LIKWID2TSV_SPLIT_H
#define LIKWID2TSV_SPLIT_H

#include "filters/counters/likwid2tsv/grid.h"

/* Whether trimmed `line` is as in +-----+---+. */
bool is_rule(struct text line);

/* Cuts trimmed "| a | b |" at every bar. False if it lacks a bar at either end. */
bool split_bars(struct text line, struct cells *cells);

/* The separator of a CSV line that announces a table or is its head row; else 0. */
char separator_after_keyword(struct text line);

/* Without the commas that pad a CSV line. */
struct text without_padding(struct text line);

/* Cuts at every separator, and drops the empty cells that pad the line. */
void split_fields(struct text line, char separator, struct cells *cells);

/* Only a title may hold a separator, so any cells beyond `width` are pieces of the first. */
void join_title(struct cells *cells, size_t width);

#endif
