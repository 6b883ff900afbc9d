#include "common/format/sqlite/copy.h"

#include <errno.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/output.h"

/*
 * A journal that ends in this names the journal of a commit to several databases, a file that
 * SQLite would go on to delete. No tool that we read makes such a commit.
 */
static const char names_a_file[] = "\xd9\xd5\x05\xf9\x20\xa1\x63\xd7";

static struct output create(const struct copy *copy, const char *suffix)
{
	char *path = string_format("%s%s", copy->path, suffix);
	struct output output = output_create(path, "a temporary file in $TMPDIR");

	free(path);
	return output;
}

static void add_companion(const struct copy *copy, struct input *input, const char *path,
                          const char *suffix)
{
	struct output output = create(copy, suffix);
	struct input companion;

	input_open(&companion, path);
	struct text bytes = input_peek(&companion, SIZE_MAX);
	if (text_ends(bytes, names_a_file))
		input_fail(&companion, "it is part of a commit to several databases");
	if (companion.failure)
		input_fail(input, "its journal is needed: %s", companion.failure);
	else
		output_write(&output, bytes);
	input_close(&companion);
	output_close(&output);
}

struct copy copy_make(struct input *input, const char *journal, const char *wal)
{
	const char *chosen = getenv("TMPDIR"), *parent = chosen && *chosen ? chosen : "/tmp";
	struct copy copy = {string_format("%s/perfpipe-XXXXXX", parent)};

	if (!mkdtemp(copy.folder))
		die("%s: cannot make a temporary folder: %s; set TMPDIR to another folder", parent,
		    strerror(errno));
	copy.path = string_format("%s/database", copy.folder);
	struct output output = create(&copy, "");
	for (struct text part; (part = input_peek(input, 1)).size > 0;
	     copy.size += input_skip(input, part.size))
		output_write(&output, part);
	output_close(&output);
	if (journal)
		add_companion(&copy, input, journal, "-journal");
	if (wal)
		add_companion(&copy, input, wal, "-wal");
	return copy;
}

void copy_remove(struct copy *copy)
{
	static const char *const suffixes[] = {"", "-journal", "-wal"};

	for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
		char *path = string_format("%s%s", copy->path, suffixes[i]);

		unlink(path);
		free(path);
	}
	rmdir(copy->folder);
	free(copy->folder);
	free(copy->path);
}
