#include "common/format/sqlite/magic.h"
#include "filters/gpu/nsys2tsv/reader.h"

struct reading {
	struct gpu_table table;
	bool has_work;
};

static void add(void *context, const struct gpu_work *work)
{
	struct reading *reading = context;

	reading->has_work = true;
	gpu_add(&reading->table, work);
}

static void start_run(void *context)
{
	struct gpu_table *table = &((struct reading *)context)->table;

	gpu_finish(table);
	*table = gpu_start(table->job, table->options);
}

static void extract(struct extraction *job, void *settings)
{
	const struct gpu_options *options = settings;
	struct reading reading = {gpu_start(job, options)};
	struct nsys_sink sink = {options->wants, add, start_run, &reading};
	struct text start = input_peek(&job->input, SQLITE_MAGIC_SIZE);

	if (starts_as_sqlite(start))
		export_read(&job->input, job->path, &sink);
	else if (text_starts(start, "NVIDIA Tegra"))
		input_fail(&job->input, "this is a report that only nsys can open; export it with: "
		                        "nsys export --type sqlite FILE");
	else
		stats_read(&job->input, &sink);
	gpu_finish(&reading.table);
	if (!reading.has_work && !job->input.failure)
		input_warn(&job->input,
		           "this input gives no row: it records no CUDA work of the kinds "
		           "asked for; see --kind");
}

int main(int argc, char **argv)
{
	static struct extract_options extracting;
	static struct gpu_options options;
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Turn Nsight Systems' exports and stats into a table of kernels and "
			   "copies.",
		.example = "nsys2tsv gpu/nsys-stats.txt | tsvagg -g kind -a sum:seconds"};

	gpu_add_options(&command, &options);
	extract_add_options(&command, &extracting);
	struct strings files = options_parse(&command, argc, argv);
	struct extractor extractor = {.columns = gpu_settle_options(&options),
	                              .read = extract,
	                              .settings = &options,
	                              .usual_names = (const char *[]){"*.sqlite", NULL},
	                              .parallel = true};

	return extract_run(&extractor, &extracting, files);
}
