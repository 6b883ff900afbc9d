#include "filters/records/sacct2tsv/job_id.h"

#include "common/base/memory.h"

static bool has_only(struct text text, const char *bytes)
{
	for (size_t i = 0; i < text.size; i++)
		if (!strchr(bytes, text.data[i]))
			return false;
	return text.size > 0;
}

/* sacct cuts a long list of tasks with dots, or an aligned one with a plus. It has no steps. */
static bool parse_waiting(struct text cell, struct job_id *id)
{
	*id = (struct job_id){.allocation = cell, .step = text_of("")};
	id->job = text_digits(&cell);
	id->task = text_after(cell, cell.size > 0);
	return id->job.size > 0 && text_starts(cell, "_[") &&
	       has_only(id->task, "0123456789[]-,%:.+");
}

bool job_id_parse(struct text cell, struct job_id *id)
{
	if (text_ends(cell, "]") || text_ends(cell, "+") || text_ends(cell, "..."))
		return parse_waiting(cell, id);
	bool has_step = text_find_byte(cell, '.');
	struct text rest = id->allocation = text_cut(&cell, '.');

	id->step = cell;
	id->job = text_digits(&rest);
	bool has_task = rest.size > 0 && (text_take(&rest, "_") || text_take(&rest, "+"));
	id->task = rest;
	return id->job.size > 0 &&
	       (has_task ? has_only(rest, "0123456789[]-,%:") : rest.size == 0) &&
	       has_step == (id->step.size > 0) && !text_find_byte(id->step, ' ');
}

static bool is_start(struct text start, struct text whole)
{
	return start.size <= whole.size && text_equal(start, (struct text){whole.data, start.size});
}

bool job_id_mend(struct text cell, struct text previous, struct text name, struct job_id *id)
{
	static const char *const steps[] = {"batch", "extern", "interactive"};
	struct text step = {cell.data, cell.size - 1};
	bool has_dot = text_find_byte(step, '.');
	struct text allocation = text_cut(&step, '.');

	if (!has_dot && !is_start(allocation, previous))
		return false;
	if (!job_id_parse(has_dot ? allocation : previous, id))
		return false;
	name.size -= name.size > 2 && text_ends(name, "+");
	for (size_t i = 0; i < COUNT_OF(steps); i++) {
		id->step = text_of(steps[i]);
		if (step.size > 0 ? is_start(step, id->step)
		                  : name.size > 4 && is_start(name, id->step))
			return true;
	}
	return false;
}
