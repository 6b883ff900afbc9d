#include "filters/logpyle/pickle.h"

#include "common/base/memory.h"
#include "common/number/parse.h"

enum { MOST_OBJECTS = 1000000 };

struct machine {
	struct text rest;
	struct objects *made, stack, memo;
};

/* What follows an opcode: `width` bytes, as many as a count of that width says, or a line. */
enum operand { FIXED, COUNTED, LINE };

enum { UP_TO_MARK = -1 };

struct opcode {
	bool (*run)(struct machine *machine, const struct opcode *opcode, struct text operand);
	enum operand operand;
	size_t width;
	enum object_kind kind;
	int number; /* a boolean's value, or how many objects to take off the stack */
};

static void add(struct objects *objects, struct object *object)
{
	objects->items = grow(objects->items, &objects->capacity, objects->count + 1,
	                      sizeof(struct object *));
	objects->items[objects->count++] = object;
}

static bool push(struct machine *machine, struct object model)
{
	struct object *object = allocate(1, sizeof *object);

	*object = model;
	add(machine->made, object);
	add(&machine->stack, object);
	return machine->made->count <= MOST_OBJECTS;
}

static uint64_t little_endian(struct text bytes)
{
	uint64_t word = 0;

	memcpy(&word, bytes.data, bytes.size);
	return le64toh(word);
}

static bool take_bytes(struct text *rest, uint64_t size, struct text *bytes)
{
	if (size > rest->size)
		return false;
	*bytes = (struct text){rest->data, (size_t)size};
	*rest = text_after(*rest, bytes->size);
	return true;
}

static bool take_operand(struct text *rest, const struct opcode *opcode, struct text *operand)
{
	if (opcode->operand == LINE) {
		*operand = text_cut(rest, '\n');
		return true;
	}
	return take_bytes(rest, opcode->width, operand) &&
	       (opcode->operand == FIXED || take_bytes(rest, little_endian(*operand), operand));
}

static bool pass(struct machine *machine, const struct opcode *opcode, struct text operand)
{
	(void)machine, (void)opcode, (void)operand;
	return true;
}

static bool constant(struct machine *machine, const struct opcode *opcode, struct text operand)
{
	(void)operand;
	return push(machine, (struct object){opcode->kind, .integer = opcode->number});
}

/* Those of one and two bytes have no sign. */
static bool integer(struct machine *machine, const struct opcode *opcode, struct text bytes)
{
	if (bytes.size > 8)
		return push(machine, (struct object){OBJECT_LONG, .text = bytes});
	uint64_t word = little_endian(bytes);
	bool is_signed = opcode->operand == COUNTED || bytes.size == 4;
	if (is_signed && bytes.size % 8 != 0 && word >> (8 * bytes.size - 1))
		word |= UINT64_MAX << 8 * bytes.size;
	return push(machine, (struct object){OBJECT_INTEGER, .integer = (int64_t)word});
}

static bool real(struct machine *machine, const struct opcode *opcode, struct text bytes)
{
	struct object object = {opcode->kind};
	uint64_t word = __builtin_bswap64(little_endian(bytes));

	memcpy(&object.real, &word, sizeof word);
	return push(machine, object);
}

static bool string(struct machine *machine, const struct opcode *opcode, struct text bytes)
{
	return push(machine, (struct object){opcode->kind, .text = bytes});
}

/* Protocol 0, Python 2's default, spells its values out; 00 and 01 are the booleans. */
static bool spelled_integer(struct machine *machine, const struct opcode *opcode, struct text line)
{
	struct object object = {line.size == 2 && *line.data == '0' ? OBJECT_BOOLEAN
	                                                            : opcode->kind};

	line.size -= text_ends(line, "L");
	return text_to_integer(line, &object.integer) && push(machine, object);
}

static bool spelled_real(struct machine *machine, const struct opcode *opcode, struct text line)
{
	struct number number;

	return parse_number(line, '.', &number) && number.kind != NUMBER_MISSING &&
	       push(machine, (struct object){opcode->kind, .real = number_to_double(number)});
}

/* Only text that needs no unescaping or recoding. `width` is that of its quotes. */
static bool spelled_string(struct machine *machine, const struct opcode *opcode, struct text line)
{
	for (size_t i = 0; i < line.size; i++)
		if (line.data[i] == '\\' || (unsigned char)line.data[i] >= 0x80)
			return false;
	return line.size >= 2 * opcode->width &&
	       string(machine, opcode,
	              text_between(line.data + opcode->width, text_end(line) - opcode->width));
}

static bool global(struct machine *machine, const struct opcode *opcode, struct text module)
{
	(void)module;
	return string(machine, opcode, text_cut(&machine->rest, '\n'));
}

static bool stack_global(struct machine *machine, const struct opcode *opcode, struct text operand)
{
	struct objects *stack = &machine->stack;

	(void)operand;
	if (stack->count < 2)
		return false;
	stack->count -= 2;
	const struct object *module = stack->items[stack->count];
	const struct object *name = stack->items[stack->count + 1];
	return module->kind == OBJECT_STRING && name->kind == OBJECT_STRING &&
	       string(machine, opcode, name->text);
}

/* Takes objects off the stack. They stay where they were until the next push. */
static bool pop(struct objects *stack, int count, struct objects *taken)
{
	size_t depth = 0;

	while (depth != (size_t)count && depth < stack->count &&
	       stack->items[stack->count - depth - 1]->kind != OBJECT_MARK)
		depth++;
	if (count == UP_TO_MARK ? depth == stack->count : depth != (size_t)count)
		return false;
	*taken = (struct objects){depth ? stack->items + stack->count - depth : NULL, depth};
	stack->count -= depth + (count == UP_TO_MARK);
	return true;
}

static bool add_members(struct object *container, struct objects members)
{
	for (size_t i = 0; i < members.count; i++)
		add(&container->members, members.items[i]);
	return container->kind != OBJECT_DICTIONARY || members.count % 2 == 0;
}

static bool build(struct machine *machine, const struct opcode *opcode, struct text operand)
{
	struct object container = {opcode->kind};
	struct objects members;

	(void)operand;
	if (!pop(&machine->stack, opcode->number, &members))
		return false;
	bool sound = add_members(&container, members);
	return push(machine, container) && sound;
}

static bool extend(struct machine *machine, const struct opcode *opcode, struct text operand)
{
	struct objects *stack = &machine->stack, members;

	(void)operand;
	return pop(stack, opcode->number, &members) && stack->count > 0 &&
	       stack->items[stack->count - 1]->kind == opcode->kind &&
	       add_members(stack->items[stack->count - 1], members);
}

static uint64_t memo_index(const struct opcode *opcode, struct text operand)
{
	uint64_t index;

	if (opcode->operand == FIXED)
		return little_endian(operand);
	return text_to_unsigned(operand, &index) ? index : UINT64_MAX;
}

/* Picklers number the memo in order, from 0 or (cPickle) from 1. */
static bool remember(struct machine *machine, const struct opcode *opcode, struct text operand)
{
	struct objects *memo = &machine->memo;
	uint64_t index = operand.size > 0 ? memo_index(opcode, operand) : memo->count;

	if (index == 1 && memo->count == 0)
		add(memo, NULL);
	if (index != memo->count || machine->stack.count == 0)
		return false;
	add(memo, machine->stack.items[machine->stack.count - 1]);
	return true;
}

static bool recall(struct machine *machine, const struct opcode *opcode, struct text operand)
{
	uint64_t index = memo_index(opcode, operand);

	if (index >= machine->memo.count || !machine->memo.items[index])
		return false;
	add(&machine->stack, machine->memo.items[index]);
	return true;
}

/* The names are those of Python's pickletools. What would call something is not here. */
static const struct opcode opcodes[256] = {
	[0x80] = {pass, FIXED, 1},                               /* PROTO */
	[0x95] = {pass, FIXED, 8},                               /* FRAME */
	['('] = {constant, .kind = OBJECT_MARK},                 /* MARK */
	['N'] = {constant, .kind = OBJECT_NONE},                 /* NONE */
	[0x88] = {constant, .kind = OBJECT_BOOLEAN, 1},          /* NEWTRUE */
	[0x89] = {constant, .kind = OBJECT_BOOLEAN, 0},          /* NEWFALSE */
	['K'] = {integer, FIXED, 1},                             /* BININT1 */
	['M'] = {integer, FIXED, 2},                             /* BININT2 */
	['J'] = {integer, FIXED, 4},                             /* BININT */
	[0x8a] = {integer, COUNTED, 1},                          /* LONG1 */
	['G'] = {real, FIXED, 8, OBJECT_REAL},                   /* BINFLOAT */
	[0x8c] = {string, COUNTED, 1, OBJECT_STRING},            /* SHORT_BINUNICODE */
	['X'] = {string, COUNTED, 4, OBJECT_STRING},             /* BINUNICODE */
	['U'] = {string, COUNTED, 1, OBJECT_STRING},             /* SHORT_BINSTRING */
	['T'] = {string, COUNTED, 4, OBJECT_STRING},             /* BINSTRING */
	['C'] = {string, COUNTED, 1, OBJECT_BYTES},              /* SHORT_BINBYTES */
	['B'] = {string, COUNTED, 4, OBJECT_BYTES},              /* BINBYTES */
	['I'] = {spelled_integer, LINE, 0, OBJECT_INTEGER},      /* INT */
	['L'] = {spelled_integer, LINE, 0, OBJECT_INTEGER},      /* LONG */
	['F'] = {spelled_real, LINE, 0, OBJECT_REAL},            /* FLOAT */
	['S'] = {spelled_string, LINE, 1, OBJECT_STRING},        /* STRING */
	['V'] = {spelled_string, LINE, 0, OBJECT_STRING},        /* UNICODE */
	['c'] = {global, LINE, 0, OBJECT_NAME},                  /* GLOBAL */
	[0x93] = {stack_global, .kind = OBJECT_NAME},            /* STACK_GLOBAL */
	[']'] = {build, .kind = OBJECT_LIST, 0},                 /* EMPTY_LIST */
	['l'] = {build, .kind = OBJECT_LIST, UP_TO_MARK},        /* LIST */
	[')'] = {build, .kind = OBJECT_TUPLE, 0},                /* EMPTY_TUPLE */
	[0x85] = {build, .kind = OBJECT_TUPLE, 1},               /* TUPLE1 */
	[0x86] = {build, .kind = OBJECT_TUPLE, 2},               /* TUPLE2 */
	[0x87] = {build, .kind = OBJECT_TUPLE, 3},               /* TUPLE3 */
	['t'] = {build, .kind = OBJECT_TUPLE, UP_TO_MARK},       /* TUPLE */
	['}'] = {build, .kind = OBJECT_DICTIONARY, 0},           /* EMPTY_DICT */
	['d'] = {build, .kind = OBJECT_DICTIONARY, UP_TO_MARK},  /* DICT */
	[0x8f] = {build, .kind = OBJECT_SET, 0},                 /* EMPTY_SET */
	['a'] = {extend, .kind = OBJECT_LIST, 1},                /* APPEND */
	['e'] = {extend, .kind = OBJECT_LIST, UP_TO_MARK},       /* APPENDS */
	['s'] = {extend, .kind = OBJECT_DICTIONARY, 2},          /* SETITEM */
	['u'] = {extend, .kind = OBJECT_DICTIONARY, UP_TO_MARK}, /* SETITEMS */
	[0x90] = {extend, .kind = OBJECT_SET, UP_TO_MARK},       /* ADDITEMS */
	[0x94] = {remember},                                     /* MEMOIZE */
	['q'] = {remember, FIXED, 1},                            /* BINPUT */
	['r'] = {remember, FIXED, 4},                            /* LONG_BINPUT */
	['p'] = {remember, LINE},                                /* PUT */
	['h'] = {recall, FIXED, 1},                              /* BINGET */
	['j'] = {recall, FIXED, 4},                              /* LONG_BINGET */
	['g'] = {recall, LINE},                                  /* GET */
};

static bool run_to_stop(struct machine *machine)
{
	for (struct text code, operand; take_bytes(&machine->rest, 1, &code);) {
		const struct opcode *opcode = &opcodes[(unsigned char)*code.data];

		if (*code.data == '.')
			return machine->stack.count == 1;
		if (!opcode->run || !take_operand(&machine->rest, opcode, &operand) ||
		    !opcode->run(machine, opcode, operand))
			break;
	}
	return false;
}

const struct object *pickle_load(struct text pickle, struct objects *made)
{
	struct machine machine = {pickle, made};
	const struct object *object = run_to_stop(&machine) ? machine.stack.items[0] : NULL;

	free(machine.stack.items);
	free(machine.memo.items);
	return object && object->kind != OBJECT_MARK ? object : NULL;
}

void pickle_free(struct objects *made)
{
	for (size_t i = 0; i < made->count; i++) {
		free(made->items[i]->members.items);
		free(made->items[i]);
	}
	free(made->items);
}
