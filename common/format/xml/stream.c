#include "common/format/xml/stream.h"

#include <expat.h>

#include "common/base/report.h"

enum { PIECE_SIZE = 256 * 1024 };

/* expat may call a handler or two after it has been stopped. */
static bool goes_on(struct xml_stream *stream)
{
	if (stream->input->failure) {
		XML_StopParser(stream->parser, XML_FALSE);
		return false;
	}
	stream->pending = 0;
	stream->input->line = (size_t)XML_GetCurrentLineNumber(stream->parser);
	return true;
}

static void take_start(void *context, const char *element, const char **attributes)
{
	struct xml_stream *stream = context;

	stream->attributes = attributes;
	stream->content.size = 0;
	if (goes_on(stream))
		stream->open(stream, text_of(element));
}

static void take_end(void *context, const char *element)
{
	struct xml_stream *stream = context;

	if (goes_on(stream))
		stream->close(stream, text_of(element), buffer_text(&stream->content));
	stream->content.size = 0;
}

static void take_text(void *context, const char *text, int size)
{
	struct xml_stream *stream = context;

	buffer_add(&stream->content, (struct text){text, (size_t)size});
}

static void take_doctype(void *context, const char *name, const char *system, const char *public,
                         int has_declarations)
{
	struct xml_stream *stream = context;

	(void)name, (void)system, (void)public;
	if (has_declarations && goes_on(stream)) {
		input_fail(stream->input, "XML with declarations in its DOCTYPE is not read");
		XML_StopParser(stream->parser, XML_FALSE);
	}
}

bool xml_stream_read(struct xml_stream *stream)
{
	struct input *input = stream->input;
	XML_Parser parser = stream->parser = XML_ParserCreate(NULL);

	if (!parser)
		die("out of memory");
	XML_SetUserData(parser, stream);
	XML_SetElementHandler(parser, take_start, take_end);
	XML_SetCharacterDataHandler(parser, take_text);
	XML_SetStartDoctypeDeclHandler(parser, take_doctype);
	for (size_t size = 1; size > 0 && !input->failure;) {
		struct text piece = input_peek(input, 1);

		size = piece.size < PIECE_SIZE ? piece.size : PIECE_SIZE;
		if (XML_Parse(parser, piece.data, (int)size, size == 0) != XML_STATUS_OK &&
		    goes_on(stream))
			input_fail(input, "the XML is faulty: %s",
			           XML_ErrorString(XML_GetErrorCode(parser)));
		input_skip(input, size);
		stream->pending += size;
		if (stream->pending > INPUT_LINE_LIMIT)
			input_fail(input, "a tag or a text is longer than the limit of 16 MiB");
	}
	XML_ParserFree(parser);
	buffer_free(&stream->content);
	input->line = 0;
	return !input->failure;
}

struct text xml_attribute(const struct xml_stream *stream, const char *name)
{
	for (const char **pair = stream->attributes; *pair; pair += 2)
		if (strcmp(pair[0], name) == 0)
			return text_of(pair[1]);
	return text_of("");
}
