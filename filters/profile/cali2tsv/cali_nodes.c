#include "filters/profile/cali2tsv/cali_nodes.h"

#include "common/base/memory.h"
#include "common/base/report.h"

enum { FLAG_HIDDEN = 128, FLAG_NESTED = 256 };

static const struct {
	const char *name;
	enum role role;
} roles[] = {{"cali.attribute.name", ROLE_NAME}, {"cali.attribute.prop", ROLE_FLAGS},
             {"attribute.alias", ROLE_ALIAS},    {"attribute.unit", ROLE_UNIT},
             {"time.unit", ROLE_UNIT},           {"spot.channel", ROLE_CHANNEL},
             {CALIPER_RANK, ROLE_RANK},          {CALIPER_STACK, ROLE_FRAME}};

static struct text nearest(const struct cali_nodes *nodes, uint32_t node, enum role role)
{
	return cali_nodes_value(nodes, nodes->items[node].nearest[role]);
}

static uint64_t flags_of(const struct cali_nodes *nodes, uint32_t attribute)
{
	uint64_t flags;

	return text_to_unsigned(nearest(nodes, attribute, ROLE_FLAGS), &flags) ? flags : 0;
}

static enum role role_of(const struct cali_nodes *nodes, uint32_t attribute)
{
	struct text name = cali_nodes_value(nodes, attribute);

	for (size_t i = 0; i < COUNT_OF(roles); i++)
		if (text_is(name, roles[i].name))
			return roles[i].role;
	if (caliper_names_thread(name))
		return ROLE_THREAD;
	return (flags_of(nodes, attribute) & (FLAG_NESTED | FLAG_HIDDEN)) == FLAG_NESTED
	               ? ROLE_REGION
	               : ROLE_OTHER;
}

static void inherit(struct cali_nodes *nodes, uint32_t number, enum role role)
{
	struct cali_node *node = &nodes->items[number];
	const struct cali_node *parent = &nodes->items[node->parent];
	struct call_tree *tree = &nodes->caliper->profile.tree;
	struct text value = cali_nodes_value(nodes, number);

	memmove(node->nearest, parent->nearest, sizeof node->nearest);
	if (role < ROLES_KEPT)
		node->nearest[role] = number;
	node->regions = role == ROLE_REGION ? call_tree_enter(tree, parent->regions, value)
	                                    : parent->regions;
	node->stack =
		role == ROLE_FRAME ? call_tree_enter(tree, parent->stack, value) : parent->stack;
	node->is_attribute = role == ROLE_NAME;
	node->role = node->is_attribute ? role_of(nodes, number) : ROLE_OTHER;
}

static uint32_t append(struct cali_nodes *nodes, struct text id, struct text value)
{
	size_t number = dictionary_add(&nodes->ids, id);

	nodes->items = grow(nodes->items, &nodes->capacity, number + 1, sizeof *nodes->items);
	nodes->items[number].value = (uint32_t)dictionary_add(&nodes->values, value);
	return (uint32_t)number;
}

/* Ids 0 to 11 are the types, and the three attributes that describe an attribute. */
void cali_nodes_init(struct cali_nodes *nodes, struct caliper *caliper)
{
	static const char *const built_in[][2] = {{"", ""},
	                                          {"0", "usr"},
	                                          {"1", "int"},
	                                          {"2", "uint"},
	                                          {"3", "string"},
	                                          {"4", "addr"},
	                                          {"5", "double"},
	                                          {"6", "bool"},
	                                          {"7", "type"},
	                                          {"8", "cali.attribute.name"},
	                                          {"9", "cali.attribute.type"},
	                                          {"10", "cali.attribute.prop"},
	                                          {"11", "ptr"}};

	*nodes = (struct cali_nodes){caliper};
	for (size_t i = 0; i < COUNT_OF(built_in); i++) {
		struct text value = text_of(built_in[i][1]);

		inherit(nodes, append(nodes, text_of(built_in[i][0]), value),
		        text_starts(value, "cali.") ? ROLE_NAME : ROLE_OTHER);
	}
}

/* Old versions write the nodes that are built in, and threads may write a node twice. */
bool cali_nodes_add(struct cali_nodes *nodes, struct text id, uint32_t attribute, struct text value,
                    uint32_t parent)
{
	size_t known = dictionary_find(&nodes->ids, id);

	if (known != DICTIONARY_ABSENT) {
		const struct cali_node *node = &nodes->items[known];

		return node->attribute == CALI_NOTHING ||
		       (node->attribute == attribute && node->parent == parent &&
		        text_equal(cali_nodes_value(nodes, (uint32_t)known), value));
	}
	uint32_t number = append(nodes, id, value);
	nodes->items[number].parent = parent;
	nodes->items[number].attribute = attribute;
	inherit(nodes, number, nodes->items[attribute].role);
	return true;
}

uint32_t cali_nodes_find(struct cali_nodes *nodes, struct text id, struct input *input)
{
	size_t number = dictionary_find(&nodes->ids, id);

	if (number != DICTIONARY_ABSENT)
		return (uint32_t)number;
	input_fail(input, "the node %s is used before it is defined", quote(id).string);
	return CALI_NOTHING;
}

uint32_t cali_nodes_find_attribute(struct cali_nodes *nodes, struct text id, struct input *input)
{
	uint32_t number = cali_nodes_find(nodes, id, input);

	if (!nodes->items[number].is_attribute)
		input_fail(input, "the node %s is used as an attribute, and is none",
		           quote(id).string);
	return number;
}

uint32_t cali_nodes_metric(struct cali_nodes *nodes, uint32_t attribute)
{
	struct cali_node *node = &nodes->items[attribute];

	if (node->is_judged)
		return node->metric;
	uint64_t flags = flags_of(nodes, attribute);
	struct quantity quantity = {cali_nodes_value(nodes, attribute),
	                            nearest(nodes, attribute, ROLE_ALIAS),
	                            nearest(nodes, attribute, ROLE_UNIT)};

	node->is_judged = true;
	node->metric =
		flags & FLAG_HIDDEN ? CALIPER_NO_METRIC : caliper_metric(nodes->caliper, &quantity);
	return node->metric;
}

void cali_nodes_free(struct cali_nodes *nodes)
{
	free(nodes->items);
	dictionary_free(&nodes->ids);
	dictionary_free(&nodes->values);
}
