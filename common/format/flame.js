// Zoom and search for a flame graph. Each frame is a g of a title, a rect and perhaps a text, and
// has its place as shares of the whole. Frames come in order, each before those that it calls.
(function () {
	'use strict';
	const MARGIN = 10, LETTER = 7.3, INSET = 3, FOUND = '#e66ee6';
	const svg = document.documentElement;
	const find = name => svg.querySelector('.' + name);
	const frames = Array.from(svg.querySelectorAll('.frame'), group => {
		const rect = group.querySelector('rect'), tip = group.firstChild.textContent;
		return {group, rect, tip, name: tip.split('\n')[0],
			text: group.querySelector('text'),
			fill: rect.getAttribute('fill'), y: Number(rect.getAttribute('y')),
			left: Number(group.dataset.left), share: Number(group.dataset.share),
			counts: !group.classList.contains('aside')};
	});
	const frameOf = new Map(frames.map(frame => [frame.group, frame]));
	const level = frame => Math.abs(frame.y - frames[0].y);
	const lastRoot = frames.filter(frame => level(frame) === 0).pop();
	const hint = 'Click a frame to zoom. Press / to search, and Esc to see all.';
	const box = document.createElementNS('http://www.w3.org/1999/xhtml', 'input');
	const holder = add(svg, 'foreignObject', {y: 6, width: 190, height: 28});
	let zoomed = null, right = 0;

	function set(element, attributes) {
		for (const name in attributes)
			element.setAttribute(name, attributes[name]);
		return element;
	}

	function add(parent, name, attributes) {
		const element = document.createElementNS(svg.namespaceURI, name);
		return parent.appendChild(set(element, attributes));
	}

	function shorten(text, width) {
		const room = Math.floor(width / LETTER), letters = Array.from(text);
		if (letters.length <= room)
			return text;
		return room < 3 ? '' : letters.slice(0, room - 1).join('') + '\u2026';
	}

	function place(frame, x, width) {
		const label = width < 3 * LETTER ? '' : shorten(frame.name, width - 2 * INSET);
		set(frame.rect, {x, width: width > 2 ? width - 0.6 : width});
		if (label && !frame.text)
			frame.text = add(frame.group, 'text', {y: frame.y + 12});
		if (frame.text)
			set(frame.text, {x: x + INSET}).textContent = label;
	}

	// The frames from the zoomed one to the end of its callees, and its callers.
	function inView() {
		if (!zoomed)
			return {start: 0, end: frames.length, callers: new Set()};
		const start = frames.indexOf(zoomed), callers = new Set();
		let end = start + 1;
		while (end < frames.length && level(frames[end]) > level(zoomed))
			end++;
		for (let at = start, lowest = level(zoomed); lowest > 0; at--)
			if (level(frames[at]) < lowest) {
				lowest = level(frames[at]);
				callers.add(frames[at]);
			}
		return {start, end, callers};
	}

	function draw() {
		right = Math.max(svg.getBoundingClientRect().width, 320) - MARGIN;
		const whole = zoomed || {left: 0, share: lastRoot.left + lastRoot.share};
		const view = inView();
		const scale = (right - MARGIN) / whole.share;
		frames.forEach((frame, at) => {
			const isCaller = view.callers.has(frame);
			const isShown = isCaller || (at >= view.start && at < view.end);
			frame.group.style.display = isShown ? '' : 'none';
			frame.group.style.opacity = isCaller ? 0.5 : '';
			if (isCaller)
				place(frame, MARGIN, right - MARGIN);
			else if (isShown)
				place(frame, MARGIN + (frame.left - whole.left) * scale,
					frame.share * scale);
		});
		set(holder, {x: right - 190});
		set(find('found'), {x: right});
		heading.element.textContent = shorten(heading.text, (right - 210) * 12 / 15);
		tell(null);
	}

	function tell(frame) {
		const room = right - MARGIN - LETTER * find('found').textContent.length;
		const figures = frame ? ': ' + frame.tip.split('\n').slice(1).join('; ') : '';
		const nameRoom = Math.max(room - LETTER * figures.length, 150);
		const name = frame ? shorten(frame.name, nameRoom) : hint;
		find('status').textContent = shorten(name + figures, room - LETTER);
	}

	// Names of C++ are full of brackets, so the text is tried as it is, and as a pattern too.
	function matcher(query) {
		let pattern = null;
		try {
			pattern = new RegExp(query, 'i');
		} catch (fault) {
			// It is plain text, then.
		}
		return name => name.toLowerCase().includes(query.toLowerCase()) ||
			(pattern !== null && pattern.test(name));
	}

	// A match under another adds nothing, so recursion counts once.
	function search() {
		const matches = matcher(box.value);
		let share = 0, inside = Infinity;
		for (const frame of frames) {
			const isFound = box.value !== '' && level(frame) > 0 && matches(frame.name);
			frame.rect.setAttribute('fill', isFound ? FOUND : frame.fill);
			inside = level(frame) <= inside ? Infinity : inside;
			if (isFound && frame.counts && inside === Infinity) {
				share += frame.share;
				inside = level(frame);
			}
		}
		const bound = find('frames').classList.contains('pruned') ? 'at least ' : '';
		const percent = (100 * share).toFixed(2);
		find('found').textContent = box.value && `Matched: ${bound}${percent}%`;
		tell(null);
	}

	function zoom(frame) {
		zoomed = frame === frames[0] || frame === zoomed ? null : frame;
		draw();
	}

	const heading = {element: find('heading'), text: find('heading').textContent};
	const frameAt = event => frameOf.get(event.target.closest('.frame'));
	set(box, {type: 'search', placeholder: 'Search', 'aria-label': 'Search the frames'});
	box.style.cssText = 'box-sizing: border-box; width: 186px; height: 24px; margin: 2px';
	holder.appendChild(box).addEventListener('input', search);
	svg.removeAttribute('viewBox');
	set(svg, {width: '100%'});
	find('frames').style.cursor = 'pointer';
	svg.addEventListener('click', event => frameAt(event) && zoom(frameAt(event)));
	svg.addEventListener('mouseover', event => tell(frameAt(event)));
	svg.addEventListener('mouseleave', () => tell(null));
	// In a page, this may run before its frame has a size, and no resize event follows.
	new ResizeObserver(draw).observe(svg);
	addEventListener('keydown', event => {
		if (event.key === '/' && event.target !== box) {
			event.preventDefault();
			box.focus();
		} else if (event.key === 'Escape') {
			box.value = '';
			search();
			zoom(null);
		}
	});
	draw();
})();
