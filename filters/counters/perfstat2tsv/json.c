/*
 * perf stat -j: a flat object on each line. No JSON library could read it, since perf escapes
 * nothing, writes the locale's decimal comma, and in some versions leaves out a brace.
 */
#include "common/base/memory.h"
#include "filters/counters/perfstat2tsv/line.h"
#include "filters/counters/perfstat2tsv/words.h"

static const struct {
	char key[16];
	size_t part;
} members[] = {
	{"interval", offsetof(struct line, time)},
	{"counter-value", offsetof(struct line, value)},
	{"unit", offsetof(struct line, unit)},
	{"event", offsetof(struct line, event)},
	{"event-runtime", offsetof(struct line, runtime)},
	{"pcnt-running", offsetof(struct line, running)},
	{"metric-value", offsetof(struct line, note)},
	{"variance", offsetof(struct line, variance)},
	{"cgroup", offsetof(struct line, cgroup)},
	{"cpu", offsetof(struct line, place)},
	{"core", offsetof(struct line, place)},
	{"cache", offsetof(struct line, place)},
	{"cluster", offsetof(struct line, place)},
	{"die", offsetof(struct line, place)},
	{"socket", offsetof(struct line, place)},
	{"node", offsetof(struct line, place)},
	{"thread", offsetof(struct line, place)},
};

static inline void skip(struct text *rest, char punctuation)
{
	while (rest->size > 0 && (rest->data[0] == ' ' || rest->data[0] == punctuation))
		take_bytes(rest, 1);
}

static inline bool take_string(struct text *rest, struct text *string)
{
	if (!text_starts(*rest, "\""))
		return false;
	const char *end = text_find_byte(text_after(*rest, 1), '"');
	if (!end)
		return false;
	*string = text_between(rest->data + 1, end);
	take_bytes(rest, string->size + 2);
	return true;
}

/* A thread's name may hold quotes, so its string ends after the pid. */
static bool take_thread(struct text *rest, struct text *string)
{
	size_t size = text_starts(*rest, "\"")
	                      ? thread_size(text_after(*rest, 1), '"', THREAD_NAME_MOST)
	                      : 0;

	if (size == 0)
		return false;
	*string = (struct text){rest->data + 1, size};
	take_bytes(rest, size + 2);
	return true;
}

static inline struct text take_bare(struct text *rest)
{
	size_t size = 0;

	for (; size < rest->size; size++) {
		char byte = rest->data[size];

		if (byte == ' ' || byte == '}' || (byte == ',' && !is_digit(rest->data[size + 1])))
			break;
	}
	return take_bytes(rest, size);
}

static inline void store(struct line *line, struct text key, struct text value)
{
	if (key.size >= sizeof members->key)
		return;
	for (size_t i = 0; i < COUNT_OF(members); i++)
		if (members[i].key[0] == key.data[0] && members[i].key[key.size] == '\0' &&
		    memcmp(members[i].key, key.data, key.size) == 0) {
			memcpy((char *)line + members[i].part, &value, sizeof value);
			line->traits.bare_cpu |= text_is(key, "cpu") && is_digits(value);
			return;
		}
}

enum line_kind json_parse(struct text text, struct line *line)
{
	struct text rest = text_trim(text), key, value;

	*line = (struct line){.traits = {.certain = true, .whole = text_ends(rest, "}")}};
	const char *brace = text_find_byte(rest, '{'); /* a log's prefix may precede it */
	if (brace)
		rest = text_between(brace + 1, text_end(rest));
	for (skip(&rest, ','); take_string(&rest, &key); skip(&rest, ',')) {
		skip(&rest, ':');
		if (!(text_is(key, "thread") && take_thread(&rest, &value)) &&
		    !take_string(&rest, &value))
			value = take_bare(&rest);
		store(line, key, value);
	}
	if (line->value.size == 0 && text_find(text, "\"metric"))
		return LINE_REMARK;
	if (!brace || line->value.size == 0 || line->event.size == 0 ||
	    (line->time.size > 0 && !is_fraction(line->time)) ||
	    (rest.size > 0 && !text_starts(rest, "}")))
		return text_find(text, "\"counter-value\"") ? LINE_DAMAGED : LINE_FOREIGN;
	take_no_value(&line->value);
	return LINE_COUNTER;
}
