#include "filters/counters/perfstat2tsv/locale.h"

#include "filters/counters/perfstat2tsv/title.h"
#include "filters/counters/perfstat2tsv/words.h"

void locale_forget(struct locale *locale)
{
	locale->had_comma |= locale->mark == ',';
	locale->mark = 0;
}

/* Only the plain form has groups, and only in a counter's value. */
static char mark_of_ungrouped(const struct line *line, enum line_kind kind, char form)
{
	char mark = numeral_mark_in(line->running);

	if (!mark)
		mark = numeral_mark_in(line->variance);
	if (!mark && form == FORM_HUMAN)
		mark = numeral_mark_in(line->note);
	if (!mark && (kind == LINE_FOOTER || form != FORM_HUMAN))
		mark = numeral_mark_in(line->value);
	return mark;
}

/* perf prints nan for the spread of zeros. */
static inline bool clean_percentage(struct text *number, char *mark, struct numeral *room)
{
	if (number->size == 0 || text_is(*number, "100.00"))
		return true;
	if (text_ends(*number, "nan"))
		number->size = 0;
	return number->size == 0 || numeral_clean(number, mark, room) == NUMERAL_SOUND;
}

enum numeral_verdict locale_clean(struct locale *locale, struct line *line, enum line_kind kind,
                                  char form)
{
	if (!locale->mark)
		locale->mark = locale->given;
	if (!locale->mark)
		locale->mark = mark_of_ungrouped(line, kind, form);
	if (!clean_percentage(&line->running, &locale->mark, &locale->running) ||
	    !clean_percentage(&line->variance, &locale->mark, &locale->variance))
		return NUMERAL_INVALID;
	if (line->value.size == 0)
		return NUMERAL_SOUND;
	if (kind == LINE_FOOTER) {
		char own_mark = numeral_mark_in(line->value);

		return numeral_clean(&line->value, &own_mark, &locale->value);
	}
	size_t size = line->value.size;
	enum numeral_verdict verdict = numeral_clean(&line->value, &locale->mark, &locale->value);
	return form == FORM_HUMAN || line->value.size == size ? verdict : NUMERAL_INVALID;
}

/* The mark that a line shows, or 0. Sets `*past_run` at a line that is not of the run at `time`. */
static char mark_of_later(struct text text, struct context *context, struct text time,
                          bool *past_run)
{
	struct numeral room;
	struct line line;
	char form;
	enum line_kind kind = forms_parse(forms_strip(text, context), context, &line, &form);

	*past_run |= title_find(text) || forms_is_file_start(text);
	if (kind != LINE_COUNTER && kind != LINE_FOOTER && kind != LINE_SEQUEL)
		return 0;
	if (kind == LINE_COUNTER)
		*past_run |= form != FORM_HUMAN || time_precedes(line.time, time) ||
		             (time.size == 0 && line.time.size > 0);
	context->form = form;
	char mark = mark_of_ungrouped(&line, kind, form);
	if (!mark && line.value.size > 0)
		numeral_clean(&line.value, &mark, &room);
	return mark;
}

/* Another run is believed only if it has commas, since perf prints no three decimals. */
void locale_look_ahead(struct locale *locale, struct input *input, struct context context,
                       struct text time)
{
	bool past_run = false;
	struct text text;
	char mark = 0;

	for (size_t ahead = 0; !mark && !(past_run && locale->had_comma) &&
	                       ahead < LOCALE_LOOK_AHEAD && input_peek_line(input, &ahead, &text);)
		mark = mark_of_later(text, &context, time, &past_run);
	if (mark == ',' || (mark && !past_run))
		locale->mark = mark;
	else if (locale->had_comma)
		locale->mark = ',';
}
