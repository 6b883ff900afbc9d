#include "filters/sweep/perfpipe-sweep/survey.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/signature.h"
#include "common/io/walk.h"
#include "common/number/axis.h"
#include "filters/sweep/perfpipe-sweep/expand.h"
#include "filters/sweep/perfpipe-sweep/query.h"
#include "filters/sweep/perfpipe-sweep/shell.h"

struct survey {
	struct plan *plan;
	struct key extraction; /* what every part follows from */
	struct expansion found, watched;
	struct buffer state;
	struct dictionary paths;
	struct dictionary outputs;      /* the identities of what the sweep writes */
	struct dictionary watched_seen; /* the words of WATCH that have led to a file */
	struct dictionary files;        /* the identities of the runs */
	size_t *first_runs, capacity;   /* for each of those */
};

static struct text folder_of(struct text path)
{
	while (path.size > 0 && !text_ends(path, "/"))
		path.size--;
	return path;
}

static struct text bytes_of(const struct identity *identity)
{
	return TEXT_OF_OBJECT(*identity);
}

/*
 * The change time catches a file that was replaced by one of the same size and date. The device
 * and inode are left out, since they differ between a cluster's nodes.
 */
static void add_file_state(struct survey *survey, const char *path, const struct stat *file)
{
	int64_t facts[] = {file->st_size, file->st_mtim.tv_sec, file->st_mtim.tv_nsec,
	                   file->st_ctim.tv_sec, file->st_ctim.tv_nsec};

	buffer_add(&survey->state, (struct text){path, strlen(path) + 1});
	buffer_add(&survey->state, TEXT_OF_OBJECT(facts));
	survey->plan->size += (uint64_t)file->st_size;
}

static bool is_any(const char *path, const void *context)
{
	(void)path, (void)context;
	return true;
}

/* A folder changes with any file below it. */
static void add_state(struct survey *survey, const struct match *match)
{
	struct strings files = {0};

	if (S_ISDIR(match->status.st_mode))
		walk_folder(match->path, is_any, NULL, &files);
	if (files.count == 0)
		add_file_state(survey, match->path, &match->status);
	for (size_t i = 0; i < files.count; i++) {
		struct stat file = {0};

		stat(files.items[i], &file);
		add_file_state(survey, files.items[i], &file);
		free((void *)files.items[i]);
	}
	free(files.items);
}

static struct key part_key(struct survey *survey, const struct match *run)
{
	struct text words = text_of(survey->plan->settings[PLAN_WATCH]);
	struct expansion *watched = &survey->watched;

	buffer_set(&survey->state, key_text(&survey->extraction));
	buffer_add_string(&survey->state, run->path);
	add_state(survey, run);
	for (struct text word; expand_take_word(&words, &word); expansion_clear(watched)) {
		expand(watched, folder_of(text_of(run->path)), word);
		for (size_t i = 0; i < watched->count; i++) {
			add_state(survey, &watched->matches[i]);
			if (watched->matches[i].status.st_mode != 0)
				dictionary_add(&survey->watched_seen, word);
		}
	}
	return key_of(buffer_text(&survey->state));
}

/* Marks the last run, and the first of the same file, if that is another. */
static void mark_repeat(struct survey *survey, struct identity identity)
{
	struct runs runs = survey->plan->runs;
	size_t count = survey->files.count,
	       file = dictionary_add(&survey->files, bytes_of(&identity));

	survey->first_runs = grow(survey->first_runs, &survey->capacity, file + 1, sizeof file);
	if (file == count)
		survey->first_runs[file] = runs.count - 1;
	else
		runs.items[runs.count - 1].file = runs.items[survey->first_runs[file]].file =
			file + 1;
}

static void add_run(struct survey *survey, const struct match *run)
{
	struct identity identity = {run->status.st_dev, run->status.st_ino};

	if (!dictionary_add_new(&survey->paths, text_of(run->path)))
		return;
	if (dictionary_find(&survey->outputs, bytes_of(&identity)) != DICTIONARY_ABSENT) {
		warn("RUNS matches %s, which is this sweep's own output, so it is left out",
		     run->path);
		return;
	}
	plan_add_run(survey->plan, text_of(run->path), part_key(survey, run));
	if (run->status.st_mode != 0)
		mark_repeat(survey, identity);
}

/* A file called run[1] stands for itself alone, but one called * must not hide its neighbours. */
static void add_word(struct survey *survey, struct text word)
{
	struct match itself = {text_copy(word)};
	bool exists = stat(itself.path, &itself.status) == 0;

	if (!exists || strpbrk(itself.path, "*?"))
		expand(&survey->found, text_of(""), word);
	for (size_t i = 0; i < survey->found.count; i++)
		add_run(survey, &survey->found.matches[i]);
	if (exists)
		add_run(survey, &itself);
	else if (survey->found.count == 0)
		warn("%s in RUNS matches no file", quote(word).string);
	expansion_clear(&survey->found);
	free(itself.path);
}

static void add_output(struct survey *survey, const char *path, const char *ending)
{
	char *name = string_format("%s%s", path, ending);
	struct stat file;

	if (stat(name, &file) == 0)
		dictionary_add(&survey->outputs,
		               bytes_of(&(struct identity){file.st_dev, file.st_ino}));
	free(name);
}

static void list_outputs(struct survey *survey)
{
	const struct plan *plan = survey->plan;
	char *figure = query_figure(plan->settings[PLAN_REDUCE]);

	for (int table = PLAN_JOINED; table <= (plan_reduces(plan) ? PLAN_REDUCED : PLAN_JOINED);
	     table++) {
		add_output(survey, plan->settings[table], "");
		add_output(survey, plan->settings[table], ".stale");
	}
	add_output(survey, plan->cache, "");
	if (figure)
		add_output(survey, figure, "");
	free(figure);
}

/* Every folder on the way to a run, each with its slash. */
static struct dictionary folders_of(struct runs runs)
{
	struct dictionary folders = {0};

	for (size_t i = 0; i < runs.count; i++) {
		struct text folder = folder_of(text_of(runs.items[i].path));

		while (folder.size > 0 && dictionary_add_new(&folders, folder))
			folder = folder_of((struct text){folder.data, folder.size - 1});
	}
	return folders;
}

/* A folder in which another word has found a run lacks nothing. */
static void warn_of_dead_ends(const struct survey *survey)
{
	const struct dictionary *dead_ends = &survey->found.dead_ends;

	if (dead_ends->count == 0)
		return;
	struct dictionary folders = folders_of(survey->plan->runs);
	uint32_t *order = axis_sort_keys(dead_ends);

	for (size_t i = 0; i < dead_ends->count; i++) {
		struct text lacked = dictionary_key(dead_ends, order[i]),
			    folder = text_cut(&lacked, '\0');

		if (dictionary_add_new(&folders, folder))
			warn("%s%.*s is not there, so the tables lack that run", folder.data,
			     (int)lacked.size, lacked.data);
	}
	free(order);
	dictionary_free(&folders);
}

static void warn_of_idle_watches(const struct survey *survey)
{
	struct text words = text_of(survey->plan->settings[PLAN_WATCH]);

	for (struct text word; survey->plan->runs.count > 0 && expand_take_word(&words, &word);)
		if (dictionary_find(&survey->watched_seen, word) == DICTIONARY_ABSENT)
			warn("%s in WATCH is beside no run", quote(word).string);
}

static void refuse_copies(const struct survey *survey)
{
	for (size_t i = 0; i < survey->paths.count; i++) {
		struct text path = dictionary_key(&survey->paths, i),
			    plain = signature_plain_name(path);

		for (const char *const *ending = signature_endings;
		     plain.size < path.size && *ending; ending++) {
			char *other = string_format("%.*s%s", (int)plain.size, plain.data, *ending);

			if (!text_is(path, other) &&
			    dictionary_find(&survey->paths, text_of(other)) != DICTIONARY_ABSENT)
				die("RUNS has both %s and %.*s, which would count one run twice; "
				    "remove one",
				    other, (int)path.size, path.data);
			free(other);
		}
	}
}

/*
 * What every part follows from: our version, EXTRACT, and any script or other file that it names.
 */
static struct key extraction_key(struct survey *survey)
{
	const char *rest = survey->plan->settings[PLAN_EXTRACT];

	buffer_printf(&survey->state, "%s %s", PERFPIPE_VERSION, rest);
	for (struct text before = {0}, word; (word = shell_take_word(&rest)).size > 0;
	     before = word) {
		char *path = text_copy(word);
		struct stat file;

		if (!text_ends(before, ">") && stat(path, &file) == 0 && S_ISREG(file.st_mode))
			add_file_state(survey, path, &file);
		free(path);
	}
	return key_of(buffer_text(&survey->state));
}

void survey_runs(struct plan *plan, struct text words)
{
	struct survey survey = {plan};

	survey.extraction = extraction_key(&survey);
	list_outputs(&survey);
	for (struct text word; expand_take_word(&words, &word);)
		add_word(&survey, word);
	refuse_copies(&survey);
	warn_of_dead_ends(&survey);
	warn_of_idle_watches(&survey);
	expansion_free(&survey.found);
	expansion_free(&survey.watched);
	buffer_free(&survey.state);
	dictionary_free(&survey.paths);
	dictionary_free(&survey.outputs);
	dictionary_free(&survey.watched_seen);
	dictionary_free(&survey.files);
	free(survey.first_runs);
}
