/*
 *	Level,Samp%,Samp,Group/PE
 *	0,100.0%,1768.0,Total
 *	1,88.4%,1563.4,USER
 *	2,89.8%,1588.0,USER/pe.0
 */
#include "common/table/csv_reader.h"
#include "common/table/row.h"
#include "filters/craypat/pat2tsv/grid.h"
#include "filters/craypat/pat2tsv/layouts.h"

struct commas {
	struct lines *lines;
	struct transcript *transcript;
	struct grid grid;
	struct buffer cells, path, scratch;
};

static struct text convert_line(struct commas *table)
{
	csv_convert_line(',', table->lines->text, &table->cells);
	return buffer_text(&table->cells);
}

static bool read_header(struct commas *table)
{
	struct text cells = convert_line(table);
	size_t width = 0;

	for (size_t i = 0; i < cells.size; i++)
		width += cells.data[i] == '\t';
	if (!grid_start(&table->grid, width, table->lines->input))
		return false;
	for (size_t i = 0; i < width; i++)
		buffer_set(&table->grid.columns[i].name,
		           cell_unescape(text_cut(&cells, '\t'), &table->scratch));
	return true;
}

/* The last field, with the commas of a name that was not quoted put back. */
static struct text whole_path(struct commas *table)
{
	struct buffer *path = &table->path;

	buffer_set(path, grid_label(&table->grid));
	for (size_t i = 0; i < path->size; i++)
		if (path->data[i] == '\t')
			path->data[i] = ',';
	return cell_unescape(buffer_text(path), &table->scratch);
}

static bool take_label(struct text *path, struct text label)
{
	if (path->size <= label.size || path->data[label.size] != '/' ||
	    !text_equal((struct text){path->data, label.size}, label))
		return false;
	*path = text_after(*path, label.size + 1);
	return true;
}

/* A label may hold slashes itself, so the rows above say where to cut, as far as they can. */
static bool enter_path(struct call_path *above, uint64_t level, struct text path)
{
	for (size_t depth = 1; depth < level; depth++) {
		if (depth <= above->depth && take_label(&path, call_path_name(above, depth)))
			continue;
		if (!text_find_byte(path, '/'))
			return false;
		call_path_enter(above, depth, text_cut(&path, '/'));
	}
	return call_path_enter(above, level, path);
}

static bool read_row(struct commas *table)
{
	struct grid *grid = &table->grid;
	uint64_t level;

	if (!grid_split(grid, convert_line(table), '\t') ||
	    !text_to_unsigned(grid->columns[0].cell, &level))
		return false;
	struct text path = whole_path(table);
	if (level > 0 && !enter_path(&grid->path, level, path))
		return false;
	transcript_enter_scope(table->transcript, level > 0 ? buffer_text(&grid->path.text) : path,
	                       level == 0);
	return grid_add_cells(grid, 1, table->transcript);
}

static bool looks_like_row(struct text line)
{
	uint64_t level;

	return text_find_byte(line, ',') && text_to_unsigned(text_cut(&line, ','), &level);
}

/* An empty line ends the table, unless more rows follow, as in a double-spaced copy. */
static enum ending read_rows(struct commas *table)
{
	struct lines *lines = table->lines;
	bool has_rows = false;

	while (lines_next(lines)) {
		if (lines->landmark != LANDMARK_NONE ||
		    (lines->gap > 0 && !looks_like_row(lines->text))) {
			lines_unread(lines);
			return ENDING_WHOLE;
		}
		if (lines->input->unterminated)
			return ENDING_CUT;
		if (read_row(table))
			has_rows = true;
		else
			lines_doubt(lines);
	}
	if (lines->gap > 0)
		return ENDING_WHOLE;
	return has_rows ? ENDING_UNMARKED : ENDING_CUT;
}

enum ending commas_read(struct lines *lines, struct transcript *transcript)
{
	struct commas table = {lines, transcript};
	enum ending ending = read_header(&table) ? read_rows(&table) : ENDING_CUT;

	grid_free(&table.grid);
	buffer_free(&table.cells);
	buffer_free(&table.path);
	buffer_free(&table.scratch);
	return ending;
}
