#include <stdlib.h>

#include "filters/records/sacct2tsv/jobs.h"
#include "test/fuzz/fuzz.h"

static void read_with(const uint8_t *data, size_t size, bool named, bool by_job)
{
	static const char *names[] = {"JobID", "JobName%7", "MaxRSS"};
	struct input input = fuzz_input(data, size);
	struct sacct_reader reader = {&input};
	struct job_history history = {0};
	struct jobs jobs = {&reader, &history, size % 2};

	if (named)
		layout_name(&reader.layout, &(struct strings){names, 3}, "|");
	while (by_job ? jobs_next(&jobs) : sacct_next(&reader))
		if (by_job && jobs.wants_only_jobs && jobs.id.step.size > 0)
			abort();
	jobs_free(&jobs);
	job_history_free(&history);
	sacct_free(&reader);
	input_close(&input);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	read_with(data, size, true, false);
	read_with(data, size, false, true);
	return 0;
}
