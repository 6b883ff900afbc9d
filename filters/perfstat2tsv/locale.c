#include "filters/perfstat2tsv/locale.h"

#include "filters/perfstat2tsv/words.h"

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
static bool clean_percentage(struct text *number, char *mark, struct numeral *room)
{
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

void locale_look_ahead(struct locale *locale, struct input *input, struct context context,
                       struct text time)
{
	struct numeral room;
	struct text text;
	struct line line;
	char form;

	for (size_t ahead = 0; !locale->mark && ahead < LOCALE_LOOK_AHEAD &&
	                       input_peek_line(input, &ahead, &text) && !forms_find_title(text) &&
	                       !forms_is_file_start(text);) {
		enum line_kind kind =
			forms_parse(forms_strip(text, &context), &context, &line, &form);

		if (kind != LINE_COUNTER && kind != LINE_FOOTER && kind != LINE_SEQUEL)
			continue;
		if (form != FORM_HUMAN || (line.time.size > 0 && time_precedes(line.time, time)))
			break;
		context.form = form;
		locale->mark = mark_of_ungrouped(&line, kind, form);
		if (!locale->mark && line.value.size > 0)
			numeral_clean(&line.value, &locale->mark, &room);
	}
	if (!locale->mark && locale->had_comma)
		locale->mark = ',';
}
