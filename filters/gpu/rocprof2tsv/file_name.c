#include "filters/gpu/rocprof2tsv/file_name.h"

#include "common/base/memory.h"
#include "common/io/signature.h"

#define SIDE_FILE (GPU_KINDS + 1)

/*
 * What follows the stem, with a dot in version 1 and an underscore later. The first that fits
 * counts.
 */
static const struct ending {
	const char *name;
	int kind;
	const char *topic;
} endings[] = {
	{"kernel_stats", GPU_KERNEL},
	{"memory_copy_stats", GPU_COPY},
	{"copy_stats", GPU_COPY},
	{"marker_api_stats", GPU_RANGE},
	{"marker_stats", GPU_RANGE},
	{"roctx_stats", GPU_RANGE},
	{"hip_api_stats", GPU_API, "hip"},
	{"hip_stats", GPU_API, "hip"},
	{"hsa_api_stats", GPU_API, "hsa"},
	{"hsa_stats", GPU_API, "hsa"},
	{"rccl_api_stats", GPU_API, "rccl"},
	{"rocdecode_api_stats", GPU_API, "rocdecode"},
	{"rocjpeg_api_stats", GPU_API, "rocjpeg"},
	{"kernel_trace", GPU_KINDS},
	{"counter_collection", GPU_KINDS},
	{"memory_copy_trace", GPU_KINDS},
	{"marker_api_trace", GPU_KINDS},
	{"hip_api_trace", GPU_KINDS},
	{"hsa_api_trace", GPU_KINDS},
	{"rccl_api_trace", GPU_KINDS},
	{"rocdecode_api_trace", GPU_KINDS},
	{"rocjpeg_api_trace", GPU_KINDS},
	{"domain_stats", SIDE_FILE},
	{"agent_info", SIDE_FILE},
	{"scratch_memory_trace", SIDE_FILE},
	{"scratch_memory_stats", SIDE_FILE},
	{"memory_allocation_trace", SIDE_FILE},
	{"memory_allocation_stats", SIDE_FILE},
	{"pc_sampling_host_trap", SIDE_FILE},
	{"pc_sampling_stochastic", SIDE_FILE},
	{"sysinfo", SIDE_FILE},
	{"pmc_dispatch_info", SIDE_FILE},
	{"pmc_kernel_top", SIDE_FILE},
};

/* Version 2 puts the kind first. */
static const struct {
	const char *name;
	bool is_side_file;
} beginnings[] = {
	{"results_"},         {"hcc_ops_trace_"},         {"async_copy_trace_"},
	{"hip_api_trace_"},   {"hsa_api_trace_"},         {"roctx_trace_", true},
	{"pcs_trace_", true}, {"stats_ui_output_", true},
};

/* Takes a whole last word, and the mark before it. */
static bool take_last_word(struct text *name, const char *word)
{
	struct text stem = *name;

	if (!text_take_end(&stem, word) ||
	    (stem.size > 0 && !text_take_end(&stem, "_") && !text_take_end(&stem, ".") &&
	     !text_take_end(&stem, "-")))
		return false;
	*name = stem;
	return true;
}

static void read_ending(struct file_name *file)
{
	for (const struct ending *ending = endings; ending < endings + COUNT_OF(endings); ending++)
		if (take_last_word(&file->stem, ending->name)) {
			file->is_side_file = ending->kind == SIDE_FILE;
			file->kind = file->is_side_file ? GPU_KINDS : (enum gpu_kind)ending->kind;
			file->topic = text_of(ending->topic ? ending->topic : "");
			return;
		}
	if (text_take_end(&file->stem, ".stats"))
		file->kind = GPU_KERNEL;
}

static void read_beginning(struct file_name *file)
{
	for (size_t i = 0; i < COUNT_OF(beginnings) && !file->has_beginning; i++)
		if ((file->has_beginning = text_take(&file->stem, beginnings[i].name)))
			file->is_side_file |= beginnings[i].is_side_file;
}

/* All the files of a workload describe the same launches, so they share the empty stem. */
static void read_workload_name(struct file_name *file)
{
	struct text name = file->stem;
	bool is_joined = text_is(name, "pmc_perf") || text_is(name, "timestamps");

	file->is_side_file |= text_is(name, "roofline");
	file->is_one_pass = text_take(&name, "pmc_perf_");
	if (text_starts(name, "SQ") && text_find(name, "_LEVEL")) {
		file->level = name;
		file->is_one_pass = true;
	}
	if (is_joined || file->is_one_pass) {
		file->stem.size = 0;
		file->has_beginning = false;
	}
}

static void find_pass(struct file_name *file, struct text folder)
{
	file->before_pass = folder;
	for (struct text rest = folder; rest.size > 0;) {
		struct text part = text_cut(&rest, '/'), number = part;

		if ((text_take(&number, "pmc_") || text_take(&number, "pass_")) &&
		    text_digits(&number).size > 0 && number.size == 0) {
			file->before_pass = text_between(folder.data, part.data);
			file->pass = part;
			file->after_pass = text_between(text_end(part), text_end(folder));
		}
	}
}

struct file_name file_name_parse(const char *path)
{
	const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
	struct file_name file = {.stem = signature_plain_name(text_of(name)), .kind = GPU_KINDS};
	int64_t pid;

	find_pass(&file, text_between(path, name));
	if (text_take_end(&file.stem, ".db"))
		take_last_word(&file.stem, "results");
	else if (text_take_end(&file.stem, ".csv"))
		read_ending(&file);
	read_beginning(&file);
	read_workload_name(&file);
	file.is_numbered = text_to_integer(file.stem, &pid);
	if (file.is_numbered && file.stem.data == name && *text_end(file.stem) == '_')
		file.pid = number_integer(pid);
	return file;
}
