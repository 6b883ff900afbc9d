#include "filters/sweep/perfpipe-sweep/shelf.h"

#include <sys/mman.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/row.h"

enum { MOST_TOUCHED = 8 * 1024 * 1024, FEW_PACKS = 64, FEW_PARTS = 100 };

struct pack {
	struct key name;
	struct text bytes;
	size_t live_size, live_count; /* of the parts that are needed */
};

struct slot {
	size_t pack;
	struct text bytes;
};

/* A pack's name starts so, which tells it from the cache's other files without opening them. */
static const char pack_mark[] = "00000000";

static struct key name_of(struct text index)
{
	struct key name = key_of(index);

	memcpy(name.digits, pack_mark, strlen(pack_mark));
	return name;
}

static void add_slots(struct shelf *shelf, struct text parts, struct text index)
{
	for (uint64_t offset, size; index.size > 0;) {
		struct text key = text_cut(&index, '\t');

		if (!text_to_unsigned(text_cut(&index, '\t'), &offset) ||
		    !text_to_unsigned(text_cut(&index, '\n'), &size) || offset > parts.size ||
		    size > parts.size - offset)
			return;
		size_t number = dictionary_add(&shelf->keys, key);
		shelf->slots =
			grow(shelf->slots, &shelf->slot_capacity, number + 1, sizeof *shelf->slots);
		shelf->slots[number] =
			(struct slot){shelf->pack_count, {parts.data + offset, size}};
	}
}

static void add_pack(struct shelf *shelf, struct key name)
{
	struct text bytes = cache_map(cache_path(shelf->cache, name).string), parts = bytes;
	struct part index;

	if (!part_take_last(&parts, &index) ||
	    strcmp(name_of(index.table).digits, name.digits) != 0) {
		cache_unmap(bytes);
		return;
	}
	add_slots(shelf, parts, index.table);
	shelf->packs = grow(shelf->packs, &shelf->pack_capacity, shelf->pack_count + 1,
	                    sizeof *shelf->packs);
	shelf->packs[shelf->pack_count++] = (struct pack){name, bytes};
}

struct shelf shelf_open(const char *cache)
{
	struct shelf shelf = {cache};
	struct dictionary names = cache_list(cache);
	struct key name;

	for (size_t i = 0; i < names.count; i++)
		if (text_starts(dictionary_key(&names, i), pack_mark) &&
		    key_parse(dictionary_key(&names, i), &name))
			add_pack(&shelf, name);
	dictionary_free(&names);
	return shelf;
}

void shelf_close(struct shelf *shelf)
{
	for (size_t i = 0; i < shelf->pack_count; i++)
		cache_unmap(shelf->packs[i].bytes);
	free(shelf->packs);
	free(shelf->slots);
	dictionary_free(&shelf->keys);
}

bool shelf_has(const struct shelf *shelf, const struct run *run)
{
	return dictionary_find(&shelf->keys, key_text(&run->part)) != DICTIONARY_ABSENT;
}

static const struct slot *slot_of(const struct shelf *shelf, const struct run *run)
{
	return &shelf->slots[dictionary_find(&shelf->keys, key_text(&run->part))];
}

/* Mapped pages count against a job's limit on memory. */
static void touch(struct shelf *shelf, size_t size)
{
	if (shelf->touched > MOST_TOUCHED + shelf->pack_count * OUTPUT_BATCH) {
		for (size_t i = 0; i < shelf->pack_count; i++)
			madvise((void *)shelf->packs[i].bytes.data, shelf->packs[i].bytes.size,
			        MADV_DONTNEED);
		shelf->touched = 0;
	}
	shelf->touched += size;
}

struct part shelf_take(struct shelf *shelf, const struct run *run, bool is_checked)
{
	if (!shelf_has(shelf, run))
		die("%s: its saved table is gone; run make again", run->path);
	const struct slot *slot = slot_of(shelf, run);
	struct text rest = slot->bytes;
	struct part part;

	touch(shelf, rest.size);
	if (part_take_last(&rest, &part) && rest.size == 0 &&
	    !(is_checked && text_find_byte(part.whole, '\0')))
		return part;
	unlink(cache_path(shelf->cache, shelf->packs[slot->pack].name).string);
	die("%s: its saved table was damaged, and is now removed; run make again", run->path);
}

static bool is_worth_keeping(const struct pack *pack, bool is_crowded)
{
	return pack->live_size >= pack->bytes.size / 4 &&
	       !(is_crowded && pack->live_count < FEW_PARTS);
}

void shelf_tidy(struct shelf *shelf, struct runs runs, struct dictionary *kept)
{
	struct packer packer = {shelf->cache};
	bool is_crowded = shelf->pack_count > FEW_PACKS;

	for (size_t i = 0; i < runs.count; i++) {
		const struct slot *slot = slot_of(shelf, &runs.items[i]);

		shelf->packs[slot->pack].live_size += slot->bytes.size;
		shelf->packs[slot->pack].live_count++;
	}
	for (size_t i = 0; i < runs.count; i++) {
		const struct run *run = &runs.items[i];

		if (is_worth_keeping(&shelf->packs[slot_of(shelf, run)->pack], is_crowded))
			continue;
		struct part part = shelf_take(shelf, run, true);
		packer_add(&packer, run->part, part.table, part.notes);
	}
	struct key merged = packer_commit(&packer);
	dictionary_add(kept, key_text(&merged));
	for (const struct pack *pack = shelf->packs; pack < shelf->packs + shelf->pack_count;
	     pack++)
		if (is_worth_keeping(pack, is_crowded))
			dictionary_add(kept, key_text(&pack->name));
		else if (pack->live_count > 0 && strcmp(pack->name.digits, merged.digits) != 0)
			unlink(cache_path(shelf->cache, pack->name).string);
}

struct output *packer_output(struct packer *packer)
{
	if (!packer->output.name) {
		packer->draft = cache_draft(packer->cache, key_of(text_of("pack")));
		packer->output = output_create(packer->draft.string, packer->draft.string);
	}
	return &packer->output;
}

void packer_enter(struct packer *packer, struct key key, uint64_t offset, uint64_t size)
{
	row_cell(&packer->index, key_text(&key));
	row_unsigned(&packer->index, offset);
	row_unsigned(&packer->index, size);
	row_end(&packer->index);
}

/* Returns the size of the part. */
static size_t write_part(struct packer *packer, struct text table, struct text notes)
{
	struct output *output = packer_output(packer);

	output_add(output, table);
	size_t before = output->buffer.size;
	part_finish(&output->buffer, table.size, notes, false);
	return table.size + output->buffer.size - before;
}

void packer_add(struct packer *packer, struct key key, struct text table, struct text notes)
{
	size_t size = write_part(packer, table, notes);

	packer_enter(packer, key, packer->size, size);
	packer->size += size;
}

struct key packer_commit(struct packer *packer)
{
	struct key name = name_of(buffer_text(&packer->index));

	if (packer->index.size > 0)
		write_part(packer, buffer_text(&packer->index), text_of(""));
	if (packer->output.name)
		output_close(&packer->output);
	if (packer->index.size > 0)
		cache_commit(packer->cache, packer->draft.string, name);
	else if (packer->output.name)
		unlink(packer->draft.string);
	buffer_free(&packer->index);
	*packer = (struct packer){packer->cache};
	return name;
}
