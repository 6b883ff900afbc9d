#include "filters/gpu/nsys2tsv/tables.h"

#include "common/base/memory.h"
#include "common/number/format.h"

struct copy_size {
	size_t table;
	enum gpu_kind kind;
	char *name;
	uint64_t calls;
	struct number bytes;
	bool is_used;
};

struct held_table *tables_start(struct tables *tables, struct held_table table)
{
	tables->items = grow(tables->items, &tables->capacity, tables->count + 1, sizeof table);
	tables->items[tables->count] = table;
	dictionary_free(&tables->cut_names);
	return &tables->items[tables->count++];
}

/* Text cuts a name at 100 characters. Two lines of a summary are two kernels all the same. */
static struct text keep_apart(struct tables *tables, struct text name)
{
	if (!text_ends(name, "\u2026") || dictionary_add_new(&tables->cut_names, name))
		return name;
	buffer_set(&tables->name, name);
	buffer_printf(&tables->name, " #%zu", tables->items[tables->count - 1].row_count + 1);
	return buffer_text(&tables->name);
}

void tables_add(struct tables *tables, struct gpu_work work)
{
	struct held_table *table = &tables->items[tables->count - 1];
	struct total *total = &table->totals[work.kind];
	struct number amount = table->type == TABLE_SIZES ? work.bytes : work.seconds;

	total->calls += work.calls;
	if (number_present(amount))
		total->amount =
			number_present(total->amount) ? number_add(total->amount, amount) : amount;
	if (table->type == TABLE_SIZES) {
		tables->sizes = grow(tables->sizes, &tables->size_capacity, tables->size_count + 1,
		                     sizeof *tables->sizes);
		tables->sizes[tables->size_count++] = (struct copy_size){
			tables->count - 1, work.kind, text_copy(work.name), work.calls, work.bytes};
		return;
	}
	if (table->type == TABLE_KERNELS || table->type == TABLE_MIXED)
		work.name = keep_apart(tables, work.name);
	work_queue_add(&tables->rows, &work);
	table->row_count++;
}

/* Where ranks have printed into each other's reports, nothing tells whose table is whose. */
static void join_mingled_runs(struct tables *tables)
{
	size_t last_run[TABLE_TYPES] = {0}; /* plus one */
	bool are_mingled = false;

	for (size_t i = 0; i < tables->count; i++) {
		const struct held_table *table = &tables->items[i];

		if (table->is_of_file || table->type == TABLE_RANGES)
			continue;
		are_mingled |= last_run[table->type] == table->run + 1;
		last_run[table->type] = table->run + 1;
	}
	for (size_t i = 0; are_mingled && i < tables->count; i++)
		tables->items[i].run = 0;
}

static struct text total_key(const struct held_table *table, enum gpu_kind kind, size_t scope,
                             struct buffer *key)
{
	const struct total *total = &table->totals[kind];
	char amount[FORMAT_SIZE];

	key->size = 0;
	buffer_printf(key, "%zu %llu ", scope, (unsigned long long)total->calls);
	buffer_add(key, text_between(amount, format_number(amount, total->amount)));
	return buffer_text(key);
}

/*
 * nsys stats can print a table twice, or one that nsys profile has printed. Two ranks' tables
 * may agree by chance, but those name no file.
 */
static void find_reprints(struct tables *tables, enum gpu_kind kind)
{
	struct dictionary seen = {0};
	struct buffer key = {0};

	for (size_t i = 0; i < tables->count; i++) {
		struct held_table *table = &tables->items[i];

		if (!table->is_of_file)
			continue;
		dictionary_add(&seen, total_key(table, kind, 0, &key));
		table->totals[kind].is_repeat = !dictionary_add_new(
			&seen,
			total_key(table, kind, 1 + table->run * TABLE_TYPES + table->type, &key));
	}
	for (size_t i = 0; i < tables->count; i++) {
		struct held_table *table = &tables->items[i];

		if (!table->is_of_file)
			table->totals[kind].is_repeat =
				dictionary_find(&seen, total_key(table, kind, 0, &key)) !=
				DICTIONARY_ABSENT;
	}
	dictionary_free(&seen);
	buffer_free(&key);
}

/* Of a run's types of table, the one with the most calls counts. A trace has its own bytes. */
static void choose_type(struct held_table *first, struct held_table *end, enum gpu_kind kind)
{
	uint64_t calls[TABLE_TYPES] = {0};
	enum table_type best = 0;

	for (const struct held_table *table = first; table < end; table++)
		if (!table->totals[kind].is_repeat)
			calls[table->type] += table->totals[kind].calls;
	for (enum table_type type = 0; type < TABLE_SIZES; type++)
		if (calls[type] > calls[best])
			best = type;
	bool needs_sizes = best != TABLE_GPU_TRACE || calls[best] == 0;
	for (struct held_table *table = first; table < end; table++)
		table->totals[kind].is_repeat |=
			table->type == TABLE_SIZES ? !needs_sizes : table->type != best;
}

/* A run's sizes. `next` is past those that are used up. */
struct size_range {
	struct copy_size *next, *end;
};

static bool is_open(const struct tables *tables, const struct copy_size *size)
{
	return !size->is_used && !tables->items[size->table].totals[size->kind].is_repeat;
}

static struct number take_bytes(struct tables *tables, struct size_range *sizes,
                                const struct gpu_work *work)
{
	while (sizes->next < sizes->end && !is_open(tables, sizes->next))
		sizes->next++;
	for (struct copy_size *size = sizes->next; size < sizes->end; size++)
		if (size->calls == work->calls && is_open(tables, size) &&
		    text_is(work->name, size->name)) {
			size->is_used = true;
			return size->bytes;
		}
	return (struct number){0};
}

static void write_rows(struct tables *tables, const struct held_table *table,
                       struct size_range *sizes, const struct nsys_sink *sink)
{
	sink->use_source(sink->context, table->source);
	for (size_t i = 0; i < table->row_count; i++) {
		struct gpu_work work = work_queue_take(&tables->rows);

		if (table->totals[work.kind].is_repeat)
			continue;
		if (table->type != TABLE_GPU_TRACE &&
		    (work.kind == GPU_COPY || work.kind == GPU_SET))
			work.bytes = take_bytes(tables, sizes, &work);
		sink->add(sink->context, &work);
	}
}

static bool has_times(const struct held_table *first, const struct held_table *end,
                      enum gpu_kind kind)
{
	for (; first < end; first++)
		if (first->type != TABLE_SIZES && first->totals[kind].calls > 0)
			return true;
	return false;
}

static void write_run(struct tables *tables, struct held_table *first, struct held_table *end,
                      struct size_range sizes, const struct nsys_sink *sink)
{
	bool is_timed[GPU_KINDS];

	for (enum gpu_kind kind = 0; kind < GPU_KINDS; kind++) {
		choose_type(first, end, kind);
		is_timed[kind] = has_times(first, end, kind);
	}
	for (const struct held_table *table = first; table < end; table++)
		write_rows(tables, table, &sizes, sink);
	for (const struct copy_size *size = sizes.next; size < sizes.end; size++)
		if (is_open(tables, size) && !is_timed[size->kind])
			sink->add(sink->context,
			          &(struct gpu_work){size->kind, text_of(size->name),
			                             .calls = size->calls, .bytes = size->bytes});
}

static void check_whole(const struct held_table *table, struct input *input)
{
	for (enum gpu_kind kind = 0; table->is_partial && kind < GPU_KINDS; kind++)
		if (table->totals[kind].calls > 0 && !table->totals[kind].is_repeat) {
			input->line = table->line;
			input_fail_cut(input,
			               "this table lacks rows: its shares do not add up to 100%%");
		}
}

void tables_check_whole(const struct tables *tables, size_t first, struct input *input)
{
	for (size_t i = first; i < tables->count; i++)
		check_whole(&tables->items[i], input);
}

void tables_write(struct tables *tables, const struct nsys_sink *sink)
{
	struct held_table *items = tables->items;

	join_mingled_runs(tables);
	for (enum gpu_kind kind = 0; kind < GPU_KINDS; kind++)
		find_reprints(tables, kind);
	for (size_t first = 0, end = 0, size = 0; first < tables->count; first = end) {
		size_t first_size = size;
		struct size_range sizes = {0};

		while (end < tables->count && items[end].run == items[first].run)
			end++;
		while (size < tables->size_count && tables->sizes[size].table < end)
			size++;
		if (size > first_size)
			sizes = (struct size_range){tables->sizes + first_size,
			                            tables->sizes + size};
		if (first > 0)
			sink->start_run(sink->context);
		write_run(tables, items + first, items + end, sizes, sink);
	}
}

void tables_free(struct tables *tables)
{
	for (size_t i = 0; i < tables->size_count; i++)
		free(tables->sizes[i].name);
	free(tables->sizes);
	free(tables->items);
	work_queue_free(&tables->rows);
	dictionary_free(&tables->cut_names);
	buffer_free(&tables->name);
}
