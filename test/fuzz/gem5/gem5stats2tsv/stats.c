/* The quick way through a dump must give what the general way gives. */
#include "filters/gem5/gem5stats2tsv/stats.h"

#include <stdlib.h>

#include "filters/gem5/gem5stats2tsv/omitted.h"
#include "test/fuzz/fuzz.h"

static void record(const struct stat_line *stat, enum units units, struct buffer *log)
{
	static const struct dictionary none;
	struct note note = note_split(stat, units);
	struct number number;

	if (!parse_number(stat->value, '.', &number) || number.kind == NUMBER_MISSING ||
	    note.description.size + note.unit.size > stat->note.size)
		abort();
	omitted_is_zero(stat->name, note, &none, true);
	const struct text fields[] = {stat->name, stat->value, stat->note};

	for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
		buffer_add(log, fields[i]);
		buffer_add_byte(log, '\n');
	}
}

static struct buffer read_all(const uint8_t *data, size_t size, bool keeps_percentages)
{
	struct input input = fuzz_input(data, size);
	struct catalog catalog = {.round = 1};
	struct stats_reader reader = {&input, &catalog, size % 2, keeps_percentages};
	enum units units = (enum units)(size % 3);
	struct buffer log = {0};

	for (enum stats_event event; (event = stats_next(&reader)) != STATS_DONE;) {
		if (event == STATS_STAT)
			record(&reader.stat, units, &log);
		for (size_t i = 0; event == STATS_PLAIN && i < reader.readings.count; i++) {
			struct reading reading = reader.readings.items[i];
			struct stat_line stat = catalog_stat(&catalog, reading.stat);

			stat.value = (struct text){reading.value, reading.size};
			record(&stat, units, &log);
		}
	}
	catalog_free(&catalog);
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
