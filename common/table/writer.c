#include "common/table/writer.h"

#include "common/base/report.h"
#include "common/base/scan.h"
#include "common/table/header.h"
#include "common/table/table_layout.h"

static struct {
	struct buffer top; /* the header, and of a single column the first rows too */
	size_t top_lines;
	struct dictionary names;
	struct suspects suspects;
	struct text longest; /* the end of the longest name */
	bool warned;
} written;

static void warn_once(const char *problem)
{
	if (!written.warned)
		warn("%s; the next filter needs --strict to read it as it is", problem);
	written.warned = true;
}

/* Asks the reader's own rules. */
static void check_layout(void)
{
	struct input input;

	input_open_memory(&input, "output", buffer_text(&written.top));
	struct layout layout = layout_choose(&input, &(struct layout_hints){0});
	if (layout.separator && !layout.doubt) /* with a doubt, the reader warns */
		warn_once("the output looks like CSV");
	input_close(&input);
}

static struct text end_of_longest(const struct dictionary *names)
{
	struct text longest = {0};

	for (size_t i = 0; i < names->count; i++)
		if (dictionary_key(names, i).size > longest.size)
			longest = dictionary_key(names, i);
	return longest.size > SCAN_SHORT_WIDTH
	               ? text_after(longest, longest.size - SCAN_SHORT_WIDTH)
	               : longest;
}

static void take_header(struct text header)
{
	struct text name;

	if (layout_is_binary(header) || layout_is_foreign(header))
		warn_once("the output's header does not look like one");
	for (bool more = true; more;) {
		more = text_find_byte(header, '\t') != NULL;
		name = text_trim(text_cut(&header, '\t'));
		dictionary_add(&written.names, name);
	}
	if (name.size == 0)
		warn_once("the output's last column has no name");
	written.suspects = header_suspects(&written.names);
	written.longest = end_of_longest(&written.names);
}

/* Whether one column passes for CSV depends on its rows too. */
static void check_top(struct text lines)
{
	size_t before = written.top_lines;

	while (lines.size > 0 &&
	       written.top_lines < (written.names.count == 1 ? 1 + LAYOUT_ROWS : 1)) {
		buffer_add(&written.top, text_cut(&lines, '\n'));
		buffer_add_byte(&written.top, '\n');
		written.top_lines++;
	}
	if (written.top_lines > before && written.top_lines + written.names.count > 2)
		check_layout();
}

static bool is_suspect(struct text row)
{
	while (row.size > 0 && written.suspects.starts[(uint8_t)row.data[0]])
		text_cut(&row, '\t');
	return row.size == 0;
}

static void check_row(struct text row)
{
	enum row_kind kind = is_suspect(row) ? header_classify(&written.names, row) : ROW_OF_DATA;

	if (kind != ROW_OF_DATA)
		warn_once(kind == ROW_EMPTY ? "a row of the output has only empty cells"
		                            : "a row of the output holds the header's own names");
}

/* An empty row starts with a blank or its end, and a row of names holds the longest name. */
static void check_rows(struct text rows)
{
	while (rows.size > 0 && !written.warned) {
		struct text row = text_cut(&rows, '\n');

		check_row(row);
		if (rows.size == 0)
			return;
		struct text ahead = text_between(text_end(row), text_end(rows) - 1);
		size_t found = scan_word_or_indent(ahead, written.longest);
		if (found == ahead.size)
			return;
		rows = text_between((const char *)memrchr(ahead.data, '\n', found + 1) + 1,
		                    text_end(rows));
	}
}

static void inspect(struct text lines)
{
	struct text rows = lines;

	if (lines.size == 0)
		return;
	if (written.names.count == 0)
		take_header(text_cut(&rows, '\n'));
	check_top(lines);
	check_rows(rows);
}

struct output table_output(void)
{
	struct output output = output_standard();

	output.inspect = inspect;
	return output;
}
