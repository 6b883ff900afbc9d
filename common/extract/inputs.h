/* Which files an extractor reads: those named, and those that it picks in folders and archives. */
#ifndef COMMON_EXTRACT_INPUTS_H
#define COMMON_EXTRACT_INPUTS_H

#include <stdatomic.h>

#include "common/base/options.h"
#include "common/io/archive.h"

struct picker {
	struct strings members;   /* --members; if there are any, they replace the usual names */
	const char *const *usual; /* these two end in a NULL, or are NULL */
	const char *const *beside;
	atomic_bool *has_matched; /* for each of `members` */
};

static inline bool picker_can_pick(const struct picker *picker)
{
	return picker->members.count > 0 || picker->usual;
}

/* For archive_start(); `picker` is a struct picker. */
enum interest picker_choose(const char *path, const void *picker);

/* Fails a folder or an archive in which nothing was picked. */
void picker_refuse(const struct picker *picker, struct input *input, const char *kind);

/* Warns of each glob of --members that has picked nothing, where another has picked something. */
void picker_review(const struct picker *picker);

struct planned_input {
	char *path;
	size_t operand;
	bool ends_operand; /* it is the last file of its folder, or was named itself */
};

struct inputs {
	struct planned_input *items;
	size_t count, capacity, operand_count;
};

/* The files named, then those in the file `list` if it is not NULL; else "-". Walks folders. */
struct inputs inputs_list(struct strings files, const char *list, const struct picker *picker);
void inputs_free(struct inputs *inputs);

/* Opens `path` or, where that is not there, a compressed copy, whose ending is added to `path`. */
bool inputs_open_any_copy(struct buffer *path, struct input *file);

#endif
