#include "common/formula/formula.h"

#include <ctype.h>
#include <math.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/parse.h"
#include "common/table/names.h"
#include "common/table/row.h"

struct parser {
	struct formula *formula;
	struct text rest;
	int nesting;
};

static bool parse_expression(struct parser *parser, enum precedence weakest);

static bool fail(struct parser *parser, const char *problem)
{
	parser->formula->failure =
		parser->rest.size > 0
			? string_format("at %s: %s", quote(parser->rest).string, problem)
			: string_format("at the end: %s", problem);
	return false;
}

static bool add_step(struct parser *parser, struct step step)
{
	struct formula *formula = parser->formula;

	formula->steps = grow(formula->steps, &formula->capacity, formula->count + 1, sizeof step);
	formula->steps[formula->count++] = step;
	return true;
}

static void skip_space(struct parser *parser)
{
	while (parser->rest.size > 0 && isspace((unsigned char)parser->rest.data[0]))
		parser->rest = text_after(parser->rest, 1);
}

static bool take(struct parser *parser, const char *sign)
{
	skip_space(parser);
	return text_take(&parser->rest, sign);
}

static const struct operation *next_operator(struct parser *parser, const struct operation *table)
{
	skip_space(parser);
	while (table->name && !text_starts(parser->rest, table->name))
		table++;
	return table->name ? table : NULL;
}

static bool is_word_byte(char byte)
{
	return isalnum((unsigned char)byte) || (unsigned char)byte >= 0x80 || byte == '_' ||
	       byte == '.' || byte == ':';
}

static bool starts_number(struct text text)
{
	text_take(&text, ".");
	return text.size > 0 && is_digit(text.data[0]);
}

/* The name or number that starts `text`. A number's exponent may have a sign. */
static struct text first_word(struct text text)
{
	bool numeric = starts_number(text);
	size_t size = 0;

	for (; size < text.size; size++) {
		char byte = text.data[size];
		bool signs_exponent = numeric && (byte == '-' || byte == '+') &&
		                      tolower((unsigned char)text.data[size - 1]) == 'e';

		if (!is_word_byte(byte) && !signs_exponent)
			break;
	}
	return (struct text){text.data, size};
}

static bool parse_constant(struct parser *parser, struct text word)
{
	struct value value = {0};

	if (!parse_number(word, '.', &value.number.top))
		return fail(parser,
		            parse_is_out_of_range(word)
		                    ? "past the limit of exponents, which run to 999 either way"
		                    : "not a number; write a column's name as {NAME}");
	parser->rest = text_after(parser->rest, word.size);
	return add_step(parser, (struct step){.value = value});
}

static bool parse_quoted(struct parser *parser)
{
	struct text inside = text_after(parser->rest, 1);
	const char *end = text_find_byte(inside, parser->rest.data[0]);
	struct buffer cell = {0};

	if (!end)
		return fail(parser, "the quote is not closed");
	cell_escape(&cell, text_between(inside.data, end));
	parser->rest = text_between(end + 1, text_end(inside));
	return add_step(parser, (struct step){.value = {.cell = {cell.data, cell.size},
	                                                .kind = VALUE_QUOTED}});
}

static bool parse_braced(struct parser *parser)
{
	struct text rest = parser->rest, name = name_take(&rest, "+-*/%^<>=!&|),\r\n");

	if (name.data == parser->rest.data)
		return fail(parser, "expected a closing brace, and an operator after it");
	parser->rest = rest;
	return add_step(parser, (struct step){.name = text_copy(name)});
}

static bool fail_as_no_function(struct parser *parser)
{
	struct buffer problem = {0};

	buffer_add_string(&problem, "no such function; write a column's name as {NAME}, or use:");
	for (const struct operation *function = functions; function->name; function++)
		buffer_printf(&problem, " %s", function->name);
	fail(parser, buffer_string(&problem));
	buffer_free(&problem);
	return false;
}

/* Whether the operand that ends with this step is just text in quotes. */
static bool is_quoted(const struct formula *formula, size_t step)
{
	return formula->steps[step].value.kind == VALUE_QUOTED;
}

/* The opening bracket has been taken. */
static bool parse_call(struct parser *parser, struct text name)
{
	struct parser at_name = {parser->formula, text_between(name.data, text_end(parser->rest))};
	const struct operation *function = functions;
	size_t count = 0, second = 0;

	while (function->name && !text_equal_folded(name, text_of(function->name)))
		function++;
	if (!function->name)
		return fail_as_no_function(&at_name);
	do {
		if (!parse_expression(parser, PRECEDENCE_OR))
			return false;
		if (++count == 2)
			second = parser->formula->count - 1;
	} while (take(parser, ","));
	if (!take(parser, ")"))
		return fail(parser, "expected an operator, a comma or )");
	if (count < function->least || count > function->most)
		return fail(&at_name,
		            count < function->least ? "too few arguments" : "too many arguments");
	/* awk and Python have the pattern first, which here would be taken for the text. */
	if (function->takes_pattern && (!is_quoted(parser->formula, second) ||
	                                (count == 3 && is_quoted(parser->formula, second - 1) &&
	                                 !is_quoted(parser->formula, parser->formula->count - 1))))
		return fail(&at_name, "give the text first, and then the pattern in quotes");
	return add_step(parser, (struct step){function, count, .pattern_step = second});
}

static bool parse_word(struct parser *parser)
{
	struct text word = first_word(parser->rest);

	if (word.size == 0)
		return fail(parser, "expected a number, a column or (");
	if (starts_number(word) || text_is(word, "inf"))
		return parse_constant(parser, word);
	parser->rest = text_after(parser->rest, word.size);
	if (take(parser, "("))
		return parse_call(parser, word);
	return add_step(parser, (struct step){.name = text_copy(word)});
}

static bool parse_operand(struct parser *parser)
{
	const struct operation *prefix = next_operator(parser, prefix_operators);

	if (prefix)
		return take(parser, prefix->name) && parse_expression(parser, PRECEDENCE_PREFIX) &&
		       add_step(parser, (struct step){prefix, 1});
	if (take(parser, "("))
		return parse_expression(parser, PRECEDENCE_OR) &&
		       (take(parser, ")") || fail(parser, "expected an operator or )"));
	if (text_starts(parser->rest, "{"))
		return parse_braced(parser);
	if (text_starts(parser->rest, "\"") || text_starts(parser->rest, "'"))
		return parse_quoted(parser);
	return parse_word(parser);
}

/* An operand, and all the operators after it that bind at least as tightly as `weakest`. */
static bool parse_expression(struct parser *parser, enum precedence weakest)
{
	const struct operation *infix;
	bool compared = false;

	if (++parser->nesting > FORMULA_NESTING_LIMIT)
		return fail(parser, "nested too deeply");
	if (!parse_operand(parser))
		return false;
	while ((infix = next_operator(parser, infix_operators)) && infix->precedence >= weakest) {
		bool groups_left = infix->precedence != PRECEDENCE_POWER;

		if (compared && infix->accepted)
			return fail(parser, "comparisons do not chain; join them with &&");
		compared = infix->accepted != 0;
		take(parser, infix->name);
		if (!parse_expression(parser, infix->precedence + groups_left))
			return false;
		add_step(parser, (struct step){infix, 2});
	}
	parser->nesting--;
	if (!infix && text_starts(parser->rest, "="))
		return fail(parser, "write == to compare");
	return !text_starts(parser->rest, "?") || fail(parser, "write if(CONDITION, A, B)");
}

bool formula_is_meant(const char *argument)
{
	struct text rest = text_of(argument), name = name_take(&rest, "=");

	return rest.size > 0 && (argument[0] == '{' || !text_find_byte(name, '/'));
}

static bool parse_to_end(struct parser *parser)
{
	return parse_expression(parser, PRECEDENCE_OR) &&
	       (parser->rest.size == 0 ||
	        fail(parser, "expected an operator; write a name with spaces as {NAME}"));
}

bool formula_parse_expression(struct formula *formula, const char *expression)
{
	*formula = (struct formula){0};
	return parse_to_end(&(struct parser){formula, text_of(expression)});
}

bool formula_parse(struct formula *formula, const char *argument)
{
	struct parser parser = {formula, text_of(argument)};
	struct text name = text_trim(name_take(&parser.rest, "="));

	*formula = (struct formula){.name = text_copy(name)};
	if (name.size == 0 || text_starts(parser.rest, "==") || !take(&parser, "="))
		return fail(&parser, "expected NAME=EXPR");
	return parse_to_end(&parser);
}

void formula_compile(struct formula *formula)
{
	struct buffer scratch = {0};

	formula->stack = allocate(formula->count, sizeof(const struct value *));
	for (struct step *step = formula->steps; step < formula->steps + formula->count; step++) {
		step->source = &step->value;
		if (!step->operation || !step->operation->takes_pattern)
			continue;
		char *expression = text_copy(
			cell_unescape(formula->steps[step->pattern_step].value.cell, &scratch));
		step->workspace.pattern = pattern_compile(step->operation->name, expression);
		free(expression);
	}
	buffer_free(&scratch);
}

const struct value *formula_run(struct formula *formula)
{
	const struct value **top = formula->stack;

	for (struct step *step = formula->steps; step < formula->steps + formula->count; step++) {
		top -= step->operand_count;
		if (step->operation)
			operation_apply(step->operation, top, step->operand_count, &step->workspace,
			                &step->value);
		*top++ = step->source;
	}
	return *formula->stack;
}

double formula_at(struct formula *formula, double x)
{
	for (struct step *step = formula->steps; step < formula->steps + formula->count; step++)
		if (step->name)
			step->value = (struct value){{number_from_double(x)}};
	const struct value *result = formula_run(formula);
	return result->kind == VALUE_NUMBER ? number_to_double(fraction_to_number(&result->number))
	                                    : NAN;
}

void formula_free(struct formula *formula)
{
	for (size_t i = 0; i < formula->count; i++) {
		workspace_free(&formula->steps[i].workspace);
		free(formula->steps[i].name);
		if (!formula->steps[i].operation)
			free((char *)formula->steps[i].value.cell.data);
	}
	free(formula->steps);
	free(formula->stack);
	free(formula->name);
	free(formula->failure);
}
