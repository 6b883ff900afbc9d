/*
 * The three layouts of a table's body. Each function starts on the body's first line, adds what it
 * reads to the transcript, counts the lines that it does not understand, and leaves unread any
 * landmark that it meets.
 */
#ifndef PAT2TSV_LAYOUTS_H
#define PAT2TSV_LAYOUTS_H

#include "filters/craypat/pat2tsv/lines.h"
#include "filters/craypat/pat2tsv/transcript.h"

enum ending {
	ENDING_WHOLE,
	ENDING_INTERRUPTED, /* a landmark came before the closing rule */
	ENDING_CUT,         /* the end of the input did */
	ENDING_UNMARKED,    /* the input ends after a row of a layout that has no closing rule */
};

/* For each scope: a rule of =, its name, a rule of -, and a line for each metric. */
enum ending blocks_read(struct lines *lines, struct transcript *transcript);

/* A column for each metric, cut by bars, and a row for each scope. */
enum ending columns_read(struct lines *lines, struct transcript *transcript);

/* The same from pat_report -s show_data=csv. */
enum ending commas_read(struct lines *lines, struct transcript *transcript);

#endif
