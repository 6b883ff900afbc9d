#include <inttypes.h>
#include <math.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/logpyle/logpyle2tsv/listing.h"

/* How many bytes of rows are built before they are committed, which ends reading ahead. */
enum { MOST_UNCOMMITTED = 4 * 1024 * 1024 };

/* One quantity's samples. Here their `run` is its number. */
struct series {
	struct sample *samples;
	size_t count, capacity;
	bool in_order; /* strictly */
	bool warned_of_repeats;
};

static int compare_places(const struct sample *a, const struct sample *b)
{
	if (a->run != b->run)
		return a->run < b->run ? -1 : 1;
	if (a->step != b->step)
		return a->step < b->step ? -1 : 1;
	return (a->rank > b->rank) - (a->rank < b->rank);
}

/* Samples for the same place go by value, with nan last, so that any qsort() gives one order. */
static int compare_samples(const void *first, const void *second)
{
	const struct sample *a = first, *b = second;
	int order = compare_places(a, b);

	if (order != 0)
		return order;
	if (isnan(a->value) || isnan(b->value))
		return !isnan(b->value) - !isnan(a->value);
	return (a->value > b->value) - (a->value < b->value);
}

static bool read_series(struct series *series, struct log *log, const struct log_quantity *quantity)
{
	sqlite3_stmt *rows = log_select_samples(log, quantity);

	series->count = 0;
	series->in_order = true;
	for (struct sample sample; log_next_sample(log, quantity, rows, &sample);) {
		sample.run = log->runs[sample.run].number;
		if (series->count == series->capacity)
			series->samples = grow(series->samples, &series->capacity,
			                       series->count + 1, sizeof sample);
		if (series->count > 0 &&
		    compare_places(&series->samples[series->count - 1], &sample) >= 0)
			series->in_order = false;
		series->samples[series->count++] = sample;
	}
	sqlite3_finalize(rows);
	return !log->database.input->failure;
}

/* runalyzer-gather doubles the rows of a log that it is given twice. Each counts once. */
static void sort_series(struct series *series, struct input *input, const char *name)
{
	struct sample *samples = series->samples;
	size_t kept = 1;

	qsort(samples, series->count, sizeof *samples, compare_samples);
	for (size_t i = 1; i < series->count; i++) {
		if (compare_samples(&samples[kept - 1], &samples[i]) == 0)
			continue;
		if (compare_places(&samples[kept - 1], &samples[i]) == 0 &&
		    !series->warned_of_repeats) {
			input_warn(input,
			           "%s has different values for step %" PRId64 " of rank %" PRId64
			           ", and each has a row",
			           quote(text_of(name)).string, samples[i].step, samples[i].rank);
			series->warned_of_repeats = true;
		}
		samples[kept++] = samples[i];
	}
	series->count = kept;
}

static char *end_cell(char *end)
{
	*end = '\t';
	return end + 1;
}

static void add_sample(struct buffer *row, struct text labels, const struct sample *sample,
                       struct text metric, struct text unit)
{
	char *out = buffer_reserve(row,
	                           labels.size + metric.size + unit.size + (size_t)5 * FORMAT_SIZE);

	out = copy_padded(out, labels);
	out = end_cell(format_unsigned(out, sample->run));
	out = end_cell(format_integer(out, sample->rank));
	out = end_cell(format_integer(out, sample->step));
	out = copy_padded(out, metric);
	out = end_cell(isnan(sample->value) ? out : format_double(out, sample->value));
	row->size = (size_t)(copy_padded(out, unit) - row->data);
}

static void add_series(struct reading *reading, const struct series *series,
                       const struct log_quantity *quantity)
{
	struct extraction *job = reading->job;
	struct buffer metric = {0}, unit = {0};

	row_string(&metric, quantity->name);
	row_text(&unit, log_unit(quantity));
	row_end(&unit);
	for (size_t i = 0; i < series->count; i++) {
		add_sample(&job->rows, buffer_text(&job->labels), &series->samples[i],
		           buffer_text(&metric), buffer_text(&unit));
		if (job->rows.size - job->committed >= MOST_UNCOMMITTED && !reading_commit(reading))
			break;
	}
	buffer_free(&metric);
	buffer_free(&unit);
}

static void add_samples(struct reading *reading)
{
	struct log *log = &reading->log;
	struct series series = {0};

	for (size_t i = 0; i < log->quantity_count; i++) {
		const struct log_quantity *quantity = &log->quantities[i];

		if (!extract_matches(reading->job, text_of(quantity->name)))
			continue;
		if (!read_series(&series, log, quantity))
			break;
		if (!series.in_order)
			sort_series(&series, &reading->job->input, quantity->name);
		add_series(reading, &series, quantity);
	}
	free(series.samples);
}

const struct listing samples_listing = {
	(const char *const[]){"run", "rank", "step", "metric", "value", "unit", NULL}, add_samples};
