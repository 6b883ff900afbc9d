#include "filters/gem5/gem5config2tsv/varying.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/extract/wide.h"

struct parameter {
	uint32_t first, value; /* numbers of values: the first run's, and that of the run at hand */
	bool is_wanted, varies;
};

struct difference {
	uint32_t parameter, value;
};

struct run {
	char *name, *labels;
	size_t config, system;
	size_t twin; /* the next run with that system; 0 for none */
};

static void take_values(struct varying *varying, struct extraction *job,
                        const struct config *config)
{
	for (size_t i = 0; i < config->names.count; i++) {
		struct text name = dictionary_key(&config->names, i);
		size_t number = dictionary_add_next(&varying->names, name);

		varying->parameters = grow(varying->parameters, &varying->parameter_capacity,
		                           number + 1, sizeof *varying->parameters);
		struct parameter *parameter = &varying->parameters[number];

		parameter->is_wanted = extract_matches(job, name);
		parameter->value =
			(uint32_t)dictionary_add(&varying->values, config_value(config, i));
		if (varying->run_count == 0)
			parameter->first = parameter->value;
	}
}

/* gem5 puts its own output folder in these, so they differ between any two runs. */
static bool names_output(struct text name)
{
	return text_find(name, "redirect_paths") && text_ends(name, ".host_paths");
}

void varying_add(struct varying *varying, struct extraction *job, const struct config *config)
{
	struct buffer differences = {0}, system = {0};

	dictionary_add(&varying->values, text_of(""));
	take_values(varying, job, config);
	for (uint32_t i = 0; i < varying->names.count; i++) {
		struct parameter *parameter = &varying->parameters[i];
		struct difference difference = {i, parameter->value};

		if (parameter->value != parameter->first) {
			struct text bytes = {(char *)&difference, sizeof difference};

			parameter->varies = true;
			buffer_add(&differences, bytes);
			if (!names_output(dictionary_key(&varying->names, i)))
				buffer_add(&system, bytes);
		}
		parameter->value = 0;
	}
	varying->runs = grow(varying->runs, &varying->run_capacity, varying->run_count + 1,
	                     sizeof *varying->runs);
	varying->runs[varying->run_count++] = (struct run){
		text_copy(text_of(job->input.name)), text_copy(buffer_text(&job->labels)),
		dictionary_add(&varying->configs, buffer_text(&differences)),
		dictionary_add(&varying->systems, buffer_text(&system))};
	buffer_free(&system);
	buffer_free(&differences);
}

static void add_row(struct varying *varying, const struct run *run, struct wide_table *table)
{
	struct text rest = dictionary_key(&varying->configs, run->config);

	wide_start_row(table, text_of(run->labels));
	for (uint32_t i = 0; i < varying->names.count; i++) {
		const struct parameter *parameter = &varying->parameters[i];
		struct difference next = {UINT32_MAX};
		uint32_t value = parameter->first;

		if (rest.size > 0)
			memcpy(&next, rest.data, sizeof next);
		if (next.parameter == i) {
			value = next.value;
			rest = text_after(rest, sizeof next);
		}
		if (parameter->varies && parameter->is_wanted)
			wide_add(table, dictionary_key(&varying->names, i),
			         dictionary_key(&varying->values, value));
	}
	wide_end_row(table);
}

static void name_twins(struct varying *varying)
{
	struct run *runs = varying->runs;
	size_t *firsts = allocate(varying->systems.count, sizeof *firsts);
	struct buffer names = {0};

	for (size_t i = varying->run_count; i-- > 0;) {
		runs[i].twin = firsts[runs[i].system];
		firsts[runs[i].system] = i;
	}
	for (size_t i = 0; i < varying->systems.count; i++) {
		buffer_set(&names, text_of(runs[firsts[i]].name));
		for (size_t twin = runs[firsts[i]].twin; twin > 0; twin = runs[twin].twin)
			buffer_printf(&names, ", %s", runs[twin].name);
		if (runs[firsts[i]].twin > 0)
			warn("these runs have the same config: %s", buffer_string(&names));
	}
	buffer_free(&names);
	free(firsts);
}

void varying_write(struct output *output, void *argument)
{
	struct varying *varying = argument;
	struct wide_table table = {0};

	name_twins(varying);
	if (varying->run_count == 1)
		warn("there is only one run, so no parameter varies");
	for (struct run *run = varying->runs; run < varying->runs + varying->run_count; run++) {
		if (varying->run_count > 1 || *run->labels)
			add_row(varying, run, &table);
		free(run->name);
		free(run->labels);
	}
	if (table.columns.count == 0 && varying->systems.count > 1)
		warn("the configs differ, but in no parameter that --match picks");
	wide_write(&table, output);
	dictionary_free(&varying->names);
	dictionary_free(&varying->values);
	dictionary_free(&varying->configs);
	dictionary_free(&varying->systems);
	free(varying->parameters);
	free(varying->runs);
	*varying = (struct varying){0};
}
