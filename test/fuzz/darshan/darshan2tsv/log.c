/*
 * Reads a log record by record, and again for its summary. Raw seeds let changes reach the records.
 */
#include <stdlib.h>

#include "filters/darshan/darshan2tsv/heatmap.h"
#include "filters/darshan/darshan2tsv/lustre.h"
#include "filters/darshan/darshan2tsv/summary.h"
#include "test/fuzz/fuzz.h"

static void keep_value(void *buffer, struct metric metric)
{
	buffer_set(buffer, metric.value);
}

static void use_record(struct reader *reader, struct buffer *copy)
{
	const struct record *record = &reader->record;
	struct segment segment;

	if (record->rank < SHARED_RANK || record->rank >= MOST_RANKS)
		abort();
	buffer_set(copy, record->location.path);
	buffer_set(copy, record->location.mount);
	if (record->module == LUSTRE)
		lustre_list(record, &(struct metric_sink){keep_value, copy});
	if (record->module == HEATMAP)
		heatmap_list(record, &(struct metric_sink){keep_value, copy});
	if (modules_have(TRACE_MODULES, record->module) && reader_next_segment(reader, &segment))
		buffer_set(copy, dxt_host(record));
}

static void read_records(struct input input)
{
	struct buffer copy = {0};
	struct reader reader;

	reader_start(&reader, &input, (1 << MODULE_COUNT) - 1, WITH_NAMES);
	while (reader_next_module(&reader))
		while (reader_next(&reader))
			use_record(&reader, &copy);
	reader_finish(&reader);
	reader_free(&reader);
	buffer_free(&copy);
	input_close(&input);
}

/* With such thresholds, every rule picks whatever it can. */
static void summarize(struct input input)
{
	struct totals totals = {0};
	struct summary summary = {.page_folder = "never written"};

	totals_read(&totals, &input, COUNTER_MODULES, OVER_TIME);
	for (size_t role = 0; role < READ_TIME; role++)
		if (totals.job.of[role].integer < 0)
			abort();
	if (!(totals.io_time >= 0))
		abort();
	if (!input.failure)
		summary_add_io(&summary, &totals, &(struct thresholds){.small_size = 1e6}, 5);
	summary_free(&summary);
	totals_free(&totals);
	input_close(&input);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	read_records(fuzz_input(data, size));
	summarize(fuzz_input(data, size));
	return 0;
}
