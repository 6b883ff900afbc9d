#include "common/extract/audit.h"

#include <ctype.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/axis.h"
#include "common/table/nearest.h"

/* The search for an input's nearest names takes ten times as long as reading it. */
enum { MOST_ADVISED = 5 };

void repeats_check_labels(struct repeats *repeats, const char *name, struct text cells)
{
	if (repeats->warned_of_labels || dictionary_add_new(&repeats->labels, text_trim(cells)))
		return;
	repeats->warned_of_labels = true;
	warn("%s: an earlier input has the same labels, %s", name, quote(text_trim(cells)).string);
}

void repeats_free(struct repeats *repeats)
{
	dictionary_free(&repeats->labels);
	*repeats = (struct repeats){0};
}

/* The name that a pattern seems to spell: its letters and digits, and the dots between them. */
static void spell_out(const char *pattern, struct buffer *name)
{
	for (const char *at = pattern; *at; at++)
		if (at[0] == '\\' && isalpha((unsigned char)at[1]))
			at++;
		else if (isalnum((unsigned char)*at) ||
		         (*at == '.' && name->size > 0 && !strchr("*+?", at[1])))
			buffer_add_byte(name, *at);
}

/* The names go in sorted, so that a tie does not depend on which thread saw what. */
static void add_suggestions(struct buffer *message, const struct dictionary *names,
                            const char *pattern)
{
	struct dictionary sorted = {0};
	struct buffer wanted = {0};
	uint32_t *order = axis_sort_keys(names);

	for (size_t i = 0; i < names->count; i++)
		dictionary_add(&sorted, dictionary_key(names, order[i]));
	spell_out(pattern, &wanted);
	struct listed nearest = nearest_names(&sorted, buffer_text(&wanted));
	if (*nearest.string)
		buffer_printf(message, "; the nearest names are %s", nearest.string);
	else
		buffer_printf(message, "; the names are %s", names_list(&sorted).string);
	free(order);
	buffer_free(&wanted);
	dictionary_free(&sorted);
}

bool misses_blame(struct misses *misses, const struct matcher *matcher, const char *input)
{
	size_t most_names = misses->blamed < MOST_ADVISED ? SIZE_MAX : 1;
	struct dictionary offered = {0};

	for (size_t i = 0; i < matcher->known && offered.count < most_names; i++)
		if (matcher->answers[i].round == matcher->round)
			dictionary_add(&offered, dictionary_key(&matcher->names, i));
	if (offered.count == 0)
		return false;
	buffer_printf(&misses->held, "%s: --match %s%s matches nothing", input,
	              quote(text_of(misses->patterns->items[0])).string,
	              misses->patterns->count > 1 ? ", like the others," : "");
	if (misses->blamed++ < MOST_ADVISED)
		add_suggestions(&misses->held, &offered, misses->patterns->items[0]);
	buffer_add_byte(&misses->held, '\0');
	dictionary_free(&offered);
	if (misses->is_prompt)
		misses_release(misses);
	return true;
}

void misses_release(struct misses *misses)
{
	for (struct text rest = buffer_text(&misses->held); rest.size > 0;)
		warn("%s", text_cut(&rest, '\0').data);
	misses->held.size = 0;
	misses->is_prompt = true;
}

void misses_merge(struct misses *misses, const struct matcher *matcher)
{
	bool all_matched = true;

	if (!misses->has_matched)
		misses->has_matched = allocate(matcher->count, sizeof *misses->has_matched);
	for (size_t i = 0; i < matcher->count; i++) {
		misses->has_matched[i] |= matcher->has_matched[i];
		all_matched &= misses->has_matched[i];
	}
	for (size_t i = 0; !all_matched && i < matcher->names.count; i++)
		dictionary_add(&misses->names, dictionary_key(&matcher->names, i));
}

void misses_finish(struct misses *misses, const char *inputs)
{
	struct buffer message = {0};
	size_t idle = 0;

	for (size_t i = 0; misses->names.count > 0 && i < misses->patterns->count; i++) {
		const char *pattern = misses->patterns->items[i];

		if (misses->has_matched[i])
			continue;
		idle++;
		message.size = 0;
		add_suggestions(&message, &misses->names, pattern);
		warn("--match %s matches nothing in %s%s", quote(text_of(pattern)).string, inputs,
		     buffer_string(&message));
	}
	if (idle < misses->patterns->count)
		misses_release(misses);
	buffer_free(&message);
	buffer_free(&misses->held);
	dictionary_free(&misses->names);
	free(misses->has_matched);
}
