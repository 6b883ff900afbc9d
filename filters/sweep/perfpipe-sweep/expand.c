#include "filters/sweep/perfpipe-sweep/expand.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <glob.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/axis.h"

static bool is_space(char byte)
{
	return is_blank(byte) || byte == '\n';
}

bool expand_take_word(struct text *rest, struct text *word)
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

/* The first of `bytes` that no backslash protects, or NULL. */
static const char *find_bare(struct text pattern, const char *bytes)
{
	for (size_t i = 0; i < pattern.size; i += pattern.data[i] == '\\' ? 2 : 1)
		if (pattern.data[i] && strchr(bytes, pattern.data[i]))
			return pattern.data + i;
	return NULL;
}

static void add_plain(struct buffer *path, struct text pattern)
{
	for (size_t i = 0; i < pattern.size; i++) {
		i += pattern.data[i] == '\\' && i + 1 < pattern.size;
		buffer_add_byte(path, pattern.data[i]);
	}
}

static bool is_absence(int error)
{
	return error == ENOENT || error == ENOTDIR;
}

/* A folder that cannot be read may hold runs, so it must not pass for an empty one. */
static void check_absence(const char *path)
{
	if (!is_absence(errno))
		die("%s: cannot read: %s", path, strerror(errno));
}

static void add_match(struct expansion *expansion, const char *path, bool must_exist)
{
	struct stat status, link;

	if (stat(path, &status) != 0) {
		if (must_exist && lstat(path, &link) != 0 && is_absence(errno))
			return;
		status = (struct stat){0};
	}
	expansion->matches = grow(expansion->matches, &expansion->capacity, expansion->count + 1,
	                          sizeof *expansion->matches);
	expansion->matches[expansion->count++] = (struct match){text_copy(text_of(path)), status};
}

static void descend(struct expansion *expansion, struct buffer *path, struct text pattern);

/* A plain file was not a run's folder. A link to nothing may have been, so it fails as a run. */
static void note_dead_end(struct expansion *expansion, struct buffer *path, struct text lacked)
{
	struct stat status;

	if (stat(buffer_string(path), &status) != 0) {
		add_plain(path, lacked);
		add_match(expansion, buffer_string(path), false);
	} else if (S_ISDIR(status.st_mode)) {
		buffer_add(path, (struct text){"/", 2});
		add_plain(path, text_after(lacked, 1));
		dictionary_add(&expansion->dead_ends, buffer_text(path));
	}
}

/* `rest` is empty or starts with a slash. */
static void follow(struct expansion *expansion, struct buffer *path, struct text rest)
{
	size_t size = path->size, before = expansion->count + expansion->dead_ends.count;

	descend(expansion, path, rest);
	path->size = size;
	if (rest.size > 0 && expansion->count + expansion->dead_ends.count == before)
		note_dead_end(expansion, path, rest);
}

static struct dictionary list(const char *name, const char *glob, bool wants_folders)
{
	struct dictionary names = {0};
	DIR *folder = opendir(name);

	if (!folder) {
		check_absence(name);
		return names;
	}
	for (const struct dirent *entry; errno = 0, (entry = readdir(folder));)
		if (fnmatch(glob, entry->d_name, FNM_PERIOD) == 0 &&
		    strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
		    !(wants_folders && entry->d_type == DT_REG))
			dictionary_add(&names, text_of(entry->d_name));
	if (errno != 0)
		die("%s: cannot read: %s", name, strerror(errno));
	closedir(folder);
	return names;
}

static void follow_matches(struct expansion *expansion, struct buffer *path, const char *glob,
                           struct text rest)
{
	size_t size = path->size;
	struct dictionary names = list(size > 0 ? buffer_string(path) : ".", glob, rest.size > 0);
	uint32_t *order = axis_sort_keys(&names);

	for (size_t i = 0; i < names.count; i++, path->size = size) {
		buffer_add(path, dictionary_key(&names, order[i]));
		follow(expansion, path, rest);
	}
	free(order);
	dictionary_free(&names);
}

static void descend(struct expansion *expansion, struct buffer *path, struct text pattern)
{
	const char *start = find_bare(pattern, "*?[");

	if (!start) {
		add_plain(path, pattern);
		add_match(expansion, buffer_string(path), true);
		return;
	}
	while (start > pattern.data && start[-1] != '/')
		start--;
	const char *end = text_find_byte(text_between(start, text_end(pattern)), '/');
	end = end ? end : text_end(pattern);
	char *glob = text_copy(text_between(start, end));
	add_plain(path, text_between(pattern.data, start));
	follow_matches(expansion, path, glob, text_between(end, text_end(pattern)));
	free(glob);
}

/* Replaces a leading ~ or ~user. */
static void take_home(struct buffer *path, struct text *pattern)
{
	struct text rest = *pattern, home = text_cut(&rest, '/');
	char *tilde = text_copy(home);
	glob_t found = {0};

	if (*tilde == '~' && glob(tilde, GLOB_TILDE_CHECK, NULL, &found) == 0) {
		buffer_add_string(path, found.gl_pathv[0]);
		*pattern = text_after(*pattern, home.size);
	}
	globfree(&found);
	free(tilde);
}

static void expand_without_braces(struct expansion *expansion, struct text folder,
                                  struct text pattern)
{
	struct buffer path = {0};

	if (text_starts(pattern, "~"))
		take_home(&path, &pattern);
	if (!text_starts(pattern, "/"))
		buffer_add(&path, folder);
	if (find_bare(pattern, "*?[")) {
		descend(expansion, &path, pattern);
	} else {
		add_plain(&path, pattern);
		add_match(expansion, buffer_string(&path), false);
	}
	buffer_free(&path);
}

/* The first of `bytes` from `at` on that is in no inner pair of braces, or NULL. */
static const char *find_outer(const char *at, const char *end, const char *bytes)
{
	for (size_t depth = 0; (at = find_bare(text_between(at, end), "{,}")); at++) {
		if (depth == 0 && strchr(bytes, *at))
			break;
		depth += *at == '{';
		depth -= *at == '}';
	}
	return at;
}

void expand(struct expansion *expansion, struct text folder, struct text word)
{
	const char *end = text_end(word), *open = find_bare(word, "{");
	const char *close = open ? find_outer(open + 1, end, "}") : NULL;
	struct buffer choice = {0};

	if (!close)
		expand_without_braces(expansion, folder, word);
	for (const char *from = open, *to; close && from < close; from = to) {
		const char *comma = find_outer(from + 1, close, ",");

		to = comma ? comma : close;
		buffer_set(&choice, text_between(word.data, open));
		buffer_add(&choice, text_between(from + 1, to));
		buffer_add(&choice, text_between(close + 1, end));
		expand(expansion, folder, buffer_text(&choice));
	}
	buffer_free(&choice);
}

void expansion_clear(struct expansion *expansion)
{
	while (expansion->count > 0)
		free(expansion->matches[--expansion->count].path);
}

void expansion_free(struct expansion *expansion)
{
	expansion_clear(expansion);
	free(expansion->matches);
	dictionary_free(&expansion->dead_ends);
}
