#include "filters/counters/perfstat2tsv/words.h"

#include "common/base/memory.h"

static const char *const units[] = {"msec", "Joules", "ns", "MiB", "us", "Bytes", "mJ", "n/a"};

static const char *const event_names[] = {
	"cycles",    "instructions",  "branches",      "faults",
	"cs",        "migrations",    "slots",         "system_time",
	"user_time", "duration_time", "CPU-migrations"};

static const char *const event_starts[] = {"task-clock",
                                           "cpu-",
                                           "context-switches",
                                           "page-faults",
                                           "minor-faults",
                                           "major-faults",
                                           "cache-",
                                           "branch-",
                                           "stalled-cycles",
                                           "ref-cycles",
                                           "bus-cycles",
                                           "L1-",
                                           "LLC-",
                                           "dTLB-",
                                           "iTLB-",
                                           "node-",
                                           "topdown-",
                                           "alignment-faults",
                                           "emulation-faults"};

bool take_no_value(struct text *rest)
{
	return text_take(rest, "<not counted>") || text_take(rest, "<not supported>");
}

bool is_value(struct text word)
{
	if (!starts_value(word) || word.data[0] == '<')
		return starts_value(word);
	for (size_t i = span_of(word, '0', '9'); i < word.size; i++)
		if ((word.data[i] | ' ') >= 'a' && (word.data[i] | ' ') <= 'z')
			return false;
	return true;
}

size_t thread_size(struct text text, char separator, size_t most)
{
	for (size_t dash = most < text.size ? most + 1 : text.size; dash-- > 0;) {
		struct text rest = text_after(text, dash);

		if (text_take(&rest, "-") && text_digits(&rest).size > 0 && rest.size > 0 &&
		    rest.data[0] == separator)
			return text.size - rest.size;
	}
	return 0;
}

static bool is_thread(struct text word)
{
	size_t size = word.size;

	while (size > 0 && is_digit(word.data[size - 1]))
		size--;
	return size > 0 && size < word.size && word.data[size - 1] == '-';
}

enum place_kind place_kind(struct text word)
{
	if (is_thread(word))
		return PLACE_SINGLE;
	if (word.size < 2 || !is_digit(word.data[word.size - 1]))
		return PLACE_NONE;
	if ((word.data[0] == 'S' || word.data[0] == 'N') && is_digit(word.data[1]))
		return PLACE_GROUP;
	return text_take(&word, "CPU") && is_digits(word) ? PLACE_SINGLE : PLACE_NONE;
}

/* With -A, an event that has the term percore is given for each core, with no count. */
bool has_cpu_count(struct text group, struct text rest)
{
	if (group.size < strlen("S0-C0"))
		return true;
	if (rest.size > 0 && !starts_value(rest))
		take_bytes(&rest, 1); /* a separator */
	return starts_value(rest) || !text_find(rest, "percore");
}

bool is_known_unit(struct text word)
{
#pragma GCC unroll 8 /* which makes each comparison one of constants */
	for (size_t i = 0; i < COUNT_OF(units); i++)
		if (text_is(word, units[i]))
			return true;
	return false;
}

/* As in r01c2. */
static bool is_raw_event(struct text word)
{
	for (size_t i = 1; i < word.size; i++)
		if (!is_digit(word.data[i]) && (word.data[i] < 'a' || word.data[i] > 'f'))
			return false;
	return word.size > 2 && word.data[0] == 'r' && memchr("0123456789", word.data[1], 10);
}

/* As in power/energy-pkg/ and cpu/event=0x3c/u. */
static bool is_pmu_event(struct text word)
{
	return text_cut(&word, '/').size > 0 && text_find_byte(word, '/') &&
	       text_cut(&word, '/').size > 0 && word.size <= strlen("ukpp");
}

bool is_known_event(struct text word)
{
	struct text modifiers = word, name = text_cut(&modifiers, ':');

	for (size_t i = 0; i < COUNT_OF(event_names); i++)
		if (text_is(name, event_names[i]))
			return true;
	for (size_t i = 0; i < COUNT_OF(event_starts); i++)
		if (text_starts(name, event_starts[i]))
			return true;
	return is_raw_event(name) || is_pmu_event(word);
}
