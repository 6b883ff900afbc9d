/*
 * A pattern that is tried on line after line. One search of a whole block of lines is many times
 * quicker than one of each, so it runs ahead and tells which lines can be passed over.
 */
#ifndef LOG2TSV_SEARCH_H
#define LOG2TSV_SEARCH_H

#include "common/base/pattern.h"

struct search {
	struct pattern *in_line;
	struct pattern *in_block; /* NULL if the lines around one could hide its match */
	struct text block;        /* `data` is NULL outside a block */
	struct text ahead;        /* the block's next match, or its end; NULL until it is wanted */
};

struct search search_compile(const char *option, const char *expression);
void search_free(struct search *search);

/* Until search_leave(), the lines are those of `block`, in order. Each ends in LF alone. */
void search_enter(struct search *search, struct text block);
void search_leave(struct search *search);

/* A place in the first line of the block, from the line at `from` on, that may match. */
const char *search_ahead(struct search *search, const char *from);

/* NULL, or a pattern that holds the line's first match. */
const struct pattern *search_line(struct search *search, struct text line);

/* The same for the match that follows `previous` in the line, and that is not empty. */
const struct pattern *search_again(struct search *search, struct text line,
                                   const struct pattern *previous);

#endif
