#include "common/io/walk.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#include "common/base/dictionary.h"
#include "common/base/memory.h"

struct walk {
	bool (*wants)(const char *path, const void *context);
	const void *context;
	struct strings *paths;
	struct strings folders, links; /* still to be listed; links wait for all real folders */
	struct dictionary listed;      /* by device and inode */
};

static int compare_paths(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void sort_paths(struct strings *paths, size_t first)
{
	if (paths->count > first)
		qsort(paths->items + first, paths->count - first, sizeof *paths->items,
		      compare_paths);
}

/* Where the path belongs, or NULL. Most file systems give the type, which spares a stat. */
static struct strings *list_for(struct walk *walk, const char *path, int type)
{
	struct stat status;

	if (type == DT_UNKNOWN && lstat(path, &status) == 0)
		type = (int)IFTODT(status.st_mode);
	if (type == DT_DIR)
		return &walk->folders;
	bool is_broken = type == DT_LNK && stat(path, &status) != 0;
	if (type == DT_LNK && !is_broken && S_ISDIR(status.st_mode))
		return &walk->links;
	return is_broken || walk->wants(path, walk->context) ? walk->paths : NULL;
}

static bool is_first_visit(struct walk *walk, DIR *folder)
{
	struct stat status = {0};

	fstat(dirfd(folder), &status);
	uint64_t identity[] = {status.st_dev, status.st_ino};
	return dictionary_add_new(&walk->listed,
	                          (struct text){(const char *)identity, sizeof identity});
}

/* False if the listing failed. */
static bool list_entries(struct walk *walk, const char *path, DIR *folder)
{
	const char *slash = text_ends(text_of(path), "/") ? "" : "/";

	for (const struct dirent *entry; errno = 0, (entry = readdir(folder));) {
		if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
			continue;
		char *inner = string_format("%s%s%s", path, slash, entry->d_name);
		struct strings *list = list_for(walk, inner, entry->d_type);
		if (list)
			strings_add(list, inner);
		else
			free(inner);
	}
	return errno == 0;
}

/* Takes `path` over. */
static void list_folder(struct walk *walk, const char *path)
{
	DIR *folder = opendir(path);

	if (!folder || (is_first_visit(walk, folder) && !list_entries(walk, path, folder)))
		strings_add(walk->paths, path);
	else
		free((void *)path);
	if (folder)
		closedir(folder);
}

static void list_folders(struct walk *walk, const char *top)
{
	list_folder(walk, top);
	while (walk->folders.count > 0)
		list_folder(walk, walk->folders.items[--walk->folders.count]);
}

void walk_folder(const char *folder, bool (*wants)(const char *path, const void *context),
                 const void *context, struct strings *paths)
{
	struct walk walk = {wants, context, paths};
	size_t first = paths->count;

	list_folders(&walk, text_copy(text_of(folder)));
	for (size_t i = 0, sorted = 0; i < walk.links.count; i++) {
		if (i == sorted) { /* of two links to one folder, always the same one counts */
			sort_paths(&walk.links, i);
			sorted = walk.links.count;
		}
		list_folders(&walk, walk.links.items[i]);
	}
	sort_paths(paths, first);
	free(walk.folders.items);
	free(walk.links.items);
	dictionary_free(&walk.listed);
}
