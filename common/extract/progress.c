#include "common/extract/progress.h"

#include <errno.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "common/base/report.h"

enum { FIRST_DELAY = 1000, LATER_DELAY = 200 };

static int64_t milliseconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

struct progress progress_start(void)
{
	return (struct progress){isatty(STDERR_FILENO) && !isatty(STDOUT_FILENO),
	                         milliseconds() + FIRST_DELAY};
}

void progress_update(struct progress *progress, size_t input, size_t inputs, int64_t bytes)
{
	char line[160];

	if (!progress->shown || milliseconds() < progress->due)
		return;
	progress->due = milliseconds() + LATER_DELAY;
	snprintf(line, sizeof line, "%s: input %zu of %zu, %lld MB in",
	         program_invocation_short_name, input, inputs, (long long)bytes / 1000000);
	report_progress(line);
}
