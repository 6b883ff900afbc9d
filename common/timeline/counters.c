#include "common/timeline/counters.h"

#include "common/base/memory.h"

void counters_add(struct counters *counters, struct counter counter)
{
	counters->items =
		grow(counters->items, &counters->capacity, counters->count + 1, sizeof counter);
	counters->items[counters->count++] = counter;
}

void counters_add_series(struct counters *counters, unsigned cpu, uint32_t metric)
{
	counters->series = grow(counters->series, &counters->series_capacity,
	                        counters->series_count + 1, sizeof *counters->series);
	counters->series[counters->series_count++] =
		(struct series){(uint32_t)counters->count - 1, cpu, metric};
}

void counters_pick_all(struct counters *counters, const struct samples *samples)
{
	counters->labels = samples_labels(samples);
	counters->label_count = samples->sources.count;
	for (uint32_t i = 0; i < samples->count; i++) {
		const struct metric *metric = &samples->metrics[i];

		counters_add(counters,
		             (struct counter){.name = text_copy(text_of(metric->name)),
		                              .labels = counters->labels[metric->source]});
		counters_add_series(counters, 0, i);
	}
}

void counters_free(struct counters *counters)
{
	for (size_t i = 0; i < counters->count; i++)
		free(counters->items[i].name);
	for (size_t i = 0; i < counters->label_count; i++)
		free(counters->labels[i]);
	free(counters->labels);
	free(counters->items);
	free(counters->series);
}
