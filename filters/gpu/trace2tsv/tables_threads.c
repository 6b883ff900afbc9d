/* The table of spans, and the profile: what each thread spent its time on. */
#include "common/base/memory.h"
#include "filters/gpu/trace2tsv/spans.h"
#include "filters/gpu/trace2tsv/tables.h"

const char *const span_columns[] = {"run",   "pid",      "process", "thread", "category", "name",
                                    "start", "duration", "self",    "depth",  NULL};

/* For each thread, whether another in its process has the same name. Free them. */
static bool *find_namesakes(const struct trace *trace)
{
	size_t count = trace->thread_keys.count;
	bool *has_namesake = allocate(count, sizeof *has_namesake);
	size_t *first = allocate(count, sizeof *first);
	struct dictionary names = {0};

	for (size_t i = 0; i < count; i++) {
		const struct thread *thread = &trace->threads[i];
		uint32_t key[] = {thread->process, thread->name ? thread->name : thread->tid};
		size_t known = names.count;
		size_t name = dictionary_add(&names, (struct text){(char *)key, sizeof key});

		if (name == known)
			first[name] = i;
		else
			has_namesake[i] = has_namesake[first[name]] = true;
	}
	dictionary_free(&names);
	free(first);
	return has_namesake;
}

/* Replaces `out` with NAME (DETAIL), or with the one of them that there is. */
static struct text describe(const struct trace *trace, uint32_t name, uint32_t detail,
                            struct buffer *out)
{
	buffer_set(out, trace_text(trace, name ? name : detail));
	if (name && detail) {
		buffer_add_string(out, " (");
		buffer_add(out, trace_text(trace, detail));
		buffer_add_byte(out, ')');
	}
	return buffer_text(out);
}

static struct text describe_thread(const struct trace *trace, uint32_t number,
                                   const bool *has_namesake, struct buffer *out)
{
	const struct thread *thread = &trace->threads[number];

	return describe(trace, thread->name,
	                !thread->name || has_namesake[number] ? thread->tid : 0, out);
}

static void set_thread_cells(const struct trace *trace, uint32_t thread, const bool *has_namesake,
                             struct buffer *cells)
{
	uint32_t number = trace->threads[thread].process;
	struct process process = trace->processes[number];
	struct buffer scratch = {0};

	cells->size = 0;
	row_text(cells, dictionary_key(&trace->pids, number));
	row_text(cells, describe(trace, process.name, process.labels, &scratch));
	row_text(cells, describe_thread(trace, thread, has_namesake, &scratch));
	buffer_free(&scratch);
}

/* Kernels' names run to thousands of bytes, so each text is escaped once. */
struct cells {
	struct buffer all;
	size_t *starts;
};

static struct cells make_cells(const struct dictionary *texts)
{
	struct cells cells = {.starts = allocate(texts->count + 1, sizeof *cells.starts)};

	for (size_t i = 0; i < texts->count; i++) {
		row_text(&cells.all, dictionary_key(texts, i));
		cells.starts[i + 1] = cells.all.size;
	}
	return cells;
}

static void add_cell(struct buffer *row, const struct cells *cells, uint32_t number)
{
	buffer_add(row, text_between(cells->all.data + cells->starts[number],
	                             cells->all.data + cells->starts[number + 1]));
}

static void add_times(struct buffer *row, const struct trace *trace, const struct span *span,
                      struct nesting nesting)
{
	row_number(row, trace_start(trace, span));
	row_number(row, trace_duration(trace, span));
	if (span_nests(span)) {
		row_number(row, trace_seconds(trace, nesting.self));
		row_unsigned(row, nesting.depth);
	} else {
		row_empty(row);
		row_empty(row);
	}
}

void tables_write_spans(struct extraction *job, struct trace *trace)
{
	spans_pair(trace, &job->input);
	struct nesting *nestings = spans_nest(trace);
	bool *has_namesake = find_namesakes(trace);
	struct cells names = make_cells(&trace->texts), categories = make_cells(&trace->categories);
	struct buffer thread = {0};
	uint64_t run = extract_next_number(job);

	for (size_t i = 0; i < trace->count; i++) {
		const struct span *span = &trace->spans[i];

		if (i == 0 || span->thread != span[-1].thread)
			set_thread_cells(trace, span->thread, has_namesake, &thread);
		if (!extract_matches(job, trace_text(trace, span->name)))
			continue;
		struct buffer *row = extract_row(job);

		row_unsigned(row, run);
		buffer_add(row, buffer_text(&thread));
		add_cell(row, &categories, span->category);
		add_cell(row, &names, span->name);
		add_times(row, trace, span, nestings[i]);
		row_end(row);
		extract_commit(job);
	}
	buffer_free(&thread);
	buffer_free(&names.all);
	buffer_free(&categories.all);
	free(names.starts);
	free(categories.starts);
	free(has_namesake);
	free(nestings);
}

/* PyTorch adds a span over the whole capture, and spans that repeat the host's waits on streams. */
static void keep_work(struct trace *trace)
{
	size_t capture = dictionary_find(&trace->categories, text_of("Trace"));
	size_t wait = dictionary_find(&trace->categories, text_of("cuda_sync")), kept = 0;

	for (size_t i = 0; i < trace->count; i++) {
		const struct span *span = &trace->spans[i];

		if (span->category != wait &&
		    !(span->category == capture &&
		      text_starts(trace_text(trace, span->name), "PyTorch Profiler")))
			trace->spans[kept++] = *span;
	}
	trace->count = kept;
}

static uint32_t locate(struct profile *profile, const struct trace *trace, uint32_t thread,
                       const bool *has_namesake)
{
	struct buffer name = {0};
	uint32_t location = profile_location(
		profile,
		trace->rank ? trace_text(trace, trace->rank)
			    : dictionary_key(&trace->pids, trace->threads[thread].process),
		describe_thread(trace, thread, has_namesake, &name));

	buffer_free(&name);
	return location;
}

void tables_write_profile(struct extraction *job, struct trace *trace, bool per_rank)
{
	keep_work(trace);
	spans_pair(trace, &job->input);
	struct nesting *nestings = spans_nest(trace);
	bool *has_namesake = find_namesakes(trace);
	uint32_t *nodes =
		allocate(trace->count + 1, sizeof *nodes); /* for each depth, from the root */
	struct profile profile = {per_rank};
	uint32_t time = profile_metric(&profile, text_of("time"), text_of("s"), PROFILE_EXCLUSIVE);
	uint32_t thread = UINT32_MAX, location = 0;

	for (size_t i = 0; i < trace->count; i++) {
		const struct span *span = &trace->spans[i];
		uint32_t *parent = &nodes[nestings[i].depth];

		if (!span_nests(span))
			continue;
		if (span->thread != thread)
			location = locate(&profile, trace, thread = span->thread, has_namesake);
		parent[1] = call_tree_enter(&profile.tree, *parent, trace_text(trace, span->name));
		profile_add(&profile, location, parent[1], time,
		            trace_seconds(trace, nestings[i].self));
	}
	profile_write(&profile, job, extract_next_number(job));
	profile_free(&profile);
	free(nodes);
	free(has_namesake);
	free(nestings);
}
