/* One input, from its opening to the verdict on it. */
#include <sys/stat.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/extract/loop.h"
#include "common/extract/parts.h"
#include "common/io/read_log.h"

/* How much an input that is read ahead of its turn may hold back. */
enum { MOST_HELD = 4 * 1024 * 1024 };

/* Labels that the input gives may stand before it. */
static const char *numbered_column(const struct extractor *extractor)
{
	for (const char *const *column = extractor->columns; *column; column++)
		if (strcmp(*column, "run") == 0 || strcmp(*column, "report") == 0)
			return *column;
	return extractor->columns[0];
}

uint64_t extract_next_named_number(struct extraction *job, struct text identity)
{
	struct extract_loop *loop = job->loop;

	extract_take_turn(job);
	if (loop->takes_notes)
		part_note_number(&loop->notes, numbered_column(loop->extractor), identity);
	return ++loop->last_number;
}

uint64_t extract_next_number(struct extraction *job)
{
	return extract_next_named_number(job, text_of(""));
}

static void write_committed(struct extraction *job)
{
	extract_take_turn(job);
	if (job->committed == 0)
		return;
	struct output *output = &job->loop->output;
	struct text rows = {job->rows.data, job->committed};
	/* One write with the header, so that head -1 finds us done. */
	if (output->buffer.size > 0) {
		buffer_add(&output->buffer, rows);
		output_flush(output);
	} else {
		output_write(output, rows);
	}
	buffer_drop(&job->rows, job->committed);
	job->committed = 0;
	job->has_rows = true;
}

void extract_write_batch(struct extraction *job)
{
	if (job->loop->turn == job->index || job->committed >= MOST_HELD)
		write_committed(job);
}

bool extract_open_beside(struct extraction *job, const char *name, struct input *file)
{
	const char *slash = strrchr(job->path, '/');
	struct buffer *path = &job->beside_path;

	buffer_set(path, text_between(job->path, slash ? slash + 1 : job->path));
	buffer_add_string(path, name);
	if (!job->archive)
		return inputs_open_any_copy(path, file);
	if (archive_open_file(job->archive, buffer_string(path), file))
		return !file->failure;
	input_open_memory(file, buffer_string(path), (struct text){0});
	return input_fail(file, "cannot open: the archive has no such file");
}

static void observe(void *context, enum input_event event)
{
	struct extraction *job = context;
	struct extract_loop *loop = job->loop;

	if (event == INPUT_PAUSING)
		write_committed(job);
	if (loop->turn == job->index && (event == INPUT_READING || job->archive))
		progress_update(&loop->progress, job->index + 1, loop->inputs.count,
		                job->input.source.offset);
}

static void watch(struct extraction *job, struct input *input)
{
	input->observer = observe;
	input->context = job;
}

static bool take_labels(struct extraction *job)
{
	struct extract_loop *loop = job->loop;

	job->labels.size = 0;
	pthread_mutex_lock(&loop->lock);
	bool fits = labels_cells(&loop->labels, job->path, &job->labels);
	pthread_mutex_unlock(&loop->lock);
	return fits || input_fail(&job->input, "the path does not match --path-labels %s",
	                          quote(text_of(loop->options->path_labels)).string);
}

static const char *advice_for(const struct input *input)
{
	if (input_is_empty(input) && !input->source.regular && input->source.descriptor >= 0)
		return "; if an earlier command failed, its message has the cause";
	return input->cut ? "; --allow-truncated keeps the complete records" : "";
}

static void judge(struct extract_loop *loop, const struct input *input)
{
	if (!input->failure)
		return;
	if (loop->options->allow_truncated && input_is_empty(input)) {
		warn("%s: the input is empty, so it gives no row", input->name);
	} else if (loop->options->allow_truncated && input->cut) {
		warn("%s; kept the complete records", input->failure);
	} else {
		report("%s%s", input->failure, advice_for(input));
		if (!loop->options->keep_going && !loop->options->parts)
			quick_exit(EXIT_FAILURE);
		loop->table_has_failed = true;
		loop->status = EXIT_FAILURE;
	}
}

static void check_repeats(struct extraction *job)
{
	struct extract_loop *loop = job->loop;

	if (loop->extractor->pools_repeats)
		return;
	if (loop->takes_notes)
		part_note_labels(&loop->notes, buffer_text(&job->labels));
	if (!loop->options->parts)
		repeats_check_labels(&loop->repeats, job->input.name, buffer_text(&job->labels));
}

/* A wide table has a row for a record even if none of its names match. */
static void check_yield(struct extraction *job)
{
	struct extract_loop *loop = job->loop;
	const struct extractor *extractor = loop->extractor;
	uint64_t held = extractor->held_count ? *extractor->held_count : loop->held_before + 1;
	bool has_rows = extractor->write_held ? held > loop->held_before : job->has_rows;

	loop->held_before = held;
	if (job->expects_no_row)
		return;
	if (job->has_rows || job->matcher.accepted > 0)
		misses_release(&loop->misses);
	else if (job->input.failure || misses_blame(&loop->misses, &job->matcher, job->input.name))
		return;
	if (!has_rows && !job->input.failure && job->input.warnings == 0)
		warn("%s: this input gives no row", job->input.name);
}

/* The name under which the input came before, or NULL. Labels from its path make it another run. */
static const char *find_visit(struct extraction *job, struct visits *visits)
{
	struct extract_loop *loop = job->loop;
	struct buffer scope = {0};

	buffer_printf(&scope, "%zu\t",
	              loop->options->parts ? loop->inputs.items[job->index].operand : 0);
	if (loop->labels.path)
		buffer_add(&scope, buffer_text(&job->labels));
	const char *same =
		job->input.failure ? NULL : visits_find(visits, buffer_text(&scope), &job->input);
	buffer_free(&scope);
	return same;
}

/* find_visit() among the inputs. Each must call it once. */
static const char *visit_in_order(struct extraction *job)
{
	struct extract_loop *loop = job->loop;

	pthread_mutex_lock(&loop->lock);
	while (loop->visited != job->index)
		pthread_cond_wait(&loop->turn_passed, &loop->lock);
	const char *same = find_visit(job, &loop->visits);
	loop->visited++;
	pthread_mutex_unlock(&loop->lock);
	pthread_cond_broadcast(&loop->turn_passed);
	return same;
}

static void pass_over(struct extraction *job, const char *same)
{
	extract_take_turn(job);
	visits_warn(&job->input, same);
	input_close(&job->input);
}

/* `job->input` is open, and is left closed. `members` are those of its archive so far, or NULL. */
static void read_file(struct extraction *job, struct visits *members)
{
	struct extract_loop *loop = job->loop;
	bool is_labelled = take_labels(job);
	const char *same = members ? find_visit(job, members) : visit_in_order(job);

	if (same) {
		pass_over(job, same);
		return;
	}
	watch(job, &job->input);
	job->has_rows = job->expects_no_row = false;
	job->matcher.round++;
	job->matcher.accepted = 0;
	if (!job->input.failure)
		loop->extractor->read(job, loop->extractor->settings);
	job->rows.size = job->committed;
	write_committed(job);
	loop->files_read++;
	if (is_labelled)
		check_repeats(job);
	check_yield(job);
	judge(loop, &job->input);
	input_close(&job->input);
}

/* Standard input alone gets no column `file`, unless it turns out to hold files. */
static void name_files(struct extract_loop *loop)
{
	if (loop->labels.file || loop->labels.path)
		return;
	loop->labels.file = true;
	loop->output.buffer.size = 0;
	labels_header(&loop->labels, loop->extractor->columns, &loop->output.buffer);
}

static void read_archive(struct extraction *job)
{
	struct extract_loop *loop = job->loop;
	struct input whole = job->input;
	struct visits members = {0};
	size_t count = 0;

	watch(job, &whole);
	job->input = (struct input){0};
	name_files(loop);
	if (picker_can_pick(&loop->picker)) {
		job->archive = archive_start(&whole, picker_choose, &loop->picker);
		for (; (job->path = archive_next(job->archive, &job->input)); count++)
			read_file(job, &members);
		visits_free(&members);
		archive_free(job->archive);
		job->archive = NULL;
	}
	if (count == 0)
		picker_refuse(&loop->picker, &whole, "tar archive");
	extract_take_turn(job);
	judge(loop, &whole);
	input_close(&whole);
}

void job_end_reading(struct extraction *job)
{
	struct extract_loop *loop = job->loop;

	loop->extractor->read_end(job, loop->extractor->settings);
	write_committed(job);
	if (job->matcher.accepted > 0)
		misses_release(&loop->misses);
}

static void explain_broken_link(struct extraction *job)
{
	struct stat status;

	if (stat(job->path, &status) == 0 || lstat(job->path, &status) != 0)
		return;
	input_close(&job->input);
	input_open_memory(&job->input, job->path, (struct text){0});
	input_fail(&job->input,
	           "this is a link to nothing, so a run may be missing; mend it or remove it");
}

void job_run(struct extraction *job)
{
	struct extract_loop *loop = job->loop;
	struct input *input = &job->input;

	job->path = loop->inputs.items[job->index].path;
	read_log_set_input(job->path);
	if (!input_open(input, job->path))
		explain_broken_link(job);
	if (input->source.is_folder) {
		/* The reader fails with these words, unless it knows what this folder is. */
		input->source.end = SOURCE_FAILED;
		input->source.problem = "this is a folder; pick its files with --members GLOB";
		if (picker_can_pick(&loop->picker))
			picker_refuse(&loop->picker, input, "folder");
	}
	bool (*is_own_archive)(struct input *) = loop->extractor->is_own_archive;
	if (!input_is_archive(input) || (is_own_archive && is_own_archive(input))) {
		read_file(job, NULL);
	} else {
		job->labels.size = 0;
		const char *same = visit_in_order(job);

		if (same)
			pass_over(job, same);
		else
			read_archive(job);
	}
	read_log_set_input("");
}
