#include "common/extract/wide.h"

#include "common/base/memory.h"
#include "common/base/report.h"

enum { MOST_IN_MEMORY = 1024 * 1024 };

/* Each held row is this, then any leading cells, then a held_cell before each other cell. */
struct entry {
	uint64_t size;
	uint64_t row_count; /* of the table, when the entry was made */
};

struct held_cell {
	uint32_t column, size;
};

/* Reads the entries back. */
struct cursor {
	struct spill_reader reader;
	struct entry entry;
	struct text cells; /* of `entry` */
};

struct wide_lane {
	struct spill_buffer held;
	struct cursor cursor;
};

static void take_bytes(struct text *rest, void *bytes, size_t size)
{
	memcpy(bytes, rest->data, size);
	*rest = text_after(*rest, size);
}

void wide_start_row(struct wide_table *table, struct text leading)
{
	buffer_set(&table->row, leading);
}

size_t wide_column(struct wide_table *table, struct text name)
{
	table->name.size = 0;
	cell_escape(&table->name, name);
	return dictionary_add_next(&table->columns, buffer_text(&table->name));
}

void wide_set(struct wide_table *table, size_t column, struct text value)
{
	struct held_cell cell = {(uint32_t)column};
	size_t start = table->row.size;

	buffer_reserve(&table->row, sizeof cell);
	table->row.size += sizeof cell;
	cell_escape(&table->row, value);
	cell.size = (uint32_t)(table->row.size - start - sizeof cell);
	memcpy(table->row.data + start, &cell, sizeof cell);
}

void wide_add(struct wide_table *table, struct text name, struct text value)
{
	wide_set(table, wide_column(table, name), value);
}

static void hold(const struct wide_table *table, struct spill_buffer *held)
{
	struct entry entry = {table->row.size, table->row_count};

	held->most_memory = MOST_IN_MEMORY;
	buffer_add(&held->tail, TEXT_OF_OBJECT(entry));
	buffer_add(&held->tail, buffer_text(&table->row));
	spill_buffer_advance(held);
}

void wide_end_row(struct wide_table *table)
{
	table->row_count++;
	hold(table, &table->held);
}

static _Noreturn void refuse_shared_name(const struct wide_table *table, size_t column)
{
	die("two columns would be called %s; name the one from outside the records with "
	    "--with NAME=PATH, or a key with NAME=*",
	    quote(dictionary_key(&table->columns, column)).string);
}

void wide_end_shared(struct wide_table *table, size_t lane)
{
	struct text cells = buffer_text(&table->row);

	table->lanes = grow(table->lanes, &table->lane_count, lane + 1, sizeof *table->lanes);
	table->owners = grow(table->owners, &table->owner_capacity, table->columns.count + 1,
	                     sizeof *table->owners);
	for (struct held_cell cell; cells.size > 0; cells = text_after(cells, cell.size)) {
		take_bytes(&cells, &cell, sizeof cell);
		if (table->owners[cell.column] != 0 && table->owners[cell.column] != lane + 1)
			refuse_shared_name(table, cell.column);
		table->owners[cell.column] = lane + 1;
	}
	hold(table, &table->lanes[lane].held);
}

static bool cursor_next(struct cursor *cursor)
{
	cursor->cells = text_of("");
	return spill_reader_copy(&cursor->reader, &cursor->entry, sizeof cursor->entry) &&
	       spill_reader_take(&cursor->reader, cursor->entry.size, &cursor->cells);
}

struct writing {
	struct wide_table *table;
	struct output *output;
	size_t leading;     /* how many cells */
	size_t *order;      /* the columns, from left to right */
	struct text *cells; /* by column */
};

static size_t *order_columns(struct wide_table *table)
{
	size_t count = table->columns.count, placed = 0;
	size_t *order = allocate(count, sizeof *order);

	table->owners =
		grow(table->owners, &table->owner_capacity, count + 1, sizeof *table->owners);
	for (size_t turn = 1; turn <= table->lane_count + 1; turn++)
		for (size_t column = 0; column < count; column++)
			if (table->owners[column] == (turn <= table->lane_count ? turn : 0))
				order[placed++] = column;
	return order;
}

/* Adds our names to the header line of the leading columns, and counts those. */
static void extend_header(struct writing *writing)
{
	const struct dictionary *columns = &writing->table->columns;
	struct buffer *header = &writing->output->buffer;

	if (header->size > 0)
		header->data[header->size - 1] = '\t';
	for (struct text rest = buffer_text(header); rest.size > 0; writing->leading++) {
		struct text label = text_cut(&rest, '\t');

		if (dictionary_find(columns, label) != DICTIONARY_ABSENT)
			die("the key %s is also a label's name; choose other labels with "
			    "--label or --path-labels, or read standard input",
			    quote(label).string);
	}
	for (size_t i = 0; i < columns->count; i++)
		row_cell(header, dictionary_key(columns, writing->order[i]));
	if (header->size > 0)
		row_end(header);
}

static void place_cells(const struct writing *writing, struct text cells, size_t owner)
{
	for (struct held_cell cell; cells.size > 0; cells = text_after(cells, cell.size)) {
		take_bytes(&cells, &cell, sizeof cell);
		if (writing->table->owners[cell.column] != owner)
			refuse_shared_name(writing->table, cell.column);
		writing->cells[cell.column] = (struct text){cells.data, cell.size};
	}
}

static void write_row(const struct writing *writing, const struct cursor *row)
{
	const struct wide_table *table = writing->table;
	struct buffer *out = &writing->output->buffer;
	struct text cells = row->cells;

	for (size_t i = 0; i < writing->leading; i++)
		row_cell(out, text_cut(&cells, '\t'));
	place_cells(writing, cells, 0);
	for (size_t lane = 0; lane < table->lane_count; lane++) {
		struct cursor *shared = &table->lanes[lane].cursor;

		while (shared->entry.row_count < row->entry.row_count && cursor_next(shared))
			continue;
		place_cells(writing, shared->cells, lane + 1);
	}
	for (size_t i = 0; i < table->columns.count; i++) {
		struct text *cell = &writing->cells[writing->order[i]];

		if (cell->size > 0)
			row_padded_cell(out, *cell);
		else
			row_empty(out);
		cell->size = 0;
	}
	output_end_row(writing->output);
}

void wide_write(struct wide_table *table, struct output *output)
{
	struct writing writing = {table, output, .order = order_columns(table),
	                          .cells = allocate(table->columns.count, sizeof *writing.cells)};
	struct cursor rows = {{&table->held}};

	extend_header(&writing);
	for (size_t lane = 0; lane < table->lane_count; lane++)
		table->lanes[lane].cursor.reader.from = &table->lanes[lane].held;
	bool has_cells = table->columns.count > 0 || table->has_own_results;
	if (!has_cells && table->row_count > 0)
		warn("no key matches --match");
	while (has_cells && cursor_next(&rows))
		write_row(&writing, &rows);

	spill_reader_close(&rows.reader);
	for (size_t lane = 0; lane < table->lane_count; lane++)
		spill_reader_close(&table->lanes[lane].cursor.reader);
	free(writing.order);
	free(writing.cells);
	free(table->lanes);
	free(table->owners);
	dictionary_free(&table->columns);
	buffer_free(&table->row);
	buffer_free(&table->name);
}
