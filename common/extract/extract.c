#include "common/extract/extract.h"

#include <stdatomic.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/base/threads.h"
#include "common/extract/labels.h"
#include "common/extract/progress.h"

/* How much an input that is read ahead of its turn may hold back. */
enum { MOST_HELD = 4 * 1024 * 1024 };

struct extract_loop {
	const struct extractor *extractor;
	const struct extract_options *options;
	struct strings paths;

	pthread_mutex_t lock; /* for `labels`, `claimed` and changes of `turn` */
	pthread_cond_t turn_passed;
	struct labels labels;
	size_t claimed;
	atomic_size_t turn;

	/* The rest belongs to the input whose turn it is. */
	struct output output; /* holds the header until there is something to put under it */
	struct progress progress;
	struct dictionary labels_seen;
	bool warned_of_labels;
	uint64_t last_number;
	struct output numbers; /* $PERFPIPE_NUMBERS, if it is set; see perfpipe-sweep(1) */
	int status;
};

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

uint64_t extract_next_named_number(struct extraction *job, struct text identity)
{
	struct extract_loop *loop = job->loop;

	extract_take_turn(job);
	if (loop->numbers.name) {
		row_string(&loop->numbers.buffer, loop->extractor->columns[0]);
		row_text(&loop->numbers.buffer, identity);
		output_end_row(&loop->numbers);
	}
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
}

void extract_write_batch(struct extraction *job)
{
	if (job->loop->turn == job->index || job->committed >= MOST_HELD)
		write_committed(job);
}

bool extract_open_beside(struct extraction *job, const char *name, struct input *file)
{
	const char *slash = strrchr(job->path, '/');

	buffer_set(&job->beside_path, text_between(job->path, slash ? slash + 1 : job->path));
	buffer_add_string(&job->beside_path, name);
	return input_open(file, buffer_string(&job->beside_path));
}

static void observe(void *context, enum input_event event)
{
	struct extraction *job = context;
	struct extract_loop *loop = job->loop;

	if (event == INPUT_PAUSING)
		write_committed(job);
	else if (loop->turn == job->index)
		progress_update(&loop->progress, job->index + 1, loop->paths.count,
		                job->input.source.offset);
}

/* Gives `job` the next input and its labels. False when none is left. */
static bool claim(struct extraction *job, bool *labelled)
{
	struct extract_loop *loop = job->loop;

	pthread_mutex_lock(&loop->lock);
	job->index = loop->claimed++;
	bool any = job->index < loop->paths.count;
	if (any) {
		job->path = loop->paths.items[job->index];
		job->labels.size = 0;
		*labelled = labels_cells(&loop->labels, job->path, &job->labels);
	}
	pthread_mutex_unlock(&loop->lock);
	return any;
}

static void check_labels(struct extraction *job)
{
	struct extract_loop *loop = job->loop;

	if (dictionary_add_new(&loop->labels_seen, buffer_text(&job->labels)) ||
	    loop->warned_of_labels)
		return;
	loop->warned_of_labels = true;
	warn("%s: an earlier input has the same labels, %s", job->input.name,
	     quote(text_trim(buffer_text(&job->labels))).string);
}

static void judge(struct extraction *job)
{
	struct extract_loop *loop = job->loop;
	const struct input *input = &job->input;

	if (!input->failure)
		return;
	if (input_is_empty(input) && loop->options->allow_truncated) {
		warn("%s: the input is empty", input->name);
		return;
	}
	if (input->cut && loop->options->allow_truncated) {
		warn("%s; kept the complete records", input->failure);
		return;
	}
	report("%s%s", input->failure,
	       input->cut ? "; --allow-truncated keeps the complete records" : "");
	if (!loop->options->keep_going)
		quick_exit(EXIT_FAILURE);
	loop->status = EXIT_FAILURE;
}

static void extract_one(struct extraction *job, bool labelled)
{
	const struct extractor *extractor = job->loop->extractor;

	if (input_open(&job->input, job->path) && !labelled)
		input_fail(&job->input, "the path does not match --path-labels %s",
		           quote(text_of(job->loop->options->path_labels)).string);
	job->input.observer = observe;
	job->input.context = job;
	if (!job->input.failure)
		extractor->read(job, extractor->settings);
	job->rows.size = job->committed;
	write_committed(job);
	if (labelled)
		check_labels(job);
	judge(job);
	pass_turn(job);
	input_close(&job->input);
}

static void *work(void *argument)
{
	struct extract_loop *loop = argument;
	struct extraction job = {.loop = loop,
	                         .matcher = matcher_compile("--match", &loop->options->matches)};

	for (bool labelled; claim(&job, &labelled);)
		extract_one(&job, labelled);
	if (job.local)
		(loop->extractor->free_local ? loop->extractor->free_local : free)(job.local);
	matcher_free(&job.matcher);
	buffer_free(&job.labels);
	buffer_free(&job.rows);
	buffer_free(&job.beside_path);
	return NULL;
}

static void work_in_threads(struct extract_loop *loop)
{
	pthread_t threads[THREADS_MOST];
	size_t wanted = loop->extractor->parallel ? threads_allowed() : 1, started = 0;

	matcher_check("--match", &loop->options->matches);
	wanted = wanted < loop->paths.count ? wanted : loop->paths.count;
	while (started + 1 < wanted && thread_start(&threads[started], work, loop))
		started++;
	work(loop);
	while (started > 0)
		pthread_join(threads[--started], NULL);
}

static struct strings list_paths(struct strings files, const char *list)
{
	struct strings paths = {0};
	struct input input;

	for (size_t i = 0; i < files.count; i++)
		strings_add(&paths, text_copy(text_of(files.items[i])));
	if (!list) {
		if (paths.count == 0)
			strings_add(&paths, text_copy(text_of("-")));
		return paths;
	}
	input_open(&input, list);
	for (struct text line; input_line(&input, &line);)
		if (text_find_byte(line, '\0'))
			input_fail(&input, "a name holds a NUL byte; give one name a line");
		else if (text_trim(line).size > 0)
			strings_add(&paths, text_copy(line));
	if (paths.count == 0)
		input_fail(&input, "the list names no input");
	input_finish(&input);
	return paths;
}

static void prepare_labels(struct extract_loop *loop)
{
	const struct extract_options *options = loop->options;
	bool named = options->files_from || loop->paths.count > 1 ||
	             strcmp(loop->paths.items[0], "-") != 0;

	loop->labels.constants = options->labels;
	loop->labels.file = named && !options->path_labels;
	if (options->path_labels)
		loop->labels.path = pattern_compile("--path-labels", options->path_labels);
	labels_header(&loop->labels, loop->extractor->columns, &loop->output.buffer);
}

int extract_run(const struct extractor *extractor, const struct extract_options *options,
                struct strings files)
{
	struct extract_loop loop = {.extractor = extractor,
	                            .options = options,
	                            .paths = list_paths(files, options->files_from),
	                            .lock = PTHREAD_MUTEX_INITIALIZER,
	                            .turn_passed = PTHREAD_COND_INITIALIZER,
	                            .output = extractor->write_held ? table_output()
	                                                            : output_standard(),
	                            .progress = progress_start()};
	const char *numbers = getenv("PERFPIPE_NUMBERS");

	prepare_labels(&loop);
	if (numbers)
		loop.numbers = output_create(numbers, numbers);
	work_in_threads(&loop);
	report_progress("");
	if (extractor->write_held)
		extractor->write_held(&loop.output, extractor->settings);
	output_close(&loop.output);
	if (numbers)
		output_close(&loop.numbers);
	else if (extractor->review)
		extractor->review(extractor->settings);

	pattern_free(loop.labels.path);
	dictionary_free(&loop.labels_seen);
	for (size_t i = 0; i < loop.paths.count; i++)
		free((void *)loop.paths.items[i]);
	free(loop.paths.items);
	return loop.status;
}
