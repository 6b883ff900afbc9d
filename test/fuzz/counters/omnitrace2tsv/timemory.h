/* What the targets for timemory's two formats share. */
#ifndef TEST_FUZZ_TIMEMORY_H
#define TEST_FUZZ_TIMEMORY_H

#include <stdlib.h>

#include "common/number/parse.h"
#include "filters/counters/omnitrace2tsv/timemory.h"
#include "test/fuzz/fuzz.h"

static void check_entry(void *context, const struct timemory_entry *entry)
{
	struct buffer *copy = context;
	struct number number;

	buffer_set(copy, buffer_text(&entry->path->text));
	buffer_add(copy, entry->metric);
	buffer_add(copy, entry->unit);
	buffer_add(copy, entry->process);
	buffer_add(copy, entry->thread);
	if (!parse_number(entry->sum, '.', &number))
		abort();
}

static inline int fuzz_profile(const uint8_t *data, size_t size, void (*read)(struct timemory *))
{
	struct input input = fuzz_input(data, size);
	struct buffer copy = {0};
	struct timemory profile = {&input, check_entry, &copy};

	read(&profile);
	timemory_free(&profile);
	buffer_free(&copy);
	input_close(&input);
	return 0;
}

#endif
