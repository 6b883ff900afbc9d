#include <fnmatch.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/gem5/gem5config2tsv/varying.h"
#include "filters/gem5/run.h"

static struct extract_options extracting;
static struct varying varying;
static struct strings made_paths;
static bool wants_varying, has_all_runs;
static const char *const no_columns[] = {NULL};

static const struct option_spec options[] = {
	{0, "varying", NULL, "a row for each run, a column for each parameter that differs",
         .flag = &wants_varying},
	{0}};

/*
 * gem5 writes no units in a config. These are the ones that its parameters' types fix. The object's
 * type matters: a TLB's size counts entries, and a simple memory's latency is in ticks.
 */
static const struct rule {
	const char *parameter, *type, *unit; /* the first two are globs */
} rules[] = {
	{"size", "*Cache", "Byte"},
	{"cache_line_size", "*", "Byte"},
	{"block_size", "*", "Byte"},
	{"device_size", "*", "Byte"},
	{"device_rowbuffer_size", "*", "Byte"},
	{"clock", "SrcClockDomain", "Tick"},
	{"t[A-Z]*", "*DRAM*", "Tick"},
	{"static_*end_latency", "*", "Tick"},
	{"latency", "SimpleMemory", "Tick"},
	{"*_latency", "*Cache", "Cycle"},
	{"*_latency", "*XBar", "Cycle"},
};

static const char *parameter_unit(struct config *config, struct text name)
{
	const char *dot = memrchr(name.data, '.', name.size), *unit = "";
	char *parameter = text_copy(text_between(dot + 1, text_end(name)));

	for (const struct rule *rule = rules; rule < rules + COUNT_OF(rules) && !*unit; rule++) {
		if (fnmatch(rule->parameter, parameter, 0) != 0)
			continue;
		struct text found = config_find(config, text_between(name.data, dot), "type");
		char *type = text_copy(found.data ? found : text_of(""));

		if (fnmatch(rule->type, type, 0) == 0)
			unit = rule->unit;
		free(type);
	}
	free(parameter);
	return unit;
}

static void write_rows(struct extraction *job, struct config *config)
{
	for (size_t i = 0; i < config->names.count; i++) {
		struct text name = dictionary_key(&config->names, i);

		if (!extract_matches(job, name))
			continue;
		struct buffer *row = extract_row(job);
		row_text(row, name);
		row_text(row, config_value(config, i));
		row_string(row, parameter_unit(config, name));
		row_end(row);
	}
	extract_commit(job);
}

static void extract_config(struct extraction *job, void *settings)
{
	struct config config = {0};
	bool is_whole = run_is_stats(job->path) ? run_read_config(job, &config)
	                                        : config_read(&config, &job->input);

	if (is_whole && wants_varying)
		varying_add(settings, job, &config);
	else if (!wants_varying && (is_whole || (job->input.cut && extracting.allow_truncated)))
		write_rows(job, &config);
	config_free(&config);
}

static bool has_file(const char *folder, const char *name)
{
	char *path = string_format("%s/%s", folder, name);
	bool exists = access(path, F_OK) == 0;

	free(path);
	return exists;
}

/* Folders are searched for config.ini alone, as most runs have both files. */
static void find_lone_json(struct strings files)
{
	for (const char **at = files.items; at < files.items + files.count; at++)
		if (has_file(*at, "config.json") && !has_file(*at, "config.ini") &&
		    !has_file(*at, "config.ini.gz")) {
			*at = string_format("%s%sconfig.json", *at,
			                    text_ends(text_of(*at), "/") ? "" : "/");
			strings_add(&made_paths, *at);
		}
}

static void note_all_runs(void *settings)
{
	(void)settings;
	has_all_runs = true;
}

int main(int argc, char **argv)
{
	struct command command = {.usage = "[OPTION]... [FILE]...",
	                          .summary = "Turn gem5's config.ini or config.json into a table, "
	                                     "one row for each parameter.",
	                          .example = "gem5config2tsv --varying study/runs"};
	struct extractor extractor = {.columns = (const char *[]){"metric", "value", "unit", NULL},
	                              .read = extract_config,
	                              .settings = &varying,
	                              .parallel = true,
	                              .usual_names = (const char *[]){"config.ini", NULL},
	                              .beside = run_config_names};

	options_add(&command, options);
	extract_add_options(&command, &extracting);
	struct strings files = options_parse(&command, argc, argv);
	if (extracting.members.count == 0)
		find_lone_json(files);
	if (wants_varying) {
		extractor.columns = no_columns;
		extractor.parallel = false;
		extractor.write_held = varying_write;
		extractor.review = note_all_runs;
	}
	int status = extract_run(&extractor, &extracting, files);
	if (wants_varying && status == EXIT_SUCCESS && !has_all_runs)
		die_usage("--varying needs all the runs in one call, so a sweep cannot use it");
	return status;
}
