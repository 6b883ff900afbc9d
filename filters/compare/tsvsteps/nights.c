#include "filters/compare/tsvsteps/nights.h"

#include "common/base/memory.h"
#include "common/number/quantile.h"

static void make_room(struct nights *nights, size_t count)
{
	if (count <= nights->capacity)
		return;
	nights->capacity = count;
	nights->values = reallocate(nights->values, count, sizeof *nights->values);
	nights->firsts = reallocate(nights->firsts, count, sizeof(struct sample *));
	nights->repeats = reallocate(nights->repeats, count, sizeof *nights->repeats);
}

void nights_gather(struct nights *nights, const struct history *history, size_t series)
{
	const struct samples *samples = &history->samples[series];
	const struct sample *it = samples->items, *end = it + samples->count;

	make_room(nights, samples->count + 1);
	nights->count = 0;
	while (it < end) {
		uint32_t rank = history_rank(history, it);
		size_t repeats = 0;

		if (!isfinite(it->value)) {
			it++;
			continue;
		}
		nights->firsts[nights->count] = it;
		for (; it < end && history_rank(history, it) == rank; it++)
			if (isfinite(it->value))
				nights->repeats[repeats++] = it->value;
		nights->values[nights->count++] =
			repeats > 1 ? quantile_median_double(nights->repeats, repeats)
				    : nights->repeats[0];
	}
	nights->firsts[nights->count] = end;
}

void nights_free(struct nights *nights)
{
	free(nights->values);
	free(nights->firsts);
	free(nights->repeats);
}
