#include "filters/gem5/gem5stats2tsv/definitions.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/data.h"
#include "common/number/parse.h"
#include "common/table/names.h"

static const char *const reductions[] = {
	[REDUCE_ONE] = "one", [REDUCE_SUM] = "sum", [REDUCE_MEAN] = "mean",
	[REDUCE_MAX] = "max", [REDUCE_MIN] = "min", [REDUCE_ZERO] = "zero"};

static bool find_reduction(struct text word, enum reduction *reduction)
{
	for (size_t i = 0; i < COUNT_OF(reductions); i++)
		if (text_equal_folded(word, text_of(reductions[i]))) {
			*reduction = (enum reduction)i;
			return true;
		}
	return false;
}

/* The definition of this key, cleared if it is new or came from another source. */
static size_t define(struct definitions *all, struct text key, size_t source)
{
	size_t number = dictionary_add(&all->names, key);

	all->items = grow(all->items, &all->capacity, number + 1, sizeof *all->items);
	struct definition *definition = &all->items[number];

	text_take(&key, "=");
	if (!definition->name || definition->source != source)
		*definition = (struct definition){REDUCE_ZERO, source,
		                                  .name = definition->name ? definition->name
		                                                           : text_copy(key)};
	return number;
}

static void add_rule(struct definitions *all, struct rule rule)
{
	all->rules = grow(all->rules, &all->rule_capacity, all->rule_count + 1, sizeof rule);
	all->rules[all->rule_count++] = rule;
}

/* The three kinds of line, each with its first words taken off. */

static bool find_operand(struct definitions *all, struct input *input, struct text name,
                         size_t *number)
{
	*number = dictionary_find(&all->names, name);
	return *number != DICTIONARY_ABSENT ||
	       input_fail(input, "%s is not defined above", quote(name).string);
}

static bool read_kind(struct definitions *all, struct input *input, struct text name,
                      struct text rest)
{
	size_t number = dictionary_add(&all->kind_names, name);

	all->kinds = grow(all->kinds, &all->kind_capacity, number + 1, sizeof *all->kinds);
	struct kind *kind = &all->kinds[number];
	bool is_exception = kind->pattern && text_take(&rest, "if ");

	if (is_exception && !find_operand(all, input, text_word(&rest), &kind->condition))
		return false;
	rest = text_trim(rest);
	free(kind->exception);
	kind->exception = is_exception ? text_copy(rest) : NULL;
	if (!is_exception) {
		free(kind->pattern);
		kind->pattern = text_copy(rest);
	}
	return rest.size > 0 || input_fail(input, "expected object KIND [if NAME] REGEX");
}

static bool read_ratio(struct definitions *all, struct input *input, struct text name,
                       struct text rest)
{
	struct text above = text_trim(text_cut(&rest, '/')),
		    below = text_trim(text_cut(&rest, '*'));
	struct number factor = number_integer(1);
	size_t operands[2];

	if (below.size == 0 || (rest.size > 0 && !parse_number(text_trim(rest), '.', &factor)))
		return input_fail(input, "expected NAME = NAME / NAME [* NUMBER]");
	if (!find_operand(all, input, above, &operands[0]) ||
	    !find_operand(all, input, below, &operands[1]))
		return false;
	size_t number = define(all, name, all->sources);
	struct definition *definition = &all->items[number];

	definition->is_ratio = true;
	definition->above = operands[0];
	definition->below = operands[1];
	definition->factor = factor;
	return true;
}

static void add_object_rule(struct definitions *all, struct rule rule, const char *object,
                            struct text stat)
{
	rule.object = object ? string_format("(?:^|\\.)(?:%s)$", object) : NULL;
	rule.stat = string_format(object ? "\\.(?:%.*s)$" : "%.*s", (int)stat.size, stat.data);
	add_rule(all, rule);
}

static bool read_rule(struct definitions *all, struct input *input, struct text name,
                      enum reduction reduction, struct text rest)
{
	struct text kind = text_word(&rest), stat = text_trim(rest);
	size_t known = dictionary_find(&all->kind_names, kind);
	size_t number = define(all, name, all->sources);
	struct definition *definition = &all->items[number];
	struct rule rule = {number, all->sources, reduction == REDUCE_ZERO};

	if (stat.size == 0)
		return input_fail(input, "expected NAME HOW KIND REGEX");
	if (known == DICTIONARY_ABSENT && !text_is(kind, "-"))
		return input_fail(
			input,
			"no object line above defines the kind %s; - stands for the whole name",
			quote(kind).string);
	if (definition->reduction == REDUCE_ZERO)
		definition->reduction = reduction;
	if (definition->reduction != reduction && !rule.means_zero)
		return input_fail(input, "%s is a %s in an earlier line", quote(name).string,
		                  reductions[definition->reduction]);
	struct kind objects = known == DICTIONARY_ABSENT ? (struct kind){0} : all->kinds[known];

	rule.condition = objects.exception ? objects.condition : NO_CONDITION;
	add_object_rule(all, rule, objects.pattern, stat);
	rule.needs_condition = true;
	if (objects.exception)
		add_object_rule(all, rule, objects.exception, stat);
	return true;
}

static bool read_line(struct definitions *all, struct input *input, struct text line)
{
	struct text rest = line, name = text_word(&rest), second = text_word(&rest);
	enum reduction reduction;

	if (name.size == 0 || name.data[0] == '#')
		return true;
	if (text_is(name, "object"))
		return read_kind(all, input, second, text_trim(rest));
	if (text_is(second, "="))
		return read_ratio(all, input, name, rest);
	if (find_reduction(second, &reduction))
		return read_rule(all, input, name, reduction, rest);
	return input_fail(input,
	                  "expected NAME and then =, one, sum, mean, max, min or zero, not %s",
	                  quote(text_trim(line)).string);
}

bool definitions_read(struct definitions *all, struct input *input)
{
	all->sources++;
	for (struct text line; input_line(input, &line) && read_line(all, input, line);)
		continue;
	for (size_t i = 0; i < all->names.count; i++) {
		const struct definition *at = &all->items[i];

		if (at->is_ratio &&
		    (all->items[at->above].is_ratio || all->items[at->below].is_ratio))
			input_fail(input, "%s is a ratio of a ratio; use tsvcalc for that",
			           at->name);
	}
	return !input->failure;
}

static void read_files(struct definitions *all, const struct strings *files)
{
	char *usual = data_path("gem5/definitions");
	struct input input;

	for (size_t i = 0; i <= files->count; i++) {
		input_open(&input, i == 0 ? usual : files->items[i - 1]);
		definitions_read(all, &input);
		input_finish(&input);
	}
	free(usual);
}

static size_t find_named(struct definitions *all, struct text name, const struct strings *files)
{
	if (all->sources == 0)
		read_files(all, files);
	for (size_t i = 0; i < all->names.count; i++)
		if (text_equal_folded(dictionary_key(&all->names, i), name))
			return i;
	die_usage("--stat needs NAME=REGEX or a name that is defined, not %s; those are %s",
	          quote(name).string, names_list(&all->names).string);
}

static size_t define_given(struct definitions *all, struct text name, struct text expression)
{
	char *key = string_format("=%.*s", (int)name.size, name.data);
	size_t number = define(all, text_of(key), SOURCE_GIVEN);
	struct text rest = expression;
	enum reduction reduction = REDUCE_ONE;

	if (find_reduction(text_cut(&rest, ':'), &reduction) && reduction != REDUCE_ZERO &&
	    rest.size > 0 && rest.data[0] != ':')
		expression = rest;
	else
		reduction = REDUCE_ONE;
	if (name.size == 0 || expression.size == 0)
		die_usage("--stat needs NAME=REGEX, such as "
		          "'misses=sum:dcache\\.demandMisses::total'");
	all->items[number].reduction = reduction;
	add_rule(all, (struct rule){number, .stat = text_copy(expression), NO_CONDITION});
	free(key);
	return number;
}

static void need(struct definitions *all, size_t number)
{
	all->items[number].is_needed = true;
	for (const struct rule *rule = all->rules; rule < all->rules + all->rule_count; rule++)
		if (rule->definition == number && rule->condition != NO_CONDITION)
			all->items[rule->condition].is_needed = true;
}

static void add_column(struct definitions *all, size_t number, struct strings *header)
{
	struct definition *definition = &all->items[number];

	all->columns = reallocate(all->columns, all->column_count + 1, sizeof number);
	all->columns[all->column_count++] = number;
	strings_add(header, definition->name);
	need(all, number);
	if (definition->is_ratio) {
		need(all, definition->above);
		need(all, definition->below);
	}
}

/* Commas part names, up to the first NAME=, whose pattern takes the rest. */
void definitions_choose(struct definitions *all, const struct strings *arguments,
                        const struct strings *files, struct strings *header)
{
	for (size_t i = 0; i < arguments->count; i++) {
		const char *at = arguments->items[i];
		char stop;

		do {
			struct text name = {at, strcspn(at, ",=")};

			stop = at[name.size];
			at += name.size + 1;
			add_column(all,
			           stop == '=' ? define_given(all, text_trim(name), text_of(at))
			                       : find_named(all, text_trim(name), files),
			           header);
		} while (stop == ',');
	}
}

void definitions_free(struct definitions *all)
{
	for (size_t i = 0; i < all->names.count; i++)
		free(all->items[i].name);
	for (size_t i = 0; i < all->rule_count; i++) {
		free(all->rules[i].object);
		free(all->rules[i].stat);
	}
	for (size_t i = 0; i < all->kind_names.count; i++) {
		free(all->kinds[i].pattern);
		free(all->kinds[i].exception);
	}
	free(all->kinds);
	free(all->items);
	free(all->rules);
	free(all->columns);
	dictionary_free(&all->names);
	dictionary_free(&all->kind_names);
}
