#include "filters/counters/likwid2tsv/reader.h"

#include "common/number/parse.h"
#include "test/fuzz/fuzz.h"

static void check_number(struct text text)
{
	struct number number;

	if (text.size > 0 && (!parse_number(text, '.', &number) || !number_present(number) ||
	                      text_find_byte(text, '\t')))
		abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct input input = fuzz_input(data, size);
	struct reader reader = {{{&input}}, .forgives_cuts = size % 2};
	const struct sheet *sheet = &reader.sheet;
	bool in_run = false;

	while (reader_next(&reader)) {
		in_run |= reader.begins_run;
		if (!in_run || sheet->place_count != sheet->places->count)
			abort();
		check_number(sheet->time);
		for (size_t i = 0; i < sheet->series_count * sheet->place_count; i++)
			check_number(sheet->values[i]);
	}
	if (!in_run && !input.failure)
		abort();
	reader_free(&reader);
	input_close(&input);
	return 0;
}
