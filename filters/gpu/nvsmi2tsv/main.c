#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/extract/extract.h"
#include "common/number/size_duration.h"
#include "filters/gpu/nvsmi2tsv/reader.h"

static struct extract_options extract;
static struct reader blank; /* what each input's reader starts as */
static const char *interval;
static struct strings name_lists;
static long gpus;
static bool aligns, keeps_epoch;

static const struct option_spec options[] = {
	{0, "gpus", "N", "how many GPUs take turns in a log that does not name them",
         .integer = &gpus, .least = 1, .most = MOST_GPUS},
	{0, "interval", "SECONDS", "the time between samples in a log that has no times",
         .string = &interval},
	{0, "names", "FIELD,...", "the fields of a log that was made with noheader",
         .list = &name_lists},
	{0, "align", NULL, "give all GPUs of a sample the time of its first", .flag = &aligns},
	{0, "epoch", NULL, "count the time from 1970, not from the start of the run",
         .flag = &keeps_epoch},
	{0}};

static void add_rows(struct extraction *job, struct lines *lines, struct text keys)
{
	for (size_t i = 0; i < lines->header.count; i++) {
		const struct field *field = &lines->header.fields[i];
		struct reading reading;

		if (field->role > POWER || !lines_read_metric(lines, i, &reading) ||
		    !extract_matches(job, text_of(field->name)))
			continue;
		struct buffer *row = extract_row(job);
		buffer_add(row, keys);
		row_string(row, field->name);
		if (text_find_byte(reading.digits, ','))
			row_number(row, reading.value);
		else
			row_cell(row, reading.digits);
		row_text(row, reading.unit);
		row_end(row);
	}
}

static void read_log(struct extraction *job, void *settings)
{
	struct reader *reader = allocate(1, sizeof *reader);
	struct number origin = number_integer(0);
	struct buffer keys = {0};
	uint64_t run = 0;

	(void)settings;
	*reader = blank;
	reader->lines.input = &job->input;
	while (reader_next(reader)) {
		if (reader->starts_run) {
			run = extract_next_number(job);
			origin = keeps_epoch ? origin : reader->time;
		}
		keys.size = 0;
		row_unsigned(&keys, run);
		row_number(&keys,
		           number_subtract(aligns ? reader->sample_time : reader->time, origin));
		row_text(&keys, reader->place);
		add_rows(job, &reader->lines, buffer_text(&keys));
		if (reader_is_sure(reader) && !job->input.failure)
			extract_commit(job);
	}
	if (!job->input.failure || (job->input.cut && extract.allow_truncated))
		extract_commit(job);
	buffer_free(&keys);
	reader_free(reader);
	free(reader);
}

static void take_names(void)
{
	struct buffer line = {0};

	for (size_t i = 0; i < name_lists.count; i++)
		buffer_printf(&line, "%s%s", i > 0 ? "," : "", name_lists.items[i]);
	if (name_lists.count > 0 && !header_read(&blank.lines.header, buffer_text(&line)))
		die_usage("--names needs the fields of --query-gpu, as in "
		          "timestamp,index,power.draw, not %s",
		          quote(buffer_text(&line)).string);
	buffer_free(&line);
}

int main(int argc, char **argv)
{
	static const char *const columns[] = {"run",   "time", "place", "metric",
	                                      "value", "unit", NULL};
	struct command command = {.usage = "[OPTION]... [FILE]...",
	                          .summary = "Turn a log of nvidia-smi --query-gpu or dmon into a "
	                                     "table, one row for each reading.",
	                          .example =
	                                  "nvsmi2tsv power/nvidia-smi.csv | tsvenergy --by place"};

	options_add(&command, options);
	extract_add_options(&command, &extract);
	struct strings files = options_parse(&command, argc, argv);
	blank.gpus = (size_t)gpus;
	if (interval && !(duration_parse(text_of(interval), &blank.interval) &&
	                  blank.interval.kind == NUMBER_FINITE && number_sign(blank.interval) > 0))
		die_usage("--interval needs a time such as 1 or 100ms, not %s",
		          quote(text_of(interval)).string);
	take_names();
	return extract_run(&(struct extractor){columns, read_log, .parallel = true}, &extract,
	                   files);
}
