/*
 * Reads gem5's task trace, a line for each context switch:
 *
 *	tick=T ID cpu_id=C next_pid=P next_tgid=G next_task=NAME
 */
#ifndef GEM5TASKS2TSV_TASKS_H
#define GEM5TASKS2TSV_TASKS_H

#include "common/io/input.h"

/* The numbers are as printed. All of it is valid until the next read. */
struct task_line {
	struct text tick, cpu, pid, tgid, name;
};

/* Set `input` and zero the rest. */
struct tasks_reader {
	struct input *input;
	bool has_read;
};

/* False at the end or on failure. */
bool tasks_next(struct tasks_reader *reader, struct task_line *task);

#endif
