#include "common/io/archive.h"

#include "common/base/dictionary.h"
#include "common/base/memory.h"
#include "common/io/member.h"
#include "common/io/signature.h"

enum { MOST_LINKS = 40 };

struct archive {
	struct store store;
	enum interest (*choose)(const char *path, const void *context);
	const void *context;
	bool is_seekable, has_ended;
	struct tar_entry entry;
	uint64_t next_header;

	struct member **members; /* its files and links so far */
	size_t count, capacity;
	size_t given;           /* archive_next() has been through so many */
	struct member *current; /* what it opened last */

	struct dictionary paths; /* tidied */
	struct member **latest;  /* for each path */
	size_t latest_capacity;
	struct dictionary folders; /* tidied: those that it lists, or that hold anything */
};

/* Adds to a path that has no empty, "." or ".." parts, and keeps it so. */
static void add_tidily(struct buffer *path, struct text more)
{
	while (more.size > 0) {
		struct text part = text_cut(&more, '/');

		if (text_is(part, "..")) {
			while (path->size > 0 && path->data[--path->size] != '/')
				continue;
		} else if (part.size > 0 && !text_is(part, ".")) {
			buffer_add_byte(path, '/');
			buffer_add(path, part);
		}
	}
}

static struct member *look_up(const struct archive *archive, struct text tidy_path)
{
	size_t number = dictionary_find(&archive->paths, tidy_path);

	return number == DICTIONARY_ABSENT ? NULL : archive->latest[number];
}

/* Unpacking keeps the last file of a path. False for a link to itself, which changes nothing. */
static bool take_path(struct archive *archive, struct member *member)
{
	struct buffer path = {0}, target = {0};

	add_tidily(&path, text_of(member->path));
	add_tidily(&target, text_of(member->kind == TAR_HARD_LINK ? member->link : ""));
	struct member *earlier = look_up(archive, buffer_text(&path));
	bool is_news = !earlier || !text_equal(buffer_text(&path), buffer_text(&target));
	if (is_news) {
		size_t number = dictionary_add(&archive->paths, buffer_text(&path));

		archive->latest = grow(archive->latest, &archive->latest_capacity, number + 1,
		                       sizeof(struct member *));
		archive->latest[number] = member;
	}
	if (is_news && earlier && earlier->name && earlier->is_wanted)
		input_fail(
			archive->store.input,
			"%s comes again after we have read it; unpack the archive to get the last",
			member->path);
	else if (is_news && earlier)
		earlier->is_replaced = true;
	buffer_free(&path);
	buffer_free(&target);
	return is_news;
}

static void add_folders(struct archive *archive, const struct tar_entry *entry)
{
	struct buffer path = {0};

	add_tidily(&path, buffer_text(&entry->path));
	if (entry->kind != TAR_OTHER)
		add_tidily(&path, text_of(".."));
	while (dictionary_add_new(&archive->folders, buffer_text(&path)))
		add_tidily(&path, text_of(".."));
	buffer_free(&path);
}

static void add_member(struct archive *archive, struct tar_entry *entry)
{
	const struct source *source = &archive->store.input->source;
	struct member *member = allocate(1, sizeof *member);

	*member =
		(struct member){entry->kind,
	                        text_copy(buffer_text(&entry->path)),
	                        text_copy(buffer_text(&entry->link)),
	                        .offset = input_offset(archive->store.input),
	                        .size = entry->size,
	                        .store = &archive->store,
	                        .storage = archive->is_seekable ? BYTES_IN_FILE : BYTES_IN_STREAM};
	archive->members = grow(archive->members, &archive->capacity, archive->count + 1,
	                        sizeof(struct member *));
	archive->members[archive->count++] = member;
	enum interest interest = archive->choose(member->path, archive->context);
	member->is_wanted = take_path(archive, member) && interest == INTEREST_WANTED &&
	                    !archive->store.input->failure;

	if (interest == INTEREST_NONE && signature_names_archive(text_of(member->path)))
		input_warn(archive->store.input, "%s is an archive in an archive, and is not read",
		           member->path);

	/* A link may yet lead to any file, and a pipe cannot be read again. */
	bool is_piped = !source->regular || source->borrowed;
	if (member->storage == BYTES_IN_STREAM && member->kind == TAR_FILE &&
	    (interest == INTEREST_LATER || (is_piped && member_fits_memory(member))))
		member_save(member);
}

static void leave_member(struct archive *archive)
{
	struct input *input = archive->store.input;
	struct member *last = archive->count > 0 ? archive->members[archive->count - 1] : NULL;

	if (last && last->storage == BYTES_IN_STREAM) {
		if (last == archive->current ||
		    (last->is_wanted && archive->given < archive->count))
			member_save(last);
		else
			last->storage = BYTES_GONE;
	}
	if (archive->is_seekable)
		input_select(input, (off_t)archive->next_header, -1);
	else if (!input->failure)
		input_skip(input, archive->next_header - input_offset(input));
}

/* Learns of one more entry. False at the end. */
static bool advance(struct archive *archive)
{
	struct input *input = archive->store.input;

	if (archive->has_ended)
		return false;
	leave_member(archive);
	archive->has_ended = !tar_next(input, &archive->entry);
	if (archive->has_ended)
		return false;
	archive->next_header = input_offset(input) + tar_padded(archive->entry.size);
	add_folders(archive, &archive->entry);
	if (archive->entry.kind != TAR_OTHER)
		add_member(archive, &archive->entry);
	return true;
}

/* Moves `path` through the first symbolic link on its way, if there is one. */
static bool pass_linked_folder(const struct archive *archive, struct buffer *path)
{
	for (size_t end = 1; end < path->size; end++) {
		const struct member *link =
			path->data[end] == '/' ? look_up(archive, (struct text){path->data, end})
					       : NULL;

		if (!link || link->kind != TAR_SYMBOLIC_LINK)
			continue;
		char *rest = string_format("../%s%s", link->link, buffer_string(path) + end);
		path->size = *link->link == '/' ? 0 : end;
		add_tidily(path, text_of(rest));
		free(rest);
		return true;
	}
	return false;
}

static struct member *look_up_any_copy(const struct archive *archive, struct buffer *path)
{
	struct member *member = NULL;
	size_t size = path->size;

	for (const char *const *ending = signature_endings; !member && *ending; ending++) {
		buffer_add_string(path, *ending);
		member = look_up(archive, buffer_text(path));
		path->size = size;
	}
	return member;
}

/* The file that a tidy path leads to, or NULL. Reads on until it knows. */
static struct member *find(struct archive *archive, struct buffer *path)
{
	for (int links = 0; links < MOST_LINKS;) {
		struct member *member = look_up_any_copy(archive, path);

		if (member && member->kind != TAR_HARD_LINK && member->kind != TAR_SYMBOLIC_LINK)
			return member;
		if (member) {
			if (member->kind == TAR_HARD_LINK || *member->link == '/')
				path->size = 0;
			add_tidily(path, text_of(".."));
			add_tidily(path, text_of(member->link));
			links++;
		} else if (pass_linked_folder(archive, path)) {
			links++;
		} else if (!advance(archive)) {
			break;
		}
	}
	return NULL;
}

static struct member *find_path(struct archive *archive, const char *path)
{
	struct buffer tidy = {0};

	add_tidily(&tidy, text_of(path));
	struct member *member = find(archive, &tidy);
	buffer_free(&tidy);
	return member;
}

static const char *name_of(const struct archive *archive, struct member *member)
{
	if (!member->name)
		member->name = string_format("%s: %s", archive->store.input->name, member->path);
	return member->name;
}

struct archive *archive_start(struct input *input,
                              enum interest (*choose)(const char *path, const void *context),
                              const void *context)
{
	struct archive *archive = allocate(1, sizeof *archive);
	off_t from, to;

	*archive = (struct archive){{input}, choose, context};
	archive->is_seekable = input_extent(input, &from, &to) && from == 0;
	while (archive->is_seekable && advance(archive))
		continue;
	return archive;
}

static struct member *next_wanted(struct archive *archive)
{
	do
		while (archive->given < archive->count) {
			struct member *member = archive->members[archive->given++];

			if (member->is_wanted && !member->is_replaced)
				return member;
		}
	while (advance(archive));
	return NULL;
}

/* A link that leads out of the archive may have stood for a folder of runs. */
static void check_links(struct archive *archive)
{
	struct buffer path = {0};

	for (size_t i = 0; i < archive->count; i++) {
		const struct member *link = archive->members[i];

		if (link->kind != TAR_SYMBOLIC_LINK || link->is_wanted || link->is_replaced)
			continue;
		path.size = 0;
		add_tidily(&path, text_of(link->path));
		if (!find(archive, &path) &&
		    dictionary_find(&archive->folders, buffer_text(&path)) == DICTIONARY_ABSENT)
			input_fail(archive->store.input,
			           "%s links to %s, which is not in the archive, so a run may be "
			           "missing; pack it with tar -h, or leave the link out",
			           link->path, link->link);
	}
	buffer_free(&path);
}

const char *archive_next(struct archive *archive, struct input *file)
{
	struct member *last = archive->current;

	archive->current = NULL;
	if (last && last->storage == BYTES_IN_STREAM)
		last->storage = BYTES_GONE;
	else if (last && last->is_wanted && last->name)
		member_drop(last);

	struct member *member = next_wanted(archive);
	if (!member) {
		check_links(archive);
		return NULL;
	}
	const char *name = name_of(archive, member);
	bool is_link = member->kind == TAR_HARD_LINK || member->kind == TAR_SYMBOLIC_LINK;
	archive->current = is_link ? find_path(archive, member->path) : member;
	if (archive->current) {
		member_open(archive->current, name, file);
	} else {
		input_open_memory(file, name, (struct text){0});
		input_fail(file, "it links to %s, which is not in the archive", member->link);
	}
	return member->path;
}

bool archive_open_file(struct archive *archive, const char *path, struct input *file)
{
	struct member *member = find_path(archive, path);

	if (!member)
		return false;
	if (member->storage == BYTES_IN_STREAM)
		member_save(member); /* another run may link to it too */
	member_open(member, name_of(archive, member), file);
	return true;
}

void archive_free(struct archive *archive)
{
	for (size_t i = 0; i < archive->count; i++) {
		free(archive->members[i]->path);
		free(archive->members[i]->link);
		free(archive->members[i]->name);
		free(archive->members[i]);
	}
	free(archive->members);
	free(archive->latest);
	dictionary_free(&archive->folders);
	dictionary_free(&archive->paths);
	tar_entry_free(&archive->entry);
	store_free(&archive->store);
	free(archive);
}
