#include "filters/reshape/tsvagg/tally.h"

#include <sys/param.h>

#include "common/base/memory.h"

/* In bytes of states: a page's least size, and how many stay in the cache. */
enum { LEAST_PAGE_SIZE = 4 * 1024 * 1024, CACHED_SIZE = 1536 * 1024 };

enum { CACHE_LINE = 64 };

void tally_init(struct tally *tally, const struct query *query)
{
	*tally = (struct tally){query, .batch = batch_new(query)};
	groups_init(&tally->groups, query_group_width(query));
	while ((query->state_size + 1) << tally->page_bits < LEAST_PAGE_SIZE)
		tally->page_bits++;
}

static void add_page(struct tally *tally, size_t page)
{
	size_t size = tally->query->state_size << tally->page_bits;

	tally->pages = reallocate(tally->pages, page + 1, sizeof *tally->pages);
	tally->pages[page] = tally->spare ? tally->spare
	                     : page > 0   ? allocate_large(size)
	                                  : allocate_aligned(size);
	tally->spare = NULL;
}

/* Huge pages are for later, when the groups have shown that they will fill them. */
static void move_first_page(struct tally *tally, size_t states)
{
	char *page = allocate_large(tally->query->state_size << tally->page_bits);

	memcpy(page, tally->pages[0], states * tally->query->state_size);
	free(tally->pages[0]);
	tally->pages[0] = page;
}

/* It is zeroed here, since fresh memory that is read before it is written faults twice. */
void tally_add_state(struct tally *tally)
{
	const size_t size = tally->query->state_size;
	size_t group = tally->state_count++, page = group >> tally->page_bits;

	if (group == page << tally->page_bits)
		add_page(tally, page);
	else if (page == 0 && group * size > CACHED_SIZE && (group - 1) * size <= CACHED_SIZE)
		move_first_page(tally, group);
	memset(tally_state(tally, group), 0, size);
}

void state_clear(const struct query *query, char *state)
{
	for (size_t i = 0; i < query->measure_count; i++)
		measure_release(&query->measures[i], state);
	memset(state, 0, query->state_size);
}

void state_merge(const struct query *query, char *state, char *later)
{
	for (size_t i = 0; i < query->measure_count; i++)
		measure_merge(&query->measures[i], state, later);
	state_clear(query, later);
}

void tally_free(struct tally *tally)
{
	for (size_t group = 0; group < tally->state_count; group++)
		state_clear(tally->query, tally_state(tally, group));
	for (size_t page = 0; page << tally->page_bits < tally->state_count; page++)
		free(tally->pages[page]);
	groups_free(&tally->groups);
	pivot_free(&tally->pivot);
	free(tally->pages);
	free(tally->spare);
	batch_free(tally->batch);
}

void tally_add(struct tally *tally)
{
	const struct query *query = tally->query;
	const struct batch *batch = tally->batch;

	for (size_t i = 0; i < query->measure_count; i++) {
		const struct measure *measure = &query->measures[i];

		measure_add(measure, (struct rows){batch->count, batch->states, 0,
		                                   &batch->fields[measure->field].values,
		                                   &batch->fields[measure->other_field].values});
	}
}

static void place_cells(struct tally *tally)
{
	const struct query *query = tally->query;
	struct batch *batch = tally->batch;
	const uint32_t *columns = batch_number_keys(batch, query->key_count, &tally->pivot.columns);

	for (size_t i = 0; i < batch->count; i++)
		row_padded_cell(pivot_place(&tally->pivot, batch->groups[i], columns[i]),
		                text_trim(batch_cell(batch, i, query->first_value)));
	if (query->fields[query->first_value].unit_column != TABLE_ABSENT)
		pivot_set_units(&tally->pivot,
		                batch_number_units(batch, query->first_value,
		                                   pivot_unit_names(&tally->pivot)),
		                batch->count);
}

static void find_states(struct tally *tally)
{
	struct batch *batch = tally->batch;

	while (tally->state_count < tally->groups.count)
		tally_add_state(tally);
	char *const *pages = tally->pages;
	const size_t size = tally->query->state_size, count = batch->count;
	const int bits = tally->page_bits;
	for (size_t i = 0; i < ROWS_AHEAD; i++)
		batch->states[count + i] = pages[0];
	if (tally->state_count >> bits == 0 &&
	    (tally->state_count * size <= CACHED_SIZE || batch_is_in_order(batch))) {
		for (size_t i = 0; i < count; i++)
			batch->states[i] = pages[0] + batch->groups[i] * size;
		return;
	}
	/* They arrive while the values are being read. */
	for (size_t i = 0; i < count; i++) {
		char *state = pages[batch->groups[i] >> bits] +
		              (batch->groups[i] & ((1U << bits) - 1)) * size;

		for (size_t at = 0; at < size; at += CACHE_LINE)
			__builtin_prefetch(state + at, 1);
		__builtin_prefetch(state + size - (size > 0), 1);
		batch->states[i] = state;
	}
}

void tally_read(struct tally *tally, struct table *table)
{
	struct batch *batch = tally->batch;

	while (batch_read(batch, table, BATCH_ROWS)) {
		batch_find_groups(batch, &tally->groups);
		if (query_takes_cells(tally->query)) {
			place_cells(tally);
			continue;
		}
		find_states(tally);
		if (batch_read_values(batch, table))
			tally_add(tally);
	}
}

/* Each page of `later` that is done with becomes the spare one. */
static void merge_states(struct tally *tally, struct tally *later, const uint32_t *groups)
{
	const size_t size = tally->query->state_size;

	for (size_t page = 0, i = 0; i < later->state_count; page++) {
		size_t end = MIN((page + 1) << later->page_bits, later->state_count);

		for (char *state = later->pages[page]; i < end; i++, state += size)
			if (groups[i] == tally->state_count)
				memcpy(tally_state(tally, groups[i]), state, size);
			else
				state_merge(tally->query, tally_state(tally, groups[i]), state);
		free(tally->spare);
		tally->spare = later->pages[page];
	}
	later->state_count = 0;
}

void tally_merge(struct tally *tally, struct tally *later)
{
	uint32_t *groups = groups_import_all(&tally->groups, &later->groups);

	if (query_takes_cells(tally->query))
		pivot_merge(&tally->pivot, &later->pivot, groups);
	else
		merge_states(tally, later, groups);
	free(groups);
	tally_free(later);
}
