#include "filters/tsvdiff/nights.h"

#include "common/base/memory.h"

/* Both are numbers plus one, or 0 until a key has left the cell. */
struct sequel {
	size_t cell, key; /* where the first key to leave it went, and which that was */
};

void nights_consider(struct nights *nights, size_t column)
{
	if (nights->count < NIGHT_CANDIDATES)
		nights->calendars[nights->count++].column = column;
}

void nights_rule_out(struct nights *nights, size_t column)
{
	for (size_t i = 0; i < nights->count; i++)
		nights->calendars[i].is_ruled_out |= nights->calendars[i].column == column;
}

static void visit(struct calendar *calendar, size_t key, struct text text)
{
	size_t cell = dictionary_add_next(&calendar->cells, text);

	calendar->sequels = grow(calendar->sequels, &calendar->cell_capacity, cell + 1,
	                         sizeof *calendar->sequels);
	calendar->latest =
		grow(calendar->latest, &calendar->key_capacity, key + 1, sizeof *calendar->latest);
	size_t left = calendar->latest[key];
	if (left == cell + 1)
		return;
	/* A host or a count comes round again, but a night does not. */
	calendar->is_ruled_out |= calendar->sequels[cell].key == key + 1;
	if (left > 0 && calendar->sequels[left - 1].cell == 0)
		calendar->sequels[left - 1] = (struct sequel){cell + 1, key + 1};
	calendar->latest[key] = cell + 1;
	calendar->moves += left > 0;
	calendar->visits++;
}

void nights_add(struct nights *nights, const struct table *table, struct text key_text)
{
	size_t known = nights->keys.count, key = dictionary_add_next(&nights->keys, key_text);

	for (struct calendar *it = nights->calendars; it < nights->calendars + nights->count; it++)
		if (!it->is_ruled_out && table_key(table, it->column).size > 0)
			visit(it, key, table_key(table, it->column));
	nights->round += known > 0 && key <= nights->previous_key;
	nights->has_latecomer |= key == known && nights->round > 0;
	nights->rounds =
		grow(nights->rounds, &nights->round_capacity, key + 1, sizeof *nights->rounds);
	nights->rounds[key] = nights->round;
	nights->previous_key = key;
}

static size_t shared_visits(const struct calendar *calendar)
{
	return calendar->visits - calendar->cells.count;
}

bool nights_choose(struct nights *nights)
{
	for (struct calendar *it = nights->calendars; it < nights->calendars + nights->count; it++)
		if (!it->is_ruled_out &&
		    (nights->is_named || (it->moves > 0 && shared_visits(it) > 0)) &&
		    (!nights->chosen || shared_visits(it) > shared_visits(nights->chosen)))
			nights->chosen = it;
	return nights->chosen || !nights->has_latecomer;
}

size_t nights_missed(const struct nights *nights, struct text key_text, size_t most)
{
	const struct calendar *calendar = nights->chosen;
	size_t key = dictionary_find(&nights->keys, key_text), missed = 0;

	if (!calendar) {
		missed = nights->has_latecomer ? 0 : nights->round - nights->rounds[key];
		return missed < most ? missed : most;
	}
	for (size_t cell = key < calendar->key_capacity ? calendar->latest[key] : 0;
	     cell > 0 && missed < most && (cell = calendar->sequels[cell - 1].cell) > 0;)
		missed++;
	return missed;
}
