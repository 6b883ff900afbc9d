#include "filters/counters/omnitrace2tsv/profile.h"

#include "common/base/report.h"
#include "common/number/parse.h"

/* Without the zeros that pad it, so that thread 01 is thread 1 of the trace. */
static void set_id(struct buffer *id, struct text digits)
{
	digits = text_trim(digits);
	while (digits.size > 1 && digits.data[0] == '0' && is_digit(digits.data[1]))
		digits = text_after(digits, 1);
	buffer_set(id, digits);
}

/* The decoration is [|RANK][|THREAD]>>> and an indent. */
static struct text take_decoration(struct profile *profile, struct text label)
{
	const char *arrows = text_find(label, ">>>");

	if (!arrows || (label.data != arrows && label.data[0] != '|'))
		return label;
	struct text ids = text_between(label.data, arrows);
	text_take(&ids, "|");
	if (text_find_byte(ids, '|'))
		set_id(&profile->process, text_cut(&ids, '|'));
	set_id(&profile->thread, ids);

	label = text_trim(text_between(arrows + strlen(">>>"), text_end(label)));
	text_take(&label, "|_");
	return label;
}

bool profile_enter(struct profile *profile, struct text label, uint64_t depth)
{
	size_t count = profile->level_count;

	while (count > 0 && profile->levels[count - 1].depth >= depth)
		count--;
	if (count == PROFILE_DEPTH_LIMIT)
		return input_fail(profile->input, "regions are nested deeper than the limit of %d",
		                  PROFILE_DEPTH_LIMIT);
	profile->scope.size = count > 0 ? profile->levels[count - 1].end : 0;
	if (count > 0)
		buffer_add_string(&profile->scope, " / ");
	buffer_add(&profile->scope, take_decoration(profile, text_trim(label)));
	profile->levels[count] = (struct profile_level){depth, profile->scope.size};
	profile->level_count = count + 1;
	return true;
}

static bool check_number(struct profile *profile, struct text *text)
{
	struct number number;

	if (!parse_number(*text, '.', &number))
		return input_fail(profile->input, "%s, in the region %s, is not a number",
		                  quote(*text).string, quote(buffer_text(&profile->scope)).string);
	if (number.kind == NUMBER_MISSING)
		text->size = 0;
	return true;
}

bool profile_give(struct profile *profile, struct profile_entry *entry)
{
	entry->process = buffer_text(&profile->process);
	entry->thread = buffer_text(&profile->thread);
	entry->scope = buffer_text(&profile->scope);
	check_number(profile, &entry->sum);
	for (size_t i = 0; i < PROFILE_STATISTICS; i++)
		if (entry->statistics[i].size > 0)
			check_number(profile, &entry->statistics[i]);
	if (!profile->input->failure)
		profile->take(profile->context, entry);
	return !profile->input->failure;
}

void profile_free(struct profile *profile)
{
	buffer_free(&profile->process);
	buffer_free(&profile->thread);
	buffer_free(&profile->scope);
}
