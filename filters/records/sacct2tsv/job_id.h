/* A JobID: 123, 123.batch, 123_4.0 (in an array) or 123+1 (in a heterogeneous job). */
#ifndef SACCT2TSV_JOB_ID_H
#define SACCT2TSV_JOB_ID_H

#include "common/base/text.h"

struct job_id {
	struct text job, task,
		step;           /* tasks that wait are a list, maybe cut: [5-9%2], [3,7,2...] */
	struct text allocation; /* all before the step */
};

/* False if it is none. */
bool job_id_parse(struct text cell, struct job_id *id);

/*
 * For one that sacct has cut, and so ends in a plus: false unless the rest can be told. A step
 * follows its job, whose allocation is `previous`, and batch, extern and interactive are known by
 * a first letter or by their `name`.
 */
bool job_id_mend(struct text cell, struct text previous, struct text name, struct job_id *id);

#endif
