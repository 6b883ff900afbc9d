/* Running pat_report on a sweep's experiments, a few at a time and each within a time limit. */
#ifndef PAT_REPORTS_JOBS_H
#define PAT_REPORTS_JOBS_H

#include "filters/craypat/pat-reports/runs.h"

struct jobs_settings {
	const char *program, *folder;
	const char *seconds;
	size_t most;
};

/*
 * Gives each experiment its report, FOLDER/CONFIGURATION/exp_SET.txt, or says why it has none.
 * A signal that ends us ends the jobs first.
 */
void jobs_run(const struct jobs_settings *settings, struct runs *runs);

#endif
