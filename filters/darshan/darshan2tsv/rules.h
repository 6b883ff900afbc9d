/* The rules that make findings. */
#ifndef DARSHAN2TSV_RULES_H
#define DARSHAN2TSV_RULES_H

#include "filters/darshan/darshan2tsv/findings.h"

/* How much of a file's operations, bytes or time is at fault. */
struct portion {
	double part, whole;
	double slowest_cost, summed_cost; /* seconds, of the file's slowest rank and of all */
};

/* The files that a rule has picked. */
struct picked {
	const struct file *costliest;
	struct portion sum;
	const struct thresholds *limits;
};

struct rule {
	const char *name, *title;
	unsigned modules;

	/* False for a file that is in the clear. */
	bool (*picks)(const struct file *file, const struct thresholds *limits,
	              struct portion *portion);

	/* Writes the evidence, or is false if all together are too little. */
	bool (*accuses)(const struct picked *picked, struct buffer *evidence);
	const char *advice;
};

extern const struct rule rules[RULE_COUNT];

#endif
