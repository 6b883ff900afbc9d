/* The files of --report, which are made to be read by people; tsvsteps.1 lists them. */
#ifndef TSVSTEPS_DASHBOARD_H
#define TSVSTEPS_DASHBOARD_H

#include "filters/compare/tsvsteps/findings.h"

struct dashboard {
	const char *folder; /* which must not exist yet */
	long plots;         /* how many series get a file of their own */
};

/* After the verdict, whose messages it holds. */
void dashboard_write(const struct dashboard *dashboard, const struct inquiry *inquiry);

#endif
