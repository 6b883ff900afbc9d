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
	bool in_lines;
	pcre2_code *by_bytes;      /* NULL if the expression names characters beyond ASCII */
	pcre2_code *by_characters; /* compiled when first needed */
	struct named_group *groups;
	size_t group_count;

	struct text subject;
	const pcre2_code *code; /* the one that suits the subject */
	const char *searched;   /* the subject, or `mended` */
	struct buffer mended;
	pcre2_match_data *match;
};

enum { BY_BYTES = 0, BY_CHARACTERS = PCRE2_UTF | PCRE2_UCP };

struct reason {
	PCRE2_UCHAR string[256];
};

static struct reason reason_for(int error)
{
	struct reason reason;

	pcre2_get_error_message(error, reason.string, sizeof reason.string);
	return reason;
}

/* NULL if the expression is faulty. With an `option` to blame, that is a usage error instead. */
static pcre2_code *compile(const struct pattern *pattern, uint32_t flags, const char *option)
{
	pcre2_compile_context *context = pcre2_compile_context_create(NULL);
	int error;
	PCRE2_SIZE offset;

	if (!context)
		die("out of memory");
	if (pattern->in_lines) {
		pcre2_set_newline(context, PCRE2_NEWLINE_ANYCRLF);
		flags |= PCRE2_MULTILINE;
	}
	pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern->expression, PCRE2_ZERO_TERMINATED,
	                                 flags, &error, &offset, context);
	pcre2_compile_context_free(context);
	if (!code && option)
		die_usage("%s %s: %s at offset %zu", option,
		          quote(text_of(pattern->expression)).string, reason_for(error).string,
		          offset);
	if (code)
		pcre2_jit_compile(code, PCRE2_JIT_COMPLETE); /* without JIT, PCRE2 interprets */
	return code;
}

static int by_number(const void *a, const void *b)
{
	return (int)((const struct named_group *)a)->number -
	       (int)((const struct named_group *)b)->number;
}

/* PCRE2's table is in alphabetical order: two bytes of group number, then the name. */
static void list_groups(struct pattern *pattern, const pcre2_code *code)
{
	uint32_t count, entry_size;
	PCRE2_SPTR entry;

	pcre2_pattern_info(code, PCRE2_INFO_NAMECOUNT, &count);
	pcre2_pattern_info(code, PCRE2_INFO_NAMEENTRYSIZE, &entry_size);
	pcre2_pattern_info(code, PCRE2_INFO_NAMETABLE, &entry);
	pattern->groups = allocate(count, sizeof *pattern->groups);
	pattern->group_count = count;
	for (size_t i = 0; i < count; i++, entry += entry_size)
		pattern->groups[i] = (struct named_group){(const char *)entry + 2,
		                                          (size_t)entry[0] << 8 | entry[1]};
	qsort(pattern->groups, count, sizeof *pattern->groups, by_number);
}

static struct pattern *create(const char *option, const char *expression, bool in_lines)
{
	struct pattern *pattern = allocate(1, sizeof *pattern);
	struct text source = text_of(expression);

	pattern->expression = text_copy(source);
	pattern->in_lines = in_lines;
	if (!text_is_utf8(source))
		pattern->by_bytes = compile(pattern, BY_BYTES, option);
	else if (text_is_ascii(source))
		pattern->by_bytes = compile(pattern, BY_BYTES, NULL); /* \x{3bc} fails */
	if (!pattern->by_bytes)
		pattern->by_characters = compile(pattern, BY_CHARACTERS, option);

	const pcre2_code *code = pattern->by_bytes ? pattern->by_bytes : pattern->by_characters;
	pattern->match = pcre2_match_data_create_from_pattern(code, NULL);
	if (!pattern->match)
		die("out of memory");
	list_groups(pattern, code);
	return pattern;
}

struct pattern *pattern_compile(const char *option, const char *expression)
{
	return create(option, expression, false);
}

struct pattern *pattern_compile_lines(const char *option, const char *expression)
{
	return create(option, expression, true);
}

void pattern_free(struct pattern *pattern)
{
	if (!pattern)
		return;
	pcre2_code_free(pattern->by_bytes);
	pcre2_code_free(pattern->by_characters);
	pcre2_match_data_free(pattern->match);
	buffer_free(&pattern->mended);
	free(pattern->groups);
	free(pattern->expression);
	free(pattern);
}

/* A copy with ASCII's SUB for each byte that is no UTF-8, so that offsets stay as they are. */
static const char *mend(struct buffer *copy, struct text subject)
{
	buffer_set(copy, subject);
	for (size_t at = 0; at < subject.size;) {
		size_t step = text_utf8_step(text_after(subject, at));

		if (step == 0)
			copy->data[at++] = '\x1a';
		at += step;
	}
	return copy->data;
}

void pattern_start(struct pattern *pattern, struct text subject)
{
	subject = subject.data ? subject : text_of("");
	pattern->subject = subject;
	pattern->searched = subject.data;
	pattern->code = pattern->by_bytes;
	if (pattern->by_bytes &&
	    (text_is_ascii(subject) || !text_is_utf8(text_of(pattern->expression))))
		return;
	if (!text_is_utf8(subject)) {
		if (pattern->by_bytes && !pattern->in_lines)
			return;
		pattern->searched = mend(&pattern->mended, subject);
	}
	if (!pattern->by_characters)
		pattern->by_characters = compile(pattern, BY_CHARACTERS, "pattern");
	pattern->code = pattern->by_characters;
}

static int run(const struct pattern *pattern, size_t offset, uint32_t flags)
{
	return pcre2_match(pattern->code, (PCRE2_SPTR)pattern->searched, pattern->subject.size,
	                   offset, PCRE2_NO_UTF_CHECK | flags, pattern->match, NULL);
}

bool pattern_find(struct pattern *pattern, size_t offset)
{
	if (offset > pattern->subject.size)
		return false;
	while (pattern->code == pattern->by_characters && offset < pattern->subject.size &&
	       (pattern->searched[offset] & 0xc0) == 0x80)
		offset++; /* to the start of a character */

	int result = run(pattern, offset, 0);
	if (result == PCRE2_ERROR_JIT_STACKLIMIT) /* the interpreter keeps its stack on the heap */
		result = run(pattern, offset, PCRE2_NO_JIT);
	if (result < 0 && result != PCRE2_ERROR_NOMATCH)
		die("pattern %s on %s: %s", quote(text_of(pattern->expression)).string,
		    quote(text_after(pattern->subject, offset)).string, reason_for(result).string);
	return result >= 0;
}

bool pattern_matches(struct pattern *pattern, struct text subject)
{
	pattern_start(pattern, subject);
	return pattern_find(pattern, 0);
}

size_t pattern_capture_count(const struct pattern *pattern)
{
	return pcre2_get_ovector_count(pattern->match) - 1;
}

struct text pattern_capture(const struct pattern *pattern, size_t number)
{
	const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(pattern->match) + 2 * number;

	if (ends[0] == PCRE2_UNSET || ends[0] > ends[1]) /* \K in a lookahead crosses them */
		return (struct text){0};
	return (struct text){pattern->subject.data + ends[0], ends[1] - ends[0]};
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
	return pattern_capture(pattern, pattern->groups[group].number);
}

/* Takes what follows a $ off `rest`, and gives the number of the group that it names. */
static size_t take_reference(const struct pattern *pattern, struct text *rest)
{
	struct text whole = *rest;
	struct text name = text_take(rest, "{") ? text_cut(rest, '}') : text_digits(rest);
	uint64_t number;

	if (text_to_unsigned(name, &number) && number <= pattern_capture_count(pattern))
		return number;
	for (size_t i = 0; i < pattern->group_count; i++)
		if (text_is(name, pattern->groups[i].name))
			return pattern->groups[i].number;
	die_usage("the $ before %s names no group of the pattern %s; write $$ for a dollar sign",
	          quote(whole).string, quote(text_of(pattern->expression)).string);
}

static void expand(const struct pattern *pattern, struct text rest, struct buffer *result)
{
	while (text_find_byte(rest, '$')) {
		buffer_add(result, text_cut(&rest, '$'));
		if (text_take(&rest, "$"))
			buffer_add_byte(result, '$');
		else
			buffer_add(result,
			           pattern_capture(pattern, take_reference(pattern, &rest)));
	}
	buffer_add(result, rest);
}

/* pcre2_substitute() would copy from the mended subject, and so change the user's bytes. */
size_t pattern_replace(struct pattern *pattern, struct text subject, struct text replacement,
                       size_t most, struct buffer *result)
{
	size_t count = 0, copied = 0;

	pattern_start(pattern, subject);
	subject = pattern->subject;
	for (size_t from = 0; count < most && pattern_find(pattern, from); count++) {
		struct text found = pattern_capture(pattern, 0);

		if (!found.data || found.data < subject.data + copied)
			die("pattern %s: \\K moves a match out of its place",
			    quote(text_of(pattern->expression)).string);
		buffer_add(result, text_between(subject.data + copied, found.data));
		expand(pattern, replacement, result);
		copied = (size_t)(text_end(found) - subject.data);
		from = copied + (found.size == 0);
	}
	buffer_add(result, text_after(subject, copied));
	return count;
}
