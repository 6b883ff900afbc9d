/* [TIME] [PLACE [CPUS]] VALUE [UNIT] EVENT [CGROUP] [# NOTE] [( +- VARIANCE% )] [(RUNNING%)] */
#include "common/base/memory.h"
#include "filters/counters/perfstat2tsv/line.h"
#include "filters/counters/perfstat2tsv/words.h"

enum { VALUE_WIDTH = 18, THREAD_NAME_WIDTH = 16, KERNEL_THREAD_NAME_MOST = 64 };

static const struct {
	const char *words, *event;
} footers[] = {{"time elapsed", "elapsed"}, {"user", "user"}, {"sys", "sys"}};

/* Returns how many blanks there were. */
static inline size_t skip_blanks(struct text *rest)
{
	return take_bytes(rest, span_of(*rest, '\t', ' ')).size;
}

/* `rest` must not start with a blank. The blanks after the word stay. */
static inline struct text take_word(struct text *rest)
{
	size_t size = 0, step;

	do
		size += step = scan_first(scan_range(rest->data + size, '\t', ' '));
	while (step == SCAN_WIDTH && size < rest->size);
	return take_bytes(rest, size < rest->size ? size : rest->size);
}

static inline struct text next_word(struct text *rest)
{
	struct text word = take_word(rest);

	skip_blanks(rest);
	return word;
}

static inline struct text trim_end(struct text text)
{
	while (text.size >= 8 && memcmp(text_end(text) - 8, "        ", 8) == 0)
		text.size -= 8;
	while (text.size > 0 && is_blank(text.data[text.size - 1]))
		text.size--;
	return text;
}

/* Takes the last of ( +- 1.5% ), (83.3%), [83.3%] and (scaled from 83.3%) off `rest`. */
static bool take_percentage(struct text *rest, struct line *line)
{
	if (!text_ends(*rest, ")") && !text_ends(*rest, "]"))
		return false;
	const char *open = memrchr(rest->data, text_ends(*rest, ")") ? '(' : '[', rest->size);
	if (!open)
		return false;
	struct text inside = text_trim(text_between(open + 1, text_end(*rest) - 1));
	if (!text_ends(inside, "%"))
		return false;
	inside.size--;
	text_take(&inside, "scaled from");
	struct text *part = text_take(&inside, "+-") ? &line->variance : &line->running;
	*part = text_trim(inside);
	*rest = trim_end(text_between(rest->data, open));
	return true;
}

/*
 * perf puts the dash of NAME-PID in a fixed column of `field`. Where pasting has moved it, a value
 * and an event must follow.
 */
static bool take_thread(struct text field, struct text *rest, struct line *line)
{
	size_t size = thread_size(*rest, ' ', THREAD_NAME_MOST);

	if (size == 0)
		return false;
	struct text thread = {rest->data, size}, after = text_after(*rest, size);
	bool in_column = memrchr(thread.data, '-', size) == field.data + THREAD_NAME_WIDTH;

	skip_blanks(&after);
	struct text words = after;
	if (!(in_column && !starts_value(thread) && text_starts(after, "#")) &&
	    !(is_value(next_word(&words)) && words.size > 0))
		return false;
	line->place = thread;
	*rest = after;
	return true;
}

/* Also a kernel thread, whose name may be longer than others. */
static void take_place(struct text *rest, struct line *line)
{
	struct text after = *rest, word = next_word(&after);
	enum place_kind kind = place_kind(word);

	while (kind == PLACE_NONE && !starts_value(*rest) && after.size > 0 &&
	       after.data - rest->data < KERNEL_THREAD_NAME_MOST) {
		word = text_between(rest->data, text_end(next_word(&after)));
		kind = place_kind(word);
	}
	if (kind == PLACE_NONE)
		return;
	line->place = word;
	*rest = after;
	if (kind == PLACE_GROUP && is_digits(next_word(&after)) && has_cpu_count(word, after))
		*rest = after;
}

/* Pasting turns the narrow spaces between thousands into plain ones. */
static bool take_value(struct text *rest, struct line *line)
{
	if (!starts_value(*rest))
		return false;
	if (rest->data[0] == '<')
		return take_no_value(rest);
	line->value = take_word(rest);
	while (rest->size > 3 && is_digit(rest->data[1]) &&
	       span_of(text_after(*rest, 1), '0', '9') == 3) {
		skip_blanks(rest);
		line->value = text_between(line->value.data, text_end(take_word(rest)));
	}
	return true;
}

/* [+- ERROR] seconds WORDS */
static bool is_footer(struct text rest, struct line *line)
{
	if (text_take(&rest, "+-")) {
		skip_blanks(&rest);
		next_word(&rest);
	}
	if (!text_is(next_word(&rest), "seconds"))
		return false;
	for (size_t i = 0; i < COUNT_OF(footers); i++)
		if (text_is(rest, footers[i].words)) {
			line->event = text_of(footers[i].event);
			line->unit = text_of("seconds");
			return line->traits.whole = true;
		}
	return false;
}

/* With no unit, its column is blank; but old versions have no such column, and pastes lose it. */
static bool is_unit(struct text word, size_t gap, struct text rest)
{
	if (rest.size == 0 || rest.data[0] == '(' || rest.data[0] == '[' || rest.data[0] == '/')
		return false;
	return is_known_unit(word) || (gap == 1 && !is_known_event(word));
}

/* [UNIT] EVENT [[PMU]] [(UNIT)] [CGROUP], `gap` blanks after the value. */
static enum line_kind read_names(struct text rest, size_t gap, struct line *line)
{
	line->event = next_word(&rest);
	if (text_is(line->event, "raw") && text_starts(rest, "0x")) { /* r01c2, in old versions */
		line->event = text_between(line->event.data, text_end(next_word(&rest)));
	} else if (is_unit(line->event, gap, rest)) {
		line->unit = line->event;
		line->event = next_word(&rest);
	} else if (text_is(line->event, "Joules")) {
		return LINE_FRAGMENT;
	}
	if (text_starts(rest, "["))
		line->event = text_between(line->event.data, text_end(next_word(&rest)));
	if (text_take(&rest, "(")) {
		line->unit = text_cut(&rest, ')');
		skip_blanks(&rest);
	}
	if (rest.size > 0 && rest.data[0] != '<')
		line->cgroup = next_word(&rest);
	return line->event.size == 0 || rest.size > 0 || is_value(line->event) ? LINE_FOREIGN
	                                                                       : LINE_COUNTER;
}

/* Takes the percentages and the note off the end. */
static struct text take_end(struct text text, struct line *line)
{
	text = trim_end(text);
	while (take_percentage(&text, line))
		continue;
	line->traits.whole = line->running.size > 0;
	const char *mark = text_find_byte(text, '#');
	while (mark && mark > text.data && !is_blank(mark[-1]))
		mark = text_find_byte(text_between(mark + 1, text_end(text)), '#');
	if (!mark)
		return text;
	line->note = text_between(mark, text_end(text));
	return trim_end(text_between(text.data, mark));
}

/* Leaves the blanks after it, but for the first. */
static void take_time(struct text *rest, struct line *line)
{
	struct text after = *rest;

	skip_blanks(&after);
	struct text time = take_bytes(&after, time_size(after)), next = after;
	if (time.size == 0 || (skip_blanks(&next) == 0 && next.size > 0) ||
	    text_starts(next, "seconds ") || text_is(next, "seconds") || text_starts(next, "+-"))
		return;
	line->time = time;
	*rest = text_after(after, after.size > 0);
}

enum line_kind human_parse(struct text text, struct line *line)
{
	struct text rest = text;

	line_clear(line);
	take_time(&rest, line);
	struct text field = rest;
	skip_blanks(&rest);
	bool is_thread = take_thread(field, &rest, line);
	rest = take_end(rest, line);
	if (!is_thread)
		take_place(&rest, line);
	if (rest.size == 0)
		return line->note.size > 0 ? LINE_SEQUEL : LINE_FOREIGN;
	if (!take_value(&rest, line)) /* a note here is of a group of metrics, such as TopdownL1 */
		return line->note.size > 0 ? LINE_REMARK : LINE_FOREIGN;
	line->traits.aligned = rest.data - text.data >= VALUE_WIDTH;
	size_t gap = skip_blanks(&rest);
	if (text_starts(rest, "(+") || text_starts(rest, "(-")) /* one run of --table */
		return LINE_REMARK;
	if (line->time.size == 0 && is_footer(rest, line))
		return LINE_FOOTER;
	enum line_kind kind = read_names(rest, gap, line);
	line->traits.certain =
		line->time.size > 0 && (line->traits.aligned || is_known_event(line->event));
	return kind;
}
