/* What a report's title says: Performance counter stats for 'solver -n 4' (5 runs): */
#ifndef PERFSTAT2TSV_TITLE_H
#define PERFSTAT2TSV_TITLE_H

#include "common/base/buffer.h"

/* A zeroed title is empty. */
struct title {
	struct buffer subject; /* all after "for" */
	bool is_open;          /* the command that it quotes goes on in the next line */
	size_t line;
};

/* Where "Performance counter stats for" starts, or NULL. */
const char *title_find(struct text text);

/* `text` starts where title_find() says. */
void title_begin(struct title *title, struct text text, size_t line);
void title_extend(struct title *title, struct text text);

/* The command, or such words as "system wide" and "process id '4711'". */
struct text title_command(const struct title *title);

/* The digits of "(5 runs)", or none. */
struct text title_repeats(const struct title *title);

#endif
