#include "common/io/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/report.h"

static _Noreturn void fail(const struct output *output)
{
	if (errno == EPIPE) /* our parent has SIGPIPE ignored */
		_exit(128 + SIGPIPE);
	die("%s: cannot write: %s", output->name, strerror(errno));
}

struct output output_standard(void)
{
	return (struct output){.descriptor = STDOUT_FILENO, .name = "standard output"};
}

struct output output_create(const char *path, const char *name)
{
	struct output output = {.name = name};

	output.descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
	if (output.descriptor < 0)
		fail(&output);
	return output;
}

void output_write(const struct output *output, struct text text)
{
	if (output->inspect)
		output->inspect(text);
	while (text.size > 0) {
		ssize_t written = write(output->descriptor, text.data, text.size);

		if (written >= 0)
			text = text_after(text, (size_t)written);
		else if (errno != EINTR)
			fail(output);
	}
}

void output_flush(struct output *output)
{
	output_write(output, buffer_text(&output->buffer));
	output->buffer.size = 0;
}

void output_add(struct output *output, struct text records)
{
	if (records.size < OUTPUT_BATCH) {
		buffer_add(&output->buffer, records);
		output_advance(output);
	} else {
		output_flush(output);
		output_write(output, records);
	}
}

void output_close(struct output *output)
{
	output_flush(output);
	buffer_free(&output->buffer);
	if (close(output->descriptor) != 0)
		fail(output);
}
