#include "filters/show/tsv2html/frame.h"

#include "filters/show/tsv2html/html.h"

/* clang-format off */

/* The policy holds the browser to the promise that the page needs nothing but itself. */
static const char head[] =
	"<!DOCTYPE html>\n"
	"<html lang=\"en\">\n"
	"<head>\n"
	"<meta charset=\"utf-8\">\n"
	"<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
	"<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:;"
	" style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n";

static const char style[] =
	"<style>\n"
	"body { margin: 0 auto; padding: 1rem; max-width: 84rem; color: #1b1f24; background: #fff;\n"
	"  font: 15px/1.45 system-ui, sans-serif; -webkit-text-size-adjust: 100% }\n"
	"h1, h2, p { overflow-wrap: anywhere }\n"
	"h1 { font-size: 1.6rem; margin: .5rem 0 }\n"
	"h2 { font-size: 1.15rem; margin: 1.6rem 0 .5rem }\n"
	"main { display: grid; column-gap: 2rem;\n"
	"  grid-template-columns: repeat(auto-fill, minmax(min(100%, 32rem), 1fr)) }\n"
	"section { min-width: 0 }\n"
	"section.table { grid-column: 1 / -1 }\n"
	"img { display: block; max-width: 100%; height: auto; margin: .5rem 0 }\n"
	".scroll { overflow-x: auto; margin: .5rem 0 }\n"
	"table { border-collapse: collapse; font-variant-numeric: tabular-nums }\n"
	"th, td { padding: .25rem .7rem; text-align: left; vertical-align: top; white-space: pre }\n"
	"td.long { white-space: pre-wrap; overflow-wrap: anywhere; min-width: 20rem }\n"
	"th { border-bottom: 2px solid #1b1f24; cursor: pointer }\n"
	"th[aria-sort=ascending]::after { content: ' \\25b4' }\n"
	"th[aria-sort=descending]::after { content: ' \\25be' }\n"
	"tbody tr:nth-child(even) { background: #f3f5f7 }\n"
	".n { text-align: right }\n"
	".cut { padding: .4rem .7rem; border-left: 4px solid #b25e09; background: #fdf3e2 }\n"
	"@media screen and (max-width: 30rem) { th, td { padding: .25rem .35rem; font-size: .8rem } }\n"
	"@media print {\n"
	"  body { padding: 0; max-width: none; font-size: 9pt }\n"
	"  main { display: block }\n"
	"  .plot + .plot, .plot:has(+ .plot) { display: inline-block; width: 49%; vertical-align: top }\n"
	"  h2 { break-after: avoid }\n"
	"  tr, img { break-inside: avoid }\n"
	"  img { max-height: 7.5cm }\n"
	"  .scroll { overflow: visible }\n"
	"  th, td, td.long { padding: .1rem .3rem; min-width: 0; white-space: pre-wrap;\n"
	"    overflow-wrap: anywhere }\n"
	"  td { border-bottom: 1px solid #ccc }\n"
	"}\n"
	"</style>\n";

/* Each cell has its rank in its column, since a script's numbers are doubles. Empty cells have none. */
static const char script[] =
	"<script>\n"
	"function sortBy(head) {\n"
	"  const body = head.closest('table').tBodies[0];\n"
	"  const sign = head.getAttribute('aria-sort') === 'ascending' ? -1 : 1;\n"
	"  const rows = Array.from(body.rows, row => {\n"
	"    const rank = row.cells[head.cellIndex].dataset.r;\n"
	"    return { row, key: rank ? sign * rank : Number.MAX_SAFE_INTEGER };\n"
	"  });\n"
	"  body.textContent = '';\n"
	"  for (const { row } of rows.sort((a, b) => a.key - b.key)) body.appendChild(row);\n"
	"  for (const other of head.parentNode.cells) other.removeAttribute('aria-sort');\n"
	"  head.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');\n"
	"}\n"
	"for (const head of document.querySelectorAll('th')) {\n"
	"  head.tabIndex = 0;\n"
	"  head.title = 'Sort by this column';\n"
	"  head.onclick = () => sortBy(head);\n"
	"  head.onkeydown = event => { if (event.key === 'Enter') sortBy(head); };\n"
	"}\n"
	"</script>\n";

/* clang-format on */

void frame_begin(struct buffer *page, const char *title)
{
	buffer_add_string(page, head);
	html_element(page, "title", text_of(title ? title : "Results"));
	buffer_add_string(page, style);
	buffer_add_string(page, "</head>\n<body>\n");
	if (title)
		html_element(page, "h1", text_of(title));
}

void frame_end(struct buffer *page)
{
	buffer_add_string(page, script);
	buffer_add_string(page, "</body>\n</html>\n");
}
