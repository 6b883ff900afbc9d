#include "filters/sweep/perfpipe-sweep/store.h"

#include <sys/mman.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/row.h"
#include "filters/sweep/perfpipe-sweep/reads.h"

enum { MOST_TOUCHED = 8 * 1024 * 1024, FEW_PACKS = 64, FEW_PARTS = 100 };

/* A key's first digits tell the run and its own files. The rest tell what else was read. */
enum { RUN_DIGITS = 20 };

struct pack {
	struct key name;
	struct text bytes;
	size_t live_size, live_count; /* of the parts that are needed */
};

struct slot {
	size_t pack;
	struct text bytes, reads;
};

/* A pack's name starts so, which tells it from the cache's other files without opening them. */
static const char pack_mark[] = "00000000";

static struct key name_of(struct text index)
{
	struct key name = key_of(index);

	memcpy(name.digits, pack_mark, strlen(pack_mark));
	return name;
}

static void add_slots(struct store *store, struct text parts, struct text index)
{
	for (uint64_t offset, size; index.size > 0;) {
		struct text line = text_cut(&index, '\n'), key = text_cut(&line, '\t');

		if (!text_to_unsigned(text_cut(&line, '\t'), &offset) ||
		    !text_to_unsigned(text_digits(&line), &size) || offset > parts.size ||
		    size > parts.size - offset)
			return;
		size_t number = dictionary_add(&store->keys, key);
		store->slots =
			grow(store->slots, &store->slot_capacity, number + 1, sizeof *store->slots);
		store->slots[number] =
			(struct slot){store->pack_count, {parts.data + offset, size}, line};
	}
}

static void add_pack(struct store *store, struct key name)
{
	struct text bytes = cache_map(cache_path(store->cache, name).string), parts = bytes;
	struct part index;

	if (!part_take_last(&parts, &index) ||
	    strcmp(name_of(index.table).digits, name.digits) != 0) {
		cache_unmap(bytes);
		return;
	}
	add_slots(store, parts, index.table);
	store->packs = grow(store->packs, &store->pack_capacity, store->pack_count + 1,
	                    sizeof *store->packs);
	store->packs[store->pack_count++] = (struct pack){name, bytes};
}

struct store store_open(const char *cache)
{
	struct store store = {cache};
	struct dictionary names = cache_list(cache);
	struct key name;

	for (size_t i = 0; i < names.count; i++)
		if (text_starts(dictionary_key(&names, i), pack_mark) &&
		    key_parse(dictionary_key(&names, i), &name))
			add_pack(&store, name);
	dictionary_free(&names);
	return store;
}

void store_close(struct store *store)
{
	for (size_t i = 0; i < store->pack_count; i++)
		cache_unmap(store->packs[i].bytes);
	free(store->packs);
	free(store->slots);
	dictionary_free(&store->keys);
}

/* What the store has for one run. */
struct candidates {
	struct key current; /* empty if there is none */
	uint64_t outdated;  /* a sum of hashes, so that their order does not matter */
};

static void weigh(struct candidates *candidates, struct key key, struct text reads,
                  struct versions *versions)
{
	struct key changed = key;

	if (!reads_are_current(reads, versions, &changed))
		candidates->outdated += strtoull(changed.digits + RUN_DIGITS, NULL, 16);
	else if (strcmp(key.digits, candidates->current.digits) > 0)
		candidates->current = key;
}

bool store_choose_keys(const struct store *store, struct runs runs)
{
	struct candidates *all = allocate(runs.count, sizeof *all);
	struct dictionary starts = {0};
	struct versions versions = {0};
	bool has_all = true;

	for (size_t i = 0; i < runs.count; i++)
		dictionary_add(&starts, (struct text){runs.items[i].part.digits, RUN_DIGITS});
	for (size_t i = 0, run; i < store->keys.count; i++) {
		struct key key;

		if (key_parse(dictionary_key(&store->keys, i), &key) &&
		    (run = dictionary_find(&starts, (struct text){key.digits, RUN_DIGITS})) !=
		            DICTIONARY_ABSENT)
			weigh(&all[run], key, store->slots[i].reads, &versions);
	}
	for (size_t i = 0; i < runs.count; i++) {
		struct key fresh =
			key_of((struct text){(char *)&all[i].outdated, sizeof(uint64_t)});
		const struct key *chosen = *all[i].current.digits ? &all[i].current : &fresh;

		memcpy(runs.items[i].part.digits + RUN_DIGITS, chosen->digits + RUN_DIGITS,
		       KEY_DIGITS - RUN_DIGITS);
		has_all &= chosen != &fresh;
	}
	dictionary_free(&starts);
	versions_free(&versions);
	free(all);
	return has_all;
}

bool store_has(const struct store *store, const struct run *run)
{
	return dictionary_find(&store->keys, key_text(&run->part)) != DICTIONARY_ABSENT;
}

static const struct slot *slot_of(const struct store *store, const struct run *run)
{
	return &store->slots[dictionary_find(&store->keys, key_text(&run->part))];
}

/* Mapped pages count against a job's limit on memory. */
static void touch(struct store *store, size_t size)
{
	if (store->touched > MOST_TOUCHED + store->pack_count * OUTPUT_BATCH) {
		for (size_t i = 0; i < store->pack_count; i++)
			madvise((void *)store->packs[i].bytes.data, store->packs[i].bytes.size,
			        MADV_DONTNEED);
		store->touched = 0;
	}
	store->touched += size;
}

struct part store_take(struct store *store, const struct run *run, bool is_checked)
{
	if (!store_has(store, run))
		die("%s: its saved table is gone; run make again", run->path);
	const struct slot *slot = slot_of(store, run);
	struct text rest = slot->bytes;
	struct part part;

	touch(store, rest.size);
	if (part_take_last(&rest, &part) && rest.size == 0 &&
	    !(is_checked && text_find_byte(part.whole, '\0')))
		return part;
	unlink(cache_path(store->cache, store->packs[slot->pack].name).string);
	die("%s: its saved table was damaged, and is now removed; run make again", run->path);
}

static bool is_worth_keeping(const struct pack *pack, bool is_crowded)
{
	return pack->live_size >= pack->bytes.size / 4 &&
	       !(is_crowded && pack->live_count < FEW_PARTS);
}

void store_tidy(struct store *store, struct runs runs, struct dictionary *kept)
{
	struct packer packer = {store->cache};
	bool is_crowded = store->pack_count > FEW_PACKS;

	for (size_t i = 0; i < runs.count; i++) {
		const struct slot *slot = slot_of(store, &runs.items[i]);

		store->packs[slot->pack].live_size += slot->bytes.size;
		store->packs[slot->pack].live_count++;
	}
	for (size_t i = 0; i < runs.count; i++) {
		const struct run *run = &runs.items[i];

		if (is_worth_keeping(&store->packs[slot_of(store, run)->pack], is_crowded))
			continue;
		packer_add(&packer, run->part, store_take(store, run, true),
		           slot_of(store, run)->reads);
	}
	struct key merged = packer_commit(&packer);
	dictionary_add(kept, key_text(&merged));
	for (const struct pack *pack = store->packs; pack < store->packs + store->pack_count;
	     pack++)
		if (is_worth_keeping(pack, is_crowded))
			dictionary_add(kept, key_text(&pack->name));
		else if (pack->live_count > 0 && strcmp(pack->name.digits, merged.digits) != 0)
			unlink(cache_path(store->cache, pack->name).string);
}

struct output *packer_output(struct packer *packer)
{
	if (!packer->output.name) {
		packer->draft = cache_draft(packer->cache, key_of(text_of("pack")));
		packer->output = output_create(packer->draft.string, packer->draft.string);
	}
	return &packer->output;
}

void packer_enter(struct packer *packer, struct key key, uint64_t offset, uint64_t size,
                  struct text reads)
{
	row_cell(&packer->index, key_text(&key));
	row_unsigned(&packer->index, offset);
	buffer_printf(&packer->index, "%llu%.*s\n", (unsigned long long)size, (int)reads.size,
	              reads.data);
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

void packer_add(struct packer *packer, struct key key, struct part part, struct text reads)
{
	size_t size = write_part(packer, part.table, part.notes);

	packer_enter(packer, key, packer->size, size, reads);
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
