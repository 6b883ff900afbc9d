#include "filters/records/sacct2tsv/jobs.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/parse.h"

enum sighting { SAW_JOB = 1, SAW_STEP = 2, SAW_OUTER_STEP = 4 };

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

	if (value.size == 0 || !parse_loosely(value, &new) || !number_present(new))
		return;
	if (tally->job == jobs->job_serial && tally->value.size > 0)
		parse_loosely(buffer_text(&tally->value), &old);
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

/* A job's line covers its steps, and the steps batch and extern cover the numbered ones. */
static void note_sighting(struct jobs *jobs)
{
	const struct sacct_reader *reader = jobs->reader;
	struct text step = reader->id.step;
	enum sighting sighting = step.size == 0           ? SAW_JOB
	                         : is_digit(step.data[0]) ? SAW_STEP
	                                                  : SAW_OUTER_STEP;
	size_t number = dictionary_add(&jobs->seen, reader->id.allocation);

	jobs->is_repeated = number < jobs->sightings.size && sighting == SAW_JOB;
	if (number == jobs->sightings.size)
		buffer_add_byte(&jobs->sightings, (char)sighting);
	else if (jobs->sightings.data[number] != (char)sighting)
		input_fail(
			reader->input,
			"%s covers the same time as an earlier line, but does not follow its job's "
			"own line; --steps gives a row for each line",
			quote(reader->id_column->cell).string);
}

static void start_job(struct jobs *jobs)
{
	const struct sacct_reader *reader = jobs->reader;

	learn_names(jobs);
	jobs->job_serial++;
	jobs->order_count = 0;
	jobs->output = reader->outputs;
	jobs->line = reader->input->line;
	for (size_t i = 0; i < reader->record.count; i++)
		set(jobs, reader->record.fields[i].name, flat_field_value(&reader->record, i), 0);
	jobs->id = (struct job_id){0};
	jobs->is_repeated = false;
	if (!reader->id_column)
		return;
	buffer_set(&jobs->allocation, reader->id_column->cell);
	job_id_parse(buffer_text(&jobs->allocation), &jobs->id);
	note_sighting(jobs);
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

/* Whether the reader's line is a step of the job at hand. */
static bool is_own_step(struct jobs *jobs)
{
	const struct sacct_reader *reader = jobs->reader;
	bool has_job = jobs->job_serial > 0 && jobs->id.step.size == 0;

	if (!reader->id_column) {
		if (reader->job_column)
			return has_job && reader->job_column->cell.size == 0;
		if (has_job || jobs->wants_only_jobs)
			input_fail(reader->input,
			           "a row for each job needs the field JobID, to tell jobs from "
			           "steps; --steps gives a row for each line, as suits sacct -X");
		return false;
	}
	if (reader->id.step.size == 0)
		return false;
	if (has_job && text_equal(reader->id.allocation, jobs->id.allocation))
		return true;
	if (jobs->wants_only_jobs)
		input_fail(reader->input,
		           "the step %s does not follow its job's line, as --by-job needs",
		           quote(reader->id_column->cell).string);
	return false;
}

/* Reads on to the line that starts the next row. */
static bool fold_steps(struct jobs *jobs)
{
	while (sacct_next(jobs->reader)) {
		if (!is_own_step(jobs))
			return !jobs->reader->input->failure;
		fold_step(jobs);
	}
	return false;
}

/* Outputs for periods that touch both list the jobs that ran across the border. */
static bool is_copy(struct jobs *jobs)
{
	struct job_history *history = jobs->history;
	size_t known = history->hashes.count, output = history->output_count + jobs->output;
	struct text values = buffer_text(&jobs->record.values);
	uint64_t hash = XXH3_64bits(values.data, values.size);
	size_t number = dictionary_add(&history->hashes, TEXT_OF_OBJECT(hash));

	history->outputs = grow(history->outputs, &history->capacity, number + 1, sizeof output);
	if (number == known)
		history->outputs[number] = output;
	return history->outputs[number] != output;
}

static void warn_of_repeat(struct jobs *jobs, const char *outcome)
{
	struct input *input = jobs->reader->input;
	size_t line = input->line;

	input->line = jobs->line;
	if (!jobs->has_warned)
		input_warn(input, "job %s is listed again, %s", quote(jobs->id.allocation).string,
		           outcome);
	input->line = line;
	jobs->has_warned = true;
}

/* A job at which the input fails may lack steps, so it has no row. */
bool jobs_next(struct jobs *jobs)
{
	if (jobs->job_serial == 0)
		jobs->has_next = fold_steps(jobs);
	while (jobs->has_next) {
		start_job(jobs);
		jobs->has_next = fold_steps(jobs);
		if (jobs->reader->input->failure)
			return false;
		write_job(jobs);
		if (jobs->id.job.size == 0 || !is_copy(jobs)) {
			if (jobs->is_repeated)
				warn_of_repeat(
					jobs,
					"as after a requeue; such jobs have a row for each time");
			return true;
		}
		warn_of_repeat(jobs, "just as in an earlier output; such jobs have one row");
	}
	return false;
}

void job_history_free(struct job_history *history)
{
	dictionary_free(&history->hashes);
	free(history->outputs);
	*history = (struct job_history){0};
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
	buffer_free(&jobs->sightings);
	jobs->history->output_count += jobs->reader->outputs;
}
