/* The table reader with its gzip, CSV and number layers. */
#include "common/table/table.h"

#include <stdlib.h>

#include "test/fuzz/fuzz.h"

static void check_number(struct text cell)
{
	struct number slow, quick, again;
	char text[FORMAT_SIZE];
	bool is_number = parse_number(cell, '.', &slow);

	if (parse_plain(cell, &quick) && (!is_number || number_compare(slow, quick) != 0))
		abort();
	if (!is_number || !number_present(slow))
		return;
	if (!parse_number(text_between(text, format_number(text, slow)), '.', &again) ||
	    number_compare(slow, again) != 0)
		abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const char *wanted[] = {"value"};
	struct table_options options = {.skip = -1,
	                                .strict = size % 7 == 0,
	                                .decimal_comma = size % 5 == 0,
	                                .wanted = {wanted, size % 2}};
	struct table table;

	if (table_start(&table, &options, fuzz_input(data, size)))
		while (table_read_row(&table))
			for (size_t i = 0; i < table.width; i++) {
				if (text_find_byte(table.cells[i], '\t') ||
				    text_find_byte(table.cells[i], '\n'))
					abort();
				check_number(table.cells[i]);
			}
	table_free(&table);
	return 0;
}
