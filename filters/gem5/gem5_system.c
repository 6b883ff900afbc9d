#include "filters/gem5/gem5_system.h"

#include "common/base/memory.h"
#include "common/base/pattern.h"
#include "common/base/report.h"

/* What gem5's example scripts and its standard library call each kind of object. */
static const char *const namings[ROLE_OTHER] = {
	[ROLE_CPU] = "(?i)\\.(?|cpus?(?<cpu>[0-9]*)|(?:cores|start)(?<cpu>[0-9]*)\\.core)$",
	[ROLE_SWITCH_CPU] = "(?i)\\.(?|switch_?cpus(?<cpu>[0-9]*)|switch(?<cpu>[0-9]*)\\.core)$",
	[ROLE_L2] = "(?i)\\.l2(?![^.]*(?:bus|xbar|tlb|_shared))[^.]*$",
};

struct section {
	struct buffer path, type;
	uint64_t cpu_id; /* CPUS_MOST if it states none */
};

static struct gem5_object by_name(struct gem5_system *system, struct text path)
{
	for (enum role role = ROLE_CPU; role < ROLE_OTHER; role++) {
		struct pattern **naming = &system->namings[role];
		uint64_t cpu = 0;

		if (!*naming)
			*naming = pattern_compile("--system", namings[role]);
		if (!pattern_matches(*naming, path))
			continue;
		struct text index = role == ROLE_L2 ? text_of("") : pattern_group(*naming, 0);
		if (index.size == 0 || (text_to_unsigned(index, &cpu) && cpu < CPUS_MOST))
			return (struct gem5_object){role, (unsigned)cpu};
	}
	return (struct gem5_object){ROLE_OTHER};
}

/* Ruby's controllers have L2 in their names too, but not the stats of a classic cache. */
static bool is_classic_cache(struct text type)
{
	return type.size == 0 || (text_ends(type, "Cache") && !text_starts(type, "Ruby"));
}

static struct gem5_object classify(struct gem5_system *system, const struct section *section)
{
	struct text path = buffer_text(&section->path), type = buffer_text(&section->type);

	if (section->cpu_id < CPUS_MOST && text_find(type, "CPU"))
		return (struct gem5_object){text_find(path, "switch") ? ROLE_SWITCH_CPU : ROLE_CPU,
		                            (unsigned)section->cpu_id};
	struct gem5_object object = by_name(system, path);
	if (object.role == ROLE_L2 && !is_classic_cache(type))
		object.role = ROLE_OTHER;
	return object;
}

static void end_section(struct gem5_system *system, struct section *section)
{
	struct gem5_object object = classify(system, section);

	if (object.role != ROLE_OTHER &&
	    dictionary_add_new(&system->paths, buffer_text(&section->path))) {
		system->objects = grow(system->objects, &system->capacity, system->paths.count,
		                       sizeof *system->objects);
		system->objects[system->paths.count - 1] = object;
		if (object.role != ROLE_L2 && object.cpu >= system->cpus)
			system->cpus = object.cpu + 1;
	}
	section->type.size = 0;
	section->cpu_id = CPUS_MOST;
}

static void read_setting(struct section *section, struct text line)
{
	struct text key = text_trim(text_cut(&line, '='));
	uint64_t id;

	if (text_is(key, "type"))
		buffer_set(&section->type, text_trim(line));
	else if (text_is(key, "cpu_id") && text_to_unsigned(text_trim(line), &id))
		section->cpu_id = id;
}

bool gem5_system_read(struct gem5_system *system, struct input *input)
{
	struct section section = {.cpu_id = CPUS_MOST};

	for (struct text line; input_line(input, &line);) {
		line = text_trim(line);
		if (line.size > 2 && text_starts(line, "[") && text_ends(line, "]")) {
			end_section(system, &section);
			buffer_set(&section.path, (struct text){line.data + 1, line.size - 2});
		} else if (section.path.size > 0) {
			read_setting(&section, line);
		} else if (line.size > 0 && line.data[0] != '#' && line.data[0] != ';') {
			input_fail(input, "not gem5's config.ini: expected a [section], not %s",
			           quote(line).string);
		}
	}
	if (section.path.size == 0)
		input_fail(input, "not gem5's config.ini: it has no [section]");
	end_section(system, &section);
	buffer_free(&section.path);
	buffer_free(&section.type);
	return !input->failure;
}

struct gem5_object gem5_system_find(struct gem5_system *system, struct text path)
{
	size_t listed = dictionary_find(&system->paths, path);

	return listed == DICTIONARY_ABSENT ? by_name(system, path) : system->objects[listed];
}

void gem5_system_free(struct gem5_system *system)
{
	for (size_t i = 0; i < COUNT_OF(system->namings); i++)
		pattern_free(system->namings[i]);
	dictionary_free(&system->paths);
	free(system->objects);
}
