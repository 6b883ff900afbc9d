#include "filters/gem5/run.h"

#include "common/base/memory.h"

const char *const run_config_names[] = {"config.ini", "config.json", NULL};

static struct text base_name(const char *path)
{
	const char *slash = strrchr(path, '/');

	return text_of(slash ? slash + 1 : path);
}

bool run_is_stats(const char *path)
{
	struct text name = base_name(path);

	return text_find(name, "stats") && text_find(name, ".txt");
}

/* False if there is no such file. */
static bool try_config(struct extraction *job, struct text prefix, const char *name,
                       struct config *config)
{
	char *whole = string_format("%.*s%s", (int)prefix.size, prefix.data, name);
	struct input file;
	bool exists = extract_open_beside(job, whole, &file);

	if (exists && !config_read(config, &file)) {
		input_fail(&job->input, "its config is faulty: %s", file.failure);
		job->input.cut = file.cut || input_is_empty(&file);
	}
	input_close(&file);
	free(whole);
	return exists;
}

bool run_read_config(struct extraction *job, struct config *config)
{
	struct text name = base_name(job->path), none = text_of("");
	const char *stats = text_find(name, "stats.txt");
	struct text prefix = stats ? text_between(name.data, stats) : none;

	if (strcmp(job->path, "-") == 0)
		return input_fail(
			&job->input,
			"there is no config beside it; name the run's stats.txt or folder");
	for (const char *const *at = run_config_names; *at && prefix.size > 0; at++)
		if (try_config(job, prefix, *at, config))
			return !job->input.failure;
	for (const char *const *at = run_config_names; *at; at++)
		if (try_config(job, none, *at, config))
			return !job->input.failure;
	return input_fail(&job->input, "there is no readable config.ini or config.json beside it");
}
