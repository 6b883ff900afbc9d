#include "filters/counters/perfstat2tsv/derived.h"

#include "common/base/memory.h"
#include "common/number/parse.h"
#include "filters/counters/perfstat2tsv/forms.h"
#include "filters/counters/perfstat2tsv/words.h"

/* A figure as it was printed: "1.44" and "insn per cycle", or "20.0" and "%  tma_retiring". */
struct note {
	struct text value, words;
};

static bool is_undefined(struct text word)
{
	text_take(&word, "-");
	return text_is(word, "nan") || text_is(word, "inf");
}

static struct note human_note(struct text note)
{
	struct text rest = text_trim(text_after(note, note.size > 0)), value = text_word(&rest);
	const char *arrow = text_find(rest, " <"); /* someone's remark in a pasted report */

	if (text_ends(value, "%"))
		rest = text_between(value.data + --value.size, text_end(rest));
	return (struct note){value,
	                     text_trim(text_between(rest.data, arrow ? arrow : text_end(rest)))};
}

static struct text json_string(struct text text, const char *key)
{
	const char *found = text_find(text, key);
	struct text rest = found ? text_between(found + strlen(key), text_end(text)) : text_of("");

	text_cut(&rest, '"');
	return text_cut(&rest, '"');
}

/* The words are the first field that is no number. A verdict such as "good" may follow them. */
static struct note separated_note(struct text rest, char separator)
{
	struct note note = {text_of(""), text_of("")};

	while (rest.size > 0) {
		struct text all = rest, field = text_trim(text_cut(&rest, separator));
		struct text digits = text_after(field, text_starts(field, "-"));

		if (field.size > 0 && !is_value(digits) && !is_undefined(field) &&
		    !text_is(field, "summary")) {
			note.words = separator == ' ' ? text_trim(all) : field;
			break;
		}
		note.value = field;
	}
	return note;
}

static struct note note_of(struct text text, const struct line *line, char form)
{
	if (form == FORM_HUMAN)
		return human_note(line->note.size > 0 ? line->note : text_of(""));
	if (form == FORM_JSON)
		return (struct note){line->note, text_trim(json_string(text, "\"metric-unit\""))};
	if (line->event.size > 0)
		return separated_note(line->note, form);
	return separated_note(
		line->place.size > 0 ? text_between(text_end(line->place), text_end(text)) : text,
		form);
}

/* A counter or a group of metrics starts a new subject. Any other line only adds a figure. */
static void follow(struct derived *derived, struct text text, const struct line *line)
{
	const char *core = text_find(line->event.size > 0 ? line->event : text, "cpu_");
	struct text name = core ? text_between(core, text_end(text)) : text_of("");
	bool is_hybrid = text_starts(name, "cpu_core") || text_starts(name, "cpu_atom");

	if (line->event.size > 0 || is_hybrid)
		buffer_set(&derived->core,
		           (struct text){name.data, is_hybrid ? strlen("cpu_core") : 0});
	if (line->event.size > 0) {
		buffer_set(&derived->event, line->event);
		buffer_set(&derived->cgroup, line->cgroup);
	}
	if (line->event.size > 0 || line->place.size > 0) {
		buffer_set(&derived->place, line->place);
		derived->is_bare_cpu = line->traits.bare_cpu;
	}
}

/* -x and -j leave out the percent sign of these. */
static bool is_percentage(struct text words)
{
	static const char *const starts[] = {
		"of ",      "retiring",          "bad speculation", "heavy op",
		"light op", "branch mispredict", "machine clears",  "fetch "};

	for (size_t i = 0; i < COUNT_OF(starts); i++)
		if (text_starts(words, starts[i]))
			return true;
	return text_ends(words, " cycles idle") || text_ends(words, " bound");
}

static void add_words(struct buffer *name, struct text words)
{
	for (struct text word; (word = text_word(&words)).size > 0; buffer_add(name, word))
		if (name->size > 0)
			buffer_add_byte(name, ' ');
}

/* Words that say nothing without their event, such as "M/sec" or "of all branches", get it too. */
static void name_figure(struct derived *derived, struct text words)
{
	struct text event = buffer_text(&derived->event), name = words, first = text_word(&name);
	const char *colon = memrchr(event.data, ':', event.size);
	bool is_named = name.size > 0 && (text_starts(name, "  ") || text_find_byte(name, '_')) &&
	                !text_find_byte(text_trim(name), ' ');
	bool is_rate = name.size == 0 && (text_ends(first, "/sec") || text_is(first, "GHz"));
	bool has_unit = is_named || is_rate || text_is(first, "%");

	words = has_unit ? text_trim(name) : words;
	buffer_set(&derived->unit, has_unit ? first : text_of(is_percentage(words) ? "%" : ""));
	derived->metric.size = 0;
	if (is_rate || words.size == 0 || text_starts(words, "of ")) {
		buffer_add(&derived->metric, event);
		add_words(&derived->metric, words.size > 0 ? words : text_of("rate"));
		return;
	}
	add_words(&derived->metric, words);
	if (colon && text_find_byte(words, ' '))
		buffer_add(&derived->metric, text_between(colon, text_end(event)));
	if (derived->core.size > 0)
		buffer_printf(&derived->metric, " (%s)", buffer_string(&derived->core));
}

bool derived_read(struct derived *derived, struct text text, const struct line *line, char form)
{
	struct note note = note_of(text, line, form);
	struct number number;

	follow(derived, text, line);
	if (note.words.size == 0 || text_is(note.words, "(null)"))
		return false;
	buffer_set(&derived->value, is_undefined(note.value) ? text_of("") : note.value);
	char *comma = (char *)text_find_byte(buffer_text(&derived->value), ',');
	if (comma)
		*comma = '.';

	/* -x leaves a nan's field empty, as it does the one before a group's name. */
	if (note.value.size == 0
	            ? !text_find(note.words, "  ")
	            : !is_undefined(note.value) &&
	                      !(parse_number(buffer_text(&derived->value), '.', &number) &&
	                        number.kind == NUMBER_FINITE))
		return false;
	name_figure(derived, note.words);
	return true;
}

void derived_free(struct derived *derived)
{
	struct buffer *buffers[] = {&derived->metric, &derived->value, &derived->unit,
	                            &derived->event,  &derived->place, &derived->core,
	                            &derived->cgroup};

	for (size_t i = 0; i < COUNT_OF(buffers); i++)
		buffer_free(buffers[i]);
}
