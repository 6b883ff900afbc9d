#include "filters/craypat/pat2tsv/program.h"

#include "common/base/memory.h"

static bool title_has(const struct transcript *transcript, const struct entry *entry,
                      const char *words)
{
	return text_find(transcript_text(transcript, entry->section.title), words) != NULL;
}

/* The table of -O hwpc if there is one, else the first with counters, else 0. */
static uint64_t find_counters_table(const struct transcript *transcript)
{
	uint64_t first = 0;

	for (size_t i = 0; i < transcript->count; i++) {
		const struct entry *entry = &transcript->entries[i];

		if (entry->kind != KIND_COUNTER)
			continue;
		if (title_has(transcript, entry, "HW Performance Counter"))
			return entry->section.table;
		first = first ? first : entry->section.table;
	}
	return first;
}

/* How well an entry serves as the time that goes with the counters; 0 for not at all. */
static int rank_time(const struct transcript *transcript, const struct entry *entry, uint64_t table)
{
	if (entry->kind != KIND_TIME || entry->value.size == 0)
		return 0;
	bool is_process_time = text_is(transcript_text(transcript, entry->metric), "Process Time");

	if (entry->section.table == table)
		return is_process_time ? 3 : 4;
	if (!is_process_time)
		return 0;
	return title_has(transcript, entry, "Wall Clock") ? 2
	                                                  : 1; /* energy tables have it by node */
}

static void add(struct program *program, const struct entry *entry)
{
	program->entries = grow(program->entries, &program->capacity, program->count + 1,
	                        sizeof(const struct entry *));
	program->entries[program->count++] = entry;
}

static void add_time(struct program *program, const struct transcript *transcript, uint64_t table)
{
	const struct entry *time = NULL;
	int best = 0;

	for (size_t i = 0; i < transcript->count; i++) {
		int rank = rank_time(transcript, &transcript->entries[i], table);

		if (rank > best) {
			best = rank;
			time = &transcript->entries[i];
		}
	}
	if (time)
		add(program, time);
}

static void add_once(struct program *program, const struct transcript *transcript,
                     const struct entry *entry)
{
	size_t name =
		dictionary_add_next(&program->names, transcript_text(transcript, entry->metric));

	program->last_seen = grow(program->last_seen, &program->names_capacity, name + 1,
	                          sizeof *program->last_seen);
	if (program->last_seen[name] != program->calls)
		add(program, entry);
	program->last_seen[name] = program->calls;
}

bool program_choose(struct program *program, const struct transcript *transcript)
{
	uint64_t table = find_counters_table(transcript);

	program->count = 0;
	program->calls++;
	if (table == 0)
		return false;
	add_time(program, transcript, table);
	for (size_t i = 0; i < transcript->count; i++)
		if (transcript->entries[i].kind == KIND_COUNTER &&
		    transcript->entries[i].section.table == table)
			add_once(program, transcript, &transcript->entries[i]);
	for (size_t i = 0; i < transcript->count; i++)
		if (transcript->entries[i].kind == KIND_COUNTER &&
		    transcript->entries[i].section.table != table)
			add_once(program, transcript, &transcript->entries[i]);
	return true;
}

void program_free(struct program *program)
{
	free((void *)program->entries);
	free(program->last_seen);
	dictionary_free(&program->names);
}
