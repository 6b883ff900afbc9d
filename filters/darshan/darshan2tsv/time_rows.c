#include "filters/darshan/darshan2tsv/tables.h"

#include <math.h>

#include "filters/darshan/darshan2tsv/heatmap.h"
#include "filters/darshan/darshan2tsv/impossible.h"
#include "filters/darshan/darshan2tsv/scan.h"

/* A warning may move the rows, so it must come before a row is begun. */
static void check_amount(struct scan *scan, const char *name, int64_t amount)
{
	char digits[FORMAT_SIZE];

	if (amount < -1)
		impossible_report(&scan->reader, text_of(name),
		                  text_between(digits, format_integer(digits, amount)));
}

static void check_time(struct scan *scan, const char *name, double time)
{
	char digits[FORMAT_SIZE];

	if (time < 0 || !isfinite(time))
		impossible_report(&scan->reader, text_of(name),
		                  text_between(digits, format_double(digits, time)));
}

static void add_amount(struct buffer *row, int64_t amount)
{
	if (amount == -1)
		row_empty(row);
	else
		row_integer(row, amount);
}

/* Heat maps. */

/* The edges are reckoned in decimals, so that three bins of 0.1 s end at 0.3. */
static void add_bin(struct scan *scan, struct number width, size_t bin)
{
	const struct record *record = &scan->reader.record;
	struct buffer *row = &scan->job->rows;

	check_amount(scan, "bytes_read", heatmap_read(record, bin));
	check_amount(scan, "bytes_written", heatmap_written(record, bin));
	buffer_add(row, buffer_text(&scan->keys));
	row_unsigned(row, bin);
	row_number(row, number_multiply(width, number_integer(bin)));
	row_number(row, number_multiply(width, number_integer(bin + 1)));
	add_amount(row, heatmap_read(record, bin));
	add_amount(row, heatmap_written(record, bin));
	row_end(row);
	scan_commit(scan);
}

static void add_bins(struct scan *scan, enum module_id layer)
{
	const struct record *record = &scan->reader.record;
	struct number width = number_from_double(heatmap_bin_width(record));

	buffer_set(&scan->keys, buffer_text(&scan->job->labels));
	if (layer < MODULE_COUNT)
		row_string(&scan->keys, modules[layer].name);
	else if (record->location.path.size > 0)
		row_text(&scan->keys, record->location.path);
	else
		row_unsigned(&scan->keys, record->id);
	row_integer(&scan->keys, record->rank);
	check_time(scan, "the width of a bin", heatmap_bin_width(record));
	for (size_t bin = 0; bin < heatmap_bin_count(record); bin++)
		add_bin(scan, width, bin);
}

static void add_heatmaps(struct scan *scan)
{
	unsigned layers = scan->settings->modules;
	unsigned repeats = settings_repeats(scan->settings, &scan->reader);

	while (reader_next(&scan->reader)) {
		enum module_id layer = heatmap_layer(&scan->reader.record);

		if (modules_have(layers, HEATMAP) ? !modules_have(repeats, layer)
		                                  : modules_have(layers, layer))
			add_bins(scan, layer);
		else
			scan->reader.total_records--;
	}
}

static void read_heatmaps(struct extraction *job, void *argument)
{
	struct settings *settings = argument;
	const char *what = modules_have(settings->modules, HEATMAP)
	                           ? "heat map, which Darshan records from 3.4.0 on"
	                           : "heat map of the modules asked for";

	scan_log(job, settings, 1 << HEATMAP, what, add_heatmaps);
}

struct extractor heatmap_extractor(struct settings *settings)
{
	static const char *const names[] = {"module", "rank",       "bin",           "start",
	                                    "end",    "bytes_read", "bytes_written", NULL};

	return (struct extractor){names, read_heatmaps, settings, .parallel = true};
}

/* Traces. */

static void add_segment(struct scan *scan, const struct segment *segment)
{
	struct buffer *row = &scan->job->rows;

	check_amount(scan, "the offset of an operation", segment->offset);
	check_amount(scan, "the length of an operation", segment->length);
	check_time(scan, "the start of an operation", segment->start);
	check_time(scan, "the duration of an operation", segment->end - segment->start);
	buffer_add(row, buffer_text(&scan->keys));
	row_cell(row, segment->is_write ? text_of("write") : text_of("read"));
	row_unsigned(row, segment->number);
	add_amount(row, segment->offset);
	add_amount(row, segment->length);
	row_double(row, segment->start);
	row_double(row, segment->end);
	if (segment->has_thread)
		row_unsigned(row, segment->thread);
	else
		row_empty(row);
	row_end(row);
	scan_commit(scan);
}

static void add_traces(struct scan *scan)
{
	if (modules_have(settings_repeats(scan->settings, &scan->reader),
	                 scan->reader.record.module))
		return;
	while (reader_next(&scan->reader)) {
		scan_set_keys(scan);
		row_text(&scan->keys, dxt_host(&scan->reader.record));
		for (struct segment segment; reader_next_segment(&scan->reader, &segment);)
			add_segment(scan, &segment);
	}
}

static void read_traces(struct extraction *job, void *argument)
{
	struct settings *settings = argument;
	unsigned set = settings->modules;

	set |= (unsigned)modules_have(set, POSIX) << DXT_POSIX;
	set |= (unsigned)modules_have(set, MPIIO) << DXT_MPIIO;
	scan_log(job, settings, set & TRACE_MODULES,
	         "trace, which needs DXT_ENABLE_IO_TRACE=1 in the job", add_traces);
}

struct extractor dxt_extractor(struct settings *settings)
{
	static const char *const names[] = {RECORD_KEYS, "host",  "op",  "segment", "offset",
	                                    "length",    "start", "end", "thread",  NULL};

	return (struct extractor){names, read_traces, settings, .parallel = true};
}
