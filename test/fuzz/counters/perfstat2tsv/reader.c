#include "filters/counters/perfstat2tsv/reader.h"

#include <stdlib.h>

#include "common/number/parse.h"
#include "filters/counters/perfstat2tsv/derived.h"
#include "test/fuzz/fuzz.h"

static void check_number(struct text text)
{
	struct number number;

	if (text.size > 0 && (!parse_number(text, '.', &number) || number.kind != NUMBER_FINITE ||
	                      text_trim(text).size != text.size))
		abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct input input = fuzz_input(data, size);
	struct perf_reader reader = {{&input},
	                             .forgives_cuts = size % 2,
	                             .locale = {.given = "\0\0\0.,"[size % 5]},
	                             .gives_notes = true};
	struct derived derived = {0};
	bool was_open = false, in_run = false;

	for (enum perf_event event; (event = perf_next(&reader)) != PERF_DONE;) {
		if (derived_read(&derived, reader.text, &reader.line, reader.context.form))
			check_number(buffer_text(&derived.value));
		if (event == PERF_NOTE) {
			was_open = reader.is_open;
			continue;
		}
		check_number(reader.line.running);
		check_number(reader.line.variance);
		if (event == PERF_ROW) {
			check_number(reader.line.time);
			check_number(reader.line.value);
			in_run |= reader.begins_run;
		}
		if (event == PERF_ROW ? !in_run || reader.line.event.size == 0 : !was_open)
			abort();
		was_open = reader.is_open;
	}
	if (!in_run && !input.failure)
		abort();
	derived_free(&derived);
	perf_free(&reader);
	input_close(&input);
	return 0;
}
