/* Puts the lines of perf script together into samples, and adds those up. */
#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/profile/stacks2tsv/perf_lines.h"
#include "filters/profile/stacks2tsv/stacks.h"

struct frame {
	uint32_t name;
	bool is_inlined;
};

struct event {
	uint32_t metric;
	bool has_periods;
	int exponent; /* -9 for a clock, whose periods are nanoseconds */
};

/*
 * Most frames are at a few sites, so the last text that came to each of these slots is kept,
 * parsed. They fit in a processor's cache, which a table of all sites would not.
 */
enum { SITE_BITS = 11, LONGEST_SITE = 119 };

struct site {
	struct frame frame;
	uint8_t size;
	char text[LONGEST_SITE];
};

struct reader {
	struct input *input;
	const struct stack_options *options;
	struct profile *profile;

	struct site *sites;
	struct dictionary event_names;
	struct event *events;
	size_t event_capacity;
	struct buffer scratch;
	uint64_t sample_count;

	/* The current sample. */
	bool is_open;
	bool is_one_line; /* its head had more, so it is whole even if no stack follows */
	uint32_t location, metric, command, lone_name;
	struct number weight;
	bool has_lone_frame; /* on the head's line */
	char address[16];    /* of the last frame, and what follows it in its line */
	size_t address_size;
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
static struct text name_object(struct text object, struct buffer *name)
{
	while (text_find_byte(object, '/'))
		text_cut(&object, '/');
	if (object.size == 0 || text_starts(object, "["))
		return object;
	buffer_set(name, text_of("["));
	buffer_add(name, object);
	buffer_add_byte(name, ']');
	return buffer_text(name);
}

static struct frame parse_site(struct reader *reader, struct text text)
{
	struct perf_site site = perf_site_parse(text);
	struct text name =
		site.symbol.size > 0 ? site.symbol : name_object(site.object, &reader->scratch);

	return (struct frame){call_tree_name(&reader->profile->tree, name), site.is_inlined};
}

static struct frame find_site(struct reader *reader, struct text text)
{
	const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
	uint64_t hash = 0, word;

	if (text.size < sizeof word || text.size > LONGEST_SITE)
		return parse_site(reader, text);
	for (size_t at = 0; at + sizeof word <= text.size; at += sizeof word) {
		memcpy(&word, text.data + at, sizeof word);
		hash = (hash << 5 | hash >> 59) + word;
	}
	struct site *site = &reader->sites[hash * odd >> (64 - SITE_BITS)];
	if (!text_equal(text, (struct text){site->text, site->size})) {
		site->frame = parse_site(reader, text);
		site->size = (uint8_t)text.size;
		memcpy(site->text, text.data, text.size);
	}
	return site->frame;
}

static bool add_frame(struct reader *reader, struct text line)
{
	struct text address = perf_take_address(&line);

	if (address.size == 0)
		return false;
	struct frame frame = find_site(reader, line);
	if (reader->depth == reader->frame_capacity)
		reader->frames = grow(reader->frames, &reader->frame_capacity, reader->depth + 1,
		                      sizeof frame);

	/* A function may be listed as inlined in itself, which is no recursion. */
	const struct frame *inner = &reader->frames[reader->depth - (reader->depth > 0)];
	if (reader->depth > 0 && inner->is_inlined && inner->name == frame.name &&
	    text_equal(address, (struct text){reader->address, reader->address_size}))
		reader->depth--;
	reader->frames[reader->depth++] = frame;
	memcpy(reader->address, address.data, sizeof reader->address);
	reader->address_size = address.size;
	return true;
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
	profile_add(reader->profile, reader->location, find_path(reader), reader->metric,
	            reader->weight);
	reader->sample_count++;
	reader->is_open = false;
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

static struct event find_event(struct reader *reader, const struct perf_head *head)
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
	return reader->events[number];
}

/* A thread may be renamed while it runs. Its rows get the last name that it had. */
static uint32_t find_location(struct reader *reader, const struct perf_head *head)
{
	struct buffer *label = &reader->scratch;

	if (!reader->profile->per_rank)
		return profile_location(reader->profile, text_of(""), text_of(""));
	struct perf_owner owner = perf_owner_parse(head->owner);
	if (owner.thread.size == 0 || owner.command.size == 0)
		return profile_location(reader->profile, owner.process,
		                        owner.thread.size > 0 ? owner.thread : owner.command);
	uint32_t location = profile_location(reader->profile, owner.process, owner.thread);
	buffer_set(label, owner.command);
	buffer_add_byte(label, '/');
	buffer_add(label, owner.thread);
	profile_relabel(reader->profile, location, owner.process, buffer_text(label));
	return location;
}

static void open_sample(struct reader *reader, const struct perf_head *head)
{
	struct text rest = text_trim(head->rest), site = head->rest;

	close_sample(reader);
	if (text_starts(head->event, "PERF_RECORD_") || text_starts(rest, "PERF_RECORD_"))
		return;
	struct event event = find_event(reader, head);
	bool is_weighted = head->has_period && !reader->options->counts_samples;
	reader->metric = event.metric;
	reader->weight = number_finite(is_weighted ? head->period : 1, event.exponent);
	reader->location = find_location(reader, head);
	if (reader->options->roots_at_command)
		reader->command = call_tree_name(&reader->profile->tree,
		                                 perf_owner_parse(head->owner).command);
	reader->is_one_line = rest.size > 0;
	reader->has_lone_frame = reader->is_one_line && perf_find_lone_frame(&site);
	if (reader->has_lone_frame)
		reader->lone_name = find_site(reader, site).name;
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
	bool is_head = perf_head_parse(line, &head);
	bool is_surely_head = is_head && (head.has_time || text_trim(head.rest).size == 0 ||
	                                  reader->has_lone_frame);

	if (reader->is_open && !is_surely_head && add_frame(reader, line))
		return;
	if (!head.has_time && (perf_is_remark(line) || perf_is_trailer(line))) {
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
	if (reader->is_open && text_starts(line, "\t") && add_frame(reader, line))
		return;
	if (text_trim(line).size == 0) {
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
		(!reader->has_stacks && (reader->is_one_line || reader->sample_count > 0));

	if (reader->is_open && reader->depth == 0 && is_stackless)
		close_sample(reader);
	if (reader->is_open || reader->input->unterminated)
		input_fail_cut(
			reader->input,
			"the input stops inside a sample; if that one is whole, add %s after it",
			is_stackless ? "a newline" : "an empty line");
	else if (reader->sample_count == 0)
		input_fail(reader->input, "the input holds no sample");
}

static void reader_free(struct reader *reader)
{
	dictionary_free(&reader->event_names);
	buffer_free(&reader->scratch);
	free(reader->sites);
	free(reader->events);
	free(reader->frames);
	free(reader->steps);
}

void perf_script_read(struct input *input, struct text line, const struct stack_options *options,
                      struct profile *profile)
{
	struct reader reader = {input, options, profile,
	                        allocate(1 << SITE_BITS, sizeof(struct site))};

	while (!input->unterminated) {
		read_line(&reader, line);
		if (!input_line(input, &line))
			break;
	}
	read_end(&reader);
	reader_free(&reader);
}
