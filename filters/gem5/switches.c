#include "filters/gem5/switches.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/names.h"
#include "filters/gem5/gem5_system.h"

enum { TICK, CPU, PID, TGID, TASK, COLUMNS };

static const struct {
	const char *name;
	int64_t least;
	uint64_t most;
} columns[COLUMNS] = {
	[TICK] = {"tick", 0, UINT64_MAX},
	[CPU] = {"cpu", 0, CPUS_MOST - 1},
	[PID] = {"pid", INT32_MIN, INT32_MAX},
	[TGID] = {"tgid", INT32_MIN, INT32_MAX},
	[TASK] = {"task"},
};

struct reader {
	struct switches *switches;
	struct table *table;
	size_t positions[COLUMNS];
	uint64_t *last_ticks; /* for each CPU */
	struct buffer scratch;
};

void switches_want_columns(struct table_options *options)
{
	for (int i = 0; i < COLUMNS; i++)
		table_want(options, columns[i].name);
}

static bool find_columns(struct reader *reader)
{
	for (int i = 0; i < COLUMNS; i++)
		if ((reader->positions[i] = table_find(reader->table, columns[i].name)) ==
		    TABLE_ABSENT)
			return input_fail(
				&reader->table->input,
				"no column '%s', as gem5tasks2tsv writes; the header has: %s",
				columns[i].name, names_list(&reader->table->names).string);
	return true;
}

static bool read_whole(struct reader *reader, int column, int128 *value)
{
	struct text cell = table_key(reader->table, reader->positions[column]), digits = cell;
	bool negative = text_take(&digits, "-");
	uint64_t magnitude = 0;
	bool read = text_to_unsigned(digits, &magnitude);

	*value = negative ? -(int128)magnitude : magnitude;
	return (read && *value >= columns[column].least && *value <= columns[column].most) ||
	       input_fail(&reader->table->input,
	                  "the %s %s is not a whole number from %lld to %llu", columns[column].name,
	                  quote(cell).string, (long long)columns[column].least,
	                  (unsigned long long)columns[column].most);
}

static bool is_in_place(struct reader *reader, const struct task_switch *event)
{
	unsigned cpus = reader->switches->system_cpus;

	if (cpus > 0 && event->cpu >= cpus)
		return input_fail(
			&reader->table->input,
			"a switch on CPU %u, but config.ini has only %u: are they of one run?",
			event->cpu, cpus);
	if (event->tick < reader->last_ticks[event->cpu])
		return input_fail(&reader->table->input,
		                  "the tick goes back on CPU %u; give one run, in order",
		                  event->cpu);
	reader->last_ticks[event->cpu] = event->tick;
	return true;
}

static void read_switch(struct reader *reader)
{
	struct switches *switches = reader->switches;
	int128 values[TASK];

	for (int i = 0; i < TASK; i++)
		if (!read_whole(reader, i, &values[i]))
			return;
	struct text name =
		cell_unescape(reader->table->cells[reader->positions[TASK]], &reader->scratch);
	struct task_switch event = {(uint64_t)values[TICK], (int32_t)values[PID],
	                            (int32_t)values[TGID], (uint32_t)values[CPU],
	                            (uint32_t)dictionary_add(&switches->names, name)};
	if (!is_in_place(reader, &event))
		return;
	switches->items =
		grow(switches->items, &switches->capacity, switches->count + 1, sizeof event);
	switches->items[switches->count++] = event;
	if (event.cpu >= switches->cpus)
		switches->cpus = event.cpu + 1;
}

bool switches_read(struct switches *switches, struct table *table)
{
	struct reader reader = {switches, table,
	                        .last_ticks = allocate(CPUS_MOST, sizeof *reader.last_ticks)};

	find_columns(&reader);
	while (!switches->cut_off && table_read_row(table))
		if (switches->most > 0 && switches->count == switches->most)
			switches->cut_off = true;
		else
			read_switch(&reader);
	free(reader.last_ticks);
	buffer_free(&reader.scratch);
	return !table->input.failure;
}

const struct task_switch **switches_by_cpu(const struct switches *switches)
{
	const struct task_switch **order = allocate(switches->count, sizeof(struct task_switch *));
	size_t *starts = allocate(switches->cpus + 1, sizeof *starts);

	for (size_t i = 0; i < switches->count; i++)
		starts[switches->items[i].cpu + 1]++;
	for (unsigned cpu = 1; cpu < switches->cpus; cpu++)
		starts[cpu] += starts[cpu - 1];
	for (size_t i = 0; i < switches->count; i++)
		order[starts[switches->items[i].cpu]++] = &switches->items[i];
	free(starts);
	return order;
}

void switches_free(struct switches *switches)
{
	free(switches->items);
	dictionary_free(&switches->names);
}
