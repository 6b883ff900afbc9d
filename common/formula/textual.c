#include "common/formula/textual.h"

#include "common/io/input.h"
#include "common/number/date.h"
#include "common/number/size_duration.h"
#include "common/table/row.h"

void workspace_free(struct workspace *workspace)
{
	pattern_free(workspace->pattern);
	buffer_free(&workspace->cell);
	buffer_free(&workspace->subject);
	buffer_free(&workspace->replacement);
	buffer_free(&workspace->result);
	order_free(&workspace->order);
}

/* Unescaped, and without the spaces around a table's cell. It may lie in `scratch`. */
static struct text text_of_value(const struct value *value, struct buffer *scratch)
{
	if (value->cell.data)
		return cell_unescape(value->in_table ? text_trim(value->cell) : value->cell,
		                     scratch);
	scratch->size = 0;
	char *out = buffer_reserve(scratch, FORMAT_SIZE);
	return text_between(out, format_number(out, fraction_to_number(&value->number)));
}

/* The result is what was added to the workspace's cell. */
static struct value text_result(struct workspace *workspace)
{
	struct value result = {.cell = buffer_text(&workspace->cell)};

	workspace->cell.size = 0;
	value_read_cell(&result);
	return result.cell.size > INPUT_LINE_LIMIT ? value_fault(result, FAULT_TOO_LONG) : result;
}

/* A fault's message quotes its cell, so a computed number needs one. */
static struct value refuse(const struct value *value, enum fault fault, struct workspace *workspace)
{
	struct value refused = value_fault(*value, fault);

	if (!refused.cell.data)
		refused.cell = text_of_value(value, &workspace->subject);
	return refused;
}

struct value textual_concat(const struct value *const *operands, size_t count,
                            struct workspace *workspace)
{
	for (size_t i = 0; i < count && workspace->cell.size <= INPUT_LINE_LIMIT; i++)
		cell_escape(&workspace->cell, text_of_value(operands[i], &workspace->subject));
	return text_result(workspace);
}

/* For pattern_replace(). In quotes, \1 stands for a group as $1 does; any other text is itself. */
static struct text template_of(const struct value *value, struct workspace *workspace)
{
	struct text text = text_of_value(value, &workspace->subject);
	struct buffer *template = &workspace->replacement;
	bool is_quoted = value->kind == VALUE_QUOTED;

	template->size = 0;
	for (size_t i = 0; i < text.size; i++) {
		char byte = text.data[i], next = (char)(i + 1 < text.size ? text.data[i + 1] : 0);

		if (is_quoted && byte == '\\' && is_digit(next))
			buffer_add(template,
			           (struct text){(char[]){'$', '{', text.data[++i], '}'}, 4});
		else if (is_quoted && byte == '\\' && next == '\\')
			buffer_add_byte(template, text.data[++i]);
		else if (!is_quoted && byte == '$')
			buffer_add_string(template, "$$");
		else
			buffer_add_byte(template, byte);
	}
	return buffer_text(template);
}

static struct value replace(const struct value *const *operands, size_t most,
                            struct workspace *workspace)
{
	struct text template = template_of(operands[2], workspace);

	workspace->result.size = 0;
	pattern_replace(workspace->pattern, text_of_value(operands[0], &workspace->subject),
	                template, most, &workspace->result);
	cell_escape(&workspace->cell, buffer_text(&workspace->result));
	return text_result(workspace);
}

struct value textual_sub(const struct value *const *operands, size_t count,
                         struct workspace *workspace)
{
	(void)count;
	return replace(operands, 1, workspace);
}

struct value textual_gsub(const struct value *const *operands, size_t count,
                          struct workspace *workspace)
{
	(void)count;
	return replace(operands, SIZE_MAX, workspace);
}

/* The first group that took part, or the whole match if the pattern has no group. */
static struct text matched_text(const struct pattern *pattern)
{
	size_t count = pattern_capture_count(pattern);
	struct text found = pattern_capture(pattern, count > 0);

	for (size_t group = 2; !found.data && group <= count; group++)
		found = pattern_capture(pattern, group);
	return found;
}

struct value textual_match(const struct value *const *operands, size_t count,
                           struct workspace *workspace)
{
	(void)count;
	bool found = pattern_matches(workspace->pattern,
	                             text_of_value(operands[0], &workspace->subject));
	if (found)
		cell_escape(&workspace->cell, matched_text(workspace->pattern));
	struct value result = text_result(workspace);
	result.match = found ? MATCH_FOUND : MATCH_FAILED;
	return result;
}

struct value textual_fixed(const struct value *const *operands, size_t count,
                           struct workspace *workspace)
{
	int places;

	for (size_t i = 0; i < count; i++)
		if (operands[i]->kind != VALUE_NUMBER)
			return value_fault(*operands[i], FAULT_NO_NUMBER);
	if (!fraction_is_whole(operands[1]->number, NUMBER_DIGITS, &places) || places < 0)
		return refuse(operands[1], FAULT_NO_PLACES, workspace);
	struct fraction rounded = fraction_round(operands[0]->number, operands[1]->number);
	struct number number = fraction_to_number(&rounded);
	char *out = buffer_reserve(&workspace->cell, FORMAT_SIZE);

	workspace->cell.size = (size_t)(format_fixed(out, number, places) - out);
	struct value result = text_result(workspace);
	result.rounded = number.rounded;
	return result;
}

static struct value number_result(struct number number)
{
	return number_present(number) ? (struct value){{number}, .rounded = number.rounded}
	                              : (struct value){0};
}

struct value textual_bytes(const struct value *const *operands, size_t count,
                           struct workspace *workspace)
{
	int thousand = 1024;
	struct number bytes;

	if (count > 1 && (operands[1]->kind != VALUE_NUMBER ||
	                  !fraction_is_whole(operands[1]->number, 1024, &thousand) ||
	                  (thousand != 1000 && thousand != 1024)))
		return refuse(operands[1], FAULT_NO_THOUSAND, workspace);
	if (operands[0]->kind == VALUE_NUMBER)
		return (struct value){operands[0]->number};
	if (!size_parse(operands[0]->cell, thousand, &bytes))
		return refuse(operands[0], FAULT_NO_SIZE, workspace);
	return number_result(bytes);
}

struct value textual_seconds(const struct value *const *operands, size_t count,
                             struct workspace *workspace)
{
	struct number seconds;

	(void)count;
	if (operands[0]->kind == VALUE_NUMBER)
		return (struct value){operands[0]->number};
	if (!duration_parse(operands[0]->cell, &seconds))
		return refuse(operands[0], FAULT_NO_DURATION, workspace);
	return number_result(seconds);
}

/* The second operand as a C string, or else `usual`. */
static const char *format_of(const struct value *const *operands, size_t count, const char *usual,
                             struct workspace *workspace)
{
	if (count < 2)
		return usual;
	buffer_set(&workspace->replacement, text_of_value(operands[1], &workspace->subject));
	return buffer_string(&workspace->replacement);
}

struct value textual_date(const struct value *const *operands, size_t count,
                          struct workspace *workspace)
{
	const char *format = format_of(operands, count, "%Y-%m-%dT%H:%M:%SZ", workspace);

	if (operands[0]->kind != VALUE_NUMBER)
		return value_fault(*operands[0], FAULT_NO_NUMBER);
	if (!fraction_present(operands[0]->number))
		return (struct value){0};
	workspace->result.size = 0;
	if (!date_write(&workspace->result, fraction_to_number(&operands[0]->number), format))
		return refuse(operands[0], FAULT_NO_INSTANT, workspace);
	cell_escape(&workspace->cell, buffer_text(&workspace->result));
	return text_result(workspace);
}

struct value textual_epoch(const struct value *const *operands, size_t count,
                           struct workspace *workspace)
{
	const char *format = format_of(operands, count, NULL, workspace);
	struct text text = text_of_value(operands[0], &workspace->subject);
	struct number seconds;

	if (operands[0]->kind == VALUE_NUMBER && !fraction_present(operands[0]->number))
		return (struct value){0};
	if (format ? !date_read_as(text, format, &seconds) : !date_read(text, DATE_PLAIN, &seconds))
		return refuse(operands[0], format ? FAULT_OTHER_FORMAT : FAULT_NO_DATE, workspace);
	return number_result(seconds);
}
