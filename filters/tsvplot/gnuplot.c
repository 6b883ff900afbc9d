#include "filters/tsvplot/gnuplot.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/output.h"
#include "common/report.h"

static _Noreturn void fail(int error)
{
	die("cannot run gnuplot: %s%s", strerror(error),
	    error == ENOENT ? "; install it, or take the --script to where it is" : "");
}

/* With a pipe on both sides, each of us could wait for the other. */
static FILE *store(struct text script)
{
	FILE *file = tmpfile();

	if (!file)
		die("cannot make a temporary file: %s", strerror(errno));
	output_write(&(struct output){fileno(file), "a temporary file"}, script);
	rewind(file);
	return file;
}

static pid_t start(int input, int output)
{
	/* Without the user's start-up file, which could change how the data are read. */
	static char name[] = "gnuplot", option[] = "--default-settings";
	posix_spawn_file_actions_t actions;
	pid_t child;
	int error;

	if ((error = posix_spawn_file_actions_init(&actions)) ||
	    (error = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO)) ||
	    (error = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO)) ||
	    (error = posix_spawnp(&child, name, &actions, NULL, (char *[]){name, option, NULL},
	                          environ)))
		fail(error);
	posix_spawn_file_actions_destroy(&actions);
	return child;
}

static void collect(int descriptor, struct buffer *picture)
{
	for (ssize_t size;
	     (size = read(descriptor, buffer_reserve(picture, OUTPUT_BATCH), OUTPUT_BATCH)) != 0;)
		if (size > 0)
			picture->size += (size_t)size;
		else if (errno != EINTR)
			fail(errno);
}

void gnuplot_run(struct text script, struct buffer *picture)
{
	FILE *file = store(script);
	int ends[2], status;

	if (pipe2(ends, O_CLOEXEC) != 0)
		fail(errno);
	pid_t child = start(fileno(file), ends[1]);
	fclose(file);
	close(ends[1]);
	collect(ends[0], picture);
	close(ends[0]);
	if (waitpid(child, &status, 0) != child)
		fail(errno);
	if (status != 0 || picture->size == 0)
		die("gnuplot failed; --script shows what it was given");
}
