/* The quick way through a dump must give what the general way gives. */
#include "filters/gem5/gem5stats2tsv/stats.h"

#include <stdlib.h>

#include "filters/gem5/gem5stats2tsv/note.h"
#include "test/fuzz/fuzz.h"

static void record(const struct stat_line *stat, enum units units, struct buffer *log)
{
	struct note note = note_split(stat, units);
	struct number number;
	struct text unit;

	if (!parse_number(stat->value, '.', &number) || number.kind == NUMBER_MISSING ||
	    note.description.size + note.unit.size > stat->note.size ||
	    (note_plain_unit(stat, units, &unit) && !text_equal(unit, note.unit)))
		abort();
	const struct text fields[] = {stat->name, stat->value, stat->note};

	for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
		buffer_add(log, fields[i]);
		buffer_add_byte(log, '\n');
	}
}

static struct buffer read_all(const uint8_t *data, size_t size, bool keeps_percentages)
{
	struct input input = fuzz_input(data, size);
	struct stats_reader reader = {&input, .forgives_cuts = size % 2, keeps_percentages};
	enum units units = (enum units)(size % 3);
	struct buffer log = {0};

	for (enum stats_event event; (event = stats_next(&reader)) != STATS_DONE;) {
		if (event == STATS_STAT)
			record(&reader.stat, units, &log);
		for (size_t i = 0; event == STATS_PLAIN && i < reader.plain.count; i++)
			record(&reader.plain.stats[i], units, &log);
	}
	buffer_add_string(&log, input.failure ? input.failure : "");
	stats_free(&reader);
	input_close(&input);
	return log;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct buffer quick = read_all(data, size, false), general = read_all(data, size, true);

	if (!text_equal(buffer_text(&quick), buffer_text(&general)))
		abort();
	buffer_free(&quick);
	buffer_free(&general);
	return 0;
}
