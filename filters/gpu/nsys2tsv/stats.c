/* Finds the tables of nsys stats amid a program's output, and cuts their rows into cells. */
#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/csv_cells.h"
#include "filters/gpu/nsys2tsv/tables.h"
#include "filters/gpu/ruled.h"

struct stats {
	struct input *input;
	const bool *wants;
	struct tables *tables;
	bool is_nsys; /* a table was seen, or a line that stands for one */
	size_t run;
	struct buffer file; /* that the next table is made from, if it was named */
	bool is_of_file;

	/* The table being read. */
	enum { OUTSIDE, BEFORE_RULE, IN_ROWS } state;
	struct layout layout;
	char separator; /* 0 for text */
	struct rule rule;
	struct csv_cells csv;
	size_t line, last_row_line, heads_size, row_count;
	struct held_table *held; /* NULL until a row is wanted */
	struct number share_sum;
	bool lost_fractions;
	bool is_interrupted; /* by a line that is no row, so that the table may have ended */
	bool follows_blank;
};

/* Shares have one decimal, or none where the fractions are lost. */
static bool lacks_rows(const struct stats *stats)
{
	int128 tenths = (int128)stats->row_count * (stats->lost_fractions ? 10 : 1);

	return number_sign(stats->share_sum) > 0 &&
	       number_compare(stats->share_sum, number_finite(1000 - tenths, -1)) < 0;
}

static void end_table(struct stats *stats)
{
	if (stats->held)
		stats->held->is_partial = lacks_rows(stats);
	stats->held = NULL;
	stats->state = OUTSIDE;
	stats->input->in_report = false;
}

/* Heads in text have single spaces inside them, and at least two, or a bar, between them. */
static size_t split_heads(struct text line, struct text heads[RULE_MOST_COLUMNS])
{
	bool has_bars = text_take(&line, "|");
	size_t count = 0;

	while ((line = text_trim(line)).size > 0 && count < RULE_MOST_COLUMNS) {
		const char *end = text_find(line, has_bars ? "|" : "  ");

		heads[count++] = text_trim(text_between(line.data, end ? end : text_end(line)));
		line = end ? text_between(end + 1, text_end(line)) : text_of("");
	}
	return count;
}

static bool may_be_heads(struct text line)
{
	static const char *const words[] = {"Total", "Duration", "total", "duration"};

	for (size_t i = 0; i < COUNT_OF(words); i++)
		if (text_find(line, words[i]))
			return true;
	return false;
}

static bool start_table(struct stats *stats, struct text line)
{
	const char *separator = ",;\t";
	struct text heads[RULE_MOST_COLUMNS];
	struct layout layout;

	if (!may_be_heads(line))
		return false;
	while (*separator && !text_find_byte(line, *separator))
		separator++;
	if (*separator ? !csv_split(&stats->csv, line, *separator) ||
	                         !layout_find(&layout, stats->csv.items, stats->csv.count)
	               : !layout_find(&layout, heads, split_heads(text_trim(line), heads)))
		return false;
	end_table(stats);
	stats->layout = layout;
	stats->separator = *separator;
	stats->layout.is_csv = *separator != 0;
	stats->state = *separator ? IN_ROWS : BEFORE_RULE;
	stats->line = stats->input->line;
	stats->heads_size = line.size;
	stats->row_count = 0;
	stats->share_sum = number_integer(0);
	stats->lost_fractions = stats->is_interrupted = false;
	stats->is_nsys = stats->input->in_report = true;
	return true;
}

static void read_rule(struct stats *stats, struct text line)
{
	if (rule_parse(line, &stats->rule) && stats->rule.count == stats->layout.width)
		stats->state = IN_ROWS;
	else if (stats->input->unterminated)
		input_fail_cut(stats->input, "the input ends under the heads of a table");
	else
		input_fail(stats->input,
		           "the heads of a table have %s under them, not a rule of dashes",
		           quote(line).string);
}

static bool cut_row(struct stats *stats, struct text line, struct table_row *row)
{
	struct text cells[RULE_MOST_COLUMNS];

	if (!stats->separator)
		return rule_cut(&stats->rule, line, cells) &&
		       layout_read_row(&stats->layout, cells, row);
	return csv_split(&stats->csv, line, stats->separator) &&
	       stats->csv.count == stats->layout.width &&
	       layout_read_row(&stats->layout, stats->csv.items, row);
}

/* A last line with no newline may have lost the end of its name. */
static bool is_surely_whole(const struct stats *stats, struct text line)
{
	if (stats->separator)
		return text_ends(line, "\"") || text_ends(line, "]") || text_ends(line, ")");
	size_t width = stats->rule.to[stats->rule.count - 1];
	return stats->heads_size < width || line.size >= width;
}

static void add_row(struct stats *stats, const struct table_row *row)
{
	stats->row_count++;
	stats->last_row_line = stats->input->line;
	stats->share_sum = number_add(stats->share_sum, row->share);
	stats->lost_fractions |= row->lost_fractions;
	if (!row->is_work || !stats->wants[row->work.kind])
		return;
	if (stats->layout.type != TABLE_SIZES && !number_present(row->work.seconds)) {
		input_fail(stats->input,
		           "with a decimal comma, nsys drops the fractions of these times; "
		           "print the table with -f csv, or without --timeunit");
		return;
	}
	if (!stats->held)
		stats->held = tables_start(stats->tables,
		                           (struct held_table){stats->layout.type, stats->run,
		                                               stats->is_of_file, stats->line});
	tables_add(stats->tables, row->work);
}

/* False for a line that some other program has printed into the table. */
static bool read_row(struct stats *stats, struct text line)
{
	struct text start = text_trim(line);
	struct table_row row;

	if (text_take(&start, "|") || text_take(&start, "\""))
		start = text_trim(start);
	text_take(&start, "-");
	bool fits = cut_row(stats, line, &row);
	if (!fits && (start.size == 0 || !is_digit(start.data[0])))
		return false;
	bool is_expected = !stats->is_interrupted || stats->input->line == stats->last_row_line + 1;
	if (stats->input->unterminated && (fits ? !is_surely_whole(stats, line) : is_expected))
		input_fail_cut(stats->input, "the input ends in the middle of a row");
	else if (fits)
		add_row(stats, &row);
	else if (!stats->is_interrupted)
		input_fail(stats->input, "%s does not fit the columns of its table",
		           quote(text_trim(line)).string);
	return true;
}

/* "Processing [FILE] with [REPORT]...", or in 2021 "Running [REPORT FILE]...". */
static bool names_file(struct text line, struct text *file)
{
	if (text_take(&line, "Processing [") && text_find(line, "] with [")) {
		*file = text_cut(&line, ']');
		return true;
	}
	if (!text_take(&line, "Running [") || !text_find(line, ".sqlite]"))
		return false;
	text_word(&line);
	*file = text_cut(&line, ']');
	return true;
}

static void read_other_line(struct stats *stats, struct text line)
{
	struct text file;

	stats->is_interrupted = true;
	if (stats->follows_blank || text_starts(text_trim(line), "--") || text_starts(line, "+-"))
		end_table(stats);
	stats->is_nsys |= text_starts(line, "SKIPPED: ");
	if (text_starts(line, "Generated:") || text_starts(line, "Report file moved to")) {
		stats->run++;
		stats->is_of_file = false;
	} else if (names_file(line, &file)) {
		end_table(stats);
		stats->run += !stats->is_of_file || !text_equal(file, buffer_text(&stats->file));
		buffer_set(&stats->file, file);
		stats->is_of_file = true;
	}
}

/* A progress bar redraws itself after each carriage return. */
static struct text last_drawn(struct text line)
{
	const char *last = line.size > 0 ? memrchr(line.data, '\r', line.size) : NULL;

	return last ? text_between(last + 1, text_end(line)) : line;
}

/* A last line with no newline that is no row. If it starts a table, the rest of that is lost. */
static void check_last_line(struct stats *stats, struct text line)
{
	static const char *const starts[] = {"[", "**", "Processing", "Time", "Total", "Start"};

	for (size_t i = 0; i < COUNT_OF(starts); i++)
		if (text_starts(text_trim(line), starts[i]))
			input_fail_cut(stats->input, "the input ends at the start of a table");
	if (!stats->input->failure)
		input_warn(stats->input, "the last line has no newline, so the input may be cut");
}

static void read_line(struct stats *stats, struct text line)
{
	bool is_empty = text_trim(line).size == 0;
	size_t row_count = stats->row_count;

	if (is_empty)
		stats->is_interrupted |= stats->row_count > 0;
	else if (stats->state == BEFORE_RULE)
		read_rule(stats, line);
	else if (!(stats->state == IN_ROWS && read_row(stats, line)) && !start_table(stats, line))
		read_other_line(stats, line);
	if (stats->input->unterminated && stats->row_count != row_count + 1)
		check_last_line(stats, line);
	stats->follows_blank = is_empty;
}

void stats_read(struct input *input, const bool *wants, struct tables *tables)
{
	struct stats stats = {input, wants, tables};

	input->is_job_log = true;
	for (struct text line; input_line(input, &line);)
		read_line(&stats, last_drawn(line));
	if (stats.state != OUTSIDE && stats.row_count == 0 && !stats.is_interrupted)
		input_fail_cut(input, "the input ends under the heads of a table");
	end_table(&stats);
	input->line = 0;
	if (!stats.is_nsys)
		input_fail(input,
		           "not the output of nsys stats: it has no table of CUDA kernels, copies, "
		           "calls or ranges, as text or CSV");
	csv_cells_free(&stats.csv);
	buffer_free(&stats.file);
}
