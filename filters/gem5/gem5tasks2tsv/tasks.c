#include "filters/gem5/gem5tasks2tsv/tasks.h"

#include "common/base/report.h"

static bool take_key(struct text *rest, const char *key)
{
	struct text expected = text_of(key);

	while (rest->size > 0 && is_blank(rest->data[0]))
		*rest = text_after(*rest, 1);
	if (rest->size < expected.size ||
	    !text_equal_folded((struct text){rest->data, expected.size}, expected))
		return false;
	*rest = text_after(*rest, expected.size);
	return true;
}

static bool take_count(struct text *rest, const char *key, struct text *digits)
{
	uint64_t unused;

	return take_key(rest, key) && text_to_unsigned(*digits = text_word(rest), &unused);
}

/* Every kernel thread has the id -1. */
static bool take_id(struct text *rest, const char *key, struct text *digits)
{
	int64_t unused;

	return take_key(rest, key) && text_to_integer(*digits = text_word(rest), &unused);
}

static bool read_fields(struct text rest, struct task_line *task)
{
	struct text gem5_id; /* its own numbering of the pids, which tells nothing more */
	bool read = take_count(&rest, "tick=", &task->tick) && take_count(&rest, "", &gem5_id) &&
	            take_count(&rest, "cpu_id=", &task->cpu) &&
	            take_id(&rest, "next_pid=", &task->pid) &&
	            take_id(&rest, "next_tgid=", &task->tgid) && take_key(&rest, "next_task=");

	task->name = rest;
	return read;
}

bool tasks_next(struct tasks_reader *reader, struct task_line *task)
{
	struct input *input = reader->input;

	for (struct text line; input_line(input, &line);) {
		if (text_trim(line).size == 0)
			continue;
		if (input->unterminated && (reader->has_read || text_starts(line, "tick=")))
			return input_fail_cut(input,
			                      "the last line has no newline, so it may be cut");
		if (!read_fields(line, task))
			return input_fail(input,
			                  "%sexpected tick=T ID cpu_id=C next_pid=P next_tgid=G "
			                  "next_task=NAME, not %s",
			                  reader->has_read ? "" : "not a gem5 task trace: ",
			                  quote(line).string);
		reader->has_read = true;
		return true;
	}
	if (!reader->has_read)
		input_fail(input, "the input is empty: gem5 has traced no context switch to it");
	return false;
}
