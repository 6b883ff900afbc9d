#include "common/extract/wide.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/spool.h"

enum { MOST_IN_MEMORY = 1024 * 1024 };

struct held_cell {
	uint32_t column, size;
};

static void add_bytes(struct buffer *buffer, const void *bytes, size_t size)
{
	buffer_add(buffer, (struct text){bytes, size});
}

static void take_bytes(struct text *rest, void *bytes, size_t size)
{
	memcpy(bytes, rest->data, size);
	*rest = text_after(*rest, size);
}

void wide_start_row(struct wide_table *table, struct text leading)
{
	buffer_set(&table->row, leading);
}

void wide_add(struct wide_table *table, struct text name, struct text value)
{
	size_t start = table->row.size;
	struct held_cell cell = {0};

	table->name.size = 0;
	cell_escape(&table->name, name);
	cell.column = (uint32_t)dictionary_add_next(&table->columns, buffer_text(&table->name));
	add_bytes(&table->row, &cell, sizeof cell);
	cell_escape(&table->row, value);
	cell.size = (uint32_t)(table->row.size - start - sizeof cell);
	memcpy(table->row.data + start, &cell, sizeof cell);
}

void wide_end_row(struct wide_table *table)
{
	struct output *held = &table->held;

	add_bytes(&held->buffer, &table->row.size, sizeof table->row.size);
	buffer_add(&held->buffer, buffer_text(&table->row));
	table->row_count++;
	if (held->buffer.size < MOST_IN_MEMORY)
		return;
	if (!held->name) {
		struct buffer rows = held->buffer;

		*held = spool_create();
		held->buffer = rows;
	}
	output_flush(held);
}

/* Adds our names to the header line of the leading columns, and returns how many those are. */
static size_t extend_header(struct buffer *header, const struct dictionary *columns)
{
	size_t leading = 0;

	if (header->size > 0)
		header->data[header->size - 1] = '\t';
	for (struct text rest = buffer_text(header); rest.size > 0; leading++) {
		struct text label = text_cut(&rest, '\t');

		if (dictionary_find(columns, label) != DICTIONARY_ABSENT)
			die("the key %s is also a label's name; choose other labels with "
			    "--label or --path-labels, or read standard input",
			    quote(label).string);
	}
	if (leading + columns->count > 0)
		row_header(header, columns);
	return leading;
}

struct writing {
	struct output *output;
	size_t leading, width;
	struct text *cells;
};

static void write_row(const struct writing *writing, struct text row)
{
	struct buffer *out = &writing->output->buffer;

	for (size_t i = 0; i < writing->leading; i++)
		row_cell(out, text_cut(&row, '\t'));
	memset(writing->cells, 0, writing->width * sizeof *writing->cells);
	for (struct held_cell cell; row.size > 0; row = text_after(row, cell.size)) {
		take_bytes(&row, &cell, sizeof cell);
		writing->cells[cell.column] = (struct text){row.data, cell.size};
	}
	for (size_t i = 0; i < writing->width; i++)
		row_cell(out, writing->cells[i]);
	output_end_row(writing->output);
}

/* Writes the whole rows at the start of `rows`, and drops them. */
static void write_rows(const struct writing *writing, struct buffer *rows)
{
	struct text rest = buffer_text(rows);

	for (size_t size; rest.size >= sizeof size; rest = text_after(rest, sizeof size + size)) {
		memcpy(&size, rest.data, sizeof size);
		if (rest.size - sizeof size < size)
			break;
		write_row(writing, (struct text){rest.data + sizeof size, size});
	}
	buffer_drop(rows, rows->size - rest.size);
}

static void write_spooled(const struct writing *writing, struct output *spool)
{
	struct buffer rows = {0};
	uint64_t offset = 0;

	for (size_t size = 1; size > 0; offset += size) {
		size = spool_read(spool, offset, buffer_reserve(&rows, OUTPUT_BATCH), OUTPUT_BATCH);
		rows.size += size;
		write_rows(writing, &rows);
	}
	buffer_free(&rows);
	output_close(spool);
}

void wide_write(struct wide_table *table, struct output *output)
{
	struct writing writing = {output, extend_header(&output->buffer, &table->columns),
	                          table->columns.count};

	writing.cells = allocate(writing.width, sizeof *writing.cells);
	if (writing.width == 0 && table->row_count > 0)
		warn("no key matches --match");
	else if (table->held.name)
		write_spooled(&writing, &table->held);
	else
		write_rows(&writing, &table->held.buffer);
	free(writing.cells);
	dictionary_free(&table->columns);
	buffer_free(&table->held.buffer);
	buffer_free(&table->row);
	buffer_free(&table->name);
}
