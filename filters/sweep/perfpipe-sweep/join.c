#include "filters/sweep/perfpipe-sweep/join.h"

#include <ctype.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/extract/audit.h"
#include "filters/sweep/perfpipe-sweep/extraction.h"

/* Names up to this size are symbols, such as t and T or dt and dT, whose case matters. */
enum { LONGEST_SYMBOL = 3 };

/* The first column whose name differs only in case; else the next new one, which it will be. */
static size_t column_by_folding(struct join *join, struct text name)
{
	struct buffer lower = {0};
	size_t count = join->folded.count;

	name = text_trim(name);
	for (size_t i = 0; i < name.size; i++)
		buffer_add_byte(&lower, (char)tolower((unsigned char)name.data[i]));
	size_t number = dictionary_add(&join->folded, buffer_text(&lower));
	join->folded_columns =
		grow(join->folded_columns, &join->folded_capacity, number + 1, sizeof(size_t));
	if (number == count)
		join->folded_columns[number] = join->columns.count;
	buffer_free(&lower);
	return join->folded_columns[number];
}

/* Exact names have chosen their columns. The others take one that is left, or a new one. */
static void place_the_rest(struct join *join, struct text header)
{
	bool *is_taken = allocate(join->columns.count + join->width, sizeof *is_taken);

	join->has_twins = false;
	for (int round = 0; round < 2; round++) {
		struct text names = header;

		for (size_t *position = join->positions; position < join->positions + join->width;
		     position++) {
			struct text name = text_cut(&names, '\t');

			if ((*position == DICTIONARY_ABSENT) != round)
				continue;
			if (round == 1 && join->folds && text_trim(name).size > LONGEST_SYMBOL)
				*position = column_by_folding(join, name);
			if (round == 1 && (*position >= join->columns.count || is_taken[*position]))
				*position = dictionary_add(&join->columns, name);
			join->has_twins |= is_taken[*position];
			is_taken[*position] = true;
		}
	}
	free(is_taken);
}

/* A script may pass on a table as it was saved, with CRLF. */
static struct text take_line(struct text *rows)
{
	struct text line = text_cut(rows, '\n');

	line.size -= text_ends(line, "\r");
	return line;
}

/* Takes the header off `rows`, and finds or makes our column for each of its names. */
static void place_columns(struct join *join, struct text *rows)
{
	text_take(rows, "\xef\xbb\xbf");
	struct text header = take_line(rows), names = header;

	if (join->width > 0 && text_equal(header, buffer_text(&join->header)))
		return;
	buffer_set(&join->header, header);
	join->width = 0;
	for (bool more = true; more; join->width++) {
		more = text_find_byte(names, '\t');
		join->positions = grow(join->positions, &join->place_capacity, join->width + 1,
		                       sizeof *join->positions);
		join->positions[join->width] =
			dictionary_find(&join->columns, text_cut(&names, '\t'));
	}
	place_the_rest(join, header);
}

const char *join_add_columns(struct join *join, const struct part *part)
{
	struct text rows = part->table;

	place_columns(join, &rows);
	return join->has_twins ? "two columns have one name" : NULL;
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
	for (join->number_count = 0; lines.size > 0;) {
		struct text line = text_cut(&lines, '\n'), column = text_cut(&line, '\t');

		if (text_is(column, "labels"))
			continue;
		if (!text_is(column, "run") && !text_is(column, "report"))
			return "PERFPIPE_NUMBERS names a column other than run or report";
		join->numbered = dictionary_find(&join->columns, column);
		join->numbers = grow(join->numbers, &join->number_capacity, join->number_count + 1,
		                     sizeof *join->numbers);
		join->numbers[join->number_count++] = number_for(join, text_cut(&line, '\t'));
	}
	return NULL;
}

static bool can_copy(const struct join *join)
{
	for (size_t i = 0; i < join->width; i++)
		if (join->positions[i] != i)
			return false;
	return join->width == join->columns.count && join->numbered == DICTIONARY_ABSENT;
}

static bool is_untidy(struct text table)
{
	return text_find_byte(table, '\r') || text_find(table, "\n\n");
}

static bool split_row(struct join *join, struct text row)
{
	for (size_t i = 0; i + 1 < join->width; i++) {
		const char *tab = text_find_byte(row, '\t');

		if (!tab)
			return false;
		join->cells[join->positions[i]] = text_between(row.data, tab);
		row = text_between(tab + 1, text_end(row));
	}
	join->cells[join->positions[join->width - 1]] = row;
	return !text_find_byte(row, '\t');
}

static const char *rewrite_row(struct join *join, struct text row)
{
	uint64_t number;

	if (join->width > 1 && row.size == 0)
		return NULL; /* a blank line, which is no row */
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
	const char *fault = assign_numbers(join, part->notes);

	place_columns(join, &rows);
	if (!fault && can_copy(join) && !(join->folds && is_untidy(part->table))) {
		output_add(join->output, rows);
		return NULL;
	}
	memset(join->cells, 0, join->columns.count * sizeof *join->cells);
	while (!fault && rows.size > 0)
		fault = rewrite_row(join, take_line(&rows));
	return fault;
}

void join_free(struct join *join)
{
	dictionary_free(&join->columns);
	dictionary_free(&join->identities);
	dictionary_free(&join->folded);
	free(join->folded_columns);
	buffer_free(&join->header);
	free(join->positions);
	free(join->numbers);
	free(join->cells);
}

/* A hash of the run's file and of its table, less any column `file`. */
static struct key fingerprint(const struct run *run, struct text table)
{
	struct text rows = table, header = take_line(&rows);
	struct key key = key_of(TEXT_OF_OBJECT(run->file));
	size_t skipped = SIZE_MAX;

	for (size_t column = 0; header.size > 0; column++)
		if (text_is(text_cut(&header, '\t'), "file"))
			skipped = column;
	if (skipped == SIZE_MAX)
		return key_extend(key, table);
	while (rows.size > 0) {
		struct text row = take_line(&rows), after = row;

		for (size_t column = 0; column < skipped; column++)
			text_cut(&after, '\t');
		key = key_extend(key, text_between(row.data, after.data));
		text_cut(&after, '\t');
		key = key_extend(key, after);
	}
	return key;
}

struct runs join_drop_repeats(struct store *store, struct runs runs)
{
	struct runs kept = {allocate(runs.count, sizeof *kept.items)};
	struct dictionary seen = {0};

	for (const struct run *run = runs.items; run < runs.items + runs.count; run++) {
		struct key key = run->file > 0
		                         ? fingerprint(run, store_take(store, run, true).table)
		                         : run->part;

		if (run->file == 0 || dictionary_add_new(&seen, key_text(&key)))
			kept.items[kept.count++] = *run;
		else
			warn("%s: the same file as an earlier run, so it is counted once",
			     run->path);
	}
	dictionary_free(&seen);
	return kept;
}

static void visit_parts(struct join *join, struct store *store, struct runs runs,
                        const char *(*visit)(struct join *, const struct part *))
{
	for (size_t i = 0; i < runs.count; i++) {
		struct part part = store_take(store, &runs.items[i], visit == join_write_rows);
		const char *fault = visit(join, &part);

		if (!fault)
			continue;
		store_take(store, &runs.items[i], true); /* damage would be the better cause */
		die("%s: in the table that EXTRACT wrote, %s", runs.items[i].path, fault);
	}
}

void join_runs(const struct plan *plan, struct store *store, struct runs runs, struct output output)
{
	struct join join = {&output, !extraction_is_ours(plan->settings[PLAN_EXTRACT])};

	visit_parts(&join, store, runs, join_add_columns);
	join_write_header(&join);
	visit_parts(&join, store, runs, join_write_rows);
	join_free(&join);
	output_close(&output);
}

void join_check_labels(struct store *store, struct runs runs)
{
	struct repeats repeats = {0};

	for (size_t i = 0; i < runs.count; i++)
		for (struct text notes = store_take(store, &runs.items[i], false).notes;
		     notes.size > 0;) {
			struct text line = text_cut(&notes, '\n');

			if (text_take(&line, "labels\t"))
				repeats_check_labels(&repeats, runs.items[i].path, line);
		}
	repeats_free(&repeats);
}
