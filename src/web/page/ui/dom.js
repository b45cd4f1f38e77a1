// Elements as plain data, and bringing the page in line with them. A string always becomes text, never markup.
//
// An element that stays in its place is changed rather than replaced, so it keeps its focus and how far it is scrolled.
// One that is given the very same tag again is left alone.

/** @import { Action } from '../state/world.js' */

/** @typedef {Action | false | undefined | void} Outcome */
/** @typedef {(element: any, event: any) => Outcome | Promise<Outcome>} Handler */
/**
 * `false` and `undefined` leave an attribute out. Five names are special.
 * @typedef {object} SpecialAttributes
 * @property {string} [key] an element with another key is another element
 * @property {Action | false} [act] what a click does
 * @property {Record<string, Handler>} [on] what other events do
 * @property {string | number} [value]
 * @property {boolean} [checked]
 */
/** @typedef {SpecialAttributes & Record<string, unknown>} Attributes */
/** @typedef {{ tag: string, attributes: Attributes, children: Child[] }} Tag */
/** @typedef {Tag | string | false | null | undefined} Child one that is nothing keeps the place of those after it */

const SVG = 'http://www.w3.org/2000/svg';

/** @type {WeakMap<Node, Tag>} what each element was last made to be */
const tags = new WeakMap();
/** @type {(action: Action) => void} */
let dispatch = () => {};

/** @param {(action: Action) => void} listener */
export function onAction(listener) {
  dispatch = listener;
}

/** @param {Outcome} outcome */
export function perform(outcome) {
  if (outcome) dispatch(outcome);
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => Tag} */
export const h = (tag, attributes = {}, ...children) => ({ tag, attributes, children });

/**
 * Makes the children of `parent` what `children` say.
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
 * `old` if it can be made into `child`, and else a new node.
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
    // The browser changes `checked` by itself, also when the action is refused.
    if (name === 'key' || (value === previous[name] && name !== 'checked')) continue;
    if (name === 'checked' || name === 'value') setProperty(element, name, value ?? '');
    else if (name === 'act') element.addEventListener('click', act);
    else if (name === 'on') Object.keys(value ?? {}).forEach((type) => element.addEventListener(type, handle));
    // The Content-Security-Policy forbids the attribute.
    else if (name === 'style') element.style.cssText = value ?? '';
    else if (value === false || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? '' : value);
  }
}

/**
 * Setting the text that a field has already would move its cursor.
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
  if (!action || opensTab) return;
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
