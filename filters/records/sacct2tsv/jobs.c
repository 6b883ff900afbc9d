#include "filters/records/sacct2tsv/jobs.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/parse.h"

/* One field of the job. */
struct tally {
	enum fold fold;
	size_t leader; /* for FOLD_WITH_LEADER: a name's number, or DICTIONARY_ABSENT */

	uint64_t job;  /* the job that has it */
	uint64_t step; /* the step that gave it, or 0 for the job's own line */
	struct buffer value;
};

/* Steps run side by side: their time and traffic add up, but not their peaks or nodes' energy. */
static enum fold fold_of(const struct field *field, struct text resource)
{
	if (!field)
		return FOLD_NEVER;
	bool adds_up = text_is(resource, "cpu") || text_is(resource, "pages") ||
	               text_starts(resource, "fs/") || text_starts(resource, "ic/");
	return field->fold == FOLD_SUM && !adds_up ? FOLD_GREATEST : field->fold;
}

/* TRESUsageInMaxNode.mem follows TRESUsageInMax.mem. */
static size_t find_leader(const struct dictionary *names, struct text name)
{
	struct text resource = name, field = text_cut(&resource, '.');
	struct buffer leader = {0};

	buffer_set(&leader, (struct text){field.data, field.size - strlen("Node")});
	buffer_add(&leader, text_after(name, field.size));
	size_t number = dictionary_find(names, buffer_text(&leader));
	buffer_free(&leader);
	return number;
}

static void learn_names(struct jobs *jobs)
{
	const struct dictionary *names = &jobs->reader->record.names;

	if (jobs->tally_count == names->count)
		return;
	jobs->tallies =
		grow(jobs->tallies, &jobs->tally_capacity, names->count, sizeof *jobs->tallies);
	for (; jobs->tally_count < names->count; jobs->tally_count++) {
		struct text resource = dictionary_key(names, jobs->tally_count);
		const struct field *field = field_named(text_cut(&resource, '.'));

		jobs->tallies[jobs->tally_count].fold = fold_of(field, resource);
		jobs->tallies[jobs->tally_count].leader = DICTIONARY_ABSENT;
	}
}

static void set(struct jobs *jobs, size_t name, struct text value, uint64_t step)
{
	struct tally *tally = &jobs->tallies[name];

	if (tally->job != jobs->job_serial) {
		jobs->order = grow(jobs->order, &jobs->order_capacity, jobs->order_count + 1,
		                   sizeof *jobs->order);
		jobs->order[jobs->order_count++] = name;
	}
	tally->job = jobs->job_serial;
	tally->step = step;
	buffer_set(&tally->value, value);
}

static void fold_number(struct jobs *jobs, size_t name, struct text value)
{
	const struct tally *tally = &jobs->tallies[name];
	struct number old = {0}, new = {0};
	char digits[FORMAT_SIZE];

	if (!parse_number(value, '.', &new) || !number_present(new))
		return;
	if (tally->job == jobs->job_serial)
		parse_number(buffer_text(&tally->value), '.', &old);
	if (number_present(old) && tally->fold == FOLD_SUM) {
		if (tally->step == 0)
			return;
		value = text_between(digits, format_number(digits, number_add(old, new)));
	} else if (number_present(old) &&
	           number_compare(new, old) * (tally->fold == FOLD_LEAST ? -1 : 1) <= 0) {
		return;
	}
	set(jobs, name, value, jobs->step_serial);
}

static void follow_leader(struct jobs *jobs, size_t name, struct text value)
{
	const struct dictionary *names = &jobs->reader->record.names;
	struct tally *tally = &jobs->tallies[name];

	if (tally->leader == DICTIONARY_ABSENT)
		tally->leader = find_leader(names, dictionary_key(names, name));
	if (tally->leader != DICTIONARY_ABSENT &&
	    jobs->tallies[tally->leader].step == jobs->step_serial)
		set(jobs, name, value, jobs->step_serial);
}

static void fold_step(struct jobs *jobs)
{
	const struct flat_record *step = &jobs->reader->record;

	learn_names(jobs);
	jobs->step_serial++;
	for (size_t i = 0; i < step->count; i++) {
		enum fold fold = jobs->tallies[step->fields[i].name].fold;

		if (fold != FOLD_NEVER && fold != FOLD_WITH_LEADER)
			fold_number(jobs, step->fields[i].name, flat_field_value(step, i));
	}
	for (size_t i = 0; i < step->count; i++)
		if (jobs->tallies[step->fields[i].name].fold == FOLD_WITH_LEADER)
			follow_leader(jobs, step->fields[i].name, flat_field_value(step, i));
}

static void start_job(struct jobs *jobs)
{
	const struct sacct_reader *reader = jobs->reader;

	learn_names(jobs);
	jobs->job_serial++;
	jobs->order_count = 0;
	for (size_t i = 0; i < reader->record.count; i++)
		set(jobs, reader->record.fields[i].name, flat_field_value(&reader->record, i), 0);
	buffer_set(&jobs->allocation, reader->id.allocation);
	job_id_parse(buffer_text(&jobs->allocation), &jobs->id);
	if (dictionary_add_new(&jobs->seen, reader->id.allocation) || jobs->has_warned)
		return;
	jobs->has_warned = true;
	input_warn(
		reader->input,
		"job %s is listed again, as after a requeue or in outputs that overlap; such jobs "
		"have a row for each time",
		quote(reader->id.allocation).string);
}

static void write_job(struct jobs *jobs)
{
	struct flat_scope top = flat_start(&jobs->record);

	for (size_t i = 0; i < jobs->order_count; i++) {
		size_t name = jobs->order[i];

		flat_key(&jobs->record, &top, dictionary_key(&jobs->reader->record.names, name));
		flat_value(&jobs->record, buffer_text(&jobs->tallies[name].value));
	}
}

/* Reads on to the next job's own line. */
static bool fold_steps(struct jobs *jobs)
{
	struct sacct_reader *reader = jobs->reader;

	while (sacct_next(reader)) {
		if (!reader->id_column)
			return input_fail(reader->input, "--by-job needs the field JobID");
		if (reader->id.step.size == 0)
			return true;
		if (!text_equal(reader->id.allocation, buffer_text(&jobs->allocation)))
			return input_fail(
				reader->input,
				"the step %s does not follow its job's line, as --by-job needs",
				quote(reader->id_column->cell).string);
		fold_step(jobs);
	}
	return false;
}

/* A job at which the input fails may lack steps, so it has no row. */
bool jobs_next(struct jobs *jobs)
{
	if (jobs->job_serial == 0)
		jobs->has_next = fold_steps(jobs);
	if (!jobs->has_next)
		return false;
	start_job(jobs);
	jobs->has_next = fold_steps(jobs);
	write_job(jobs);
	return !jobs->reader->input->failure;
}

void jobs_free(struct jobs *jobs)
{
	for (size_t i = 0; i < jobs->tally_count; i++)
		buffer_free(&jobs->tallies[i].value);
	free(jobs->tallies);
	free(jobs->order);
	flat_free(&jobs->record);
	buffer_free(&jobs->allocation);
	dictionary_free(&jobs->seen);
}
