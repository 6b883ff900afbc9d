#include "filters/perfpipe-sweep/join.h"

#include "common/base/memory.h"
#include "common/base/report.h"

/* Takes the header off `rows`, and finds or makes our column for each of its names. */
static void place_columns(struct join *join, struct text *rows)
{
	struct text header = text_cut(rows, '\n');

	join->width = 0;
	for (bool more = true; more; join->width++) {
		more = text_find_byte(header, '\t');
		join->places = grow(join->places, &join->place_capacity, join->width + 1,
		                    sizeof *join->places);
		join->places[join->width] =
			dictionary_add_next(&join->columns, text_cut(&header, '\t'));
	}
}

const char *join_add_columns(struct join *join, const struct part *part)
{
	struct text rows = part->table;
	bool repeats = false;

	place_columns(join, &rows);
	bool *seen = allocate(join->columns.count, sizeof *seen);
	for (size_t i = 0; i < join->width; i++) {
		repeats |= seen[join->places[i]];
		seen[join->places[i]] = true;
	}
	free(seen);
	return repeats ? "two columns have one name" : NULL;
}

void join_write_header(struct join *join)
{
	row_header(&join->output->buffer, &join->columns);
	join->cells = allocate(join->columns.count, sizeof *join->cells);
}

/* A number with no identity is a new one. It gets a key with a tab, which no identity has. */
static uint64_t number_for(struct join *join, struct text identity)
{
	char fresh[1 + FORMAT_SIZE] = "\t";

	if (identity.size == 0)
		identity = text_between(fresh, format_unsigned(fresh + 1, join->identities.count));
	return dictionary_add(&join->identities, identity) + 1;
}

static const char *assign_numbers(struct join *join, struct text lines)
{
	join->numbered = DICTIONARY_ABSENT;
	for (join->number_count = 0; lines.size > 0; join->number_count++) {
		struct text line = text_cut(&lines, '\n'), column = text_cut(&line, '\t');

		if (!text_is(column, "run") && !text_is(column, "report"))
			return "PERFPIPE_NUMBERS names a column other than run or report";
		join->numbered = dictionary_find(&join->columns, column);
		join->numbers = grow(join->numbers, &join->number_capacity, join->number_count + 1,
		                     sizeof *join->numbers);
		join->numbers[join->number_count] = number_for(join, text_cut(&line, '\t'));
	}
	return NULL;
}

static bool can_copy(const struct join *join)
{
	for (size_t i = 0; i < join->width; i++)
		if (join->places[i] != i)
			return false;
	return join->width == join->columns.count && join->numbered == DICTIONARY_ABSENT;
}

static bool split_row(struct join *join, struct text row)
{
	for (size_t i = 0; i + 1 < join->width; i++) {
		const char *tab = text_find_byte(row, '\t');

		if (!tab)
			return false;
		join->cells[join->places[i]] = text_between(row.data, tab);
		row = text_between(tab + 1, text_end(row));
	}
	join->cells[join->places[join->width - 1]] = row;
	return !text_find_byte(row, '\t');
}

static const char *rewrite_row(struct join *join, struct text row)
{
	uint64_t number;

	if (!split_row(join, row))
		return "a row has more or fewer cells than the header";
	for (size_t i = 0; i < join->columns.count; i++)
		if (i != join->numbered || join->cells[i].size == 0)
			row_cell(&join->output->buffer, join->cells[i]);
		else if (text_to_unsigned(join->cells[i], &number) && number >= 1 &&
		         number <= join->number_count)
			row_unsigned(&join->output->buffer, join->numbers[number - 1]);
		else
			return "a row has a run or report number that was not given out";
	output_end_row(join->output);
	return NULL;
}

const char *join_write_rows(struct join *join, const struct part *part)
{
	struct text rows = part->table;
	const char *fault = assign_numbers(join, part->numbers);

	place_columns(join, &rows);
	if (!fault && can_copy(join)) {
		output_add(join->output, rows);
		return NULL;
	}
	memset(join->cells, 0, join->columns.count * sizeof *join->cells);
	while (!fault && rows.size > 0)
		fault = rewrite_row(join, text_cut(&rows, '\n'));
	return fault;
}

void join_free(struct join *join)
{
	dictionary_free(&join->columns);
	dictionary_free(&join->identities);
	free(join->places);
	free(join->numbers);
	free(join->cells);
}

static void visit_parts(struct join *join, const char *cache, struct runs runs,
                        const char *(*visit)(struct join *, const struct part *))
{
	for (size_t i = 0; i < runs.count; i++) {
		struct part part = part_open(cache, &runs.items[i]);
		const char *fault = visit(join, &part);

		if (fault)
			die("%s: in the table that EXTRACT wrote, %s", runs.items[i].path, fault);
		part_close(&part);
	}
}

void join_runs(const char *cache, struct runs runs, struct output output)
{
	struct join join = {.output = &output};

	visit_parts(&join, cache, runs, join_add_columns);
	join_write_header(&join);
	visit_parts(&join, cache, runs, join_write_rows);
	join_free(&join);
	output_close(&output);
}
