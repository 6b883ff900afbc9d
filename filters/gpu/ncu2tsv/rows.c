#include "filters/gpu/ncu2tsv/rows.h"

#include "common/base/report.h"
#include "filters/gpu/ncu2tsv/reader.h"
#include "filters/gpu/ncu2tsv/roofline.h"

const char *const metric_columns[] = {"run",    "launch", "kernel", "section",
                                      "metric", "value",  "unit",   NULL};

const char *const roofline_columns[] = {
	"run",        "launch",          "kernel",           "precision",
	"flop",       "bytes",           "seconds",          "intensity",
	"flop_per_s", "peak_flop_per_s", "peak_bytes_per_s", NULL};

struct report {
	const struct settings *settings;
	struct gpu_table table; /* of this run; the other tables use its number and its names */
	struct buffer keys;     /* the cells that start each row of this launch */
};

static struct text kernel_name(struct report *report, const struct launch *launch)
{
	struct text spelt = buffer_text(&launch->kernel);

	return report->settings->gpu.full_names
	               ? spelt
	               : gpu_name_of_kernel(&report->table.names, spelt, launch->input);
}

static void set_keys(struct report *report, const struct launch *launch, struct text kernel)
{
	struct gpu_table *table = &report->table;

	if (table->run == 0)
		table->run = extract_next_number(table->job);
	buffer_set(&report->keys, buffer_text(&table->job->labels));
	row_unsigned(&report->keys, table->run);
	row_number(&report->keys, launch->id);
	row_text(&report->keys, kernel);
}

static void write_metric(struct report *report, const struct launch *launch,
                         const struct metric *metric)
{
	struct buffer *row = &report->table.job->rows;

	buffer_add(row, buffer_text(&report->keys));
	row_cell(row, metric_cells(launch, metric));
	if (metric->is_text)
		row_text(row, metric_text(launch, metric));
	else
		row_number(row, metric->value);
	row_text(row, unit_name(metric->unit));
	row_end(row);
}

/* Each invocation in a summary gets the average, so that both sums and means come out right. */
static void write_metrics(struct report *report, const struct launch *launch)
{
	const struct settings *settings = report->settings;
	struct extraction *job = report->table.job;
	uint64_t copies = settings->keeps_summary ? 1 : launch->invocations;

	set_keys(report, launch, kernel_name(report, launch));
	for (size_t i = 0; i < launch->count; i++) {
		const struct metric *metric = &launch->metrics[i];

		if ((metric->is_text && !settings->text_values) ||
		    !extract_matches(job, metric_name(launch, metric)))
			continue;
		for (uint64_t copy = 0; copy < copies; copy++) {
			write_metric(report, launch, metric);
			extract_commit(job);
		}
	}
}

static struct number for_all(const struct launch *launch, struct number each)
{
	return number_multiply(each, number_integer(launch->invocations));
}

static void write_work(struct report *report, const struct launch *launch)
{
	struct gpu_work work = {GPU_KERNEL,     buffer_text(&launch->kernel),
	                        launch->pid,    launch->device,
	                        launch->stream, .calls = launch->invocations};

	if (!launch_seconds(launch, &work.seconds)) {
		input_fail(launch->input,
		           "the launch of %s has no duration; collect it with: ncu --metrics "
		           "gpu__time_duration.sum",
		           quote(work.name).string);
		return;
	}
	work.seconds = for_all(launch, work.seconds);
	memcpy(work.grid, launch->grid, sizeof work.grid);
	memcpy(work.block, launch->block, sizeof work.block);
	gpu_add(&report->table, &work);
}

/* Empty where the divisor is 0, as for a kernel whose data never leaves the caches. */
static void row_ratio(struct buffer *row, struct number a, struct number b)
{
	enum { DIGITS = 9 };

	row_number(row, number_round(number_divide(a, b), DIGITS));
}

static void write_points(struct report *report, const struct launch *launch)
{
	struct extraction *job = report->table.job;
	struct roofline_point points[PRECISIONS];
	size_t count = roofline_find(launch, points);
	struct text kernel = kernel_name(report, launch);

	if (!extract_matches(job, kernel))
		return;
	if (count == 0)
		input_fail(launch->input,
		           "the launch of %s lacks the counters of a roofline; collect them with: "
		           "ncu --section SpeedOfLight --section SpeedOfLight_RooflineChart --page "
		           "raw --csv (or print a report of --set full with --page raw)",
		           quote(kernel).string);
	set_keys(report, launch, kernel);
	for (const struct roofline_point *point = points; point < points + count; point++) {
		struct buffer *row = &job->rows;

		buffer_add(row, buffer_text(&report->keys));
		row_string(row, point->precision);
		row_number(row, for_all(launch, point->flop));
		row_number(row, for_all(launch, point->bytes));
		row_number(row, for_all(launch, point->seconds));
		row_ratio(row, point->flop, point->bytes);
		row_ratio(row, point->flop, point->seconds);
		row_number(row, point->peak_flop_per_s);
		row_number(row, point->peak_bytes_per_s);
		row_end(row);
	}
	extract_commit(job);
}

static void take(void *context, const struct launch *launch)
{
	struct report *report = context;

	if (launch->starts_run) {
		gpu_finish(&report->table);
		report->table = gpu_start(report->table.job, &report->settings->gpu);
	}
	if (report->settings->table == TABLE_GPU)
		write_work(report, launch);
	else if (report->settings->table == TABLE_ROOFLINE)
		write_points(report, launch);
	else
		write_metrics(report, launch);
}

void rows_extract(struct extraction *job, void *argument)
{
	const struct settings *settings = argument;
	struct report report = {settings, gpu_start(job, &settings->gpu)};

	ncu_read(&job->input, &(struct ncu_sink){settings->statistic, take, &report});
	gpu_finish(&report.table);
	buffer_free(&report.keys);
}
