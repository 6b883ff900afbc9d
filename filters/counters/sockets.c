#include "filters/counters/sockets.h"

#include "common/base/memory.h"
#include "common/base/report.h"

struct cpu_range {
	uint64_t first, last;
	size_t socket;
};

/* Takes the next item of a list off `rest`. False for the last one. */
static bool take_item(struct text *rest, char separator, struct text *item)
{
	bool more = text_find_byte(*rest, separator) != NULL;

	*item = text_trim(text_cut(rest, separator));
	return more;
}

static void add_range(struct sockets *sockets, struct text text)
{
	struct cpu_range range = {.socket = sockets->count};
	struct text first, last = text;

	if (!take_item(&last, '-', &first))
		last = first;
	if (!text_to_unsigned(first, &range.first) ||
	    !text_to_unsigned(text_trim(last), &range.last) || range.first > range.last)
		die_usage("--sockets needs lists of CPUs with colons between, such as 0-63:64-127, "
		          "not %s",
		          quote(text).string);
	for (size_t i = 0; i < sockets->range_count; i++) {
		const struct cpu_range *other = &sockets->ranges[i];

		if (other->socket != range.socket && other->first <= range.last &&
		    range.first <= other->last)
			die_usage("--sockets has CPUs of %s on two sockets", quote(text).string);
	}
	sockets->ranges[sockets->range_count++] = range;
}

struct sockets sockets_parse(const char *argument)
{
	struct text rest = text_of(argument), list, range;
	struct sockets sockets = {.ranges = allocate(rest.size + 1, sizeof *sockets.ranges)};

	for (bool more_sockets = true; more_sockets; sockets.count++) {
		more_sockets = take_item(&rest, ':', &list);
		for (bool more_ranges = true; more_ranges;) {
			more_ranges = take_item(&list, ',', &range);
			add_range(&sockets, range);
		}
	}
	return sockets;
}

bool sockets_find(const struct sockets *sockets, uint64_t cpu, size_t *socket)
{
	for (size_t i = 0; i < sockets->range_count; i++)
		if (cpu >= sockets->ranges[i].first && cpu <= sockets->ranges[i].last) {
			*socket = sockets->ranges[i].socket;
			return true;
		}
	return false;
}
