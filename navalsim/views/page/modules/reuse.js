// Keeping elements from one frame to the next. To make them and lay them out afresh is most of a frame's cost.

/**
 * A store that makes the thing for an `id` again only when one of its `inputs` has changed.
 * @template Thing
 * @returns {(id: unknown, inputs: unknown[], make: () => Thing) => Thing}
 */
export function reuser() {
  /** @type {Map<unknown, { inputs: unknown[], thing: Thing }>} */
  const kept = new Map();
  return (id, inputs, make) => {
    let entry = kept.get(id);
    if (!entry || entry.inputs.some((input, place) => input !== inputs[place])) {
      entry = { inputs, thing: make() };
      kept.set(id, entry);
    }
    return entry.thing;
  };
}

/**
 * Give an element these children, leaving in place those that it has already.
 * @param {Element} parent
 * @param {(Element | false | 0 | null | undefined)[]} children
 */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child && child === next) next = child.nextElementSibling;
    else if (child) parent.insertBefore(child, next);
  }
}
