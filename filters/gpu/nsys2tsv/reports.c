#include "filters/gpu/nsys2tsv/reports.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/format/sqlite/magic.h"
#include "common/io/signature.h"
#include "filters/gpu/nsys2tsv/tables.h"

struct split_report {
	struct tables tables;
	char *first_name;
	uint64_t run;
	bool has_export, has_failed;
};

/* Where rows go. */
struct output_run {
	struct gpu_table table;
	const struct dictionary *labels; /* NULL where they stay those of the input */
	bool has_work;
};

static const char no_work[] =
	"this gives no row: it records no CUDA work of the kinds asked for; see --kind";

static void add(void *context, const struct gpu_work *work)
{
	struct output_run *run = context;

	run->has_work = true;
	gpu_add(&run->table, work);
}

static void start_run(void *context)
{
	struct gpu_table *table = &((struct output_run *)context)->table;

	gpu_finish(table);
	*table = gpu_start(table->job, table->options);
}

static void use_source(void *context, size_t source)
{
	struct output_run *run = context;

	if (run->labels)
		buffer_set(&run->table.job->labels, dictionary_key(run->labels, source));
}

/* Takes one of the words off the end of `text`. */
static bool take_ending(struct text *text, const char *words)
{
	for (struct text rest = text_of(words); rest.size > 0;) {
		struct text word = text_word(&rest);

		if (text->size >= word.size &&
		    text_equal(text_after(*text, text->size - word.size), word)) {
			text->size -= word.size;
			return true;
		}
	}
	return false;
}

static bool take_table_name(struct text *path)
{
	take_ending(path, ".csv .tsv .txt");
	take_ending(path, "_base _mangled _nvtx-name");
	return take_ending(
		path,
		"_cuda_gpu_trace _cuda_gpu_sum _cuda_gpu_kern_sum _cuda_gpu_kern_gb_sum "
		"_cuda_gpu_mem_time_sum _cuda_gpu_mem_size_sum _cuda_api_sum _cuda_api_trace "
		"_cuda_api_gpu_sum _nvtx_sum _nvtx_pushpop_sum _nvtx_startend_sum "
		"_nvtx_pushpop_trace _osrt_sum _gputrace _gpusum _gpukernsum _gpumemtimesum "
		"_gpumemsizesum _cudaapisum _cudaapitrace _apigpusum _nvtxsum _nvtxppsum _osrtsum");
}

static struct split_report *find_report(struct reports *reports, struct extraction *job,
                                        struct text stem)
{
	struct buffer key = {0};

	buffer_set(&key, reports->parts_by_labels ? buffer_text(&job->labels) : text_of(""));
	buffer_add(&key, stem);
	size_t index = dictionary_add(&reports->stems, buffer_text(&key));
	reports->split =
		grow(reports->split, &reports->capacity, index + 1, sizeof *reports->split);
	buffer_free(&key);
	return &reports->split[index];
}

static void hold(struct reports *reports, struct extraction *job, struct split_report *report)
{
	struct tables *tables = &report->tables;
	size_t first = tables->count;

	if (!report->first_name)
		report->first_name = text_copy(text_of(job->input.name));
	if (report->run == 0 && !report->has_export)
		report->run = extract_next_number(job);
	extract_expect_no_row(job);
	stats_read(&job->input, reports->gpu.wants, tables);
	size_t source = dictionary_add(&reports->labels, buffer_text(&job->labels));
	for (size_t i = first; i < tables->count; i++) {
		tables->items[i].source = source;
		tables->items[i].run = 0;
		tables->items[i].is_of_file = true;
	}
	tables_check_whole(tables, first, &job->input);
	report->has_failed |= !profile_is_usable(job);
}

static void read_text(struct input *input, const struct nsys_sink *sink)
{
	struct tables tables = {0};

	stats_read(input, sink->wants, &tables);
	if (!input->failure || input->cut)
		tables_write(&tables, sink);
	tables_check_whole(&tables, 0, input);
	tables_free(&tables);
}

void reports_read(struct extraction *job, void *settings)
{
	struct reports *reports = settings;
	struct output_run run = {gpu_start(job, &reports->gpu)};
	struct nsys_sink sink = {reports->gpu.wants, add, start_run, use_source, &run};
	struct text start = input_peek(&job->input, SQLITE_MAGIC_SIZE);
	struct text stem = signature_plain_name(text_of(job->path));

	if (starts_as_sqlite(start)) {
		export_read(&job->input, job->path, &sink);
		if (take_ending(&stem, ".sqlite") && !job->input.failure)
			find_report(reports, job, stem)->has_export = true;
	} else if (text_starts(start, "NVIDIA Tegra")) {
		input_fail(&job->input, "this is a report that only nsys can open; export it with: "
		                        "nsys export --type sqlite FILE");
	} else if (take_table_name(&stem)) {
		hold(reports, job, find_report(reports, job, stem));
		return;
	} else {
		read_text(&job->input, &sink);
	}
	gpu_finish(&run.table);
	if (!run.has_work && !job->input.failure)
		input_warn(&job->input, "%s", no_work);
}

static void write_split(struct reports *reports, struct extraction *job,
                        struct split_report *report)
{
	struct output_run run = {gpu_start(job, &reports->gpu), &reports->labels};
	const char *name = job->input.name;

	run.table.run = report->run;
	job->input.name = report->first_name;
	tables_write(&report->tables,
	             &(struct nsys_sink){reports->gpu.wants, add, start_run, use_source, &run});
	gpu_finish(&run.table);
	if (!run.has_work)
		warn("%s: %s", report->first_name, no_work);
	job->input.name = name;
}

void reports_end(struct extraction *job, void *settings)
{
	struct reports *reports = settings;

	for (size_t i = 0; i < reports->stems.count; i++) {
		struct split_report *report = &reports->split[i];

		if (!report->has_export && !report->has_failed)
			write_split(reports, job, report);
		tables_free(&report->tables);
		free(report->first_name);
	}
	free(reports->split);
	dictionary_free(&reports->stems);
	dictionary_free(&reports->labels);
}
