#include "common/table/csv_cells.h"

#include "common/base/memory.h"
#include "common/base/scan.h"
#include "common/table/csv_reader.h"
#include "common/table/row.h"

static void add_cell(struct csv_cells *cells, const char *start, const char *end)
{
	if (cells->count == cells->capacity)
		cells->items = grow(cells->items, &cells->capacity, cells->count + 1,
		                    sizeof *cells->items);
	cells->items[cells->count++] = text_between(start, end);
}

/* A text is never longer than its cell, so it takes the cell's place. */
static void unescape_all(struct csv_cells *cells)
{
	struct buffer scratch = {0};

	for (struct text *cell = cells->items; cell < cells->items + cells->count; cell++) {
		struct text text = cell_unescape(*cell, &scratch);

		memmove(cells->bytes.data + (cell->data - cells->bytes.data), text.data, text.size);
		cell->size = text.size;
	}
	buffer_free(&scratch);
}

bool csv_split(struct csv_cells *cells, struct text line, char separator)
{
	bool is_whole = csv_convert_line(separator, line, &cells->bytes);
	struct text row = buffer_text(&cells->bytes);
	const char *start = row.data, *end;

	cells->count = 0;
	for (const char *at = row.data; at < text_end(row); at += SCAN_WIDTH)
		for (uint64_t tabs = scan_byte(at, '\t');
		     tabs != 0 && (end = at + scan_first(tabs)) < text_end(row); tabs &= tabs - 1) {
			add_cell(cells, start, end);
			start = end + 1;
		}
	add_cell(cells, start, text_end(row));
	if (text_find_byte(row, '\\'))
		unescape_all(cells);
	return is_whole;
}

void csv_cells_free(struct csv_cells *cells)
{
	free(cells->items);
	buffer_free(&cells->bytes);
	*cells = (struct csv_cells){0};
}
