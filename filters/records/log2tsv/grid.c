#include "filters/records/log2tsv/grid.h"

#include "common/base/memory.h"
#include "common/base/report.h"

enum {
	MOST_LINES_BEFORE_ROWS = 10,
	MOST_LINES_BETWEEN_ROWS = 100, /* past an empty line, if no remark explains them */
	MOST_WARNINGS = 10,
};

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
		input_warn(grid->input, "more lines interrupt tables, and are not listed");
	return grid->warnings <= MOST_WARNINGS;
}

/* The input, set to name `line` in its next message. The reader sets it anew for each line. */
static struct input *input_at(const struct grid *grid, size_t line)
{
	grid->input->line = line;
	return grid->input;
}

/* Whether a pattern says where the table ends. */
static bool is_bounded(const struct grid *grid)
{
	return query_count(grid->query, RULE_UNTIL) + query_count(grid->query, RULE_END) > 0;
}

static bool has_row_pattern(const struct grid *grid)
{
	return query_count(grid->query, RULE_ROW) > 0;
}

/* Whether the user has said what a row looks like, so that other lines need no warning. */
static bool expects_strangers(const struct grid *grid)
{
	return has_row_pattern(grid) || grid->query->request->aligned;
}

void grid_close(struct grid *grid)
{
	size_t line = grid->input->line;

	if (grid->state == GRID_BEFORE_ROWS) {
		struct quoted header = quote(text_trim(buffer_text(&grid->header.text)));
		struct input *input = input_at(grid, grid->header_line);

		if (has_row_pattern(grid))
			input_fail(input, "no row follows %s; did the run fail?", header.string);
		else if (may_warn(grid))
			input_warn(input, "no row of numbers follows %s", header.string);
	}
	input_at(grid, line);
	grid->state = GRID_CLOSED;
}

static void start_table(struct grid *grid, enum grid_state state)
{
	if (grid->state > GRID_BEFORE_ROWS && query_count(grid->query, RULE_UNTIL) > 0)
		input_fail(grid->input,
		           "a table starts before the one at line %zu has ended; did that run stop "
		           "early? If a header may end a table, give it to --end too",
		           grid->header_line);
	grid_close(grid);
	grid->state = state;
	grid->number++;
	grid->header_line = grid->input->line;
	grid->gap = (struct gap){0};
}

void grid_open(struct grid *grid, struct text header)
{
	if (grid->query->names.count > 0 || header_is_one(header)) {
		start_table(grid, GRID_BEFORE_ROWS);
		header_set(&grid->header, header);
	} else if (may_warn(grid)) {
		input_warn(grid->input, "%s matches --table, but is no header",
		           quote(text_trim(header)).string);
	}
}

void grid_open_records(struct grid *grid)
{
	start_table(grid, GRID_IN_RECORDS);
}

void grid_finish(struct grid *grid)
{
	bool lacks_rows = grid->state == GRID_BEFORE_ROWS &&
	                  (has_row_pattern(grid) || (grid->number > 1 && !grid->gap.first_text));

	if (lacks_rows || (grid->state != GRID_CLOSED && query_count(grid->query, RULE_UNTIL) > 0))
		input_fail_cut(input_at(grid, grid->header_line),
		               "the input ends before this table %s; did the run stop early?",
		               lacks_rows ? "has a row" : "does");
	if (!grid->input->failure)
		grid_close(grid);
}

static bool fail_torn(struct input *input, struct text line)
{
	return input_fail(input,
	                  "%s does not fit the table, and may be a torn row; if it is not, pass "
	                  "over it with --skip, or end the table with --until",
	                  quote(text_trim(line)).string);
}

static void refuse_first_row(struct grid *grid, struct text line)
{
	struct quoted row = quote(text_trim(line));

	if (grid->header.delimiter == DELIMITER_NONE)
		cells_split(&grid->row, line, SPLIT_AT_BLANKS);
	if (grid->query->names.count > 0)
		input_fail(grid->input, "--names gives %zu names, but the row %s has %zu cells",
		           grid->query->names.count, row.string, grid->row.count);
	else
		input_fail(grid->input,
		           "the %zu cells of the row %s do not fit the header %s; give --names",
		           grid->row.count, row.string,
		           quote(text_trim(buffer_text(&grid->header.text))).string);
}

static bool is_delimited_piece(struct grid *grid, struct text line)
{
	cells_split_delimited(&grid->row, line, grid->header.delimiter);
	return grid->row.count > 1 && cells_count_figures(&grid->row) > 0;
}

/* Whether a line that is no row may be a piece of one, or hold one behind another's text. */
static bool may_be_torn(struct grid *grid, struct text line, const struct outline *outline)
{
	const struct model *model = &grid->model;
	bool is_mostly_figures = has_row_pattern(grid) ? 2 * outline->numbers > outline->words
	                                               : 2 * outline->figures >= outline->words;

	if (grid->header.delimiter != DELIMITER_NONE)
		return is_delimited_piece(grid, line);
	if (grid->state == GRID_BEFORE_ROWS)
		return is_mostly_figures || (has_row_pattern(grid) && outline->starts_with_number);
	if (model_starts_line(model, outline) || model_ends_line(model, outline))
		return true;
	if (grid->query->request->aligned)
		return false;
	if (model->outline.starts_with_number)
		return is_mostly_figures && cell_is_figure(text_word(&line)) &&
		       (outline->words <= model->outline.words ||
		        outline->numbers < outline->words);
	return is_mostly_figures || (!has_row_pattern(grid) && grid->gap.lines == 0 &&
	                             outline->words == grid->header.names.count &&
	                             outline->figures > 0 && outline->is_padded);
}

/* Other output may follow a table. So past its last row, only more rows show that one was torn. */
static void note_torn(struct grid *grid, struct text line, const struct outline *outline)
{
	struct gap *gap = &grid->gap;
	bool is_tail = outline->words > 1 && outline->words < grid->model.outline.words &&
	               outline->numbers == outline->words && !gap->has_empty;

	if (grid->state == GRID_BEFORE_ROWS || is_bounded(grid) || gap->lines == 0 || is_tail) {
		if (grid->input->unterminated)
			input_fail_cut(grid->input, "the input ends in the middle of a row");
		else if (grid->state == GRID_BEFORE_ROWS && !has_row_pattern(grid))
			refuse_first_row(grid, line);
		else
			fail_torn(grid->input, line);
	} else if (!gap->is_torn) {
		gap->is_torn = true;
		gap->first_text = grid->input->line;
		buffer_set(&grid->stranger, line);
	}
}

static bool has_names(struct grid *grid, struct text line)
{
	text_take(&line, "#");
	return grid->header.names.count > 0 && header_fit_row(&grid->header, &grid->row, line) &&
	       cells_count_figures(&grid->row) == 0;
}

static void note_text(struct grid *grid, struct text line, bool matches_row)
{
	struct gap *gap = &grid->gap;
	struct text content = text_trim(line);
	struct outline outline = outline_of(line);
	bool is_comment = content.data[0] == '#', remark = is_remark(content);
	bool is_harmless = is_comment || (remark && !outline.is_padded);

	gap->has_remark = gap->has_remark || remark;
	gap->has_other_text = gap->has_other_text || (gap->ends_in_empty && !remark);
	gap->ends_in_empty = false;
	gap->ends_in_names =
		!remark && !matches_row && has_names(grid, content) &&
		(is_comment || (gap->has_empty && !gap->has_remark) || !outline_is_prose(&outline));
	if (matches_row ||
	    (!is_harmless && !gap->ends_in_names && may_be_torn(grid, line, &outline)))
		note_torn(grid, line, &outline);
	bool extends_header = grid->state == GRID_BEFORE_ROWS && strchr("#([", content.data[0]);
	if (gap->first_text == 0 && (remark || !extends_header)) {
		gap->first_text = grid->input->line;
		buffer_set(&grid->stranger, content);
	}
	gap->lines++;
}

/* The empty lines around a remark do not count. */
static bool ends_table(const struct gap *gap)
{
	return gap->has_empty && (!gap->has_remark || gap->has_other_text);
}

/* Whether the table goes on across the gap, to a line that fits it. */
static bool bridges_gap(struct grid *grid)
{
	const struct gap *gap = &grid->gap;

	if (grid->state == GRID_BEFORE_ROWS || is_bounded(grid))
		return true;
	if (gap->ends_in_names)
		return false;
	if (ends_table(gap))
		return input_fail(grid->input,
		                  "this would fit the table at line %zu, but an empty line has "
		                  "ended that; say where the table ends with --until or --end",
		                  grid->header_line);
	return !gap->is_torn ||
	       fail_torn(input_at(grid, gap->first_text), buffer_text(&grid->stranger));
}

static bool has_lapsed(const struct grid *grid)
{
	const struct gap *gap = &grid->gap;

	if (is_bounded(grid) || (gap->has_remark && !ends_table(gap)))
		return false;
	return grid->state == GRID_BEFORE_ROWS
	               ? gap->lines > MOST_LINES_BEFORE_ROWS && !has_row_pattern(grid)
	               : gap->has_empty && gap->lines > MOST_LINES_BETWEEN_ROWS;
}

static bool take_row(struct grid *grid)
{
	size_t line = grid->input->line;

	if (!bridges_gap(grid)) {
		grid_close(grid);
		return false;
	}
	if (grid->gap.first_text > 0 && !expects_strangers(grid) && may_warn(grid))
		input_warn(input_at(grid, grid->gap.first_text),
		           "%s interrupts the table, which goes on at line %zu",
		           quote(buffer_text(&grid->stranger)).string, line);
	input_at(grid, line);
	grid->state = GRID_IN_ROWS;
	grid->gap = (struct gap){0};
	return true;
}

static bool is_first_row(struct grid *grid, struct text line)
{
	if (!header_name_cells(&grid->header, grid->query, &grid->row, line))
		return false;
	model_learn(&grid->model, line, &grid->row);
	grid->model_line = grid->input->line;
	return true;
}

static bool fits_kinds(struct grid *grid)
{
	struct model *model = &grid->model;

	if (!model_fits(model, &grid->row))
		return false;
	if (grid->header.delimiter == DELIMITER_NONE && outline_is_prose(&model->outline) &&
	    model_is_contradicted(model, &grid->row))
		return input_fail(grid->input,
		                  "this row has figures where line %zu has words, so one of them "
		                  "is no row; say what a row looks like with --row",
		                  grid->model_line);
	return grid->gap.lines == 0 || cells_count_figures(&grid->row) > 0;
}

static bool is_later_row(struct grid *grid, struct text line)
{
	if (!header_fit_row(&grid->header, &grid->row, line) ||
	    !(has_row_pattern(grid) || fits_kinds(grid)))
		return false;
	if (grid->header.delimiter != DELIMITER_NONE)
		return true;
	if (grid->gap.has_other_text && !is_bounded(grid) && !model_is_twin(&grid->model, line))
		return false;
	if (model_is_in_line(&grid->model, line))
		return true;
	if (!grid->query->request->aligned &&
	    (is_bounded(grid) || !(grid->gap.has_empty || grid->gap.ends_in_names)))
		input_fail(grid->input,
		           "%s fits the table, but is not in line with its row at line %zu; pass "
		           "over such lines with --aligned or --skip",
		           quote(text_trim(line)).string, grid->model_line);
	return false;
}

bool grid_line(struct grid *grid, struct text line, bool matches_row)
{
	struct text content = text_trim(line);

	if (content.size == 0) {
		grid->gap.has_empty = grid->gap.ends_in_empty = true;
		grid->gap.lines++;
	} else if (!is_rule(content)) {
		bool may_be_row = has_row_pattern(grid)
		                          ? matches_row
		                          : content.data[0] != '#' && !is_remark(content);

		if (may_be_row &&
		    (grid->header.names.count > 0 ? is_later_row : is_first_row)(grid, line))
			return take_row(grid);
		note_text(grid, line, matches_row);
	}
	if (has_lapsed(grid))
		grid_close(grid);
	return false;
}

bool grid_grouped_line(struct grid *grid, struct text line)
{
	if (grid->state == GRID_BEFORE_ROWS)
		model_learn(&grid->model, line, &(struct cells){0});
	return take_row(grid);
}

void grid_free(struct grid *grid)
{
	header_free(&grid->header);
	free(grid->row.items);
	buffer_free(&grid->model.contents);
	buffer_free(&grid->stranger);
}
