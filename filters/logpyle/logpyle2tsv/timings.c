/* The figures of MIRGE-Com's nightly record. Each starts from the slowest rank of every step. */
#include <math.h>

#include "common/base/memory.h"
#include "common/number/sum.h"
#include "filters/logpyle/logpyle2tsv/listing.h"

static const char *const columns[] = {
	"cl_device",      "time_startup",         "time_first_step",   "time_first_10",
	"time_second_10", "max_python_mem_usage", "max_gpu_mem_usage", NULL};

/*
 * For each column after the first: the sum of the rows from `from` up to `to`, or the largest row
 * if `to` is 0. time_second_10 has nine steps, as in every history so far.
 */
static const struct figure {
	const char *quantity;
	size_t from, to;
} figures[] = {{"t_init", 0, 1},   {"t_step", 0, 1},        {"t_step", 0, 10},
               {"t_step", 10, 19}, {"memory_usage_python"}, {"memory_usage_gpu"}};

/* A row for each step, in order. It is nan only if every rank's is. */
struct steps {
	struct sample *rows;
	size_t count, with_value;
};

static int by_step(const void *a, const void *b)
{
	int64_t first = ((const struct sample *)a)->step, second = ((const struct sample *)b)->step;

	return (first > second) - (first < second);
}

static struct steps slowest_ranks(struct sample *samples, size_t count)
{
	struct steps steps = {samples};

	if (count > 0)
		qsort(samples, count, sizeof *samples, by_step);
	for (size_t i = 0; i < count; i++)
		if (steps.count > 0 && samples[steps.count - 1].step == samples[i].step)
			samples[steps.count - 1].value =
				fmax(samples[steps.count - 1].value, samples[i].value);
		else
			samples[steps.count++] = samples[i];
	for (size_t i = 0; i < steps.count; i++)
		if (!isnan(samples[i].value))
			steps.with_value++;
	return steps;
}

static struct steps read_steps(struct log *log, const char *name)
{
	const struct log_quantity *quantity = log->quantities;
	struct sample *samples = NULL;
	size_t count = 0, capacity = 0, i = 0;

	while (i < log->quantity_count && strcmp(quantity[i].name, name) != 0)
		i++;
	if (i == log->quantity_count)
		return (struct steps){0};
	sqlite3_stmt *rows = log_select_samples(log, &quantity[i]);
	for (struct sample sample; log_next_sample(log, &quantity[i], rows, &sample);) {
		samples = grow(samples, &capacity, count + 1, sizeof *samples);
		samples[count++] = sample;
	}
	sqlite3_finalize(rows);
	return slowest_ranks(samples, count);
}

static struct number largest(const struct steps *steps)
{
	double most = (double)NAN;

	for (size_t i = 0; i < steps->count; i++)
		most = fmax(most, steps->rows[i].value);
	return isnan(most) ? (struct number){0} : number_from_double(most);
}

static struct number add_up(const struct steps *steps, size_t from, size_t to)
{
	struct sum sum = {0};

	for (; from < to && from < steps->count && !isnan(steps->rows[from].value); from++) {
		struct number term = number_from_double(steps->rows[from].value);

		sum_add(&sum, &term);
	}
	struct number total = from == to ? sum_total(&sum) : (struct number){0};
	sum_free(&sum);
	return total;
}

/* A whole number gets a point, so that YAML loads it as a float like the rest. */
static void add_figure(struct buffer *cells, struct number figure)
{
	char *start = buffer_reserve(cells, FORMAT_SIZE), *end = format_number(start, figure);
	int64_t whole;

	row_close_cell(cells,
	               text_to_integer(text_between(start, end), &whole) ? stpcpy(end, ".0") : end);
}

static void warn_of_gap(struct input *input, size_t figure, const struct steps *steps)
{
	const char *key = columns[figure + 1], *quantity = figures[figure].quantity;

	if (steps->with_value == 0)
		input_warn(input, "left out %s: the log has no values of %s", key, quantity);
	else
		input_warn(input,
		           "left out %s: %s has only %zu steps with a value, and lacks one that is "
		           "needed",
		           key, quantity, steps->with_value);
}

static void add_device(struct buffer *cells, struct log *log)
{
	const struct log_constant *constant = log->constants;
	struct text device = text_of("");

	for (size_t i = log->constant_count; i-- > 0;)
		if (strcmp(constant[i].name, "cl_device_name") == 0)
			device = buffer_text(&constant[i].value.text);
	text_take(&device, VALUE_PLACEHOLDER);
	if (device.size == 0)
		input_warn(log->database.input,
		           "left out cl_device: the log has no readable constant cl_device_name");
	row_text(cells, device);
}

static bool check_run(struct reading *reading)
{
	struct input *input = &reading->job->input;
	struct log *log = &reading->log;

	if (log->run_count != 1)
		return input_fail(input, "--timings needs one run in a summary, not %zu",
		                  log->run_count);
	if (!reading->has_new_run)
		return input_fail(
			input,
			"--timings needs a run's ranks in one file; join them with logpyle-gather");
	struct steps steps = read_steps(log, "t_step");
	free(steps.rows);
	return steps.with_value > 0 ||
	       input_fail(input, "no step was timed (t_step is empty); did the run fail?");
}

static void add_figures(struct reading *reading)
{
	struct buffer cells = {0};

	if (!check_run(reading))
		return;
	add_device(&cells, &reading->log);
	for (size_t i = 0; i < COUNT_OF(figures); i++) {
		struct steps steps = read_steps(&reading->log, figures[i].quantity);
		struct number figure = figures[i].to
		                               ? add_up(&steps, figures[i].from, figures[i].to)
		                               : largest(&steps);

		if (figure.kind == NUMBER_MISSING)
			warn_of_gap(&reading->job->input, i, &steps);
		add_figure(&cells, figure);
		free(steps.rows);
	}
	row_end(&cells);
	buffer_add(extract_row(reading->job), buffer_text(&cells));
	buffer_free(&cells);
}

/* A summary that is piped in has no name, so messages give that of its first log. */
static void add_timings(struct reading *reading)
{
	struct input *input = &reading->job->input;
	const struct log *log = &reading->log;
	const char *name = input->name;

	if (strcmp(reading->job->path, "-") == 0 && log->gathered && log->run_count == 1 &&
	    *log->runs->filename)
		input->name = log->runs->filename;
	add_figures(reading);
	input->name = name;
}

const struct listing timings_listing = {columns, add_timings};
