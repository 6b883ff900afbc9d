#include "common/table/writer.h"

#include "common/base/report.h"
#include "common/base/scan.h"
#include "common/table/header.h"
#include "common/table/table_layout.h"

enum { BLOCK_SIZE = 4096 };

static struct {
	struct buffer top; /* the header, and of a single column the first rows too */
	size_t top_lines;
	struct dictionary names;
	struct suspects suspects;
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

static inline void check_row(struct text rest)
{
	if (!written.suspects.starts[(uint8_t)rest.data[0]] || rest.size == 0)
		return;
	enum row_kind kind = header_classify(&written.names, text_cut(&rest, '\n'));
	if (kind != ROW_OF_DATA)
		warn_once(kind == ROW_EMPTY ? "a row of the output has only empty cells"
		                            : "a row of the output holds the header's own names");
}

static void inspect(struct text lines)
{
	uint32_t ends[BLOCK_SIZE + SCAN_WIDTH];
	struct text rows = lines;

	if (lines.size == 0)
		return;
	if (written.names.count == 0)
		take_header(text_cut(&rows, '\n'));
	check_top(lines);
	check_row(rows);
	while (rows.size > 0 && !written.warned) {
		struct text block = {rows.data, rows.size < BLOCK_SIZE ? rows.size : BLOCK_SIZE};
		size_t count = scan_offsets(block, '\n', '\n', ends);

		for (size_t i = 0; i < count; i++)
			check_row(text_after(rows, ends[i] + 1));
		rows = text_after(rows, block.size);
	}
}

struct output table_output(void)
{
	struct output output = output_standard();

	output.inspect = inspect;
	return output;
}
