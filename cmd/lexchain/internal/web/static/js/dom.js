// Building elements. A string is always a text node: nothing here parses markup.

// h('a.hit.first', {href, onclick}, 'text', [more]) makes an element. The
// properties may be left out. A child or property that is null or false is skipped.
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(' ');
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(properties)) {
    if (value == null || value === false) continue;
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (name.startsWith('--')) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  return fill(element, children);
}

// fill replaces the children of an element. A long document has too many to
// spread as arguments.
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) {
    if (child != null && child !== false && child !== '') fragment.append(child);
  }
  element.replaceChildren(fragment);
  return element;
}

// joined puts a separator between the items that are not empty.
export function joined(items, separator) {
  return items.filter(Boolean).flatMap((item, i) => (i ? [separator, item] : [item]));
}

export function section(title, ...children) {
  return h('section', h('h2', title), children);
}

// choices makes a row of radio buttons from {value: text}.
export function choices(name, label, options, onchange) {
  const inputs = Object.keys(options).map((value) => h('input', { type: 'radio', name, value, onchange: () => onchange(value) }));
  const element = h('div.choices', { role: 'radiogroup', 'aria-label': label },
    inputs.map((input) => h('label', input, h('span', options[input.value]))));
  return { element, select: (value) => inputs.forEach((input) => { input.checked = input.value === value; }) };
}

// walkWithArrows lets the up and down keys move through the elements that match
// a selector within a container.
export function walkWithArrows(container, selector) {
  container.addEventListener('keydown', (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !event.target.matches(selector)) return;
    const items = [...container.querySelectorAll(selector)];
    items[items.indexOf(event.target) + step]?.focus();
    event.preventDefault();
  });
}
