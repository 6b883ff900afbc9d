#include "filters/sweep/perfpipe-sweep/reads.h"

#include <unistd.h>

#include "common/base/memory.h"
#include "common/table/row.h"

struct collection {
	struct dictionary operands, seen;
	struct buffer *reads; /* for each operand, and then for all */
	struct buffer cells;
	char *folder; /* ours, with its slash */
};

static struct path log_path(const char *cache)
{
	return cache_draft(cache, key_of(text_of(READ_LOG_VARIABLE)));
}

void reads_start(const char *cache)
{
	unlink(log_path(cache).string);
	setenv(READ_LOG_VARIABLE, log_path(cache).string, true);
}

/* The operand that is this path or a folder above it; else their count. */
static size_t operand_of(const struct collection *collection, struct text path)
{
	for (size_t size = path.size; size > 0; size--) {
		if (size < path.size && path.data[size] != '/' && path.data[size - 1] != '/')
			continue;
		size_t found =
			dictionary_find(&collection->operands, (struct text){path.data, size});
		if (found != DICTIONARY_ABSENT)
			return found;
	}
	return collection->operands.count;
}

/* A file that has gone already was a script's scratch file. */
static void add_read(struct collection *collection, struct text input, struct text path,
                     struct text version)
{
	size_t owner = operand_of(collection, input);
	struct buffer *cells = &collection->cells;

	if (version.size > 0 && access(path.data, F_OK) != 0)
		return;
	text_take(&path, collection->folder); /* so that the study may move */
	buffer_set(cells, TEXT_OF_OBJECT(owner));
	row_empty(cells);
	row_cell(cells, version);
	cell_escape(cells, path);
	if (dictionary_add_new(&collection->seen, buffer_text(cells)))
		buffer_add(&collection->reads[owner], text_after(buffer_text(cells), sizeof owner));
}

struct buffer *reads_collect(const char *cache, struct strings operands)
{
	struct text log = cache_map(log_path(cache).string), rest = log;
	char *folder = getcwd(NULL, 0);
	struct collection collection = {.reads =
	                                        allocate(operands.count + 1, sizeof(struct buffer)),
	                                .folder = string_format("%s/", folder ? folder : ".")};
	struct buffer *reads = collection.reads;

	for (size_t i = 0; i < operands.count; i++)
		dictionary_add(&collection.operands, text_of(operands.items[i]));
	while (rest.size > 0 && text_end(rest)[-1] == '\0') {
		struct text input = text_cut(&rest, '\0'), path = text_cut(&rest, '\0');

		add_read(&collection, input, path, text_cut(&rest, '\0'));
	}
	for (size_t i = 0; i < operands.count; i++)
		buffer_add(&reads[i], buffer_text(&reads[operands.count]));
	buffer_free(&reads[operands.count]);
	cache_unmap(log);
	unlink(log_path(cache).string);
	unsetenv(READ_LOG_VARIABLE);
	dictionary_free(&collection.operands);
	dictionary_free(&collection.seen);
	buffer_free(&collection.cells);
	free(collection.folder);
	free(folder);
	return reads;
}

void reads_free(struct buffer *reads, size_t count)
{
	for (size_t i = 0; i < count; i++)
		buffer_free(&reads[i]);
	free(reads);
}

static struct text version_of(struct versions *versions, struct text cell)
{
	size_t count = versions->paths.count, number = dictionary_add(&versions->paths, cell);

	if (number == count) {
		char *path = text_copy(cell_unescape(cell, &versions->scratch));

		versions->items = grow(versions->items, &versions->capacity, count + 1,
		                       sizeof *versions->items);
		versions->items[number] = file_version(path);
		free(path);
	}
	return text_of(versions->items[number].string);
}

bool reads_are_current(struct text reads, struct versions *versions, struct key *key)
{
	bool are_current = true;

	for (text_take(&reads, "\t"); reads.size > 0;) {
		struct text then = text_cut(&reads, '\t');
		struct text now = version_of(versions, text_cut(&reads, '\t'));

		are_current &= text_equal(then, now);
		if (!are_current)
			*key = key_extend(*key, now);
	}
	return are_current;
}

void versions_free(struct versions *versions)
{
	dictionary_free(&versions->paths);
	buffer_free(&versions->scratch);
	free(versions->items);
}
