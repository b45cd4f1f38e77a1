// A minimal virtual DOM. `h` describes an element as plain data, and `patch` updates the real DOM to match. Strings
// always become text nodes, and are never parsed as HTML.
//
// An element that stays at the same position is updated and not replaced, so it keeps its focus and scroll position. If
// an element is described by the very same `Tag` object as last time, `patch` skips the element and its children.

/** @import { Action } from '../state/world.js' */

/**
 * What an event handler returns: an action to dispatch, or a falsy value for none.
 * @typedef {Action | false | undefined | void} Outcome
 */
/** @typedef {(element: any, event: any) => Outcome | Promise<Outcome>} Handler */
/**
 * The five attributes that get special handling instead of being written as HTML attributes. Any other attribute is
 * written as it is, or omitted if its value is `false` or `undefined`.
 * @typedef {object} SpecialAttributes
 * @property {string} [key] if the key changes, the element is replaced instead of updated
 * @property {Action | false} [act] the action to dispatch on a click
 * @property {Record<string, Handler>} [on] handlers for other events, keyed by event type
 * @property {string | number} [value] is set as a DOM property
 * @property {boolean} [checked] is set as a DOM property
 */
/** @typedef {SpecialAttributes & Record<string, unknown>} Attributes */
/**
 * The description of an element, as `h` returns it.
 * @typedef {{ tag: string, attributes: Attributes, children: Child[] }} Tag
 */
/**
 * A child of an element. A falsy child becomes an empty comment node, so that later siblings keep their positions.
 * @typedef {Tag | string | false | null | undefined} Child
 */

const SVG = 'http://www.w3.org/2000/svg';

/**
 * The `Tag` from which each element was last created or updated.
 * @type {WeakMap<Node, Tag>}
 */
const tags = new WeakMap();
/** @type {(action: Action) => void} */
let dispatch = () => {};

/** @param {(action: Action) => void} listener */
export function onAction(listener) {
  dispatch = listener;
}

/**
 * Dispatches `outcome` if it is an action.
 * @param {Outcome} outcome
 */
export function perform(outcome) {
  if (outcome) dispatch(outcome);
}

/**
 * Describes an element, as in `h('p', { class: 'note' }, 'Hello')`.
 * @type {(tag: string, attributes?: Attributes, ...children: Child[]) => Tag}
 */
export const h = (tag, attributes = {}, ...children) => ({ tag, attributes, children });

/**
 * Updates the child nodes of `parent` to match `children`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  let next = parent.firstChild;
  for (const child of children) {
    const node = nodeFor(child, next, parent);
    if (!next) parent.append(node);
    else if (next !== node) next.replaceWith(node);
    next = node.nextSibling;
  }
  while (next) {
    const surplus = next;
    next = next.nextSibling;
    surplus.remove();
  }
}

/**
 * Returns the DOM node for `child`. If the node `old` can be reused, it is updated and returned. Otherwise a new node
 * is created.
 * @param {Child} child
 * @param {ChildNode | null} old
 * @param {Element} parent
 * @returns {ChildNode}
 */
function nodeFor(child, old, parent) {
  if (!child) return old instanceof Comment ? old : new Comment();
  if (typeof child === 'string') return old instanceof Text && old.data === child ? old : new Text(child);
  const oldTag = old && tags.get(old);
  if (old && oldTag === child) return old;
  const isSame = oldTag?.tag === child.tag && oldTag.attributes.key === child.attributes.key;
  const namespace = child.tag === 'svg' ? SVG : parent.namespaceURI;
  const element = isSame ? /** @type {Element} */ (old) : document.createElementNS(namespace, child.tag);
  tags.set(element, child);
  setAttributes(element, child.attributes, isSame ? oldTag.attributes : {});
  patch(element, child.children);
  return element;
}

/**
 * @param {any} element
 * @param {Attributes} attributes
 * @param {Attributes} previous
 */
function setAttributes(element, attributes, previous) {
  for (const name of Object.keys({ ...previous, ...attributes })) {
    const value = attributes[name];
    // `checked` is set on every update, because a click makes the browser toggle it even if the page's own state does
    // not change.
    if (name === 'key' || (value === previous[name] && name !== 'checked')) continue;
    if (name === 'checked' || name === 'value') setProperty(element, name, value ?? '');
    else if (name === 'act') element.addEventListener('click', act);
    else if (name === 'on') Object.keys(value ?? {}).forEach((type) => element.addEventListener(type, handle));
    // The Content-Security-Policy forbids the `style` attribute, but allows setting styles through the DOM.
    else if (name === 'style') element.style.cssText = value ?? '';
    else if (value === false || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? '' : value);
  }
}

/**
 * Sets a DOM property only if its value differs, since assigning a text field's `value` would move the cursor.
 * @param {any} element
 * @param {string} name
 * @param {unknown} value
 */
function setProperty(element, name, value) {
  if (element[name] !== value) element[name] = value;
}

/** @param {MouseEvent} click */
function act(click) {
  const element = /** @type {Element} */ (click.currentTarget);
  const opensTab = element.matches('a') && (click.ctrlKey || click.metaKey || click.shiftKey);
  const action = tags.get(element)?.attributes.act;
  // A redraw during the click may have removed the element. Its action then belongs to an outdated screen.
  if (!action || opensTab || !element.isConnected) return;
  if (element.matches('a, summary')) click.preventDefault();
  dispatch(action);
}

/** @param {Event} event */
function handle(event) {
  const element = /** @type {Element} */ (event.currentTarget);
  const outcome = element.isConnected && tags.get(element)?.attributes.on?.[event.type]?.(element, event);
  if (outcome instanceof Promise) outcome.then(perform);
  else perform(outcome);
}
