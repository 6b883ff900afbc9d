#include "common/formula/operation.h"

#include "common/formula/real.h"
#include "common/formula/small.h"
#include "common/number/order.h"

enum { LESS = 1, SAME = 2, MORE = 4, OTHER = LESS | MORE };

static const struct value missing;

static struct value truth(bool holds)
{
	return (struct value){fraction_integer(holds)};
}

static bool is_missing(const struct value *value)
{
	return value->kind == VALUE_NUMBER && !fraction_present(value->number);
}

struct value operation_truth(const struct value *value)
{
	struct value condition = missing;

	if (value->match != MATCH_NONE && value->kind != VALUE_FAULT)
		condition = truth(value->match == MATCH_FOUND);
	else if (value->kind != VALUE_NUMBER)
		return value_fault(*value, FAULT_NO_NUMBER);
	else if (!is_missing(value))
		condition = truth(value->number.top.digits != 0);
	condition.rounded = value->rounded;
	return condition;
}

static bool is_exactly(struct value condition, bool wanted)
{
	return condition.kind == VALUE_NUMBER && fraction_present(condition.number) &&
	       condition.number.top.digits == wanted;
}

static struct value negation(const struct value *const *operands, size_t count)
{
	struct value condition = operation_truth(operands[count - 1]);

	if (is_exactly(condition, true) || is_exactly(condition, false))
		return truth(is_exactly(condition, false));
	return condition;
}

static struct value both(const struct value *const *operands, size_t count)
{
	struct value first = operation_truth(operands[0]);

	return is_exactly(first, true) ? operation_truth(operands[count - 1]) : first;
}

static struct value either(const struct value *const *operands, size_t count)
{
	struct value first = operation_truth(operands[0]);

	return is_exactly(first, false) ? operation_truth(operands[count - 1]) : first;
}

static struct value choose(const struct value *const *operands, size_t count)
{
	struct value condition = operation_truth(operands[0]);

	if (is_exactly(condition, false))
		return count > 2 ? *operands[2] : missing;
	return is_exactly(condition, true) ? *operands[1] : condition;
}

static struct value coalesce(const struct value *const *operands, size_t count)
{
	bool rounded = false;
	size_t i = 0;

	for (; i < count && is_missing(operands[i]); i++)
		rounded |= operands[i]->rounded;
	struct value first = i < count ? *operands[i] : missing;
	first.rounded |= rounded;
	return first;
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

const struct operation prefix_operators[] = {{"-", .unary = fraction_negate},
                                             {"+", .unary = unchanged},
                                             {"!", .general = negation},
                                             {0}};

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

const struct operation functions[] = {
	{"abs", 1, 1, .unary = fraction_abs},
	{"bytes", 1, 2, .textual = textual_bytes},
	{"ceil", 1, 1, .unary = fraction_ceil},
	{"coalesce", 2, SIZE_MAX, .general = coalesce},
	{"concat", 1, SIZE_MAX, .textual = textual_concat},
	{"date", 1, 2, .textual = textual_date},
	{"epoch", 1, 2, .textual = textual_epoch},
	{"exp", 1, 1, .unary = real_exp},
	{"fixed", 2, 2, .textual = textual_fixed},
	{"floor", 1, 1, .unary = fraction_floor},
	{"gsub", 3, 3, .textual = textual_gsub, .takes_pattern = true},
	{"if", 2, 3, .general = choose},
	{"int", 1, 1, .unary = truncated},
	{"log", 1, 1, .unary = real_log},
	{"log10", 1, 1, .unary = real_log10},
	{"log2", 1, 1, .unary = real_log2},
	{"match", 2, 2, .textual = textual_match, .takes_pattern = true},
	{"max", 2, SIZE_MAX, .binary = greatest},
	{"min", 2, SIZE_MAX, .binary = least},
	{"missing", 1, 1, .general = test_missing},
	{"pow", 2, 2, .binary = real_power},
	{"round", 1, 2, .unary = nearest, .binary = fraction_round},
	{"seconds", 1, 1, .textual = textual_seconds},
	{"sqrt", 1, 1, .unary = real_sqrt},
	{"sub", 3, 3, .textual = textual_sub, .takes_pattern = true},
	{0}};

static struct value outcome(int order, unsigned accepted)
{
	return truth(accepted & (order < 0 ? LESS : order > 0 ? MORE : SAME));
}

/* Two cells may differ as text, but only quotes ask for the order of cells. */
static bool compares_as_text(const struct value *a, const struct value *b, unsigned accepted)
{
	if (!a->cell.data || !b->cell.data || a->kind == VALUE_FAULT || b->kind == VALUE_FAULT)
		return false;
	if (a->kind == VALUE_QUOTED || b->kind == VALUE_QUOTED)
		return true;
	return (a->kind == VALUE_TEXT || b->kind == VALUE_TEXT) &&
	       (accepted == SAME || accepted == OTHER);
}

/* As a column of just these two would have them. */
static struct value compare_in_order(const struct value *a, const struct value *b,
                                     unsigned accepted, struct workspace *workspace)
{
	struct order *order = &workspace->order;
	struct buffer *keys = &workspace->result;
	struct text cells[] = {a->cell, b->cell};
	size_t middle;

	order_free(order);
	do {
		order->is_stale = false;
		keys->size = 0;
		order_add_key(order, cells[0], keys);
		middle = keys->size;
		order_add_key(order, cells[1], keys);
	} while (order->is_stale);
	if (order_has_doubtful_dates(order) ||
	    (order->unit && (order_read(order, cells[0]).kind != VALUE_IS_NUMBER ||
	                     order_read(order, cells[1]).kind != VALUE_IS_NUMBER)))
		return value_fault(a->kind == VALUE_QUOTED ? *b : *a, FAULT_UNLIKE);
	return outcome(text_compare((struct text){buffer_text(keys).data, middle},
	                            text_after(buffer_text(keys), middle)),
	               accepted);
}

static struct value compare(const struct value *a, const struct value *b, unsigned accepted,
                            struct workspace *workspace)
{
	bool lacking = is_missing(a) || is_missing(b);

	if (compares_as_text(a, b, accepted)) {
		bool quoted = a->kind == VALUE_QUOTED || b->kind == VALUE_QUOTED;

		if (lacking && !(quoted && (accepted == SAME || accepted == OTHER)))
			return missing;
		if (accepted != SAME && accepted != OTHER)
			return compare_in_order(a, b, accepted, workspace);
		return outcome(text_compare(text_trim(a->cell), text_trim(b->cell)), accepted);
	}
	if (a->kind != VALUE_NUMBER || b->kind != VALUE_NUMBER)
		return value_fault(a->kind != VALUE_NUMBER ? *a : *b, FAULT_NO_NUMBER);
	struct value result =
		lacking ? missing : outcome(fraction_compare(a->number, b->number), accepted);
	result.rounded = value_is_rounded(a) || value_is_rounded(b);
	return result;
}

static struct value calculate(const struct operation *operation,
                              const struct value *const *operands, size_t count)
{
	bool rounded = false;

	for (size_t i = 0; i < count; i++) {
		if (operands[i]->kind != VALUE_NUMBER)
			return value_fault(*operands[i], FAULT_NO_NUMBER);
		rounded |= value_is_rounded(operands[i]);
	}
	struct fraction result =
		count == 1 ? operation->unary(operands[0]->number)
			   : operation->binary(operands[0]->number, operands[1]->number);
	for (size_t i = 2; i < count; i++)
		result = operation->binary(result, operands[i]->number);
	return (struct value){result, .rounded = rounded || fraction_is_rounded(&result)};
}

static struct value work_on_text(const struct operation *operation,
                                 const struct value *const *operands, size_t count,
                                 struct workspace *workspace)
{
	bool rounded = false;

	for (size_t i = 0; i < count; i++) {
		if (operands[i]->kind == VALUE_FAULT)
			return *operands[i];
		rounded |= operands[i]->rounded;
	}
	struct value result = operation->textual(operands, count, workspace);
	result.rounded |= rounded;
	return result;
}

static bool is_small(const struct value *value)
{
	return value->kind == VALUE_NUMBER && !value->rounded && small_fits(&value->number);
}

/* Out of line, so that the quick path need not make room for all of this. */
__attribute__((noinline)) static void apply_in_full(const struct operation *operation,
                                                    const struct value *const *operands,
                                                    size_t count, struct workspace *workspace,
                                                    struct value *result)
{
	if (operation->general) {
		*result = operation->general(operands, count);
		result->rounded |= operands[0]->rounded;
	} else if (operation->accepted) {
		*result = compare(operands[0], operands[1], operation->accepted, workspace);
	} else if (operation->textual) {
		*result = work_on_text(operation, operands, count, workspace);
	} else {
		*result = calculate(operation, operands, count);
	}
}

void operation_apply(const struct operation *operation, const struct value *const *operands,
                     size_t count, struct workspace *workspace, struct value *result)
{
	if (operation->quick && is_small(operands[0]) && is_small(operands[1]) &&
	    operation->quick(&operands[0]->number.top, &operands[1]->number.top, &result->number)) {
		result->kind = VALUE_NUMBER;
		result->rounded = result->in_table = false;
		result->match = MATCH_NONE;
		result->cell.data = NULL;
	} else {
		apply_in_full(operation, operands, count, workspace, result);
	}
}
