#include "filters/tsvcalc/operation.h"

#include "filters/tsvcalc/real.h"
#include "filters/tsvcalc/small.h"

enum { LESS = 1, SAME = 2, MORE = 4, OTHER = LESS | MORE };

static const struct value missing;

static struct value truth(bool holds)
{
	return (struct value){fraction_integer(holds)};
}

static struct value fault(struct value text)
{
	text.kind = VALUE_FAULT;
	return text;
}

static bool is_missing(const struct value *value)
{
	return value->kind == VALUE_NUMBER && !fraction_present(value->number);
}

/* 1 or 0; else it is missing or a fault. */
static struct value as_condition(const struct value *value)
{
	if (value->kind != VALUE_NUMBER)
		return fault(*value);
	return is_missing(value) ? missing : truth(value->number.top.digits != 0);
}

static bool is_exactly(struct value condition, bool wanted)
{
	return condition.kind == VALUE_NUMBER && fraction_present(condition.number) &&
	       condition.number.top.digits == wanted;
}

static struct value both(const struct value *const *operands, size_t count)
{
	struct value first = as_condition(operands[0]);

	return is_exactly(first, true) ? as_condition(operands[count - 1]) : first;
}

static struct value either(const struct value *const *operands, size_t count)
{
	struct value first = as_condition(operands[0]);

	return is_exactly(first, false) ? as_condition(operands[count - 1]) : first;
}

static struct value choose(const struct value *const *operands, size_t count)
{
	struct value condition = as_condition(operands[0]);

	if (is_exactly(condition, false))
		return count > 2 ? *operands[2] : missing;
	return is_exactly(condition, true) ? *operands[1] : condition;
}

static struct value coalesce(const struct value *const *operands, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (!is_missing(operands[i]))
			return *operands[i];
	return missing;
}

static struct value test_missing(const struct value *const *operands, size_t count)
{
	(void)count;
	return operands[0]->kind == VALUE_FAULT ? *operands[0] : truth(is_missing(operands[0]));
}

static struct fraction unchanged(struct fraction a)
{
	return a;
}

static struct fraction is_zero(struct fraction a)
{
	return fraction_present(a) ? fraction_integer(a.top.digits == 0) : missing.number;
}

static struct fraction least(struct fraction a, struct fraction b)
{
	if (!fraction_present(a) || !fraction_present(b))
		return missing.number;
	return fraction_compare(a, b) <= 0 ? a : b;
}

static struct fraction greatest(struct fraction a, struct fraction b)
{
	return fraction_negate(least(fraction_negate(a), fraction_negate(b)));
}

static struct fraction nearest(struct fraction a)
{
	return fraction_round(a, fraction_integer(0));
}

static struct fraction truncated(struct fraction a)
{
	return a.top.digits < 0 ? fraction_ceil(a) : fraction_floor(a);
}

const struct operation prefix_operators[] = {
	{"-", .unary = fraction_negate}, {"+", .unary = unchanged}, {"!", .unary = is_zero}, {0}};

const struct operation infix_operators[] = {
	{"||", .precedence = PRECEDENCE_OR, .general = either},
	{"&&", .precedence = PRECEDENCE_AND, .general = both},
	{"==", .precedence = PRECEDENCE_COMPARISON, .accepted = SAME},
	{"!=", .precedence = PRECEDENCE_COMPARISON, .accepted = OTHER},
	{"<=", .precedence = PRECEDENCE_COMPARISON, .accepted = LESS | SAME},
	{"<", .precedence = PRECEDENCE_COMPARISON, .accepted = LESS},
	{">=", .precedence = PRECEDENCE_COMPARISON, .accepted = MORE | SAME},
	{">", .precedence = PRECEDENCE_COMPARISON, .accepted = MORE},
	{"+", .precedence = PRECEDENCE_SUM, .binary = fraction_add, .quick = small_add},
	{"-", .precedence = PRECEDENCE_SUM, .binary = fraction_subtract, .quick = small_subtract},
	{"^", .precedence = PRECEDENCE_POWER, .binary = real_power},
	{"**", .precedence = PRECEDENCE_POWER, .binary = real_power},
	{"*", .precedence = PRECEDENCE_PRODUCT, .binary = fraction_multiply,
         .quick = small_multiply},
	{"/", .precedence = PRECEDENCE_PRODUCT, .binary = fraction_divide, .quick = small_divide},
	{"%", .precedence = PRECEDENCE_PRODUCT, .binary = fraction_modulo},
	{0}};

const struct operation functions[] = {{"abs", 1, 1, .unary = fraction_abs},
                                      {"ceil", 1, 1, .unary = fraction_ceil},
                                      {"coalesce", 2, SIZE_MAX, .general = coalesce},
                                      {"exp", 1, 1, .unary = real_exp},
                                      {"floor", 1, 1, .unary = fraction_floor},
                                      {"if", 2, 3, .general = choose},
                                      {"int", 1, 1, .unary = truncated},
                                      {"log", 1, 1, .unary = real_log},
                                      {"log10", 1, 1, .unary = real_log10},
                                      {"log2", 1, 1, .unary = real_log2},
                                      {"max", 2, SIZE_MAX, .binary = greatest},
                                      {"min", 2, SIZE_MAX, .binary = least},
                                      {"missing", 1, 1, .general = test_missing},
                                      {"pow", 2, 2, .binary = real_power},
                                      {"round", 1, 2, .unary = nearest, .binary = fraction_round},
                                      {"sqrt", 1, 1, .unary = real_sqrt},
                                      {0}};

static struct value outcome(int order, unsigned accepted)
{
	return truth(accepted & (order < 0 ? LESS : order > 0 ? MORE : SAME));
}

/* Two cells may differ as text, but only quotes ask for text's order: 9 MB is not above 10 MB. */
static bool compares_as_text(const struct value *a, const struct value *b, unsigned accepted)
{
	if (!a->cell.data || !b->cell.data || a->kind == VALUE_FAULT || b->kind == VALUE_FAULT)
		return false;
	if (a->kind == VALUE_QUOTED || b->kind == VALUE_QUOTED)
		return true;
	return (a->kind == VALUE_TEXT || b->kind == VALUE_TEXT) &&
	       (accepted == SAME || accepted == OTHER);
}

static struct value compare(const struct value *a, const struct value *b, unsigned accepted)
{
	bool lacking = is_missing(a) || is_missing(b);

	if (compares_as_text(a, b, accepted)) {
		bool quoted = a->kind == VALUE_QUOTED || b->kind == VALUE_QUOTED;

		if (lacking && !(quoted && (accepted == SAME || accepted == OTHER)))
			return missing;
		return outcome(text_compare(text_trim(a->cell), text_trim(b->cell)), accepted);
	}
	if (a->kind != VALUE_NUMBER || b->kind != VALUE_NUMBER)
		return fault(a->kind != VALUE_NUMBER ? *a : *b);
	return lacking ? missing : outcome(fraction_compare(a->number, b->number), accepted);
}

static struct value calculate(const struct operation *operation,
                              const struct value *const *operands, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (operands[i]->kind != VALUE_NUMBER)
			return fault(*operands[i]);
	if (count == 1)
		return (struct value){operation->unary(operands[0]->number)};
	struct fraction result = operation->binary(operands[0]->number, operands[1]->number);
	for (size_t i = 2; i < count; i++)
		result = operation->binary(result, operands[i]->number);
	return (struct value){result};
}

static bool is_small(const struct value *value)
{
	return value->kind == VALUE_NUMBER && small_fits(&value->number);
}

void operation_apply(const struct operation *operation, const struct value *const *operands,
                     size_t count, struct value *result)
{
	if (operation->quick && is_small(operands[0]) && is_small(operands[1]) &&
	    operation->quick(&operands[0]->number.top, &operands[1]->number.top, &result->number)) {
		result->kind = VALUE_NUMBER;
		result->cell.data = NULL;
	} else if (operation->general) {
		*result = operation->general(operands, count);
	} else if (operation->accepted) {
		*result = compare(operands[0], operands[1], operation->accepted);
	} else {
		*result = calculate(operation, operands, count);
	}
}
