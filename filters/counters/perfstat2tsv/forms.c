#include "filters/counters/perfstat2tsv/forms.h"

#include "common/base/memory.h"
#include "filters/counters/perfstat2tsv/words.h"

/* The comma is late since the others' lines may hold decimal commas. */
static const char separators[] = ";\t|#@!~^&,: ";

struct text forms_strip(struct text text, const struct context *context)
{
	struct text margin = context->margin;
	size_t size = 0;

	/* A log's margin may hold a time, so any digit matches any other. */
	while (size < margin.size && size < text.size &&
	       (text.data[size] == margin.data[size] ||
	        (is_digit(text.data[size]) && is_digit(margin.data[size]))))
		size++;
	if (size > 0 && size == margin.size && (size == text.size || is_blank(text.data[size])))
		take_bytes(&text, size);
	while ((size = span_of(text, ' ', ' ')) < text.size && text.data[size] == '>')
		take_bytes(&text, size + 1);
	return text;
}

bool forms_is_file_start(struct text text)
{
	return text_find(text, "# started on ") != NULL;
}

bool forms_is_interval_header(struct text text)
{
	return text_is(text_word(&text), "#") && text_is(text_word(&text), "time") &&
	       text_find(text, "counts");
}

bool forms_tells_of_signal(struct text text)
{
	static const char *const anywhere[] = {"Segmentation fault", "Bus error",
	                                       "Floating point exception", "Illegal instruction",
	                                       "(core dumped)"};
	/* Ordinary words, unless they end perf's own "COMMAND: SIGNAL". */
	static const char *const at_end[] = {": Aborted",
	                                     ": Killed",
	                                     ": Terminated",
	                                     ": Hangup",
	                                     ": Quit",
	                                     ": Broken pipe",
	                                     ": Alarm clock",
	                                     ": Bad system call",
	                                     ": Trace/breakpoint trap",
	                                     ": CPU time limit exceeded",
	                                     ": File size limit exceeded"};

	for (size_t i = 0; i < COUNT_OF(anywhere); i++)
		if (text_find(text, anywhere[i]))
			return true;
	for (size_t i = 0; i < COUNT_OF(at_end); i++)
		if (text_ends(text_trim(text), at_end[i]))
			return true;
	return false;
}

/* Whether a line inside a report is the command's own, such as "500 iterations". */
static bool is_stray(struct text text, const struct line *line, const struct context *context)
{
	return context->in_report && context->is_indented && !line->traits.aligned &&
	       (context->has_columns || !is_blank(text.data[0])) &&
	       line->place.size + line->note.size + line->running.size + line->variance.size == 0 &&
	       !is_known_unit(line->unit) && !is_known_event(line->event);
}

/* Whether a line with no title above it was picked out of a report, with grep say. */
static bool is_excerpt(const struct line *line, bool follows)
{
	if (follows || is_known_unit(line->unit) || line->note.size > 0 || line->running.size > 0)
		return line->traits.aligned || is_known_event(line->event);
	return line->traits.aligned && is_known_event(line->event);
}

static bool is_credible(const struct line *line, char form, const struct context *context)
{
	if (line->traits.certain || (context->in_report && form == FORM_HUMAN))
		return true;
	bool follows = context->last == LINE_COUNTER && context->form == form;
	if (form == FORM_HUMAN)
		return is_excerpt(line, follows);
	return is_known_event(line->event) || line->traits.whole ||
	       (follows && line->traits.aligned);
}

static enum line_kind parse_as(char form, struct text text, const struct context *context,
                               struct line *line)
{
	enum line_kind kind = form == FORM_HUMAN  ? human_parse(text, line)
	                      : form == FORM_JSON ? json_parse(text, line)
	                                          : separated_parse(text, form, line);

	if (kind == LINE_COUNTER && form == FORM_HUMAN && is_stray(text, line, context))
		return LINE_STRAY;
	if (kind == LINE_COUNTER)
		return is_credible(line, form, context) ? kind : LINE_FOREIGN;
	if (kind == LINE_SEQUEL || kind == LINE_REMARK)
		return form == context->form ? kind : LINE_FOREIGN;
	if (kind == LINE_FRAGMENT && line->time.size == 0 && !context->in_report &&
	    (form == FORM_HUMAN || form == ' '))
		return LINE_FOREIGN; /* "12.5 Joules" alone is more likely a program's own */
	return kind;
}

static enum line_kind parse_any(struct text text, const struct context *context, struct line *line,
                                char *form)
{
	enum line_kind kind = parse_as(*form = FORM_JSON, text, context, line);

	for (const char *next = separators; kind == LINE_FOREIGN && *next; next++)
		if (text_find_byte(text, *next))
			kind = parse_as(*form = *next, text, context, line);
	return kind == LINE_FOREIGN ? parse_as(*form = FORM_HUMAN, text, context, line) : kind;
}

/* An interval's line may follow a log's prefix, or what the command printed with no newline. */
static bool parse_from_time_on(struct text text, const struct context *context, struct line *line,
                               char *form)
{
	for (size_t i = 0; i < text.size; i++)
		if (is_digit(text.data[i]) && (i == 0 || !is_digit(text.data[i - 1])) &&
		    time_size(text_after(text, i)) > 0)
			return parse_any(text_after(text, i), context, line, form) ==
			               LINE_COUNTER &&
			       line->time.size > 0;
	return false;
}

enum line_kind forms_parse(struct text text, const struct context *context, struct line *line,
                           char *form)
{
	enum line_kind kind = LINE_FOREIGN;

	*form = context->form;
	if (context->form != FORM_NONE)
		kind = parse_as(context->form, text, context, line);
	if ((kind == LINE_FOREIGN || kind == LINE_DAMAGED) && !context->in_report)
		kind = parse_any(text, context, line, form);
	if (context->in_report || (kind == LINE_COUNTER && line->time.size > 0))
		return kind;

	struct line timed;
	char timed_form;
	if (!parse_from_time_on(text, context, &timed, &timed_form))
		return kind;
	*line = timed;
	*form = timed_form;
	return LINE_COUNTER;
}
