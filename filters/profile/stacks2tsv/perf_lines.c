#include "filters/profile/stacks2tsv/perf_lines.h"

#include "common/base/memory.h"
#include "common/base/scan.h"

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

/* text_word() for padded text. Most words, with the spaces before them, lie within two vectors. */
static inline struct text take_word(struct text *rest)
{
	enum { REACH = 2 * SCAN_SHORT_WIDTH };
	uint64_t blanks = scan_range_short(rest->data, 0, ' ') |
	                  scan_range_short(rest->data + SCAN_SHORT_WIDTH, 0, ' ')
	                          << SCAN_SHORT_WIDTH;
	size_t start = scan_first(~blanks), end = start + scan_first(blanks >> start);

	if (end >= REACH || end > rest->size)
		return text_word(rest);
	struct text word = {rest->data + start, end - start};
	*rest = text_after(*rest, end);
	return word;
}

/* Heads. */

static const char *back_over_digits(const char *start, const char *at)
{
	while (at > start && is_digit(at[-1]))
		at--;
	return at;
}

/* Where the word SECONDS.FRACTION: starts, if one ends at this colon; else NULL. */
static const char *find_time(struct text line, const char *colon)
{
	const char *fraction = back_over_digits(line.data, colon);

	if (fraction == colon || fraction == line.data || fraction[-1] != '.' ||
	    (colon + 1 < text_end(line) && !is_blank(colon[1])))
		return NULL;
	const char *start = back_over_digits(line.data, fraction - 1);
	return start < fraction - 1 && (start == line.data || is_blank(start[-1])) ? start : NULL;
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
static bool read_ids(struct text word, struct perf_owner *owner)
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
	owner->process = process;
	owner->thread = thread;
	return true;
}

/* A command may hold blanks and numbers, so the ids are sought from the right, past any [CPU]. */
struct perf_owner perf_owner_parse(struct text text)
{
	struct perf_owner owner = {text_trim(text), {text.data, 0}, {text.data, 0}};

	for (struct text word; (word = take_last_word(&text)).size > 0;)
		if (read_ids(word, &owner)) {
			owner.command = text_trim(text);
			break;
		}
	return owner;
}

/* An event holds colons, and in old versions a blank: raw 0x1a8. */
static void read_after_time(struct text after, struct perf_head *head)
{
	struct text rest = after, word = take_word(&rest);

	head->has_period = word.size < ADDRESS_WIDTH - 1 && text_to_unsigned(word, &head->period);
	if (head->has_period) {
		after = rest;
		word = take_word(&rest);
	}
	if (text_is(word, "raw"))
		word = text_between(word.data, text_end(take_word(&rest)));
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
	head->owner = head->has_period ? rest : before;
	return head->has_period || perf_owner_parse(before).thread.size > 0;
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

	*head = (struct perf_head){nothing, nothing, nothing};
	for (struct text rest = line; text_find_byte(rest, ':');) {
		const char *time = find_time(line, text_end(text_cut(&rest, ':')));

		if (time) {
			head->has_time = true;
			head->owner = text_between(line.data, time);
			read_after_time(rest, head);
			return true;
		}
	}
	return parse_timeless(line, head);
}

/* Frames. */

static inline bool is_address(struct text word)
{
	uint64_t digits =
		scan_range_short(word.data, '0', '9') | scan_range_short(word.data, 'a', 'f');

	return word.size > 0 && scan_first(~digits) >= word.size;
}

struct text perf_take_address(struct text *line)
{
	struct text word = take_word(line);

	return (struct text){word.data, is_address(word) ? word.size : 0};
}

/* Both a symbol and a path may hold brackets, as in `f(int) (/tmp/a.out (deleted))`. */
static struct text take_object(struct text *rest)
{
	struct text before = {rest->data, text_ends(*rest, ")") ? rest->size - 1 : 0};
	const char *open = NULL;

	for (size_t depth = 1; depth > 0 && (open = memrchr(before.data, '(', before.size));
	     depth--) {
		for (const char *at = open;
		     (at = text_find_byte(text_between(at + 1, text_end(before)), ')'));)
			depth++;
		before = text_between(before.data, open);
	}
	if (!open || (before.size > 0 && !is_blank(open[-1])))
		return (struct text){rest->data, 0};
	struct text object = text_between(open + 1, text_end(*rest) - 1);
	*rest = trim_end(before);
	return object;
}

static struct text without_offset(struct text symbol)
{
	const char *plus = memrchr(symbol.data, '+', symbol.size);
	struct text offset = plus ? text_between(plus, text_end(symbol)) : symbol;

	if (!text_starts(offset, "+0x") || !is_address(text_after(offset, strlen("+0x"))))
		return symbol;
	return text_between(symbol.data, offset.data);
}

static struct text if_known(struct text name)
{
	return (struct text){name.data, text_is(name, "[unknown]") ? 0 : name.size};
}

struct perf_site perf_site_parse(struct text text)
{
	text = text_trim(text);
	struct text object = if_known(take_object(&text));
	bool is_inlined = text_is(object, "inlined");

	object.size = is_inlined ? 0 : object.size;
	return (struct perf_site){if_known(without_offset(text)), object, is_inlined};
}

/*
 * Other fields may come first, such as the address of data or a tracepoint's text. The frame's
 * address is then the last that is printed in full width. A branch's target comes after the frame.
 */
bool perf_find_lone_frame(struct text *rest)
{
	struct text all = *rest;
	const char *arrow = text_find_byte(all, '=') ? text_find(all, " => ") : NULL;
	bool is_found = false;

	all = trim_end(arrow ? text_between(all.data, arrow) : all);
	for (bool is_first = true; all.size > 0; is_first = false) {
		const char *field = all.data;
		struct text address = perf_take_address(&all);

		if (address.size > 0 &&
		    (all.data - field >= ADDRESS_WIDTH || (is_first && text_ends(all, ")")))) {
			*rest = all;
			is_found = true;
		} else if (is_found && address.size == 0 && all.size > 1 && all.data[1] == '(') {
			break; /* at the object */
		}
	}
	return is_found;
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
