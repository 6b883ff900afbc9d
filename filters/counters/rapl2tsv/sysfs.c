#include "filters/counters/rapl2tsv/sysfs.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/number/order.h"

enum { MOST_CPUS = 65536 };

/* Opens the file anew each time, so that a driver that is reloaded is found again. */
static struct text read_line(const char *folder, const char *name, struct attribute *room)
{
	char path[PATH_MAX];

	errno = ENAMETOOLONG;
	if (snprintf(path, sizeof path, "%s/%s", folder, name) >= (int)sizeof path)
		return text_of("");
	int file = open(path, O_RDONLY | O_CLOEXEC);
	if (file < 0)
		return text_of("");
	ssize_t size = read(file, room->string, sizeof room->string - 1);
	int error = size < 0 ? errno : ENODATA;
	close(file);
	errno = error;
	struct text content = {room->string, size < 0 ? 0 : (size_t)size};
	return text_trim(text_cut(&content, '\n'));
}

struct attribute sysfs_read(const char *folder, const char *name)
{
	struct attribute room, attribute = {""};
	struct text line = read_line(folder, name, &room);

	memcpy(attribute.string, line.data, line.size);
	return attribute;
}

bool sysfs_number(const char *folder, const char *name, uint64_t *number)
{
	struct attribute room;
	struct text line = read_line(folder, name, &room);

	return text_to_unsigned(text_word(&line), number);
}

static int compare_paths(const void *a, const void *b)
{
	return order_compare_names(text_of(*(char *const *)a), text_of(*(char *const *)b));
}

glob_t sysfs_list(const char *folder, const char *pattern)
{
	struct buffer whole = {0};
	glob_t found = {0};

	for (; *folder; folder++) {
		if (strchr("*?[\\", *folder))
			buffer_add_byte(&whole, '\\');
		buffer_add_byte(&whole, *folder);
	}
	buffer_printf(&whole, "/%s", pattern);
	if (glob(buffer_string(&whole), GLOB_NOSORT, NULL, &found) == 0)
		qsort(found.gl_pathv, found.gl_pathc, sizeof *found.gl_pathv, compare_paths);
	buffer_free(&whole);
	return found;
}

bool take_numbered(struct text *text, const char *prefix, int *number)
{
	struct text rest = *text;
	uint64_t value;

	if (!text_take(&rest, prefix) || !text_to_unsigned(text_digits(&rest), &value) ||
	    value >= INT_MAX)
		return false;
	*number = (int)value;
	*text = rest;
	return true;
}

struct cpus sysfs_cpus(const char *folder, const char *name)
{
	struct attribute list = sysfs_read(folder, name);
	struct text rest = text_of(list.string);
	struct cpus cpus = {0};

	for (int first; take_numbered(&rest, "", &first); text_take(&rest, ",")) {
		int last = first;

		take_numbered(&rest, "-", &last);
		for (int cpu = first; cpu <= last && cpu < MOST_CPUS; cpu++) {
			cpus.items = grow(cpus.items, &cpus.capacity, cpus.count + 1, sizeof cpu);
			cpus.items[cpus.count++] = cpu;
		}
	}
	return cpus;
}

int sysfs_topology(const char *sysfs, int cpu, const char *name, int otherwise)
{
	char path[96];
	uint64_t number;

	snprintf(path, sizeof path, "devices/system/cpu/cpu%d/topology/%s", cpu, name);
	return sysfs_number(sysfs, path, &number) && number < MOST_CPUS ? (int)number : otherwise;
}

bool sysfs_dies_share_meter(const char *sysfs)
{
	struct attribute processor = sysfs_read(sysfs, "devices/system/cpu/modalias");

	return strstr(processor.string, "x86,ven0002") || strstr(processor.string, "x86,ven0009");
}
