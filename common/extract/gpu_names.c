#include "common/extract/gpu_names.h"

#include "common/base/memory.h"
#include "common/base/report.h"

/* Where demanglers differ. ncu prints the literals of every type as bare numbers. */
static const struct {
	const char *from, *to;
} respellings[] = {
	{"(anonymous namespace)::", ""},
	{"<unnamed>::", ""},
	{"unnamed>::", ""},
	{"operator ()", "operator()"},
	{"[lambda", "{lambda"},
	{" *", "*"},
	{" &", "&"},
	{" >", ">"},
};

static bool is_one_of(char byte, const char *set)
{
	return byte != '\0' && strchr(set, byte);
}

/* Parameters are the parentheses that end a name, or in which the tool has cut it. */
static struct text without_parameters(struct text name)
{
	size_t depth = 0, opening = 0;

	for (size_t i = 0; i < name.size; i++) {
		if (depth == 0)
			opening = i;
		if (is_one_of(name.data[i], "<([{"))
			depth++;
		else if (is_one_of(name.data[i], ">)]}") && depth > 0)
			depth--;
	}
	bool has_parameters = opening > 0 && name.data[opening] == '(' &&
	                      !is_one_of(name.data[opening - 1], " :");
	return has_parameters ? (struct text){name.data, opening} : name;
}

/* Takes a template argument such as (int)4, 4ul or true, and writes its number. */
static bool take_literal(struct text *rest, struct buffer *out)
{
	enum { LONGEST_CAST = 256 };
	struct text after = *rest;

	if (text_take(&after, "(")) {
		struct text near = {after.data,
		                    after.size < LONGEST_CAST ? after.size : LONGEST_CAST};

		after = text_after(after, text_cut(&near, ')').size);
		text_take(&after, ")");
	}
	bool is_negative = text_take(&after, "-");
	struct text digits = text_take(&after, "true")    ? text_of("1")
	                     : text_take(&after, "false") ? text_of("0")
	                                                  : text_digits(&after);
	while (after.size > 0 && is_one_of(after.data[0], "ul"))
		after = text_after(after, 1);
	if (digits.size == 0 || after.size == 0 || !is_one_of(after.data[0], ",> "))
		return false;
	buffer_add_string(out, is_negative ? "-" : "");
	buffer_add(out, digits);
	*rest = after;
	return true;
}

static bool take_respelling(struct text *rest, struct buffer *out)
{
	for (size_t i = 0; i < COUNT_OF(respellings); i++)
		if (text_take(rest, respellings[i].from)) {
			buffer_add_string(out, respellings[i].to);
			return true;
		}
	if (!text_take(rest, " (instance "))
		return false;
	buffer_add_byte(out, '#');
	buffer_add(out, text_digits(rest));
	buffer_add_string(out, text_take(rest, ")]") ? "}" : "");
	return true;
}

/* A const that comes before a type is owed until the type ends: a bit for each open bracket. */
static void respell(struct text rest, struct buffer *out)
{
	uint64_t owed = 0;

	for (bool starts_argument = false; rest.size > 0;) {
		struct text next = text_after(rest, rest.size > 1 && rest.data[0] == ' ');

		if (starts_argument && text_take(&rest, "const ")) {
			owed |= 1;
			continue;
		}
		if ((owed & 1) && is_one_of(next.data[0], "*&,>)")) {
			buffer_add_string(out, " const");
			owed--;
		}
		if ((starts_argument && take_literal(&rest, out)) || take_respelling(&rest, out)) {
			owed >>= text_starts(next, ">");
			starts_argument = false;
			continue;
		}
		char byte = rest.data[0];
		owed = is_one_of(byte, "<(") ? owed << 1 : owed >> is_one_of(byte, ">)");
		starts_argument = is_one_of(byte, "<(,") || (starts_argument && byte == ' ');
		buffer_add_byte(out, byte);
		rest = text_after(rest, 1);
	}
}

static void learn_kernel(struct gpu_names *names, struct text spelt, struct input *input)
{
	struct buffer *name = &names->scratch;
	struct text rest = spelt;

	name->size = 0;
	text_take(&rest, "void ");
	respell(without_parameters(rest), name);
	if (dictionary_add_new(&names->common, buffer_text(name)))
		return;
	input_warn(input,
	           "two kernels are called %s, so the later keeps its full name; --full-names "
	           "gives both theirs",
	           quote(buffer_text(name)).string);
	buffer_set(name, spelt);
	while (!dictionary_add_new(&names->common, buffer_text(name)))
		buffer_printf(name, " #%zu", names->common.count + 1);
}

struct text gpu_name_of_kernel(struct gpu_names *names, struct text spelt, struct input *input)
{
	size_t number = dictionary_add_next(&names->spelt, spelt);

	if (number == names->common.count)
		learn_kernel(names, spelt, input);
	return dictionary_key(&names->common, number);
}

/* Takes Host, HOST or H, and the like. */
static const char *take_memory(struct text *rest)
{
	static const char *const memories[] = {"Host", "Device", "Array", "Peer"};

	for (size_t i = 0; i < COUNT_OF(memories) && rest->size > 0; i++) {
		struct text word = text_of(memories[i]);

		if (rest->data[0] != word.data[0])
			continue;
		bool is_whole = rest->size >= word.size &&
		                text_equal_folded((struct text){rest->data, word.size}, word);
		*rest = text_after(*rest, is_whole ? word.size : 1);
		return memories[i];
	}
	return NULL;
}

struct text gpu_name_of_copy(struct gpu_names *names, struct text spelt)
{
	for (size_t i = 0; i < spelt.size; i++) {
		struct text rest = text_after(spelt, i);
		const char *from = take_memory(&rest), *to = NULL;

		if (from && (text_take(&rest, "to") || text_take(&rest, "To") ||
		             text_take(&rest, "-to-") || text_take(&rest, "_TO_")))
			to = take_memory(&rest);
		if (!to)
			continue;
		buffer_set(&names->scratch,
		           text_of(text_find(spelt, "Unified") ? "memcpy Unified " : "memcpy "));
		buffer_add_string(&names->scratch, from);
		buffer_add_string(&names->scratch, "-to-");
		buffer_add_string(&names->scratch, to);
		return buffer_text(&names->scratch);
	}
	return spelt;
}

void gpu_names_free(struct gpu_names *names)
{
	dictionary_free(&names->spelt);
	dictionary_free(&names->common);
	buffer_free(&names->scratch);
}
