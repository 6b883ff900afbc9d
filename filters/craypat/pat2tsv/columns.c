/*
 *	  Samp% |  Samp | Group        the header: a name runs down its column, and the last
 *	        |       |  Function    column names the levels of the tree
 *	 100.0% | 303.0 | Total        the root, if there is one
 *	|--------------------------
 *	|  63.4% | 192.0 | USER        a bar for each level
 *	|        |       |  main       an only child: no more bars, but its label is indented
 *	3        |       |   main.c    from level 3 on, the level overwrites the first bar
 *	|==========================    the closing rule; those of subtrees have more bars
 */
#include "filters/craypat/pat2tsv/grid.h"
#include "filters/craypat/pat2tsv/layouts.h"

struct columns {
	struct lines *lines;
	struct transcript *transcript;
	struct grid grid;

	bool shows_levels; /* the header names a level that is not hidden */
	bool is_ruled;     /* there has been a rule, so there must be a closing one */
	size_t rows;
	size_t label_margin; /* the first label's indent: 0 up to version 6.4.5, then 1 */
};

static size_t count_leading(struct text text, char byte)
{
	size_t count = 0;

	while (count < text.size && text.data[count] == byte)
		count++;
	return count;
}

static bool is_barred_rule(struct text line, char stroke)
{
	return is_rule(text_after(line, count_leading(line, '|')), stroke);
}

/* The header. */

/* A bar that follows no blank is part of a name, as in File Name=!x/^/(proc|sys)/. */
static size_t count_columns(struct text line)
{
	size_t count = 0;

	for (size_t i = 1; i < line.size; i++)
		count += line.data[i] == '|' && is_blank(line.data[i - 1]);
	return count;
}

static void add_header_line(struct columns *table)
{
	struct text level = text_trim(grid_label(&table->grid));

	for (size_t i = 0; i <= table->grid.width; i++) {
		struct column *column = &table->grid.columns[i];
		struct text piece = text_trim(column->cell);

		if (column->name.size > 0 && piece.size > 0 && piece.data[0] != ':')
			buffer_add_byte(&column->name, ' ');
		buffer_add(&column->name, piece);
	}
	if (level.size > 0 && !text_is(level, "Total") && !text_find(level, "HIDE"))
		table->shows_levels = true;
}

/* An empty line comes before the root, but pastes lose and add those. */
static bool is_root(const struct grid *grid)
{
	struct text label = text_trim(grid_label(grid));
	struct value value;

	return names_the_program(label) ||
	       (label.size > 0 && value_read_cell(grid->columns[0].cell, &value));
}

static void read_header(struct columns *table)
{
	struct lines *lines = table->lines;

	grid_split(&table->grid, lines->text, '|');
	add_header_line(table);
	while (lines_next(lines)) {
		bool fits = grid_split(&table->grid, lines->text, '|');

		if (lines->landmark != LANDMARK_NONE || is_barred_rule(lines->text, '-') ||
		    (fits && is_root(&table->grid))) {
			lines_unread(lines);
			return;
		}
		if (fits)
			add_header_line(table);
		else
			lines_doubt(lines);
	}
}

/* The rows. */

/* Lustre File Information has its label first, and a list of numbers last. */
static bool is_reversed(const struct grid *grid)
{
	return text_is(buffer_text(&grid->columns[0].name), "File Path");
}

static bool read_reversed_row(struct columns *table)
{
	struct grid *grid = &table->grid;

	if (!grid_split(grid, table->lines->text, '|'))
		return false;
	transcript_enter_scope(table->transcript, grid->columns[0].cell, false);
	if (!grid_add_cells(grid, 1, table->transcript))
		return false;

	struct value list = {text_trim(grid_label(grid)), text_of(""), .verbatim = true};
	if (text_is(list.number, "--"))
		list.number.size = 0;
	transcript_add(table->transcript, buffer_text(&grid->columns[grid->width].name), list);
	return true;
}

static bool read_root(struct columns *table)
{
	struct grid *grid = &table->grid;

	if (!grid_split(grid, table->lines->text, '|'))
		return false;
	table->label_margin = count_leading(grid_label(grid), ' ');
	transcript_enter_scope(table->transcript, text_trim(grid_label(grid)), table->rows == 0);
	return grid_add_cells(grid, 0, table->transcript);
}

/* The depth of a row that does not state it. */
static size_t infer_depth(const struct columns *table, size_t bars)
{
	size_t indent = count_leading(grid_label(&table->grid), ' ');

	if (grid_is_bare(&table->grid))
		return table->grid.path.depth + 1;
	return bars + (indent > table->label_margin ? indent - table->label_margin : 0);
}

static bool read_branch(struct columns *table)
{
	struct grid *grid = &table->grid;
	struct text line = table->lines->text, digits = text_digits(&line);
	size_t bars = count_leading(line, '|');
	uint64_t depth;

	if (digits.size + bars == 0 || !grid_split(grid, text_after(line, bars), '|'))
		return false;
	if (table->rows == 0)
		table->label_margin = count_leading(grid_label(grid), ' ');
	if (!text_to_unsigned(digits, &depth))
		depth = infer_depth(table, bars);
	if (!call_path_enter(&grid->path, depth, text_trim(grid_label(grid))))
		return false;
	transcript_enter_scope(table->transcript, buffer_text(&grid->path.text), false);
	return grid_add_cells(grid, 0, table->transcript);
}

static bool read_row(struct columns *table)
{
	if (is_reversed(&table->grid))
		return read_reversed_row(table);
	if (table->grid.path.depth == 0 && table->lines->text.data[0] != '|')
		return read_root(table);
	return read_branch(table);
}

/* A table that is only a root may have no rule at all. True if it goes on after all. */
static bool has_branches(struct columns *table, enum ending *ending)
{
	struct lines *lines = table->lines;
	struct doubts before = lines->doubts;

	*ending = ENDING_WHOLE;
	for (size_t passed = 0; table->shows_levels && passed < MOST_STRAY_LINES; passed++) {
		if (!lines_next(lines)) {
			*ending = passed == 0 && lines->gap == 0 ? ENDING_CUT : ENDING_WHOLE;
			break;
		}
		if (lines->landmark != LANDMARK_NONE || lines->text.data[0] == '|') {
			lines_unread(lines);
			if (lines->landmark == LANDMARK_NONE)
				return true;
			break;
		}
		lines_doubt(lines);
	}
	lines->doubts = before;
	return false;
}

/* Bars close every number, so only a label can be cut; this one is known to be whole. */
static bool is_whole_root(struct columns *table)
{
	return table->rows == 0 && grid_split(&table->grid, table->lines->text, '|') &&
	       names_the_program(text_trim(grid_label(&table->grid)));
}

static enum ending read_rows(struct columns *table)
{
	struct lines *lines = table->lines;
	enum ending ending;

	while (lines_next(lines)) {
		struct text line = lines->text;

		if (lines->landmark != LANDMARK_NONE) {
			lines_unread(lines);
			return ENDING_INTERRUPTED;
		}
		if (is_rule(text_after(line, line.data[0] == '|'), '='))
			return ENDING_WHOLE;
		if (is_barred_rule(line, '-') || is_barred_rule(line, '=')) {
			table->is_ruled = true;
			continue;
		}
		if (lines->input->unterminated && !is_whole_root(table))
			break;
		if (read_row(table))
			table->rows++;
		else
			lines_doubt(lines);
		if (!table->is_ruled && !has_branches(table, &ending))
			return ending;
		table->is_ruled = true;
	}
	return ENDING_CUT;
}

enum ending columns_read(struct lines *lines, struct transcript *transcript)
{
	struct columns table = {lines, transcript};

	if (!grid_start(&table.grid, count_columns(lines->text), lines->input))
		return ENDING_CUT;
	read_header(&table);
	enum ending ending = read_rows(&table);
	grid_free(&table.grid);
	return ending;
}
