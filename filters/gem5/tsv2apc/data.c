#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/names.h"
#include "common/timeline/survey.h"
#include "filters/gem5/tsv2apc/capture.h"
#include "filters/gem5/tsv2apc/protocol.h"
#include "filters/gem5/tsv2apc/scale.h"

struct counter_writer {
	struct output *output;
	struct scale *scales;
	struct dictionary rounded;
};

static bool write_point(void *context, const struct point *point)
{
	struct counter_writer *writer = context;
	const struct series *series = point->series;
	int64_t value;
	enum fit fit = scale_apply(writer->scales[series->counter], point->value, &value);

	if (fit == FIT_NONE)
		return false;
	if (fit == FIT_ROUNDED)
		counter_list(&writer->rounded, point->counter);
	apc_counter(&writer->output->buffer, series->cpu, point->time, series->counter + 1, value);
	output_advance(writer->output);
	return true;
}

static void write_counters(struct timeline *timeline, struct output *output)
{
	const struct counters *counters = &timeline->counters;
	struct counter_writer writer = {output, allocate(counters->count, sizeof *writer.scales)};

	for (size_t i = 0; i < counters->count; i++)
		writer.scales[i] = scale_choose(&counters->items[i]);
	timeline_replay(timeline, "a capture", write_point, &writer);
	if (writer.rounded.count > 0)
		warn("rounded values, perhaps to 0, that are finer than their counter's scale: %s",
		     names_list(&writer.rounded).string);
	dictionary_free(&writer.rounded);
	free(writer.scales);
}

static void read_image(const char *path, bool inflates, struct buffer *image)
{
	struct input input;
	size_t size = 1;

	image->size = 0;
	for (input_open(&input, path); !input.failure && size > 0; image->size += size) {
		char *room = buffer_reserve(image, OUTPUT_BATCH);

		size = inflates ? source_read(&input.source, room, OUTPUT_BATCH)
		                : source_read_stored(&input.source, room, OUTPUT_BATCH);
		if (image->size + size > IMAGE_LIMIT)
			input_fail(&input, "the image is over the limit of %d MiB",
			           IMAGE_LIMIT >> 20);
	}
	if (!input.failure && input.source.end != SOURCE_DONE)
		input_fail(&input, "%s", input.source.problem);
	input_finish(&input);
}

/* The processes, threads and context switches of a capture, numbered as gem5's script does it. */

enum { PID_FRAMEBUFFER = 9999, PID_SYSTEM = 9998 };

struct process {
	int64_t cookie; /* 0 for the idle task and the kernel, which have no name */
	struct text name;
};

struct thread {
	int32_t pid;
	size_t process, order;
	uint64_t first_tick;
	struct text name;
};

/* Ids as keys, each with the process or thread that has it now. */
struct holders {
	struct dictionary ids;
	size_t *numbers; /* from 1; 0 for none yet */
	size_t capacity;
};

struct census {
	struct process *processes;
	struct thread *threads;
	size_t process_count, process_capacity, thread_count, thread_capacity;
	struct holders tgids, pids;
};

static size_t *holder_of(struct holders *holders, int32_t id)
{
	size_t number = dictionary_add(&holders->ids, TEXT_OF_OBJECT(id));

	holders->numbers = grow(holders->numbers, &holders->capacity, number + 1, sizeof(size_t));
	return &holders->numbers[number];
}

/* Every process and every thread takes the next number, which is a process's cookie. */
static size_t add_process(struct census *census, int32_t tgid, const char *name)
{
	size_t number = census->process_count + census->thread_count + 1;
	bool is_named = tgid != PID_IDLE && tgid != PID_KERNEL;

	census->processes = grow(census->processes, &census->process_capacity,
	                         census->process_count + 1, sizeof *census->processes);
	census->processes[census->process_count] =
		(struct process){is_named ? (int64_t)number : 0, text_of(name)};
	return ++census->process_count;
}

static size_t add_thread(struct census *census, int32_t pid, size_t process, uint64_t tick)
{
	census->threads = grow(census->threads, &census->thread_capacity, census->thread_count + 1,
	                       sizeof *census->threads);
	census->threads[census->thread_count] = (struct thread){
		pid, process, census->thread_count, tick, census->processes[process - 1].name};
	return ++census->thread_count;
}

/* The last name holds for the whole run. A pid that turns up in another process is a new thread. */
static void count_switch(struct census *census, const struct task_switch *event, struct text name)
{
	size_t *process = holder_of(&census->tgids, event->tgid);
	size_t *thread = holder_of(&census->pids, event->pid);

	if (*process == 0)
		*process = add_process(census, event->tgid, "_Unknown_");
	if (event->pid == event->tgid)
		census->processes[*process - 1].name = name;
	if (*thread == 0 || census->threads[*thread - 1].process != *process)
		*thread = add_thread(census, event->pid, *process, event->tick);
	census->threads[*thread - 1].name = name;
}

static int compare_threads(const void *first, const void *second)
{
	const struct thread *a = first, *b = second;

	if (a->first_tick != b->first_tick)
		return a->first_tick < b->first_tick ? -1 : 1;
	if (a->process != b->process)
		return a->process < b->process ? -1 : 1;
	return (a->order > b->order) - (a->order < b->order);
}

static void take_census(struct census *census, const struct switches *switches, uint64_t start)
{
	add_thread(census, PID_FRAMEBUFFER, add_process(census, PID_FRAMEBUFFER, "framebuffer"),
	           start);
	add_thread(census, PID_SYSTEM, add_process(census, PID_SYSTEM, "System"), start);
	for (size_t i = 0; i < switches->count; i++)
		count_switch(census, &switches->items[i],
		             dictionary_key(&switches->names, switches->items[i].name));
	qsort(census->threads, census->thread_count, sizeof *census->threads, compare_threads);
}

static void write_names(const struct census *census, const struct run_timeline *run,
                        struct output *output, bool verbose)
{
	for (size_t i = 0; i < census->process_count; i++) {
		const struct process *process = &census->processes[i];

		if (process->cookie > 0)
			apc_cookie(&output->buffer, process->cookie, process->name);
		output_advance(output);
	}
	for (size_t i = 0; i < census->thread_count; i++) {
		const struct thread *thread = &census->threads[i];

		apc_thread(&output->buffer,
		           timeline_nanoseconds(&run->timeline, thread->first_tick), thread->pid,
		           thread->name);
		output_advance(output);
		if (verbose)
			report("thread %d, %s, of process %s, from tick %llu", thread->pid,
			       quote(thread->name).string,
			       quote(census->processes[thread->process - 1].name).string,
			       (unsigned long long)thread->first_tick);
	}
}

static void write_switches(struct census *census, const struct run_timeline *run,
                           struct output *output)
{
	const struct task_switch **order = switches_by_cpu(&run->switches);

	for (size_t i = 0; i < run->switches.count; i++) {
		const struct task_switch *event = order[i];
		size_t process = *holder_of(&census->tgids, event->tgid);

		apc_switch(&output->buffer, event->cpu,
		           timeline_nanoseconds(&run->timeline, event->tick), event->tgid,
		           event->pid, census->processes[process - 1].cookie);
		output_advance(output);
	}
	free(order);
}

static void free_holders(struct holders *holders)
{
	dictionary_free(&holders->ids);
	free(holders->numbers);
}

/* Writes their names, then the switches of each CPU in turn. Nothing if there are only counters. */
static void write_processes(const struct run_timeline *run, struct output *output, bool verbose)
{
	const struct switches *switches = &run->switches;
	struct census census = {0};

	if (switches->count == 0 && run->screens.count == 0)
		return;
	take_census(&census, switches,
	            switches->count > 0 ? switches->items[0].tick : run->screens.items[0].tick);
	write_names(&census, run, output, verbose);
	write_switches(&census, run, output);
	free_holders(&census.tgids);
	free_holders(&census.pids);
	free(census.processes);
	free(census.threads);
}

/* The thread that the pictures of the screen belong to. */
static int32_t screen_owner(const struct switches *switches)
{
	for (size_t i = 0; i < switches->count; i++)
		if (switches->items[i].pid >= 0)
			return switches->items[i].pid;
	return switches->count > 0 ? PID_KERNEL : PID_FRAMEBUFFER;
}

static void write_images(const struct capture *capture, struct output *output)
{
	const struct run_timeline *run = &capture->run;
	int32_t owner = screen_owner(&run->switches);
	struct buffer label = {0}, image = {0};

	for (size_t i = 0; i < run->screens.count; i++) {
		const struct screen *screen = &run->screens.items[i];
		int64_t time = timeline_nanoseconds(&run->timeline, screen->tick);

		label.size = 0;
		buffer_printf(&label, "image_%lld.%s", (long long)time, screen->format);
		read_image(screen->path, capture->inflates_images, &image);
		apc_image(&output->buffer, time, owner, buffer_text(&label), buffer_text(&image));
		output_advance(output);
	}
	buffer_free(&label);
	buffer_free(&image);
}

void capture_write_data(struct capture *capture, struct output *output)
{
	apc_summary(&output->buffer);
	write_processes(&capture->run, output, capture->verbose);
	write_counters(&capture->run.timeline, output);
	write_images(capture, output);
}
