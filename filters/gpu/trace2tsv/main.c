#include "filters/gpu/trace2tsv/tables.h"

static struct extract_options extracting;
static struct gpu_options gpu;
static bool wants_gpu;

static const struct option_spec options[] = {
	{0, "gpu", NULL, "write the GPU table: a row for each kernel, copy and set",
         .flag = &wants_gpu},
	{0}};

static void write_trace(void *context, struct trace *trace)
{
	struct extraction *job = context;

	if (!profile_is_usable(job))
		return;
	if (wants_gpu)
		tables_write_gpu(job, trace, &gpu);
	else if (gpu.profile.is_wanted)
		tables_write_profile(job, trace, gpu.profile.per_rank);
	else
		tables_write_spans(job, trace);
}

static void read_traces(struct extraction *job, void *settings)
{
	(void)settings;
	traces_read(&job->input, &(struct trace_sink){write_trace, job, wants_gpu});
}

int main(int argc, char **argv)
{
	static const char *const usual_names[] = {"*trace*.json", "results.json", NULL};
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Turn Chrome trace JSON, such as PyTorch's, into a row for each span.",
		.example = "trace2tsv gpu/torch.pt.trace.json | tsvagg -g name -a sum:self"};

	options_add(&command, options);
	gpu_add_options(&command, &gpu);
	extract_add_options(&command, &extracting);
	struct strings files = options_parse(&command, argc, argv);
	const char *const *columns = gpu_settle_options(&gpu);

	wants_gpu |= gpu.kinds.count > 0 || gpu.full_names;
	return extract_run(
		&(struct extractor){wants_gpu || gpu.profile.is_wanted ? columns : span_columns,
	                            read_traces, .parallel = true, .usual_names = usual_names},
		&extracting, files);
}
