#include "common/table/visits.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/signature.h"

/* NULL if `key` is new. */
static const char *earlier_name(struct visits *visits, struct text scope, struct text key,
                                const char *name)
{
	buffer_set(&visits->key, scope);
	buffer_add(&visits->key, key);
	size_t count = visits->files.count;
	size_t number = dictionary_add(&visits->files, buffer_text(&visits->key));

	if (number < count)
		return visits->names[number];
	visits->names = grow(visits->names, &visits->capacity, count + 1, sizeof *visits->names);
	visits->names[number] = text_copy(text_of(name));
	return NULL;
}

const char *visits_find(struct visits *visits, struct text scope, struct input *input)
{
	const char *name = input->name;
	const struct identity *identity = &input->source.identity;
	struct text key = {(const char *)identity, sizeof *identity};
	const char *same = identity->inode ? earlier_name(visits, scope, key, name) : NULL;
	const char *copy = earlier_name(visits, scope, signature_plain_name(text_of(name)), name);

	if (!same && copy && strcmp(copy, name) != 0)
		input_fail(
			input,
			"this seems to be a copy of %s; leave one out, or rename it if they differ",
			copy);
	return same;
}

void visits_warn(const struct input *input, const char *same)
{
	warn("%s: the same file as %s, so it is read once", input->name, same);
}

bool visits_is_new(struct visits *visits, struct input *input)
{
	const char *same = visits_find(visits, text_of(""), input);

	if (same)
		visits_warn(input, same);
	return !same;
}

void visits_free(struct visits *visits)
{
	for (size_t i = 0; i < visits->files.count; i++)
		free(visits->names[i]);
	free(visits->names);
	buffer_free(&visits->key);
	dictionary_free(&visits->files);
}
