/* A tar archive as a pipe brings it, with the decoders of it and of its members. */
#include "common/io/archive.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/io/signature.h"
#include "test/fuzz/fuzz.h"

/* A few bytes of compressed data can stand for gigabytes. */
enum { MOST_READ = 1 << 20 };

/* No mutation would get a header's checksum right. */
static void mend_checksums(struct buffer *bytes)
{
	enum { SUM_AT = 148, SUM_SIZE = 8, MAGIC_AT = 257 };

	for (size_t at = 0; at + TAR_BLOCK <= bytes->size; at += TAR_BLOCK) {
		char *header = bytes->data + at;
		unsigned sum = 0;

		if (memcmp(header + MAGIC_AT, "ustar", strlen("ustar")) != 0)
			continue;
		memset(header + SUM_AT, ' ', SUM_SIZE);
		for (size_t i = 0; i < TAR_BLOCK; i++)
			sum += (uint8_t)header[i];
		snprintf(header + SUM_AT, SUM_SIZE, "%06o", sum & 0777777);
	}
}

static enum interest choose(const char *path, const void *context)
{
	(void)context;
	if (strstr(path, "stats"))
		return INTEREST_WANTED;
	return strstr(path, "config") ? INTEREST_LATER : INTEREST_NONE;
}

static void read_through(struct input *file)
{
	uint64_t size = input_skip(file, MOST_READ);

	if (!file->failure && !file->source.unpacker && size < MOST_READ &&
	    size != (uint64_t)file->source.size)
		abort();
	input_close(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct buffer bytes = {0};
	struct input whole, file, beside;

	buffer_add(&bytes, (struct text){(const char *)data, size});
	mend_checksums(&bytes);
	input_open_memory(&whole, "fuzz", buffer_text(&bytes));
	if (input_peek(&whole, MOST_READ).size < MOST_READ && input_is_archive(&whole)) {
		struct archive *archive = archive_start(&whole, choose, NULL);

		while (archive_next(archive, &file)) {
			if (size % 2 && archive_open_file(archive, "a/config", &beside))
				read_through(&beside);
			read_through(&file);
		}
		archive_free(archive);
	}
	input_close(&whole);
	buffer_free(&bytes);
	return 0;
}
