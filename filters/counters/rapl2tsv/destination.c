#include "filters/counters/rapl2tsv/destination.h"

#include <errno.h>
#include <unistd.h>

#include "common/base/report.h"
#include "common/io/child.h"
#include "common/io/spool.h"
#include "common/io/staging.h"

void destination_open(struct destination *destination)
{
	const char *path = destination->path;

	destination->output = path                  ? output_create(staging_file(path), path)
	                      : destination->reader ? spool_create()
	                                            : output_standard();
}

void destination_offer(struct destination *destination)
{
	struct output *output = &destination->output;
	ssize_t written = write(output->descriptor, output->buffer.data, output->buffer.size);

	if (written > 0)
		buffer_drop(&output->buffer, (size_t)written);
}

static int run_reader(const char *reader, struct output *spool, const sigset_t *blocked)
{
	const char *const arguments[] = {"/bin/sh", "-c", reader, NULL};

	output_flush(spool);
	lseek(spool->descriptor, 0, SEEK_SET);
	pid_t shell =
		child_start((struct launch){arguments, spool->descriptor, STDOUT_FILENO, blocked});
	if (shell < 0)
		die("cannot run %s: %s", arguments[0], strerror(errno));
	return child_wait(shell);
}

int destination_close(struct destination *destination, const sigset_t *blocked)
{
	int status = destination->reader
	                     ? run_reader(destination->reader, &destination->output, blocked)
	                     : 0;

	output_close(&destination->output);
	staging_commit();
	return status;
}
