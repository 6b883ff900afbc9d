#include "filters/show/tsv2yaml/history.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/report.h"
#include "common/io/staging.h"

static _Noreturn void fail(const char *path)
{
	die("%s: cannot write: %s", path, strerror(errno));
}

/* Whoever held the lock before may have replaced the file, and then it is the old one's lock. */
static int lock(const char *path)
{
	for (;;) {
		int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
		struct stat held, named;

		if (file < 0 || fstat(file, &held) != 0)
			fail(path);
		if (!S_ISREG(held.st_mode))
			die("%s: cannot write: it is not a regular file", path);
		if (flock(file, LOCK_EX) != 0)
			die("%s: cannot lock: %s", path, strerror(errno));
		if (stat(path, &named) == 0 && named.st_dev == held.st_dev &&
		    named.st_ino == held.st_ino)
			return file;
		close(file);
	}
}

/* As it is stored: a compressed history cannot be added to. */
static void read_all(int file, const char *path, struct buffer *bytes)
{
	for (ssize_t size;
	     (size = read(file, buffer_reserve(bytes, OUTPUT_BATCH), OUTPUT_BATCH)) != 0;
	     bytes->size += (size_t)size)
		if (size < 0)
			die("%s: cannot read: %s", path, strerror(errno));
}

/* Whether a --- follows the last record, blank lines and comments aside. */
static bool is_closed(struct text history)
{
	bool closed = true;

	while (history.size > 0) {
		struct text line = text_cut(&history, '\n');

		line.size -= text_ends(line, "\r");
		bool closes = text_take(&line, "---");
		line = text_trim(line);
		if (line.size > 0 && line.data[0] != '#')
			closed = false;
		else if (closes)
			closed = true;
	}
	return closed;
}

/* The lock lasts until the program ends. */
struct output history_extend(const char *path)
{
	int file = lock(path);
	struct output output = output_create(staging_file(path), path);

	read_all(file, path, &output.buffer);
	struct text history = buffer_text(&output.buffer);
	if (text_find_byte(history, '\0'))
		die("%s: this is not a YAML history", path);
	bool closed = is_closed(history);
	if (history.size > 0 && !text_ends(history, "\n"))
		buffer_add_byte(&output.buffer, '\n');
	if (!closed)
		buffer_add_string(&output.buffer, "---\n");
	return output;
}
