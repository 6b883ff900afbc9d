#include "filters/counters/omnitrace2tsv/meters.h"

#include "common/base/memory.h"
#include "filters/counters/event.h"

size_t meters_find(struct meters *meters, struct text name, struct text place)
{
	struct energy_event event;
	struct buffer key = {0};

	if (!energy_event_find(name, &event) || event.is_power)
		return NO_METER;
	buffer_add_byte(&key, (char)event.domain);
	/* Where the domain and the place do not tell meters apart, only the name can. */
	if (event.domain == ENERGY_UNNAMED || !number_present(event.tick))
		buffer_add(&key, name);
	else if (!energy_is_of_node(event.domain))
		buffer_add(&key, place);
	size_t meter = dictionary_add(&meters->keys, buffer_text(&key));
	meters->items = grow(meters->items, &meters->capacity, meter + 1, sizeof *meters->items);
	buffer_free(&key);
	return meter;
}

void meters_offer(struct meters *meters, size_t number, struct meter_series series)
{
	struct meter *meter = &meters->items[number];

	meters->is_shared_by_processes |= meter->is_read && meter->best.process != series.process;
	if (!meter->is_read || cover_compare(series.cover, meter->best.cover) > 0)
		*meter = (struct meter){true, series};
}

void meters_warn(const struct meters *meters, struct input *input)
{
	input->line = 0;
	if (meters->is_shared_by_processes)
		input_warn(input, "energy from several processes: one node was assumed, and each "
		                  "meter is given once; --all gives the rows of every process");
}

void meters_free(struct meters *meters)
{
	dictionary_free(&meters->keys);
	free(meters->items);
}
