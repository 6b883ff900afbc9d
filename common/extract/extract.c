#include "common/extract/extract.h"

#include <errno.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/extract/loop.h"
#include "common/extract/parts.h"
#include "common/io/child.h"

void extract_add_options(struct command *command, struct extract_options *options)
{
	options_add(command,
	            (struct option_spec[]){
			    {'m', "match", "REGEX", "only the metrics that match; repeatable",
	                     .list = &options->matches},
			    {'l', "label", "KEY=VALUE", "add a constant leading column",
	                     .list = &options->labels},
			    {'p', "path-labels", "REGEX",
	                     "add a column for each named group, from the input's path",
	                     .string = &options->path_labels},
			    {0, "files-from", "LIST", "read more input names from LIST, one a line",
	                     .string = &options->files_from},
			    {0, "members", "GLOB",
	                     "the files to read in folders and tar archives; repeatable",
	                     .list = &options->members},
			    {0, "as-parts", NULL, NULL, .flag = &options->parts},
			    {'k', "keep-going", NULL,
	                     "report a bad input, go on, and exit 1 at the end",
	                     .flag = &options->keep_going},
			    {0, "allow-truncated", NULL,
	                     "keep the complete records of a cut input, and warn",
	                     .flag = &options->allow_truncated},
			    {0}});
	options_add_jobs(command);
}

void extract_take_turn(struct extraction *job)
{
	struct extract_loop *loop = job->loop;

	if (job->has_turn)
		return;
	pthread_mutex_lock(&loop->lock);
	while (loop->turn != job->index)
		pthread_cond_wait(&loop->turn_passed, &loop->lock);
	pthread_mutex_unlock(&loop->lock);
	job->has_turn = true;
}

static void pass_turn(struct extraction *job)
{
	pthread_mutex_lock(&job->loop->lock);
	job->loop->turn++;
	pthread_mutex_unlock(&job->loop->lock);
	pthread_cond_broadcast(&job->loop->turn_passed);
	job->has_turn = false;
}

/* Where the next byte of output will be. Parts go to a file, so it can tell. */
static uint64_t output_offset(const struct output *output)
{
	off_t offset = lseek(output->descriptor, 0, SEEK_CUR);

	if (offset < 0)
		die_usage("--as-parts needs a file as its output");
	return (uint64_t)offset + output->buffer.size;
}

static void start_table(struct extract_loop *loop)
{
	if (loop->options->parts)
		loop->table_start = output_offset(&loop->output);
	buffer_add(&loop->output.buffer, buffer_text(&loop->header));
	loop->last_number = loop->notes.size = 0;
	loop->table_has_failed = false;
}

static void finish_table(struct extract_loop *loop)
{
	repeats_free(&loop->repeats);
	if (loop->extractor->write_held)
		loop->extractor->write_held(&loop->output, loop->extractor->settings);
	if (loop->options->parts)
		part_finish(&loop->output.buffer, output_offset(&loop->output) - loop->table_start,
		            buffer_text(&loop->notes), loop->table_has_failed);
}

static bool claim(struct extraction *job)
{
	pthread_mutex_lock(&job->loop->lock);
	job->index = job->loop->claimed++;
	pthread_mutex_unlock(&job->loop->lock);
	return job->index < job->loop->inputs.count;
}

static struct extraction job_start(struct extract_loop *loop)
{
	return (struct extraction){.loop = loop,
	                           .matcher = matcher_compile("--match", &loop->options->matches)};
}

static void *work(void *argument)
{
	struct extraction *job = argument;
	struct extract_loop *loop = job->loop;

	while (claim(job)) {
		job_run(job);
		if (loop->extractor->read_end && job->index + 1 == loop->inputs.count)
			job_end_reading(job);
		if (loop->options->parts && loop->inputs.items[job->index].ends_operand &&
		    job->index + 1 < loop->inputs.count) {
			finish_table(loop);
			start_table(loop);
		}
		pass_turn(job);
	}
	return NULL;
}

static void job_finish(struct extraction *job)
{
	const struct extractor *extractor = job->loop->extractor;

	misses_merge(&job->loop->misses, &job->matcher);
	if (job->local)
		(extractor->free_local ? extractor->free_local : free)(job->local);
	matcher_free(&job->matcher);
	buffer_free(&job->labels);
	buffer_free(&job->rows);
	buffer_free(&job->beside_path);
}

static void work_in_threads(struct extract_loop *loop)
{
	size_t count = loop->extractor->parallel ? threads_allowed() : 1, started = 1;

	count = count < loop->inputs.count ? count : loop->inputs.count;
	struct worker {
		pthread_t thread;
		struct extraction job;
		char apart[128]; /* no cache line is shared */
	} *workers = allocate(count, sizeof *workers);

	for (size_t i = 0; i < count; i++)
		workers[i].job = job_start(loop);
	while (started < count &&
	       thread_start(&workers[started].thread, work, &workers[started].job))
		started++;
	work(&workers[0].job);
	while (started > 1)
		pthread_join(workers[--started].thread, NULL);
	for (size_t i = 0; i < count; i++)
		job_finish(&workers[i].job);
	free(workers);
}

static void conclude(struct extract_loop *loop)
{
	char *inputs = loop->files_read == 1 && strcmp(loop->inputs.items[0].path, "-") != 0
	                       ? string_format("%s", loop->inputs.items[0].path)
	                       : string_format(loop->files_read > 1 ? "the inputs" : "the input");

	misses_finish(&loop->misses, inputs);
	if (!loop->takes_notes) { /* else this call has only some of the inputs */
		picker_review(&loop->picker);
		if (loop->extractor->review)
			loop->extractor->review(loop->extractor->settings);
	}
	if (!loop->options->parts)
		part_notes_save(buffer_text(&loop->notes));
	free(inputs);
	buffer_free(&loop->notes);
}

static int read_all(struct extract_loop *loop)
{
	bool is_inspected = loop->extractor->write_held && !loop->takes_notes;

	loop->output = is_inspected ? table_output() : output_standard();
	loop->progress = progress_start();
	start_table(loop);
	work_in_threads(loop);
	report_progress("");
	finish_table(loop);
	output_close(&loop->output);
	conclude(loop);
	return loop->status;
}

/* An extractor that remembers its inputs makes each part in a process that has seen no other. */
static int read_apart(struct extract_loop *loop)
{
	struct inputs all = loop->inputs;
	int worst = EXIT_SUCCESS;

	for (size_t first = 0, last = 0; last < all.count; last++) {
		if (!all.items[last].ends_operand)
			continue;
		pid_t child = fork();
		if (child < 0)
			die("cannot start a process: %s", strerror(errno));
		if (child == 0) {
			loop->inputs = (struct inputs){all.items + first, last + 1 - first};
			quick_exit(read_all(loop));
		}
		int status = child_wait(child);
		worst = status > worst ? status : worst;
		first = last + 1;
	}
	return worst;
}

static void prepare_labels(struct extract_loop *loop)
{
	const struct extract_options *options = loop->options;
	bool named = options->files_from || loop->inputs.count > 1 ||
	             strcmp(loop->inputs.items[0].path, "-") != 0;

	loop->labels.constants = options->labels;
	loop->labels.file = named && !options->path_labels;
	if (options->path_labels)
		loop->labels.path = pattern_compile("--path-labels", options->path_labels);
	labels_header(&loop->labels, loop->extractor->columns, &loop->header);
}

int extract_run(const struct extractor *extractor, const struct extract_options *options,
                struct strings files)
{
	struct extract_loop loop = {
		.extractor = extractor,
		.options = options,
		.picker = {options->members, extractor->usual_names, extractor->beside,
	                   allocate(options->members.count, sizeof(atomic_bool))},
		.takes_notes = options->parts || part_notes_are_wanted(),
		.lock = PTHREAD_MUTEX_INITIALIZER,
		.turn_passed = PTHREAD_COND_INITIALIZER,
		.misses = {&options->matches}};

	loop.inputs = inputs_list(files, options->files_from, &loop.picker);
	prepare_labels(&loop);
	bool remembers = extractor->write_held || extractor->read_end || extractor->review;
	int status = options->parts && remembers ? read_apart(&loop) : read_all(&loop);

	free(loop.picker.has_matched);
	visits_free(&loop.visits);
	pattern_free(loop.labels.path);
	buffer_free(&loop.header);
	inputs_free(&loop.inputs);
	return status;
}
