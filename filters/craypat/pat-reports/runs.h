/* The runs of a counter sweep, DIR/CONFIGURATION/exp_SET, and the best of each one's files. */
#ifndef PAT_REPORTS_RUNS_H
#define PAT_REPORTS_RUNS_H

#include "common/base/dictionary.h"

/* The best comes first. */
enum standing { SAVED_REPORT, EXPERIMENT, OTHER_FILE };

struct run {
	char *configuration, *set, *path;
	enum standing standing;
	char *report; /* the file to read: `path`, or what pat_report made of it; else NULL */
};

struct runs {
	struct run *items;
	size_t count, capacity;
};

/* A folder with no run ends the program. */
struct runs runs_find(const char *folder);
void runs_free(struct runs *runs);

#endif
