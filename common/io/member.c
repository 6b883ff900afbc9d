#include "common/io/member.h"

#include <fcntl.h>

#include "common/io/spool.h"

enum { MOST_MEMORY = 16 * 1024 * 1024, COPY_SIZE = 128 * 1024 };

bool member_fits_memory(const struct member *member)
{
	return member->size <= MOST_MEMORY - member->store->memory.size;
}

static void save_from(struct member *member, struct input *input)
{
	struct store *store = member->store;
	bool fits = member_fits_memory(member);
	struct buffer *copy = fits ? &store->memory : &store->spool.buffer;
	size_t got = 1;

	if (!fits && !store->spool.name)
		store->spool = spool_create();
	member->place = fits ? PLACE_MEMORY : PLACE_SPOOL;
	member->saved_at = fits ? store->memory.size : spool_size(&store->spool);
	for (member->saved_size = 0; member->saved_size < member->size && got > 0;) {
		uint64_t left = member->size - member->saved_size;
		size_t step = left < COPY_SIZE ? (size_t)left : COPY_SIZE;

		got = input_read(input, buffer_reserve(copy, step), step);
		copy->size += got;
		member->saved_size += got;
		if (!fits)
			output_advance(&store->spool);
	}
}

void member_save(struct member *member)
{
	save_from(member, member->store->input);
}

void member_drop(struct member *member)
{
	if (member->place != PLACE_SPOOL)
		return;
	member->place = PLACE_GONE;
	/* Where a file system cannot, the space comes back at the end. */
	fallocate(member->store->spool.descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
	          (off_t)member->saved_at, (off_t)member->saved_size);
}

static void recover(struct member *member)
{
	struct input *again = &member->store->again;

	if (!again->name || input_offset(again) > member->offset) {
		if (again->name)
			input_close(again);
		input_open_again(again, member->store->input);
	}
	input_skip(again, member->offset - input_offset(again));
	save_from(member, again);
}

static size_t fetch_saved(const struct member *member, uint64_t offset, char *to, size_t size)
{
	uint64_t left = member->saved_size - offset;

	size = size < left ? size : (size_t)left;
	if (size > 0 && member->place == PLACE_SPOOL)
		return spool_read(&member->store->spool, member->saved_at + offset, to, size);
	if (size > 0)
		memcpy(to, member->store->memory.data + member->saved_at + offset, size);
	return size;
}

static size_t fetch(struct source *source, char *to, size_t size)
{
	const struct member *member = source->context;
	struct input *archive = member->store->input;
	uint64_t offset = (uint64_t)source->offset, left = member->size - offset;
	size_t got = 0;

	size = size < left ? size : (size_t)left;
	if (size > 0 && member->place == PLACE_STREAM)
		got = input_read(archive, to, size);
	else if (member->place == PLACE_MEMORY || member->place == PLACE_SPOOL)
		got = fetch_saved(member, offset, to, size);
	source->offset += (off_t)got;
	if (got > 0)
		return got;
	bool is_damaged = archive->source.end == SOURCE_FAILED;
	source->end = left == 0 ? SOURCE_DONE : is_damaged ? SOURCE_FAILED : SOURCE_CUT;
	source->problem = is_damaged ? archive->source.problem : "the tar archive is cut short";
	return 0;
}

/* The member's stretch of the archive's own descriptor. */
static size_t fetch_from_file(struct source *source, char *to, size_t size)
{
	const struct member *member = source->context;
	struct source whole = {.descriptor = member->store->input->source.descriptor,
	                       .regular = true,
	                       .offset = (off_t)member->offset + source->offset,
	                       .stop = (off_t)(member->offset + member->size)};
	size_t got = source_read_stored(&whole, to, size);
	bool is_cut = whole.end == SOURCE_DONE && whole.offset < whole.stop;

	source->offset += (off_t)got;
	source->end = is_cut ? SOURCE_CUT : whole.end;
	source->problem = is_cut ? "the tar archive is cut short" : whole.problem;
	return got;
}

bool member_open(struct member *member, const char *name, struct input *file)
{
	const struct source *archive = &member->store->input->source;

	input_open_memory(file, name, (struct text){0});
	if (member->kind == TAR_PIECES)
		return input_fail(file, "it is stored sparse or over several volumes; unpack it");
	if (member->place == PLACE_GONE && (!archive->regular || archive->borrowed))
		return input_fail(file, "it links to a file that has gone by in the pipe; give the "
		                        "archive by its name");
	if (member->place == PLACE_GONE)
		recover(member);
	file->source.fetch = member->place == PLACE_FILE ? fetch_from_file : fetch;
	file->source.context = member;
	file->source.size = (off_t)member->size;
	file->source.identity = archive->identity;
	file->source.identity.member = member->offset;
	return true;
}

void store_free(struct store *store)
{
	if (store->again.name)
		input_close(&store->again);
	if (store->spool.name)
		output_close(&store->spool);
	buffer_free(&store->memory);
}
