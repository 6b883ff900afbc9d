#include "filters/gpu/ruled.h"

bool rule_parse(struct text line, struct rule *rule)
{
	rule->count = 0;
	rule->has_bars = false;
	for (size_t i = 0; i < line.size; i++) {
		if (line.data[i] != '-') {
			rule->has_bars |= line.data[i] == '+';
			if (line.data[i] != ' ' && line.data[i] != '+')
				return false;
			continue;
		}
		if (i == 0 || line.data[i - 1] != '-') {
			if (rule->count == RULE_MOST_COLUMNS)
				return false;
			rule->from[rule->count++] = i;
		}
		rule->to[rule->count - 1] = i + 1;
	}
	return rule->count > 0;
}

static struct text take_characters(struct text *rest, size_t count)
{
	struct text taken = {rest->data, 0};

	for (; count > 0 && taken.size < rest->size; count--)
		do
			taken.size++;
		while (taken.size < rest->size && (rest->data[taken.size] & 0xc0) == 0x80);
	*rest = text_after(*rest, taken.size);
	return taken;
}

bool rule_cut(const struct rule *rule, struct text line, struct text *cells)
{
	for (size_t i = 0; i < rule->count; i++) {
		size_t gap_size = rule->from[i] - (i > 0 ? rule->to[i - 1] : 0);
		struct text gap = text_trim(take_characters(&line, gap_size));

		if (!text_is(gap, rule->has_bars ? "|" : ""))
			return false;
		bool takes_rest = i + 1 == rule->count && !rule->has_bars;
		cells[i] = text_trim(
			takes_rest ? line : take_characters(&line, rule->to[i] - rule->from[i]));
	}
	return !rule->has_bars || text_is(text_trim(line), "|");
}
