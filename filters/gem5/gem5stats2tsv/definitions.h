/* What the names of --stat mean. share/data/gem5/definitions has the usual ones, and the format. */
#ifndef GEM5STATS2TSV_DEFINITIONS_H
#define GEM5STATS2TSV_DEFINITIONS_H

#include "common/base/dictionary.h"
#include "common/base/options.h"
#include "common/io/input.h"
#include "common/number/number.h"

enum reduction { REDUCE_ONE, REDUCE_SUM, REDUCE_MEAN, REDUCE_MAX, REDUCE_MIN, REDUCE_ZERO };

enum { SOURCE_GIVEN, SOURCE_USUAL }; /* the command line and our file; users' files count on */
#define NO_CONDITION SIZE_MAX

/* One way to find a definition's stats. */
struct rule {
	size_t definition;
	size_t source;   /* it is void if that is not its definition's */
	bool means_zero; /* a match only shows that the value is 0 */
	char *object;    /* a pattern for what comes before the stat's match; NULL for anything */
	char *stat;

	/*
	 * It is only for dumps that have a stat of this definition, or only for those that do not.
	 */
	size_t condition;
	bool needs_condition;
};

struct definition {
	enum reduction reduction;
	size_t source; /* that defines it */
	bool is_needed;
	char *name;

	/* A ratio of two definitions that are no ratios, which comes ahead of any rules. */
	bool is_ratio;
	size_t above, below;
	struct number factor;
};

/* A kind of object: a pattern for their paths, and perhaps another for some dumps. */
struct kind {
	char *pattern, *exception;
	size_t condition; /* the definition whose stats mark those dumps */
};

/* A zeroed one is empty and ready. */
struct definitions {
	struct dictionary names; /* one from the command line has an = before it */
	struct definition *items;
	struct rule *rules; /* each definition's come in order of preference */
	size_t rule_count, sources;

	struct dictionary kind_names;
	struct kind *kinds;
	size_t capacity, rule_capacity, kind_capacity;

	size_t *columns, column_count; /* the definitions that --stat asks for */
};

/* Adds a file's, which replace earlier files' of the same names. False if the input fails. */
bool definitions_read(struct definitions *definitions, struct input *input);

/*
 * Sets the columns from the arguments of --stat, and adds their names to `header`. It reads the
 * usual definitions and `files` if a name needs them. Any fault ends the program.
 */
void definitions_choose(struct definitions *all, const struct strings *arguments,
                        const struct strings *files, struct strings *header);

void definitions_free(struct definitions *all);

#endif
