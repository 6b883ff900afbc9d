/* config.json: a tree of objects, each with its `path`, and the objects that it owns inside it. */
#include "common/base/memory.h"
#include "common/format/json/document.h"
#include "common/number/axis.h"
#include "filters/gem5/config.h"

struct tree {
	struct config *config;
	struct input *input;
	struct json json;
	struct buffer value;
};

/* Empty unless this is a simulated object. */
static struct text path_of(const struct tree *tree, const struct json_value *value)
{
	return json_text(&tree->json, value->kind == JSON_OBJECT
	                                      ? json_member(&tree->json, value, "path")
	                                      : NULL);
}

static void add_word(struct buffer *words, struct text word)
{
	if (words->size > 0)
		buffer_add_byte(words, ' ');
	buffer_add(words, word);
}

/* An object stands for its path, a port for its peers, and an array for its items. */
static void spell(struct tree *tree, const struct json_value *value)
{
	for (const struct json_value *at = value; at < value + value->extent; at++) {
		if (at->kind == JSON_ARRAY)
			continue;
		if (at->kind != JSON_OBJECT) {
			add_word(&tree->value, at->kind == JSON_NULL ? text_of("Null")
			                                             : json_text(&tree->json, at));
			continue;
		}
		const struct json_value *peer = json_member(&tree->json, at, "peer");

		if (path_of(tree, at).size > 0)
			add_word(&tree->value, path_of(tree, at));
		else if (peer && peer->kind == JSON_ARRAY)
			for (const struct json_value *item = NULL; (item = json_next(peer, item));)
				add_word(&tree->value, json_text(&tree->json, item));
		else if (peer)
			add_word(&tree->value, json_text(&tree->json, peer));
		else
			continue; /* a dictionary, which gives its values */
		at += at->extent - 1;
	}
}

static void note_child(const struct tree *tree, const struct json_value *value,
                       struct dictionary *children)
{
	struct text path = path_of(tree, value);
	const char *dot = path.size > 0 ? memrchr(path.data, '.', path.size) : NULL;

	if (path.size > 0)
		dictionary_add(children, dot ? text_between(dot + 1, text_end(path)) : path);
}

/* config.ini lists them, sorted. */
static void add_children(struct tree *tree, const struct json_value *object)
{
	struct dictionary children = {0};

	for (const struct json_value *member = NULL; (member = json_next(object, member));) {
		note_child(tree, member, &children);
		for (const struct json_value *item = NULL;
		     member->kind == JSON_ARRAY && (item = json_next(member, item));)
			note_child(tree, item, &children);
	}
	uint32_t *order = axis_sort_keys(&children);

	tree->value.size = 0;
	for (size_t i = 0; i < children.count; i++)
		add_word(&tree->value, dictionary_key(&children, order[i]));
	if (children.count > 0)
		config_add(tree->config, tree->input, path_of(tree, object), text_of("children"),
		           buffer_text(&tree->value));
	free(order);
	dictionary_free(&children);
}

static void add_object(struct tree *tree, const struct json_value *object)
{
	struct text path = path_of(tree, object);

	for (const struct json_value *member = NULL; (member = json_next(object, member));) {
		struct text key = json_key(&tree->json, member);

		if (text_is(key, "path") || text_is(key, "name") || text_is(key, "cxx_class") ||
		    member->is_cut)
			continue;
		tree->value.size = 0;
		spell(tree, member);
		config_add(tree->config, tree->input, path, key,
		           text_trim(buffer_text(&tree->value)));
	}
	if (!object->is_cut)
		add_children(tree, object);
}

void config_read_json(struct config *config, struct input *input)
{
	struct tree tree = {config, input};

	if (json_read(&tree.json, input) && tree.json.count > 0) {
		input->line = 0;
		for (size_t i = 0; i < tree.json.count && !input->failure; i++)
			if (path_of(&tree, &tree.json.values[i]).size > 0)
				add_object(&tree, &tree.json.values[i]);
		if (tree.json.values[0].is_cut)
			input_fail_cut(input, "the input stops inside the JSON document");
	}
	json_free(&tree.json);
	buffer_free(&tree.value);
}
