/*
 * rocpd, the database of rocprofv3, and the older .rpd of rocmProfileData. Their views are a
 * stranger's SQL, so this reads the tables under them. Those of rocpd end in a process's UUID.
 */
#include "common/base/memory.h"
#include "filters/gpu/rocprof2tsv/reader.h"

#ifdef HAVE_SQLITE

#include "common/format/json/document.h"
#include "filters/gpu/events.h"

struct process {
	struct database *database;
	const struct rocprof_sink *sink;
	struct text suffix;
	struct strings table_names;
	struct lookup strings, pids, devices, kernels;
};

static const char *table_named(struct process *process, const char *stem)
{
	char *name = string_format("rocpd_%s%.*s", stem, (int)process->suffix.size,
	                           process->suffix.data);

	strings_add(&process->table_names, name);
	return name;
}

static struct lookup load(struct process *process, const char *stem, const char *column)
{
	return lookup_load(process->database, table_named(process, stem), "id", column);
}

static sqlite3_stmt *select_from(struct process *process, const char *stem,
                                 const char *const *columns)
{
	return database_select(process->database, table_named(process, stem), columns);
}

static struct text text_at(struct lookup *lookup, sqlite3_stmt *rows, int column)
{
	return lookup_text(lookup, sqlite3_column_int64(rows, column));
}

static struct number number_at(struct lookup *lookup, sqlite3_stmt *rows, int column)
{
	struct number id = column_number(rows, column);

	return number_present(id) ? lookup_number(lookup, (int64_t)id.digits) : id;
}

static void add(struct process *process, const struct gpu_work *work, struct text topic)
{
	if (process->sink->wants[work->kind] && !process->database->input->failure)
		process->sink->add_work(process->sink->context, work, topic, GRADE_TRACE);
}

static void read_kernels(struct process *process)
{
	enum { PID = 2, AGENT, KERNEL, STREAM, GRID, BLOCK = GRID + 3 };
	sqlite3_stmt *rows = select_from(
		process, "kernel_dispatch",
		(const char *[]){"start", "end", "pid", "agent_id", "kernel_id", "stream_id",
	                         "grid_size_x", "grid_size_y", "grid_size_z", "workgroup_size_x",
	                         "workgroup_size_y", "workgroup_size_z", NULL});

	for (struct gpu_work work; event_next(process->database, rows, &work);) {
		work.kind = GPU_KERNEL;
		work.name = rocprof_kernel_name(text_at(&process->kernels, rows, KERNEL));
		work.pid = number_at(&process->pids, rows, PID);
		work.device = number_at(&process->devices, rows, AGENT);
		work.stream = column_number(rows, STREAM);
		column_size(rows, GRID, work.grid);
		column_size(rows, BLOCK, work.block);
		rocprof_count_blocks(&work);
		add(process, &work, text_of(""));
	}
	sqlite3_finalize(rows);
}

static void read_copies(struct process *process)
{
	enum { PID = 2, NAME, SOURCE, DESTINATION, STREAM, SIZE };
	sqlite3_stmt *rows =
		select_from(process, "memory_copy",
	                    (const char *[]){"start", "end", "pid", "name_id", "src_agent_id",
	                                     "dst_agent_id", "stream_id", "size", NULL});

	for (struct gpu_work work; event_next(process->database, rows, &work);) {
		work.kind = GPU_COPY;
		work.name = text_at(&process->strings, rows, NAME);
		work.pid = number_at(&process->pids, rows, PID);
		work.device =
			number_at(&process->devices, rows,
		                  text_ends(work.name, "HOST_TO_DEVICE") ? DESTINATION : SOURCE);
		work.stream = column_number(rows, STREAM);
		work.bytes = column_number(rows, SIZE);
		add(process, &work, text_of(""));
	}
	sqlite3_finalize(rows);
}

/* A range is named for the call that opened it. The user's words are in its event, as JSON. */
static void add_range(struct process *process, struct gpu_work *work, struct text details)
{
	struct json json = {0};
	struct input input;

	input_open_memory(&input, "", details);
	if (text_find(details, "\"message\"") && json_read(&json, &input)) {
		struct text message = json_text(&json, json_member(&json, json.values, "message"));

		work->name = message.size > 0 ? message : work->name;
	}
	add(process, work, text_of(""));
	json_free(&json);
	input_close(&input);
}

static void read_regions(struct process *process)
{
	enum { PID = 2, NAME, EVENT };
	struct lookup categories = load(process, "event", "category_id"), details = {0};
	sqlite3_stmt *rows =
		select_from(process, "region",
	                    (const char *[]){"start", "end", "pid", "name_id", "event_id", NULL});

	if (process->sink->wants[GPU_RANGE])
		details = load(process, "event", "extdata");
	for (struct gpu_work work; event_next(process->database, rows, &work);) {
		struct text category = lookup_text(
			&process->strings, (int64_t)number_at(&categories, rows, EVENT).digits);

		work.kind = text_starts(category, "MARKER") ? GPU_RANGE : GPU_API;
		work.name = text_at(&process->strings, rows, NAME);
		work.pid = number_at(&process->pids, rows, PID);
		if (work.kind == GPU_API)
			add(process, &work, category);
		else if (process->sink->wants[GPU_RANGE])
			add_range(process, &work, text_at(&details, rows, EVENT));
	}
	sqlite3_finalize(rows);
	lookup_free(&categories);
	lookup_free(&details);
}

/* A counter of one launch has a row for each of its instances. */
struct totals {
	struct dictionary events, keys; /* a key is an event's id and a counter's name */
	struct total {
		struct number value;
		size_t next; /* the event's next total, plus one */
	} * items;
	struct chain {
		size_t first, last; /* plus one */
	} * chains;                 /* for each event */
	size_t capacity, chain_capacity;
};

static void add_instance(struct totals *totals, struct text event, struct text key,
                         struct number value)
{
	size_t count = totals->keys.count, index = dictionary_add(&totals->keys, key);

	if (index < count) {
		totals->items[index].value = number_add(totals->items[index].value, value);
		return;
	}
	size_t number = dictionary_add(&totals->events, event);
	totals->items = grow(totals->items, &totals->capacity, index + 1, sizeof *totals->items);
	totals->chains =
		grow(totals->chains, &totals->chain_capacity, number + 1, sizeof *totals->chains);
	struct chain *chain = &totals->chains[number];
	totals->items[index].value = value;
	*(chain->last > 0 ? &totals->items[chain->last - 1].next : &chain->first) = index + 1;
	chain->last = index + 1;
}

static void add_up_instances(struct process *process, struct totals *totals)
{
	struct lookup names = load(process, "info_pmc", "name");
	sqlite3_stmt *rows = select_from(process, "pmc_event",
	                                 (const char *[]){"event_id", "pmc_id", "value", NULL});
	struct buffer key = {0};

	while (database_next(process->database, rows)) {
		int64_t id = sqlite3_column_int64(rows, 0);
		struct text event = TEXT_OF_OBJECT(id);

		buffer_set(&key, event);
		buffer_add(&key, text_at(&names, rows, 1));
		if (sqlite3_column_type(rows, 2) != SQLITE_NULL)
			add_instance(totals, event, buffer_text(&key),
			             number_from_double(sqlite3_column_double(rows, 2)));
	}
	sqlite3_finalize(rows);
	lookup_free(&names);
	buffer_free(&key);
}

static void read_counters(struct process *process)
{
	enum { EVENT, PID, AGENT, LAUNCH, KERNEL };
	struct totals totals = {0};

	add_up_instances(process, &totals);
	sqlite3_stmt *rows = select_from(
		process, "kernel_dispatch",
		(const char *[]){"event_id", "pid", "agent_id", "dispatch_id", "kernel_id", NULL});
	while (totals.chains && database_next(process->database, rows)) {
		int64_t id = sqlite3_column_int64(rows, EVENT);
		size_t event = dictionary_find(&totals.events, TEXT_OF_OBJECT(id));
		struct counter counter = {
			number_at(&process->pids, rows, PID),
			number_at(&process->devices, rows, AGENT), column_number(rows, LAUNCH),
			rocprof_kernel_name(text_at(&process->kernels, rows, KERNEL))};

		if (event == DICTIONARY_ABSENT || process->database->input->failure)
			continue;
		for (size_t next = totals.chains[event].first; next > 0;
		     next = totals.items[next - 1].next) {
			counter.name =
				text_after(dictionary_key(&totals.keys, next - 1), sizeof id);
			counter.value = totals.items[next - 1].value;
			process->sink->add_counter(process->sink->context, &counter);
		}
	}
	sqlite3_finalize(rows);
	dictionary_free(&totals.events);
	dictionary_free(&totals.keys);
	free(totals.items);
	free(totals.chains);
}

static void read_rocpd(struct process *process)
{
	const bool *wants = process->sink->wants;

	process->pids = load(process, "info_process", "pid");
	process->devices = load(process, "info_agent", "type_index");
	process->kernels = load(process, "info_kernel_symbol", "display_name");
	if (process->sink->wants_counters)
		read_counters(process);
	if (wants[GPU_KERNEL])
		read_kernels(process);
	if (wants[GPU_COPY])
		read_copies(process);
	if (wants[GPU_API] || wants[GPU_RANGE])
		read_regions(process);
}

/*
 * The size of a copy is with the call that asked for it, which may have become several operations.
 */
struct copy_sizes {
	struct lookup calls, sizes;
	struct dictionary counted; /* the calls whose size was given */
};

static struct number take_size(struct copy_sizes *copies, int64_t operation)
{
	if (!lookup_has(&copies->calls, operation))
		return (struct number){0};
	int64_t call = (int64_t)lookup_number(&copies->calls, operation).digits;
	bool is_first = lookup_has(&copies->sizes, call) &&
	                dictionary_add_new(&copies->counted, TEXT_OF_OBJECT(call));
	return is_first ? lookup_number(&copies->sizes, call) : (struct number){0};
}

static void read_rpd_operations(struct process *process)
{
	enum { DEVICE = 2, QUEUE, TYPE, DESCRIPTION, ID };
	struct copy_sizes copies = {0};

	if (process->sink->wants[GPU_COPY] &&
	    database_has_column(process->database, "rocpd_copyapi", "size")) {
		copies.calls = lookup_load(process->database, "rocpd_api_ops", "op_id", "api_id");
		copies.sizes =
			lookup_load(process->database, "rocpd_copyapi", "api_ptr_id", "size");
	}
	sqlite3_stmt *rows =
		select_from(process, "op",
	                    (const char *[]){"start", "end", "gpuId", "queueId", "opType_id",
	                                     "description_id", "id", NULL});

	for (struct gpu_work work; event_next(process->database, rows, &work);) {
		work.name = text_at(&process->strings, rows, TYPE);
		work.device = column_number(rows, DEVICE);
		work.stream = column_number(rows, QUEUE);
		if (text_starts(work.name, "Kernel") || text_is(work.name, "Task"))
			work.name =
				rocprof_kernel_name(text_at(&process->strings, rows, DESCRIPTION));
		else if (text_starts(work.name, "Fill"))
			work.kind = GPU_SET;
		else if (text_find(work.name, "Copy"))
			work.kind = GPU_COPY;
		else
			continue;
		if (work.kind == GPU_COPY)
			work.bytes = take_size(&copies, sqlite3_column_int64(rows, ID));
		add(process, &work, text_of(""));
	}
	sqlite3_finalize(rows);
	lookup_free(&copies.calls);
	lookup_free(&copies.sizes);
	dictionary_free(&copies.counted);
}

static void read_rpd_calls(struct process *process)
{
	enum { PID = 2, NAME, ARGUMENTS };
	sqlite3_stmt *rows =
		select_from(process, "api",
	                    (const char *[]){"start", "end", "pid", "apiName_id", "args_id", NULL});

	for (struct gpu_work work; event_next(process->database, rows, &work);) {
		work.name = text_at(&process->strings, rows, NAME);
		work.kind = text_is(work.name, "UserMarker") ? GPU_RANGE : GPU_API;
		if (work.kind == GPU_RANGE)
			work.name = text_at(&process->strings, rows, ARGUMENTS);
		work.pid = column_number(rows, PID);
		add(process, &work, text_of("hip"));
	}
	sqlite3_finalize(rows);
}

static void read_rpd(struct process *process)
{
	read_rpd_operations(process);
	if (process->sink->wants[GPU_API] || process->sink->wants[GPU_RANGE])
		read_rpd_calls(process);
}

static void read_process(struct process process, void (*read)(struct process *process))
{
	process.strings = load(&process, "string", "string");
	read(&process);
	lookup_free(&process.strings);
	lookup_free(&process.pids);
	lookup_free(&process.devices);
	lookup_free(&process.kernels);
	for (size_t i = 0; i < process.table_names.count; i++)
		free((void *)process.table_names.items[i]);
	free(process.table_names.items);
}

static void read_processes(struct database *database, const struct rocprof_sink *sink)
{
	struct dictionary tables = database_tables(database);
	bool is_known = false;

	if (database->caution)
		input_warn(database->input, "%s", database->caution);
	for (size_t i = 0; i < tables.count && !database->input->failure; i++) {
		struct text name = dictionary_key(&tables, i);

		if (text_is(name, "rocpd_op"))
			read_process((struct process){database, sink, text_of("")}, read_rpd);
		else if (text_take(&name, "rocpd_kernel_dispatch"))
			read_process((struct process){database, sink, name}, read_rocpd);
		else
			continue;
		is_known = true;
	}
	if (!is_known)
		input_fail(database->input,
		           "not a database of rocprofv3: it has no table of dispatches; "
		           "of the first rocprof, give results.csv or results.stats.csv");
	dictionary_free(&tables);
}

void rocprof_read_database(struct input *input, const char *path, const struct rocprof_sink *sink)
{
	struct database database;

	if (database_open(&database, input, path, "a database of rocprofv3"))
		read_processes(&database, sink);
	database_close(&database);
}

#else

void rocprof_read_database(struct input *input, const char *path, const struct rocprof_sink *sink)
{
	(void)path;
	(void)sink;
	input_fail(input,
	           "this is a database, and perfpipe was built without SQLite; give the files "
	           "of: rocprofv3 --output-format csv");
}

#endif
