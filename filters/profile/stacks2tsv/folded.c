/* Folded stacks: `main;solve;kernel 123`, or from difffolded.pl `main;solve;kernel 123 150`. */
#include "common/base/report.h"
#include "common/number/parse.h"
#include "filters/profile/path_reader.h"
#include "filters/profile/stacks2tsv/stacks.h"

struct run {
	struct profile *profile;
	struct path_reader paths;
	uint32_t location, metric;
};

struct reader {
	struct input *input;
	struct run runs[2];
	long values; /* on each line; 0 while both readings fit, and the lines are held */
	struct buffer held;
	struct dictionary held_stacks;
};

/* Frames hold blanks too, so a value is cut off at the last one. */
static bool take_value(struct text *line, struct number *value)
{
	size_t end = line->size;

	while (end > 0 && is_blank(line->data[end - 1]))
		end--;
	size_t start = end;
	while (start > 0 && !is_blank(line->data[start - 1]))
		start--;
	if (start == 0 ||
	    !parse_number(text_between(line->data + start, line->data + end), '.', value) ||
	    value->kind != NUMBER_FINITE)
		return false;
	line->size = start - 1;
	return true;
}

bool folded_fits(struct text line)
{
	struct number value;

	return take_value(&line, &value);
}

/* A frame may start with #, as in #1.selector. */
bool folded_is_remark(struct text line)
{
	line = text_trim(line);
	if (text_take(&line, "#") || text_take(&line, "//"))
		return line.size == 0 || is_blank(line.data[0]) || !folded_fits(line);
	return line.size == 0;
}

/* gperftools puts <ADDRESS> after some frames of a function, and not after others. */
static struct text without_address(struct text name)
{
	const size_t size = strlen("<00000000000012a5>");

	if (name.size <= size || name.data[name.size - size] != '<' || !text_ends(name, ">") ||
	    strspn(name.data + name.size - size + 1, "0123456789abcdef") != size - 2)
		return name;
	return (struct text){name.data, name.size - size};
}

/* For `write_[k]`, `f()[inline]` and `fib (w.py:2)`, which becomes `fib (w.py)`. */
static uint32_t number_plain_name(struct call_tree *tree, struct text name)
{
	struct buffer plain = {0};

	if (text_ends(name, "[inline]"))
		name.size -= strlen("[inline]");
	else if (name.size > 4 && text_ends(name, "]") &&
	         text_starts(text_after(name, name.size - 4), "_["))
		name.size -= strlen("_[k]");
	size_t end = text_ends(name, ")") ? name.size - 1 : 0;
	while (end > 0 && is_digit(name.data[end - 1]))
		end--;
	if (end == 0 || name.data[end - 1] != ':')
		return call_tree_name(tree, name);
	buffer_add(&plain, (struct text){name.data, end - 1});
	buffer_add_byte(&plain, ')');
	uint32_t number = call_tree_name(tree, buffer_text(&plain));
	buffer_free(&plain);
	return number;
}

static uint32_t number_name(struct call_tree *tree, struct text name, const void *context)
{
	const struct stack_options *options = context;

	name = without_address(name);
	return options->plain_names ? number_plain_name(tree, name) : call_tree_name(tree, name);
}

static void add_line(struct reader *reader, struct text line)
{
	struct text stack = line;
	struct number values[2];

	for (long i = reader->values; i-- > 0;)
		if (!take_value(&stack, &values[i])) {
			input_fail(reader->input, "expected a stack and then %s, not %s",
			           reader->values == 1 ? "a number" : "two numbers",
			           quote(line).string);
			return;
		}
	for (long i = 0; i < reader->values; i++) {
		struct run *run = &reader->runs[i];

		/* In a comparison, 0 says that this side lacks the stack. */
		if (reader->values == 1 || number_sign(values[i]) != 0)
			profile_add(run->profile, run->location,
			            path_reader_find(&run->paths, text_trim(stack)), run->metric,
			            values[i]);
	}
}

static void settle(struct reader *reader, long values)
{
	reader->values = values;
	for (struct text lines = buffer_text(&reader->held); lines.size > 0;)
		add_line(reader, text_cut(&lines, '\n'));
	buffer_free(&reader->held);
	dictionary_free(&reader->held_stacks);
}

/* A last frame may end in a number. A comparison has two on every line, and no stack twice. */
static bool hold(struct reader *reader, struct text line)
{
	struct text stack = line;
	struct number before, after;

	if (!take_value(&stack, &after) || !take_value(&stack, &before) ||
	    !dictionary_add_new(&reader->held_stacks, stack)) {
		settle(reader, 1);
		return false;
	}
	buffer_add(&reader->held, line);
	buffer_add_byte(&reader->held, '\n');
	return true;
}

size_t folded_read(struct input *input, struct text line, const struct stack_options *options,
                   struct profile runs[2])
{
	struct reader reader = {input, .values = options->values};

	for (size_t i = 0; i < 2; i++)
		reader.runs[i] = (struct run){&runs[i],
		                              {&runs[i].tree, number_name, options},
		                              profile_location(&runs[i], text_of(""), text_of("")),
		                              profile_metric(&runs[i], options->metric,
		                                             options->unit, PROFILE_EXCLUSIVE)};

	/*
	 * Profilers end every line with LF. CRLF comes from an editor, which may not end the last.
	 */
	bool is_edited = !input->unterminated && *text_end(line) == '\r';
	do {
		if (folded_is_remark(line))
			continue;
		if (input->unterminated && !is_edited)
			input_fail_cut(input,
			               "the last line has no newline, so its number may be cut");
		else if (reader.values > 0 || !hold(&reader, line))
			add_line(&reader, line);
	} while (input_line(input, &line));
	if (input->unterminated && !input->failure)
		input_warn(input, "the last line has no newline, so its number may be cut");
	if (reader.values == 0)
		settle(&reader, reader.held.size > 0 ? 2 : 1);
	for (size_t i = 0; i < 2; i++)
		path_reader_free(&reader.runs[i].paths);
	return (size_t)reader.values;
}
