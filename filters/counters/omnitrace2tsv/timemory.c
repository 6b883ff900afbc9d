#include "filters/counters/omnitrace2tsv/timemory.h"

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
static struct text take_decoration(struct timemory *profile, struct text label)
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

bool timemory_enter(struct timemory *profile, struct text label, uint64_t depth)
{
	size_t count = profile->scope.depth;

	while (count > 0 && profile->depths[count - 1] >= depth)
		count--;
	if (count == TIMEMORY_DEPTH_LIMIT)
		return input_fail(profile->input, "regions are nested deeper than the limit of %d",
		                  TIMEMORY_DEPTH_LIMIT);
	profile->region++;
	profile->depths[count] = depth;
	profile->scope.joint = " / ";
	return call_path_enter(&profile->scope, count + 1,
	                       take_decoration(profile, text_trim(label)));
}

static bool check_number(struct timemory *profile, struct text *text)
{
	struct number number;

	if (!parse_number(*text, '.', &number))
		return input_fail(profile->input, "%s, in the region %s, is not a number",
		                  quote(*text).string,
		                  quote(buffer_text(&profile->scope.text)).string);
	if (number.kind == NUMBER_MISSING)
		text->size = 0;
	return true;
}

bool timemory_give(struct timemory *profile, struct timemory_entry *entry)
{
	entry->process = buffer_text(&profile->process);
	entry->thread = buffer_text(&profile->thread);
	entry->region = profile->region;
	entry->path = &profile->scope;
	check_number(profile, &entry->sum);
	for (size_t i = 0; i < TIMEMORY_STATISTICS; i++)
		if (entry->statistics[i].size > 0)
			check_number(profile, &entry->statistics[i]);
	if (!profile->input->failure)
		profile->take(profile->context, entry);
	return !profile->input->failure;
}

/* Looks past a byte order mark and blank space. Compact JSON is one line, of any length. */
static bool json_is_next(struct input *input)
{
	enum { ENOUGH = 4096 };
	struct text start;

	for (size_t i = 0; i < ENOUGH && i < (start = input_peek(input, i + 1)).size; i++)
		if (!memchr(" \t\r\n\xef\xbb\xbf", start.data[i], 7))
			return start.data[i] == '{';
	return false;
}

void timemory_read(struct timemory *profile)
{
	if (json_is_next(profile->input))
		timemory_read_json(profile);
	else
		timemory_read_text(profile);
}

void timemory_free(struct timemory *profile)
{
	buffer_free(&profile->process);
	buffer_free(&profile->thread);
	call_path_free(&profile->scope);
}
