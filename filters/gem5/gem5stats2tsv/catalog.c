#include "filters/gem5/gem5stats2tsv/catalog.h"

#include "common/base/memory.h"

static bool is_same(const struct catalog *catalog, uint32_t number, const struct stat_line *stat)
{
	if (!catalog->stats || number >= catalog->keys.count ||
	    catalog->stats[number].name_size != stat->name.size)
		return false;
	struct stat_line known = catalog_stat(catalog, number);
	return text_equal(known.name, stat->name) && text_equal(known.note, stat->note);
}

static uint32_t look_up(struct catalog *catalog, const struct stat_line *stat)
{
	size_t count = catalog->keys.count;

	buffer_set(&catalog->scratch, stat->name);
	buffer_add_byte(&catalog->scratch, ' ');
	buffer_add(&catalog->scratch, stat->note);
	size_t number = dictionary_add(&catalog->keys, buffer_text(&catalog->scratch));
	if (number == count) {
		catalog->stats =
			grow(catalog->stats, &catalog->capacity, count + 1, sizeof *catalog->stats);
		catalog->stats[number].name_size = (uint32_t)stat->name.size;
		catalog->key_bytes += catalog->scratch.size;
	}
	return (uint32_t)number;
}

/* Where the follower has failed, one stat was mostly left out, or has come back. */
uint32_t catalog_add(struct catalog *catalog, const struct stat_line *stat)
{
	struct known_stat last =
		catalog->stats ? catalog->stats[catalog->last] : (struct known_stat){0};
	const uint32_t guesses[] = {last.follower, last.former, catalog->last + 1,
	                            last.follower + 1};
	const uint32_t *guess = guesses, *end = guesses + COUNT_OF(guesses);

	while (guess < end && !is_same(catalog, *guess, stat))
		guess++;
	size_t count = catalog->keys.count;
	uint32_t number = guess < end ? *guess : look_up(catalog, stat);
	if (number != last.follower) {
		catalog->stats[catalog->last].former = last.follower;
		catalog->stats[catalog->last].follower = number;
	}
	catalog->is_last_new = number == count;
	return catalog->last = number;
}

void catalog_free(struct catalog *catalog)
{
	free(catalog->stats);
	dictionary_free(&catalog->keys);
	buffer_free(&catalog->scratch);
	*catalog = (struct catalog){.round = catalog->round};
}
