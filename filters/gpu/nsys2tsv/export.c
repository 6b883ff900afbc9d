/* The SQLite export. A table with no rows is absent from it. */
#include "common/base/memory.h"
#include "filters/gpu/nsys2tsv/reader.h"

#ifdef HAVE_SQLITE

#include "filters/gpu/events.h"

struct dump {
	struct database database;
	struct lookup strings;
	struct dictionary domain_keys; /* a pid and an id for each NVTX domain */
	struct strings domain_names;
	struct buffer name;
};

/* Every table is read as these columns, and then its own. */
enum { START, END, GLOBAL_ID, DEVICE, STREAM, OWN };

enum { NVTX_PUSH_POP = 59, NVTX_START_END, NVTXT_PUSH_POP = 70, NVTXT_START_END, NVTX_DOMAIN = 75 };

static struct number pid_of(sqlite3_stmt *rows)
{
	struct number id = column_number(rows, GLOBAL_ID);

	id.digits = id.digits >> 24 & 0xffffff;
	return id;
}

static struct text string_at(struct dump *dump, sqlite3_stmt *rows, int column)
{
	return lookup_text(&dump->strings, sqlite3_column_int64(rows, column));
}

static bool read_kernel(struct dump *dump, sqlite3_stmt *rows, struct gpu_work *work)
{
	work->name = string_at(dump, rows, OWN);
	column_size(rows, OWN + 1, work->grid);
	column_size(rows, OWN + 4, work->block);
	return true;
}

static bool read_copy(struct dump *dump, sqlite3_stmt *rows, struct gpu_work *work)
{
	static const char *const directions[] = {"Unknown",
	                                         "Host-to-Device",
	                                         "Device-to-Host",
	                                         "Host-to-Array",
	                                         "Array-to-Host",
	                                         "Array-to-Array",
	                                         "Array-to-Device",
	                                         "Device-to-Array",
	                                         "Device-to-Device",
	                                         "Host-to-Host",
	                                         "Peer-to-Peer",
	                                         "Unified Host-to-Device",
	                                         "Unified Device-to-Host",
	                                         "Unified Device-to-Device"};
	uint64_t kind = (uint64_t)sqlite3_column_int64(rows, OWN + 1);

	buffer_set(&dump->name, text_of("[CUDA memcpy "));
	buffer_add_string(&dump->name, directions[kind < COUNT_OF(directions) ? kind : 0]);
	buffer_add_byte(&dump->name, ']');
	work->name = buffer_text(&dump->name);
	work->bytes = column_number(rows, OWN);
	return true;
}

static bool read_set(struct dump *dump, sqlite3_stmt *rows, struct gpu_work *work)
{
	(void)dump;
	work->name = text_of("[CUDA memset]");
	work->bytes = column_number(rows, OWN);
	return true;
}

/* As in nsys's reports, cudaMemcpy_v3020 loses its version of CUDA, but cuMemAlloc_v2 is a name. */
static bool read_call(struct dump *dump, sqlite3_stmt *rows, struct gpu_work *work)
{
	struct text name = string_at(dump, rows, OWN), stem = name;

	while (stem.size > 0 && is_digit(stem.data[stem.size - 1]))
		stem.size--;
	bool has_version = name.size - stem.size == 4 && text_ends(stem, "_v");
	work->name = has_version ? (struct text){stem.data, stem.size - 2} : name;
	return true;
}

static struct text nvtx_text(struct dump *dump, sqlite3_stmt *rows)
{
	return sqlite3_column_type(rows, OWN + 2) == SQLITE_INTEGER ? string_at(dump, rows, OWN + 2)
	                                                            : column_text(rows, OWN + 1);
}

/* A domain is created before its first range. Its name comes first, as in nsys's reports. */
static bool read_range(struct dump *dump, sqlite3_stmt *rows, struct gpu_work *work)
{
	int type = sqlite3_column_int(rows, OWN);
	int64_t ids[] = {(int64_t)pid_of(rows).digits, sqlite3_column_int64(rows, OWN + 3)};
	struct text key = TEXT_OF_OBJECT(ids);

	if (type == NVTX_DOMAIN && dictionary_add_new(&dump->domain_keys, key))
		strings_add(&dump->domain_names, text_copy(nvtx_text(dump, rows)));
	if (type != NVTX_PUSH_POP && type != NVTX_START_END && type != NVTXT_PUSH_POP &&
	    type != NVTXT_START_END)
		return false;
	size_t domain = dictionary_find(&dump->domain_keys, key);
	dump->name.size = 0;
	if (domain != DICTIONARY_ABSENT)
		buffer_printf(&dump->name, "%s:", dump->domain_names.items[domain]);
	buffer_add(&dump->name, nvtx_text(dump, rows));
	work->name = buffer_text(&dump->name);
	return true;
}

static bool read_graph(struct dump *dump, sqlite3_stmt *rows, struct gpu_work *work)
{
	buffer_set(&dump->name, text_of("CUDA graph "));
	buffer_add(&dump->name, column_text(rows, OWN));
	work->name = buffer_text(&dump->name);
	return true;
}

#define ON_DEVICE "start", "end", "?globalPid", "?deviceId", "?streamId"
#define ON_HOST "start", "end", "?globalTid", "?deviceId", "?streamId"

static const char graph_table[] = "CUPTI_ACTIVITY_KIND_GRAPH_TRACE";

static const struct event_table {
	const char *name;
	enum gpu_kind kind;
	/* False for a row that is no work. */
	bool (*read)(struct dump *dump, sqlite3_stmt *rows, struct gpu_work *work);
	const char *columns[OWN + 8];
} tables[] = {
	{"CUPTI_ACTIVITY_KIND_KERNEL",
         GPU_KERNEL,
         read_kernel,
         {ON_DEVICE, "demangledName", "?gridX", "?gridY", "?gridZ", "?blockX", "?blockY",
          "?blockZ"}},
	{"CUPTI_ACTIVITY_KIND_MEMCPY", GPU_COPY, read_copy, {ON_DEVICE, "bytes", "copyKind"}},
	{"CUPTI_ACTIVITY_KIND_MEMSET", GPU_SET, read_set, {ON_DEVICE, "bytes"}},
	{"CUPTI_ACTIVITY_KIND_RUNTIME", GPU_API, read_call, {ON_HOST, "nameId"}},
	{"NVTX_EVENTS",
         GPU_RANGE,
         read_range,
         {ON_HOST, "eventType", "text", "?textId", "?domainId"}},
	{graph_table, GPU_RANGE, read_graph, {ON_DEVICE, "?graphId"}},
};

static void read_table(struct dump *dump, const struct event_table *table,
                       const struct nsys_sink *sink)
{
	struct database *database = &dump->database;
	sqlite3_stmt *rows = database_select(database, table->name, table->columns);
	size_t unended = 0;

	for (struct gpu_work work; event_next(database, rows, &work);) {
		if (!table->read(dump, rows, &work) || database->input->failure)
			continue;
		work.kind = table->kind;
		work.pid = pid_of(rows);
		work.device = column_number(rows, DEVICE);
		work.stream = column_number(rows, STREAM);
		unended += work.seconds.kind == NUMBER_MISSING;
		sink->add(sink->context, &work);
	}
	sqlite3_finalize(rows);
	if (unended > 0)
		input_warn(database->input,
		           "%zu rows of kind %s never ended, so they have no seconds", unended,
		           gpu_kind_names[table->kind]);
}

static void read_tables(struct dump *dump, const struct nsys_sink *sink)
{
	struct database *database = &dump->database;

	if (!database_has_column(database, "StringIds", "value")) {
		input_fail(database->input, "not an export of nsys: it has no table StringIds");
		return;
	}
	if (database->caution)
		input_warn(database->input, "%s", database->caution);
	if (sink->wants[GPU_KERNEL] && database_has_column(database, graph_table, "start"))
		input_warn(
			database->input,
			"the kernels inside CUDA graphs were not recorded; --kind range gives each "
			"graph as a whole, and nsys profile --cuda-graph-trace=node records them");
	dump->strings = lookup_load(database, "StringIds", "id", "value");
	for (size_t i = 0; i < COUNT_OF(tables); i++)
		if (sink->wants[tables[i].kind] &&
		    database_has_column(database, tables[i].name, "start"))
			read_table(dump, &tables[i], sink);
}

void export_read(struct input *input, const char *path, const struct nsys_sink *sink)
{
	struct dump dump = {0};

	if (database_open(&dump.database, input, path, "an export of nsys"))
		read_tables(&dump, sink);
	database_close(&dump.database);
	lookup_free(&dump.strings);
	for (size_t i = 0; i < dump.domain_names.count; i++)
		free((void *)dump.domain_names.items[i]);
	free(dump.domain_names.items);
	dictionary_free(&dump.domain_keys);
	buffer_free(&dump.name);
}

#else

void export_read(struct input *input, const char *path, const struct nsys_sink *sink)
{
	(void)path;
	(void)sink;
	input_fail(input,
	           "this is a database, and perfpipe was built without SQLite; give the output "
	           "of: nsys stats -f csv -r cuda_gpu_trace FILE");
}

#endif
