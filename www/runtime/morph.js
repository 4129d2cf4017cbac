// Redraws by changing only what differs, so that focus, scrolling and open controls survive.

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();
/** Their state is not in their markup. */
const CONTROLS = "input, option, textarea";

/**
 * Makes a container's children match some markup. An element with `data-key` is matched by that key,
 * others by their place. The children of an element with `data-art` are left to whoever drew them.
 * @type {(container: Element, markup: string) => void}
 */
export function morph(container, markup) {
  if (drawn.get(container) === markup) return;
  drawn.set(container, markup);
  const template = document.createElement("template");
  template.innerHTML = markup;
  morphChildren(container, template.content);
}

/** @param {Node} node */
const keyOf = (node) => (node instanceof Element ? node.getAttribute("data-key") : null);

/** @type {(parent: Element, model: Node) => void} */
function morphChildren(parent, model) {
  const wanted = [...model.childNodes];
  const wantedKeys = new Set(wanted.map(keyOf));
  /** @type {Map<string, ChildNode>} */
  const keyed = new Map();
  for (const child of [...parent.childNodes]) {
    const key = keyOf(child);
    if (key === null) continue;
    if (wantedKeys.has(key)) keyed.set(key, child);
    else child.remove();
  }

  let next = parent.firstChild;
  for (const node of wanted) {
    const key = keyOf(node);
    const match = key === null ? next : keyed.get(key);
    if (!match || match.nodeName !== node.nodeName || keyOf(match) !== key) {
      parent.insertBefore(node, next);
      continue;
    }
    if (match === next) next = match.nextSibling;
    else parent.insertBefore(match, next);
    morphNode(match, node);
  }
  while (next) {
    const surplus = next;
    next = next.nextSibling;
    surplus.remove();
  }
}

/** @type {(node: Node, model: Node) => void} */
function morphNode(node, model) {
  if (!(node instanceof Element && model instanceof Element)) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return;
  }
  if (node.isEqualNode(model) && !model.matches(CONTROLS) && !model.querySelector(CONTROLS)) return;
  const hasNewValue = node.getAttribute("value") !== model.getAttribute("value");
  const keepsArt = model.hasAttribute("data-art") && node.getAttribute("data-art") === model.getAttribute("data-art");
  for (const name of node.getAttributeNames()) {
    // Whether a <details> is open is the reader's business.
    if (!model.hasAttribute(name) && name !== "open") node.removeAttribute(name);
  }
  for (const name of model.getAttributeNames()) {
    const value = /** @type {string} */ (model.getAttribute(name));
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  // Once a control has been used, its attributes no longer steer it.
  if (node instanceof HTMLInputElement) node.checked = model.hasAttribute("checked");
  if (node instanceof HTMLInputElement && hasNewValue) node.value = node.defaultValue;
  if (node instanceof HTMLOptionElement && !node.selected && model.hasAttribute("selected")) node.selected = true;
  if (!keepsArt) morphChildren(node, model);
}
