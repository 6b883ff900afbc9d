/* The two forms of stacks in text. Each reader takes the whole input, or fails it. */
#ifndef STACKS2TSV_STACKS_H
#define STACKS2TSV_STACKS_H

#include "common/extract/profile.h"

struct stack_options {
	struct text metric, unit; /* of weights that the input does not name */
	bool counts_samples;      /* perf: leave the periods aside */
	bool roots_at_command;    /* perf: a thread's command is its outermost frame */
	bool plain_names;         /* folded: drop marks such as _[k], and py-spy's line numbers */
	long values;              /* folded: how many end each line, or 0 to work that out */
};

/* Reads either form. Returns how many of `runs` it filled: two for difffolded.pl's output. */
size_t stacks_read(struct input *input, const struct stack_options *options,
                   struct profile runs[2]);

/* Both start on `line`, the first that has content. */
void perf_script_read(struct input *input, struct text line, const struct stack_options *options,
                      struct profile *profile);
size_t folded_read(struct input *input, struct text line, const struct stack_options *options,
                   struct profile runs[2]);

/* Whether the line ends in a blank and a number. */
bool folded_fits(struct text line);

/* Whether it is empty, or a comment of the kind that people put among folded stacks. */
bool folded_is_remark(struct text line);

#endif
