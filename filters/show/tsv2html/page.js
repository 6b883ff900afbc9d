// What a page gains from a script: sorting, a filter box, and the values of a plot's points.
// The page is whole without it. Text goes in through textContent alone.
'use strict';

const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));

function make(tag, className, text = '') {
	return Object.assign(document.createElement(tag), {className, textContent: text});
}

// Each cell but an empty one has its rank in its column, since a script's numbers are doubles.
function sortBy(head) {
	const body = head.closest('table').tBodies[0];
	const sign = head.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
	const rows = Array.from(body.rows, row => {
		const rank = row.cells[head.cellIndex].dataset.r;
		return {row, key: rank ? sign * rank : Number.MAX_SAFE_INTEGER};
	});
	body.textContent = '';
	for (const {row} of rows.sort((a, b) => a.key - b.key))
		body.append(row);
	for (const other of head.parentNode.cells)
		other.removeAttribute('aria-sort');
	head.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
}

function addSorting(head) {
	head.tabIndex = 0;
	head.title = 'Sort by this column';
	head.onclick = () => sortBy(head);
	head.onkeydown = event => event.key === 'Enter' ? sortBy(head) : undefined;
}

// A phone shows no scroll bar until it is touched.
function countHiddenColumns(scroll) {
	const note = make('p', 'more'), heads = all('th', scroll);
	const update = () => {
		const edge = scroll.getBoundingClientRect().right + 1;
		const count = heads.filter(th => th.getBoundingClientRect().right > edge).length;
		const more = `${count} more column${count === 1 ? '' : 's'} \u2192`;
		note.hidden = scroll.scrollWidth <= scroll.clientWidth + 1;
		note.textContent = count > 0 ? more : '\u2190 more columns';
	};
	scroll.before(note);
	scroll.onscroll = update;
	new ResizeObserver(update).observe(scroll);
}

// A row or a plot stays if it holds every word. So does a plot that such a row links to.
function addFilter() {
	const list = (selector, parts) => all(selector).map(element => ({
		element,
		text: all(parts, element).map(part => part.textContent).join('\n').toLowerCase(),
	}));
	const rows = list('tbody tr, article', 'td, h3, dd'), plots = list('.plot', 'h2');
	const box = make('p', 'filter'), input = make('input', ''), tally = make('output', '');
	const count = (items, noun) => items.length === 0 ? [] :
		[`${items.filter(item => !item.element.hidden).length} of ${items.length} ${noun}`];

	input.oninput = () => {
		const words = input.value.toLowerCase().match(/\S+/g) || [];
		for (const {element, text} of rows.concat(plots))
			element.hidden = !words.every(word => text.includes(word));
		for (const link of all('tr:not([hidden]) a, article:not([hidden]) a'))
			document.getElementById(link.hash.slice(1)).hidden = false;
		const counts = count(rows, 'rows').concat(count(plots, 'plots')).join(', ');
		tally.textContent = words.length ? `${counts} for \u201c${input.value}\u201d` : '';
	};
	input.type = 'search';
	input.placeholder = 'Filter';
	input.setAttribute('aria-label', 'Show only what holds these words');
	box.append(input, tally);
	if (rows.length + plots.length > 1)
		document.querySelector('main').before(box);
}

// The tips are a table. Its first two columns say where on the picture a row lies, from 0 to 1.
function readTips(text) {
	const escapes = {t: '\t', n: '\n', r: '\r', '\\': '\\'};
	const unescape = cell => cell.replace(/\\([tnr\\])/g, (_, letter) => escapes[letter]);
	const [header, ...points] = text.split('\n').filter(Boolean).map(line => {
		const [x, y, ...cells] = line.split('\t');
		return {x: Number(x), y: Number(y), cells: cells.map(unescape)};
	});
	return {names: header.cells, points: points.sort((a, b) => a.x - b.x)};
}

function describe(name, cell) {
	const isHash = /^(?=.*[a-df])[0-9a-f]{20,}$/i.test(cell);
	const pair = make('span', '');
	pair.append(make('b', '', name), ' ', make('span', isHash ? 'hash' : '', cell), ' ');
	return pair;
}

// The values stand under the plot, where they hide nothing and stay to be copied.
function addTips(source) {
	const {names, points} = readTips(source.textContent);
	const picture = source.parentNode, cursor = make('span', 'cursor'), tip = make('p', 'tip');
	const isSeries = points.every((point, i) => i === 0 || point.x > points[i - 1].x);
	let current = points.length - 1;

	function show(index) {
		current = Math.max(0, Math.min(index, points.length - 1));
		const {x, y, cells} = points[current];
		Object.assign(cursor.style, {left: `${100 * x}%`, top: `${100 * y}%`});
		picture.append(cursor);
		tip.textContent = '';
		tip.append(...cells.flatMap((cell, i) => cell ? [describe(names[i], cell)] : []));
	}
	picture.onpointermove = picture.onpointerdown = event => {
		const box = picture.getBoundingClientRect();
		const distances = points.map(({x, y}) => Math.hypot(
			box.left + x * box.width - event.clientX,
			isSeries ? 0 : box.top + y * box.height - event.clientY));
		show(distances.reduce((best, own, i) => own < distances[best] ? i : best, 0));
	};
	picture.onkeydown = event => {
		const steps = {ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity};
		if (event.key in steps && !event.altKey) {
			show(current + steps[event.key]);
			event.preventDefault();
		}
	};
	picture.onfocus = () => show(current);
	picture.tabIndex = 0;
	tip.append(make('b', '', 'Point, tap or use the arrow keys to read a value.'));
	tip.setAttribute('aria-live', 'polite');
	picture.after(tip);
}

all('th').forEach(addSorting);
all('.scroll').forEach(countHiddenColumns);
addFilter();
all('.tips').forEach(addTips);
