#include "filters/show/tsvplot/gnuplot.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "common/base/report.h"
#include "common/io/child.h"
#include "common/io/spool.h"

static _Noreturn void fail(int error)
{
	die("cannot run gnuplot: %s%s", strerror(error),
	    error == ENOENT ? "; install it, or take the --script to where it is" : "");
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
	/* Without the user's start-up file, which could change how the data are read. */
	static const char *const arguments[] = {"gnuplot", "--default-settings", NULL};
	struct output file =
		spool_create(); /* with two pipes, each of us could wait for the other */
	int ends[2];

	output_write(&file, script);
	if (lseek(file.descriptor, 0, SEEK_SET) != 0 || pipe2(ends, O_CLOEXEC) != 0)
		fail(errno);
	pid_t child = child_start((struct launch){arguments, file.descriptor, ends[1]});
	if (child < 0)
		fail(errno);
	output_close(&file);
	close(ends[1]);
	collect(ends[0], picture);
	close(ends[0]);
	if (child_wait(child) != 0 || picture->size == 0)
		die("gnuplot failed; --script shows what it was given");
}
