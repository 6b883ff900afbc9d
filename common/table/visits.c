#include "common/table/visits.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/signature.h"

/* NULL if `key` is new. */
static const char *earlier_name(struct visits *visits, struct text key, const char *name)
{
	size_t count = visits->files.count, number = dictionary_add(&visits->files, key);

	if (number < count)
		return visits->names[number];
	visits->names = grow(visits->names, &visits->capacity, count + 1, sizeof *visits->names);
	visits->names[number] = text_copy(text_of(name));
	return NULL;
}

bool visits_is_new(struct visits *visits, struct input *input)
{
	const char *name = input->name;
	const struct identity *identity = &input->source.identity;
	struct text key = {(const char *)identity, sizeof *identity};
	const char *same = identity->inode ? earlier_name(visits, key, name) : NULL;

	if (same) {
		warn("%s: the same file as %s, so it is read once", name, same);
		return false;
	}
	const char *copy = earlier_name(visits, signature_plain_name(text_of(name)), name);
	if (copy && strcmp(copy, name) != 0)
		input_fail(
			input,
			"this seems to be a copy of %s; leave one out, or rename it if they differ",
			copy);
	return true;
}

void visits_add(struct visits *visits, const struct input *input)
{
	const char *name = input->name;
	const struct identity *identity = &input->source.identity;
	struct text key = {(const char *)identity, sizeof *identity};
	const char *same = identity->inode ? earlier_name(visits, key, name) : NULL;
	const char *copy = earlier_name(visits, signature_plain_name(text_of(name)), name);

	if (same)
		warn("%s: the same file as %s, so it is counted twice", name, same);
	else if (copy && strcmp(copy, name) != 0)
		warn("%s: if this is a copy of %s, it is counted twice", name, copy);
}

void visits_free(struct visits *visits)
{
	for (size_t i = 0; i < visits->files.count; i++)
		free(visits->names[i]);
	free(visits->names);
	dictionary_free(&visits->files);
}
