#include "filters/darshan/darshan2tsv/tables.h"

#include <stdio.h>

#include "common/base/memory.h"
#include "filters/darshan/darshan2tsv/findings.h"

/* The sums that every table has, in this order. */
#define SUM_NAMES \
	"bytes_read", "bytes_written", "reads", "writes", "opens", "read_time", "write_time", \
		"meta_time"
static const char *const sum_names[] = {SUM_NAMES};
static const struct {
	enum role role;
	enum kind kind;
} sum_sources[COUNT_OF(sum_names)] = {
	{BYTES_READ, BYTES}, {BYTES_WRITTEN, BYTES}, {READS, CALLS},        {WRITES, CALLS},
	{OPENS, CALLS},      {READ_TIME, SECONDS},   {WRITE_TIME, SECONDS}, {META_TIME, SECONDS}};

static const char *const bin_names[BIN_COUNT] = {"0_100",   "100_1k", "1k_10k", "10k_100k",
                                                 "100k_1m", "1m_4m",  "4m_10m", "10m_100m",
                                                 "100m_1g", "1g_plus"};

/* A sum of doubles is not exact, so the digits past these would only be noise. */
static struct number rounded(double value)
{
	return number_round(number_from_double(value), 15);
}

static struct number sum_of(const struct sums *sums, size_t role)
{
	return role < READ_TIME ? number_integer(sums->of[role].integer)
	                        : rounded(sums->of[role].real);
}

static void add_sums(struct buffer *row, const struct sums *sums)
{
	for (size_t i = 0; i < COUNT_OF(sum_sources); i++)
		row_number(row, sum_of(sums, sum_sources[i].role));
}

/* A cut log's sums are those of its complete records. */
static void add_up(struct extraction *job, const struct settings *settings, enum detail detail,
                   void (*add_rows)(struct extraction *, const struct settings *,
                                    const struct totals *))
{
	struct totals totals = {0};
	const struct input *input = &job->input;

	totals_read(&totals, &job->input, settings->modules, detail);
	unsigned lost =
		totals.reader.too_new & LAYER_MODULES & ~settings_repeats(settings, &totals.reader);
	if (lost)
		input_fail(&job->input,
		           "the sums would lack the bytes of %s, whose version is unknown",
		           modules[__builtin_ctz(lost)].name);
	if (!input->failure || (input->cut && settings->extract.allow_truncated &&
	                        totals.reader.log.job.command.data)) {
		add_rows(job, settings, &totals);
		extract_commit(job);
	}
	totals_free(&totals);
}

/* --job */

static void add_modules(struct buffer *row, const struct header *header, bool only_partial)
{
	header_list_modules(header, only_partial, row);
	row_empty(row);
}

static void add_job_row(struct extraction *job, const struct settings *settings,
                        const struct totals *totals)
{
	const struct darshan_log *log = &totals->reader.log;
	struct buffer *row = extract_row(job);

	(void)settings;
	row_string(row, log->header.format->version);
	row_integer(row, log->job.id);
	row_integer(row, log->job.user);
	row_number(row, log->job.start);
	row_number(row, log->job.end);
	row_number(row, log->job.run_time);
	row_integer(row, log->job.ranks);
	row_text(row, log->job.command);
	add_modules(row, &log->header, false);
	add_modules(row, &log->header, true);
	add_sums(row, &totals->job);
	row_number(row, rounded(totals->io_time));
	row_unsigned(row, totals->reader.impossible);
	row_end(row);
}

static void read_job(struct extraction *job, void *settings)
{
	add_up(job, settings, BY_LAYER, add_job_row);
}

struct extractor job_extractor(struct settings *settings)
{
	static const char *const names[] = {
		"format_version", "job_id",  "user_id",           "start",   "end",
		"run_time",       "ranks",   "command",           "modules", "partial_modules",
		SUM_NAMES,        "io_time", "impossible_values", NULL};

	return (struct extractor){names, read_job, settings, .parallel = true};
}

/* --totals */

static void add_figure(struct extraction *job, const char *module, const char *metric,
                       struct number value, const char *unit)
{
	if (!extract_matches(job, text_of(metric)))
		return;
	struct buffer *row = extract_row(job);
	row_string(row, module);
	row_string(row, metric);
	row_number(row, value);
	row_string(row, unit);
	row_end(row);
}

static void add_sum_figures(struct extraction *job, const char *module, const struct sums *sums)
{
	for (size_t i = 0; i < COUNT_OF(sum_sources); i++)
		add_figure(job, module, sum_names[i], sum_of(sums, sum_sources[i].role),
		           kind_unit(sum_sources[i].kind));
}

static void add_size_figures(struct extraction *job, const char *module, const struct sums *sums,
                             enum role first)
{
	char metric[FORMAT_SIZE];

	for (size_t bin = 0; bin < BIN_COUNT; bin++) {
		snprintf(metric, sizeof metric, "%s_%s", first == READ_SIZES ? "reads" : "writes",
		         bin_names[bin]);
		add_figure(job, module, metric, sum_of(sums, first + bin), "calls");
	}
}

static void add_layer_figures(struct extraction *job, const struct totals *totals,
                              enum module_id module)
{
	const struct layer *layer = &totals->layers[module];
	const char *name = modules[module].name;

	add_sum_figures(job, name, &layer->sums);
	add_figure(job, name, "files", number_integer(layer->files), "");
	add_figure(job, name, "agg_time_by_slowest", rounded(layer->slowest_time), "s");
	add_figure(job, name, "agg_perf_by_slowest", rounded(layer_bandwidth(layer)), "MiB/s");
	add_figure(job, name, "partial",
	           number_integer(modules_have(totals->reader.partial, module)), "");
	add_figure(job, name, "impossible_values", number_integer(layer->impossible), "");
	if (layer->has_sizes) {
		add_size_figures(job, name, &layer->sums, READ_SIZES);
		add_size_figures(job, name, &layer->sums, WRITE_SIZES);
	}
}

/* The job's bytes have names of their own, so that no sum takes them for a layer's. */
static void add_figures(struct extraction *job, const struct settings *settings,
                        const struct totals *totals)
{
	const struct job_record *record = &totals->reader.log.job;

	if (settings->modules == COUNTER_MODULES) {
		add_figure(job, "job", "ranks", number_integer(record->ranks), "");
		add_figure(job, "job", "run_time", record->run_time, "s");
		add_figure(job, "job", "io_time", rounded(totals->io_time), "s");
		add_figure(job, "job", "storage_read", sum_of(&totals->job, BYTES_READ), "bytes");
		add_figure(job, "job", "storage_written", sum_of(&totals->job, BYTES_WRITTEN),
		           "bytes");
	}
	for (enum module_id module = 0; module < MODULE_COUNT; module++)
		if (totals->layers[module].records > 0 &&
		    !modules_have(settings_repeats(settings, &totals->reader), module))
			add_layer_figures(job, totals, module);
}

static void read_figures(struct extraction *job, void *settings)
{
	add_up(job, settings, BY_FILE, add_figures);
}

struct extractor totals_extractor(struct settings *settings)
{
	static const char *const names[] = {"module", "metric", "value", "unit", NULL};

	return (struct extractor){names, read_figures, settings, .parallel = true};
}

/* --by-file */

static void add_file_rows(struct extraction *job, const struct settings *settings,
                          const struct totals *totals)
{
	unsigned repeats = settings_repeats(settings, &totals->reader);

	for (size_t i = 0; i < totals->file_count; i++) {
		const struct file *file = &totals->files[i];

		if (modules_have(repeats, file->module))
			continue;
		struct buffer *row = extract_row(job);
		row_string(row, modules[file->module].name);
		row_unsigned(row, file->id);
		row_text(row, file->location.path);
		row_text(row, file->location.mount);
		row_text(row, file->location.fs);
		row_unsigned(row, modules_have(totals->storage, file->module));
		row_integer(row, file->ranks);
		row_number(row,
		           file->stripes > 0 ? number_integer(file->stripes) : (struct number){0});
		add_sums(row, &file->sums);
		row_integer(row, file->slowest_rank);
		row_number(row, rounded(file->slowest_time));
		row_end(row);
		extract_commit(job);
	}
}

static void read_files(struct extraction *job, void *settings)
{
	add_up(job, settings, BY_FILE, add_file_rows);
}

struct extractor files_extractor(struct settings *settings)
{
	static const char *const names[] = {"module",  "record",       "path",         "mount",
	                                    "fs",      "storage",      "ranks",        "stripes",
	                                    SUM_NAMES, "slowest_rank", "slowest_time", NULL};

	return (struct extractor){names, read_files, settings, .parallel = true};
}

/* --findings */

static void add_finding_rows(struct extraction *job, const struct settings *settings,
                             const struct totals *totals)
{
	struct findings findings;

	findings_make(&findings, totals, &settings->thresholds);
	for (size_t i = 0; i < findings.count; i++) {
		const struct finding *finding = &findings.items[i];
		struct buffer *row = extract_row(job);

		row_string(row, finding->name);
		row_number(row, rounded(finding->cost));
		row_unsigned(row, finding->file_count);
		row_string(row, modules[finding->file->module].name);
		row_text(row, finding->file->location.path);
		row_string(row, finding->title);
		row_text(row, buffer_text(&finding->evidence));
		row_string(row, finding->advice);
		row_end(row);
	}
	findings_free(&findings);
}

static void read_findings(struct extraction *job, void *settings)
{
	add_up(job, settings, BY_FILE, add_finding_rows);
}

struct extractor findings_extractor(struct settings *settings)
{
	static const char *const names[] = {"finding", "seconds",  "files",  "module", "path",
	                                    "title",   "evidence", "advice", NULL};

	return (struct extractor){names, read_findings, settings, .parallel = true};
}
