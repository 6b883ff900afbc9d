#include "common/io/member.h"

enum { MOST_MEMORY = 16 * 1024 * 1024, COPY_SIZE = 128 * 1024 };

bool member_fits_memory(const struct member *member)
{
	return member->size <= MOST_MEMORY - member->store->kept_size;
}

static void save_from(struct member *member, struct input *input)
{
	struct store *store = member->store;
	struct buffer *copy = &store->copies.tail;
	size_t got = 1;

	store->copies.most_memory = MOST_MEMORY;
	member->storage = member_fits_memory(member) ? BYTES_KEPT : BYTES_SAVED;
	store->kept_size += member->storage == BYTES_KEPT ? member->size : 0;
	member->saved_at = spill_buffer_size(&store->copies);
	for (member->saved_size = 0; member->saved_size < member->size && got > 0;) {
		uint64_t left = member->size - member->saved_size;
		size_t step = left < COPY_SIZE ? (size_t)left : COPY_SIZE;

		got = input_read(input, buffer_reserve(copy, step), step);
		copy->size += got;
		member->saved_size += got;
		spill_buffer_advance(&store->copies);
	}
}

void member_save(struct member *member)
{
	save_from(member, member->store->input);
}

void member_drop(struct member *member)
{
	if (member->storage != BYTES_SAVED)
		return;
	member->storage = BYTES_GONE;
	spill_buffer_discard(&member->store->copies, member->saved_at, member->saved_size);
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
	spill_buffer_read(&member->store->copies, member->saved_at + offset, to, size);
	return size;
}

static size_t fetch(struct source *source, char *to, size_t size)
{
	const struct member *member = source->context;
	struct input *archive = member->store->input;
	uint64_t offset = (uint64_t)source->offset, left = member->size - offset;
	size_t got = 0;

	size = size < left ? size : (size_t)left;
	if (size > 0 && member->storage == BYTES_IN_STREAM)
		got = input_read(archive, to, size);
	else if (member->storage == BYTES_KEPT || member->storage == BYTES_SAVED)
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
	if (member->storage == BYTES_GONE && (!archive->regular || archive->borrowed))
		return input_fail(file, "it links to a file that has gone by in the pipe; give the "
		                        "archive by its name");
	if (member->storage == BYTES_GONE)
		recover(member);
	file->source.fetch = member->storage == BYTES_IN_FILE ? fetch_from_file : fetch;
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
	spill_buffer_free(&store->copies);
}
