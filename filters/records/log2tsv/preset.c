#include "filters/records/log2tsv/preset.h"

#include <ctype.h>
#include <glob.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/data.h"
#include "common/table/names.h"

static const struct option_spec *find_option(const struct option_spec *table, struct text name)
{
	while (text_take(&name, "-"))
		continue;
	for (; table->name; table++)
		if (text_equal_folded(name, text_of(table->name)) ||
		    (name.size == 1 && name.data[0] == table->letter))
			return table;
	return NULL;
}

static bool is_quoted(struct text text)
{
	return text.size > 1 && text_starts(text, "'") && text_ends(text, "'");
}

static bool read_option(struct input *input, const struct option_spec *table, struct text line)
{
	struct text name = text_word(&line), argument = text_trim(line);
	const struct option_spec *option = find_option(table, name);

	if (!option)
		return input_fail(input, "%s is not an option that a preset can hold",
		                  quote(name).string);
	if ((option->list != NULL) != (argument.size > 0))
		return input_fail(input, "%s %s argument", option->name,
		                  option->list ? "needs an" : "takes no");
	if (is_quoted(argument))
		return input_fail(input, "write the argument of %s with no quotes around it",
		                  option->name);
	if (option->list)
		strings_add(option->list, text_copy(argument));
	else
		*option->flag = true;
	return true;
}

static bool is_continued(struct text line)
{
	size_t backslashes = 0;

	for (; text_ends(line, "\\"); line.size--)
		backslashes++;
	return backslashes % 2 == 1;
}

bool preset_read(struct input *input, const struct option_spec *table)
{
	struct buffer option = {0};

	for (struct text line; input_line(input, &line);) {
		line = text_trim(line);
		if (option.size == 0 && (line.size == 0 || line.data[0] == '#'))
			continue;
		buffer_add(&option, (struct text){line.data, line.size - is_continued(line)});
		if (!is_continued(line)) {
			read_option(input, table, buffer_text(&option));
			option.size = 0;
		}
	}
	if (option.size > 0)
		input_fail(input, "the last line ends in a backslash");
	buffer_free(&option);
	return !input->failure;
}

static _Noreturn void refuse_name(const char *name)
{
	static struct dictionary names;
	char *pattern = data_path("presets/*");
	glob_t found = {0};

	glob(pattern, 0, NULL, &found);
	for (size_t i = 0; i < found.gl_pathc; i++)
		dictionary_add(&names, text_of(strrchr(found.gl_pathv[i], '/') + 1));
	globfree(&found);
	if (names.count == 0)
		die("--preset %s: no presets are installed as %s", name, pattern);
	free(pattern);
	die_usage("--preset %s is no file, and none of these: %s", quote(text_of(name)).string,
	          names_list(&names).string);
}

/* Our own files' names are in lower case. */
static char *own_path(const char *name)
{
	char *relative = string_format("presets/%s", name);

	for (char *letter = relative; *letter; letter++)
		*letter = (char)tolower((unsigned char)*letter);
	char *path = data_path(relative);
	free(relative);
	return path;
}

void preset_load(const char *name, const struct option_spec *table)
{
	static char *own;
	struct input input;

	own = own_path(name);
	const char *path = !strchr(name, '/') && access(own, F_OK) == 0 ? own : name;
	if (access(path, F_OK) != 0)
		refuse_name(name);
	if (!input_open(&input, path) || !preset_read(&input, table))
		die_usage("%s", input.failure);
	input_close(&input);
	free(own);
}
