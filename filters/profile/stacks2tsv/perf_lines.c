#include "filters/profile/stacks2tsv/perf_lines.h"

#include "common/base/memory.h"

/* The widths that perf prints these in, with the blank before them. */
enum { PERIOD_WIDTH = 11, ADDRESS_WIDTH = 17, LONGEST_THREAD_ID = 7 };

static bool starts_with_any(struct text text, const char *const *prefixes, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (text_starts(text, prefixes[i]))
			return true;
	return false;
}

static struct text trim_end(struct text text)
{
	while (text.size > 0 && is_blank(text.data[text.size - 1]))
		text.size--;
	return text;
}

/* Takes the last word off `rest`, and leaves the blanks before it. */
static struct text take_last_word(struct text *rest)
{
	struct text whole = trim_end(*rest);

	for (*rest = whole; rest->size > 0 && !is_blank(rest->data[rest->size - 1]);)
		rest->size--;
	return text_after(whole, rest->size);
}

/* Heads. */

static bool is_time(struct text word)
{
	return text_digits(&word).size > 0 && text_take(&word, ".") &&
	       text_digits(&word).size > 0 && text_is(word, ":");
}

/* perf writes -1 for an id that it does not know. */
static bool take_id(struct text *rest, struct text *id)
{
	const char *start = rest->data;
	bool is_id = text_take(rest, "-1") || text_digits(rest).size > 0;

	*id = text_between(start, rest->data);
	return is_id;
}

/* TID or PID/TID. */
static bool read_ids(struct text word, struct perf_head *head)
{
	struct text process = {word.data, 0}, thread;

	if (!take_id(&word, &thread))
		return false;
	if (text_take(&word, "/")) {
		process = thread;
		if (!take_id(&word, &thread))
			return false;
	}
	if (word.size > 0)
		return false;
	head->process = process;
	head->thread = thread;
	return true;
}

/* A command may hold blanks and numbers, so the ids are sought from the right, past any [CPU]. */
static void read_owner(struct text before, struct perf_head *head)
{
	struct text rest = before;

	for (struct text word; (word = take_last_word(&rest)).size > 0;)
		if (read_ids(word, head)) {
			head->command = text_trim(rest);
			return;
		}
	head->command = text_trim(before);
}

/* An event holds colons, and in old versions a blank: raw 0x1a8. */
static void read_after_time(struct text after, struct perf_head *head)
{
	struct text rest = after, word = text_word(&rest);

	head->has_period = word.size < ADDRESS_WIDTH - 1 && text_to_unsigned(word, &head->period);
	if (head->has_period) {
		after = rest;
		word = text_word(&rest);
	}
	if (text_is(word, "raw"))
		word = text_between(word.data, text_end(text_word(&rest)));
	if (text_ends(word, ":")) {
		head->event = (struct text){word.data, word.size - 1};
		after = rest;
	}
	head->rest = after;
}

/* With no time between them, a period and a thread's id differ only in their width. */
static bool read_before_event(struct text before, struct perf_head *head)
{
	struct text rest = before, word = take_last_word(&rest);
	size_t width = (size_t)(text_end(word) - text_end(trim_end(rest)));

	head->has_period = (width >= PERIOD_WIDTH || word.size > LONGEST_THREAD_ID) &&
	                   text_to_unsigned(word, &head->period);
	read_owner(head->has_period ? rest : before, head);
	return head->has_period || head->thread.size > 0;
}

static bool parse_timeless(struct text line, struct perf_head *head)
{
	struct text rest = line;

	for (struct text word; (word = text_word(&rest)).size > 0;) {
		if (word.size < 2 || !text_ends(word, ":"))
			continue;
		if (read_before_event(text_between(line.data, word.data), head) ||
		    text_trim(rest).size == 0) {
			head->event = (struct text){word.data, word.size - 1};
			head->rest = rest;
			return true;
		}
	}
	return false;
}

bool perf_head_parse(struct text line, struct perf_head *head)
{
	struct text nothing = {line.data, 0};

	*head = (struct perf_head){nothing, nothing, nothing, nothing, nothing};
	for (struct text rest = line; rest.size > 0;) {
		text_cut(&rest, ':');
		struct text before = text_between(line.data, rest.data);

		if (is_time(take_last_word(&before)) && (rest.size == 0 || is_blank(*rest.data))) {
			head->has_time = true;
			read_owner(before, head);
			read_after_time(rest, head);
			return true;
		}
		text_word(&rest); /* the rest of this word, which is no time */
	}
	return parse_timeless(line, head);
}

/* Frames. */

static bool read_address(struct text word, uint64_t *address)
{
	*address = 0;
	for (size_t i = 0; i < word.size; i++) {
		char byte = word.data[i];

		if (!is_digit(byte) && (byte < 'a' || byte > 'f'))
			return false;
		*address =
			*address << 4 | (uint64_t)(is_digit(byte) ? byte - '0' : byte - 'a' + 10);
	}
	return word.size > 0 && word.size < ADDRESS_WIDTH;
}

/* Both a symbol and a path may hold brackets, as in `f(int) (/tmp/a.out (deleted))`. */
static struct text take_object(struct text *rest)
{
	size_t depth = 0;

	for (size_t at = text_ends(*rest, ")") ? rest->size : 0; at-- > 0;) {
		depth += rest->data[at] == ')';
		if (rest->data[at] != '(' || --depth > 0)
			continue;
		if (at > 0 && !is_blank(rest->data[at - 1]))
			break;
		struct text object = text_between(rest->data + at + 1, text_end(*rest) - 1);
		*rest = trim_end((struct text){rest->data, at});
		return object;
	}
	return (struct text){rest->data, 0};
}

static struct text without_offset(struct text symbol)
{
	const char *plus = symbol.size > 0 ? memrchr(symbol.data, '+', symbol.size) : NULL;
	struct text offset = plus ? text_between(plus, text_end(symbol)) : symbol;
	uint64_t value;

	if (text_take(&offset, "+0x") && read_address(offset, &value))
		return text_between(symbol.data, plus);
	return symbol;
}

static struct text if_known(struct text name)
{
	return (struct text){name.data, text_is(name, "[unknown]") ? 0 : name.size};
}

bool perf_frame_parse(struct text line, struct perf_frame *frame)
{
	if (!read_address(text_word(&line), &frame->address))
		return false;
	line = text_trim(line);
	frame->object = if_known(take_object(&line));
	frame->symbol = if_known(without_offset(line));
	frame->is_inlined = text_is(frame->object, "inlined");
	if (frame->is_inlined)
		frame->object.size = 0;
	return true;
}

/* Other fields may come first, such as the address of data. A branch's target comes after. */
bool perf_frame_of_head(const struct perf_head *head, struct perf_frame *frame)
{
	const char *arrow = text_find(head->rest, " => ");
	struct text all = arrow ? text_between(head->rest.data, arrow) : head->rest;
	const char *start = text_ends(trim_end(all), ")") ? all.data : NULL;

	for (struct text rest = all; rest.size > 0;) {
		const char *field = rest.data;
		struct text word = text_word(&rest);

		if (text_end(word) - field >= ADDRESS_WIDTH && read_address(word, &frame->address))
			start = field;
	}
	return start && perf_frame_parse(text_between(start, text_end(all)), frame);
}

/* Other lines. */

bool perf_is_remark(struct text line)
{
	static const char *const starts[] = {"#",
	                                     "[ perf record:",
	                                     "Warning:",
	                                     "Processed ",
	                                     "Check IO/CPU",
	                                     "Failed to open ",
	                                     "no symbols found in",
	                                     "PERF_RECORD_"};

	return starts_with_any(line, starts, COUNT_OF(starts)) ||
	       text_ends(line, " out of order events recorded.");
}

bool perf_is_trailer(struct text line)
{
	static const char *const starts[] = {" ABI:", " ilen:", " insn:", " 0x"};

	return starts_with_any(line, starts, COUNT_OF(starts));
}

struct text perf_event_base(struct text event)
{
	if (text_find_byte(event, '/')) {
		struct text source = text_cut(&event, '/'), terms = text_cut(&event, '/');
		struct text first = text_cut(&terms, ',');

		return first.size == 0 || text_find_byte(first, '=') ? source : first;
	}
	size_t end = event.size;
	while (end > 0 && strchr("ukhIGHpPSDWebR", event.data[end - 1]))
		end--;
	return (struct text){event.data,
	                     end > 1 && event.data[end - 1] == ':' ? end - 1 : event.size};
}
