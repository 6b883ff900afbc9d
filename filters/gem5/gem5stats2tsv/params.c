#include "filters/gem5/gem5stats2tsv/params.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/nearest.h"
#include "filters/gem5/run.h"

enum { MOST_LISTED = 20 };

struct param {
	char *name;
	const char *expression;
	struct matcher matcher;
};

struct params params_compile(const struct strings *arguments)
{
	struct params params = {arguments->count, allocate(arguments->count, sizeof *params.items)};

	for (size_t i = 0; i < params.count; i++) {
		struct param *param = &params.items[i];
		struct text rest = text_of(arguments->items[i]),
			    name = text_trim(text_cut(&rest, '='));

		if (name.size == 0 || rest.size == 0)
			die_usage("--param needs NAME=REGEX, such as 'l2=l2\\.size$', not %s",
			          quote(text_of(arguments->items[i])).string);
		param->name = text_copy(name);
		param->expression = rest.data;
		param->matcher =
			matcher_compile("--param", &(struct strings){&param->expression, 1});
	}
	return params;
}

void params_free(struct params *params)
{
	for (size_t i = 0; i < params->count; i++) {
		free(params->items[i].name);
		matcher_free(&params->items[i].matcher);
	}
	free(params->items);
}

void params_columns(const struct params *params, struct strings *columns)
{
	for (size_t i = 0; i < params->count; i++)
		strings_add(columns, params->items[i].name);
}

static bool fail_for_none(const struct param *param, const struct config *config,
                          struct input *input)
{
	struct buffer plain = {0};

	for (const char *at = param->expression; *at; at++)
		if (!strchr("\\^$", *at))
			buffer_add_byte(&plain, *at);
	struct listed nearest = nearest_names(&config->names, buffer_text(&plain));

	buffer_free(&plain);
	return input_fail(input, "--param %s: %s matches no parameter of its config; %s%s",
	                  param->name, quote(text_of(param->expression)).string,
	                  *nearest.string ? "nearest: " : "gem5config2tsv lists them",
	                  nearest.string);
}

/* Past the first few, only those with a value not yet shown are listed. */
static bool fail_for_several(struct param *param, const struct config *config, struct input *input)
{
	struct buffer list = {0};
	struct dictionary shown = {0};
	size_t listed = 0, left_out = 0;

	for (size_t i = 0; i < config->names.count; i++) {
		struct text name = dictionary_key(&config->names, i),
			    value = config_value(config, i);

		if (!matcher_accepts(&param->matcher, name))
			continue;
		if (listed >= (dictionary_add_new(&shown, value) ? MOST_LISTED : MOST_LISTED / 2))
			left_out++;
		else
			buffer_printf(&list, "%s%.*s is %s", listed++ > 0 ? ", " : "",
			              (int)name.size, name.data, quote(value).string);
	}
	if (left_out > 0)
		buffer_printf(&list, ", and %zu more", left_out);
	input_fail(input, "--param %s: the matches disagree: %s", param->name,
	           buffer_string(&list));
	buffer_free(&list);
	dictionary_free(&shown);
	return false;
}

static bool add_label(struct param *param, const struct config *config, struct extraction *job)
{
	struct text value = {0};

	for (size_t i = 0; i < config->names.count; i++) {
		if (!matcher_accepts(&param->matcher, dictionary_key(&config->names, i)))
			continue;
		if (value.data && !text_equal(value, config_value(config, i)))
			return fail_for_several(param, config, &job->input);
		value = config_value(config, i);
	}
	if (!value.data)
		return fail_for_none(param, config, &job->input);
	row_text(&job->labels, value);
	return true;
}

bool params_label(struct params *params, struct extraction *job)
{
	struct config config = {0};
	bool is_good = params->count == 0 || run_read_config(job, &config);

	for (size_t i = 0; i < params->count && is_good; i++)
		is_good = add_label(&params->items[i], &config, job);
	config_free(&config);
	return is_good;
}
