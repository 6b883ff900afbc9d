#include "filters/craypat/pat-reports/runs.h"

#include <glob.h>
#include <sys/stat.h>

#include "common/base/memory.h"
#include "common/base/report.h"

static bool is_folder(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* Takes what follows the last `separator` off `rest`, with the separator. It may be nothing. */
static struct text take_last(struct text *rest, char separator)
{
	const char *found = memrchr(rest->data, separator, rest->size);

	if (!found)
		return text_of("");
	struct text last = text_between(found + 1, text_end(*rest));
	*rest = text_between(rest->data, found);
	return last;
}

/* Takes a file's extension off its name. */
static enum standing take_extension(struct text *name)
{
	static const char *const compressions[] = {".gz", ".zst", ".xz", ".bz2"};
	bool is_compressed = false;

	for (size_t i = 0; i < COUNT_OF(compressions); i++)
		is_compressed |= text_ends(*name, compressions[i]);
	if (is_compressed)
		take_last(name, '.');
	struct text extension = take_last(name, '.');
	if (text_is(extension, "txt") || text_is(extension, "rpt"))
		return SAVED_REPORT;
	return !is_compressed && (text_is(extension, "ap2") || text_is(extension, "xf"))
	               ? EXPERIMENT
	               : OTHER_FILE;
}

static struct run describe(const char *path)
{
	struct text rest = text_of(path), set = take_last(&rest, '/'),
		    configuration = take_last(&rest, '/');
	enum standing standing = is_folder(path) ? EXPERIMENT : take_extension(&set);

	if (strpbrk(path, "\t\r\n"))
		die("%s: the name holds a tab or a line end; rename it", path);
	text_take(&set, "exp_");
	return (struct run){text_copy(configuration), text_copy(set), text_copy(text_of(path)),
	                    standing, standing == EXPERIMENT ? NULL : text_copy(text_of(path))};
}

static void free_run(struct run *run)
{
	free(run->configuration);
	free(run->set);
	free(run->path);
	free(run->report);
}

static void consider(struct runs *runs, struct dictionary *names, struct run run)
{
	char *name = string_format("%s/%s", run.configuration, run.set);
	size_t number = dictionary_add(names, text_of(name));

	free(name);
	runs->items = grow(runs->items, &runs->capacity, number + 1, sizeof *runs->items);
	struct run *known = &runs->items[number];
	if (number == runs->count || run.standing < known->standing) {
		free_run(known);
		*known = run;
		runs->count = names->count;
		return;
	}
	if (run.standing == known->standing)
		warn("%s: left out, since %s is the same run", run.path, known->path);
	free_run(&run);
}

struct runs runs_find(const char *folder)
{
	struct buffer pattern = {0};
	struct dictionary names = {0};
	struct runs runs = {0};
	struct text rest = text_of(folder);
	glob_t found;

	if (!is_folder(folder))
		die("%s: not a folder", folder);
	rest.size -= text_ends(rest, "/");
	for (size_t i = 0; i < rest.size; i++)
		buffer_printf(&pattern, "%s%c", strchr("*?[\\", rest.data[i]) ? "\\" : "",
		              rest.data[i]);
	buffer_add_string(&pattern, "/*_c*/exp_?*");
	int error = glob(buffer_string(&pattern), GLOB_ERR, NULL, &found);
	if (error == GLOB_NOMATCH)
		die("%s: there is no run in it: nothing matches *_c*/exp_*", folder);
	if (error)
		die("%s: cannot read it, or a configuration's folder in it", folder);
	for (size_t i = 0; i < found.gl_pathc; i++)
		consider(&runs, &names, describe(found.gl_pathv[i]));
	globfree(&found);
	dictionary_free(&names);
	buffer_free(&pattern);
	return runs;
}

void runs_free(struct runs *runs)
{
	for (size_t i = 0; i < runs->count; i++)
		free_run(&runs->items[i]);
	free(runs->items);
}
