#include "common/extract/inputs.h"

#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/signature.h"
#include "common/io/walk.h"

/* A glob with no slash is for the file's name. One with a slash is for the last parts of a path. */
static bool glob_matches(const char *glob, const char *path)
{
	const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;

	if (!strchr(glob, '/'))
		return fnmatch(glob, name, FNM_PERIOD) == 0;
	if (text_starts(text_of(name), "._")) /* where macOS keeps a file's attributes */
		return false;
	while (text_starts(text_of(glob), "./"))
		glob += 2;
	while (fnmatch(glob, path, 0) != 0) {
		if (!(slash = strchr(path, '/')))
			return false;
		path = slash + 1;
	}
	return true;
}

static bool has_one_of(const char *const *globs, const char *path)
{
	char *plain = text_copy(signature_plain_name(text_of(path)));

	while (globs && *globs && !glob_matches(*globs, plain))
		globs++;
	free(plain);
	return globs && *globs;
}

static bool is_picked(const char *path, const void *argument)
{
	const struct picker *picker = argument;
	bool matches = picker->members.count == 0 && has_one_of(picker->usual, path);

	for (size_t i = 0; i < picker->members.count; i++)
		if (glob_matches(picker->members.items[i], path) ||
		    has_one_of((const char *[]){picker->members.items[i], NULL}, path)) {
			picker->has_matched[i] = true;
			matches = true;
		}
	return matches;
}

static bool is_picked_in_folder(const char *path, const void *picker)
{
	if (is_picked(path, picker))
		return true;
	if (signature_names_archive(text_of(path)))
		warn("%s is an archive, and is not read; name it too if it holds runs", path);
	return false;
}

enum interest picker_choose(const char *path, const void *picker)
{
	if (is_picked(path, picker))
		return INTEREST_WANTED;
	return has_one_of(((const struct picker *)picker)->beside, path) ? INTEREST_LATER
	                                                                 : INTEREST_NONE;
}

static void add_alternative(struct buffer *list, const char *glob)
{
	buffer_printf(list, "%s%s", list->size > 0 ? " or " : "", quote(text_of(glob)).string);
}

void picker_refuse(const struct picker *picker, struct input *input, const char *kind)
{
	struct buffer names = {0};

	for (size_t i = 0; i < picker->members.count; i++)
		add_alternative(&names, picker->members.items[i]);
	for (size_t i = 0; picker->members.count == 0 && picker->usual && picker->usual[i]; i++)
		add_alternative(&names, picker->usual[i]);
	if (names.size > 0)
		input_fail(input,
		           "no file in this %s matches %s; pick its files with --members GLOB",
		           kind, buffer_string(&names));
	else
		input_fail(input, "this is a %s; pick its files with --members GLOB", kind);
	buffer_free(&names);
}

void picker_review(const struct picker *picker)
{
	bool has_picked = false;

	for (size_t i = 0; i < picker->members.count; i++)
		has_picked |= picker->has_matched[i];
	for (size_t i = 0; has_picked && i < picker->members.count; i++)
		if (!picker->has_matched[i])
			warn("--members %s matches no file",
			     quote(text_of(picker->members.items[i])).string);
}

static void add_path(struct inputs *inputs, char *path, bool ends_operand)
{
	inputs->items =
		grow(inputs->items, &inputs->capacity, inputs->count + 1, sizeof *inputs->items);
	inputs->items[inputs->count++] =
		(struct planned_input){path, inputs->operand_count, ends_operand};
	inputs->operand_count += ends_operand;
}

/* A file of the usual name is taken for a file, which spares a parallel file system a stat. */
static bool is_folder(const char *path, const struct picker *picker)
{
	struct stat status;

	return strcmp(path, "-") != 0 && !has_one_of(picker->usual, path) &&
	       stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* A folder that gives nothing stays, and fails in its turn. */
static void add_operand(struct inputs *inputs, struct text operand, const struct picker *picker)
{
	char *path = text_copy(operand);
	struct strings found = {0};

	if (picker_can_pick(picker) && is_folder(path, picker))
		walk_folder(path, is_picked_in_folder, picker, &found);
	for (size_t i = 0; i < found.count; i++)
		add_path(inputs, (char *)found.items[i], i + 1 == found.count);
	if (found.count == 0)
		add_path(inputs, path, true);
	else
		free(path);
	free(found.items);
}

struct inputs inputs_list(struct strings files, const char *list, const struct picker *picker)
{
	struct inputs inputs = {0};
	struct input names;

	for (size_t i = 0; i < files.count; i++)
		add_operand(&inputs, text_of(files.items[i]), picker);
	if (!list) {
		if (inputs.count == 0)
			add_operand(&inputs, text_of("-"), picker);
		return inputs;
	}
	input_open(&names, list);
	if (text_find_byte(input_peek(&names, SIZE_MAX), '\0'))
		input_fail(&names, "a name holds a NUL byte; give one name a line");
	for (struct text line; input_line(&names, &line);)
		if (text_trim(line).size > 0)
			add_operand(&inputs, line, picker);
	if (inputs.count == 0)
		input_fail(&names, "the list names no input");
	input_finish(&names);
	return inputs;
}

void inputs_free(struct inputs *inputs)
{
	for (size_t i = 0; i < inputs->count; i++)
		free(inputs->items[i].path);
	free(inputs->items);
}

bool inputs_open_any_copy(struct buffer *path, struct input *file)
{
	size_t size = path->size;

	for (const char *const *ending = signature_endings; *ending; ending++) {
		buffer_add_string(path, *ending);
		if (input_open(file, buffer_string(path)) || access(path->data, F_OK) == 0)
			return !file->failure;
		input_close(file);
		path->size = size;
	}
	return input_open(file, buffer_string(path));
}
