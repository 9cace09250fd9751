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

export const percent = (share) => `${100 * share}%`;

/** Whether a key press is for the board, and not for a text box, a dialog or the browser. */
export function isShortcut(event) {
  const isTaken = event.target.closest?.("textarea, input:not([type=range]), dialog");
  return !(isTaken || event.altKey || event.ctrlKey || event.metaKey);
}
