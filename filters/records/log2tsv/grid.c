#include "filters/records/log2tsv/grid.h"

#include "common/base/memory.h"
#include "common/base/report.h"

enum {
	MOST_LINES_BEFORE_ROWS = 10,
	MOST_LINES_BETWEEN_ROWS = 100, /* past an empty line, if no remark explains them */
	MOST_WARNINGS = 10,
};

/* What a column holds, by its first row. A quantity is a figure and more words: 4 KiB. */
enum content { HOLDS_TEXT, HOLDS_FIGURE, HOLDS_QUANTITY };

static bool is_rule(struct text line)
{
	for (size_t i = 0; i < line.size; i++)
		if (!strchr("-=_*+|#~: \t", line.data[i]))
			return false;
	return true;
}

static bool is_letter(char byte)
{
	return (byte | ' ') >= 'a' && (byte | ' ') <= 'z';
}

/* "WARNING: ...", "*** Note ..." and their like. */
static bool is_remark(struct text line)
{
	static const char *const openings[] = {"warning", "warn", "error", "note", "notice"};

	while (line.size > 0 && !is_letter(line.data[0]) && !is_digit(line.data[0]))
		line = text_after(line, 1);
	struct text word = {line.data, 0};
	while (word.size < line.size && is_letter(line.data[word.size]))
		word.size++;
	if (word.size < line.size && !strchr(" :!]*", line.data[word.size]))
		return false;
	for (size_t i = 0; i < COUNT_OF(openings); i++)
		if (text_equal_folded(word, text_of(openings[i])))
			return true;
	return false;
}

static bool may_warn(struct grid *grid)
{
	if (++grid->warnings == MOST_WARNINGS + 1)
		input_warn(grid->input, "more lines are left out of tables, and are not listed");
	return grid->warnings <= MOST_WARNINGS;
}

/* The input, set to name `line` in its next message. The reader sets it anew for each line. */
static struct input *input_at(const struct grid *grid, size_t line)
{
	grid->input->line = line;
	return grid->input;
}

static void warn_of_intruder(struct grid *grid)
{
	size_t line = grid->input->line;

	if (grid->gap.first_text > 0 && may_warn(grid))
		input_warn(input_at(grid, grid->gap.first_text),
		           "%s interrupts the table, which goes on at line %zu",
		           quote(buffer_text(&grid->intruder)).string, line);
	input_at(grid, line);
}

void grid_close(struct grid *grid)
{
	size_t line = grid->input->line;

	if (grid->state == GRID_BEFORE_ROWS && may_warn(grid))
		input_warn(input_at(grid, grid->header_line), "no row of numbers follows %s",
		           quote(text_trim(buffer_text(&grid->header))).string);
	input_at(grid, line);
	grid->state = GRID_CLOSED;
}

/* HPL explains each name of its header on such a line: "T/V    : Wall time / encoded variant." */
static bool is_definition(struct text line)
{
	text_word(&line);
	return text_is(text_word(&line), ":") && !text_find_byte(line, ':');
}

void grid_open(struct grid *grid, struct text header)
{
	if (grid->query->names.count == 0 && is_definition(header)) {
		if (may_warn(grid))
			input_warn(grid->input, "%s matches --table, but is no header",
			           quote(text_trim(header)).string);
		return;
	}
	if (grid->state != GRID_CLOSED && grid->query->has_until && may_warn(grid))
		input_warn(grid->input, "a table starts before the one at line %zu has ended",
		           grid->header_line);
	grid_close(grid);
	grid->state = GRID_BEFORE_ROWS;
	grid->number++;
	grid->header_line = grid->input->line;
	grid->gap = (struct gap){0};
	buffer_set(&grid->header, header);
	for (size_t i = 0; i < header.size && strchr("# \t", header.data[i]); i++)
		grid->header.data[i] = ' '; /* so that the names keep their places */
}

void grid_finish(struct grid *grid)
{
	if (grid->state != GRID_CLOSED && grid->query->has_until)
		input_fail_cut(input_at(grid, grid->header_line),
		               "the input ends before this table does; did the run stop early?");
	if (!grid->input->failure)
		grid_close(grid);
}

/* A name that is taken gets a number: Time, Time_2. */
static void add_name(struct grid *grid, struct text name)
{
	struct buffer unique = {0};

	buffer_set(&unique, name);
	for (size_t copy = 2; query_has_column(grid->query, buffer_text(&unique)) ||
	                      !dictionary_add_new(&grid->names, buffer_text(&unique));
	     copy = copy > grid->names.count ? copy + 1 : grid->names.count + 1) {
		unique.size = name.size;
		buffer_printf(&unique, "_%zu", copy);
	}
	buffer_free(&unique);
}

static bool name_as_given(struct grid *grid, struct text line)
{
	const struct strings *given = &grid->query->names;

	if (!cells_fit_row(&grid->row, line, given->count))
		return false;
	for (size_t i = 0; i < given->count; i++)
		add_name(grid, text_of(given->items[i]));
	return true;
}

static bool name_from_header(struct grid *grid, struct text line)
{
	struct text header = buffer_text(&grid->header);
	struct cells names = {0};

	cells_split(&grid->row, line, SPLIT_AT_GAPS);
	bool fits = cells_align_past_label(&names, header, &grid->row, line);
	if (fits)
		add_name(grid, text_of("name"));
	for (enum split split = 0; split < SPLITS && !fits; split++) {
		cells_split(&grid->row, line, split);
		fits = cells_count_figures(&grid->row) > 0 &&
		       cells_fit_header(&names, header, &grid->row, line);
	}
	if (!fits) {
		cells_split(&grid->row, line, SPLIT_AT_BLANKS);
		fits = cells_align_header(&names, header, &grid->row, line);
	}
	for (size_t i = 0; fits && i < names.count; i++)
		add_name(grid, names.items[i]);
	free(names.items);
	return fits;
}

/* Prose has single spaces, and more words than figures. */
static bool is_prose(struct grid *grid, struct text line)
{
	cells_split(&grid->row, line, SPLIT_AT_BLANKS);
	return 2 * cells_count_figures(&grid->row) < grid->row.count &&
	       !text_find(text_trim(line), "  ") && !text_find_byte(text_trim(line), '\t');
}

static enum content content_of(struct text cell)
{
	return !cell_is_figure(cell)       ? HOLDS_TEXT
	       : text_find_byte(cell, ' ') ? HOLDS_QUANTITY
	                                   : HOLDS_FIGURE;
}

static bool is_first_row(struct grid *grid, struct text line)
{
	dictionary_free(&grid->names);
	if (!(grid->query->names.count > 0 ? name_as_given : name_from_header)(grid, line) ||
	    cells_count_figures(&grid->row) == 0)
		return false;
	grid->contents.size = 0;
	for (size_t i = 0; i < grid->row.count; i++)
		buffer_add_byte(&grid->contents, (char)content_of(grid->row.items[i]));
	return true;
}

static bool is_later_row(struct grid *grid, struct text line)
{
	bool any_figure = false;

	if (!cells_fit_row(&grid->row, line, grid->names.count))
		return false;
	for (size_t i = 0; i < grid->row.count; i++) {
		enum content usual = (uint8_t)grid->contents.data[i],
			     found = content_of(grid->row.items[i]);

		if (found == HOLDS_TEXT ? usual != HOLDS_TEXT && !cell_is_blank(grid->row.items[i])
		                        : found == HOLDS_QUANTITY && usual == HOLDS_FIGURE)
			return false;
		any_figure = any_figure || found != HOLDS_TEXT;
	}
	return any_figure || grid->gap.lines == 0;
}

/* Whether the line, which is no row, may be a damaged one. Leaves its words in `row`. */
static bool resembles_row(struct grid *grid, struct text line)
{
	cells_split(&grid->row, line, SPLIT_AT_BLANKS);
	if (2 * cells_count_figures(&grid->row) >= grid->row.count)
		return true;
	return grid->state == GRID_IN_ROWS && grid->gap.lines == 0 &&
	       (grid->contents.data[0] != HOLDS_TEXT
	                ? cell_is_figure(grid->row.items[0])
	                : grid->row.count == grid->names.count && !is_prose(grid, line));
}

static void refuse_first_row(struct grid *grid, struct text line)
{
	struct quoted row = quote(text_trim(line));

	if (grid->query->names.count > 0)
		input_fail(grid->input, "--names gives %zu names, but the row %s has %zu cells",
		           grid->query->names.count, row.string, grid->row.count);
	else
		input_fail(grid->input,
		           "the %zu cells of the row %s do not fit the header %s; give --names",
		           grid->row.count, row.string,
		           quote(text_trim(buffer_text(&grid->header))).string);
}

/* True if a message has told of the line. */
static bool tell_of_damage(struct grid *grid, struct text line)
{
	if (grid->input->unterminated && grid_is_running(grid) && resembles_row(grid, line))
		return !input_fail_cut(grid->input, "the input ends in the middle of a row");
	if (!resembles_row(grid, line) || (grid->state == GRID_IN_ROWS && !grid_is_running(grid)))
		return false;
	if (grid->state == GRID_BEFORE_ROWS)
		refuse_first_row(grid, line);
	else if (may_warn(grid))
		input_warn(grid->input, "%s does not fit the table's %zu columns, and is left out",
		           quote(text_trim(line)).string, grid->names.count);
	return true;
}

static bool has_names(struct grid *grid, struct text line)
{
	text_take(&line, "#");
	return grid->state == GRID_IN_ROWS && cells_fit_row(&grid->row, line, grid->names.count) &&
	       cells_count_figures(&grid->row) == 0;
}

static void note_text(struct grid *grid, struct text line, bool remark)
{
	struct gap *gap = &grid->gap;
	bool is_comment = line.data[0] == '#';

	gap->has_remark = gap->has_remark || remark;
	gap->ends_in_names =
		!remark && has_names(grid, line) &&
		(is_comment || (gap->has_empty && !gap->has_remark) || !is_prose(grid, line));
	if (!remark && !is_comment && !gap->ends_in_names && tell_of_damage(grid, line))
		return;
	bool extends_header = grid->state == GRID_BEFORE_ROWS && strchr("#([", line.data[0]);
	if (gap->first_text == 0 && (remark || !extends_header)) {
		gap->first_text = grid->input->line;
		buffer_set(&grid->intruder, line);
	}
	gap->lines++;
}

/* Whether the table goes on across the gap, to a line that fits it. */
static bool bridges_gap(struct grid *grid)
{
	const struct gap *gap = &grid->gap;

	if (grid->state == GRID_BEFORE_ROWS || grid->query->has_until)
		return true;
	if (gap->ends_in_names)
		return false;
	if (!gap->has_empty || gap->has_remark)
		return true;
	if (may_warn(grid))
		input_warn(
			grid->input,
			"this would fit the table at line %zu, but an empty line has ended that; "
			"--until reads on to a line that you name",
			grid->header_line);
	return false;
}

static bool has_lapsed(const struct grid *grid)
{
	const struct gap *gap = &grid->gap;

	if (grid->query->has_until || gap->has_remark)
		return false;
	return grid->state == GRID_BEFORE_ROWS
	               ? gap->lines > MOST_LINES_BEFORE_ROWS
	               : gap->has_empty && gap->lines > MOST_LINES_BETWEEN_ROWS;
}

static bool take_row(struct grid *grid)
{
	if (!bridges_gap(grid)) {
		grid_close(grid);
		return false;
	}
	warn_of_intruder(grid);
	grid->state = GRID_IN_ROWS;
	grid->gap = (struct gap){0};
	return true;
}

bool grid_line(struct grid *grid, struct text line)
{
	struct text content = text_trim(line);

	if (content.size == 0) {
		grid->gap.has_empty = true;
		grid->gap.lines++;
	} else if (!is_rule(content)) {
		bool remark = is_remark(content);

		if (!remark && content.data[0] != '#' &&
		    (grid->state == GRID_IN_ROWS ? is_later_row : is_first_row)(grid, line))
			return take_row(grid);
		note_text(grid, content, remark);
	}
	if (has_lapsed(grid))
		grid_close(grid);
	return false;
}

bool grid_is_running(const struct grid *grid)
{
	return grid->state != GRID_CLOSED && (grid->query->has_until || grid->gap.lines == 0);
}

void grid_free(struct grid *grid)
{
	dictionary_free(&grid->names);
	free(grid->row.items);
	buffer_free(&grid->header);
	buffer_free(&grid->intruder);
	buffer_free(&grid->contents);
}
