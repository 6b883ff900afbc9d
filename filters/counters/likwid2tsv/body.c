#include "filters/counters/likwid2tsv/body.h"

#include "common/base/report.h"
#include "filters/counters/likwid2tsv/split.h"

/* How many lines of a job's other output may fall between two rows. */
enum { MOST_STRAY_LINES = 8 };

static bool starts_next_part(struct text line)
{
	static const char *const starts[] = {"CPU name:", "Group ", "Group:", "Region ",
	                                     "Region:",   "STRUCT", "TABLE"};

	for (size_t i = 0; i < COUNT_OF(starts); i++)
		if (text_starts(line, starts[i]))
			return true;
	return false;
}

static enum ending interrupt(struct lines *lines)
{
	lines->is_unread = true;
	return ENDING_INTERRUPTED;
}

enum ending body_read_ruled(struct lines *lines, struct grid *grid, struct cells *cells)
{
	size_t rule_size = 0;

	for (size_t strays = 0; lines_next(lines);) {
		struct text line = lines->text;

		if (is_rule(line) && grid->row_count > 0 && line.size == rule_size)
			return ENDING_WHOLE;
		if (lines->input->unterminated)
			break;
		if (is_rule(line) && rule_size == 0) {
			rule_size = line.size;
		} else if (split_bars(line, cells)) {
			join_title(cells, grid_width(grid));
			grid_add_row(grid, cells, lines->input);
			strays = 0;
		} else if (text_find_byte(line, '|')) {
			input_fail(lines->input,
			           "other output is mixed into the row %s; give likwid a file of "
			           "its own with -o",
			           quote(line).string);
		} else if (is_rule(line) || starts_next_part(line) ||
		           strays++ == MOST_STRAY_LINES) {
			return interrupt(lines);
		}
	}
	return ENDING_CUT;
}

static bool is_row(const struct grid *grid, const struct cells *cells)
{
	struct text last =
		cells->count == grid_width(grid) ? cells->items[cells->count - 1] : text_of("");

	return last.size > 0 && value_clean(&last);
}

enum ending body_read_separated(struct lines *lines, struct grid *grid, struct cells *cells,
                                char separator, uint64_t rows)
{
	for (size_t strays = 0; rows == 0 || grid->row_count < rows;) {
		if (!lines_next(lines))
			return rows == 0 && !lines->input->failure ? ENDING_WHOLE : ENDING_CUT;
		/* Only a separator after the last value shows that it has all its digits. */
		if (lines->input->unterminated && text_end(lines->text)[-1] != separator)
			return ENDING_CUT;
		split_fields(lines->text, separator, cells);
		if (cells->count == 0)
			continue;
		join_title(cells, grid_width(grid));
		if (is_row(grid, cells)) {
			grid_add_row(grid, cells, lines->input);
			strays = 0;
		} else if (lines->input->unterminated) {
			return ENDING_CUT;
		} else if (rows == 0) {
			lines->is_unread = true;
			break;
		} else if (starts_next_part(lines->text) || strays++ == MOST_STRAY_LINES) {
			return interrupt(lines);
		} else if (cells->count > 1) {
			grid_add_row(grid, cells,
			             lines->input); /* which says what is wrong with it */
		}
	}
	return lines->input->failure ? ENDING_CUT : ENDING_WHOLE;
}
