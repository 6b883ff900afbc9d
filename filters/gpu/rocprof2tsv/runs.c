#include "filters/gpu/rocprof2tsv/runs.h"

#include <ctype.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/format/sqlite/magic.h"
#include "filters/gpu/rocprof2tsv/columns.h"
#include "filters/gpu/rocprof2tsv/reader.h"

const char *const counter_columns[] = {"run",    "pid",   "device", "launch", "kernel",
                                       "metric", "value", "unit",   NULL};

/* Which file gives the rows of one kind of work, or of one counter. */
struct claim {
	size_t file;
	enum grade grade;
	uint64_t calls;
	const char *unit;
};

struct run {
	struct gpu_table table;
	size_t first_file;
	bool has_failed;
	struct dictionary topics;
	struct claim *claims;
	size_t capacity;
};

struct source_file {
	char *name;
	struct buffer labels;
	struct run *run;
	bool is_database;

	/* Its rows that wait. They are all of one topic. */
	size_t waiting_count, topic;
	uint64_t calls;
};

static size_t position_in_pass(struct session *session, const struct file_name *name)
{
	struct text folder = text_between(name->before_pass.data, text_end(name->after_pass));
	size_t count = session->pass_processes.count,
	       pass = dictionary_add(&session->passes, folder);
	struct buffer key = {0};

	buffer_add(&key, folder);
	buffer_add(&key, name->stem);
	size_t process = dictionary_add(&session->pass_processes, buffer_text(&key));
	buffer_free(&key);
	session->process_counts =
		grow(session->process_counts, &session->count_capacity, pass + 1, sizeof(size_t));
	session->positions =
		grow(session->positions, &session->position_capacity, process + 1, sizeof(size_t));
	if (process == count)
		session->positions[process] = session->process_counts[pass]++;
	return session->positions[process];
}

static struct run *find_run(struct session *session, struct extraction *job,
                            const struct file_name *name)
{
	struct buffer *key = &session->scratch;

	buffer_set(key, session->parts_by_labels ? buffer_text(&job->labels) : text_of(""));
	buffer_add(key, name->before_pass);
	buffer_add(key, name->after_pass);
	buffer_add_byte(key, name->has_beginning ? '<' : '>');
	if (name->pass.size > 0 && name->is_numbered)
		buffer_printf(key, "/%zu", position_in_pass(session, name));
	else
		buffer_add(key, name->stem);
	size_t count = session->keys.count,
	       index = dictionary_add(&session->keys, buffer_text(key));
	if (index == count) {
		session->runs = grow(session->runs, &session->run_capacity, count + 1,
		                     sizeof(struct run *));
		session->runs[index] = allocate(1, sizeof(struct run));
		*session->runs[index] =
			(struct run){gpu_start(job, &session->gpu), session->file_count};
	}
	return session->runs[index];
}

/* The claim passes to this file if it is the first, or better than the holder. */
static struct claim *claim_topic(struct session *session, struct text topic, enum grade grade)
{
	size_t file = session->file_count - 1;
	struct run *run = session->files[file].run;
	size_t count = run->topics.count, index = dictionary_add_next(&run->topics, topic);

	if (index == count)
		run->claims = grow(run->claims, &run->capacity, count + 1, sizeof *run->claims);
	if (index == count || grade < run->claims[index].grade)
		run->claims[index] = (struct claim){file, grade};
	return &run->claims[index];
}

static struct text topic_of(const struct gpu_work *work, struct text library, struct buffer *topic)
{
	buffer_set(topic, text_of(gpu_kind_names[work->kind]));
	for (size_t i = 0; work->kind == GPU_API && i < library.size && library.data[i] != '_'; i++)
		buffer_add_byte(topic, (char)tolower((unsigned char)library.data[i]));
	return buffer_text(topic);
}

static void add_work(void *context, const struct gpu_work *work, struct text library,
                     enum grade grade)
{
	struct session *session = context;
	struct source_file *file = &session->files[session->file_count - 1];
	struct claim *claim =
		claim_topic(session, topic_of(work, library, &session->scratch), grade);

	file->topic = (size_t)(claim - file->run->claims);
	file->calls += work->calls;
	if (claim->file != session->file_count - 1)
		return;
	claim->calls += work->calls;
	if (grade == GRADE_TRACE) {
		gpu_add(&file->run->table, work);
	} else {
		work_queue_add(&session->waiting, work);
		file->waiting_count++;
	}
}

static void add_counter(void *context, const struct counter *counter)
{
	struct session *session = context;
	struct gpu_table *table = &session->files[session->file_count - 1].run->table;
	struct extraction *job = table->job;
	struct claim *claim = claim_topic(session, counter->name, GRADE_TRACE);

	if (claim->file != session->file_count - 1 || !extract_matches(job, counter->name))
		return;
	if (!claim->unit)
		claim->unit = counter_unit(counter->name);
	if (table->run == 0)
		table->run = extract_next_number(job);
	struct text kernel =
		session->gpu.full_names
			? counter->kernel
			: gpu_name_of_kernel(&table->names, counter->kernel, &job->input);
	struct buffer *row = extract_row(job);
	row_unsigned(row, table->run);
	row_number(row, counter->pid);
	row_number(row, counter->device);
	row_number(row, counter->launch);
	row_text(row, kernel);
	row_text(row, counter->name);
	row_number(row, counter->value);
	row_string(row, claim->unit);
	row_end(row);
	extract_commit(job);
}

/* One --kind says what statistics hold, where their name does not. */
static enum gpu_kind sole_kind(const struct gpu_options *options)
{
	enum gpu_kind found = GPU_KINDS;

	for (enum gpu_kind kind = 0; kind < GPU_KINDS; kind++) {
		if (options->wants[kind] && found != GPU_KINDS)
			return GPU_KINDS;
		found = options->wants[kind] ? kind : found;
	}
	return found;
}

void runs_read(struct extraction *job, void *settings)
{
	static const bool nothing[GPU_KINDS];
	struct session *session = settings;
	struct file_name name = file_name_parse(job->path);
	struct rocprof_sink sink = {session->counters ? nothing : session->gpu.wants,
	                            session->counters,
	                            session->instances,
	                            add_work,
	                            add_counter,
	                            session};

	extract_expect_no_row(job);
	if (name.is_side_file && input_peek(&job->input, 1).size > 0) {
		if (!session->side_file)
			session->side_file = text_copy(text_of(job->input.name));
		return;
	}
	struct run *run = find_run(session, job, &name);
	session->files = grow(session->files, &session->file_capacity, session->file_count + 1,
	                      sizeof *session->files);
	struct source_file *file = &session->files[session->file_count++];
	*file = (struct source_file){text_copy(text_of(job->input.name)), .run = run};
	buffer_set(&file->labels, buffer_text(&job->labels));
	if (name.kind == GPU_KINDS)
		name.kind = sole_kind(&session->gpu);
	file->is_database = starts_as_sqlite(input_peek(&job->input, SQLITE_MAGIC_SIZE));
	if (file->is_database)
		rocprof_read_database(&job->input, job->path, &sink);
	else
		rocprof_read_csv(&job->input, &name, &sink);
	run->has_failed |= !profile_is_usable(job);
	if (run->topics.count > 0 && run->table.run == 0)
		run->table.run = extract_next_number(job);
}

static void write_waiting(struct session *session, struct extraction *job, size_t index)
{
	const struct source_file *file = &session->files[index];
	const struct claim *claim = &file->run->claims[file->topic];

	buffer_set(&job->labels, buffer_text(&file->labels));
	job->input.name = file->name;
	for (size_t i = 0; i < file->waiting_count; i++) {
		struct gpu_work work = work_queue_take(&session->waiting);

		if (claim->file == index)
			gpu_add(&file->run->table, &work);
	}
	if (claim->file == index && claim->grade == GRADE_UNTIMED)
		warn("%s: its launches have no times; rocprof records them with --timestamp on, "
		     "and rocprofv3 with --kernel-trace",
		     file->name);
	if (claim->file != index && !file->is_database && file->calls > claim->calls)
		warn("%s: passed over as a repeat of %s, though it has more calls; read it by "
		     "itself for those",
		     file->name, session->files[claim->file].name);
}

static void end_run(struct session *session, struct extraction *job, struct run *run)
{
	const struct source_file *first = &session->files[run->first_file];

	if (run->topics.count == 0 && !run->has_failed)
		warn("%s: this run gives no row: it has no %s", first->name,
		     session->counters ? "counters" : "work of the kinds asked for; see --kind");
	buffer_set(&job->labels, buffer_text(&first->labels));
	if (run->has_failed)
		profile_free(&run->table.profile);
	gpu_finish(&run->table);
	dictionary_free(&run->topics);
	free(run->claims);
	free(run);
}

void runs_end(struct extraction *job, void *settings)
{
	struct session *session = settings;
	const char *last_name = job->input.name;

	if (session->file_count == 0 && session->side_file)
		die("%s: this holds no work, or only the totals of other files; give the folder "
		    "that it is in",
		    session->side_file);
	for (size_t i = 0; i < session->file_count; i++)
		if (session->files[i].calls > 0)
			write_waiting(session, job, i);
	job->input.name = last_name;
	for (size_t i = 0; i < session->keys.count; i++)
		end_run(session, job, session->runs[i]);
	for (size_t i = 0; i < session->file_count; i++) {
		free(session->files[i].name);
		buffer_free(&session->files[i].labels);
	}
	free(session->files);
	free(session->runs);
	free(session->side_file);
	free(session->process_counts);
	free(session->positions);
	dictionary_free(&session->keys);
	dictionary_free(&session->passes);
	dictionary_free(&session->pass_processes);
	work_queue_free(&session->waiting);
	buffer_free(&session->scratch);
}
