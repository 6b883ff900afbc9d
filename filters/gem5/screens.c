#include "filters/gem5/screens.h"

#include <dirent.h>
#include <errno.h>

#include "common/base/memory.h"
#include "common/base/report.h"

static const char *const formats[] = {"bmp.gz", "png.gz", "bmp", "png"};

static bool read_name(struct text name, struct screen *screen)
{
	if (!text_take(&name, "fb.") ||
	    !text_to_unsigned(text_cut(&name, '.'), &screen->sequence) ||
	    !text_to_unsigned(text_cut(&name, '.'), &screen->tick))
		return false;
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (text_is(name, formats[i]))
			screen->format = formats[i];
	return screen->format != NULL;
}

static int compare_screens(const void *first, const void *second)
{
	const struct screen *a = first, *b = second;

	if (a->sequence != b->sequence)
		return a->sequence < b->sequence ? -1 : 1;
	return strcmp(a->path, b->path);
}

struct screens screens_list(const char *folder)
{
	struct screens screens = {0};
	struct dirent **entries;
	int count = scandir(folder, &entries, NULL, NULL);

	if (count < 0)
		die("%s: cannot read: %s", folder, strerror(errno));
	for (int i = 0; i < count; i++) {
		struct screen screen = {0};

		if (read_name(text_of(entries[i]->d_name), &screen)) {
			screen.path = string_format("%s/%s", folder, entries[i]->d_name);
			screens.items = grow(screens.items, &screens.capacity, screens.count + 1,
			                     sizeof screen);
			screens.items[screens.count++] = screen;
		}
		free(entries[i]);
	}
	free(entries);
	if (screens.items)
		qsort(screens.items, screens.count, sizeof *screens.items, compare_screens);
	return screens;
}

void screens_free(struct screens *screens)
{
	for (size_t i = 0; i < screens->count; i++)
		free(screens->items[i].path);
	free(screens->items);
}
