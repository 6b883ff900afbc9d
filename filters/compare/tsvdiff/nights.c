#include "filters/compare/tsvdiff/nights.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/date.h"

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
	size_t known = calendar->cells.count, cell = dictionary_add_next(&calendar->cells, text);

	calendar->sequels = grow(calendar->sequels, &calendar->cell_capacity, cell + 1,
	                         sizeof *calendar->sequels);
	calendar->latest =
		grow(calendar->latest, &calendar->key_capacity, key + 1, sizeof *calendar->latest);
	size_t own = calendar->latest[key];
	if (own == cell + 1)
		return;
	/* A night of none but new keys follows the one that the others have just shared. */
	size_t left = own == 0 && cell == known && calendar->is_crowded ? calendar->current : own;
	if (left > 0 && calendar->sequels[left - 1] == 0)
		calendar->sequels[left - 1] = cell + 1;
	calendar->is_crowded = calendar->current == cell + 1;
	calendar->current = calendar->latest[key] = cell + 1;
	calendar->moves += own > 0;
	calendar->visits++;
}

/* Of dates, and of counts under a million. Version 1.10 does follow 1.9, and 1234567 may be a
 * commit. */
static bool is_earlier(struct text a, struct text b)
{
	uint64_t a_count, b_count;
	double a_date, b_date;

	if (a.size < 7 && b.size < 7 && text_to_unsigned(a, &a_count) &&
	    text_to_unsigned(b, &b_count))
		return a_count < b_count;
	return date_parse(a, &a_date) && date_parse(b, &b_date) && a_date < b_date;
}

/* --last counts rows, so it takes for granted that each is a later night. */
static void check_sequence(struct nights *nights, struct table *table, size_t key)
{
	const struct calendar *calendar = nights->calendars;

	if (key >= calendar->key_capacity || calendar->latest[key] == 0)
		return;
	struct text night = table_key(table, calendar->column);
	struct text before = dictionary_key(&calendar->cells, calendar->latest[key] - 1);
	if (is_earlier(night, before))
		table_die(table,
		          "%s follows %s, but --last needs the oldest row first; use tsvsort",
		          quote(night).string, quote(before).string);
	if (text_equal(night, before) && !nights->has_repeat)
		input_warn(&table->input,
		           "a key has several rows for %s, and --last counts each as a night; add "
		           "to --key, or reduce them with tsvagg",
		           quote(night).string);
	nights->has_repeat |= text_equal(night, before);
}

void nights_add(struct nights *nights, struct table *table, struct text key_text)
{
	size_t known = nights->keys.count, key = dictionary_add_next(&nights->keys, key_text);

	if (nights->is_named)
		check_sequence(nights, table, key);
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

/* A host or a count comes round again, but a night does not. */
static bool comes_round(const struct calendar *calendar)
{
	size_t *walks = allocate(calendar->cells.count, sizeof *walks); /* that reached each cell */
	bool found = false;

	for (size_t walk = 1; walk <= calendar->cells.count && !found; walk++) {
		size_t cell = walk;

		for (; cell > 0 && walks[cell - 1] == 0; cell = calendar->sequels[cell - 1])
			walks[cell - 1] = walk;
		found = cell > 0 && walks[cell - 1] == walk;
	}
	free(walks);
	return found;
}

bool nights_choose(struct nights *nights)
{
	for (struct calendar *it = nights->calendars; it < nights->calendars + nights->count;
	     it++) {
		bool is_likely = nights->is_named || (it->moves > 0 && shared_visits(it) > 0);

		if (is_likely && !it->is_ruled_out && !comes_round(it) &&
		    (!nights->chosen || shared_visits(it) > shared_visits(nights->chosen)))
			nights->chosen = it;
	}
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
	     cell > 0 && missed < most && (cell = calendar->sequels[cell - 1]) > 0;)
		missed++;
	return missed;
}
