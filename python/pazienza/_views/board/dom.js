// Making elements. A string among the children is always text, and never markup.

// The linter does not know the browser's globals. Naming them here lets it go on catching misspelt names.
export const { document, matchMedia } = globalThis;

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** `markup` comes from the engine's pictures, never from a user. */
export function picture(markup, attributes = {}) {
  const group = shape("g", attributes);
  group.innerHTML = markup;
  return group;
}

/** Text as children for an element, where each heart and diamond has the colour of its suit. */
export function withSuits(text) {
  const parts = text.split(/(\w+[\u2665\u2666])/);
  return parts.map((part, index) => (index % 2 ? element("span", { class: "red" }, part) : part));
}

export const percent = (share) => `${100 * share}%`;

/** Whether a key press belongs to a text box, a menu or a dialog. */
export function isTaken(event) {
  return Boolean(event.target.closest?.("textarea, select, input:not([type=range]), dialog"));
}

/** Whether a key press is for the board, and not for one of those or for the browser. */
export function isShortcut(event) {
  return !(isTaken(event) || event.altKey || event.ctrlKey || event.metaKey);
}
