#include "filters/darshan/darshan2tsv/names.h"

#include "common/base/memory.h"

static void read_mounts(struct file_names *names, struct text lines)
{
	while (lines.size > 0) {
		struct text line = text_cut(&lines, '\n'), type = text_word(&line);
		struct text point = text_word(&line);

		if (point.size == 0)
			continue;
		names->mounts = grow(names->mounts, &names->mount_capacity, names->mount_count + 1,
		                     sizeof *names->mounts);
		names->mounts[names->mount_count++] = (struct mount){point, type};
	}
}

/* Appends the name that follows an id. */
static bool read_name(struct buffer *text, struct darshan_log *log)
{
	char length[4];

	if (!log->header.format->names_have_lengths)
		return region_read_string(&log->region, text, LONGEST_NAME);
	if (region_read(&log->region, length, sizeof length) < sizeof length)
		return false;
	size_t size = header_half_word(&log->header, length);
	if (size > LONGEST_NAME ||
	    region_read(&log->region, buffer_reserve(text, size), size) < size)
		return false;
	text->size += strnlen(text->data + text->size, size);
	return true;
}

/* Every rank that used a file may list it. The first name that is not empty holds. */
static void keep_name(struct file_names *names, uint64_t id, size_t offset)
{
	size_t number = dictionary_add(&names->ids, TEXT_OF_OBJECT(id));

	names->items = grow(names->items, &names->capacity, number + 1, sizeof *names->items);
	if (names->items[number].size == 0)
		names->items[number] = (struct name){offset, names->text.size - offset};
	else
		names->text.size = offset;
}

bool file_names_read(struct file_names *names, struct darshan_log *log)
{
	char id[8];
	size_t got;

	read_mounts(names, log->job.mounts);
	if (log->header.names.length == 0)
		return true;
	if (!darshan_enter(log, "name", log->header.names))
		return false;
	while ((got = region_read(&log->region, id, sizeof id)) == sizeof id) {
		size_t offset = names->text.size;

		if (!read_name(&names->text, log))
			break;
		keep_name(names, header_word(&log->header, id), offset);
	}
	if (log->region.state == REGION_CUT)
		return darshan_check_region(log, names->ids.count, "names");
	names->damaged = got > 0 || log->region.state == REGION_DAMAGED;
	if (names->damaged)
		dictionary_free(&names->ids);
	return true;
}

struct location file_names_find(const struct file_names *names, uint64_t id)
{
	size_t number = dictionary_find(&names->ids, TEXT_OF_OBJECT(id));
	struct location location = {text_of(""), text_of("UNKNOWN"), text_of("UNKNOWN")};
	size_t longest = 0;

	if (number == DICTIONARY_ABSENT || names->items[number].size == 0)
		return location;
	location.path = (struct text){names->text.data + names->items[number].offset,
	                              names->items[number].size};
	for (size_t i = 0; i < names->mount_count; i++) {
		struct text point = names->mounts[i].point;

		if (point.size > longest && point.size <= location.path.size &&
		    memcmp(point.data, location.path.data, point.size) == 0) {
			longest = point.size;
			location.mount = point;
			location.fs = names->mounts[i].type;
		}
	}
	return location;
}

void file_names_free(struct file_names *names)
{
	dictionary_free(&names->ids);
	buffer_free(&names->text);
	free(names->items);
	free(names->mounts);
}
