/*
 * ncu's text: a line for each process and launch, then ruled tables of metrics, with advice
 * between.
 */
#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/gpu/ncu2tsv/reader.h"

enum { NAME, UNIT, VALUE };

/* Until 2022 a table had no heads, and its first column had this width. */
enum { HEADLESS_WIDTH = 70 };

static struct number integer_of(struct text text)
{
	int64_t value;

	return text_to_integer(text, &value) ? number_integer(value) : (struct number){0};
}

/* Takes what follows the last ", " off a line. */
static struct text take_last_part(struct text *line)
{
	const char *comma = line->size > 0 ? memrchr(line->data, ',', line->size) : NULL;
	struct text part = comma ? text_between(comma + 1, text_end(*line)) : text_of("");

	if (comma)
		*line = text_between(line->data, comma);
	return text_trim(part);
}

/* Such as 2022-Dec-04 20:05:20. */
static bool is_date(struct text part)
{
	return text_digits(&part).size == 4 && text_starts(part, "-") && text_find_byte(part, ':');
}

/* Names hold commas and brackets, so the line is read from its end. Leaves the name and sizes. */
static bool take_attributes(struct text *line, struct launch *launch, struct text *invocations)
{
	bool is_launch = false;

	for (;;) {
		struct text before = *line, part = take_last_part(&before);

		if (text_take(&part, "Stream "))
			launch->stream = integer_of(part);
		else if (text_take(&part, "Device "))
			launch->device = integer_of(part);
		else if (text_take(&part, "Invocations "))
			*invocations = part;
		else if (text_ends(part, " invocations") || text_ends(part, " invocation"))
			*invocations = text_word(&part);
		else if (text_starts(part, "Context "))
			is_launch = true;
		else if (!text_starts(part, "CC ") && !text_starts(part, "Block Size ") &&
		         !text_starts(part, "Grid Size ") && !is_date(part))
			return (is_launch && number_present(launch->stream)) ||
			       invocations->size > 0;
		*line = before;
	}
}

/* Takes " (GRID)x(BLOCK)" off the end of a name. */
static void take_sizes(struct text *name, struct launch *launch)
{
	const char *block = name->size > 0 ? memrchr(name->data, '(', name->size) : NULL;
	const char *grid = block ? memrchr(name->data, '(', (size_t)(block - name->data)) : NULL;

	if (!grid)
		return;
	struct text sizes = text_between(grid, text_end(*name));
	uint64_t read[2][3];
	if (launch_take_size(&sizes, read[0]) && text_take(&sizes, "x") &&
	    launch_take_size(&sizes, read[1]) && sizes.size == 0) {
		memcpy(launch->grid, read[0], sizeof launch->grid);
		memcpy(launch->block, read[1], sizeof launch->block);
		*name = text_trim(text_between(name->data, grid));
	}
}

static bool read_launch(struct text_form *form, struct launch *launch, struct text line)
{
	struct launch found = {.device = form->device};
	struct text invocations = text_of("");

	if (!take_attributes(&line, &found, &invocations))
		return false;
	launch_start(launch);
	launch->starts_run |= form->run_has_ended;
	if (form->run_has_ended)
		form->launch_count = 0;
	form->run_has_ended = false;
	take_sizes(&line, launch);
	buffer_set(&launch->kernel, line);
	launch->pid = form->pid;
	launch->device = found.device;
	launch->stream = found.stream;
	if (invocations.size > 0)
		launch_set_invocations(launch, invocations);
	else
		launch->id = number_integer(form->launch_count++);
	form->section.size = 0;
	dictionary_free(&form->sections);
	return true;
}

/* "[7999] program@host" */
static bool read_process(struct text_form *form, struct text line)
{
	if (!text_take(&line, "["))
		return false;
	struct number pid = integer_of(text_digits(&line));
	if (!number_present(pid) || !text_take(&line, "] ") || !text_find_byte(line, '@'))
		return false;
	form->pid = pid;
	form->device = (struct number){0};
	return true;
}

static bool has_launch(struct launch *launch)
{
	return launch->is_open ||
	       input_fail(launch->input, "these metrics follow no line that names their kernel, "
	                                 "with its context and stream");
}

static void read_section(struct text_form *form, struct launch *launch, struct text title)
{
	if (launch->is_open && !dictionary_add_new(&form->sections, title))
		input_fail(launch->input,
		           "a launch has the section %s twice; the line that names the "
		           "next kernel is missing or damaged",
		           quote(title).string);
	buffer_set(&form->section, title);
}

static bool is_heads(struct text line)
{
	const char *name = text_find(line, "Name"), *unit = text_find(line, "Unit");

	return name && unit && name < unit && text_find(text_between(line.data, name), "Metric");
}

static bool has_metric_columns(const struct rule *rule)
{
	return rule->count == VALUE + 1 || rule->count == VALUE + STATISTICS;
}

static void read_outside(struct text_form *form, struct launch *launch, struct text line)
{
	struct text words = text_trim(line);
	bool follows_rule = form->place == TEXT_AFTER_RULE;

	form->place = TEXT_OUTSIDE;
	if (is_heads(words) && (follows_rule || text_starts(words, "Metric Name ")) &&
	    has_launch(launch)) {
		form->place = TEXT_AFTER_HEADS;
		form->is_framed = follows_rule;
		form->is_headless = false;
	} else if (rule_parse(line, &form->rule) && has_metric_columns(&form->rule)) {
		form->is_framed = true;
		form->is_headless = form->rule.to[NAME] - form->rule.from[NAME] == HEADLESS_WIDTH;
		form->place = launch->is_open ? TEXT_AFTER_RULE : TEXT_OUTSIDE;
	} else if (text_take(&words, "Section: ")) {
		read_section(form, launch, words);
	} else if (text_starts(words, "==PROF== Connected") ||
	           text_starts(words, "==PROF== Disconnected")) {
		launch_finish(launch);
		form->run_has_ended = true;
	} else if (text_starts(words, "Device ") && text_find(words, ", CC ") &&
	           !text_find(words, "Context")) {
		text_word(&words);
		form->device = integer_of(text_trim(text_cut(&words, ',')));
	} else if (!read_process(form, words)) {
		read_launch(form, launch, words);
	}
}

static void flush_row(struct text_form *form, struct launch *launch)
{
	if (form->row[NAME].size > 0)
		launch_add(launch, buffer_text(&form->section), buffer_text(&form->row[NAME]),
		           buffer_text(&form->row[UNIT]), buffer_text(&form->row[VALUE]));
	for (size_t i = 0; i < COUNT_OF(form->row); i++)
		form->row[i].size = 0;
}

/* A cell that is too long for its column goes on in the next line. */
static void read_row(struct text_form *form, struct launch *launch, struct text line)
{
	const struct rule *rule = &form->rule;
	struct text cells[RULE_MOST_COLUMNS];
	bool is_short = line.size < rule->to[rule->count - 1];

	if (launch->input->unterminated && is_short) {
		input_fail_cut(launch->input, "the input ends in the middle of a row");
		return;
	}
	if (!rule_cut(rule, line, cells)) {
		input_fail(launch->input, "%s does not fit the columns of its table",
		           quote(text_trim(line)).string);
		return;
	}
	if (rule->count > VALUE + 1)
		cells[VALUE] = cells[VALUE + launch->sink->statistic];
	bool continues = cells[NAME].size == 0 || (form->is_headless && cells[VALUE].size == 0 &&
	                                           form->row[NAME].size == HEADLESS_WIDTH);
	if (!continues)
		flush_row(form, launch);
	for (size_t i = 0; i < COUNT_OF(form->row); i++)
		buffer_add(&form->row[i], cells[i]);
}

/*
 * ncu ends every line, so one that starts as its own do has been cut, unless it is a row or a whole
 * rule. It indents a launch by 2 and its sections by 4; prose lies deeper, and holds no value.
 */
static void check_last_line(const struct text_form *form, struct input *input, struct text line)
{
	size_t indent = (size_t)(text_trim(line).data - line.data);
	bool is_rule = text_starts(text_trim(line), "-");

	if (form->place == TEXT_IN_ROWS && text_trim(line).size > 0 &&
	    (!is_rule || line.size >= form->rule.to[form->rule.count - 1]))
		return;
	if (text_trim(line).size > 0 && (text_starts(line, "[") || indent == 2 || indent == 4))
		input_fail_cut(input, "the input ends in the middle of a line of the report");
	else
		input_warn(input, "the last line has no newline, so the input may be cut");
}

void text_form_read(struct text_form *form, struct launch *launch, struct text line)
{
	struct text words = text_trim(line);
	struct rule rule;

	if (launch->input->unterminated)
		check_last_line(form, launch->input, line);
	if (form->place == TEXT_AFTER_RULE && form->is_headless && !is_heads(words))
		form->place = TEXT_IN_ROWS;
	if (words.size == 0 &&
	    (form->place != TEXT_IN_ROWS || form->is_framed || form->row[NAME].size == 0))
		return;
	if (form->place == TEXT_AFTER_HEADS) {
		form->place = TEXT_IN_ROWS;
		if (!launch->input->unterminated &&
		    !(rule_parse(line, &form->rule) && has_metric_columns(&form->rule)))
			input_fail(launch->input,
			           "the heads of a table have %s under them, not a rule of "
			           "three or five columns",
			           quote(words).string);
	} else if (form->place != TEXT_IN_ROWS) {
		read_outside(form, launch, line);
	} else if (words.size == 0 || rule_parse(line, &rule)) {
		flush_row(form, launch);
		form->place = TEXT_OUTSIDE;
	} else {
		read_row(form, launch, line);
	}
}

/* Only the raw page has no rule under its last row. */
void text_form_end(struct text_form *form, struct launch *launch)
{
	if (form->place == TEXT_IN_ROWS && !form->is_framed)
		flush_row(form, launch);
	else if (form->place == TEXT_IN_ROWS || form->place == TEXT_AFTER_HEADS)
		input_fail_cut(launch->input, "the input ends in the middle of a table");
}

void text_form_free(struct text_form *form)
{
	dictionary_free(&form->sections);
	buffer_free(&form->section);
	for (size_t i = 0; i < COUNT_OF(form->row); i++)
		buffer_free(&form->row[i]);
}
