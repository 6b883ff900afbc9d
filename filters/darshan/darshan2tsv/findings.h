/*
 * What may have made a job's I/O slow. Each rule looks at every file, and all the files that it
 * picks make one finding.
 */
#ifndef DARSHAN2TSV_FINDINGS_H
#define DARSHAN2TSV_FINDINGS_H

#include "filters/darshan/darshan2tsv/thresholds.h"
#include "filters/darshan/darshan2tsv/totals.h"

enum { RULE_COUNT = 10 };

struct finding {
	const char *name, *title, *advice;
	double cost; /* seconds of the run that are at stake */
	size_t file_count;
	const struct file *file; /* the costliest of them */
	struct buffer evidence;
};

struct findings {
	bool negligible;                  /* the job's I/O is, so there are none */
	struct finding items[RULE_COUNT]; /* the costliest first */
	size_t count;
};

/* The totals are BY_FILE, and must outlive the findings. */
void findings_make(struct findings *findings, const struct totals *totals,
                   const struct thresholds *limits);
void findings_free(struct findings *findings);

#endif
