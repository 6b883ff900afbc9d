#include "filters/gem5/tsv2apc/tar.h"

#include <stdio.h>

#include "common/io/spool.h"

enum { BLOCK = 512, TYPE_FILE = '0', TYPE_FOLDER = '5' };

/* The start of 2000: one input always gives one archive, and tar would complain of 1970. */
#define FIXED_TIME 946684800U

struct header {
	char name[100], mode[8], owner[8], group[8], size[12], time[12], checksum[8], type;
	char link[100], magic[6], version[2], unused[247];
};
_Static_assert(sizeof(struct header) == BLOCK, "a header fills a block");

static void add_zeros(struct output *archive, size_t count)
{
	memset(buffer_reserve(&archive->buffer, count), 0, count);
	archive->buffer.size += count;
}

/* In octal up to 8 GiB; from there in binary, as GNU tar, bsdtar and Python read it. */
static void put_size(struct header *header, uint64_t size)
{
	if (size < UINT64_C(1) << 33) {
		snprintf(header->size, sizeof header->size, "%011llo", (unsigned long long)size);
		return;
	}
	for (size_t i = sizeof header->size; i-- > 1; size >>= 8)
		header->size[i] = (char)size;
	header->size[0] = (char)0x80;
}

static void add_header(struct output *archive, const char *name, char type, uint64_t size)
{
	struct header header = {.owner = "0000000",
	                        .group = "0000000",
	                        .type = type,
	                        .magic = "ustar",
	                        .version = {'0', '0'}};
	unsigned sum = 0;

	snprintf(header.name, sizeof header.name, "%s", name);
	snprintf(header.mode, sizeof header.mode, "%07o", type == TYPE_FOLDER ? 0755U : 0644U);
	snprintf(header.time, sizeof header.time, "%011o", FIXED_TIME);
	put_size(&header, size);
	memset(header.checksum, ' ', sizeof header.checksum);
	for (size_t i = 0; i < sizeof header; i++)
		sum += ((const unsigned char *)&header)[i];
	snprintf(header.checksum, sizeof header.checksum - 1, "%06o", sum & 0777777);
	buffer_add(&archive->buffer, TEXT_OF_OBJECT(header));
}

void tar_add_folder(struct output *archive, const char *name)
{
	add_header(archive, name, TYPE_FOLDER, 0);
}

void tar_add_file(struct output *archive, const char *name, struct output *spool)
{
	uint64_t copied = 0;
	size_t size;

	add_header(archive, name, TYPE_FILE, spool_size(spool));
	do {
		size = spool_read(spool, copied, buffer_reserve(&archive->buffer, OUTPUT_BATCH),
		                  OUTPUT_BATCH);
		copied += size;
		archive->buffer.size += size;
		output_advance(archive);
	} while (size > 0);
	add_zeros(archive, (BLOCK - copied % BLOCK) % BLOCK);
}

void tar_end(struct output *archive)
{
	add_zeros(archive, 2 * BLOCK);
}
