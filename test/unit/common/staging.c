#include "common/io/staging.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "test/unit/unit.h"

static mode_t mode_of(const char *path)
{
	struct stat file;

	assert_int_equal(stat(path, &file), 0);
	return file.st_mode & 0777;
}

static void a_new_file_gets_its_mode_from_the_umask(void **state)
{
	(void)state;
	umask(027);
	staging_file("new");
	assert_int_not_equal(access("new", F_OK), 0);
	staging_commit();
	assert_int_equal(mode_of("new"), 0640);
	unlink("new");
}

static void a_replaced_file_keeps_its_mode(void **state)
{
	static const mode_t modes[] = {0600, 0664, 0755};

	(void)state;
	umask(027);
	staging_file("old");
	staging_commit();
	for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
		chmod("old", modes[i]);
		staging_file("old");
		staging_commit();
		assert_int_equal(mode_of("old"), modes[i]);
	}
	unlink("old");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_new_file_gets_its_mode_from_the_umask),
		cmocka_unit_test(a_replaced_file_keeps_its_mode),
	};
	char folder[] = "/tmp/perfpipe-test-XXXXXX";

	if (!mkdtemp(folder) || chdir(folder) != 0)
		return EXIT_FAILURE;
	int failures = cmocka_run_group_tests(tests, NULL, NULL);
	return failures + (rmdir(folder) != 0); /* nothing was left behind */
}
