#include "filters/counters/rapl2tsv/meter.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "filters/counters/event.h"
#include "filters/counters/rapl2tsv/sysfs.h"

struct meter *meters_add(struct meters *meters, const char *metric, struct place place,
                         const char *folder, const char *name)
{
	for (size_t i = 0; i < meters->count; i++) {
		const struct meter *known = &meters->items[i];

		if (strcmp(known->metric, metric) == 0 && known->place.socket == place.socket &&
		    (known->place.die == place.die || known->place.die == NOWHERE ||
		     place.die == NOWHERE))
			return NULL;
	}
	meters->items =
		grow(meters->items, &meters->capacity, meters->count + 1, sizeof *meters->items);
	struct meter *meter = &meters->items[meters->count++];
	*meter = (struct meter){.place = place, .folder = text_copy(text_of(folder)), .scale = 1};
	snprintf(meter->metric, sizeof meter->metric, "%s", metric);
	snprintf(meter->name, sizeof meter->name, "%s", name);
	return meter;
}

void meters_truncate(struct meters *meters, size_t count)
{
	while (meters->count > count) {
		struct meter *meter = &meters->items[--meters->count];

		if (meter->is_event && meter->event >= 0)
			close(meter->event);
		free(meter->folder);
	}
}

static enum energy_domain domain_of(const struct meter *meter)
{
	struct energy_event event = {ENERGY_UNNAMED};

	energy_event_find(text_of(meter->metric), &event);
	return event.domain;
}

void meters_drop_overlaps(struct meters *meters)
{
	unsigned present = 0, wanted = ~0U;
	size_t kept = 0;

	for (size_t i = 0; i < meters->count; i++)
		present |= 1U << domain_of(&meters->items[i]);
	if (present & 1U << ENERGY_PACKAGE)
		wanted = 1U << ENERGY_PACKAGE | 1U << ENERGY_DRAM | 1U << ENERGY_GPU;
	else if (present & 1U << ENERGY_NODE)
		wanted = 1U << ENERGY_NODE;
	else if (present & 1U << ENERGY_PSYS)
		wanted = 1U << ENERGY_PSYS | 1U << ENERGY_GPU;
	for (size_t i = 0; i < meters->count; i++)
		if (wanted & 1U << domain_of(&meters->items[i])) {
			struct meter meter = meters->items[i];

			meters->items[i] = meters->items[kept];
			meters->items[kept++] = meter;
		}
	meters_truncate(meters, kept);
}

void meters_free(struct meters *meters)
{
	meters_truncate(meters, 0);
	free(meters->items);
	*meters = (struct meters){0};
}

static bool read_count(const struct meter *meter, uint64_t *count)
{
	if (!meter->is_event)
		return sysfs_number(meter->folder, meter->name, count);
	errno = meter->event < 0 ? -meter->event : ENODATA;
	return meter->event >= 0 && read(meter->event, count, sizeof *count) == sizeof *count;
}

struct reading meter_read(const struct meter *meter)
{
	struct reading reading = {0};
	uint64_t count;

	if (!read_count(meter, &count))
		return (struct reading){.error = errno};
	/* Totals are rounded, not intervals, so that the error does not add up. */
	long double scaled = (long double)count * meter->scale + 0.5L;
	if (scaled >= 0x1p63L)
		return (struct reading){.error = ERANGE};
	reading.microjoules = (uint64_t)scaled;
	if (meter->epoch_name)
		sysfs_number(meter->folder, meter->epoch_name, &reading.epoch);
	return reading;
}

struct interval meter_interval(uint64_t range, struct reading before, struct reading after,
                               uint64_t nanoseconds)
{
	uint64_t most = nanoseconds * (METER_MOST_WATTS / 1000); /* 1 kW is 1 uJ in each ns */

	if (before.error || after.error)
		return (struct interval){VERDICT_UNREAD};
	if (before.epoch != after.epoch)
		return (struct interval){VERDICT_RESTARTED};
	if (range > 0 && most > range)
		return (struct interval){VERDICT_TOO_LONG};
	if (after.microjoules >= before.microjoules)
		return (struct interval){VERDICT_SOUND, after.microjoules - before.microjoules};
	if (range < before.microjoules)
		return (struct interval){range > 0 ? VERDICT_PAST_RANGE : VERDICT_DROPPED};
	uint64_t wrapped = range - before.microjoules + after.microjoules;
	return (struct interval){wrapped > most ? VERDICT_IMPLAUSIBLE : VERDICT_SOUND, wrapped};
}
