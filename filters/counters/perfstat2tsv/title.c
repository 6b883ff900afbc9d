#include "filters/counters/perfstat2tsv/title.h"

static const char opening[] = "Performance counter stats for";

const char *title_find(struct text text)
{
	return text_find(text, opening);
}

void title_begin(struct title *title, struct text text, size_t line)
{
	buffer_set(&title->subject, text_trim(text_after(text, strlen(opening))));
	title->is_open = !text_ends(buffer_text(&title->subject), ":");
	title->line = line;
}

void title_extend(struct title *title, struct text text)
{
	struct text words = text_trim(text);

	title->is_open = words.size > 0 && !text_ends(words, ":");
	if (words.size == 0)
		return;
	buffer_add_byte(&title->subject, '\n');
	buffer_add(&title->subject, text_between(text.data, text_end(words)));
}

/* Takes what follows the last quote off `subject`. */
static struct text take_tail(struct text *subject)
{
	const char *mark = memrchr(subject->data, '\'', subject->size);
	struct text tail = text_between(mark ? mark + 1 : text_end(*subject), text_end(*subject));

	subject->size -= tail.size;
	return tail;
}

struct text title_command(const struct title *title)
{
	struct text subject = buffer_text(&title->subject);

	take_tail(&subject);
	if (subject.size >= 2 && text_take(&subject, "'"))
		subject.size--;
	return subject;
}

struct text title_repeats(const struct title *title)
{
	struct text subject = buffer_text(&title->subject), tail = text_trim(take_tail(&subject));

	return text_take(&tail, "(") ? text_digits(&tail) : text_of("");
}
