#include "filters/gem5/tsv2apc/processes.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/gem5/tsv2apc/protocol.h"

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
	size_t *places; /* from 1; 0 for none yet */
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
	size_t number = dictionary_add(&holders->ids, (struct text){(const char *)&id, sizeof id});

	holders->places = grow(holders->places, &holders->capacity, number + 1, sizeof(size_t));
	return &holders->places[number];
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
	free(holders->places);
}

void processes_write(const struct run_timeline *run, struct output *output, bool verbose)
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

int32_t processes_screen_owner(const struct switches *switches)
{
	for (size_t i = 0; i < switches->count; i++)
		if (switches->items[i].pid >= 0)
			return switches->items[i].pid;
	return switches->count > 0 ? PID_KERNEL : PID_FRAMEBUFFER;
}
