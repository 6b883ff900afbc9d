#include "filters/perfpipe-sweep/child.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wordexp.h>

#include "common/memory.h"
#include "common/report.h"

void child_extend_path(void)
{
	char *self = realpath("/proc/self/exe", NULL);
	const char *old = getenv("PATH");

	if (!self)
		return;
	char *path = string_format("%s:%s", old ? old : "/usr/bin:/bin", dirname(self));
	setenv("PATH", path, true);
	free(path);
	free(self);
}

int child_run(struct strings command, int output)
{
	const char **words = allocate(command.count + 1, sizeof *words);
	posix_spawn_file_actions_t actions;
	pid_t child;
	int status;

	memcpy(words, command.items, command.count * sizeof *words);
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
	posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
	int error = posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ);
	if (error != 0 || waitpid(child, &status, 0) < 0)
		die("cannot run %s: %s", words[0], strerror(error != 0 ? error : errno));
	posix_spawn_file_actions_destroy(&actions);
	free(words);
	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

bool child_tsvagg(const char *query, struct strings arguments, int output)
{
	struct strings command = {0};
	wordexp_t words;

	if (wordexp(query, &words, WRDE_SHOWERR) != 0)
		die("REDUCE must be options of tsvagg, with any of | & ; < > ( ) { } in quotes, "
		    "not %s",
		    quote(text_of(query)).string);
	strings_add(&command, "tsvagg");
	for (size_t i = 0; i < words.we_wordc; i++)
		strings_add(&command, words.we_wordv[i]);
	for (size_t i = 0; i < arguments.count; i++)
		strings_add(&command, arguments.items[i]);
	int status = child_run(command, output);
	if (status > 128)
		report("tsvagg was ended: %s", strsignal(status - 128));
	wordfree(&words);
	free(command.items);
	return status == 0;
}
