#include "common/base/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "common/base/memory.h"
#include "common/base/report.h"

struct named_group {
	const char *name;
	size_t number;
};

struct pattern {
	char *expression;
	pcre2_code *by_bytes, *by_characters; /* the second is compiled when first needed */
	pcre2_match_data *match;
	const char *subject;
	struct named_group *groups;
	size_t group_count;
};

struct reason {
	PCRE2_UCHAR string[256];
};

static struct reason reason_for(int error)
{
	struct reason reason;

	pcre2_get_error_message(error, reason.string, sizeof reason.string);
	return reason;
}

static pcre2_code *compile(const char *option, const char *expression, uint32_t flags)
{
	int error;
	PCRE2_SIZE offset;
	pcre2_code *code = pcre2_compile((PCRE2_SPTR)expression, PCRE2_ZERO_TERMINATED, flags,
	                                 &error, &offset, NULL);

	if (!code)
		die_usage("%s %s: %s at offset %zu", option, quote(text_of(expression)).string,
		          reason_for(error).string, offset);
	pcre2_jit_compile(code, PCRE2_JIT_COMPLETE); /* where JIT is barred, PCRE2 interprets */
	return code;
}

static int by_number(const void *a, const void *b)
{
	return (int)((const struct named_group *)a)->number -
	       (int)((const struct named_group *)b)->number;
}

/* PCRE2's table is in alphabetical order: two bytes of group number, then the name. */
static void list_groups(struct pattern *pattern)
{
	uint32_t count, entry_size;
	PCRE2_SPTR entry;

	pcre2_pattern_info(pattern->by_bytes, PCRE2_INFO_NAMECOUNT, &count);
	pcre2_pattern_info(pattern->by_bytes, PCRE2_INFO_NAMEENTRYSIZE, &entry_size);
	pcre2_pattern_info(pattern->by_bytes, PCRE2_INFO_NAMETABLE, &entry);
	pattern->groups = allocate(count, sizeof *pattern->groups);
	pattern->group_count = count;
	for (size_t i = 0; i < count; i++, entry += entry_size)
		pattern->groups[i] = (struct named_group){(const char *)entry + 2,
		                                          (size_t)entry[0] << 8 | entry[1]};
	qsort(pattern->groups, count, sizeof *pattern->groups, by_number);
}

struct pattern *pattern_compile(const char *option, const char *expression)
{
	pcre2_code *code = compile(option, expression, 0);
	struct pattern *pattern = allocate(1, sizeof *pattern);

	pattern->by_bytes = code;
	pattern->expression = text_copy(text_of(expression));
	pattern->match = pcre2_match_data_create_from_pattern(code, NULL);
	if (!pattern->match)
		die("out of memory");
	list_groups(pattern);
	return pattern;
}

void pattern_free(struct pattern *pattern)
{
	if (!pattern)
		return;
	pcre2_code_free(pattern->by_bytes);
	pcre2_code_free(pattern->by_characters);
	pcre2_match_data_free(pattern->match);
	free(pattern->groups);
	free(pattern->expression);
	free(pattern);
}

static const pcre2_code *code_for(struct pattern *pattern, struct text subject)
{
	unsigned char seen = 0;

	for (size_t i = 0; i < subject.size; i++)
		seen |= (unsigned char)subject.data[i];
	if (seen < 0x80 || !text_is_utf8(subject) || !text_is_utf8(text_of(pattern->expression)))
		return pattern->by_bytes;
	if (!pattern->by_characters)
		pattern->by_characters =
			compile("pattern", pattern->expression, PCRE2_UTF | PCRE2_UCP);
	return pattern->by_characters;
}

bool pattern_matches(struct pattern *pattern, struct text subject)
{
	const pcre2_code *code = code_for(pattern, subject);

	pattern->subject = subject.data ? subject.data : "";
	PCRE2_SPTR bytes = (PCRE2_SPTR)pattern->subject;
	int result = pcre2_match(code, bytes, subject.size, 0, 0, pattern->match, NULL);
	if (result == PCRE2_ERROR_JIT_STACKLIMIT) /* the interpreter keeps its stack on the heap */
		result = pcre2_match(code, bytes, subject.size, 0, PCRE2_NO_JIT, pattern->match,
		                     NULL);
	if (result < 0 && result != PCRE2_ERROR_NOMATCH)
		die("pattern %s on %s: %s", quote(text_of(pattern->expression)).string,
		    quote(subject).string, reason_for(result).string);
	return result >= 0;
}

size_t pattern_group_count(const struct pattern *pattern)
{
	return pattern->group_count;
}

const char *pattern_group_name(const struct pattern *pattern, size_t group)
{
	return pattern->groups[group].name;
}

struct text pattern_group(const struct pattern *pattern, size_t group)
{
	const PCRE2_SIZE *ends =
		pcre2_get_ovector_pointer(pattern->match) + 2 * pattern->groups[group].number;

	if (ends[0] == PCRE2_UNSET)
		return (struct text){0};
	return (struct text){pattern->subject + ends[0], ends[1] - ends[0]};
}
