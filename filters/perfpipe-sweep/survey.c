#include "filters/perfpipe-sweep/survey.h"

#include <errno.h>
#include <glob.h>
#include <sys/stat.h>

#include "common/base/memory.h"
#include "common/base/report.h"

enum { MOST_NAMED = 10, GLOB_AS_A_SHELL = GLOB_BRACE | GLOB_TILDE };

static const char wildcards[] = "*?[";

struct survey {
	struct plan *plan;
	struct key extraction; /* what every part follows from */
	struct dictionary paths;
	struct dictionary folders;  /* of those paths, each with its slash */
	struct dictionary expected; /* FOLDER/NAME for every folder that a pattern leads to */
};

static bool is_space(char byte)
{
	return is_blank(byte) || byte == '\n';
}

bool survey_take_word(struct text *rest, struct text *word)
{
	size_t size = 0;

	while (rest->size > 0 && is_space(rest->data[0]))
		*rest = text_after(*rest, 1);
	while (size < rest->size && !is_space(rest->data[size]))
		size += rest->data[size] == '\\' && size + 1 < rest->size ? 2 : 1;
	*word = (struct text){rest->data, size};
	*rest = text_after(*rest, size);
	return size > 0;
}

static struct text folder_of(struct text path)
{
	while (path.size > 0 && !text_ends(path, "/"))
		path.size--;
	return path;
}

/*
 * The change time catches a file that was replaced by one of the same size and date. The device
 * and inode are left out, since they differ between a cluster's nodes.
 */
static struct key part_key(const struct survey *survey, const char *path)
{
	struct stat file = {0};

	stat(path, &file);
	int64_t state[] = {file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec,
	                   file.st_ctim.tv_sec, file.st_ctim.tv_nsec};
	return key_extend(key_extend(survey->extraction, text_of(path)),
	                  (struct text){(const char *)state, sizeof state});
}

static void add_run(struct survey *survey, const char *path)
{
	if (!dictionary_add_new(&survey->paths, text_of(path)))
		return;
	dictionary_add(&survey->folders, folder_of(text_of(path)));
	plan_add_run(survey->plan, text_of(path), part_key(survey, path));
}

/* A folder that cannot be listed may hold runs, so it must not pass for an empty one. */
static int check_folder(const char *path, int error)
{
	if (error != ENOENT && error != ENOTDIR)
		die("%s: cannot read: %s", path, strerror(error));
	return 0;
}

static glob_t expand(const char *pattern, int flags)
{
	glob_t found = {0};

	if (glob(pattern, GLOB_AS_A_SHELL | flags, check_folder, &found) == GLOB_NOSPACE)
		die("out of memory");
	return found;
}

/* Only a pattern that ends in a plain name says that each of its folders should have a run. */
static void expect_runs(struct survey *survey, const char *pattern)
{
	char *folders = text_copy(folder_of(text_of(pattern)));
	const char *name = pattern + strlen(folders);

	if (*name && !strpbrk(name, wildcards)) {
		glob_t found = expand(folders, GLOB_ONLYDIR);

		for (size_t i = 0; i < found.gl_pathc; i++) {
			char *path = string_format("%s%s", found.gl_pathv[i], name);

			if (text_ends(text_of(found.gl_pathv[i]), "/"))
				dictionary_add(&survey->expected, text_of(path));
			free(path);
		}
		globfree(&found);
	}
	free(folders);
}

static void add_matches(struct survey *survey, const char *word)
{
	bool is_pattern = strpbrk(word, wildcards);
	glob_t found = expand(word, is_pattern ? 0 : GLOB_NOCHECK);

	for (size_t i = 0; i < found.gl_pathc; i++)
		add_run(survey, found.gl_pathv[i]);
	globfree(&found);
	if (is_pattern)
		expect_runs(survey, word);
}

/* A file called run[1] stands for itself alone, but one called * must not hide its neighbours. */
static void add_word(struct survey *survey, const char *word)
{
	struct stat file;
	bool exists = lstat(word, &file) == 0;

	if (!exists || strpbrk(word, "*?"))
		add_matches(survey, word);
	if (exists)
		add_run(survey, word);
}

static void warn_of_empty_folders(const struct survey *survey)
{
	size_t count = 0;

	for (size_t i = 0; i < survey->expected.count; i++) {
		struct text path = dictionary_key(&survey->expected, i);

		if (dictionary_find(&survey->folders, folder_of(path)) == DICTIONARY_ABSENT &&
		    count++ < MOST_NAMED)
			warn("%.*s is not there, so the tables lack that run", (int)path.size,
			     path.data);
	}
	if (count > MOST_NAMED)
		warn("the same goes for %zu more folders", count - MOST_NAMED);
}

void survey_runs(struct plan *plan, struct text words)
{
	struct survey survey = {plan, key_extend(key_of(text_of(PERFPIPE_VERSION)),
	                                         text_of(plan->settings[PLAN_EXTRACT]))};
	struct buffer string = {0};

	for (struct text word; survey_take_word(&words, &word);) {
		buffer_set(&string, word);
		add_word(&survey, buffer_string(&string));
	}
	warn_of_empty_folders(&survey);
	buffer_free(&string);
	dictionary_free(&survey.paths);
	dictionary_free(&survey.folders);
	dictionary_free(&survey.expected);
}
