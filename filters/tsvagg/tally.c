#include "filters/tsvagg/tally.h"

#include <sys/mman.h>
#include <unistd.h>

#include "common/memory.h"

enum { LEAST_PAGE_SIZE = 8 * 1024 * 1024 };

void tally_init(struct tally *tally, const struct query *query)
{
	*tally = (struct tally){query, .row = allocate(query->field_count, sizeof *tally->row)};
	groups_init(&tally->groups, query_group_width(query));
	while ((query->state_size + 1) << tally->page_bits < LEAST_PAGE_SIZE)
		tally->page_bits++;
}

/* One fault for 2 MiB instead of 512, once the groups have shown that they will fill it. */
static void ask_for_huge_pages(char *start, size_t size)
{
	size_t before = (uintptr_t)start % (size_t)sysconf(_SC_PAGESIZE);

	madvise(start - before, size + before, MADV_HUGEPAGE);
}

void tally_add_page(struct tally *tally)
{
	size_t size = tally->query->state_size << tally->page_bits;
	char *page = allocate(1, size);

	if (tally->page_count > 0 && size > 0)
		ask_for_huge_pages(page, size);
	tally->pages = reallocate(tally->pages, tally->page_count + 1, sizeof *tally->pages);
	tally->pages[tally->page_count++] = page;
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
	for (size_t group = 0; tally->page_count > 0 && group < tally->groups.count; group++)
		state_clear(tally->query, tally_state(tally, group));
	for (size_t page = 0; page < tally->page_count; page++)
		free(tally->pages[page]);
	groups_free(&tally->groups);
	pivot_free(&tally->pivot);
	free(tally->pages);
	free(tally->row);
}

static bool is_nan(struct text cell)
{
	struct number number;

	return cell.size <= strlen("-nan") && (text_end(cell)[-1] | ' ') == 'n' &&
	       parse_number(cell, '.', &number) && number.kind == NUMBER_NAN;
}

static inline bool read_value(struct table *table, const struct field *field, struct value *value)
{
	value->cell = table->cells[field->column];
	value->missing = false;
	if (field->numeric && parse_plain(value->cell, &value->number))
		return true;
	value->cell = text_trim(value->cell);
	if (field->numeric) {
		bool read = table_read_odd_number(table, field->column, &value->number);

		value->missing = value->number.kind == NUMBER_MISSING;
		return read;
	}
	value->missing = value->cell.size == 0 || is_nan(value->cell);
	table->nan_count += value->missing && value->cell.size > 0;
	return true;
}

bool tally_add_row(struct tally *tally, struct table *table, char *state)
{
	const struct query *query = tally->query;

	for (size_t i = query->first_value; i < query->field_count; i++)
		if (!read_value(table, &query->fields[i], &tally->row[i]))
			return false;
	for (size_t i = 0; i < query->measure_count; i++)
		measure_add(&query->measures[i], state, tally->row);
	return true;
}

static inline size_t find_group(struct tally *tally, const struct table *table)
{
	for (size_t i = 0; i < tally->groups.width; i++)
		groups_set_key(&tally->groups, i, table_key(table, tally->query->fields[i].column));
	return groups_find(&tally->groups);
}

static void read_cells(struct tally *tally, struct table *table)
{
	const struct query *query = tally->query;
	size_t names = query->fields[query->key_count].column;
	size_t values = query->fields[query->first_value].column;

	while (table_read_row(table)) {
		size_t column = dictionary_add_next(&tally->pivot.columns, table_key(table, names));

		row_padded_cell(pivot_place(&tally->pivot, find_group(tally, table), column),
		                table_key(table, values));
	}
}

__attribute__((flatten)) void tally_read(struct tally *tally, struct table *table)
{
	if (query_takes_cells(tally->query))
		read_cells(tally, table);
	else
		while (table_read_row(table))
			tally_add_row(tally, table, tally_state(tally, find_group(tally, table)));
}

static void merge_states(struct tally *tally, struct tally *later)
{
	size_t count = later->groups.count;

	for (size_t i = 0; i < count; i++) {
		size_t known = tally->groups.count;
		size_t group = groups_import(&tally->groups, &later->groups, i);

		if (group == known)
			memcpy(tally_state(tally, group), tally_state(later, i),
			       tally->query->state_size);
		else
			state_merge(tally->query, tally_state(tally, group), tally_state(later, i));
		if ((i + 1) >> later->page_bits > i >> later->page_bits || i + 1 == count)
			free(later->pages[i >> later->page_bits]);
	}
	later->page_count = 0;
}

static void merge_cells(struct tally *tally, const struct tally *later)
{
	const struct pivot *cells = &later->pivot;
	size_t *columns = allocate(cells->columns.count, sizeof *columns);

	for (size_t i = 0; i < cells->columns.count; i++)
		columns[i] =
			dictionary_add(&tally->pivot.columns, dictionary_key(&cells->columns, i));
	for (size_t i = 0; i < cells->run_count; i++) {
		size_t row = groups_import(&tally->groups, &later->groups, cells->runs[i].row);
		const size_t *column = &columns[cells->runs[i].column];

		for (struct text rest = pivot_run_cells(cells, i); rest.size > 0;)
			row_padded_cell(pivot_place(&tally->pivot, row, *column++),
			                text_cut(&rest, '\t'));
	}
	free(columns);
}

void tally_merge(struct tally *tally, struct tally *later)
{
	if (query_takes_cells(tally->query))
		merge_cells(tally, later);
	else
		merge_states(tally, later);
	tally_free(later);
}
