#include "common/io/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"

static _Noreturn void fail(const struct output *spool)
{
	die("%s: cannot read: %s", spool->name, strerror(errno));
}

struct output spool_create(void)
{
	const char *chosen = getenv("TMPDIR"), *folder = chosen && *chosen ? chosen : "/tmp";
	char *path = string_format("%s/perfpipe-XXXXXX", folder);
	struct output spool = {mkostemp(path, O_CLOEXEC), "a temporary file in $TMPDIR"};

	if (spool.descriptor < 0)
		die("%s: cannot make a temporary file: %s; set TMPDIR to another folder", folder,
		    strerror(errno));
	unlink(path);
	free(path);
	return spool;
}

uint64_t spool_size(struct output *spool)
{
	output_flush(spool);
	off_t size = lseek(spool->descriptor, 0, SEEK_CUR);
	if (size < 0)
		fail(spool);
	return (uint64_t)size;
}

size_t spool_read(struct output *spool, uint64_t offset, void *to, size_t size)
{
	size_t done = 0;

	output_flush(spool);
	while (done < size) {
		ssize_t count = pread(spool->descriptor, (char *)to + done, size - done,
		                      (off_t)(offset + done));

		if (count == 0)
			break;
		if (count > 0)
			done += (size_t)count;
		else if (errno != EINTR)
			fail(spool);
	}
	return done;
}
