#include "common/extract/gpu.h"

#include "common/base/report.h"

const char *const gpu_kind_names[GPU_KINDS] = {"kernel", "copy", "set", "api", "range"};

static const char *const columns[] = {"run",  "pid",   "device",  "stream", "kind",
                                      "name", "start", "seconds", "calls",  "bytes",
                                      "grid", "block", NULL};

void gpu_add_options(struct command *command, struct gpu_options *options)
{
	options_add(command,
	            (struct option_spec[]){
			    {0, "kind", "KIND,...",
	                     "kernel, copy, set (the default is these three), api or range",
	                     .list = &options->kinds},
			    {0, "full-names", NULL, "spell names as the tool does, with parameters",
	                     .flag = &options->full_names},
			    {0}});
	profile_add_options(command, &options->profile);
}

static enum gpu_kind kind_named(struct text name)
{
	for (enum gpu_kind kind = 0; kind < GPU_KINDS; kind++)
		if (text_equal_folded(name, text_of(gpu_kind_names[kind])))
			return kind;
	die_usage("--kind %s is none of kernel, copy, set, api and range", quote(name).string);
}

const char *const *gpu_settle_options(struct gpu_options *options)
{
	bool *wants = options->wants;

	wants[GPU_KERNEL] = wants[GPU_COPY] = wants[GPU_SET] = options->kinds.count == 0;
	for (size_t i = 0; i < options->kinds.count; i++) {
		struct text list = text_of(options->kinds.items[i]);

		do
			wants[kind_named(text_trim(text_cut(&list, ',')))] = true;
		while (list.size > 0);
	}
	if (!profile_is_wanted(&options->profile))
		return columns;
	if (wants[GPU_API] || wants[GPU_RANGE])
		die_usage("--profile adds up the work on devices; calls and ranges overlap it and "
		          "each other, so list those without --profile");
	return profile_columns;
}

bool gpu_is_implied(const struct gpu_options *options)
{
	return options->kinds.count > 0 || profile_is_wanted(&options->profile);
}

struct gpu_table gpu_start(struct extraction *job, const struct gpu_options *options)
{
	return (struct gpu_table){job, options, .profile.per_rank = options->profile.per_rank};
}

static uint64_t run_of(struct gpu_table *table)
{
	if (table->run == 0)
		table->run = extract_next_number(table->job);
	return table->run;
}

static struct text common_name(struct gpu_table *table, const struct gpu_work *work)
{
	if (table->options->full_names || work->kind >= GPU_API)
		return work->name;
	if (work->kind == GPU_SET)
		return text_of("memset");
	if (work->kind == GPU_COPY)
		return gpu_name_of_copy(&table->names, work->name);
	return gpu_name_of_kernel(&table->names, work->name, &table->job->input);
}

/* Devices stand for ranks: they are what work is balanced over. */
static void add_to_profile(struct profile *profile, const struct gpu_work *work, struct text name)
{
	char device[FORMAT_SIZE];
	struct text rank = text_between(device, format_number(device, work->device));

	profile_add(profile, profile_location(profile, rank, text_of("")),
	            call_tree_enter(&profile->tree, CALL_ROOT, name),
	            profile_metric(profile, text_of("time"), text_of("s"), PROFILE_EXCLUSIVE),
	            work->seconds);
}

static void row_size(struct buffer *row, const uint64_t size[3])
{
	char *out = buffer_reserve(row, (size_t)3 * FORMAT_SIZE);

	for (size_t i = 0; i < 3 && size[0] > 0; i++) {
		out = format_unsigned(out, size[i]);
		*out = 'x';
		out += i < 2;
	}
	row_close_cell(row, out);
}

static void write_row(struct gpu_table *table, const struct gpu_work *work, struct text name)
{
	uint64_t run = run_of(table);
	struct buffer *row = extract_row(table->job);

	row_unsigned(row, run);
	row_number(row, work->pid);
	row_number(row, work->device);
	row_number(row, work->stream);
	row_cell(row, text_of(gpu_kind_names[work->kind]));
	row_text(row, name);
	row_number(row, work->start);
	row_number(row, work->seconds);
	row_unsigned(row, work->calls);
	row_number(row, work->bytes);
	row_size(row, work->grid);
	row_size(row, work->block);
	row_end(row);
	extract_commit(table->job);
}

void gpu_add(struct gpu_table *table, const struct gpu_work *work)
{
	if (!table->options->wants[work->kind])
		return;
	struct text name = common_name(table, work);
	if (table->options->profile.is_wanted)
		add_to_profile(&table->profile, work, name);
	else if (extract_matches(table->job, name))
		write_row(table, work, name);
}

void gpu_finish(struct gpu_table *table)
{
	if (table->profile.metric_names.count > 0 && profile_is_usable(table->job))
		profile_write(&table->profile, table->job, run_of(table));
	profile_free(&table->profile);
	gpu_names_free(&table->names);
}
