/* Where a record's file is: its name from the log's name region, and the mount that holds it. */
#ifndef DARSHAN2TSV_NAMES_H
#define DARSHAN2TSV_NAMES_H

#include "common/base/dictionary.h"
#include "filters/darshan/container.h"

enum { LONGEST_NAME = 64 * 1024 };

struct location {
	struct text path, mount, fs;
};

struct mount {
	struct text point, type;
};

/* A zeroed one knows no name. */
struct file_names {
	struct dictionary ids; /* each as its 8 bytes */
	struct name {
		size_t offset, size; /* in `text` */
	} * items;
	size_t capacity;
	struct buffer text;

	struct mount *mounts; /* they point into the log */
	size_t mount_count, mount_capacity;
	bool damaged; /* the name region is, so no name is known */
};

/* Damage is only noted, since the numbers are still good. False if the input has failed. */
bool file_names_read(struct file_names *names, struct darshan_log *log);

/*
 * The path is empty if the log has none. As for darshan-parser, the mount is the longest that
 * starts the path, or else UNKNOWN.
 */
struct location file_names_find(const struct file_names *names, uint64_t id);

void file_names_free(struct file_names *names);

#endif
