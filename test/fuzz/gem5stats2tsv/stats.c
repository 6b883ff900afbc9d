#include "filters/gem5stats2tsv/stats.h"

#include <stdlib.h>

#include "filters/gem5stats2tsv/note.h"
#include "test/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct input input = fuzz_input(data, size);
	struct stats_reader reader = {&input, .forgives_cuts = size % 2};
	struct number number;

	for (enum stats_event event; (event = stats_next(&reader)) != STATS_DONE;) {
		if (event != STATS_STAT)
			continue;
		struct note note = note_split(&reader.stat, (enum units)(size % 3));
		if (!parse_number(reader.stat.value, '.', &number) ||
		    number.kind == NUMBER_MISSING ||
		    note.description.size + note.unit.size > reader.stat.note.size)
			abort();
	}
	stats_free(&reader);
	input_close(&input);
	return 0;
}
