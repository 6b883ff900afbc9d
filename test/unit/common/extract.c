#include "common/extract/extract.h"

#include <fcntl.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "test/unit/unit.h"

static void count_in_local(struct extraction *job, void *count)
{
	if (!job->local)
		job->local = allocate(1, sizeof(size_t));
	*(size_t *)count = ++*(size_t *)job->local;
	row_unsigned(extract_row(job), *(size_t *)count);
	row_end(&job->rows);
	extract_commit(job);
}

static void state_lasts_between_inputs_and_needs_no_free_local(void **state)
{
	const char *files[] = {"/dev/null", "/dev/zero"};
	struct extract_options options = {0};
	size_t count = 0;
	struct extractor extractor = {(const char *[]){"count", NULL}, count_in_local, &count};
	int results = dup(STDOUT_FILENO), sink = open("/dev/null", O_WRONLY);

	(void)state;
	dup2(sink, STDOUT_FILENO);
	int status = extract_run(&extractor, &options, (struct strings){files, COUNT_OF(files)});
	dup2(results, STDOUT_FILENO);
	close(results);
	close(sink);
	assert_int_equal(status, EXIT_SUCCESS);
	assert_int_equal(count, 2);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(state_lasts_between_inputs_and_needs_no_free_local),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
