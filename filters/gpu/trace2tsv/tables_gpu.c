/* The GPU table of a trace by PyTorch's profiler or by rocprof. */
#include "common/base/memory.h"
#include "filters/gpu/trace2tsv/spans.h"
#include "filters/gpu/trace2tsv/tables.h"

static const enum gpu_kind no_work = GPU_KINDS;

/* A name that ends in * stands for all that start so. */
struct rule {
	const char *name;
	enum gpu_kind kind;
};

/*
 * PyTorch's, in any letter case. Other spans share the GPU's pid and tracks, so those say nothing.
 */
static const struct rule by_category[] = {{"kernel", GPU_KERNEL},
                                          {"gpu_memcpy", GPU_COPY},
                                          {"memcpy", GPU_COPY},
                                          {"gpu_memset", GPU_SET},
                                          {"memset", GPU_SET},
                                          {"cuda_runtime", GPU_API},
                                          {"cuda_driver", GPU_API},
                                          {"xpu_runtime", GPU_API},
                                          {"runtime", GPU_API},
                                          {"user_annotation", GPU_RANGE},
                                          {"gpu_user_annotation", GPU_RANGE},
                                          {0}};

/* rocprof's spans have no category. */
static const struct rule by_process[] = {{"COPY", GPU_COPY},
                                         {"CPU HIP API", GPU_API},
                                         {"CPU HSA API", GPU_API},
                                         {"Markers and Ranges", GPU_RANGE},
                                         {0}};

/* What AMD's tools and ONNX Runtime list among the kernels. Barriers and markers only wait. */
static const struct rule by_name[] = {{"CopyHostTo*", GPU_COPY},   {"CopyDeviceTo*", GPU_COPY},
                                      {"MemcpyHostTo*", GPU_COPY}, {"MemcpyDeviceTo*", GPU_COPY},
                                      {"FillBuffer", GPU_SET},     {"<barrier packet>", GPU_KINDS},
                                      {"Marker", GPU_KINDS},       {0}};

static enum gpu_kind look_up(const struct rule *rules, struct text name, enum gpu_kind otherwise)
{
	for (; rules->name; rules++) {
		struct text rule = text_of(rules->name), start = name;

		if (text_ends(rule, "*") && start.size >= --rule.size)
			start.size = rule.size;
		if (text_equal_folded(start, rule))
			return rules->kind;
	}
	return otherwise;
}

/* The N of text such as "GPU 0" or "stream 7", or -1. */
static int64_t number_after(struct text text, const char *word)
{
	int64_t number;

	return text_take(&text, word) && text_to_integer(text_trim(text), &number) ? number : -1;
}

static const struct process *process_of(const struct trace *trace, const struct span *span)
{
	return &trace->processes[trace->threads[span->thread].process];
}

static int64_t pid_of(const struct trace *trace, const struct span *span)
{
	return number_after(dictionary_key(&trace->pids, trace->threads[span->thread].process), "");
}

/* `kinds` has the kind of each category. */
static enum gpu_kind kind_of(const struct trace *trace, const struct span *span,
                             const enum gpu_kind *kinds)
{
	struct text process = trace_text(trace, process_of(trace, span)->name);
	enum gpu_kind kind = span->chain ? no_work : kinds[span->category];

	if (dictionary_key(&trace->categories, span->category).size == 0)
		kind = number_after(process, "GPU") >= 0 ? GPU_KERNEL
		                                         : look_up(by_process, process, no_work);
	return kind == GPU_KERNEL ? look_up(by_name, trace_text(trace, span->name), kind) : kind;
}

static struct number first_known(int64_t a, int64_t b, int64_t c)
{
	int64_t known = a >= 0 ? a : b >= 0 ? b : c;

	return known >= 0 ? number_integer(known) : (struct number){0};
}

static struct gpu_work describe(const struct trace *trace, const struct span *span,
                                enum gpu_kind kind, int64_t host)
{
	struct launch launch = trace_launch(trace, span);
	const struct process *process = process_of(trace, span);
	struct gpu_work work = {kind, trace_text(trace, span->name),
	                        .start = trace_start(trace, span),
	                        .seconds = trace_duration(trace, span), .calls = 1};
	struct text tid = trace_text(trace, trace->threads[span->thread].tid);

	if (kind >= GPU_API &&
	    !text_starts(dictionary_key(&trace->categories, span->category), "gpu_")) {
		work.pid = first_known(launch.owner, pid_of(trace, span), -1);
		return work;
	}
	work.pid = first_known(launch.owner, host, -1);
	work.device =
		first_known(launch.device, number_after(trace_text(trace, process->labels), "GPU"),
	                    number_after(trace_text(trace, process->name), "GPU"));
	text_take(&tid, "stream");
	work.stream = first_known(launch.stream, launch.queue, number_after(tid, ""));
	work.bytes = first_known(launch.bytes, -1, -1);
	if (kind == GPU_KERNEL) {
		memcpy(work.grid, launch.grid, sizeof work.grid);
		memcpy(work.block, launch.block, sizeof work.block);
	}
	return work;
}

/*
 * Drops the spans of other kinds than those wanted. Returns the pid that makes all the calls, or
 * -1: PyTorch puts a GPU's number where its work's pid would be.
 */
static int64_t keep_wanted(struct trace *trace, const enum gpu_kind *kinds, const bool *wants)
{
	int64_t host = -1;
	size_t kept = 0, calls = 0;

	for (size_t i = 0; i < trace->count; i++) {
		const struct span *span = &trace->spans[i];

		enum gpu_kind kind = kind_of(trace, span, kinds);

		if (kind == GPU_API)
			host = calls++ == 0 || host == pid_of(trace, span) ? pid_of(trace, span)
			                                                   : -1;
		if (span->state >= SPAN_BEGUN || (kind != no_work && wants[kind]))
			trace->spans[kept++] = *span;
	}
	trace->count = kept;
	return host;
}

static int by_start(const void *left, const void *right)
{
	const struct span *a = left, *b = right;

	if (a->start != b->start)
		return a->start < b->start ? -1 : 1;
	return (a->number > b->number) - (a->number < b->number);
}

void tables_write_gpu(struct extraction *job, struct trace *trace,
                      const struct gpu_options *options)
{
	enum gpu_kind *kinds = allocate(trace->categories.count, sizeof *kinds);
	struct gpu_table table = gpu_start(job, options);

	for (size_t i = 0; i < trace->categories.count; i++)
		kinds[i] = look_up(by_category, dictionary_key(&trace->categories, i), no_work);
	int64_t host = keep_wanted(trace, kinds, options->wants);

	spans_pair(trace, &job->input);
	if (trace->count > 0)
		qsort(trace->spans, trace->count, sizeof *trace->spans, by_start);
	table.run = extract_next_number(job);
	for (size_t i = 0; i < trace->count; i++) {
		const struct span *span = &trace->spans[i];

		enum gpu_kind kind = kind_of(trace, span, kinds);

		if (kind != no_work) {
			struct gpu_work work = describe(trace, span, kind, host);

			gpu_add(&table, &work);
		}
	}
	gpu_finish(&table);
	free(kinds);
}
