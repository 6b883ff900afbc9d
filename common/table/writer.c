#include "common/table/writer.h"

#include "common/base/report.h"
#include "common/base/scan.h"
#include "common/table/header.h"

enum { BLOCK_SIZE = 4096 };

static struct {
	struct dictionary names;
	struct suspects suspects;
	bool warned;
} written;

static void learn_header(struct text header)
{
	do
		dictionary_add(&written.names, text_trim(text_cut(&header, '\t')));
	while (header.size > 0);
	written.suspects = header_suspects(&written.names);
}

static void check_first_row(struct text rows)
{
	if (written.warned || rows.size == 0 || !written.suspects.starts[(uint8_t)rows.data[0]])
		return;
	enum row_kind kind = header_classify(&written.names, text_cut(&rows, '\n'));
	written.warned = kind != ROW_OF_DATA;
	if (written.warned)
		warn("a row of the output %s; the next filter needs --strict to read it as a row",
		     kind == ROW_EMPTY ? "has only empty cells" : "holds the header's own names");
}

static void inspect(struct text rows)
{
	uint32_t ends[BLOCK_SIZE + SCAN_WIDTH];

	if (written.names.count == 0 && rows.size > 0)
		learn_header(text_cut(&rows, '\n'));
	check_first_row(rows);
	while (rows.size > 0 && !written.warned) {
		struct text block = {rows.data, rows.size < BLOCK_SIZE ? rows.size : BLOCK_SIZE};
		size_t count = scan_offsets(block, '\n', '\n', ends);

		for (size_t i = 0; i < count; i++)
			check_first_row(text_after(rows, ends[i] + 1));
		rows = text_after(rows, block.size);
	}
}

struct output table_output(void)
{
	struct output output = output_standard();

	output.inspect = inspect;
	return output;
}
