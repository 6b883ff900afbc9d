/* The CSV scanner's two sets of vector code agree, and so do its two ways in. */
#include "common/table/csv_scanner.h"

#include <stdlib.h>

#include "common/table/csv_cells.h"
#include "test/fuzz/fuzz.h"

static void check_lines(char separator, struct text lines)
{
	struct buffer spaces[2] = {{0}};
	struct text rests[2] = {lines, lines}, rows[2];

	for (int i = 0; i < 2; i++)
		rows[i] = csv_scan_lines(&(struct csv_scanner){separator, i == 1, &spaces[i]},
		                         &rests[i]);
	if (!text_equal(rows[0], rows[1]) || rests[0].size != rests[1].size)
		abort();
	for (struct text rest = rows[0], cells; rest.size > 0;) {
		struct text row = text_cut(&rest, '\n'), line = text_cut(&lines, '\n');

		row.size -= text_ends(row, "\r");
		line.size -= text_ends(line, "\r");
		if (csv_scan_record(&(struct csv_scanner){separator, .space = &spaces[1]}, line,
		                    &cells) != CSV_ORDINARY ||
		    !text_equal(cells, row))
			abort();
	}
	buffer_free(&spaces[0]);
	buffer_free(&spaces[1]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct text text = {(const char *)data, size};
	struct buffer padded = {0};
	struct csv_cells cells = {0};

	buffer_set(&padded, text_cut(&text, '\0'));
	buffer_add_byte(&padded, '\n');
	for (const char *separator = ",;\t "; *separator; separator++) {
		check_lines(*separator, buffer_text(&padded));
		for (struct text rest = buffer_text(&padded); rest.size > 0;)
			csv_split(&cells, text_cut(&rest, '\n'), *separator);
	}
	csv_cells_free(&cells);
	buffer_free(&padded);
	return 0;
}
