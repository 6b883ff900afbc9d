/* Puts the lines of perf script together into samples, and adds those up. */
#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/profile/stacks2tsv/perf_lines.h"
#include "filters/profile/stacks2tsv/stacks.h"

/* The same lines of frames come again and again, so we keep so many bytes of them, parsed. */
enum { MOST_REMEMBERED = 4 * 1024 * 1024 };

struct frame {
	uint64_t address;
	uint32_t name;
	bool is_inlined;
};

struct event {
	uint32_t metric;
	bool has_periods;
	int exponent; /* -9 for a clock, whose periods are nanoseconds */
};

/* A thread may be renamed while it runs, so its rows are labelled only at the end. */
struct thread {
	struct buffer process, label;
};

struct tally_key {
	uint32_t thread, event, node;
};

struct reader {
	struct input *input;
	const struct stack_options *options;
	struct profile *profile;

	struct dictionary lines, event_names, thread_ids, tally_keys;
	struct frame *parsed;
	struct event *events;
	struct thread *threads;
	int128 *tallies;
	size_t parsed_capacity, event_capacity, thread_capacity, tally_capacity;
	struct buffer scratch;

	/* The current sample. */
	bool is_open;
	bool is_one_line; /* its head had more, so it is whole even if no stack follows */
	struct tally_key key;
	uint64_t weight;
	uint32_t command, lone_name;
	bool has_lone_frame;
	struct frame *frames; /* the innermost first */
	size_t depth, frame_capacity;
	bool has_stacks; /* an empty line has ended some sample */

	/* The last sample's path, the outermost first. The next one shares most of it. */
	struct step {
		uint32_t name, node;
	} * steps;
	size_t step_count, step_capacity;
};

/* Frames. */

/* An unknown symbol is called after its object, as in [libc.so.6]. */
static uint32_t name_of(struct reader *reader, const struct perf_frame *frame)
{
	struct text object = frame->object;

	if (frame->symbol.size > 0 || object.size == 0)
		return call_tree_name(&reader->profile->tree, frame->symbol);
	while (text_find_byte(object, '/'))
		text_cut(&object, '/');
	bool is_bare = !text_starts(object, "[");
	buffer_set(&reader->scratch, text_of(is_bare ? "[" : ""));
	buffer_add(&reader->scratch, object);
	buffer_add_string(&reader->scratch, is_bare ? "]" : "");
	return call_tree_name(&reader->profile->tree, buffer_text(&reader->scratch));
}

static bool learn_frame(struct reader *reader, struct text line, size_t number)
{
	struct perf_frame frame;

	if (!perf_frame_parse(line, &frame))
		return input_fail(reader->input, "expected a frame or an empty line, not %s",
		                  quote(line).string);
	reader->parsed =
		grow(reader->parsed, &reader->parsed_capacity, number + 1, sizeof *reader->parsed);
	reader->parsed[number] =
		(struct frame){frame.address, name_of(reader, &frame), frame.is_inlined};
	return true;
}

static void add_frame(struct reader *reader, struct text line)
{
	size_t known = reader->lines.count, number = dictionary_add_next(&reader->lines, line);

	if (number == known && !learn_frame(reader, line, number))
		return;
	struct frame frame = reader->parsed[number];
	if (reader->depth == reader->frame_capacity)
		reader->frames = grow(reader->frames, &reader->frame_capacity, reader->depth + 1,
		                      sizeof *reader->frames);

	/* A function may be listed as inlined in itself, which is no recursion. */
	const struct frame *inner = reader->depth > 0 ? &reader->frames[reader->depth - 1] : NULL;
	if (inner && inner->is_inlined && inner->address == frame.address &&
	    inner->name == frame.name)
		reader->depth--;
	reader->frames[reader->depth++] = frame;
}

/* Samples. */

static uint32_t find_path(struct reader *reader)
{
	struct call_tree *tree = &reader->profile->tree;
	size_t first = reader->options->roots_at_command, count = first + reader->depth;
	uint32_t node = CALL_ROOT;

	if (reader->depth == 0 && reader->has_lone_frame)
		return call_tree_child(tree,
		                       first ? call_tree_child(tree, node, reader->command) : node,
		                       reader->lone_name);
	reader->steps = grow(reader->steps, &reader->step_capacity, count, sizeof *reader->steps);
	for (size_t i = 0; i < count; i++) {
		uint32_t name = i < first ? reader->command : reader->frames[count - 1 - i].name;

		if (i >= reader->step_count || reader->steps[i].name != name) {
			reader->steps[i] = (struct step){name, call_tree_child(tree, node, name)};
			reader->step_count = i + 1;
		}
		node = reader->steps[i].node;
	}
	return node;
}

static void close_sample(struct reader *reader)
{
	if (!reader->is_open)
		return;
	reader->key.node = find_path(reader);
	size_t number = dictionary_add(&reader->tally_keys,
	                               (struct text){(char *)&reader->key, sizeof reader->key});
	reader->tallies =
		grow(reader->tallies, &reader->tally_capacity, number + 1, sizeof *reader->tallies);
	reader->tallies[number] += reader->weight;
	reader->is_open = false;
	if (reader->lines.keys.size > MOST_REMEMBERED)
		dictionary_free(&reader->lines);
}

/* An event's unit is what it counts, so that no filter adds cycles to faults. */
static struct event new_event(struct reader *reader, const struct perf_head *head)
{
	const struct stack_options *options = reader->options;
	struct text name = head->event, unit = perf_event_base(name);
	struct event event = {.has_periods = head->has_period};

	if (name.size == 0) {
		name = options->metric;
		unit = options->unit;
	}
	if (!head->has_period || options->counts_samples) {
		unit = text_of("samples");
	} else if (text_is(unit, "cpu-clock") || text_is(unit, "task-clock")) {
		unit = text_of("s");
		event.exponent = -9;
	}
	event.metric = profile_metric(reader->profile, name, unit, PROFILE_EXCLUSIVE);
	return event;
}

static uint32_t find_event(struct reader *reader, const struct perf_head *head)
{
	size_t known = reader->event_names.count;
	size_t number = dictionary_add_next(&reader->event_names, head->event);

	if (number == known) {
		reader->events = grow(reader->events, &reader->event_capacity, known + 1,
		                      sizeof *reader->events);
		reader->events[number] = new_event(reader, head);
	}
	if (reader->events[number].has_periods != head->has_period &&
	    !reader->options->counts_samples)
		input_fail(reader->input,
		           "some samples of %s have a period and some have none; --samples counts "
		           "them",
		           quote(head->event).string);
	return (uint32_t)number;
}

static uint32_t find_thread(struct reader *reader, const struct perf_head *head)
{
	if (!reader->profile->per_rank)
		return 0;
	bool has_id = head->thread.size > 0;
	struct text id =
		has_id ? text_between(head->process.data, text_end(head->thread)) : head->command;
	size_t number = dictionary_add_next(&reader->thread_ids, id);

	reader->threads = grow(reader->threads, &reader->thread_capacity, number + 1,
	                       sizeof *reader->threads);
	struct thread *thread = &reader->threads[number];
	buffer_set(&thread->process, head->process);
	buffer_set(&thread->label, head->command);
	buffer_add_string(&thread->label, has_id && head->command.size > 0 ? "/" : "");
	buffer_add(&thread->label, head->thread);
	return (uint32_t)number;
}

static void open_sample(struct reader *reader, const struct perf_head *head)
{
	struct text rest = text_trim(head->rest);
	struct perf_frame frame;

	close_sample(reader);
	if (text_starts(head->event, "PERF_RECORD_") || text_starts(rest, "PERF_RECORD_"))
		return;
	reader->key.event = find_event(reader, head);
	reader->key.thread = find_thread(reader, head);
	reader->weight = head->has_period && !reader->options->counts_samples ? head->period : 1;
	if (reader->options->roots_at_command)
		reader->command = call_tree_name(&reader->profile->tree, head->command);
	reader->is_one_line = rest.size > 0;
	reader->has_lone_frame = reader->is_one_line && perf_frame_of_head(head, &frame);
	if (reader->has_lone_frame)
		reader->lone_name = name_of(reader, &frame);
	reader->depth = 0;
	reader->is_open = true;
}

/* Lines. */

/* -F +srcline puts a line under each frame, and moves the mark of an inlined frame there. */
static bool read_source_line(struct reader *reader, struct text line)
{
	if (!text_starts(line, "  ") || (reader->depth == 0 && !reader->has_lone_frame))
		return false;
	if (reader->depth > 0 && text_ends(line, " (inlined)"))
		reader->frames[reader->depth - 1].is_inlined = true;
	return true;
}

/* Frames that have lost their tab, as in a pasted copy, are told from heads by their form. */
static void read_other_line(struct reader *reader, struct text line)
{
	struct perf_head head;
	struct perf_frame frame;
	bool is_head = perf_head_parse(line, &head);
	bool is_surely_head = is_head && (head.has_time || text_trim(head.rest).size == 0 ||
	                                  reader->has_lone_frame);

	if (reader->is_open && !is_surely_head && perf_frame_parse(line, &frame)) {
		add_frame(reader, line);
	} else if (!head.has_time && (perf_is_remark(line) || perf_is_trailer(line))) {
		if (perf_is_trailer(line))
			close_sample(reader);
	} else if (is_head && line.data[0] != '\t') {
		open_sample(reader, &head);
	} else if (!reader->is_open || !read_source_line(reader, line)) {
		input_fail(reader->input, "expected %s, not %s",
		           reader->is_open ? "a frame or an empty line"
		                           : "the first line of a sample",
		           quote(line).string);
	}
}

static void read_line(struct reader *reader, struct text line)
{
	if (line.size > 1 && line.data[0] == '\t' && reader->is_open) {
		add_frame(reader, line);
	} else if (text_trim(line).size == 0) {
		reader->has_stacks |= reader->is_open;
		close_sample(reader);
	} else {
		read_other_line(reader, line);
	}
}

/* No line closes the input, so a cut shows only in a last sample that has not ended. */
static void read_end(struct reader *reader)
{
	bool is_stackless =
		reader->has_lone_frame ||
		(!reader->has_stacks && (reader->is_one_line || reader->tally_keys.count > 0));

	if (reader->is_open && reader->depth == 0 && is_stackless)
		close_sample(reader);
	if (reader->is_open || reader->input->unterminated)
		input_fail_cut(
			reader->input,
			"the input stops inside a sample; if that one is whole, add %s after it",
			is_stackless ? "a newline" : "an empty line");
	else if (reader->tally_keys.count == 0)
		input_fail(reader->input, "the input holds no sample");
}

static void hand_over(struct reader *reader)
{
	static const struct thread all = {0};

	for (size_t i = 0; i < reader->tally_keys.count; i++) {
		struct tally_key key;

		memcpy(&key, dictionary_key(&reader->tally_keys, i).data, sizeof key);
		const struct thread *thread = reader->threads ? &reader->threads[key.thread] : &all;
		const struct event *event = &reader->events[key.event];
		uint32_t location = profile_location(reader->profile, buffer_text(&thread->process),
		                                     buffer_text(&thread->label));
		profile_add(reader->profile, location, key.node, event->metric,
		            number_finite(reader->tallies[i], event->exponent));
	}
}

static void reader_free(struct reader *reader)
{
	for (size_t i = 0; i < reader->thread_ids.count; i++) {
		buffer_free(&reader->threads[i].process);
		buffer_free(&reader->threads[i].label);
	}
	dictionary_free(&reader->lines);
	dictionary_free(&reader->event_names);
	dictionary_free(&reader->thread_ids);
	dictionary_free(&reader->tally_keys);
	buffer_free(&reader->scratch);
	free(reader->parsed);
	free(reader->events);
	free(reader->threads);
	free(reader->tallies);
	free(reader->frames);
	free(reader->steps);
}

void perf_script_read(struct input *input, struct text line, const struct stack_options *options,
                      struct profile *profile)
{
	struct reader reader = {input, options, profile};

	while (!input->unterminated) {
		read_line(&reader, line);
		if (!input_line(input, &line))
			break;
	}
	read_end(&reader);
	hand_over(&reader);
	reader_free(&reader);
}
